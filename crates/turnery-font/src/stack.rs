//! Font fallback: which face each part of a word is taken from.

use std::{
    iter::once,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use harfrust::{Font, Script, font::Blob, unicode::script};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

#[cfg(all(feature = "system", not(target_arch = "wasm32")))]
use crate::system::installed_faces;
use crate::{
    Cluster, Fault, Formula, Ink, Shaper, Word,
    face::{Face, MOST_FACES},
    is_invisible,
    typeset::typeset,
};

/// When it remembers this many words or formulas, it forgets them all.
const MOST_WORDS: usize = 1 << 15;

/// A shaper that takes glyphs from a font file, then from the built-in supplement, then from the installed fonts.
#[derive(Default)]
pub struct FontStack {
    own: Vec<Face>,
    shaped: Mutex<FxHashMap<Word, Arc<[Cluster]>>>,
    formulas: Mutex<FxHashMap<String, Arc<Formula>>>,
}

/// Graphemes that are shaped together.
struct Run<'a> {
    text: String,
    face: Option<&'a Face>,
    script: Option<Script>,
}

#[cfg(not(all(feature = "system", not(target_arch = "wasm32"))))]
fn installed_faces() -> &'static [Face] {
    &[]
}

fn supplement() -> &'static Face {
    static FACE: LazyLock<Face> = LazyLock::new(|| {
        let font = Font::new(&include_bytes!("fonts/DejaVuSans-supplement.ttf")[..], 0);
        Face::new(&font.expect("the built-in fonts are valid"))
    });
    &FACE
}

/// `None` for signs and marks, which take the script of their neighbours.
fn script_of(grapheme: &str) -> Option<Script> {
    let is_own = |script: &Script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script);
    grapheme.chars().map(|character| script(character.into())).find(is_own)
}

/// Whether it is meant to be a picture. Unicode makes those two columns wide, as it does the signs of East Asia.
fn is_emoji(grapheme: &str) -> bool {
    let is_east_asian = |character| ('\u{2e80}'..'\u{1f000}').contains(&character);
    grapheme.width() > 1 && script_of(grapheme).is_none() && !grapheme.starts_with(is_east_asian)
}

impl FontStack {
    /// With the faces of a TrueType or OpenType file, or of a collection, on top. `None` if it has none that can be used.
    pub fn with_file(bytes: Vec<u8>) -> Option<Self> {
        let file = Blob::from(bytes);
        let fonts = (0..MOST_FACES).map_while(|index| Font::new(file.clone(), index));
        let mut own: Vec<_> = fonts.map(|font| Face::new(&font)).filter(Face::is_usable).collect();
        own.sort_by_key(|face| face.oddness);
        (!own.is_empty()).then(|| Self { own, ..Self::default() })
    }

    fn face_for<'a>(&'a self, grapheme: &str, ink: Ink, previous: Option<&'a Face>) -> Option<&'a Face> {
        let covers = |face: &&Face| face.covers(grapheme);
        let installed = || once(()).flat_map(|()| installed_faces());
        // The letters around it are DejaVu's, and a word looks best in one design.
        let is_alphabetic = matches!(script_of(grapheme), Some(Script::LATIN | Script::GREEK | Script::CYRILLIC));
        if let Some(face) = Some(supplement()).filter(|_| is_alphabetic).filter(covers) {
            return Some(face);
        }
        if ink == Ink::Color && is_emoji(grapheme) {
            let picture = || installed().filter(covers).find(|face| face.has_pictures());
            if let Some(face) = self.own.iter().find(covers).or_else(picture) {
                return Some(face);
            }
        }
        let faces = || self.own.iter().chain(previous).chain([supplement()]).chain(installed()).filter(covers);
        faces().find(|face| !face.has_pictures()).or_else(|| faces().next())
    }

    fn runs(&self, word: &Word) -> Vec<Run<'_>> {
        let mut runs: Vec<Run> = Vec::new();
        for grapheme in word.text.graphemes(true) {
            let previous = runs.last().and_then(|run| run.face);
            if let Some(face) = self.face_for(grapheme, word.ink, previous) {
                extend(&mut runs, grapheme, Some(face));
                continue;
            }
            // An accent from another font is better than none.
            for part in grapheme.split_inclusive(|_| true).filter(|part| !part.chars().all(is_invisible)) {
                extend(&mut runs, part, self.face_for(part, word.ink, previous));
            }
        }
        runs
    }
}

fn extend<'a>(runs: &mut Vec<Run<'a>>, text: &str, face: Option<&'a Face>) {
    let (script, address) = (script_of(text), |face: Option<&Face>| face.map(std::ptr::from_ref));
    match runs.last_mut() {
        Some(run) if address(run.face) == address(face) && run.script.or(script) == script.or(run.script) => {
            run.text += text;
            run.script = run.script.or(script);
        }
        _ => runs.push(Run { text: text.to_owned(), face, script }),
    }
}

impl Shaper for FontStack {
    fn shape(&self, word: &Word) -> Arc<[Cluster]> {
        let mut shaped = self.shaped.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(clusters) = shaped.get(word) {
            return clusters.clone();
        }
        let shape = |run: Run| match run.face {
            Some(face) => face.shape(&run.text, word.is_rtl),
            None => run.text.chars().map(Cluster::Unshaped).collect(),
        };
        let clusters: Arc<[_]> = self.runs(word).into_iter().flat_map(shape).collect();
        if shaped.len() >= MOST_WORDS {
            shaped.clear();
        }
        shaped.insert(word.clone(), clusters.clone());
        clusters
    }

    fn typeset(&self, latex: &str) -> Result<Arc<Formula>, Fault> {
        let mut formulas = self.formulas.lock().unwrap_or_else(PoisonError::into_inner);
        if !formulas.contains_key(latex) {
            if formulas.len() >= MOST_WORDS {
                formulas.clear();
            }
            formulas.insert(latex.to_owned(), Arc::new(typeset(latex)?));
        }
        Ok(formulas[latex].clone())
    }
}
