//! Makes a node for each object and widget, under its parent.

use rustc_hash::FxHashMap;
use turnery_core::scene::Object;

use super::{
    budget::object_price,
    entry::{Entries, Entry},
    loading::Loading,
    node::Node,
    order,
    origin::TableName,
    section::Added,
    tables::{OBJECT, WIDGET},
};
use crate::diagnostic::{MAX_PROBLEMS, Problem};

impl Loading<'_> {
    pub(super) fn grow_tree<'d>(&mut self, file: &'d Entries) -> Vec<(&'d Entry<'d>, Node)> {
        let entries: Vec<_> = file.of(&OBJECT).chain(file.of(&WIDGET)).collect();
        // An object's name hides a widget's.
        let indices: FxHashMap<_, _> =
            entries.iter().enumerate().rev().map(|(index, entry)| (entry.name, index)).collect();
        let find = |name: &str| indices.get(name).map(|&index| (index, entries[index].has("count")));
        let parents: Vec<_> = entries
            .iter()
            .map(|entry| {
                let part = || indices.get(entry.home.part()?).copied();
                Vec::from_iter(parent_of(entry, find, indices.keys().copied(), &mut self.problems).or_else(part))
            })
            .collect();
        let label = |index: usize| {
            let entry = entries[index];
            (entry.name.to_owned(), entry.text("parent").map_or(&entry.place, |(_, place)| place).clone())
        };
        let order = order::sort(&parents, "is a child of", label, &mut self.problems);

        // What each node's children go under.
        let mut carriers = vec![None; entries.len()];
        let mut nodes = Vec::new();
        for index in order {
            let (entry, parent) = (entries[index], parents[index].first().copied());
            self.charge(entry, object_price(entry.name));
            let is_widget = *entry.section == WIDGET;
            let widget = is_widget.then(|| self.add_widget(entry, parent.map(|parent| entries[parent]))).flatten();
            let Added { root: id, carrier } = widget.unwrap_or_else(|| self.scene.add(Object::group()).id().into());
            let copy = || self.names.objects.get(entry.home.part()?).copied();
            if let Some(under) = parent.and_then(|parent| carriers[parent]).or_else(copy) {
                self.scene.reparent(id, Some(under)).expect("a new object is nobody's ancestor");
            }
            self.scene[id].set_name(entry.name);
            carriers[index] = Some(carrier);
            if indices[entry.name] == index {
                self.names.objects.insert(entry.name.to_owned(), id);
            }
            self.holders.extend(entry.has("count").then_some(id));
            self.origin.objects.extend(TableName::of(entry).map(|table| (id, table)));
            nodes.push((entry, Node { id, holds_copies: entry.has("count") }));
        }
        nodes
    }
}

/// What a table's `parent` names. `find` also tells whether that has copies.
pub(super) fn parent_of<'n, T>(
    entry: &Entry,
    find: impl Fn(&str) -> Option<(T, bool)>,
    known: impl Iterator<Item = &'n str>,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    let (name, place) = entry.text("parent")?;
    problems.push(match find(&entry.home.full_name(name)) {
        Some((parent, false)) => return Some(parent),
        Some(_) => Problem::new(place.clone(), format!("`{name}` has a `count`, so it cannot be a parent"))
            .help("give this the same `count`, and place each copy by `i`"),
        None if problems.len() > MAX_PROBLEMS => return None,
        None => Problem::new(place.clone(), format!("there is no object named `{name}`"))
            .suggest(name, entry.home.own(known)),
    });
    None
}
