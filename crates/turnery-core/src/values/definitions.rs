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
    pub formulas: FxHashMap<ValueId, Definition>,
}

/// An expression, and where its names are looked for.
pub struct Definition {
    /// The expression.
    pub text: String,
    /// What the scene puts before each name of the file that it is in: nothing, or a part's name and a dot.
    pub prefix: String,
}

/// A function of the user's.
pub struct Function {
    /// The names of its arguments.
    pub parameters: Vec<String>,
    /// What it gives.
    pub body: Definition,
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
