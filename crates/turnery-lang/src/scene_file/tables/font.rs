//! The top-level `font`, and what a file's texts need from fonts.

use rustc_hash::FxHashSet;
use turnery_core::{
    error::ErrorKind,
    facade::{Facade, FacadeMut},
    text::{Ink, missing_warning, words},
};

use super::{WIDGET, text::SOLID_TEXT};
use crate::{
    diagnostic::Problem,
    scene_file::{
        entry::{Entries, Entry},
        loading::Loading,
    },
    source::Place,
};

/// The keys, in any table, whose words are drawn.
const SHOWN_KEYS: [&str; 4] = ["text", "label", "labels", "options"];

/// What a character and an emoji add to the texture of a label that is not all built in.
const GLYPH_PRICE: u64 = 48 << 10;
const PICTURE_PRICE: u64 = 192 << 10;

/// Each text that a table may draw.
fn shown_texts<'a>(entry: &'a Entry) -> Vec<(&'a str, &'a Place)> {
    let given = SHOWN_KEYS.iter().filter_map(|key| entry.item(key));
    let items = given.flat_map(|item| item.as_list().unwrap_or(std::slice::from_ref(item)));
    let name = (*entry.section == WIDGET && !entry.has("label")).then_some((entry.name, &entry.place));
    items.filter_map(|item| Some((item.as_text()?, &item.place))).chain(name).collect()
}

impl Loading<'_> {
    /// Gives the scene its font, and notes which words a page must carry.
    pub(in crate::scene_file) fn read_fonts(&mut self, top: Option<&Entry>, file: &Entries) {
        if let Some((name, place)) = top.and_then(|top| top.text("font")) {
            let Some(font) = self.asset(self.assets.font(name), place) else { return };
            self.scene.set_font(&font);
        }
        for entry in &file.0 {
            let is_solid = entry.variant.is_some_and(|variant| variant.name == SOLID_TEXT.name);
            let ink = if is_solid { Ink::Outline } else { Ink::Color };
            // An expression may choose among texts that are shown elsewhere.
            let items = entry.fields.iter().flat_map(|it| it.item.as_list().unwrap_or(std::slice::from_ref(it.item)));
            let quoting = items.filter_map(|item| item.as_text()).filter(|text| text.contains(['\'', '"']));
            self.origin.words.extend(quoting.flat_map(|text| words(text, Ink::Color)));
            for (text, place) in shown_texts(entry) {
                let words = words(text, ink);
                if words.is_empty() {
                    continue;
                }
                self.origin.words.extend(words);
                self.warn_of_missing_glyphs(text, place, ink);
                if !is_solid {
                    self.charge(entry, self.texture_price(text));
                }
            }
        }
    }

    fn texture_price(&self, text: &str) -> u64 {
        let glyphs = self.scene.font().data().glyphs(text, Ink::Color);
        let pictures = glyphs.iter().filter(|glyph| glyph.picture.is_some()).map(std::sync::Arc::as_ptr);
        let (characters, pictures): (FxHashSet<_>, FxHashSet<_>) = (text.chars().collect(), pictures.collect());
        GLYPH_PRICE * characters.len() as u64 + PICTURE_PRICE * pictures.len() as u64
    }

    fn warn_of_missing_glyphs(&mut self, text: &str, place: &Place, ink: Ink) {
        let missing = self.scene.font().data().missing(text, ink);
        let missing = self.scene.data_mut().session.note_missing(&missing);
        let Some(&first) = missing.first() else { return };
        // The file may spell it with an escape.
        let place = place.text().find(first).map_or(place.clone(), |at| place.part(at..at + first.len_utf8()));
        let help = "name a font that has it with `font = \"FILE.ttf\"` at the top of the file, or install one";
        self.warnings.push(Problem::new(place, missing_warning(&missing)).kind(ErrorKind::NotFound).help(help));
    }
}
