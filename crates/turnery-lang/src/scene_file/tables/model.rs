//! The keys that reach into an object's model: its axis, its clock and its parts.

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::{Facade, FacadeMut},
    graph::Shifts,
    math::Up,
    scene::{ObjectId, Scene},
};
use turnery_format::model::Model;

use super::material::model_root;
use crate::{
    diagnostic::Problem,
    scene_file::{
        entry::Entry,
        form::Numbers,
        key::{Key, Kind::*, Words, color, key, number, truth, vector, words},
        loading::Loading,
        node::Node,
    },
};

const UPS: Words<Option<Up>> = words![
    "auto" => None, "x" => Some(Up::X), "y" => Some(Up::Y), "z" => Some(Up::Z),
    "-x" => Some(Up::NegativeX), "-y" => Some(Up::NegativeY), "-z" => Some(Up::NegativeZ),
];

pub(super) const MODEL: &[Key] = &[
    key("up", Word(UPS.names), "", "This axis of the model is turned to the scene's up; `auto` goes by its file.")
        .with("model"),
    key("time", Number, "", "The model's animation is at this many seconds, whatever the scene's clock says.")
        .with("model"),
    key(
        "part",
        Tables(PART),
        "",
        "Each table changes the parts of the model whose names fit its own, in which `*` is any text.",
    )
    .with("model"),
];

const PART: &[Key] = &[
    key("visible", Bool, "", "If this is false, those parts are hidden."),
    key("color", Color, "", "They have this colour."),
    key("opacity", Number, "", "They are clear at 0, and solid at 1.").within(0.0, 1.0),
    key("position", Vector, "", "They are moved by this much, in the model's own coordinates."),
];

/// The axis that a table wants turned up, if any.
pub(super) fn up_of(entry: &Entry, model: &Model) -> Option<Up> {
    Some(UPS.named(entry.text("up")?.0)?.unwrap_or_else(|| model.data().likely_up()))
}

fn edit_parts(scene: &mut Scene, root: ObjectId, members: &[ObjectId], numbers: Numbers, shifts: &mut Shifts) {
    for &member in members {
        let Some(material) = scene.get_mut(member).map(|member| member.data_mut().material.data_mut()) else {
            continue;
        };
        material.color = numbers.given("color").map_or(material.color, color);
        material.opacity = numbers.given("opacity").map_or(material.opacity, number);
        numbers.given("visible").into_iter().for_each(|it| scene.data_mut().graph.show_member(member, truth(it)));
    }
    if let Some(offset) = numbers.given("position").map(vector) {
        let (graph, offsets) =
            (&mut scene.data_mut().graph, FxHashMap::from_iter(members.iter().map(|&it| (it, offset))));
        shifts.set(graph, graph.world_matrix(root), &offsets);
    }
}

impl Loading<'_> {
    pub(super) fn bind_clock(&mut self, entry: &Entry, node: Node) {
        let form = entry.has("time").then(|| self.form(entry, &["time"], node.context())).flatten();
        self.bind(form, &[], move |scene, form| {
            node.each(scene, form, |scene, id, time| {
                model_root(scene, id).into_iter().for_each(|root| Model::set_time(scene, root, Some(time.all[0])));
            });
        });
    }

    /// To be called after the object's own keys are bound, so that a part's have the last word.
    pub(in crate::scene_file) fn bind_parts(&mut self, entry: &Entry, node: Node) {
        let Some((field, model)) = entry.field("part").zip(self.loaded_model(entry)) else { return };
        let mut sample = Scene::new();
        let sample_root = sample.add(&model).id();
        let patterns = field.item.as_table().into_iter().flat_map(|table| table.members());
        for ((pattern, member), table) in
            patterns.filter(|(_, member)| member.item.as_table().is_some()).zip(&field.tables)
        {
            if let Err(error) = sample.find_parts(sample_root, pattern) {
                self.warnings.push(Problem::new(member.key_place.clone(), error.to_string()));
            }
            let mut form = self.form(table, &["visible", "color", "opacity", "position"], node.context());
            // The object's own colour and opacity are written on every part whenever they change.
            let overruled: Vec<_> =
                ["color", "opacity"].into_iter().filter(|key| table.has(key) && entry.has(key)).collect();
            let watched = self.form(entry, &overruled, node.context()).filter(|form| !form.is_constant());
            let (pattern, mut shifts, mut found) = (pattern.to_owned(), Shifts::default(), FxHashMap::default());
            if let Some(watched) = watched {
                let message = format!("`{}` cannot follow a value on both an object and its part", overruled[0]);
                self.problems.push(
                    Problem::new(watched.slots[0].place.clone(), message).help("give the object's to `part.\"*\"`"),
                );
                form = None;
            }
            self.bind(form, &[], move |scene, form| {
                node.each(scene, form, |scene, id, numbers| {
                    let Some(root) = model_root(scene, id) else { return };
                    let members =
                        found.entry(root).or_insert_with(|| scene.find_parts(root, &pattern).unwrap_or_default());
                    edit_parts(scene, root, members, numbers, &mut shifts);
                });
            });
        }
    }
}
