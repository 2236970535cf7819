//! Decodes images, and makes the maps that materials need from those that exporters write.

use std::{io::Cursor, path::Path};

use glam::Vec3;
use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits};
use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::Facade,
    material::Alpha,
    texture::{Texels, Texture},
};

use super::impostor;
use crate::files::Files;

const MAX_SIDE: u32 = 16_384;

/// Reads a PNG, JPEG, GIF, BMP or TGA image, for [`Material::texture`](turnery_core::material::Material::texture).
///
/// # Errors
/// If the file is missing, broken, or more than 16384 pixels on a side.
pub fn load_texture(path: impl AsRef<Path>) -> Result<Texture> {
    read_texture(&Files::on_disk(), path.as_ref())
}

/// As [`load_texture`], from these files.
pub fn read_texture(files: &Files, path: &Path) -> Result<Texture> {
    decode(&files.read(path)?, path).map_err(|error| error.in_file(path))
}

pub(super) fn decode_pixels(bytes: &[u8], name: &Path) -> Result<DynamicImage> {
    decode_any_format(bytes, name).map_err(|error| impostor::explain(bytes).unwrap_or(error))
}

/// The format is told by the content; `name` matters only for TGA, which has no signature.
fn decode_any_format(bytes: &[u8], name: &Path) -> Result<DynamicImage> {
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name)).ok();
    let format = format.filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| Error::of(ErrorKind::Unsupported, "not a PNG, JPEG, GIF, BMP or TGA image"))?;
    let mut limits = Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(8 * u64::from(MAX_SIDE).pow(2));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let image = reader.decode().map_err(|error| match error {
        ImageError::Limits(_) => {
            Error::of(ErrorKind::TooLarge, format_args!("the image is more than {MAX_SIDE} pixels on a side"))
        }
        error => Error::of(ErrorKind::Invalid, format_args!("the image is broken: {error}")),
    })?;
    if image.width() == 0 || image.height() == 0 {
        return Err(Error::of(ErrorKind::Invalid, "the image has no pixels"));
    }
    Ok(image)
}

pub(super) fn decode(bytes: &[u8], name: &Path) -> Result<Texture> {
    let image = decode_pixels(bytes, name)?;
    let (width, height) = (image.width(), image.height());
    let samples = image.into_rgba8().into_raw();
    let rgba = bytemuck::try_cast_vec(samples).unwrap_or_else(|(_, samples)| samples.as_chunks().0.to_vec());
    let texture = Texture::from(Texels { width, height, rgba });
    if matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg)) {
        texture.data().jpeg.get_or_init(|| bytes.to_vec());
    }
    Ok(texture)
}

fn generate(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let rgba = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| texel(x, y)).collect();
    Texels { width, height, rgba }.into()
}

/// Mixes two images texel by texel, at the size of the larger. One that is absent is white.
pub(crate) fn combine(images: [Option<&Texture>; 2], mix: impl Fn([[u8; 4]; 2]) -> [u8; 4]) -> Option<Texture> {
    let images = images.map(|image| image.map(|image| &image.data().texels));
    let &Texels { width, height, .. } = images.into_iter().flatten().max_by_key(|texels| texels.rgba.len())?;
    let nearest =
        |image: &Texels, x, y| image.rgba[(y * image.height / height * image.width + x * image.width / width) as usize];
    Some(generate(width, height, |x, y| mix(images.map(|image| image.map_or([255; 4], |image| nearest(image, x, y))))))
}

/// What a colour map's transparency is for: cut-outs such as leaves need no sorting, and cast true shadows.
pub(super) fn alpha_use(texture: &Texture) -> Alpha {
    if !texture.data().has_alpha {
        return Alpha::Opaque;
    }
    let count =
        |alphas: std::ops::Range<u8>| texture.data().texels.rgba.iter().filter(|t| alphas.contains(&t[3])).count();
    if count(16..240) * 4 < count(0..16) { Alpha::Mask(0.5) } else { Alpha::Blend }
}

/// The image itself if it holds normals, else the normals of the heights that it holds. MTL's `bump` may be either.
pub(super) fn normals_from_bump(bump: Texture) -> Texture {
    let &Texels { width, height, ref rgba } = &bump.data().texels;
    let faces_out = |&&[red, green, blue, _]: &&[u8; 4]| blue > 160 && blue.saturating_sub(red.min(green)) > 32;
    if rgba.iter().filter(faces_out).count() * 2 > rgba.len() {
        return bump;
    }
    let level = |x: u32, y: u32| f32::from(rgba[(y % height * width + x % width) as usize][1]) / 255.0;
    generate(width, height, |x, y| {
        let rightward = level(x + 1, y) - level(x + width - 1, y);
        let upward = level(x, y + height - 1) - level(x, y + 1);
        let normal = Vec3::new(-rightward, -upward, 1.0).normalize();
        (normal * 127.5 + 128.0).extend(255.0).to_array().map(|channel| channel as u8)
    })
}
