//! The files that a fuzzed scene finds.

use turnery_core::{
    environment::Environment,
    error::{Error, Result},
    text::Font,
    texture::Texture,
};
use turnery_format::{assets::Assets, model::Model, read::Array};

/// A triangle and a texel, under any name. A part is its own name, read as a scene file, but for `part.toml`.
pub struct InMemory;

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

    fn font(&self, _name: &str) -> Result<Font> {
        Font::from_bytes(include_bytes!("../../compat/files/signs.ttf"))
    }

    fn array(&self, _name: &str) -> Result<Array> {
        Array::from_npy(include_bytes!("../seeds/npy/card.points.npy"))
    }

    fn part(&self, name: &str) -> Result<String> {
        Ok(if name == "part.toml" { include_str!("../seeds/scene/part.toml") } else { name }.to_owned())
    }
}
