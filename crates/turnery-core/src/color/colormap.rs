//! Colour maps, which show numbers as colours.

use std::str::FromStr;

use super::Color;
use crate::error::{Error, ErrorKind, printable_name};

/// A ramp of colours in which equal steps look equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colormap {
    /// From purple through green to yellow.
    #[default]
    Viridis,
    /// From blue through magenta to yellow.
    Plasma,
    /// From black through red to pale yellow.
    Inferno,
    /// From black through purple to cream.
    Magma,
    /// From navy to yellow, alike for those who cannot tell red from green.
    Cividis,
    /// A smooth rainbow. It shows more detail than the others, but its lightness does not rise steadily.
    Turbo,
    /// From blue through white to red, for numbers on both sides of a middle.
    Coolwarm,
    /// From black to white.
    Gray,
}

impl Colormap {
    /// Their names, in the order of [`Self::ALL`].
    pub const NAMES: &[&str] = &["viridis", "plasma", "inferno", "magma", "cividis", "turbo", "coolwarm", "gray"];
    /// Every colour map.
    pub const ALL: &[Self] = &[
        Self::Viridis,
        Self::Plasma,
        Self::Inferno,
        Self::Magma,
        Self::Cividis,
        Self::Turbo,
        Self::Coolwarm,
        Self::Gray,
    ];

    /// The colour at a share of the way along, from 0 to 1.
    pub fn color(self, share: f64) -> Color {
        let [red, green, blue] = self.bytes(share);
        Color::hex(u32::from_be_bytes([0, red, green, blue]))
    }

    pub(crate) fn bytes(self, share: f64) -> [u8; 3] {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        let (gradient, share) = match self {
            Self::Viridis => (colorous::VIRIDIS, share),
            Self::Plasma => (colorous::PLASMA, share),
            Self::Inferno => (colorous::INFERNO, share),
            Self::Magma => (colorous::MAGMA, share),
            Self::Cividis => (colorous::CIVIDIS, share),
            Self::Turbo => (colorous::TURBO, share),
            Self::Coolwarm => (colorous::RED_BLUE, 0.95 - 0.9 * share),
            Self::Gray => return [(share * 255.0).round() as u8; 3],
        };
        gradient.eval_continuous(share).into_array()
    }
}

impl FromStr for Colormap {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.map(|index| Self::ALL[index]).ok_or_else(|| {
            let (name, known) = (printable_name(name), Self::NAMES.join(", "));
            Error::of(ErrorKind::NotFound, format_args!("there is no colour map `{name}`; there are {known}"))
        })
    }
}
