use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, Rgb32FImage, RgbImage};
use turnery_core::{material::MapSlot, texture::Texture};
use turnery_format::{formats::save_model, output::Gate, read::load_texture};

use super::*;

const SHEET: &[u8] = b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn loaded(bytes: &[u8]) -> Texture {
    load_texture(Folder::with(&[("image", bytes)]).path("image")).unwrap()
}

fn sheet_with(statements: &str, name: &str, image: &[u8]) -> Folder {
    Folder::with(&[("a.obj", SHEET), ("a.mtl", format!("newmtl only\n{statements}").as_bytes()), (name, image)])
}

/// 32 by 16, red on the left and blue on the right.
fn photo() -> Vec<u8> {
    encoded(RgbImage::from_fn(32, 16, |x, _| Rgb(if x < 16 { [255, 0, 0] } else { [0, 0, 255] })), ImageFormat::Jpeg)
}

/// A KTX2 file of 4 by 4 texels, with this Vulkan format, colour model and size of a block.
fn ktx2(format: u32, model: u8, [side, block_bytes]: [u8; 2], data: &[u8]) -> Vec<u8> {
    let header =
        [format, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0, 160, 0, data.len() as u32, 0, data.len() as u32, 0];
    let kinds =
        [[model, 1, 2, 0], [side - 1, side - 1, 0, 0], [block_bytes, 0, 0, 0], [0; 4], [0, 0, block_bytes * 8 - 1, 3]];
    let description =
        [44, 0, 2 | 40 << 16].into_iter().chain(kinds.map(u32::from_le_bytes)).chain([0, 0, u32::MAX, 0, 0, 0]);
    let words = header.into_iter().chain(description).flat_map(u32::to_le_bytes);
    b"\xabKTX 20\xbb\r\n\x1a\n".iter().copied().chain(words).chain(data.iter().copied()).collect()
}

#[test]
fn webp_tiff_and_ktx2_are_read() {
    let image = RgbImage::from_fn(4, 4, |_, _| Rgb([200, 100, 50]));
    // UASTC's mode 8, whose code is 10111, is followed by the one colour of its block.
    let block = (0b10111 | u128::from(u32::from_le_bytes([200, 100, 50, 255])) << 5).to_le_bytes();
    let files = [
        encoded(image.clone(), ImageFormat::WebP),
        encoded(image.clone(), ImageFormat::Tiff),
        ktx2(29, 1, [1, 3], &image),
        ktx2(0, 166, [4, 16], &block),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(loaded(file).rgba(), [200, 100, 50, 255].repeat(16), "{index}");
        assert!(load_texture(Folder::with(&[("cut", &file[..file.len() / 2])]).path("cut")).is_err(), "{index}");
    }
}

#[test]
fn floats_are_linear_so_a_colour_map_is_encoded_and_a_normal_map_is_not() {
    let image = encoded(Rgb32FImage::from_pixel(1, 1, Rgb([0.2159, 0.4, 7.0])), ImageFormat::OpenExr);
    let model = sheet_with("map_Kd a.exr\nnorm a.exr", "a.exr", &image).load("a.obj");
    let texel = |slot| materials_of(&model)[0].get_map(slot).unwrap().rgba();
    assert_eq!((texel(MapSlot::Color), texel(MapSlot::Normal)), (&[128, 170, 255, 255][..], &[55, 102, 255, 255][..]));
}

#[test]
fn a_photo_is_turned_as_its_exif_says_but_a_models_map_is_not() {
    // Orientation 6: the stored left side is the top.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let file = [&photo()[..2], exif, &photo()[2..]].concat();
    let upright = loaded(&file);
    assert_eq!((upright.width(), upright.height()), (16, 32));
    assert!(upright.rgba()[4 * 15] > 240 && upright.rgba()[4 * 16 * 31 + 2] > 240);
    let model = sheet_with("map_Kd a.jpg", "a.jpg", &file).load("a.obj");
    assert_eq!(materials_of(&model)[0].get_texture().unwrap().width(), 32);
}

#[test]
fn a_jpeg_is_exported_as_a_jpeg_with_the_same_texels() {
    let folder = sheet_with("map_Kd a.jpg", "a.jpg", &photo());
    let scene = scene_of(&folder.load("a.obj"));
    for name in ["out.glb", "out.obj", "out.obj"] {
        save_model(&scene, &folder.path(name), &Gate::new(false)).unwrap();
        let model = folder.load(name);
        let texture = materials_of(&model)[0].get_texture().unwrap();
        assert!(texture.data().jpeg.get().is_some() && texture.rgba() == loaded(&photo()).rgba(), "{name}");
    }
}

#[test]
fn a_cut_out_gets_a_mask_that_any_reader_of_obj_understands() {
    let folder = sheet_with("map_Kd a.png", "a.png", &png(3, &[[9, 9, 9, 0], [9, 9, 9, 250], [9, 9, 9, 3]]));
    for _ in 0..2 {
        save_model(&scene_of(&folder.load("a.obj")), &folder.path("out.obj"), &Gate::new(false)).unwrap();
    }
    assert!(fs::read_to_string(folder.path("out.mtl")).unwrap().ends_with("map_d ./out-opacity0.png\n"));
    assert_eq!(
        image::open(folder.path("out-opacity0.png")).unwrap().into_rgba8().into_raw(),
        [[0; 4], [255; 4], [0; 4]].concat()
    );
    assert_eq!(materials_of(&folder.load("out.obj"))[0].get_alpha_cutoff(), Some(0.5));
}

#[test]
fn alpha_that_would_hide_a_whole_texture_is_ignored() {
    let model = sheet_with("map_Kd a.png", "a.png", &png(2, &[[200, 0, 0, 0], [0, 90, 0, 0]])).load("a.obj");
    assert_warned(&model, &["alpha would hide"]);
    assert_eq!(materials_of(&model)[0].get_texture().unwrap().rgba(), [200, 0, 0, 255, 0, 90, 0, 255]);
}
