//! Named values: formulas, rates and jumps.

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::FacadeMut,
    scene::{Domain, ValueId},
};

use crate::{
    diagnostic::Problem,
    expr::Type,
    scene_file::{
        Loading,
        binding::Resource,
        compile::{Context, gather_names},
        document::{Document, Entry},
        keys::{TRACK, VALUE},
        order,
        simulation::{Rate, Trigger},
    },
};

impl Loading<'_> {
    /// Defines values and tracks, each after those that it reads, since its type follows from theirs.
    pub(super) fn define_values(&mut self, document: &Document) {
        let entries: Vec<_> = document.entries(&VALUE).chain(document.entries(&TRACK)).collect();
        let value_count = document.entries(&VALUE).count();
        let indices: FxHashMap<_, _> = entries.iter().enumerate().map(|(index, entry)| (entry.name, index)).collect();
        let definition = |index: usize| ["formula", "start", "keys"].iter().find_map(|key| entries[index].field(key));
        let needs = (0..entries.len()).map(|index| {
            let mut names = Vec::new();
            definition(index).into_iter().for_each(|field| gather_names(field.item, &mut names));
            let needs = names
                .iter()
                .filter_map(|&(name, is_call)| indices.get(name).filter(|&&index| !is_call || index >= value_count));
            needs.copied().collect()
        });
        let place =
            |index: usize| (entries[index].name.to_owned(), definition(index).map_or(0..0, |field| field.item.span()));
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
        self.bind(form, &[Resource::Value(id)], move |scene, form| {
            // A start follows what it reads until the clock runs, so that `--set` reaches it.
            if let Some(numbers) = form.run(0).filter(|_| computed || scene.time() == 0.0) {
                scene.data_mut().values.start_at(id, kind.value(numbers.all));
            }
        });
        Some((id, kind))
    }

    fn define_changes(&mut self, entry: &Entry, defined: Option<(ValueId, Type)>) {
        let context = Context { wanted: defined.map(|(_, kind)| kind), ..Context::default() };
        let value = defined.map(|(id, _)| id);
        if let Some(field) = entry.field("rate") {
            if context.wanted == Some(Type::Bool) {
                self.problems.push(
                    Problem::new(field.name_span.clone(), "a boolean cannot have a rate").help("change it with `on`"),
                );
            } else if let (Some(form), Some(value)) = (self.form(entry, &["rate"], context), value) {
                self.simulation.rates.push(Rate { value, form });
            }
        }
        for table in entry.tables("on", &mut self.problems) {
            let [when, set] = ["when", "set"].map(|key| self.form(&table, &[key], context));
            if let (Some(when), Some(set), Some(value)) = (when, set, value) {
                self.simulation.triggers.push(Trigger { value, when, set, was_true: false });
            }
        }
    }
}
