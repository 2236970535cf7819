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
}

impl Glyph {
    /// Its closed outlines, with the ink to their right.
    pub fn contours(&self) -> Vec<Vec<Vec2>> {
        match self {
            Self::BuiltIn(glyph) => glyph.contours(TOLERANCE),
            Self::Shaped(glyph) => glyph.polygons(),
        }
    }

    pub fn picture(&self) -> Option<&Picture> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Shaped(glyph) => glyph.picture.as_ref(),
        }
    }

    pub fn built_in(&self) -> Option<built_in::Glyph> {
        match self {
            Self::BuiltIn(glyph) => Some(*glyph),
            Self::Shaped(_) => None,
        }
    }

    /// A shaper gives out one copy of each glyph.
    fn identity(&self) -> (Option<built_in::Glyph>, usize) {
        match self {
            Self::BuiltIn(glyph) => (Some(*glyph), 0),
            Self::Shaped(glyph) => (None, Arc::as_ptr(glyph).addr()),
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
