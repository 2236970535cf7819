//! A finished picture, and writing it as PNG.

use std::{fmt, path::Path};

use turnery_core::error::Result;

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

    /// Writes a PNG file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::Outputs::unguarded().write(path, |file| file.write_all(&self.to_png()))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} picture", self.width, self.height)
    }
}
