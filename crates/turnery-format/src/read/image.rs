//! Decodes images, and makes the maps that materials need from those that exporters write.

use std::{io::Cursor, path::Path};

use glam::Vec3;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits, error::UnsupportedErrorKind,
    metadata::Orientation,
};
use turnery_core::{
    color::encode_srgb,
    error::{Error, ErrorKind, Result},
    facade::Facade,
    material::{Alpha, Map},
    texture::{Encoding, Texels, Texture},
};

use super::impostor;
use crate::{features::lacking, files::Files};

const MAX_SIDE: u32 = 16_384;
const KTX2_SIGNATURE: &[u8] = b"\xabKTX 20\xbb";

/// What an image is read for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// To show as a photo viewer shows it, turned as its EXIF says.
    Picture,
    /// For a model's texture coordinates, which go by the pixels as they are stored.
    Map(Encoding),
}

/// Reads a PNG, JPEG, WebP, GIF, BMP, TGA, TIFF, EXR or KTX2 image, for
/// [`Material::texture`](turnery_core::material::Material::texture). A photo is turned upright, as its EXIF says.
/// The last three formats need the cargo features `tiff`, `exr` and `ktx2`.
///
/// # Errors
/// If the file is missing, broken, or more than 16384 pixels on a side.
pub fn load_texture(path: impl AsRef<Path>) -> Result<Texture> {
    read_texture(&Files::on_disk(), path.as_ref())
}

/// As [`load_texture`], from these files.
pub fn read_texture(files: &Files, path: &Path) -> Result<Texture> {
    read(files, path, Purpose::Picture)
}

pub(super) fn read(files: &Files, path: &Path, purpose: Purpose) -> Result<Texture> {
    decode(&files.read(path)?, path, purpose).map_err(|error| error.in_file(path))
}

/// Whether its texels may depend on their [`Encoding`]: floats are linear, and bytes are taken as they are.
pub(super) fn may_hold_floats(path: &Path) -> bool {
    matches!(ImageFormat::from_path(path), Ok(ImageFormat::OpenExr | ImageFormat::Hdr | ImageFormat::Tiff))
}

pub(super) fn is_linear(image: &DynamicImage) -> bool {
    matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
}

/// The pixels as they are stored, and how a photo viewer would turn them.
pub(super) fn decode_pixels(bytes: &[u8], name: &Path) -> Result<(DynamicImage, Orientation)> {
    let decoded = match image::guess_format(bytes) {
        Ok(ImageFormat::OpenExr) if !cfg!(feature = "exr") => return Err(lacking("exr")),
        Ok(ImageFormat::Tiff) if !cfg!(feature = "tiff") => return Err(lacking("tiff")),
        _ if !bytes.starts_with(KTX2_SIGNATURE) => decode_any_format(bytes, name),
        #[cfg(feature = "ktx2")]
        _ => super::ktx::decode(bytes, MAX_SIDE).map(|image| (image, Orientation::NoTransforms)),
        #[cfg(not(feature = "ktx2"))]
        _ => return Err(lacking("ktx2")),
    };
    let (image, orientation) = decoded.map_err(|error| {
        impostor::explain(bytes).unwrap_or_else(|| match error {
            ImageError::Limits(_) => {
                Error::of(ErrorKind::TooLarge, format_args!("the image is more than {MAX_SIDE} pixels on a side"))
            }
            ImageError::Unsupported(cause) if matches!(cause.kind(), UnsupportedErrorKind::Format(_)) => {
                Error::of(ErrorKind::Unsupported, "not a PNG, JPEG, WebP, GIF, BMP, TGA, TIFF, EXR or KTX2 image")
            }
            ImageError::Unsupported(cause) => Error::of(ErrorKind::Unsupported, cause),
            error => Error::of(ErrorKind::Invalid, format_args!("the image is broken: {error}")),
        })
    })?;
    if image.width() == 0 || image.height() == 0 {
        return Err(Error::of(ErrorKind::Invalid, "the image has no pixels"));
    }
    Ok((image, orientation))
}

/// The format is told by the content; `name` matters only for TGA, which has no signature.
fn decode_any_format(bytes: &[u8], name: &Path) -> ImageResult<(DynamicImage, Orientation)> {
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name))?;
    let mut limits = Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(16 * u64::from(MAX_SIDE).pow(2));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    // Damaged metadata does not spoil the picture.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

pub(super) fn decode(bytes: &[u8], name: &Path, purpose: Purpose) -> Result<Texture> {
    let (mut image, orientation) = decode_pixels(bytes, name)?;
    let is_turned = purpose == Purpose::Picture && orientation != Orientation::NoTransforms;
    if is_turned {
        image.apply_orientation(orientation);
    }
    if is_linear(&image) && purpose != Purpose::Map(Encoding::Linear) {
        let mut floats = image.into_rgba32f();
        let channels = floats.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]);
        channels.for_each(|channel| *channel = if *channel > 0.0 { encode_srgb(channel.min(1.0)) } else { 0.0 });
        image = floats.into();
    }
    let (width, height) = (image.width(), image.height());
    let samples = image.into_rgba8().into_raw();
    let rgba = bytemuck::try_cast_vec(samples).unwrap_or_else(|(_, samples)| samples.as_chunks().0.to_vec());
    let texture = Texture::from(Texels { width, height, rgba });
    if matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg)) {
        texture.data().jpeg.get_or_init(|| if is_turned { Vec::new() } else { bytes.to_vec() });
    }
    Ok(texture)
}

fn generate(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let rgba = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| texel(x, y)).collect();
    Texels { width, height, rgba }.into()
}

/// Mixes images texel by texel, at the size of the largest. One that is absent is white.
pub(crate) fn combine<const N: usize>(
    images: [Option<&Texture>; N],
    mix: impl Fn([[u8; 4]; N]) -> [u8; 4],
) -> Option<Texture> {
    let images = images.map(|image| image.map(|image| &image.data().texels));
    let &Texels { width, height, .. } = images.into_iter().flatten().max_by_key(|texels| texels.rgba.len())?;
    let nearest =
        |image: &Texels, x, y| image.rgba[(y * image.height / height * image.width + x * image.width / width) as usize];
    Some(generate(width, height, |x, y| mix(images.map(|image| image.map_or([255; 4], |image| nearest(image, x, y))))))
}

/// One map from several, laid out as the first that there is.
pub(super) fn combine_maps<const N: usize>(
    maps: [Option<Map>; N],
    mix: impl Fn([[u8; 4]; N]) -> [u8; 4],
) -> Option<Map> {
    let texture = combine(maps.each_ref().map(|map| map.as_ref().map(|map| &map.texture)), mix)?;
    maps.into_iter().flatten().next().map(|map| Map { texture, ..map })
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
