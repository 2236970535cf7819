//! `[value.NAME]`: formulas, rates and jumps.

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::FacadeMut,
    scene::{Domain, ValueId},
};

use super::track::TRACK;
use crate::{
    diagnostic::Problem,
    expr::Type,
    scene_file::{
        binding::Resource,
        compile::{Context, gather_names},
        entry::{Entries, Entry},
        key::{Key, Kind::*, key},
        loading::Loading,
        order,
        origin::{SavedValue, TableName},
        section::Section,
        simulation::{Rate, Trigger},
    },
};

pub(in crate::scene_file) static VALUE: Section =
    Section::new("value", "Each table is a value, which expressions read by its name.", &[KEYS]);

const KEYS: &[Key] = &[
    key("formula", Any, "", "The value always equals this.").without(&["start", "rate", "range", "on"]).defining(),
    key("start", Any, "0", "The value starts as this. With no `rate` it stays so, until `--set` or `on` changes it.")
        .defining(),
    key("rate", Any, "", "The value changes by this much each second. The rate may read the value itself."),
    key("range", Pair, "", "The value is kept between these two ends."),
    key("on", List(&Table(TRIGGER)), "", "The value jumps to `set` at each moment that `when` turns true."),
];

const TRIGGER: &[Key] = &[
    key("when", Bool, "", "The value jumps at each moment that this condition turns true.").required(),
    key("set", Any, "", "The value jumps to this.").required(),
];

impl Loading<'_> {
    /// Defines values and tracks, each after those that it reads, since its type follows from theirs.
    pub(in crate::scene_file) fn define_values(&mut self, file: &Entries) {
        let entries: Vec<_> = file.of(&VALUE).chain(file.of(&TRACK)).collect();
        let value_count = file.of(&VALUE).count();
        let indices: FxHashMap<_, _> = entries.iter().enumerate().map(|(index, entry)| (entry.name, index)).collect();
        let definition = |index: usize| ["formula", "start", "keys"].iter().find_map(|key| entries[index].field(key));
        let needs = (0..entries.len()).map(|index| {
            let mut names = Vec::new();
            if let Some(field) = definition(index) {
                gather_names(field.item, &mut names);
            }
            let needs = names
                .iter()
                .filter_map(|&(name, is_call)| indices.get(name).filter(|&&index| !is_call || index >= value_count));
            needs.copied().collect()
        });
        let place = |index: usize| {
            (
                entries[index].name.to_owned(),
                definition(index).map_or(&entries[index].place, |field| &field.item.place).clone(),
            )
        };
        let mut defined = Vec::new();
        for index in order::sort(&needs.collect::<Vec<_>>(), "depends on", place, &mut self.problems) {
            if index < value_count {
                defined.push((entries[index], self.define_value(entries[index])));
            } else {
                self.define_track(entries[index]);
            }
        }
        defined.into_iter().for_each(|(entry, value)| self.define_changes(entry, value));
    }

    fn define_value(&mut self, entry: &Entry) -> Option<(ValueId, Type)> {
        let computed = entry.has("formula");
        let form = self.form(entry, &[if computed { "formula" } else { "start" }], Context::default());
        let range = self.constant_form(entry, &["range"]).and_then(|mut form| form.run(0)?.all.try_into().ok());
        // With a key mistyped, the type could be wrong, and each use would be blamed.
        let kind = form.as_ref().filter(|_| entry.is_sound)?.kind;
        let id = self.scene.data_mut().values.declare(
            entry.name,
            kind.value(&[0.0; 3]),
            Domain { range, step: None, computed },
        );
        self.names.broken.remove(entry.name);
        let binding = self.bind(form, &[Resource::Value(id)], move |scene, form| {
            // A start follows what it reads until the clock runs, so that `--set` reaches it.
            if let Some(numbers) = form.run(0).filter(|_| computed || scene.time() == 0.0) {
                scene.data_mut().values.start_at(id, kind.value(numbers.all));
            }
        });
        binding?.is_start = !computed;
        // One that changes by itself is no choice of the user's, and so is not saved.
        if !computed && !entry.has("rate") && !entry.has("on") {
            self.origin.values.push(SavedValue { id, table: TableName::of(entry), key: entry.key("start")? });
        }
        Some((id, kind))
    }

    fn define_changes(&mut self, entry: &Entry, defined: Option<(ValueId, Type)>) {
        let context = Context { wanted: defined.map(|(_, kind)| kind), ..Context::default() };
        let value = defined.map(|(id, _)| id);
        if let Some(field) = entry.field("rate") {
            if context.wanted == Some(Type::Bool) {
                self.problems.push(
                    Problem::new(field.key_place.clone(), "a boolean cannot have a rate").help("change it with `on`"),
                );
            } else if let (Some(form), Some(value)) = (self.form(entry, &["rate"], context), value) {
                self.simulation.rates.push(Rate { value, form });
            }
        }
        for table in entry.fields.iter().flat_map(|field| &field.tables) {
            let [when, set] = ["when", "set"].map(|key| self.form(table, &[key], context));
            if let (Some(when), Some(set), Some(value)) = (when, set, value) {
                self.simulation.triggers.push(Trigger { value, when, set, was_true: false });
            }
        }
    }
}
