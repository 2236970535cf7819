//! What a shaper is asked, and what it answers.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::{Fault, Formula};

/// An em in heights of a capital, as in DejaVu Sans. Fonts match when their ems do.
pub(crate) const EM: f32 = 2048.0 / 1493.0;

/// Something that turns words into glyphs.
pub trait Shaper: Send + Sync {
    /// The word's clusters, in the order of reading.
    fn shape(&self, word: &Word) -> Arc<[Cluster]>;

    /// Some LaTeX, set.
    ///
    /// # Errors
    /// If it is wrong, or is not known to this shaper.
    fn typeset(&self, _latex: &str) -> Result<Arc<Formula>, Fault> {
        Err(Fault { message: "this font sets no formulas".to_owned(), span: None })
    }
}

/// Characters that run one way and affect one another's shapes, but not those of the text around them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word {
    /// In the order of reading.
    pub text: String,
    /// Whether it runs from right to left.
    pub is_rtl: bool,
    /// What its emoji should be.
    pub ink: Ink,
}

/// What is preferred where one font has a picture and another has an outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ink {
    /// The picture.
    Color,
    /// The outline, since a solid can show no more of a picture than its silhouette.
    Outline,
}

/// A part of a word within which no line can break.
#[derive(Clone, Debug, PartialEq)]
pub enum Cluster {
    /// Some glyphs.
    Shaped {
        /// From left to right.
        glyphs: Vec<PlacedGlyph>,
        /// How far it moves the pen.
        advance: f32,
    },
    /// A character that no font has.
    Unshaped(char),
}

/// A glyph in a cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// Shared by all the uses of one glyph of one font.
    pub glyph: Arc<Glyph>,
    /// From the left end of the cluster's baseline.
    pub offset: Vec2,
}

/// The ink of a glyph.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glyph {
    /// Polygons that do not overlap, with the ink to their right, in steps of [`Self::STEP`].
    pub contours: Vec<Vec<IVec2>>,
    /// The colours within them, if it has its own.
    pub picture: Option<Picture>,
}

/// The colours of an emoji. Outside its silhouette, each pixel has the colour of one that is near.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Pixels to the height of a capital.
    pub resolution: f32,
    /// Its bottom left corner, in pixels from the pen.
    pub origin: IVec2,
    /// In pixels; not 0.
    pub width: u32,
    /// sRGB, in rows from the bottom; not empty.
    pub pixels: Vec<[u8; 3]>,
}

impl Glyph {
    /// Outlines lie on a grid this fine, so that a page holds them briefly and exactly.
    pub const STEP: f32 = 1.0 / 2048.0;

    /// Its contours, in heights of a capital.
    pub fn polygons(&self) -> Vec<Vec<Vec2>> {
        self.contours.iter().map(|contour| contour.iter().map(|step| step.as_vec2() * Self::STEP).collect()).collect()
    }
}

impl Picture {
    /// The colour of the pixel that is this far from the pen, or else of the nearest.
    pub fn color_at(&self, pixel: IVec2) -> [u8; 3] {
        let size = IVec2::new(self.width as i32, self.pixels.len() as i32 / self.width as i32);
        let pixel = (pixel - self.origin).clamp(IVec2::ZERO, size - 1);
        self.pixels[(pixel.y * size.x + pixel.x) as usize]
    }
}

/// Whether a character only steers others: a joiner, a selector, a tag, a soft hyphen or a mark of direction.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}'
    )
}
