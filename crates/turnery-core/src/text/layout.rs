//! Breaks text into lines and places its glyphs.

use glam::{Vec2, vec2};
use turnery_font::{Cluster, Ink};

use super::{
    built_in::{Typeface, is_built_in},
    font::Font,
    items::{items, shown_part},
    line::{Line, Piece, Placed, add_pieces},
};
use crate::{
    error::{Error, ErrorKind},
    facade::Facade,
    mesh::ShownText,
};

/// From one baseline to the next.
const LINE_PITCH: f32 = 1.75;

/// How lines of text line up with each other and with the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// They start at the origin.
    Left,
    /// They are centred on it.
    #[default]
    Center,
    /// They end at it.
    Right,
}

pub(super) struct Style<'a> {
    pub typeface: Typeface,
    pub font: &'a Font,
    pub ink: Ink,
    pub align: Align,
    /// Lines wrap to this; it may be infinite.
    pub width: f32,
}

/// Text whose lines are together centred on y = 0.
pub(super) struct Layout {
    pub glyphs: Vec<Placed>,
    pub size: Vec2,
    pub shown: ShownText,
}

/// What to warn of, if not all of this text can be shown.
pub fn cut_warning(text: &str) -> Option<Error> {
    (shown_part(text).len() < text.len()).then(|| too_long("the text"))
}

/// The warning about text that was cut short. `what` says which.
pub(crate) fn too_long(what: &str) -> Error {
    Error::of(ErrorKind::TooLarge, format_args!("{what} is cut short: only its first 20,000 characters are shown"))
}

impl Style<'_> {
    pub fn lay_out(&self, text: &str) -> Layout {
        let words = shown_part(text);
        let mut shown = ShownText { words: words.to_owned(), is_cut: words.len() < text.len(), missing: Vec::new() };
        let mut lines = Vec::new();
        for paragraph in words.lines() {
            let mut pieces = Vec::new();
            items(paragraph, self.ink).into_iter().for_each(|item| add_pieces(item, self.font.data(), &mut pieces));
            shown.missing.extend(pieces.iter().filter_map(|piece| match piece.cluster {
                Cluster::Unshaped(character) if !is_built_in(character) => Some(character),
                _ => None,
            }));
            let mut rest = &pieces[..];
            loop {
                let (line, after) = rest.split_at(self.count_that_fits(rest));
                lines.push(Line::reordered(self.typeface, line));
                rest = &after[after.iter().take_while(|piece| piece.is_space()).count()..];
                if rest.is_empty() {
                    break;
                }
            }
        }
        let size = vec2(lines.iter().map(|line| line.width).fold(0.0, f32::max), lines.len() as f32 * LINE_PITCH);
        let share_left_of_origin = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let mut glyphs = Vec::new();
        for (index, line) in lines.into_iter().enumerate() {
            let start =
                vec2(-share_left_of_origin * line.width, (size.y - 1.0) / 2.0 - (index as f32 + 0.5) * LINE_PITCH);
            glyphs.extend(line.glyphs.into_iter().map(|placed| Placed { pen: start + placed.pen, ..placed }));
        }
        Layout { glyphs, size, shown }
    }

    /// As many words as fit on a line, or else as many pieces, and at least one.
    fn count_that_fits(&self, pieces: &[Piece]) -> usize {
        if self.width == f32::INFINITY {
            return pieces.len();
        }
        let (mut line, mut last_word_end) = (Line::new(self.typeface), None);
        for (index, piece) in pieces.iter().enumerate() {
            if (piece.is_space() || piece.may_start_line) && index > 0 && !pieces[index - 1].is_space() {
                last_word_end = Some(index);
            }
            line.push(piece);
            if line.width > self.width * (1.0 + 1e-5) && index > 0 {
                return last_word_end.unwrap_or(index);
            }
        }
        pieces.len()
    }
}

#[cfg(test)]
impl<'a> Style<'a> {
    pub fn plain(font: &'a Font) -> Self {
        Self { typeface: Typeface::Sans, font, ink: Ink::Color, align: Align::Left, width: f32::INFINITY }
    }
}
