//! Scene files: TOML in which any number, vector, colour or boolean may be an expression.
//!
//! A file is compiled in four passes. Only the first stops the others, so that all other errors come at once.
//!
//! 1. *Parse* makes a [`Document`] of the text.
//! 2. *Expand* lists the tables of the document and of its parts, each with its section.
//! 3. *Check* holds each table to the table of keys.
//! 4. *Instantiate* builds the scene. Keys are compiled into forms, and the forms that read the scene stay behind as
//!    bindings, which a [`Driver`](turnery_core::scene::Driver) runs. The scene keeps the document, and which table
//!    each thing came from.

mod array_file;
mod binding;
mod budget;
mod check;
mod compile;
mod definition;
mod driver;
mod entry;
mod escapes;
mod expand;
mod form;
mod home;
mod instantiate;
mod key;
mod library;
mod listed;
mod loading;
mod node;
mod order;
mod origin;
mod part_copies;
mod recipe;
mod schema;
mod section;
mod simulation;
mod start;
mod tables;
#[cfg(test)]
mod tests;
mod tree;
mod write_back;

use turnery_core::{error::Result, scene::Scene};
use turnery_format::assets::Assets;

use self::budget::{BUDGET, Budget};
pub use self::{origin::needs_of, schema::schema, write_back::WriteBack};
pub use crate::document::MAX_BYTES;
use crate::{diagnostic::refusal_of_file, document::Document};

/// Builds the scene that a file describes, as it is at time 0. `name` is what messages call the file.
///
/// # Errors
/// With a diagnostic for each problem in the file.
pub fn load(name: &str, source: &[u8], assets: &dyn Assets) -> Result<Scene> {
    compile(&Document::from_bytes(name, source)?, assets, BUDGET)
}

/// As [`load`], for a file that is text already. A page's player uses this, and so links no decoder.
///
/// # Errors
/// As [`load`].
pub fn load_text(name: &str, text: &str, assets: &dyn Assets) -> Result<Scene> {
    compile(&Document::parse(name, text)?, assets, BUDGET)
}

/// The passes after parsing. The document is as it was parsed, so each of its items has a place.
fn compile(document: &Document, assets: &dyn Assets, budget: u64) -> Result<Scene> {
    instantiate::instantiate(document, assets, Budget::new(budget)).map_err(refusal_of_file)
}
