//! The names in a folder, matched as Windows or macOS would: case and the encoding of accents do not matter.

use std::{
    collections::HashMap,
    ffi::{OsStr, OsString},
};

use unicode_normalization::UnicodeNormalization;

/// Each name under its folded form, and under that form with every letter beyond ASCII unknown.
pub(super) struct Listing(HashMap<String, Vec<OsString>>);

/// What a letter from an old code page has become by the time it reaches us. It stands for any letter beyond ASCII.
const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

fn only_ascii(name: &str) -> String {
    name.chars().map(|letter| if letter.is_ascii() { letter } else { UNKNOWN }).collect()
}

impl Listing {
    pub fn new(names: impl Iterator<Item = OsString>) -> Self {
        let mut index = HashMap::<String, Vec<OsString>>::new();
        for name in names {
            let key = folded(&name.to_string_lossy());
            if !key.is_ascii() {
                index.entry(only_ascii(&key)).or_default().push(name.clone());
            }
            index.entry(key).or_default().push(name);
        }
        Self(index)
    }

    /// The name itself if it is there, else the first that matches it.
    pub fn find(&self, name: &str) -> Option<&OsStr> {
        let wanted = folded(name);
        let candidates = self.0.get(&if wanted.contains(UNKNOWN) { only_ascii(&wanted) } else { wanted.clone() })?;
        let matches = |candidate: &&OsString| {
            let letters = folded(&candidate.to_string_lossy());
            letters.chars().zip(wanted.chars()).all(|(found, wanted)| found == wanted || wanted == UNKNOWN)
        };
        let best = candidates.iter().filter(matches).min_by_key(|&candidate| (candidate != name, candidate));
        best.map(OsString::as_os_str)
    }
}
