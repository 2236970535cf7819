//! Internal to `turnery`: turns a word into glyphs, from whichever font has them.
//!
//! [`FontStack`] does the work, with HarfRust, and with RaTeX for formulas.
//! A page has a [`Repertoire`] of its answers instead, and so links no shaper and carries no font. Lengths are in
//! heights of a capital letter of the built-in font.

mod bitmap;
mod face;
mod formula;
mod outline;
mod repertoire;
mod stack;
#[cfg(all(feature = "system", not(target_arch = "wasm32")))]
mod system;
mod typeset;
mod word;

pub use formula::{Fault, Formula, Gap, MATH_EM, Sign, Symbol};
pub use repertoire::Repertoire;
pub use stack::FontStack;
pub use word::{Cluster, Glyph, Ink, Picture, PlacedGlyph, Shaper, Word, is_invisible};
