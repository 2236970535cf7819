//! Solid text and flat labels, with numbers written into them.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::{Facade, FacadeMut},
    mesh::Mesh,
    text::{Align, Ink, Label, MAX_CHARACTERS, RichText, cut_warning, is_built_in, word_for},
};

use crate::{
    diagnostic::Problem,
    document::{Item, Table},
    expr::written,
    scene_file::{
        budget::MeshSize,
        entry::Entry,
        key::{Key, Kind::*, RICH, Words, key, number, words},
        loading::Loading,
        recipe::Recipe,
        section::{self, Build, Maker, Shape},
    },
};

/// What each of `values` takes the place of.
const GAP: &str = "{}";

const ALIGNMENTS: Words<Align> = words!["left" => Align::Left, "center" => Align::Center, "right" => Align::Right];

const TEXT: Key = key("text", RICH, "", "It shows these words. A newline starts another line.").required();
const VALUES: Key = key(
    "values",
    List(&Shown),
    "",
    "These numbers, vectors, matrices or texts take the place of each `{}` in `text`, which is then plain.",
);
const DECIMALS: Key = key("decimals", Whole, "0", "Each number of `values` has this many digits after its point.")
    .within(0.0, 12.0)
    .with("values");

const fn height(default: &'static str) -> Key {
    key("height", Number, default, "A capital letter is this tall.").not_negative()
}

pub(super) const SOLID_TEXT: section::Variant = section::Variant::new(
    "text",
    "It is solid letters, facing +Z.",
    &[TEXT, height("0.5"), VALUES, DECIMALS],
    Maker::Shape(Shape {
        size: solid_size,
        build: Build::Mesh(|keys| Ok(Mesh::rich_text(&text(keys), keys.number("height"), keys.font))),
    }),
)
.checked_by(check_gaps);

pub(super) const LABEL: section::Variant = section::Variant::new(
    "label",
    "It is flat, crisp letters, facing +Z.",
    &[
        TEXT,
        height("0.1"),
        VALUES,
        DECIMALS,
        key("align", Word(ALIGNMENTS.names), "center", "This part of each line is at x = 0."),
        key("wrap", Number, "", "A line that would be wider than this is broken.").not_negative(),
        key("fixed_pitch", Bool, "false", "Every character has the same width."),
    ],
    Maker::Shape(Shape { size: |keys| MeshSize::label(&text(keys).to_string()), build: Build::Label(label) }),
)
.checked_by(check_gaps);

fn check_gaps(table: &Table) -> Option<Problem> {
    let (text, given) = (table.get("text")?, table.get("values").and_then(Item::as_list)?.len());
    let gaps = text.as_text()?.matches(GAP).count();
    let problem = || Problem::new(text.place.clone(), format!("this has {gaps} `{GAP}`, but `values` has {given}"));
    (given > 0 && gaps != given).then(problem)
}

fn text(keys: &Recipe) -> RichText {
    keys.numbers.rich("text").pop().unwrap_or_else(|| RichText::literal(&filled(keys)))
}

fn filled(keys: &Recipe) -> String {
    let template = keys.numbers.text("text").unwrap_or_default();
    let (values, decimals) = (keys.numbers.shown("values"), keys.number("decimals") as usize);
    // What rounds to zero shows no sign.
    let unsigned = |value: f64| if value.abs() <= 0.5 / 10f64.powi(decimals as i32) { 0.0 } else { value };
    // Unless it is isolated, a minus sign goes to the wrong end of its number in text that runs from right to left.
    let (open, close) = if template.chars().all(is_built_in) { ("", "") } else { ("\u{2066}", "\u{2069}") };
    let digits = |value: f64| word_for(value).map_or_else(|| format!("{:.decimals$}", unsigned(value)), str::to_owned);
    let number = |value: f64| format!("{open}{}{close}", digits(value));
    let written = values.iter().map(|value| written(value, &number)).chain([String::new()]);
    template.splitn(values.len() + 1, GAP).zip(written).map(|(piece, value)| format!("{piece}{value}")).collect()
}

/// Each built-in character is built once to be measured. Even one with no ink counts for something, as it takes time.
fn solid_size(keys: &Recipe) -> MeshSize {
    thread_local!(static LETTERS: RefCell<FxHashMap<char, MeshSize>> = RefCell::default());
    let text = text(keys).to_string();
    // A corner is on two faces and two walls, and a hole takes four triangles more.
    let glyphs = keys.font.data().glyphs(&text, Ink::Outline);
    let corners: u64 = glyphs.iter().flat_map(|glyph| &glyph.contours).map(|contour| contour.len() as u64 + 1).sum();
    let shaped = MeshSize { vertices: 6 * corners + text.len() as u64, elements: 4 * corners };
    LETTERS.with_borrow_mut(|letters| {
        let measure = |letter: char| MeshSize::of(&Mesh::text(letter.encode_utf8(&mut [0; 4]), 1.0));
        // Any other may show as a box, which is smaller than this.
        let shown = text.chars().take(MAX_CHARACTERS).map(|letter| if is_built_in(letter) { letter } else { '#' });
        let sizes = shown.map(|letter| *letters.entry(letter).or_insert_with(|| measure(letter)));
        sizes.fold(shaped, |total, size| total + size)
    })
}

fn label(keys: &Recipe) -> Label {
    let label = Label::rich(text(keys)).font(keys.font).height(keys.number("height"));
    let label = label.fixed_pitch(keys.truth("fixed_pitch")).align(ALIGNMENTS.chosen(keys.numbers.of("align")));
    match keys.numbers.given("wrap") {
        Some(width) => label.wrap(number(width)),
        None => label,
    }
}

impl Loading<'_> {
    /// Whether a shape's text is rich. With `values` it is not, since `{}` means something else in LaTeX.
    pub(super) fn has_rich_text(&mut self, entry: &Entry) -> bool {
        if let Some((text, place)) = entry.text("text").filter(|_| entry.home.is_rich && entry.has("values"))
            && !RichText::new(text).data().is_plain()
        {
            let problem = Problem::new(place.clone(), "with `values`, this text is shown as it is");
            self.warnings.push(problem.help("put each value in the text, as in `{{EXPRESSION:.2}}`"));
        }
        entry.home.is_rich && !entry.has("values")
    }

    /// Says where in the file a text is that is too long to be shown whole.
    pub(super) fn warn_of_cut_text(&mut self, entry: &Entry) {
        let Some((text, place)) = entry.text("text") else { return };
        for problem in cut_warning(text).iter().flat_map(|warning| Problem::caused_by(place, warning)) {
            self.scene.data_mut().session.warn_of_cut_text(problem.error());
        }
    }
}
