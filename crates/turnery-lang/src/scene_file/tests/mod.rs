//! Whole files, loaded and run.

mod bindings;
mod demos;
mod errors;
mod geometry;
mod rates;
mod reference;

use glam::Vec3;
use turnery_core::{
    environment::Environment,
    facade::Facade,
    scene::{ObjectData, Value},
};

use super::*;
use crate::expr::{evaluate, numbers};

/// A triangle 4 wide and far from the origin as `wedge.obj`, and one red texel as `red.png`.
struct TestAssets;

impl Assets for TestAssets {
    fn model(&self, name: &str) -> Result<Model> {
        let wedge = b"v 1000000 0 0\nv 1000004 0 0\nv 1000000 2 0\nf 1 2 3\n";
        if name == "wedge.obj" { Model::from_bytes(name, wedge) } else { Err(Error::new("no such model")) }
    }

    fn texture(&self, name: &str) -> Result<Texture> {
        if name == "red.png" { Texture::from_rgba(1, 1, &[255, 0, 0, 255]) } else { Err(Error::new("no such image")) }
    }

    fn environment(&self, _name: &str) -> Result<Environment> {
        Err(Error::new("no such panorama"))
    }
}

fn try_load(text: &str) -> Result<Scene> {
    load("test.toml", text.as_bytes(), &TestAssets)
}

fn scene(text: &str) -> Scene {
    let mut scene = try_load(text).unwrap();
    scene.advance(0.0);
    scene
}

fn set(scene: &mut Scene, name: &str, number: f64) {
    scene.data_mut().values.set_by_name(name, Value::Number(number)).unwrap();
    scene.advance(0.0);
}

fn number(scene: &Scene, expression: &str) -> f64 {
    numbers(evaluate(expression, scene).unwrap().value)[0]
}

fn object<'a>(scene: &'a Scene, name: &str) -> &'a ObjectData {
    scene[scene.find(name).unwrap()].data()
}

fn is_animating(scene: &Scene) -> bool {
    scene.data().drivers.iter().any(|driver| driver.is_animating(scene))
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-5), "{found} is not {expected:?}");
}
