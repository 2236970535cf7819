//! Where files come from: large ones, ones that change, ones in memory, and the rule that finds them.

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use turnery_core::error::ErrorKind;
use turnery_format::{
    assets::{Assets, FileAssets},
    files::{Files, MemoryFiles},
    formats::save_model,
    model::ModelData,
    output::Gate,
};

use super::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
/// Enough to fill many windows of a reader, and in GLB to be held in large pages.
const STRIP_TRIANGLES: usize = 250_000;

/// A strip of right triangles with legs of 1, in each format and encoding.
fn strips() -> Folder {
    let corner = |index: usize| format!("{} {} 0", index / 2, index % 2);
    let lines = |count, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let (faces, vertices) = (STRIP_TRIANGLES, STRIP_TRIANGLES + 2);
    let obj = lines(vertices, &|index| format!("v {}\n", corner(index)))
        + &lines(faces, &|index| format!("f {} {} \\\n{}\n", index + 1, index + 2, index + 3));
    let ply = format!(
        "ply\nformat ascii 1.0\nelement vertex {vertices}\nproperty float x\nproperty float y\nproperty float z\n\
         element tristrips 1\nproperty list int int vertex_indices\nend_header\n{}{vertices}{}\n",
        lines(vertices, &|index| corner(index) + "\n"),
        lines(vertices, &|index| format!(" {index}")),
    );
    let facet = |index| {
        let [a, b, c] = [index, index + 1, index + 2].map(corner);
        format!("facet outer loop\nvertex {a}\nvertex {b}\nvertex {c}\nendloop endfacet\n")
    };
    let stl = format!("solid\n{}endsolid\n", lines(faces, &facet));
    let folder =
        Folder::with(&[("text.obj", obj.as_bytes()), ("text.ply", ply.as_bytes()), ("text.stl", stl.as_bytes())]);
    let scene = scene_of(&folder.load("text.obj"));
    for name in ["binary.stl", "binary.ply", "binary.glb"] {
        save_model(&scene, &folder.path(name), &Gate::new(false)).unwrap();
    }
    folder
}

#[test]
fn a_large_file_is_read_whole_and_one_that_is_shortened_meanwhile_is_an_error() {
    let folder = strips();
    for name in ["text.obj", "text.ply", "text.stl", "binary.stl", "binary.ply", "binary.glb"] {
        let Info { triangles, area, .. } = info(&folder.load(name));
        assert_eq!((triangles as usize, area), (STRIP_TRIANGLES, STRIP_TRIANGLES as f64 / 2.0), "{name}");

        let file = fs::File::options().write(true).open(folder.path(name)).unwrap();
        let error = ModelData::load(&Files::on_disk(), &folder.path(name), &|_| file.set_len(0).unwrap()).unwrap_err();
        assert!(error.to_string().ends_with(&format!("{name}: the file changed while it was being read")), "{error}");
    }
}

#[test]
fn a_fault_far_into_a_file_has_its_line() {
    let lines = 100_000;
    let ply = format!(
        "ply\nformat ascii 1.0\nelement vertex {lines}\nproperty float x\nproperty float y\nproperty float z\nend_header\n"
    );
    let facet = "facet outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet\n";
    for (name, text, line) in [
        ("a.obj", "v 0.0 0.0 0.0\n".repeat(lines) + "f 1 2 -100001\n", lines + 1),
        ("a.obj", "v 0.0 0.0 0.0\n".repeat(lines) + &"v 0 x 0\n".repeat(lines), lines + 1),
        ("a.ply", ply + &"0.0 0.0 0.0\n".repeat(lines - 1) + "0 x 0\n", lines + 7),
        ("a.stl", format!("solid\n{}oops\n", facet.repeat(lines)), lines + 2),
    ] {
        let error = Model::from_bytes(name, text.as_bytes()).unwrap_err();
        let problem = &error.diagnostics()[0];
        assert_eq!((problem.file(), problem.line(), problem.kind()), (Some(name), Some(line), ErrorKind::Invalid));
    }
}

#[test]
fn a_scene_and_a_model_find_files_by_one_rule_on_disk_and_in_memory() {
    let obj = format!("mtllib A.MTL\n{TRIANGLE}");
    let content: [(&str, &[u8]); 3] = [
        ("parts/a.obj", obj.as_bytes()),
        ("parts/a.mtl", b"newmtl m\nmap_Kd C:\\art\\Wood.png"),
        ("textures/wood.png", &png(1, &[[1, 2, 3, 255]])),
    ];
    let (folder, mut memory) = (Folder::with(&content), MemoryFiles::default());
    content.iter().for_each(|&(name, bytes)| memory.insert(&Path::new("nowhere").join(name), bytes.into()));
    for (files, scene_file) in
        [(Files::on_disk(), folder.path("scene.toml")), (Files::new(memory, None), "./nowhere/scene.toml".into())]
    {
        let assets = FileAssets { files: &files, scene_file: &scene_file };
        assert_eq!(info(&assets.model("Parts\\a.obj").unwrap()).textures, 1);
        assert_eq!(assets.texture("C:\\art\\Wood.png").unwrap().data().texels.rgba, [[1, 2, 3, 255]]);
        assert_eq!(assets.texture("gone.png").unwrap_err().kind(), ErrorKind::NotFound);
    }
}

#[test]
fn every_place_that_was_tried_is_reported_even_if_the_load_fails() {
    let gltf = br#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "data/a.bin", "byteLength": 4}]}"#;
    let (folder, reported) = (Folder::with(&[("a.gltf", gltf)]), Arc::new(Mutex::new(Vec::new())));
    let list = reported.clone();
    let files =
        Files::new(MemoryFiles::default(), Some(Arc::new(move |file| list.lock().unwrap().push(file.to_owned()))));
    let error = ModelData::load(&files, &folder.path("a.gltf"), &|_| {}).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert_eq!(reported.lock().unwrap()[..3], ["a.gltf", "data/a.bin", "a.bin"].map(|name| folder.path(name)));
}
