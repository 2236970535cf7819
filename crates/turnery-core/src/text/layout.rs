//! Breaks text into lines and places its glyphs.

use glam::{Vec2, vec2};
use turnery_font::Ink;
use unicode_bidi::Level;

use super::{
    built_in::Typeface,
    font::Font,
    formula,
    glyph::Glyph,
    items::{items, shown_part},
    line::{Line, Matter, Piece, Placed, add_pieces},
    rich::{RichText, Span},
};
use crate::{
    error::{Error, ErrorKind},
    facade::Facade,
    mesh::ShownText,
};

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
    /// Glyphs that it may show once its numbers change.
    pub spare: Vec<Glyph>,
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
        let paragraph = |text: &str| {
            let mut pieces = Vec::new();
            self.add_words(text, &mut pieces);
            pieces
        };
        let shown = ShownText { words: words.to_owned(), is_cut: words.len() < text.len(), ..ShownText::default() };
        self.stack(words.lines().map(paragraph).collect(), shown)
    }

    pub fn lay_out_rich(&self, text: &RichText) -> Layout {
        let words = text.to_string();
        if text.data().template.is_literal || shown_part(&words).len() < words.len() {
            return self.lay_out(&words);
        }
        let (mut paragraphs, mut pieces) = (Vec::new(), Vec::new());
        for span in text.data().spans() {
            match span {
                Span::Plain(text) => {
                    for (index, part) in text.split('\n').enumerate() {
                        paragraphs.extend((index > 0).then(|| std::mem::take(&mut pieces)));
                        self.add_words(part, &mut pieces);
                    }
                }
                Span::Formula(segments) => match formula::set(&segments, self.font, self.ink) {
                    Ok(line) => {
                        let level = pieces.last().map_or(Level::ltr(), |last: &Piece| last.level);
                        let level = level.new_explicit_next_ltr().ok().filter(|_| level.is_rtl()).unwrap_or(level);
                        pieces.push(Piece { matter: Matter::Formula(line), level, may_start_line: false });
                    }
                    Err(fault) => {
                        let mut layout = self.lay_out(&words);
                        layout.shown.fault = Some(fault.message);
                        return layout;
                    }
                },
            }
        }
        paragraphs.extend((!pieces.is_empty()).then_some(pieces));
        self.stack(paragraphs, ShownText { words, ..ShownText::default() })
    }

    fn add_words(&self, text: &str, pieces: &mut Vec<Piece>) {
        items(text, self.ink).into_iter().for_each(|item| add_pieces(item, self.font.data(), pieces));
    }

    /// Breaks paragraphs into lines, and puts each under the last.
    fn stack(&self, paragraphs: Vec<Vec<Piece>>, mut shown: ShownText) -> Layout {
        let mut lines = Vec::new();
        for pieces in paragraphs {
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
        let height = lines.iter().map(|line| line.room[0] + line.room[1]).fold(0.0, |sum, room| sum + room);
        let size = vec2(lines.iter().map(|line| line.width).fold(0.0, f32::max), height);
        let share_left_of_origin = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let (mut glyphs, mut spare, mut top) = (Vec::new(), Vec::new(), size.y / 2.0);
        for line in lines {
            let start = vec2(-share_left_of_origin * line.width, top - line.room[1]);
            top = start.y - line.room[0];
            glyphs.extend(line.glyphs.into_iter().map(|placed| Placed { pen: start + placed.pen, ..placed }));
            spare.extend(line.spare);
            shown.missing.extend(line.missing);
        }
        Layout { glyphs, spare, size, shown }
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
