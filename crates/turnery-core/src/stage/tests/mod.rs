//! Tests that go from raw input to events, values and poses.

mod controls;
mod gestures;
mod layout;
mod objects;
mod points;
mod random;
mod reload;
mod undo;

use glam::{Vec2, Vec3};

use super::{Event, Stage};
use crate::{
    facade::{Facade, FacadeMut},
    input::{Input, PointerButton::Left},
    scene::{Layer, Scene, Value},
};

/// An 800 by 600 parallel view along -Z, with 200 pixels to a unit.
fn flat_scene() -> Scene {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 0.0, 5.0]).look_at([0.0; 3]).set_orthographic(3.0);
    scene.set_view_size(800.0, 600.0);
    scene
}

/// A stage, and all that its program has heard.
struct Rig {
    stage: Stage,
    events: Vec<Event>,
}

impl Rig {
    fn new(scene: Scene) -> Self {
        let mut stage = Stage::new(scene);
        stage.scene_mut().data_mut().controls.eased = false;
        Self { stage, events: Vec::new() }
    }

    fn scene(&self) -> &Scene {
        self.stage.scene()
    }

    fn step(&mut self, inputs: &[Input], elapsed: f64) -> &mut Self {
        self.stage.step(inputs, elapsed, &mut |_, frame| self.events.extend_from_slice(frame.events()));
        self
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.step(&[input], 0.0)
    }

    fn go(&mut self, pixel: impl Into<Vec2>) -> &mut Self {
        self.send(Input::Move(pixel.into()))
    }

    fn press(&mut self, pixel: impl Into<Vec2>) -> &mut Self {
        self.go(pixel).send(Input::Press(Left))
    }

    fn release(&mut self) -> &mut Self {
        self.send(Input::Release(Left))
    }

    fn key(&mut self, name: &str) -> &mut Self {
        self.send(Input::KeyDown(name.into())).send(Input::KeyUp(name.into()))
    }

    fn drag(&mut self, name: &str, goal: Value) -> &mut Self {
        let path = self.scene().data().aim().drag(name, goal).unwrap();
        path[1..].iter().fold(self.press(path[0]), |rig, &pixel| rig.go(pixel)).release()
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        self.scene().data().view(Layer::World).project(point).unwrap()
    }

    fn value(&self, name: &str) -> Value {
        self.scene().named_value(name).unwrap()
    }

    fn number(&self, name: &str) -> f64 {
        let Value::Number(number) = self.value(name) else { panic!("{name} is not a number") };
        number
    }

    /// The kinds of the events since the last call, less plain moves.
    fn heard(&mut self) -> String {
        let kind = |event: Event| format!("{event:?}").split('(').next().unwrap().to_owned();
        self.events.drain(..).map(kind).filter(|kind| kind != "Move").collect::<Vec<_>>().join(" ")
    }
}
