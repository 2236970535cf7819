//! The one step function, which serves the window, the browser, headless runs and tests.

mod gesture;
mod journal;
mod keyboard;
mod pointing;
#[cfg(test)]
mod tests;
mod touch;

use std::cell::Cell;

use glam::Vec2;

pub use journal::Moment;

use self::gesture::{Click, Gesture};
pub use crate::event::{Event, Frame, Pointer};
use crate::{
    camera::CameraData,
    draw::light_view,
    facade::{Facade, FacadeMut},
    input::{Cursor, Input, Modifiers, TouchPhase},
    scene::{ObjectId, Scene, SceneData, Setting},
    widget::Action,
};

/// A scene, and the state of the pointer and keys that act on it.
pub struct Stage {
    scene: Scene,
    /// Where the pointer last was.
    pixel: Vec2,
    /// Whether it is there still.
    present: bool,
    gesture: Option<Gesture>,
    last_click: Option<Click>,
    /// The shape that a point list or a clickable object under the pointer asks for.
    offered_cursor: Option<Cursor>,
    /// The first two fingers down.
    fingers: Vec<(u64, Vec2)>,
    /// From the first finger to the control that it landed near.
    finger_offset: Vec2,
    /// Held keys that a widget took, each with that widget's root.
    taken_keys: Vec<(String, ObjectId)>,
    /// What the program has yet to hear.
    events: Vec<Event>,
    program_wants_frames: bool,
    journal: Option<Vec<Moment>>,
}

impl Stage {
    /// A stage with no pointer over it and no key held.
    pub fn new(mut scene: Scene) -> Self {
        scene.advance(0.0);
        scene.data_mut().controls.eased = true;
        scene.data_mut().session.is_staged = true;
        scene.data_mut().begin_state();
        Self {
            scene,
            pixel: Vec2::ZERO,
            present: false,
            gesture: None,
            last_click: None,
            offered_cursor: None,
            fingers: Vec::new(),
            finger_offset: Vec2::ZERO,
            taken_keys: Vec::new(),
            events: Vec::new(),
            program_wants_frames: false,
            journal: None,
        }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene, to change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// Gives the scene back.
    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// Cancels any gesture and swaps the scene, keeping the view's size and the held keys. Returns the old scene.
    pub fn replace_scene(&mut self, mut scene: Scene) -> Scene {
        self.cancel_gesture();
        self.release_taken_keys();
        self.collect_actions();
        self.set_hovered(None);
        self.last_click = None;
        let (old, new) = (self.scene.data(), scene.data_mut());
        new.session.pointer = old.session.pointer;
        new.session.keys_down.clone_from(&old.session.keys_down);
        scene.set_view_size(old.session.view_size.x, old.session.view_size.y);
        scene.data_mut().controls.eased = old.controls.eased;
        scene.data_mut().session.is_staged = true;
        scene.data_mut().begin_state();
        std::mem::replace(&mut self.scene, scene)
    }

    /// Handles inputs in order, moves the clock on, and calls `update`.
    ///
    /// `elapsed` is the real time since the last step, sleep included: double clicks are timed by it. `update` is also
    /// called after each press of a button or key, so that it can claim the gesture and never misses a brief press,
    /// and before the modifier keys change, so that they hold for all the events of a call.
    pub fn step(&mut self, inputs: &[Input], elapsed: f64, update: &mut dyn FnMut(&mut Scene, &Frame)) {
        let mut elapsed = if elapsed.is_finite() { elapsed.max(0.0) } else { 0.0 };
        self.note(Moment::Size(self.scene.data().session.view_size));
        self.follow_light();
        // Time spent asleep passed before the input that ended it: a button must not seem held throughout.
        if !inputs.is_empty() && !self.is_animating() {
            self.pass_time(std::mem::take(&mut elapsed));
        }
        for (index, input) in inputs.iter().enumerate() {
            if !self.events.is_empty() && self.changes_modifiers(input) {
                self.run_program(0.0, update);
            }
            self.handle(input);
            let begins = matches!(input, Input::Press(_) | Input::KeyDown(_) | Input::Touch(_, TouchPhase::Start, _));
            if begins && index + 1 < inputs.len() {
                self.run_program(0.0, update);
            }
        }
        self.scene.data_mut().controls.ease(elapsed);
        self.run_program(elapsed, update);
        if self.follow_light() {
            self.scene.data_mut().pose_gizmos();
        }
    }

    /// While the user looks from a light, makes the pointer go by that view. Tells whether the view changed.
    fn follow_light(&mut self) -> bool {
        let light_view = light_view(self.scene.data());
        std::mem::replace(&mut self.scene.data_mut().light_view, light_view) != light_view
    }

    /// The camera, unless a light's view hides it: what cannot be seen to move should stay still.
    fn seen_camera(&mut self) -> Option<&mut CameraData> {
        let data = self.scene.data_mut();
        data.light_view.is_none().then(|| data.camera.data_mut())
    }

    /// Makes the state what a link says: these parts, and the rest as it began. A link may be older than the scene, so
    /// what does not fit is passed over, and so is a button, which nobody would let go.
    pub fn restore_state(&mut self, parts: &[(String, Setting)]) {
        self.scene.data_mut().revert_state(&Vec::from_iter(parts.iter().map(|(name, _)| name.as_str())));
        for (name, value) in parts {
            // Values may decide what can be dragged, and where a script has the camera.
            if self.scene.data().values.find(name).is_none() {
                self.scene.advance(0.0);
            }
            if !self.scene.data().springs_back(name) {
                _ = self.scene.data_mut().set_state(name, value);
            }
        }
        self.scene.data_mut().controls.forget_history();
        self.scene.advance(0.0);
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        match &self.gesture {
            Some(gesture) => gesture.cursor(),
            None => {
                self.offered_cursor.or(self.scene.data().controls.hover.map(|hover| hover.cursor)).unwrap_or_default()
            }
        }
    }

    /// Whether the next step would change anything with no input, so that frames must keep coming.
    pub fn is_animating(&self) -> bool {
        let data = self.scene.data();
        self.program_wants_frames
            || data.controls.is_easing()
            || data.controls.playing(&data.values).next().is_some()
            || data.figures.is_animating()
            || data.drivers.iter().any(|driver| driver.is_animating(&self.scene))
    }

    /// Whether a press is waiting for its release.
    pub fn has_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    fn changes_modifiers(&self, input: &Input) -> bool {
        match input {
            Input::KeyDown(key) | Input::KeyUp(key) => Modifiers::is_modifier(key),
            Input::Blur => self.scene.data().session.modifiers() != Modifiers::default(),
            _ => false,
        }
    }

    fn handle(&mut self, input: &Input) {
        let data = self.scene.data_mut();
        // The viewer's home is the scene after the program's first frame, unless the user is quicker than that.
        if matches!(input, Input::Press(_) | Input::Wheel(_) | Input::Touch(..)) {
            data.viewer.begin(&data.camera, &data.look);
        }
        let camera_before = data.camera.data().pose();
        match *input {
            Input::Move(pixel) | Input::Touch(_, _, pixel) if !pixel.is_finite() => return,
            Input::Wheel(notches) if !notches.is_finite() => return,
            Input::Move(pixel) => self.move_pointer(pixel),
            Input::Press(button) => {
                self.scene.data_mut().session.uses_finger = false;
                self.press(button);
            }
            Input::Release(button) => self.release(button),
            Input::Wheel(notches) => self.wheel(notches),
            Input::Leave => self.leave(),
            Input::KeyDown(ref key) => self.key_down(key),
            Input::KeyUp(ref key) => self.key_up(key),
            Input::Touch(finger, phase, pixel) => self.touch(finger, phase, pixel),
            Input::Blur => {
                self.cancel_gesture();
                self.fingers.clear();
                self.release_taken_keys();
                self.release_keys(|_| true);
            }
            Input::Reset => {
                self.cancel_gesture();
                self.focus(None);
                self.scene.data_mut().reset();
                self.scene.advance(0.0);
            }
        }
        let data = self.scene.data_mut();
        data.session.user_moved_camera |= data.camera.data().pose() != camera_before && *input != Input::Reset;
        self.note(Moment::Input(input.clone()));
        self.collect_actions();
    }

    fn collect_actions(&mut self) {
        self.events.extend(self.scene.data_mut().controls.actions.drain(..).map(|action| match action {
            Action::Change(root, value) => Event::Change(root, value),
            Action::GizmoStart(object) => Event::GizmoStart(object),
            Action::Transform(object) => Event::Transform(object),
            Action::GizmoEnd(object) => Event::GizmoEnd(object),
            Action::Edit(list) => Event::Edit(list),
        }));
    }

    fn pass_time(&mut self, seconds: f64) {
        self.note(Moment::Wait(seconds));
        if let Some(click) = &mut self.last_click {
            click.age += seconds;
        }
        self.scene.advance(seconds);
    }

    fn run_program(&mut self, elapsed: f64, update: &mut dyn FnMut(&mut Scene, &Frame)) {
        self.pass_time(elapsed);
        let read = |data: &SceneData| {
            let lists: Vec<_> = data.controls.points.all().iter().map(|list| list.data().contents.clone()).collect();
            (data.values.revision(), data.viewer.revision, data.session.hovered, data.session.pointer, lists)
        };
        let before = read(self.scene.data());
        // Things move under a still pointer too.
        let pointer = (self.present || self.gesture.is_some()).then(|| self.look_under_pointer().0);
        self.collect_actions();
        let frame = Frame {
            time: self.scene.time(),
            elapsed,
            events: std::mem::take(&mut self.events),
            pointer,
            keys_down: self.scene.data().session.keys_down.clone(),
            wants_another: Cell::new(false),
            claimed: Cell::new(false),
        };
        update(&mut self.scene, &frame);
        self.scene.data_mut().run_viewer(&frame);
        self.program_wants_frames = frame.wants_another.get();
        if frame.claimed.get() {
            self.give_gesture_to_program();
        }
        // Running every driver again is dear in a large scene, and needed only if their inputs changed.
        if before == read(self.scene.data()) {
            self.scene.data_mut().pose_widgets();
            self.scene.data_mut().pose_gizmos();
        } else {
            self.scene.advance(0.0);
        }
    }
}
