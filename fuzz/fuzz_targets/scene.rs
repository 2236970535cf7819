#![no_main]

use turnery_core::{
    environment::Environment,
    error::{Error, Result},
    texture::Texture,
};
use turnery_format::{assets::Assets, model::Model};
use turnery_lang::scene_file;

/// A triangle and a texel, under any name.
struct InMemory;

impl Assets for InMemory {
    fn model(&self, _name: &str) -> Result<Model> {
        Model::from_bytes("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    }

    fn texture(&self, _name: &str) -> Result<Texture> {
        Texture::from_rgba(1, 1, &[255; 4])
    }

    fn environment(&self, _name: &str) -> Result<Environment> {
        Err(Error::new("there are no panoramas"))
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(scene) = scene_file::load("input.toml", bytes, &InMemory) {
        turnery_fuzz::check_scene(scene);
    }
});
