//! KTX2 textures: Basis Universal's, as glTF has them, and plain bytes. Only the largest level of the first layer is read.

use std::error::Error;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::{
    DynamicImage, ImageBuffer, ImageError, ImageResult, Limits,
    error::{DecodingError, ImageFormatHint, UnsupportedError, UnsupportedErrorKind},
};
use ktx2::{Format, SupercompressionScheme};

use crate::files::Compression;

fn hint() -> ImageFormatHint {
    ImageFormatHint::Name("KTX2".to_owned())
}

fn broken(cause: impl Into<Box<dyn Error + Send + Sync>>) -> ImageError {
    ImageError::Decoding(DecodingError::new(hint(), cause))
}

fn unsupported(what: String) -> ImageError {
    ImageError::Unsupported(UnsupportedError::from_format_and_kind(hint(), UnsupportedErrorKind::GenericFeature(what)))
}

pub(super) fn decode(bytes: &[u8], longest_side: u32) -> ImageResult<DynamicImage> {
    let reader = ktx2::Reader::new(bytes).map_err(broken)?;
    let header = reader.header();
    let (width, height) = (header.pixel_width, header.pixel_height.max(1));
    let mut limits = Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(longest_side), Some(longest_side));
    limits.check_dimensions(width, height)?;
    let plain = || {
        let level = reader.levels().next().ok_or_else(|| broken("it has no levels"))?.data;
        match header.supercompression_scheme {
            None => Ok(level.to_vec()),
            Some(SupercompressionScheme::Zstandard) => Compression::Zstandard.unpack(level).map_err(broken),
            Some(other) => Err(unsupported(format!("the supercompression {other:?}"))),
        }
    };
    let image = match header.format {
        None => {
            let texels =
                Transcoder::new(bytes).and_then(|file| file.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE));
            let texels = texels.map_err(|error| broken(format!("its Basis Universal data gives {error:?}")))?;
            ImageBuffer::from_raw(width, height, texels).map(DynamicImage::ImageRgba8)
        }
        Some(Format::R8G8B8A8_SRGB | Format::R8G8B8A8_UNORM) => {
            ImageBuffer::from_raw(width, height, first_layer(plain()?, width, height, 4)).map(DynamicImage::ImageRgba8)
        }
        Some(Format::R8G8B8_SRGB | Format::R8G8B8_UNORM) => {
            ImageBuffer::from_raw(width, height, first_layer(plain()?, width, height, 3)).map(DynamicImage::ImageRgb8)
        }
        Some(Format::R8_SRGB | Format::R8_UNORM) => {
            ImageBuffer::from_raw(width, height, first_layer(plain()?, width, height, 1)).map(DynamicImage::ImageLuma8)
        }
        Some(other) => return Err(unsupported(format!("texels of the format {other:?}"))),
    };
    image.ok_or_else(|| broken("it has too few texels for its size"))
}

fn first_layer(mut bytes: Vec<u8>, width: u32, height: u32, channels: usize) -> Vec<u8> {
    bytes.truncate(width as usize * height as usize * channels);
    bytes
}
