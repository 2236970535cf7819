//! What a window and a page have in common: a stage, a real clock, and drawing only what is new.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use turnery_core::{
    draw::{Composer, DrawList},
    error::Result,
    facade::{Facade, FacadeMut},
    input::{Cursor, Input},
    scene::Scene,
    stage::{Frame, Stage},
};
use web_time::Instant;

use super::{
    recorder::Recorder,
    remote::{Message, Remote},
    screen::{Occasion, Screen, Showing},
};

/// An animation that was held up for longer than this, as in a hidden window, goes on from where it was.
const LONGEST_STEP: f64 = 0.5;

type Update = Box<dyn FnMut(&mut Scene, &Frame)>;

pub(super) struct Session {
    pub stage: Stage,
    pub is_closed: bool,
    pub last_step: Instant,
    pub recorder: Option<Recorder>,
    update: Update,
    remote: Remote,
    inputs: Vec<Input>,
    composer: Composer,
    /// What the screen was last given, and what it shows of that.
    given: Option<Arc<DrawList>>,
    showing: Showing,
}

/// Makes a scene ready to be shown here.
fn hosted(mut scene: Scene) -> Scene {
    let (data, is_page) = (scene.data_mut(), cfg!(target_arch = "wasm32"));
    // The user must never wait for a tree to be built.
    data.picking.never_waits = true;
    data.viewer.is_in_window = !is_page;
    // No script holds a page's pixel positions, and its author cannot know its size.
    data.look.is_adaptive |= is_page;
    scene
}

impl Session {
    pub fn new(scene: Scene, update: Update, remote: Remote) -> Self {
        let stage = Stage::new(hosted(scene));
        Self {
            stage,
            is_closed: false,
            last_step: Instant::now(),
            recorder: None,
            update,
            remote,
            inputs: Vec::new(),
            composer: Composer::for_screen(),
            given: None,
            showing: Showing::Nothing,
        }
    }

    /// Queues an input for the next frame.
    pub fn push(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// Makes the next frame draw even if nothing changed, because the canvas has lost its picture.
    pub fn invalidate(&mut self) {
        self.showing = Showing::Nothing;
    }

    /// Whether the screen has taken the last frame that it was given.
    #[cfg(target_arch = "wasm32")]
    pub fn has_shown(&self) -> bool {
        self.showing != Showing::Nothing
    }

    /// Whether another frame is due without any input.
    pub fn wants_frame(&self) -> bool {
        self.showing != Showing::Finished || self.stage.is_animating()
    }

    /// The keys that the scene reads by name.
    pub fn scene_keys(&self) -> &[String] {
        &self.stage.scene().data().viewer.scene_keys
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        if self.stage.scene().data().viewer.is_measuring() { Cursor::Crosshair } else { self.stage.cursor() }
    }

    /// Acts on the input that has come, and moves the clock on, in a view of this many logical pixels.
    pub fn step(&mut self, view_size: Vec2) -> Result<()> {
        self.receive_messages();
        if self.stage.scene().data().session.view_size != view_size {
            self.stage.scene_mut().set_view_size(view_size.x, view_size.y);
        }
        let elapsed = std::mem::replace(&mut self.last_step, Instant::now()).elapsed().as_secs_f64();
        let elapsed = if self.stage.is_animating() { elapsed.min(LONGEST_STEP) } else { elapsed };
        self.stage.step(&std::mem::take(&mut self.inputs), elapsed, &mut self.update);
        self.recorder.iter_mut().try_for_each(|recorder| recorder.keep_up(&self.stage))
    }

    /// What shows, without the toolbar and the messages, as rows of RGBA bytes. `size` is in physical pixels.
    pub fn picture(&self, size: UVec2) -> Vec<u8> {
        turnery_trace::render(&Composer::default().compose(self.stage.scene().data(), size))
    }

    /// Steps the stage, and draws if the picture has changed or is unfinished. `size` is in physical pixels.
    pub fn frame(&mut self, screen: &mut impl Screen, size: UVec2, pixel_ratio: f32) -> Result<()> {
        self.step(size.as_vec2() / pixel_ratio)?;
        let list = self.composer.compose(self.stage.scene().data(), size);
        let unchanged = self.given.as_ref().filter(|given| self.showing != Showing::Nothing && ***given == list);
        self.showing = match unchanged {
            Some(_) if self.showing == Showing::Finished => Showing::Finished,
            Some(list) => screen.show(list, Occasion::Rest)?,
            None => screen.show(self.given.insert(Arc::new(list)), Occasion::Change)?,
        };
        Ok(())
    }

    /// Does what the remote control has asked for since the last call.
    pub fn receive_messages(&mut self) {
        for message in self.remote.take_messages() {
            match message {
                Message::Open(scene) => {
                    self.stage.replace_scene(hosted(*scene));
                    self.recorder.iter_mut().for_each(|recorder| recorder.restart(&mut self.stage));
                    // The time spent loading is not the new scene's.
                    self.last_step = Instant::now();
                }
                Message::Reload(scene) => {
                    // Replacing comes first, because it lets go of any button that is held.
                    let old = self.stage.replace_scene(hosted(*scene));
                    self.stage.scene_mut().data_mut().carry_over(old.data());
                }
                Message::Notice(text) => self.stage.scene_mut().data_mut().viewer.notice = text,
                Message::Close => self.is_closed = true,
            }
        }
    }
}
