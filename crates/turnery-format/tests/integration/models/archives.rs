use std::io::{Cursor, Write};

use super::*;

const TRIANGLE: &[u8] = b"mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n";
const LIBRARY: &[u8] = b"newmtl skin\nmap_Kd C:\\art\\Skin.png\n";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A frame of RFC 8878 with a window of 128 KiB. Each block is its kind, its size and its content.
fn zstandard<'a>(blocks: impl ExactSizeIterator<Item = (usize, usize, &'a [u8])>) -> Vec<u8> {
    let (mut frame, count) = (vec![0x28, 0xb5, 0x2f, 0xfd, 0, 7 << 3], blocks.len());
    for (index, (kind, size, content)) in blocks.enumerate() {
        frame.extend(&(usize::from(index + 1 == count) | kind << 1 | size << 3).to_le_bytes()[..3]);
        frame.extend(content);
    }
    frame
}

#[test]
fn a_model_is_read_with_its_files_from_any_archive_and_from_any_compressed_file() {
    let image = png(1, &[[9, 8, 7, 255]]);
    let files = [
        ("pack/a.obj", TRIANGLE),
        ("pack/a.mtl", LIBRARY),
        ("pack/textures/skin.PNG", &image),
        ("__MACOSX/pack/._a.obj", &[0; 999]),
    ];
    let stored = |bytes: &[u8]| zstandard([(0, bytes.len(), bytes)].into_iter());
    let packed = [
        ("a.ZIP", zip(&files)),
        ("a.tar", tar(&files)),
        ("a.tgz", gzip(&tar(&files))),
        ("a.tar.xz", xz(&tar(&files))),
        ("a.tar.zst", stored(&tar(&files))),
        ("a.obj.gz", gzip(TRIANGLE)),
        ("a.obj.xz", xz(TRIANGLE)),
        ("a.obj.zst", stored(TRIANGLE)),
    ];
    for (name, bytes) in packed {
        let beside = [(name, &bytes[..]), ("a.mtl", LIBRARY), ("skin.png", &image)];
        let model = Folder::with(&beside[..if name.contains("obj") { 3 } else { 1 }]).load(name);
        assert_eq!((info(&model).area, &*model.data().name, model.warnings()), (6.0, "a", &[][..]), "{name}");
        assert_eq!(materials_of(&model)[0].get_texture().unwrap().rgba(), [9, 8, 7, 255], "{name}");
        assert_refused(name, &bytes[..bytes.len() / 9], &[]);
    }
}

#[test]
fn of_several_models_the_others_are_named_and_can_be_chosen() {
    let bytes = zip(&[("small.obj", b"v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3"), ("big.obj", TRIANGLE)]);
    let folder = Folder::with(&[("set #1.zip", &bytes), ("a.mtl", b"newmtl skin")]);
    let first = folder.load("set #1.zip");
    assert_warned(&first, &["`big.obj` is shown", "`small.obj`"]);
    assert_warned(&first, &["cannot find", "a.mtl"]);
    let chosen = folder.load("set #1.zip#small.obj");
    assert_eq!((info(&first).area, info(&chosen).area, chosen.warnings()), (6.0, 1.0, &[][..]));
    let error = Model::load(folder.path("set #1.zip#other.obj")).unwrap_err().to_string();
    assert!(error.contains("its models are `big.obj`, `small.obj`"), "{error}");
}

#[test]
fn a_fault_is_placed_within_the_archive_and_a_bomb_is_refused() {
    assert_refused("a.zip", zip(&[("b.obj", b"v 0 0 0\nv x")]), &["b.obj:2", "not a number"]);
    assert_refused("a.zip", zip(&[("notes.txt", b"")]), &["holds no .obj"]);
    let bomb = zstandard((0..2100).map(|_| (1, 128 << 10, &b" "[..])));
    assert_refused("a.obj.zst", bomb, &["more than 256 MiB"]);
}
