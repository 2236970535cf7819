#![no_main]

use turnery_fuzz::InMemory;
use turnery_lang::{document::Document, scene_file};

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
