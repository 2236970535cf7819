//! Breaks text into lines and places its glyphs.

use glam::{Vec2, vec2};

use super::font::{Font, Glyph};
use crate::error::{Error, ErrorKind};

/// From one baseline to the next.
const LINE_PITCH: f32 = 1.75;
/// Characters beyond this many are left out.
pub const MAX_CHARACTERS: usize = 20_000;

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub font: Font,
    pub align: Align,
    /// Lines wrap to this; it may be infinite.
    pub width: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub glyph: Glyph,
    /// The left end of its baseline.
    pub pen: Vec2,
    /// Below 1 for a wide glyph that is squeezed into a fixed pitch.
    pub stretch: f32,
}

/// Text whose lines are together centred on y = 0.
pub(super) struct Layout {
    pub glyphs: Vec<Placed>,
    pub size: Vec2,
    /// Whether characters were left out.
    pub is_cut: bool,
}

struct Line {
    glyphs: Vec<Placed>,
    width: f32,
}

/// The offset of the first character that is left out, if any is.
fn cut_at(text: &str) -> Option<usize> {
    text.char_indices().nth(MAX_CHARACTERS).map(|(offset, _)| offset)
}

/// What to warn of, if not all of this text can be shown.
pub fn cut_warning(text: &str) -> Option<Error> {
    cut_at(text).map(|_| too_long("the text"))
}

/// The warning about text that was cut short. `what` says which.
pub(crate) fn too_long(what: &str) -> Error {
    Error::of(ErrorKind::TooLarge, format_args!("{what} is cut short: only its first 20,000 characters are shown"))
}

impl Style {
    pub fn lay_out(&self, text: &str) -> Layout {
        let cut = cut_at(text);
        let text = cut.map_or(text, |end| &text[..end]);
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let is_shown = |&character: &char| !character.is_control() && !is_zero_width(character);
            let characters: Vec<char> = paragraph.replace('\t', "    ").chars().filter(is_shown).collect();
            let mut rest = &characters[..];
            loop {
                lines.push(self.take_line(&mut rest));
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
        Layout { glyphs, size, is_cut: cut.is_some() }
    }

    /// Takes as many words as fit, or else as many characters, and at least one.
    fn take_line(&self, rest: &mut &[char]) -> Line {
        let mut line = Line { glyphs: Vec::new(), width: 0.0 };
        let mut last_word_end = None;
        for (index, &character) in rest.iter().enumerate() {
            if character == ' ' && index > 0 && rest[index - 1] != ' ' {
                last_word_end = Some((index, line.width));
            }
            let (placed, width) = self.place(character, &line);
            if width > self.width * (1.0 + 1e-5) && index > 0 {
                let (count, width) = last_word_end.unwrap_or((index, line.width));
                line.glyphs.truncate(count);
                *rest = &rest[count + rest[count..].iter().take_while(|&&next| next == ' ').count()..];
                return Line { width, ..line };
            }
            line.glyphs.push(placed);
            line.width = width;
        }
        *rest = &[];
        line
    }

    /// A character at the end of a line, and the line's width with it.
    fn place(&self, character: char, line: &Line) -> (Placed, f32) {
        let glyph = self.font.glyph(if character.is_whitespace() { ' ' } else { character });
        let advance = glyph.advance();
        if self.font == Font::Mono {
            let pitch = Glyph { font: Font::Mono, index: 0 }.advance();
            let stretch = (pitch / advance).min(1.0);
            let pen = Vec2::X * (line.width + (pitch - advance * stretch) / 2.0);
            return (Placed { glyph, pen, stretch }, line.width + pitch);
        }
        let start = line.width + line.glyphs.last().map_or(0.0, |last| last.glyph.kerning(glyph));
        (Placed { glyph, pen: Vec2::X * start, stretch: 1.0 }, start + advance)
    }
}

/// Soft hyphens, combining accents, joiners, variation selectors and the byte order mark.
fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    const SANS: Style = Style { font: Font::Sans, align: Align::Left, width: f32::INFINITY };
    const MONO: Style = Style { font: Font::Mono, ..SANS };

    #[test]
    fn pairs_are_kerned_and_digits_keep_their_width() {
        let width = |text| SANS.lay_out(text).size.x;
        assert!(width("AV") < width("A") + width("V") - 0.05);
        assert_eq!(width("1.11"), width("8.08"));
    }

    #[test]
    fn a_fixed_pitch_holds_for_every_script() {
        assert_eq!(MONO.lay_out("iЖ漢\t").size.x, MONO.lay_out("WWWWWWW").size.x);
    }

    #[test]
    fn lines_wrap_between_words_and_within_one_that_is_too_long() {
        let narrow = Style { width: MONO.lay_out("12345").size.x, ..MONO };
        let pens = |layout: Layout| layout.glyphs.iter().map(|placed| (placed.glyph, placed.pen)).collect::<Vec<_>>();
        let wrapped = narrow.lay_out("ab cd  e abcdefg\r\n\r\n  x");
        assert_eq!(pens(wrapped), pens(MONO.lay_out("ab cd\ne\nabcde\nfg\n\n  x")));
        assert_eq!(Style { width: 0.0, ..MONO }.lay_out("a b").size.y, 2.0 * LINE_PITCH);
    }
}
