//! `[value.NAME]`: formulas, rates and jumps.

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Domain, ValueId},
    values::Definition,
};

use super::{function::FUNCTION, track::TRACK};
use crate::{
    diagnostic::Problem,
    document::Item,
    expr::{Reference, Type},
    scene_file::{
        binding::Resource,
        compile::Context,
        definition::{expression_of, gather_references},
        entry::{Entries, Entry},
        form::Form,
        key::{Key, Kind::*, key},
        loading::Loading,
        order,
        origin::{SavedValue, TableName},
        section::Section,
        simulation::{Rate, Trigger},
    },
};

pub(in crate::scene_file) static VALUE: Section = Section::new(
    "value",
    "Each table is a value, which expressions read by its name. `NAME = ...` is short for its `formula`, or with no \
        expression for its `start`.",
    &[KEYS],
)
.shortened(Item::short_value_key);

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

/// The scene's names that a part's setting may use.
fn references_of(setting: &Entry) -> Vec<Reference> {
    let mut references = Vec::new();
    setting.fields.iter().for_each(|field| gather_references(field.item, &[], &mut references));
    references.into_iter().map(|reference| reference.after(&setting.home.prefix)).collect()
}

impl Loading<'_> {
    /// Defines values, tracks and functions, each after those that it uses, since its type follows from theirs.
    pub(in crate::scene_file) fn define_values(&mut self, file: &Entries) {
        let (functions, signatures): (Vec<_>, Vec<_>) = self.declare_functions(file).into_iter().unzip();
        let entries: Vec<_> = functions.into_iter().chain(file.of(&VALUE)).chain(file.of(&TRACK)).collect();
        let name = |index: usize| signatures.get(index).map_or(entries[index].name, |it| &it.name).to_owned();
        let mut indices = FxHashMap::default();
        for (index, entry) in entries.iter().enumerate() {
            indices.extend((*entry.section != FUNCTION).then(|| (Reference::Read(name(index)), index)));
            indices.extend((*entry.section != VALUE).then(|| (Reference::Call(name(index)), index)));
        }
        let definition = |index: usize| ["formula", "start", "keys"].iter().find_map(|key| entries[index].item(key));
        let needs = (0..entries.len()).map(|index| {
            let mut references = Vec::new();
            if let Some(item) = definition(index) {
                gather_references(item, signatures.get(index).map_or(&[], |it| &it.parameters), &mut references);
            }
            let mut references: Vec<_> =
                references.into_iter().map(|it| it.after(&entries[index].home.prefix)).collect();
            references.extend(entries[index].setting.iter().flat_map(|setting| references_of(&setting.0)));
            references.iter().filter_map(|reference| indices.get(reference).copied()).collect()
        });
        let label = |index| (name(index), definition(index).map_or(&entries[index].place, |item| &item.place).clone());
        let mut defined = Vec::new();
        for index in order::sort(&needs.collect::<Vec<_>>(), "depends on", label, &mut self.problems) {
            let entry = entries[index];
            match signatures.get(index) {
                Some(signature) => self.define_function(entry, signature),
                None if *entry.section == VALUE => defined.push((entry, self.define_value(entry))),
                None => self.define_track(entry),
            }
        }
        defined.into_iter().for_each(|(entry, value)| self.define_changes(entry, value));
    }

    fn define_value(&mut self, entry: &Entry) -> Option<(ValueId, Type)> {
        let (is_bound, changes) = (entry.setting.is_some(), entry.has("rate") || entry.has("on"));
        let computed = entry.has("formula") || is_bound && !changes;
        let form = self.form(entry, &[if entry.has("formula") { "formula" } else { "start" }], Context::default());
        let range = self.constant_form(entry, &["range"]).and_then(|mut form| form.run(0)?.all.try_into().ok());
        // With a key mistyped, the type could be wrong, and each use would be blamed.
        let kind = form.as_ref().filter(|_| entry.is_sound)?.kind;
        let values = &mut self.scene.data_mut().values;
        let id = values.declare(entry.name, kind.blank(), Domain { range, step: None, computed });
        // A copy's setting reads `i`, which means nothing elsewhere.
        let source = entry.setting.as_deref().map_or(Some(entry), |(setting, copy)| copy.is_none().then_some(setting));
        if let Some(source) = source.filter(|_| computed)
            && let Some(formula) = source.item("formula")
        {
            let definition = Definition { text: expression_of(formula), prefix: source.home.prefix.clone() };
            values.definitions.formulas.insert(id, definition);
        }
        self.names.broken.remove(entry.name);
        if is_bound {
            self.bind_setting(entry, id, computed);
        } else {
            self.bind_value(form, id, computed, None);
        }
        // One that changes by itself is no choice of the user's, and so is not saved.
        if let Some(table) = TableName::of(entry).filter(|_| !computed && !changes) {
            self.origin.values.push(SavedValue { id, table, key: entry.key("start")? });
        }
        Some((id, kind))
    }

    /// Binds a part's value to what `set` gives it, which must be of the type that it has in the part's own file.
    pub(super) fn bind_setting(&mut self, entry: &Entry, id: ValueId, is_lasting: bool) {
        let Some((setting, copy)) = entry.setting.as_deref() else { return };
        let wanted = Some(Type::of(&self.scene.data().values.get(id)));
        let form = self.form(
            setting,
            &["formula"],
            Context { wanted, copies: copy.map(|it| it.holder), ..Context::default() },
        );
        self.bind_value(form.filter(|_| setting.is_sound), id, is_lasting, copy.map(|it| it.index));
    }

    /// A form that is not lasting gives a start, and follows what it reads until the clock runs, so that `--set`
    /// reaches it.
    fn bind_value(&mut self, form: Option<Form>, id: ValueId, is_lasting: bool, copy: Option<usize>) {
        let mut is_first = true;
        let binding = self.bind(form, &[Resource::Value(id)], move |scene, form| {
            let kind = form.kind;
            let value = match copy {
                // Nobody sees a copy that is past the count, so what its formula comes to is no fault.
                Some(index) if index >= form.count() => Some(kind.value(form.program.run(index))),
                _ => form.run(copy.unwrap_or(0)).map(|numbers| kind.value(numbers.all)),
            };
            if let Some(value) = value.filter(|_| std::mem::take(&mut is_first) | is_lasting || scene.time() == 0.0) {
                scene.data_mut().values.start_at(id, value);
            }
        });
        if let Some(binding) = binding {
            binding.is_start = !is_lasting;
        }
    }

    fn define_changes(&mut self, entry: &Entry, defined: Option<(ValueId, Type)>) {
        let context = Context { wanted: defined.map(|(_, kind)| kind), ..Context::default() };
        let value = defined.map(|(id, _)| id);
        if let Some(field) = entry.field("rate") {
            if let Some(kind @ (Type::Bool | Type::Text)) = context.wanted {
                let problem = Problem::new(field.key_place.clone(), format!("{} cannot have a rate", kind.described()));
                self.problems.push(problem.help("change it with `on`"));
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
