//! Text in the built-in font: solid, or flat on labels. Lengths in this module are in heights of a capital letter.

mod atlas;
mod field;
mod font;
mod label;
mod layout;
mod solid;

pub use label::Label;
pub(crate) use layout::too_long;
pub use layout::{Align, MAX_CHARACTERS, cut_warning};
