#![no_main]

use std::{fs, sync::LazyLock};

use tempfile::TempDir;
use turnery_format::model::Model;

const OBJ: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n";
/// One translucent texel.
const TGA: &[u8] = b"\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x20\x08\x10\x20\x30\x80";

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.obj"), OBJ).unwrap();
    fs::write(folder.path().join("a.tga"), TGA).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With no separators, names of textures cannot lead about the rest of the machine.
    let library: Vec<u8> = bytes.iter().map(|&byte| if matches!(byte, b'/' | b'\\') { b'_' } else { byte }).collect();
    fs::write(FOLDER.path().join("a.mtl"), library).unwrap();
    Model::load(FOLDER.path().join("a.obj")).expect("nothing in a library stops its model from showing");
});
