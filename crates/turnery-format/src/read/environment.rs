//! Panoramas that light a scene.

use std::path::Path;

use turnery_core::{color::decode_srgb, environment::Environment, error::Result};

use super::image::{decode_pixels, is_linear};
use crate::files::Files;

/// Reads an equirectangular panorama: an `.hdr` or `.exr` file, or an ordinary image, which is taken to be sRGB.
///
/// # Errors
/// If the file is missing, broken, or more than 16384 pixels on a side.
pub fn load_environment(path: impl AsRef<Path>) -> Result<Environment> {
    read_environment(&Files::on_disk(), path.as_ref())
}

/// As [`load_environment`], from these files.
pub fn read_environment(files: &Files, path: &Path) -> Result<Environment> {
    let (image, _) = decode_pixels(&files.read(path)?, path).map_err(|error| error.in_file(path))?;
    let is_linear = is_linear(&image);
    let mut image = image.into_rgb32f();
    if !is_linear {
        image.iter_mut().for_each(|channel| *channel = decode_srgb(*channel));
    }
    Environment::from_pixels(image.width(), image.height(), image.as_chunks().0)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use turnery_core::facade::Facade;

    use super::*;

    #[test]
    fn an_hdr_file_keeps_light_brighter_than_white() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        // RGBE: each channel is its byte over 256, times two to the power of the last byte less 128.
        let pixels = [128, 64, 32, 131].repeat(2);
        std::fs::write(&path, [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"[..], &pixels].concat()).unwrap();
        let light = load_environment(&path).unwrap().data().reflection(Vec3::X, 0.0);
        assert!(light.abs_diff_eq(Vec3::new(4.0, 2.0, 1.0), 1e-3), "{light}");
    }
}
