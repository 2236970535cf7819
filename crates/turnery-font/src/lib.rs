//! Internal to `turnery`: turns a word into glyphs, from whichever font has them.
//!
//! [`FontStack`] does the work, with HarfRust. A page has a [`Repertoire`] of its answers instead, and so links no shaper
//! and carries no font. Lengths are in heights of a capital letter of the built-in font.

mod bitmap;
mod face;
mod outline;
mod repertoire;
mod stack;
#[cfg(all(feature = "system", not(target_arch = "wasm32")))]
mod system;
mod word;

pub use repertoire::Repertoire;
pub use stack::FontStack;
pub use word::{Cluster, Glyph, Ink, Picture, PlacedGlyph, Shaper, Word, is_invisible};
