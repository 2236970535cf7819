//! Words that were shaped beforehand.

use std::sync::Arc;

use crate::{Cluster, Fault, Formula, Shaper, Word, is_invisible};

/// A shaper that knows only certain words, as a page's does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repertoire {
    /// Sorted by word.
    pub words: Vec<(Word, Vec<Cluster>)>,
    /// Sorted by LaTeX.
    pub formulas: Vec<(String, Formula)>,
}

impl Repertoire {
    /// What a shaper makes of these words.
    pub fn record(shaper: &dyn Shaper, words: impl IntoIterator<Item = Word>) -> Self {
        let mut words: Vec<_> = words.into_iter().collect();
        words.sort_unstable();
        words.dedup();
        let shapes: Vec<_> = words.iter().map(|word| shaper.shape(word).to_vec()).collect();
        Self { words: words.into_iter().zip(shapes).collect(), formulas: Vec::new() }
    }

    /// Learns what another knows, and it does not.
    pub fn absorb(&mut self, other: &Self) {
        fn merge<K: Ord + Clone, V: Clone>(own: &mut Vec<(K, V)>, others: &[(K, V)]) {
            for entry in others {
                if let Err(index) = own.binary_search_by(|known| known.0.cmp(&entry.0)) {
                    own.insert(index, entry.clone());
                }
            }
        }
        merge(&mut self.words, &other.words);
        merge(&mut self.formulas, &other.formulas);
    }

    /// With what a shaper makes of these formulas too.
    pub fn with_formulas(self, shaper: &dyn Shaper, formulas: impl IntoIterator<Item = String>) -> Self {
        let sorted = std::collections::BTreeSet::from_iter(formulas).into_iter();
        let set = |latex: String| shaper.typeset(&latex).ok().map(|formula| (latex, Formula::clone(&formula)));
        Self { formulas: sorted.filter_map(set).collect(), ..self }
    }
}

impl Shaper for Repertoire {
    /// Text that is put together as a scene runs may join two words, or turn one. It is spelt with the longest that fit.
    fn shape(&self, word: &Word) -> Arc<[Cluster]> {
        if let Ok(index) = self.words.binary_search_by(|(known, _)| known.cmp(word)) {
            return self.words[index].1.as_slice().into();
        }
        let (mut rest, mut clusters) = (word.text.as_str(), Vec::new());
        while let Some(first) = rest.chars().next() {
            let starts = self.words.iter().filter(|(known, _)| !known.text.is_empty() && rest.starts_with(&known.text));
            let fit = |known: &Word| (known.text.len(), known.ink == word.ink, known.is_rtl == word.is_rtl);
            if let Some((known, shaped)) = starts.max_by_key(|(known, _)| fit(known)) {
                clusters.extend_from_slice(shaped);
                rest = &rest[known.text.len()..];
            } else {
                clusters.extend((!is_invisible(first)).then_some(Cluster::Unshaped(first)));
                rest = &rest[first.len_utf8()..];
            }
        }
        clusters.into()
    }

    fn typeset(&self, latex: &str) -> Result<Arc<Formula>, Fault> {
        let index = self.formulas.binary_search_by(|(known, _)| known.as_str().cmp(latex));
        let message = "a program in a page sets formulas only with `Font::with_formulas`";
        let index = index.map_err(|_| Fault { message: message.to_owned(), span: None })?;
        Ok(Arc::new(self.formulas[index].1.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FontStack, Ink};

    #[test]
    fn a_word_that_was_not_recorded_is_spelt_with_those_that_were() {
        let word = |text: &str| Word { text: text.into(), is_rtl: false, ink: Ink::Color };
        let fonts = FontStack::default();
        let repertoire = Repertoire::record(&fonts, ["ℝ", "n\u{302}", "n\u{302}\u{323}"].map(word));
        let [reals, marked] = ["ℝ", "n\u{302}\u{323}"].map(|text| fonts.shape(&word(text))[0].clone());
        assert_eq!(*repertoire.shape(&word("n\u{302}\u{323}ℂ\u{200d}ℝ")), [marked, Cluster::Unshaped('ℂ'), reals]);
    }
}
