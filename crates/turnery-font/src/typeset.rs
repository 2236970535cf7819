//! Sets LaTeX, with RaTeX and the fonts of KaTeX.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{Vec2, vec2};
use harfrust::{Font, font::glyph::outline::PathElement};
use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions, layout_with_fallback_metrics, to_display_list};
use ratex_types::{color::Color, display_item::DisplayItem, math_style::MathStyle, path_command::PathCommand};
use rustc_hash::FxHashMap;

use crate::{Fault, Formula, Glyph, MATH_EM, Sign, Symbol, face::Face, outline, word::EM};

/// No formula asks for this colour, so it stands for that of the text around.
const INHERITED: Color = Color { r: 0.001, g: 0.002, b: 0.003, a: 1.0 };
/// A longer rule is made of pieces, so that its texture stays small.
const LONGEST_PIECE: f32 = 4.0;
const STROKE: f32 = 0.04 * MATH_EM;
/// The largest formula, in ems, and the most symbols in one.
const LARGEST: f64 = 1000.0;
const MOST_SYMBOLS: usize = 20_000;

pub(crate) fn typeset(latex: &str) -> Result<Formula, Fault> {
    let fault = |message: String| Fault { message, span: None };
    let nodes = ratex_parser::parse(latex)
        .map_err(|error| Fault { span: error.loc.map(|place| place.start..place.end), message: error.message })?;
    let room = |character| {
        let width = (Sign::width_of_room(character) / MATH_EM).into();
        (character, FallbackGlyphMetrics { width, height: 0.65, depth: 0.0 })
    };
    let rooms = latex.chars().filter(|character| !character.is_ascii()).map(room).collect();
    let options = LayoutOptions { style: MathStyle::Text, color: INHERITED, ..LayoutOptions::default() };
    let tree = layout_with_fallback_metrics(&nodes, &options, Arc::new(rooms));
    ratex_layout::validate_layout(&tree).map_err(fault)?;
    let list = to_display_list(&tree);

    let too_large = || fault("the formula is too large".to_owned());
    if ![list.width, list.height, list.depth].iter().all(|length| length.abs() < LARGEST) {
        return Err(too_large());
    }
    let mut symbols = Vec::new();
    for item in &list.items {
        add_item(item, &mut symbols).filter(|()| symbols.len() <= MOST_SYMBOLS).ok_or_else(too_large)?;
    }
    let [advance, depth, height] = [list.width, list.depth, list.height].map(|ems| ems as f32 * MATH_EM);
    symbols.iter_mut().for_each(|symbol| symbol.offset.y += height);
    Ok(Formula { symbols, advance, reach: [depth, height] })
}

/// From ems with y down.
fn point(x: f64, y: f64) -> Vec2 {
    vec2(x as f32, -y as f32) * MATH_EM
}

/// `None` if it is too large.
fn add_item(item: &DisplayItem, symbols: &mut Vec<Symbol>) -> Option<()> {
    let symbol = |sign, offset, scale, color: &Color| {
        let bytes = [color.r, color.g, color.b].map(|part| (part * 255.0).round() as u8);
        Symbol { sign, offset, scale, color: (*color != INHERITED).then_some(bytes) }
    };
    let ink = |contours| Sign::Glyph(Arc::new(Glyph { contours, picture: None }));
    let (corner, size, color) = match *item {
        DisplayItem::GlyphPath { x, y, scale, ref font, char_code, ref color } => {
            let (sign, own_scale) = match glyph(font, char_code) {
                Some(glyph) => (Sign::Glyph(glyph), MATH_EM / EM),
                None => (Sign::Room(char::from_u32(char_code)?), 1.0),
            };
            symbols.push(symbol(sign, point(x, y), scale as f32 * own_scale, color));
            return Some(());
        }
        DisplayItem::Path { x, y, ref commands, fill, ref color } => {
            let path: Vec<_> = commands.iter().map(element).collect();
            let contours =
                if fill { outline::contours(&path, MATH_EM) } else { outline::stroked(&path, MATH_EM, STROKE) };
            symbols.push(symbol(ink(contours?), point(x, y), 1.0, color));
            return Some(());
        }
        DisplayItem::Line { x, y, width, thickness, ref color, .. } => {
            (point(x, y + thickness / 2.0), point(width, -thickness), color)
        }
        DisplayItem::Rect { x, y, width, height, ref color } => (point(x, y + height), point(width, -height), color),
    };
    let counts = (size / LONGEST_PIECE).ceil().max(Vec2::ONE);
    if !(size.is_finite() && counts.element_product() < MOST_SYMBOLS as f32) {
        return None;
    }
    // The pieces overlap, so that no seam shows.
    let piece = (size / counts + 0.5).min(size);
    let sign = ink(outline::merge(&[vec![Vec2::ZERO, piece.with_y(0.0), piece, piece.with_x(0.0)]]));
    let step = (size - piece) / (counts - 1.0).max(Vec2::ONE);
    let places = (0..counts.y as u16).flat_map(|row| (0..counts.x as u16).map(move |it| vec2(it.into(), row.into())));
    symbols.extend(places.map(|place| symbol(sign.clone(), corner + step * place, 1.0, color)));
    Some(())
}

fn element(command: &PathCommand) -> PathElement {
    let flipped = |x: f64, y: f64| (x as f32, -y as f32);
    match *command {
        PathCommand::MoveTo { x, y } => PathElement::MoveTo { x: x as f32, y: -y as f32 },
        PathCommand::LineTo { x, y } => PathElement::LineTo { x: x as f32, y: -y as f32 },
        PathCommand::QuadTo { x1, y1, x, y } => {
            let [(cx0, cy0), (x, y)] = [flipped(x1, y1), flipped(x, y)];
            PathElement::QuadTo { cx0, cy0, x, y }
        }
        PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
            let [(cx0, cy0), (cx1, cy1), (x, y)] = [flipped(x1, y1), flipped(x2, y2), flipped(x, y)];
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y }
        }
        PathCommand::Close => PathElement::Close,
    }
}

fn glyph(font: &str, code: u32) -> Option<Arc<Glyph>> {
    static FACES: LazyLock<Mutex<FxHashMap<String, Option<Face>>>> = LazyLock::new(Mutex::default);
    let open = || {
        let bytes = ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{font}.ttf"))?;
        Some(Face::new(&Font::new(bytes.into_owned(), 0)?))
    };
    let mut faces = FACES.lock().unwrap_or_else(PoisonError::into_inner);
    let face = faces.entry(font.to_owned()).or_insert_with(open).as_ref()?;
    face.glyph_of(katex_ttf_glyph_char(FontId::parse(font)?, code))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Gap;

    #[test]
    fn a_gap_has_its_width_and_shrinks_in_an_exponent_as_tex_prescribes() {
        let gap = Gap { index: 3, eighths: 16 }.character();
        assert!((typeset(&format!("\\text{{{gap}}}")).unwrap().advance - 2.0 * MATH_EM).abs() < 1e-5);
        let power = typeset(&format!("x^{{\\textcolor{{#ff8000}}{{\\text{{{gap}}}}}}}")).unwrap();
        let [base, Symbol { sign, offset, scale, color }] = &power.symbols[..] else { panic!("{power:?}") };
        assert_eq!((sign, *scale, *color, base.color), (&Sign::Room(gap), 0.7, Some([255, 128, 0]), None));
        // Computer Modern's x is 0.5715 em wide, and raises an exponent in text style by 0.363 em.
        assert!((*offset / MATH_EM).abs_diff_eq(vec2(0.5715, 0.363), 1e-3) && base.offset.length() < 1e-5, "{offset}");
    }

    #[test]
    fn a_fault_has_its_place_and_a_huge_formula_is_refused() {
        assert_eq!(typeset(r"a + \nope").unwrap_err().span, Some(4..9));
        for huge in [r"\rule{900em}{900em}", r"\hspace{5000em}x", r"\def\a{\a\a}\a"] {
            assert!(typeset(huge).is_err(), "{huge}");
        }
    }
}
