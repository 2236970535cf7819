//! What the table of keys says about a kind of table, and about each shape and each kind of widget.

use turnery_core::{
    error::Result,
    mesh::Mesh,
    scene::{ObjectId, Scene},
    text::Label,
};

use super::{budget::MeshSize, form::Numbers, key::Key, recipe::Recipe};
use crate::{
    diagnostic::Problem,
    document::{Item, Table},
};

/// A kind of table.
pub(super) struct Section {
    pub name: &'static str,
    pub doc: &'static str,
    /// Whether there are many, as `[section.NAME]`.
    pub is_named: bool,
    /// Whether there are many in order, as `[[section]]`.
    pub is_listed: bool,
    /// The keys that every such table may have.
    pub groups: &'static [&'static [Key]],
    /// The key that chooses among the variants.
    pub selector: &'static str,
    pub variants: &'static [Variant],
    /// If `NAME = item` may stand for a table with one key, which key that is.
    pub short: Option<fn(&Item) -> &'static str>,
}

/// A shape, or a kind of widget. It cannot be listed without what builds it.
pub(super) struct Variant {
    pub name: &'static str,
    pub doc: &'static str,
    pub keys: &'static [Key],
    /// Finds what is wrong with its keys taken together.
    pub check: fn(&Table) -> Option<Problem>,
    pub maker: Maker,
}

#[derive(Clone, Copy)]
pub(super) enum Maker {
    Shape(Shape),
    Widget(WidgetKind),
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// For the budget, which is charged before anything is built.
    pub size: fn(&Recipe) -> MeshSize,
    pub build: Build,
}

#[derive(Clone, Copy)]
pub(super) enum Build {
    Mesh(fn(&Recipe) -> Result<Mesh>),
    /// A label brings a material too.
    Label(fn(&Recipe) -> Label),
}

#[derive(Clone, Copy)]
pub(super) struct WidgetKind {
    /// Adds one with this name.
    pub add: fn(&mut Scene, &str, Numbers) -> Added,
    pub holds: Holds,
}

/// What a kind of widget holds, which says where its `value` may start and whether it is saved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// True, but only while it is pressed.
    Press,
    Bool,
    /// Numbers within its `range`.
    Range,
    /// An index into its `options`.
    Option,
    /// No value, but other widgets, which it places.
    Widgets,
}

/// A widget in the scene.
#[derive(Clone, Copy)]
pub(super) struct Added {
    pub root: ObjectId,
    /// What its children go under.
    pub carrier: ObjectId,
}

impl From<ObjectId> for Added {
    fn from(root: ObjectId) -> Self {
        Self { root, carrier: root }
    }
}

impl Variant {
    pub const fn new(name: &'static str, doc: &'static str, keys: &'static [Key], maker: Maker) -> Self {
        Self { name, doc, keys, check: |_| None, maker }
    }

    pub const fn checked_by(self, check: fn(&Table) -> Option<Problem>) -> Self {
        Self { check, ..self }
    }
}

impl Section {
    pub const fn new(name: &'static str, doc: &'static str, groups: &'static [&'static [Key]]) -> Self {
        Self { name, doc, is_named: true, is_listed: false, groups, selector: "", variants: &[], short: None }
    }

    pub const fn shortened(self, key_of: fn(&Item) -> &'static str) -> Self {
        Self { short: Some(key_of), ..self }
    }

    pub const fn single(self) -> Self {
        Self { is_named: false, ..self }
    }

    pub const fn listed(self) -> Self {
        Self { is_listed: true, ..self.single() }
    }

    /// The keys that every such table may have.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<> {
        self.groups.iter().copied().flatten()
    }

    /// `[camera]`, `[light.NAME]` or `[[slide]]`.
    pub fn header(&self) -> String {
        let header = format!("[{}{}]", self.name, if self.is_named { ".NAME" } else { "" });
        if self.is_listed { format!("[{header}]") } else { header }
    }
}

/// Each section is one `static`.
impl PartialEq for Section {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
