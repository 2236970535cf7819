//! Text in other scripts. The command is shown only those of the fonts from `scripts/setup` that a test names.

use std::{fs, path::Path};

use serde_json::Value;

use crate::folder::{Folder, Image, Outcome};

const CHINESE: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
const ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";
const BOLD_ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Bold.ttf";
const DEVANAGARI: &str = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf";
const COLOR_EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
const OUTLINED_EMOJI: &str = "/usr/share/fonts/truetype/ancient-scripts/Symbola_hint.ttf";
const CFF: &str = "/usr/share/fonts/opentype/freefont/FreeSerif.otf";
/// It has a wedge for U+E000, and a thick cross for 十.
const SIGNS: &[u8] = include_bytes!("../../../../compat/files/signs.ttf");

fn run(folder: &Folder, arguments: &str, installed: &[&str]) -> Outcome {
    assert!(installed.iter().all(|font| Path::new(font).exists()), "run scripts/setup, for {installed:?}");
    folder.command(arguments).env("TURNERY_FONT_PATH", installed.join(":")).output().unwrap().into()
}

fn scene(top: &str, shape: &str, text: &str) -> Folder {
    let camera = "camera = { position = [0, 0, 5], look_at = [0, 0, 0], projection = 'orthographic', height = 2 }";
    let object = format!("object.a = {{ shape = '{shape}', text = '{text}', height = 1, color = '#00f' }}");
    let folder = Folder::with(&[("a.toml", &format!("background = '#fff'\n{top}\n{camera}\n{object}"))]);
    folder.write("signs.ttf", SIGNS);
    folder
}

/// With 50 pixels to a capital. Nothing may be missing.
fn picture(folder: &Folder, backend: &str, installed: &[&str]) -> Image {
    let outcome = run(folder, &format!("render a.toml -o a.png --size 300x100 --backend {backend}"), installed);
    assert!(outcome.status == Some(0) && !outcome.stderr.contains("no font has"), "{}", outcome.stderr);
    folder.png("a.png")
}

fn label(text: &str, installed: &[&str]) -> Image {
    picture(&scene("", "label", text), "cpu", installed)
}

#[test]
fn a_missing_glyph_is_warned_of_once_at_its_place() {
    let text = "object.a = { shape = 'label', text = 'Việt n̂ ⌀ ℝ 漢' }\nobject.b = { shape = 'text', text = '漢' }\n\
        widget.c = { kind = 'choice', options = ['a', 'b字'] }\nwidget.'开' = { kind = 'toggle' }\ntitle = '题'";
    let folder = Folder::with(&[("a.toml", text)]);
    let warnings =
        |installed| serde_json::from_str::<Vec<Value>>(&run(&folder, "check a.toml --json", installed).stdout);
    let found = warnings(&[]).unwrap();
    let places: Vec<_> = found.iter().map(|it| ["line", "column"].map(|key| it[key].as_u64().unwrap())).collect();
    assert_eq!(places, [[1, 51], [3, 49], [4, 9]]);
    assert_eq!(found[0]["message"], "no font has `漢` (U+6F22), so it shows as a box");
    assert!(warnings(&[CHINESE]).unwrap().is_empty());
}

#[test]
fn the_scenes_font_comes_before_the_installed_ones() {
    // Two bars of 0.8 by 0.2 ems that cross. A capital is 1493/2048 of an em.
    let area = (2.0 * 0.16 - 0.04) * (50.0 * 2048.0 / 1493.0f64).powi(2);
    for shape in ["label", "text"] {
        let picture = picture(&scene("font = 'signs.ttf'", shape, "十"), "cpu", &[CHINESE]);
        let ink = picture.pixels.iter().filter(|pixel| pixel[0] < 188).count() as f64;
        assert!((ink / area - 1.0).abs() < 0.08, "{shape}: {ink} pixels, not {area}");
    }
    assert!(picture(&scene("font = 'signs.ttf'", "label", "漢"), "cpu", &[CHINESE]) == label("漢", &[CHINESE]));
}

#[test]
fn a_font_may_be_a_collection_or_have_cubic_outlines() {
    for (font, text) in [(CHINESE, "漢"), (CFF, "ሀ")] {
        let own = picture(&scene(&format!("font = '{font}'"), "label", text), "cpu", &[]);
        assert!(own.count_of(2) > 400 && own == label(text, &[font]), "{font}");
    }
}

#[test]
fn letters_join_and_are_taken_from_a_regular_face() {
    // Unicode also has a code for each initial, medial and final form.
    let joined = label("\u{628}\u{639}\u{645}", &[BOLD_ARABIC, ARABIC]);
    assert!(joined == label("\u{fe91}\u{fecc}\u{fee2}", &[ARABIC]));
    assert!(joined != label("\u{fe8f}\u{fec9}\u{fee1}", &[ARABIC]));
}

#[test]
fn a_vowel_that_is_typed_after_its_consonant_can_stand_before_it() {
    let picture = label("कि", &[DEVANAGARI]);
    let ink_in = |x: usize| (0..100).filter(|&y| picture.at(x, y)[0] < 128).count();
    let columns: Vec<_> = (0..300).map(ink_in).filter(|&ink| ink > 0).collect();
    // The vowel is a tall stroke. The consonant's own is in its middle.
    assert!(columns[..12].iter().any(|&ink| ink > 40) && columns[columns.len() - 12..].iter().all(|&ink| ink < 40));
}

#[test]
fn an_emoji_has_its_own_colours_on_a_label_and_is_an_outline_in_a_solid() {
    for backend in ["cpu", "gpu"] {
        let picture = picture(&scene("", "label", "I🟥"), backend, &[OUTLINED_EMOJI, COLOR_EMOJI]);
        assert!(picture.count_of(0) > 3000 && picture.count_of(2) > 250, "{backend}");
    }
    let solid = |installed| picture(&scene("", "text", "🚀"), "cpu", installed);
    assert!(solid(&[COLOR_EMOJI, OUTLINED_EMOJI]) == solid(&[OUTLINED_EMOJI]));
    assert!(solid(&[COLOR_EMOJI]).count_of(2) > 1000);
}

#[test]
fn a_font_is_a_file_like_any_other() {
    let folder = scene("font = 'signs.png'", "label", "\u{e000}");
    let failure = |arguments| Some(run(&folder, arguments, &[])).filter(|it| it.status == Some(1)).unwrap().stderr;
    assert!(failure("check a.toml").contains("a.toml:2:8"));
    folder.write("signs.png", "not a font");
    assert!(failure("check a.toml").contains("no TrueType or OpenType font"));
    folder.write("signs.png", SIGNS);
    assert!(failure("render a.toml -o signs.png").contains("--force"));
    assert_eq!(fs::read(folder.path("signs.png")).unwrap(), SIGNS);
}
