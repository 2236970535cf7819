//! Testing interaction with no window and no GPU.

mod play;
#[cfg(test)]
mod tests;

use std::path::Path;

use glam::Vec2;
use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    input::{Input, PointerButton},
    scene::{Scene, Value},
    stage::{Frame, Stage},
    widget::WidgetValue,
};
use turnery_lang::{
    expr::{evaluate, show_value},
    script::LONGEST_WAIT,
};

use crate::{
    outputs::Outputs,
    renderer::{Backend, Renderer},
    state,
};

/// How often an update function is called while time passes.
const FRAMES_A_SECOND: f64 = 60.0;

type Update<'a> = Box<dyn FnMut(&mut Scene, &Frame) + 'a>;

/// Works a scene as a person would: each step becomes real pointer and key events, which go through picking.
///
/// Only [`wait`](Self::wait) moves the clock. Positions are logical pixels from the view's top left.
///
/// ```
/// use turnery::{Harness, Scene, Slider};
///
/// let mut scene = Scene::new();
/// let hue = scene.add_widget(Slider::new(0.0..=360.0).label("Hue")).id();
/// let mut harness = Harness::new(scene);
/// harness.drag("hue", 90.0)?.key("End");
/// assert_eq!(harness.scene().value(hue), 360.0);
/// # Ok::<(), turnery::Error>(())
/// ```
pub struct Harness<'a> {
    stage: Stage,
    update: Option<Update<'a>>,
    buttons_down: Vec<PointerButton>,
    /// Opened for the first snapshot.
    renderer: Option<Renderer>,
    outputs: Outputs,
}

impl<'a> Harness<'a> {
    /// A harness for a scene, at the view size that the scene has: 1280 by 720 unless set.
    pub fn new(scene: Scene) -> Self {
        let mut stage = Stage::new(scene);
        stage.scene_mut().data_mut().controls.eased = false;
        Self { stage, update: None, buttons_down: Vec::new(), renderer: None, outputs: Outputs::unguarded() }
    }

    /// A harness for a whole program: `update` is called as a window would call it, at once and then after each input.
    pub fn with_update(scene: Scene, update: impl FnMut(&mut Scene, &Frame) + 'a) -> Self {
        let mut harness = Self { update: Some(Box::new(update)), ..Self::new(scene) };
        harness.step(&[], 0.0);
        harness
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        self.stage.scene()
    }

    /// The scene, to change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.stage.scene_mut()
    }

    /// Writes snapshots through this gate, which may refuse to replace a file. By default none is refused.
    pub fn set_outputs(&mut self, outputs: Outputs) -> &mut Self {
        self.outputs = outputs;
        self
    }

    /// Sets a part of the state with no pointer, as [`Loader::set`](crate::Loader::set) does.
    ///
    /// # Errors
    /// If nothing has that name, or the value does not fit it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        state::set(self.scene_mut(), name, value)?;
        self.step(&[], 0.0);
        Ok(self)
    }

    /// What has changed of the state since the harness was made, as [`Loader::set`](crate::Loader::set) takes it.
    pub fn changes(&self) -> Vec<(String, String)> {
        state::changes(self.scene())
    }

    /// Gives the scene back as it stands.
    pub fn into_scene(self) -> Scene {
        self.stage.into_scene()
    }

    fn step(&mut self, inputs: &[Input], elapsed: f64) {
        self.stage.step(inputs, elapsed, &mut |scene, frame| {
            if let Some(update) = &mut self.update {
                update(scene, frame);
            }
        });
    }

    fn send(&mut self, input: Input) -> &mut Self {
        match input {
            Input::Press(button) => self.buttons_down.push(button),
            Input::Release(button) => self.buttons_down.retain(|&down| down != button),
            _ => {}
        }
        self.step(&[input], 0.0);
        self
    }

    /// Moves the pointer; with a button down, that is a drag.
    pub fn move_to(&mut self, x: f32, y: f32) -> &mut Self {
        self.send(Input::Move(Vec2::new(x, y)))
    }

    /// Presses a button where the pointer is.
    pub fn press(&mut self, button: PointerButton) -> &mut Self {
        self.send(Input::Press(button))
    }

    /// Lets go of every button that is down.
    pub fn release(&mut self) -> &mut Self {
        while let Some(&button) = self.buttons_down.last() {
            self.send(Input::Release(button));
        }
        self
    }

    /// Turns the wheel; positive is away from the user.
    pub fn wheel(&mut self, notches: f32) -> &mut Self {
        self.send(Input::Wheel(notches))
    }

    /// Presses and releases a key. Names are the DOM's, such as `a`, `Tab` and `ArrowRight`, and `Space`.
    pub fn key(&mut self, name: &str) -> &mut Self {
        self.key_down(name).key_up(name)
    }

    /// Holds a key down.
    pub fn key_down(&mut self, name: &str) -> &mut Self {
        self.send(Input::KeyDown(name.to_owned()))
    }

    /// Lets a key up.
    pub fn key_up(&mut self, name: &str) -> &mut Self {
        self.send(Input::KeyUp(name.to_owned()))
    }

    /// Puts widgets, values, dragged objects and the camera back as they began, as the toolbar's Reset does.
    pub fn reset(&mut self) -> &mut Self {
        self.send(Input::Reset)
    }

    /// Lets up to a million seconds pass, in frames of a sixtieth of a second while anything moves.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let mut left = seconds.clamp(0.0, LONGEST_WAIT);
        while left > 0.0 {
            // A scene's own motion comes out the same however time is stepped; a program's may not.
            let framed = self.update.is_some() && self.stage.is_animating() && left > 1.001 / FRAMES_A_SECOND;
            let elapsed = if framed { 1.0 / FRAMES_A_SECOND } else { left };
            self.step(&[], elapsed);
            left -= elapsed;
        }
        self
    }

    /// Moves the pointer onto the widget or the object with this name.
    ///
    /// # Errors
    /// If there is none, or it is hidden or out of view.
    pub fn hover(&mut self, name: &str) -> Result<&mut Self> {
        self.bring_into_view(name);
        let pixel = self.scene().data().aim().click(name)?;
        Ok(self.send(Input::Move(pixel)))
    }

    /// Clicks the widget or the object with this name.
    ///
    /// # Errors
    /// As [`Self::hover`], or if a button is down already.
    pub fn click(&mut self, name: &str) -> Result<&mut Self> {
        self.need_free_hand()?;
        Ok(self.hover(name)?.press(PointerButton::Left).release())
    }

    /// Drags a widget's knob to a value, or to the end nearest to it. A choice's key or a toggle is clicked instead.
    ///
    /// # Errors
    /// As [`Self::click`], or if the widget does not hold that type.
    pub fn drag(&mut self, name: &str, value: impl WidgetValue) -> Result<&mut Self> {
        self.drag_to_value(name, value.into_value())
    }

    /// Drags a draggable object as near to a position in the world as its constraint allows.
    ///
    /// # Errors
    /// As [`Self::click`], or if the object is not draggable.
    pub fn drag_object(&mut self, name: &str, position: impl Into<[f32; 3]>) -> Result<&mut Self> {
        self.drag_to_value(name, Value::Triple(position.into().map(f64::from)))
    }

    fn drag_to_value(&mut self, name: &str, value: Value) -> Result<&mut Self> {
        self.need_free_hand()?;
        self.bring_into_view(name);
        for (index, pixel) in self.scene().data().aim().drag(name, value)?.into_iter().enumerate() {
            self.send(Input::Move(pixel));
            if index == 0 {
                self.press(PointerButton::Left);
            }
        }
        Ok(self.release())
    }

    fn bring_into_view(&mut self, name: &str) {
        self.scene_mut().data_mut().controls.reveal(name);
        self.scene_mut().advance(0.0);
    }

    fn need_free_hand(&self) -> Result<()> {
        if self.stage.has_gesture() {
            Err(Error::of(ErrorKind::Invalid, "the pointer is still pressed; `release` it first"))
        } else {
            Ok(())
        }
    }

    /// Checks an expression of the scene's widgets, values and named objects.
    ///
    /// # Errors
    /// Unless it is true, with the values involved.
    pub fn expect(&mut self, expression: &str) -> Result<&mut Self> {
        let evaluation = evaluate(expression, self.scene())?;
        let involved =
            if evaluation.involved.is_empty() { String::new() } else { format!(" ({})", evaluation.explain()) };
        match evaluation.value {
            Value::Bool(true) => Ok(self),
            Value::Bool(false) => Err(Error::of(
                ErrorKind::Expectation,
                format_args!("expected `{expression}`, but it is false{involved}"),
            )),
            other => Err(Error::of(
                ErrorKind::Invalid,
                format_args!("`{expression}` is {}, not true or false; compare it with something", show_value(other)),
            )),
        }
    }

    /// Writes a PNG of the view, drawn on the CPU. As in any picture, the viewer's messages are left out.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn snapshot(&mut self, path: impl AsRef<Path>) -> Result<&mut Self> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(Backend::Cpu)?),
        };
        let scene = self.stage.scene_mut();
        let size = scene.data().session.view_size;
        let picture = renderer.render(scene, size.x.round() as u32, size.y.round() as u32);
        // A recorded view's size need not be whole.
        scene.set_view_size(size.x, size.y);
        let png = picture?.to_png();
        self.outputs.write(path, |file| file.write_all(&png))?;
        Ok(self)
    }
}
