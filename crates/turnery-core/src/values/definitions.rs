//! What expressions can name besides single values.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::ValueId;

/// The text of a scene file's functions and formulas, which a script's expressions can use too.
#[derive(Default)]
pub struct Definitions {
    /// By name.
    pub functions: FxHashMap<String, Function>,
    /// What each computed value equals, so that a derivative can follow it.
    pub formulas: FxHashMap<ValueId, String>,
}

/// A function of the user's.
pub struct Function {
    /// The names of its arguments.
    pub parameters: Vec<String>,
    /// An expression.
    pub body: String,
}

/// Numbers or vectors, of which there may come to be more or fewer.
pub struct List {
    /// What expressions call it.
    pub name: String,
    /// How many numbers of each item count, from 1 to 3.
    pub width: usize,
    /// Replaced whenever any of them changes.
    pub items: Arc<[DVec3]>,
    /// The index of the item that the user has picked out.
    pub selected: Option<usize>,
}
