//! Makes a node for each object and widget, under its parent.

use rustc_hash::FxHashMap;
use turnery_core::scene::{Object, ObjectId, Scene};

use super::is_object;
use crate::{
    diagnostic::Problem,
    scene_file::{
        Loading,
        compile::Context,
        document::{Document, Entry},
        form::{Form, Numbers},
        keys::{OBJECT, WIDGET},
        order,
    },
};

/// What an object's or a widget's table stands for in the scene.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub id: ObjectId,
    /// Whether it only holds the copies, to each of which the table's keys apply.
    pub holds_copies: bool,
}

impl Node {
    pub fn context(self) -> Context {
        Context { copies: self.holds_copies.then_some(self.id), ..Context::default() }
    }

    /// How many objects its keys apply to; none once a program has removed it.
    pub fn count(self, scene: &Scene) -> usize {
        scene.get(self.id).map_or(0, |object| if self.holds_copies { object.children().len() } else { 1 })
    }

    /// The object with this index, which is below the count.
    #[inline]
    pub fn instance(self, scene: &Scene, index: usize) -> ObjectId {
        if self.holds_copies { scene[self.id].children()[index] } else { self.id }
    }

    /// Acts on the object, or on each copy, with the numbers that a form gives it.
    #[inline]
    pub fn each(self, scene: &mut Scene, form: &mut Form, mut act: impl FnMut(&mut Scene, ObjectId, Numbers)) {
        for index in 0..self.count(scene) {
            if let Some(numbers) = form.run(index) {
                act(scene, self.instance(scene, index), numbers);
            }
        }
    }
}

impl Loading<'_> {
    pub(super) fn grow_tree<'d>(&mut self, document: &'d Document) -> Vec<(&'d Entry<'d>, Node)> {
        let entries: Vec<_> = document.entries(&OBJECT).chain(document.entries(&WIDGET)).collect();
        // An object's name hides a widget's.
        let indices: FxHashMap<_, _> =
            entries.iter().enumerate().rev().map(|(index, entry)| (entry.name, index)).collect();
        let mut parents = Vec::new();
        for entry in &entries {
            let parent = self.parent_of(
                entry,
                |name| indices.get(name).map(|&index| (index, entries[index].has("count"))),
                indices.keys().copied(),
            );
            parents.push(Vec::from_iter(parent));
        }
        let place =
            |index: usize| (entries[index].name.to_owned(), entries[index].text("parent").unwrap_or_default().1);
        let order = order::sort(&parents, "is a child of", place, &mut self.problems);

        // What each node's children go under.
        let mut carriers = vec![None; entries.len()];
        let mut nodes = Vec::new();
        for index in order {
            let (entry, parent) = (entries[index], parents[index].first().copied());
            let under = parent.and_then(|parent| carriers[parent]);
            let (id, carrier) = match is_object(entry) {
                true => None,
                false => self.add_widget(entry, parent.map(|parent| entries[parent])),
            }
            .unwrap_or_else(|| {
                let id = self.scene.add(Object::group()).id();
                (id, id)
            });
            if under.is_some() {
                self.scene.reparent(id, under).expect("a new object is nobody's ancestor");
            }
            self.scene[id].set_name(entry.name);
            carriers[index] = Some(carrier);
            if indices[entry.name] == index {
                self.names.objects.insert(entry.name.to_owned(), id);
            }
            self.holders.extend(entry.has("count").then_some(id));
            nodes.push((entry, Node { id, holds_copies: entry.has("count") }));
        }
        nodes
    }

    /// What a table's `parent` names. `find` also tells whether that has copies.
    pub(super) fn parent_of<'n, T>(
        &mut self,
        entry: &Entry,
        find: impl Fn(&str) -> Option<(T, bool)>,
        known: impl Iterator<Item = &'n str>,
    ) -> Option<T> {
        let (name, span) = entry.text("parent")?;
        self.problems.push(match find(name) {
            Some((parent, false)) => return Some(parent),
            Some(_) => Problem::new(span, format!("`{name}` has a `count`, so it cannot be a parent"))
                .help("give this the same `count`, and place each copy by `i`"),
            None if self.problems.len() > crate::scene_file::MAX_PROBLEMS => return None,
            None => Problem::new(span, format!("there is no object named `{name}`")).suggest(name, known),
        });
        None
    }
}
