//! Reads words and numbers from the bytes of a text format. Names stay bytes, as old files have no one encoding.

use std::{fmt::Display, path::Path};

use glam::{DVec3, Vec3};
use turnery_core::error::{Error, ErrorKind, printable_name};

use crate::files::Input;

/// The start of a word, safe to print.
pub(super) fn quoted(word: &[u8]) -> String {
    format!("`{}`", printable_name(String::from_utf8_lossy(&word[..word.len().min(40)])))
}

/// A problem at an offset in a text. Lines are counted only when one is reported.
#[derive(Clone, Debug)]
pub(super) struct Fault(Box<(usize, String)>);

pub(super) type Parsed<T = ()> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(offset: usize, message: impl Display) -> Self {
        Self(Box::new((offset, message.to_string())))
    }

    pub fn cause(&self) -> &str {
        &self.0.1
    }

    pub fn offset(&self) -> usize {
        self.0.0
    }

    /// For a fault in a piece of a text that starts this far into it.
    #[cold]
    pub fn moved_by(mut self, start: usize) -> Self {
        self.0.0 += start;
        self
    }

    pub fn in_file(&self, path: &Path, text: &Input) -> Error {
        const PIECE: usize = 1 << 20;
        let (mut piece, mut line_feeds, mut returns) = (Vec::new(), 0, 0);
        for start in (0..self.offset()).step_by(PIECE) {
            piece.clear();
            if let Err(error) = text.append(start..self.offset().min(start + PIECE), &mut piece) {
                return error.in_file(path);
            }
            line_feeds += memchr::memchr_iter(b'\n', &piece).count();
            returns += memchr::memchr_iter(b'\r', &piece).count();
        }
        let endings = if line_feeds > 0 { line_feeds } else { returns };
        Error::of(ErrorKind::Invalid, self.cause()).on_line(path, endings + 1)
    }
}

const POWERS_OF_TEN: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The value of the digits that the bytes start with, and how many they are, all worked out at once within a `u64`.
#[inline(always)]
pub(super) fn leading_digits(bytes: [u8; 8]) -> (u64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(bytes) ^ (EACH * u64::from(b'0'));
    let others = (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80);
    let count = others.trailing_zeros() as usize / 8;
    // Leading zeros fill the word; then neighbours merge into pairs, fours and the whole.
    let digits = digits.checked_shl(64 - 8 * count as u32).unwrap_or(0);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, count)
}

/// The number with this sign, up to seven digits before the point, and up to eight after it.
#[inline(always)]
pub(super) fn decimal(is_negative: bool, whole: u64, (fraction, fraction_digits): (u64, usize)) -> f64 {
    // Both sides of this division are exact, so it rounds correctly (Clinger, 1990).
    let scale = POWERS_OF_TEN[fraction_digits];
    let magnitude = (whole * scale + fraction) as i64 as f64 / scale as i64 as f64;
    f64::from_bits(magnitude.to_bits() | u64::from(is_negative) << 63)
}

/// A place in a text. Unless a method says otherwise it stays within the line, which a `#` ends and a `\` continues.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        self.at >= self.text.len()
    }

    /// The next byte; the end of the text reads as the end of a line.
    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(b'\n')
    }

    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    fn rest(self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[cold]
    pub fn fault(self, message: impl Display) -> Fault {
        Fault::new(self.at, message)
    }

    /// Skips blanks, and tells whether the line holds more.
    #[inline(always)]
    pub fn has_more(&mut self) -> bool {
        loop {
            match self.peek() {
                b' ' | b'\t' => self.at += 1,
                b'\n' | b'\r' | b'#' => return false,
                b'\\' => match self.continuation() {
                    Some(next_line) => self.at = next_line,
                    None => return true,
                },
                _ => return true,
            }
        }
    }

    /// Skips blanks and empty lines, and tells whether the text holds more.
    #[inline]
    pub fn has_more_in_file(&mut self) -> bool {
        while !self.has_more() && !self.is_finished() {
            self.next_line();
        }
        !self.is_finished()
    }

    /// Where the next line starts, if only blanks follow the backslash at the cursor.
    #[cold]
    fn continuation(mut self) -> Option<usize> {
        self.at += 1;
        while self.eat(b' ') || self.eat(b'\t') {}
        (self.eat(b'\r') | self.eat(b'\n')).then_some(self.at)
    }

    /// Moves to the start of the next line.
    #[inline(always)]
    pub fn next_line(&mut self) {
        if self.peek() != b'\n' {
            self.at += self.line().len();
            if self.eat(b'\r') && self.peek() != b'\n' {
                return;
            }
        }
        self.at += 1;
    }

    fn line(self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
    }

    /// The next word; empty at the end of the line.
    pub fn word(&mut self) -> &'a [u8] {
        let rest = if self.has_more() { self.rest() } else { &[] };
        let word = &rest[..rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len()).max(rest.len().min(1))];
        self.at += word.len();
        word
    }

    /// The rest of the line, as a name that may hold blanks. `Material #25` is a name; a `#` and a blank end one.
    pub fn name(&mut self) -> &'a [u8] {
        let line = self.line();
        self.at += line.len();
        let starts_comment = |bytes: &[u8]| matches!(bytes, [b' ' | b'\t', b'#', b' ' | b'\t']);
        line[..line.windows(3).position(starts_comment).unwrap_or(line.len())].trim_ascii()
    }

    #[inline(always)]
    pub fn is_at_end_of_word(&self) -> bool {
        match self.peek() {
            b' ' | b'\n' | b'\r' | b'\t' => true,
            b'#' => !self.text[..self.at].ends_with(b"1."),
            b'\\' => self.continuation().is_some(),
            _ => false,
        }
    }

    /// Up to eight digits: their value, and how many they are.
    #[inline(always)]
    fn eight_digits(&mut self) -> (u64, usize) {
        let (value, count) = leading_digits(match self.text.get(self.at..self.at + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => bytes,
            None => self.last_bytes(),
        });
        self.at += count;
        (value, count)
    }

    #[cold]
    fn last_bytes(self) -> [u8; 8] {
        std::array::from_fn(|index| self.rest().get(index).copied().unwrap_or(b'\n'))
    }

    /// A whole number of up to 16 digits, with no sign, right at the cursor.
    #[inline(always)]
    pub fn digits(&mut self) -> Option<u64> {
        match self.eight_digits() {
            (_, 0) => None,
            (high, 8) => {
                let (low, count) = self.eight_digits();
                Some(high * POWERS_OF_TEN[count] + low)
            }
            (value, _) => Some(value),
        }
    }

    /// The next number, which may be infinite or NaN.
    #[inline(always)]
    pub fn number(&mut self) -> Parsed<f64> {
        self.has_more();
        let start = *self;
        let is_negative = self.eat(b'-');
        let (whole, whole_digits) = self.eight_digits();
        let fraction = if self.eat(b'.') { self.eight_digits() } else { (0, 0) };
        if matches!(whole_digits, 1..8) && self.is_at_end_of_word() {
            return Ok(decimal(is_negative, whole, fraction));
        }
        let number;
        (number, self.at) = start.any_number()?;
        Ok(number)
    }

    /// A number in any form, and where it ends.
    #[inline(never)]
    fn any_number(mut self) -> Parsed<(f64, usize)> {
        if let Ok((number, length)) = fast_float2::parse_partial(self.rest())
            && (Self { at: self.at + length, ..self }).is_at_end_of_word()
        {
            return Ok((number, self.at + length));
        }
        let word = self.word();
        // What Microsoft's C library prints: `-nan(ind)`, `1.#QNAN`, `-1.#IND00`.
        if word.windows(4).any(|part| matches!(part, b"nan(" | b"1.#Q" | b"1.#I" | b"1.#S")) {
            return Ok((f64::NAN, self.at));
        }
        Err(self.fault(match word {
            [] if self.is_finished() => "the file ends where a number should be; it was cut short".to_owned(),
            [] => "the line ends where a number should be".to_owned(),
            _ if word.windows(3).any(|part| matches!(part, [b'0'..=b'9', b',', b'0'..=b'9'])) => {
                format!("{} has a decimal comma; export the file again with decimal points", quoted(word))
            }
            _ => format!("{} is not a number", quoted(word)),
        }))
    }

    /// Three numbers, which may be infinite or NaN.
    #[inline(always)]
    pub fn vector(&mut self) -> Parsed<DVec3> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Three finite numbers, as seen from `origin`.
    #[inline(always)]
    pub fn position(&mut self, origin: DVec3) -> Parsed<Vec3> {
        let position = (self.vector()? - origin).as_vec3();
        if position.is_finite() { Ok(position) } else { Err(self.fault(NOT_FINITE)) }
    }
}

pub(super) const NOT_FINITE: &str = "a position is NaN, infinite or beyond 3e38";

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn numbers_match_the_standard_library(text in r"[-+]?([0-9]{1,10}(\.[0-9]{0,10})?|\.[0-9]{1,9})([eE]-?[0-9]{1,2})?") {
            let expected = text.parse::<f64>().unwrap().to_bits();
            for ending in ["", " 12345678", "\r\n"] {
                let line = format!("{text}{ending}");
                prop_assert_eq!(Cursor::new(line.as_bytes()).number().unwrap().to_bits(), expected);
            }
        }

        #[test]
        fn whole_numbers_match_the_standard_library(text in "[0-9]{1,16}") {
            prop_assert_eq!(Cursor::new(format!("{text}/9").as_bytes()).digits(), text.parse().ok());
        }
    }
}
