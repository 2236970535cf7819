#![no_main]

use turnery_core::{
    environment::Environment,
    error::{Error, Result},
    text::Font,
    texture::Texture,
};
use turnery_format::{assets::Assets, model::Model};
use turnery_lang::{document::Document, scene_file};

/// A triangle and a texel, under any name. A part is its own name, read as a scene file, but for `part.toml`.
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

    fn font(&self, _name: &str) -> Result<Font> {
        Font::from_bytes(include_bytes!("../../compat/files/signs.ttf"))
    }

    fn part(&self, name: &str) -> Result<String> {
        Ok(if name == "part.toml" { include_str!("../seeds/scene/part.toml") } else { name }.to_owned())
    }
}

/// However a file is spelt, an edit of it prints as text that says what was meant.
fn check_editing(mut document: Document) {
    let first = document.root().iter().next().map(|(key, _)| key.to_owned());
    document.root_mut().remove(&first.unwrap_or_default());
    document.object("a").set("position", [1, 2, 3]);
    document.value("a").on("time > 1", 0);
    document.set("floor", true).camera().remove("from");
    assert_eq!(Document::parse("edited.toml", &document.to_toml()).unwrap().root(), document.root());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(document) = Document::from_bytes("input.toml", bytes) {
        check_editing(document);
    }
    if let Ok(scene) = scene_file::load("input.toml", bytes, &InMemory) {
        turnery_fuzz::check_scene(scene);
    }
});
