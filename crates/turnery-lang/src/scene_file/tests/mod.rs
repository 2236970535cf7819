//! Whole files, loaded and run.

mod bindings;
mod budget;
mod choices;
mod definitions;
mod demos;
mod errors;
mod geometry;
mod matrices;
mod paint;
mod parity;
mod parts;
mod points;
mod rates;
mod reference;
mod saving;
mod scripted_camera;

use glam::Vec3;
use turnery_core::{
    environment::Environment,
    error::{Error, ErrorKind},
    facade::{Facade, FacadeMut},
    scene::{ObjectData, Value},
    text::Font,
    texture::Texture,
};
use turnery_format::model::Model;

use super::*;
use crate::expr::{evaluate, numbers};

/// A triangle with two animations, of which one moves it and one scales it.
const MOVING: &str = r#"{
    "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "animations": [
        { "name": "go", "samplers": [{ "input": 1, "output": 0 }],
          "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] },
        { "name": "grow", "samplers": [{ "input": 1, "output": 0 }],
          "channels": [{ "sampler": 0, "target": { "node": 0, "path": "scale" } }] }
    ],
    "accessors": [
        { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
        { "bufferView": 0, "componentType": 5126, "count": 3, "type": "SCALAR" }
    ],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
    "buffers": [{ "byteLength": 36, "uri": "data:;base64,AAAAAAAAgD8AAABAAAAAQAAAgD8AAIA/AACAPwAAQEAAAIA/" }]
}"#;

/// A triangle 4 wide and far from the origin as `wedge.obj`, [`MOVING`] as `moving.gltf`, one red texel as `red.png`,
/// a white panorama as `sky.hdr`, and a font with a triangle for U+E000 as `signs.ttf`; and [`parts::FILES`].
struct TestAssets;

impl Assets for TestAssets {
    fn model(&self, name: &str) -> Result<Model> {
        let wedge = b"v 1000000 0 0\nv 1000004 0 0\nv 1000000 2 0\nf 1 2 3\n";
        if name == "moving.gltf" {
            return Model::from_bytes(name, MOVING.as_bytes());
        }
        if name == "wedge.obj" || name == "kit/chip.obj" {
            Model::from_bytes(name, wedge)
        } else {
            Err(Error::of(ErrorKind::NotFound, "no such model"))
        }
    }

    fn texture(&self, name: &str) -> Result<Texture> {
        if name == "red.png" {
            Texture::from_rgba(1, 1, &[255, 0, 0, 255])
        } else {
            Err(Error::of(ErrorKind::NotFound, "no such image"))
        }
    }

    fn environment(&self, name: &str) -> Result<Environment> {
        if name == "sky.hdr" {
            Environment::from_pixels(2, 1, &[[1.0; 3]; 2])
        } else {
            Err(Error::of(ErrorKind::NotFound, "no such panorama"))
        }
    }

    fn array(&self, _name: &str) -> Result<turnery_format::read::Array> {
        Err(Error::of(ErrorKind::NotFound, "no such array"))
    }

    fn font(&self, name: &str) -> Result<Font> {
        if name == "signs.ttf" {
            Font::from_bytes(include_bytes!("../../../../../compat/files/signs.ttf"))
        } else {
            Err(Error::of(ErrorKind::NotFound, "no such font"))
        }
    }

    fn part(&self, name: &str) -> Result<String> {
        let found = parts::FILES.iter().find(|(known, _)| *known == name);
        found.map(|(_, text)| (*text).to_owned()).ok_or_else(|| Error::of(ErrorKind::NotFound, "no such part"))
    }
}

fn try_load(text: &str) -> Result<Scene> {
    load_text("test.toml", text, &TestAssets)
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
    numbers(&evaluate(expression, scene).unwrap().value)[0]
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
