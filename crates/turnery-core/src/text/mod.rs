//! Text: solid, or flat on labels. Lengths in this module are in heights of a capital letter.
//!
//! What the built-in fonts have is set here, a character at a time. The rest goes to a shaper, a word at a time.

mod atlas;
mod built_in;
mod field;
mod font;
mod formula;
mod glyph;
mod items;
mod label;
mod layout;
mod line;
mod number;
mod rich;
mod solid;
mod template;
#[cfg(test)]
mod tests;

pub use built_in::is_built_in;
pub use font::{Font, FontData, missing_warning};
pub use items::{MAX_CHARACTERS, words};
pub(crate) use label::Inscription;
pub use label::Label;
pub(crate) use layout::too_long;
pub use layout::{Align, cut_warning};
pub use number::{shown_number, word_for};
pub use rich::{Needs, RichText, rows, written};
pub use template::{Hole, Template, holes};
pub use turnery_font::{Ink, Word};
