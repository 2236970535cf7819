//! A glyph from any font.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use glam::Vec2;
use turnery_font::Picture;

use super::built_in;

/// How far a polygon may stray from its curve.
const TOLERANCE: f32 = 0.001;

#[derive(Clone, Debug)]
pub(super) enum Glyph {
    BuiltIn(built_in::Glyph),
    Shaped(Arc<turnery_font::Glyph>),
    /// With the sRGB colour that its formula gives it, if any.
    Mathematical(Arc<turnery_font::Glyph>, Option<[u8; 3]>),
}

impl Glyph {
    /// Its closed outlines, with the ink to their right.
    pub fn contours(&self) -> Vec<Vec<Vec2>> {
        match self {
            Self::BuiltIn(glyph) => glyph.contours(TOLERANCE),
            Self::Shaped(glyph) | Self::Mathematical(glyph, _) => glyph.polygons(),
        }
    }

    pub fn picture(&self) -> Option<&Picture> {
        match self {
            Self::BuiltIn(_) | Self::Mathematical(..) => None,
            Self::Shaped(glyph) => glyph.picture.as_ref(),
        }
    }

    pub fn tint(&self) -> Option<[u8; 3]> {
        if let Self::Mathematical(_, tint) = self { *tint } else { None }
    }

    pub fn tinted(&self, tint: Option<[u8; 3]>) -> Self {
        if let Self::Mathematical(glyph, _) = self { Self::Mathematical(glyph.clone(), tint) } else { self.clone() }
    }

    /// Whether the colour of its label leaves it as it is.
    pub fn has_own_colors(&self) -> bool {
        self.picture().is_some() || self.tint().is_some()
    }

    pub fn built_in(&self) -> Option<built_in::Glyph> {
        match self {
            Self::BuiltIn(glyph) => Some(*glyph),
            Self::Shaped(_) | Self::Mathematical(..) => None,
        }
    }

    /// A shaper gives out one copy of each glyph.
    fn identity(&self) -> (Option<built_in::Glyph>, usize, Option<[u8; 3]>) {
        match self {
            Self::BuiltIn(glyph) => (Some(*glyph), 0, None),
            Self::Shaped(glyph) | Self::Mathematical(glyph, _) => (None, Arc::as_ptr(glyph).addr(), self.tint()),
        }
    }
}

impl PartialEq for Glyph {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Glyph {}

impl Hash for Glyph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
