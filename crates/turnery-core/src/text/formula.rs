//! Sets formulas, and fills their gaps.
//!
//! A page has no typesetter, but only the formulas that were set when it was made. So LaTeX never holds a value: it has
//! a gap for each, in one of a few widths, and the figures are put in afterwards.

use glam::Vec2;
use turnery_font::{Fault, Formula, Gap, Ink, MATH_EM, Shaper, Sign, Symbol};

use super::{
    built_in::Typeface,
    font::Font,
    glyph::Glyph,
    items::items,
    line::{Line, Placed, add_pieces},
    number::shown_number,
};
use crate::facade::Facade;

/// LaTeX for each of [`FIGURE_NAMES`] in turn, and for one more sign, at which the last of them ends.
const FIGURES: &str = r"0123456789.{-}\infty\text{undefi}0";
const FIGURE_NAMES: &str = "0123456789.−∞undefi";
/// The widths of a digit, a point and a minus sign, in ems.
const DIGIT: f32 = 0.5;
const POINT: f32 = 0.278;
const MINUS: f32 = 0.778;
/// Gaps widen in steps of a quarter of an em, this many times. What is wider still is squeezed.
const MOST_STEPS: u8 = 32;
/// How many ways of widening its gaps unequally a page has for one segment.
const MOST_MIXTURES: usize = 256;

/// What goes in a gap.
pub(super) enum Filling {
    Number(f64, Option<usize>),
    /// A number in a column, which has room for a sign, and lines up at the right.
    Entry(f64, Option<usize>),
    Words(String),
}

/// LaTeX that is set in one piece.
#[derive(Default)]
pub(super) struct Segment {
    /// Each gap, after the LaTeX before it.
    gaps: Vec<(String, Filling)>,
    rest: String,
}

impl Filling {
    /// In eighths of an em, whatever its value.
    fn least_width(&self) -> u8 {
        let (sign, decimals) = match *self {
            Self::Number(_, decimals) => (0.0, decimals),
            Self::Entry(_, decimals) => (MINUS, decimals),
            Self::Words(_) => (0.0, None),
        };
        let fraction = decimals.filter(|&it| it > 0).map_or(0.0, |decimals| POINT + DIGIT * decimals as f32);
        (8.0 * (sign + DIGIT + fraction)).round() as u8
    }

    fn set(&self, font: &Font, ink: Ink) -> Result<Line, Fault> {
        match self {
            &Self::Number(number, decimals) | &Self::Entry(number, decimals) => {
                Ok(figures(&*font.data().typeset(FIGURES)?, &shown_number(number, decimals)))
            }
            Self::Words(words) => Ok(words_in_line(words, font, ink)),
        }
    }
}

fn placed(symbol: &Symbol, pen: Vec2) -> Option<Placed> {
    let Sign::Glyph(glyph) = &symbol.sign else { return None };
    Some(Placed { glyph: Glyph::Mathematical(glyph.clone(), symbol.color), pen, stretch: 1.0, scale: symbol.scale })
}

fn figures(figures: &Formula, number: &str) -> Line {
    let mut line = Line::new(Typeface::Sans);
    for character in number.chars() {
        let pairs = figures.symbols.array_windows::<2>();
        if let Some((_, [symbol, next])) = FIGURE_NAMES.chars().zip(pairs).find(|(name, _)| *name == character) {
            line.glyphs.extend(placed(symbol, Vec2::X * line.width));
            line.width += next.offset.x - symbol.offset.x;
        }
    }
    line.spare = figures.symbols.iter().filter_map(|symbol| Some(placed(symbol, Vec2::ZERO)?.glyph)).collect();
    line
}

fn words_in_line(words: &str, font: &Font, ink: Ink) -> Line {
    let mut pieces = Vec::new();
    items(words, ink).into_iter().for_each(|item| add_pieces(item, font.data(), &mut pieces));
    Line::reordered(Typeface::Sans, &pieces)
}

impl Segment {
    pub fn push_latex(&mut self, latex: &str) {
        self.rest += latex;
    }

    pub fn push_gap(&mut self, filling: Filling) {
        self.gaps.push((std::mem::take(&mut self.rest), filling));
    }

    /// With each gap some steps wider than it has to be. The last number of steps holds for any further gaps.
    pub fn latex(&self, steps: &[u8]) -> String {
        let gaps = self.gaps.iter().enumerate().map(|(index, (before, filling))| {
            let eighths = filling.least_width() + 2 * steps.get(index).or(steps.last()).unwrap_or(&0);
            format!("{before}{{\\text{{{}}}}}", Gap { index: index as u8, eighths }.character())
        });
        gaps.chain([self.rest.clone()]).collect()
    }

    /// Whether its gaps are in columns, and so stay equally wide.
    fn has_columns(&self) -> bool {
        self.gaps.iter().any(|(_, filling)| matches!(filling, Filling::Entry(..)))
    }

    fn is_one_gap(&self) -> bool {
        matches!(&self.gaps[..], [(before, _)] if before.is_empty() && self.rest.is_empty())
    }

    /// The LaTeX that a page needs for it: with all gaps widened alike, and for a few gaps each by itself.
    pub fn variants(&self) -> Vec<String> {
        let count = self.gaps.len() as u32;
        if count == 0 {
            return vec![self.rest.clone()];
        }
        let alike = (0..=MOST_STEPS).map(|steps| vec![steps]);
        let widths =
            (2..=MOST_STEPS).map(usize::from).take_while(|it| it.saturating_pow(count) <= MOST_MIXTURES).last();
        let mixtures = widths.filter(|_| count > 1 && !self.has_columns()).into_iter().flat_map(|widths| {
            (0..widths.pow(count))
                .map(move |mix| (0..count).map(|gap| (mix / widths.pow(gap) % widths) as u8).collect())
        });
        let all = alike.chain(mixtures).filter(|_| !self.is_one_gap());
        all.map(|steps| self.latex(&steps)).chain([FIGURES.to_owned()]).collect()
    }

    fn set(&self, font: &Font, ink: Ink) -> Result<Line, Fault> {
        if self.gaps.len() > usize::from(u8::MAX) {
            return Err(Fault { message: "a formula may hold at most 255 numbers".to_owned(), span: None });
        }
        let mut fillings = self.gaps.iter().map(|(_, it)| it.set(font, ink)).collect::<Result<Vec<_>, _>>()?;
        if self.is_one_gap() {
            return Ok(fillings.remove(0));
        }
        // Least widths are rounded, so a filling may be a little wider than its gap.
        let excess = |(line, (_, gap)): (&Line, &(String, Filling))| {
            line.width / MATH_EM - f32::from(gap.least_width()) / 8.0 - 0.07
        };
        let steps = fillings.iter().zip(&self.gaps).map(|gap| ((4.0 * excess(gap)).ceil() as u8).min(MOST_STEPS));
        let (own, widest) = (Vec::from_iter(steps.clone()), Vec::from_iter(steps.max()));
        let typeset = |steps: &[u8]| font.data().typeset(&self.latex(steps));
        let formula = typeset(if self.has_columns() { &widest } else { &own }).or_else(|_| typeset(&widest))?;

        let mut line = Line::new(Typeface::Sans);
        line.width = formula.advance;
        line.make_room_for(formula.reach);
        for symbol in &formula.symbols {
            match symbol.sign {
                Sign::Glyph(_) => line.glyphs.extend(placed(symbol, symbol.offset)),
                Sign::Room(character) => {
                    let room = Sign::width_of_room(character);
                    match Gap::of(character).map(|gap| usize::from(gap.index)).filter(|&it| it < fillings.len()) {
                        Some(index) => {
                            let side = if matches!(self.gaps[index].1, Filling::Entry(..)) { 1.0 } else { 0.5 };
                            line.fill(symbol, room, &fillings[index], side);
                        }
                        None => line.fill(symbol, room, &words_in_line(&character.to_string(), font, ink), 0.5),
                    }
                }
            }
        }
        Ok(line)
    }
}

/// Some segments, side by side.
pub(super) fn set(segments: &[Segment], font: &Font, ink: Ink) -> Result<Line, Fault> {
    let mut line = Line::new(Typeface::Sans);
    for segment in segments {
        line.append(&segment.set(font, ink)?);
    }
    Ok(line)
}

impl Line {
    /// Puts another line in the room at a symbol, with this share of what is to spare on its left.
    fn fill(&mut self, symbol: &Symbol, room: f32, filling: &Self, side: f32) {
        let squeeze = if filling.width > room + 0.1 * MATH_EM { room / filling.width } else { 1.0 };
        let start = side * (room - filling.width * squeeze);
        self.glyphs.extend(filling.glyphs.iter().map(|placed| Placed {
            glyph: placed.glyph.tinted(symbol.color),
            pen: symbol.offset + placed.pen.with_x(start + placed.pen.x * squeeze) * symbol.scale,
            stretch: placed.stretch * squeeze,
            scale: placed.scale * symbol.scale,
        }));
        self.spare.extend(filling.spare.iter().map(|glyph| glyph.tinted(symbol.color)));
        self.missing.extend(&filling.missing);
    }
}
