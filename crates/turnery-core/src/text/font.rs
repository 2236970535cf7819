//! Where the characters that are not built in come from.

use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, PoisonError},
};

use turnery_font::{Cluster, Fault, FontStack, Formula, Ink, Repertoire, Shaper, Word};

use super::{built_in::is_built_in, items::words};
use crate::{
    error::{Error, ErrorKind, Result},
    facade::newtype_facade,
};

/// How many missing characters a warning names.
const MOST_NAMED: usize = 5;

/// A font for the characters that are not built in, such as Chinese, Arabic or emoji. Clones share their memory.
///
/// What it lacks comes from the fonts that are installed, and the default has only those. A program in a web page has
/// none installed.
#[derive(Clone, Default)]
pub struct Font(FontData);
newtype_facade!(Font, FontData);

/// A shaper, or else the default one.
#[derive(Default)]
pub struct FontData(
    // A shaper changes nothing but its caches, and a label that holds one is safe to unwind past.
    Option<AssertUnwindSafe<Arc<dyn Shaper>>>,
);

/// Made on first use, so that text which is all built in looks at no other font.
static DEFAULT: Mutex<Option<Arc<dyn Shaper>>> = Mutex::new(None);

impl Font {
    /// The font in a TrueType or OpenType file, or all those in a collection.
    ///
    /// # Errors
    /// If it is no such file, or is damaged.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = bytes.into();
        if bytes.starts_with(b"wOF") {
            return Err(Error::of(ErrorKind::Unsupported, "this is a WOFF file; use the font's `.ttf` or `.otf`"));
        }
        let refusal = || Error::of(ErrorKind::Invalid, "this is no TrueType or OpenType font, or it is damaged");
        FontStack::with_file(bytes).map(|stack| Self(FontData::new(stack))).ok_or_else(refusal)
    }

    /// As the default, but it sets LaTeX in a web page too, which makes that page about a megabyte larger.
    pub fn with_formulas() -> Self {
        Self(FontData::new(FontStack::default()))
    }
}

impl FontData {
    /// With this shaper alone.
    pub fn new(shaper: impl Shaper + 'static) -> Self {
        Self(Some(AssertUnwindSafe(Arc::new(shaper))))
    }

    /// Makes it the default. What a page carries is to the page what installed fonts are to a computer.
    pub fn install(&self) {
        let shaper = self.shaper();
        *DEFAULT.lock().unwrap_or_else(PoisonError::into_inner) = Some(shaper);
    }

    fn shaper(&self) -> Arc<dyn Shaper> {
        // A page links a real shaper only if its program reads a font.
        let make = || -> Arc<dyn Shaper> {
            if cfg!(target_arch = "wasm32") { Arc::new(Repertoire::default()) } else { Arc::new(FontStack::default()) }
        };
        match &self.0 {
            Some(shaper) => shaper.0.clone(),
            None => DEFAULT.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(make).clone(),
        }
    }

    /// The characters of a text that would show as boxes.
    pub fn missing(&self, text: &str, ink: Ink) -> Vec<char> {
        let mut missing = Vec::new();
        for word in words(text, ink) {
            missing.extend(self.shape(&word).iter().filter_map(|cluster| match *cluster {
                Cluster::Unshaped(character) => Some(character).filter(|&it| !is_built_in(it)),
                Cluster::Shaped { .. } => None,
            }));
        }
        missing
    }

    /// The glyphs of a text that are not built in, each as often as it is used.
    pub fn glyphs(&self, text: &str, ink: Ink) -> Vec<Arc<turnery_font::Glyph>> {
        let mut used = Vec::new();
        for word in words(text, ink) {
            for cluster in self.shape(&word).iter() {
                if let Cluster::Shaped { glyphs, .. } = cluster {
                    used.extend(glyphs.iter().map(|placed| placed.glyph.clone()));
                }
            }
        }
        used
    }
}

impl Shaper for FontData {
    fn shape(&self, word: &Word) -> Arc<[Cluster]> {
        self.shaper().shape(word)
    }

    fn typeset(&self, latex: &str) -> std::result::Result<Arc<Formula>, Fault> {
        self.shaper().typeset(latex)
    }
}

impl Clone for FontData {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|shaper| AssertUnwindSafe(shaper.0.clone())))
    }
}

/// Fonts are equal when one is a clone of the other.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        let address = |font: &Self| font.0.0.as_ref().map(|shaper| Arc::as_ptr(&shaper.0).addr());
        address(self) == address(other)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

/// What to say of characters that no font has.
pub fn missing_warning(missing: &[char]) -> String {
    let name = |&character: &char| format!("`{character}` (U+{:04X})", u32::from(character));
    let names = missing.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
    match missing.len() {
        1 => format!("no font has {names}, so it shows as a box"),
        ..=MOST_NAMED => format!("no font has {names}, so they show as boxes"),
        count => format!("no font has {names} or {} more, so they show as boxes", count - MOST_NAMED),
    }
}
