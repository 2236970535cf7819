//! A finished picture, and writing it as PNG, JPEG or WebP.

use std::{fmt, path::Path};

#[cfg(not(target_arch = "wasm32"))]
use image::{
    ExtendedColorType,
    codecs::{jpeg::JpegEncoder, webp::WebPEncoder},
};
#[cfg(not(target_arch = "wasm32"))]
use turnery_core::error::Error;
use turnery_core::error::Result;

#[cfg(not(target_arch = "wasm32"))]
const JPEG_QUALITY: u8 = 92;

/// Rows of sRGB pixels from the top, with straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) rgba: Vec<u8>,
}

impl Picture {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Red, green, blue and alpha, at a place counted from the top left.
    ///
    /// # Panics
    /// If the place is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside the {self:?}");
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let pixels = self.rgba.as_chunks::<4>().0;
        let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let rgb: Vec<[u8; 3]> =
            if is_opaque { pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect() } else { Vec::new() };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // Tighter compression would take longer than drawing the picture did.
        encoder.set_compression(png::Compression::Fast);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(if is_opaque { rgb.as_flattened() } else { &self.rgba }));
        written.expect("a picture's bytes match its size, and memory takes any write");
        file
    }

    /// The bytes of a file of this name: JPEG for `.jpg` and `.jpeg`, lossless WebP for `.webp`, and else PNG. JPEG has
    /// no transparency, so white shows through there.
    ///
    /// # Errors
    /// If it is too large for that format.
    pub fn encode(&self, name: impl AsRef<Path>) -> Result<Vec<u8>> {
        #[cfg(not(target_arch = "wasm32"))]
        match name.as_ref().extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "jpg" || extension == "jpeg" => return self.to_jpeg(JPEG_QUALITY),
            Some(extension) if extension == "webp" => return self.to_webp(),
            _ => {}
        }
        _ = name;
        Ok(self.to_png())
    }

    /// Writes a file as [`Self::encode`] makes it, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = self.encode(&path).map_err(|error| error.in_file(&path))?;
        crate::Outputs::unguarded().write(path, |file| file.write_all(&bytes))
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Picture {
    pub(crate) fn to_jpeg(&self, quality: u8) -> Result<Vec<u8>> {
        let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
            [red, green, blue].map(|channel| 255 - ((u32::from(255 - channel) * u32::from(alpha) + 127) / 255) as u8)
        };
        let (pixels, mut file) = (Vec::from_iter(self.rgba.as_chunks().0.iter().flat_map(on_white)), Vec::new());
        let mut encoder = JpegEncoder::new_with_quality(&mut file, quality);
        encoder.encode(&pixels, self.width, self.height, ExtendedColorType::Rgb8).map_err(Error::new)?;
        Ok(file)
    }

    fn to_webp(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        WebPEncoder::new_lossless(&mut file)
            .encode(&self.rgba, self.width, self.height, ExtendedColorType::Rgba8)
            .map_err(Error::new)?;
        Ok(file)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} picture", self.width, self.height)
    }
}
