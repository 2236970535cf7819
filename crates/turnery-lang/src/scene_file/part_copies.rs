//! Parts with a `count`. Each copy has values and bindings of its own, and is built when it is first wanted.
//!
//! The copies themselves are plain groups, as those of any object are. What is built for one stands under it, and
//! waits on a hidden shelf while the count is too low.

use std::sync::Arc;

use turnery_core::scene::{Object, ObjectId, Scene};

use super::{
    check::check,
    entry::Entry,
    expand::{Expansion, Use},
    home::{CopyIndex, Home},
    library::Library,
    loading::Loading,
    node::Node,
};
use crate::{document::Table, source::Place};

#[derive(Default)]
pub(super) struct Parts {
    pub library: Arc<Library>,
    /// How many tables they have added to the scene.
    pub tables: usize,
    counted: Vec<Counted>,
}

struct Counted {
    table: Arc<PartTable>,
    /// The root of what has been built for each copy so far.
    built: Vec<ObjectId>,
    /// Set once more could not be built, which has been said.
    is_full: bool,
}

/// What a part's table says.
struct PartTable {
    node: Node,
    shelf: ObjectId,
    name: String,
    path: String,
    set: Option<Table>,
    home: Arc<Home>,
    /// Of its `count`.
    place: Place,
}

impl Counted {
    /// One is built even for a count of 0, so that its file is checked, and a page gets its assets.
    fn missing(&self, scene: &Scene) -> std::ops::Range<usize> {
        self.built.len()..if self.is_full { 0 } else { self.table.node.count(scene).max(1) }
    }
}

impl Parts {
    pub fn has_copies(&self) -> bool {
        !self.counted.is_empty()
    }

    pub fn lacks_copies(&self, scene: &Scene) -> bool {
        self.counted.iter().any(|counted| !counted.missing(scene).is_empty())
    }

    /// Puts what has been built under its copy, wherever that is there, and tells whether anything moved.
    pub fn seat_copies(&self, scene: &mut Scene) -> bool {
        let mut has_moved = false;
        for Counted { table, built, .. } in &self.counted {
            for (index, &root) in built.iter().enumerate().take(table.node.count(scene)) {
                if scene.get(root).is_some_and(|root| root.parent() == Some(table.shelf)) {
                    has_moved |= scene.reparent(root, Some(table.node.instance(scene, index))).is_ok();
                }
            }
        }
        has_moved
    }
}

impl Loading<'_> {
    /// Notes an object that is a part with a `count`, and gives its shelf.
    pub(super) fn note_counted_part(&mut self, entry: &Entry, node: Node) -> Option<ObjectId> {
        let (path, count) = (entry.home.path_of_part(entry.text("scene")?.0), entry.item("count")?);
        let shelf = self.scene.add(Object::group()).set_visible(false).id();
        let set = entry.item("set").and_then(|set| set.as_table()).cloned();
        let (name, home, place) = (entry.name.to_owned(), Arc::new(entry.home.clone()), count.place.clone());
        let table = Arc::new(PartTable { node, shelf, name, path, set, home, place });
        self.parts.counted.push(Counted { table, built: Vec::new(), is_full: false });
        Some(shelf)
    }

    /// Builds the copies that are missing, and tells whether there were any.
    pub(super) fn copy_parts(&mut self) -> bool {
        let missing =
            |(index, counted): (usize, &Counted)| (index, counted.table.clone(), counted.missing(&self.scene));
        let wanted: Vec<_> = self.parts.counted.iter().enumerate().map(missing).filter(|it| !it.2.is_empty()).collect();
        if wanted.is_empty() {
            return false;
        }
        let library = self.parts.library.clone();
        let mut expansion = Expansion::new(&library, &mut self.parts.tables, &mut self.problems);
        for (part, table, indices) in &wanted {
            if !expansion.reserve(&table.path, indices.len(), &table.place) {
                break;
            }
            for index in indices.clone() {
                let (name, copy) =
                    (format!("{}[{index}]", table.name), Some(CopyIndex { holder: table.node.id, index }));
                expansion
                    .add_part(&Use { name: &name, path: &table.path, home: &table.home, copy }, table.set.as_ref());
                let root = self.scene.add_child(table.shelf, Object::group()).id();
                self.names.objects.insert(name, root);
                self.parts.counted[*part].built.push(root);
            }
        }
        let tables = expansion.tables;
        self.parts.seat_copies(&mut self.scene);
        let file = check(&tables, &mut self.problems);
        self.build(&file);
        self.settle();
        for (part, _, indices) in wanted.iter().filter(|_| !self.problems.is_empty()) {
            let counted = &mut self.parts.counted[*part];
            counted.built.drain(indices.start..).for_each(|root| self.scene.remove(root));
            counted.is_full = true;
        }
        true
    }
}
