//! Sets clusters side by side.

use glam::Vec2;
use turnery_font::{Cluster, Shaper};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{
    built_in::{self, Typeface},
    glyph::Glyph,
    items::{Content, Item},
};

/// What a line of plain text takes below its baseline, and above.
const ROOM: [f32; 2] = [0.375, 1.375];

/// The built-in signs that face the other way in text that runs from right to left.
const MIRRORED: [[char; 2]; 8] =
    [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»'], ['≤', '≥'], ['⁽', '⁾'], ['₍', '₎']];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Placed {
    pub glyph: Glyph,
    /// The left end of its baseline.
    pub pen: Vec2,
    /// Below 1 for a wide glyph that is squeezed into a fixed pitch.
    pub stretch: f32,
    /// Other than 1 only in a formula.
    pub scale: f32,
}

/// The least that a line can take.
pub(super) struct Piece {
    pub matter: Matter,
    pub level: Level,
    pub may_start_line: bool,
}

pub(super) enum Matter {
    /// A character that was not shaped is taken from the built-in fonts, which have a box for any that they lack.
    Cluster(Cluster),
    Formula(Line),
}

/// Adds the pieces of an item, in the order of reading.
pub(super) fn add_pieces(item: Item, shaper: &impl Shaper, pieces: &mut Vec<Piece>) {
    let Item { content, level, mut may_start_line } = item;
    let mut add = |cluster| {
        pieces.push(Piece {
            matter: Matter::Cluster(cluster),
            level,
            may_start_line: std::mem::take(&mut may_start_line),
        });
    };
    match content {
        Content::Character(character) => add(Cluster::Unshaped(character)),
        Content::Word(word) => shaper.shape(&word).iter().cloned().for_each(add),
    }
}

impl Piece {
    pub fn is_space(&self) -> bool {
        matches!(self.matter, Matter::Cluster(Cluster::Unshaped(' ')))
    }
}

pub(super) struct Line {
    pub glyphs: Vec<Placed>,
    pub width: f32,
    /// The room that it takes below its baseline, and above.
    pub room: [f32; 2],
    /// Glyphs that it may show once its numbers change.
    pub spare: Vec<Glyph>,
    /// The characters that no font has.
    pub missing: Vec<char>,
    typeface: Typeface,
}

impl Line {
    pub fn new(typeface: Typeface) -> Self {
        Self { glyphs: Vec::new(), width: 0.0, room: ROOM, spare: Vec::new(), missing: Vec::new(), typeface }
    }

    /// Makes it tall enough for ink that reaches this far below its baseline, and above.
    pub fn make_room_for(&mut self, [below, above]: [f32; 2]) {
        self.room = [self.room[0].max(below), self.room[1].max(above + 0.15)];
    }

    /// Pieces that are given in the order of reading, as they are seen from left to right.
    pub fn reordered(typeface: Typeface, pieces: &[Piece]) -> Self {
        let levels: Vec<_> = pieces.iter().map(|piece| piece.level).collect();
        let mut line = Self::new(typeface);
        ParagraphBidiInfo::reorder_visual(&levels).into_iter().for_each(|index| line.push(&pieces[index]));
        line
    }

    /// Adds another line at the right.
    pub fn append(&mut self, other: &Self) {
        let start = Vec2::X * self.width;
        self.glyphs.extend(other.glyphs.iter().map(|it| Placed { pen: start + it.pen, ..it.clone() }));
        self.spare.extend_from_slice(&other.spare);
        self.missing.extend(&other.missing);
        self.room = [0, 1].map(|side| self.room[side].max(other.room[side]));
        self.width += other.width;
    }

    /// Adds a piece at the right.
    pub fn push(&mut self, piece: &Piece) {
        match &piece.matter {
            Matter::Formula(formula) => self.append(formula),
            &Matter::Cluster(Cluster::Unshaped(character)) => {
                self.missing.extend((!built_in::is_built_in(character)).then_some(character));
                let character = if piece.level.is_rtl() { mirrored(character) } else { character };
                let glyph = self.typeface.glyph(if character.is_whitespace() { ' ' } else { character });
                if let Some(last) = self.glyphs.last().and_then(|last| last.glyph.built_in())
                    && self.typeface == Typeface::Sans
                {
                    self.width += last.kerning(glyph);
                }
                let (start, stretch) = self.make_room(glyph.advance(), |_| 1.0);
                self.glyphs.push(Placed { glyph: Glyph::BuiltIn(glyph), pen: Vec2::X * start, stretch, scale: 1.0 });
            }
            Matter::Cluster(Cluster::Shaped { glyphs, advance }) => {
                // As in a terminal, a Chinese character takes two columns.
                let (start, stretch) = self.make_room(*advance, |columns| columns.round().max(1.0));
                self.glyphs.extend(glyphs.iter().map(|placed| Placed {
                    glyph: Glyph::Shaped(placed.glyph.clone()),
                    pen: Vec2::new(start + placed.offset.x * stretch, placed.offset.y),
                    stretch,
                    scale: 1.0,
                }));
            }
        }
    }

    /// Moves the pen past something, and tells where that starts and how far it is stretched. At a fixed pitch,
    /// `whole` says how many columns it gets, from how many it would fill.
    fn make_room(&mut self, advance: f32, whole: fn(f32) -> f32) -> (f32, f32) {
        let start = self.width;
        if self.typeface == Typeface::Sans || advance <= 0.0 {
            self.width += advance;
            return (start, 1.0);
        }
        let pitch = built_in::Glyph { typeface: Typeface::Mono, index: 0 }.advance();
        let room = pitch * whole(advance / pitch);
        let stretch = (room / advance).min(1.0);
        self.width += room;
        (start + (room - advance * stretch) / 2.0, stretch)
    }
}

fn mirrored(character: char) -> char {
    let pair = MIRRORED.iter().find(|pair| pair.contains(&character));
    pair.map_or(character, |&[left, right]| if character == left { right } else { left })
}
