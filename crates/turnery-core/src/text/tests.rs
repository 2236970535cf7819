//! Layout, with a shaper whose glyphs say which characters they are.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use proptest::prelude::*;
use turnery_font::{Cluster, PlacedGlyph, Repertoire, Shaper, Word};

use super::{
    built_in::Typeface,
    glyph::Glyph,
    layout::{Layout, Style},
    *,
};
use crate::{facade::Facade, mesh::Mesh};

/// Each character is an em wide, and has its number for an outline.
struct Numbered;

impl Shaper for Numbered {
    fn shape(&self, word: &Word) -> Arc<[Cluster]> {
        let cluster = |character: char| {
            let glyph = turnery_font::Glyph { contours: vec![vec![IVec2::splat(character as i32)]], picture: None };
            Cluster::Shaped { glyphs: vec![PlacedGlyph { glyph: glyph.into(), offset: Vec2::ZERO }], advance: 1.37 }
        };
        word.text.chars().map(cluster).collect()
    }
}

fn font(shaper: impl Shaper + 'static) -> Font {
    Font::from_data(FontData::new(shaper))
}

fn lay_out(text: &str, typeface: Typeface, width: f32) -> Layout {
    Style { typeface, width, ..Style::plain(&font(Numbered)) }.lay_out(text)
}

/// Each line from left to right, when so many columns fit.
fn seen(text: &str, columns: usize) -> Vec<String> {
    let width = lay_out(&"0".repeat(columns), Typeface::Mono, f32::INFINITY).size.x;
    let character = |glyph: &Glyph| match glyph {
        Glyph::BuiltIn(glyph) => (' '..='~').find(|&it| Typeface::Mono.glyph(it) == *glyph).unwrap(),
        Glyph::Shaped(glyph) | Glyph::Mathematical(glyph, _) => char::from_u32(glyph.contours[0][0].x as u32).unwrap(),
    };
    let glyphs = lay_out(text, Typeface::Mono, width).glyphs;
    assert!(glyphs.windows(2).all(|two| two[0].pen.y > two[1].pen.y || two[0].pen.x < two[1].pen.x));
    let lines = glyphs.chunk_by(|a, b| a.pen.y == b.pen.y);
    lines.map(|line| line.iter().map(|placed| character(&placed.glyph)).collect()).collect()
}

/// Capitals stand for Hebrew letters, as in the examples of Unicode's bidirectional algorithm.
fn hebrew(text: &str) -> String {
    let letter = |it: char| if it.is_ascii_uppercase() { char::from_u32(0x5d0 + it as u32 - 65).unwrap() } else { it };
    text.chars().map(letter).collect()
}

#[test]
fn pairs_are_kerned_and_digits_keep_their_width() {
    let width = |text| lay_out(text, Typeface::Sans, f32::INFINITY).size.x;
    assert!(width("AV") < width("A") + width("V") - 0.05);
    assert_eq!(width("1.11"), width("8.08"));
}

#[test]
fn a_fixed_pitch_holds_for_every_script() {
    let width = |text| lay_out(text, Typeface::Mono, f32::INFINITY).size.x;
    assert!((width("iЖ漢\t") - width("WWWWWWWW")).abs() < 1e-5);
}

#[test]
fn lines_wrap_between_words_and_within_one_that_is_too_long() {
    assert_eq!(seen("ab cd  e abcdefg\r\n  x a-bcd", 5), ["ab cd", "e", "abcde", "fg", "  x", "a-bcd"]);
    assert_eq!(lay_out("a b\n\nc", Typeface::Mono, 0.0).size.y, 4.0 * 1.75);
}

#[test]
fn chinese_wraps_between_characters_but_no_line_starts_with_a_stop_or_ends_with_a_bracket() {
    assert_eq!(seen("一二三。四（五）六七abc八", 6), ["一二", "三。四", "（五）", "六七", "abc八"]);
}

#[test]
fn text_that_runs_both_ways_is_put_in_order_after_it_is_broken() {
    for (typed, columns, expected) in [
        ("car is THE CAR in arabic", 99, &["car is RAC EHT in arabic"][..]),
        ("CAR MEANS car.", 99, &[".car SNAEM RAC"]),
        ("SIZE 12.5 (BIG) 30%", 99, &["30% (GIB) 12.5 EZIS"]),
        ("LOW \u{2066}-5\u{2069} NOW", 99, &["WON -5 WOL"]),
        ("AB CD EF", 10, &["DC BA", "FE"]),
    ] {
        assert_eq!(seen(&hebrew(typed), columns), expected.iter().map(|line| hebrew(line)).collect::<Vec<_>>());
    }
}

#[test]
fn built_in_text_asks_no_shaper_and_other_text_asks_for_whole_words() {
    let asked = |text| words(text, Ink::Color).into_iter().map(|word| word.text).collect::<Vec<_>>();
    assert_eq!(asked("θ ≤ 90°\u{a0}Жé\u{ad} ▶\u{fe0f}\n\u{200f}\t"), [""; 0]);
    assert_eq!(asked("an\u{302} نور،12 漢字。"), ["n\u{302}", "نور،", "漢", "字。"]);
    let emoji = ["👩\u{200d}🔬", "👍🏽", "🇻🇳", "🇨🇳", "1\u{fe0f}\u{20e3}"];
    assert_eq!(asked(&emoji.concat()), emoji);
}

#[test]
fn an_accent_stands_over_its_letter_and_takes_no_room() {
    let size = |text| Label::new(text).size();
    assert_eq!(size("n\u{302}"), size("n"));
    let [plain, marked] = ["n", "n\u{302}"].map(|text| Mesh::text(text, 1.0).bounds().unwrap().size());
    assert!((marked.x - plain.x).abs() < 0.001 && marked.y > plain.y + 0.25, "{plain:?} {marked:?}");
    assert_eq!(Mesh::text("e\u{323}\u{302}", 1.0).positions(), Mesh::text("ệ", 1.0).positions());
}

#[test]
fn what_no_font_has_is_a_box_beside_its_letter() {
    let none = font(Repertoire::default());
    let Layout { glyphs, shown, .. } = Style::plain(&none).lay_out("n\u{302}");
    let expected = ['n', '\u{302}'].map(|character| Some(Typeface::Sans.glyph(character)));
    assert_eq!(glyphs.iter().map(|placed| placed.glyph.built_in()).collect::<Vec<_>>(), expected);
    assert_eq!([shown.missing, none.data().missing("n\u{302}", Ink::Color)], [['\u{302}']; 2]);
}

const CHARACTERS: &str = "[a1 (.\nאב،ن漢。ệ😀🇻\u{302}\u{200d}\u{200b}\u{202e}\u{2067}\u{2069}\u{2029}\u{fe0f}]{0,12}";

proptest! {
    #[test]
    fn recorded_words_lay_a_text_out_alike_whatever_number_is_written_in(
        before in CHARACTERS, after in CHARACTERS, number in -999..999, width in 0.0f32..20.0
    ) {
        let recorded = font(Repertoire::record(&Numbered, words(&format!("{before}0{after}"), Ink::Color)));
        let places = |font: &Font| {
            let layout = Style { width, ..Style::plain(font) }.lay_out(&format!("{before}{number}{after}"));
            layout.glyphs.iter().map(|placed| (placed.glyph.contours(), placed.pen)).collect::<Vec<_>>()
        };
        // A mark after the number would be part of its last digit.
        prop_assume!(words(&format!("0{after}"), Ink::Color).iter().all(|word| !word.text.starts_with('0')));
        prop_assert_eq!(places(&recorded), places(&font(Numbered)));
    }
}
