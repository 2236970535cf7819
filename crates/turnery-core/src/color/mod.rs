//! Colours: typed in sRGB, held in linear light.

mod colormap;
mod names;

pub use colormap::Colormap;

use std::{fmt, str::FromStr};

use glam::Vec3;

pub use self::names::named_colors;
use crate::{
    error::{Error, ErrorKind},
    math::Glam,
};

/// A colour. What you type is sRGB; lighting uses its linear value.
///
/// `[r, g, b]` in 0..1 converts to a colour, and `"#rrggbb"`, `"#rgb"` or a CSS name such as `"teal"` parses to one.
///
/// ```
/// # use turnery_core::color::Color;
/// let red: Color = "#ff0000".parse()?;
/// assert_eq!(red, Color::hsv(0.0, 1.0, 1.0));
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(Vec3);

impl Color {
    /// White.
    pub const WHITE: Self = Self(Vec3::ONE);
    /// Black.
    pub const BLACK: Self = Self(Vec3::ZERO);

    /// From sRGB components in 0..1.
    pub fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self(Vec3::new(red, green, blue).map(decode_srgb))
    }

    /// From `0xrrggbb`.
    pub fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        Self::rgb(red, green, blue)
    }

    /// From a hue in degrees, and a saturation and value in 0..1.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |offset: f32| {
            let sector = (offset + hue / 60.0).rem_euclid(6.0);
            value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// From components in linear light, which may exceed 1.
    pub const fn linear(red: f32, green: f32, blue: f32) -> Self {
        Self(Vec3::new(red, green, blue))
    }

    /// The sRGB components.
    pub fn to_rgb(self) -> [f32; 3] {
        self.0.to_array().map(encode_srgb)
    }
}

impl Glam for Color {
    /// Linear light.
    type Twin = Vec3;
    #[inline]
    fn glam(self) -> Vec3 {
        self.0
    }
    #[inline]
    fn from_glam(linear: Vec3) -> Self {
        Self(linear)
    }
}

impl From<[f32; 3]> for Color {
    fn from([red, green, blue]: [f32; 3]) -> Self {
        Self::rgb(red, green, blue)
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let digits = digits.or_else(|| Some(named_colors().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((3, Ok(rgb))) => Ok(Self::hex(((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | rgb & 0xf) * 0x11)),
            _ => Err(Error::of(
                ErrorKind::Invalid,
                format_args!("`{text}` is not a colour; write it as #rrggbb, or give its CSS name"),
            )),
        }
    }
}

/// Writes `#rrggbb`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0.to_array().map(encode_srgb_byte);
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// From an sRGB component to linear light (IEC 61966-2-1).
#[inline]
pub fn decode_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded.max(0.0) / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// From linear light to an sRGB component.
#[inline]
pub fn encode_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// From linear light to the nearest sRGB byte.
#[inline]
pub fn encode_srgb_byte(linear: f32) -> u8 {
    (encode_srgb(linear) * 255.0 + 0.5) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_colours_are_srgb() {
        assert!((Color::hex(0x808080).glam().x - 0.215_86).abs() < 1e-5);
        assert_eq!("#3ca04a".parse::<Color>().unwrap().to_string(), "#3ca04a");
        assert_eq!("#f80".parse::<Color>().unwrap().to_string(), "#ff8800");
        assert!("#+12345".parse::<Color>().is_err());
    }

    #[test]
    fn css_names_are_colours_in_any_letter_case() {
        for (name, expected) in [("green", "#008000"), ("RebeccaPurple", "#663399"), ("yellowgreen", "#9acd32")] {
            assert_eq!(name.parse::<Color>().unwrap().to_string(), expected);
        }
        assert_eq!(named_colors().filter(|(name, _)| name.parse::<Color>().is_ok()).count(), 148);
        assert!("reddish".parse::<Color>().is_err());
    }

    #[test]
    fn hue_is_in_degrees_and_wraps() {
        for (hue, expected) in [(0.0, "#ff0000"), (120.0, "#00ff00"), (-120.0, "#0000ff"), (420.0, "#ffff00")] {
            assert_eq!(Color::hsv(hue, 1.0, 1.0).to_string(), expected);
        }
    }
}
