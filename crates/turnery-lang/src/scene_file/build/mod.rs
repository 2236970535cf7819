//! Turns each table of a file into part of the scene.

mod curve;
mod dragging;
mod object;
mod shape;
mod stage;
mod text;
mod tree;
mod value;
mod widget;

use rustc_hash::FxHashMap;
use turnery_core::scene::Scene;

use super::{
    Loading,
    binding::{Binding, Resource},
    document::{Document, Entry},
    form::Form,
    keys::{LIGHT, OBJECT, PATH, TRACK, VALUE, WIDGET},
};
use crate::diagnostic::Problem;

impl Loading<'_> {
    /// First gives every name its meaning, and then compiles the keys that may read any of them.
    pub(super) fn build(&mut self, document: &Document) {
        self.reserve_names(document);
        let nodes = self.grow_tree(document);
        document.entries(&PATH).for_each(|path| self.declare_path(path));
        self.define_values(document);
        document.entries(&PATH).enumerate().for_each(|(index, path)| self.define_path(index, path));
        nodes.iter().for_each(|&(entry, node)| self.fill_node(entry, node));
        document.entries(&LIGHT).enumerate().for_each(|(index, light)| self.add_light(index, light));
        self.set_stage(document);
        if nodes.is_empty() && !document.entries(&PATH).any(|path| path.has("show")) {
            let empty = Problem::new(0..0, "the scene has nothing to show");
            self.warnings.push(empty.help("add a line `[object.ball]`, and under it `shape = \"sphere\"`"));
        }
    }

    /// Counts each name as broken until it is defined, so that one that fails is not also reported at each use.
    fn reserve_names(&mut self, document: &Document) {
        let mut taken = FxHashMap::default();
        for section in [&WIDGET, &VALUE, &TRACK, &PATH] {
            for entry in document.entries(section) {
                if let Some((first, span)) = taken.insert(entry.name, (section.name, entry.span.clone())) {
                    let message = format!("`{}` names both a {first} and a {}", entry.name, section.name);
                    let related = vec![(span, "also here".into())];
                    self.problems.push(Problem { related, ..Problem::new(entry.span.clone(), message) });
                } else if entry.name.is_empty() {
                    self.problems.push(Problem::new(entry.span.clone(), format!("a {} needs a name", section.name)));
                }
            }
        }
        self.names.broken = taken.into_keys().map(str::to_owned).collect();
    }

    /// Adds a binding, unless its form was refused.
    fn bind(
        &mut self,
        form: Option<Form>,
        writes: &[Resource],
        apply: impl FnMut(&mut Scene, &mut Form) + Send + Sync + 'static,
    ) {
        self.bindings.extend(form.map(|form| Binding { form, writes: writes.to_vec(), apply: Box::new(apply) }));
    }
}

/// The names of all the keys that a table may have.
fn all_keys(entry: &Entry) -> Vec<&'static str> {
    entry.keys.iter().map(|key| key.name).collect()
}

/// Whether a table is an object's.
fn is_object(entry: &Entry) -> bool {
    entry.keys[0].name == OBJECT.selector
}
