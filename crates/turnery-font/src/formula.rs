//! A formula that has been set.

use std::{ops::Range, sync::Arc};

use glam::Vec2;

use crate::Glyph;

/// A formula's em. Its letters are smaller for their em than the built-in font's, so this is larger.
pub const MATH_EM: f32 = 1.62;

/// Where the private characters that stand for gaps begin.
const FIRST_GAP: u32 = 0xf0000;

/// Symbols about a baseline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Formula {
    /// In no particular order.
    pub symbols: Vec<Symbol>,
    /// How far it moves the pen.
    pub advance: f32,
    /// How far it reaches below the baseline, and above.
    pub reach: [f32; 2],
}

/// One part of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    /// What it shows.
    pub sign: Sign,
    /// From the left end of the formula's baseline.
    pub offset: Vec2,
    /// Below 1 in an index, say.
    pub scale: f32,
    /// In sRGB, if the formula gives it one.
    pub color: Option<[u8; 3]>,
}

/// What a symbol shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Sign {
    /// Ink.
    Glyph(Arc<Glyph>),
    /// Room for a character that no font of mathematics has, which may be a [`Gap`]'s.
    Room(char),
}

/// Room in a formula that is filled later, so that a number can change with no typesetter at hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// Tells it from the formula's other gaps.
    pub index: u8,
    /// Its width, in eighths of an em.
    pub eighths: u8,
}

impl Gap {
    /// The character that stands for it in LaTeX.
    pub fn character(self) -> char {
        let code = FIRST_GAP + u32::from(u16::from_be_bytes([self.index, self.eighths]));
        char::from_u32(code).expect("all of the plane is characters")
    }

    /// The gap that a character stands for, if any.
    pub fn of(character: char) -> Option<Self> {
        let [index, eighths] = u16::try_from(u32::from(character).checked_sub(FIRST_GAP)?).ok()?.to_be_bytes();
        Some(Self { index, eighths })
    }
}

impl Sign {
    /// How wide the room for a character is.
    pub fn width_of_room(character: char) -> f32 {
        let by_script = if character < '\u{2e80}' { 0.56 } else { 0.86 };
        MATH_EM * Gap::of(character).map_or(by_script, |gap| f32::from(gap.eighths) / 8.0)
    }
}

/// Why some LaTeX cannot be set.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The cause.
    pub message: String,
    /// The bytes at fault, if they are known.
    pub span: Option<Range<usize>>,
}
