//! The value store. Widgets, code, expressions, `--set` and reloading all go through it.

mod definitions;
pub mod text;
mod value;

use rustc_hash::FxHashMap;

pub use self::{
    definitions::{Definition, Definitions, Function, List},
    value::{Setting, Value},
};
use crate::error::{Error, ErrorKind, Result};

/// The index of a value in its store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueId(usize);

/// Which numbers a value may take; it applies to each component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Domain {
    /// The two ends, in either order.
    pub range: Option<[f64; 2]>,
    /// Values lie a whole number of these from the range's first end.
    pub step: Option<f64>,
    /// Set for a formula, which only its own expression may write.
    pub computed: bool,
}

impl Domain {
    /// The allowed number nearest to this one.
    pub fn constrain(&self, number: f64) -> f64 {
        let Some([first, last]) = self.range else { return number };
        let stepped = match self.step.filter(|&step| step > 0.0) {
            Some(step) => {
                let exact = first + ((number - first) / step).round() * step;
                // Three steps of 0.1 should equal a typed 0.3.
                format!("{exact:.12e}").parse().ok().filter(|_| exact.abs() > step * 1e-9).unwrap_or(0.0)
            }
            None => number,
        };
        stepped.max(first.min(last)).min(first.max(last))
    }
}

struct Entry {
    name: String,
    value: Value,
    /// The start that was given last.
    initial: Value,
    /// The start that was given first. A start that reads other values follows them, and so may have changed since.
    declared: Option<Value>,
    domain: Domain,
}

/// What the user or the clock made of a value in an earlier version of the scene.
#[derive(Clone)]
struct Carried {
    name: String,
    /// The first and the last start that it had there.
    starts: [Value; 2],
    value: Value,
}

/// Named values, in the order of their declaration.
#[derive(Default)]
pub struct Values {
    /// How the scene file defined its functions and formulas.
    pub definitions: Definitions,
    /// The lists that expressions can index.
    pub lists: Vec<List>,
    entries: Vec<Entry>,
    by_name: FxHashMap<String, ValueId>,
    /// Changed values whose names this version lacks, kept for a later one that has them again.
    absent: Vec<Carried>,
    revision: u64,
}

impl Values {
    /// Adds a value. An empty name cannot be looked up, and a repeated one finds the newer value.
    pub fn declare(&mut self, name: &str, value: Value, domain: Domain) -> ValueId {
        let id = ValueId(self.entries.len());
        self.entries.push(Entry { name: name.to_owned(), value, initial: value, declared: None, domain });
        if !name.is_empty() {
            self.by_name.insert(name.to_owned(), id);
        }
        self.set(id, value);
        self.entries[id.0].initial = self.get(id);
        id
    }

    /// Writes a value as the scene's author gave it, so that a reload does not take it for the user's choice.
    pub fn start_at(&mut self, id: ValueId, value: Value) {
        self.set(id, value);
        let entry = &mut self.entries[id.0];
        entry.initial = entry.value;
        entry.declared.get_or_insert(entry.value);
    }

    /// The list with this name, which is added, empty, if there is none.
    pub(crate) fn list_mut(&mut self, name: &str, width: usize) -> &mut List {
        let index = self.lists.iter().position(|list| list.name == name).unwrap_or_else(|| {
            self.lists.push(List { name: name.to_owned(), width, items: Default::default(), selected: None });
            self.lists.len() - 1
        });
        &mut self.lists[index]
    }

    /// What a value started at.
    pub fn initial(&self, id: ValueId) -> Value {
        self.entries[id.0].initial
    }

    /// The value with this name.
    pub fn find(&self, name: &str) -> Option<ValueId> {
        self.by_name.get(name).copied()
    }

    /// What a value holds.
    #[inline]
    pub fn get(&self, id: ValueId) -> Value {
        self.entries[id.0].value
    }

    /// Which numbers a value may take.
    pub fn domain(&self, id: ValueId) -> Domain {
        self.entries[id.0].domain
    }

    pub(crate) fn set_domain(&mut self, id: ValueId, domain: Domain) {
        self.entries[id.0].domain = domain;
    }

    /// Writes the nearest value that the domain allows. One that is not finite is ignored.
    pub fn set(&mut self, id: ValueId, mut value: Value) {
        let entry = &mut self.entries[id.0];
        let numbers = value.numbers_mut();
        if numbers.iter().all(|number| number.is_finite()) {
            numbers.iter_mut().for_each(|number| *number = entry.domain.constrain(*number));
            self.revision += u64::from(entry.value != value);
            entry.value = value;
        }
    }

    /// Writes a value for someone outside the scene, who may have its name or its type wrong.
    pub fn set_by_name(&mut self, name: &str, value: Value) -> Result<()> {
        self.settable(name, value).map(|(id, value)| self.set(id, value))
    }

    /// The value with this name, and `value` in its type, if that could be written to it.
    pub fn settable(&self, name: &str, value: Value) -> Result<(ValueId, Value)> {
        let Some(id) = self.find(name) else {
            let names = self.named().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
            let known = if names.is_empty() { "the scene has none".into() } else { format!("the scene has {names}") };
            return Err(Error::of(
                ErrorKind::NotFound,
                format_args!("there is no widget or value named `{name}`; {known}"),
            ));
        };
        let value =
            self.fitting(id, value).map_err(|why| Error::of(ErrorKind::Invalid, format_args!("`{name}` {why}")))?;
        Ok((id, value))
    }

    /// A value in the type that an entry holds, or else why the entry cannot take it.
    fn fitting(&self, id: ValueId, value: Value) -> Result<Value, String> {
        if self.domain(id).computed {
            return Err("comes from a formula, so it cannot be set".into());
        }
        match (self.get(id), value) {
            (Value::Bool(_), Value::Number(number)) if number == 0.0 || number == 1.0 => Ok(Value::Bool(number == 1.0)),
            (old, new) if std::mem::discriminant(&old) == std::mem::discriminant(&new) => Ok(new),
            (old, _) => Err(format!("takes {}", old.form())),
        }
    }

    /// Takes, by name, the values that had changed in an earlier version of the scene, wherever they still fit.
    ///
    /// Where this version gives another start, that edit wins. A name that it lacks is remembered for the next.
    pub fn carry_over(&mut self, old: &Self) {
        let changed = old.named().filter_map(|(name, id)| {
            let Entry { value, initial, declared, domain, .. } = old.entries[id.0];
            let starts = [declared.unwrap_or(initial), initial];
            (starts != [value; 2] && !domain.computed).then(|| Carried { name: name.to_owned(), starts, value })
        });
        for carried in old.absent.iter().cloned().chain(changed) {
            let Some(id) = self.find(&carried.name) else {
                self.absent.push(carried);
                continue;
            };
            let Entry { initial, declared, .. } = self.entries[id.0];
            if carried.starts.contains(&declared.unwrap_or(initial))
                && let Ok(value) = self.fitting(id, carried.value)
            {
                self.set(id, value);
            }
        }
    }

    /// Every value that has a name.
    pub fn named(&self) -> impl Iterator<Item = (&str, ValueId)> {
        let all = self.entries.iter().enumerate().map(|(index, entry)| (entry.name.as_str(), ValueId(index)));
        all.filter(|&(name, id)| self.find(name) == Some(id))
    }

    /// Rises whenever a value really changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_snap_to_steps_and_stay_in_range() {
        let mut values = Values::default();
        let domain = Domain { range: Some([-0.3, 1.0]), step: Some(0.1), computed: false };
        let id = values.declare("x", Value::Number(0.0), domain);
        for (given, kept) in [(0.31, 0.3), (7.0, 1.0), (f64::NAN, 1.0), (-9.0, -0.3), (0.01, 0.0)] {
            values.set(id, Value::Number(given));
            assert_eq!(values.get(id), Value::Number(kept));
        }
        assert!(
            values.set_by_name("x", Value::Bool(true)).is_err() && values.set_by_name("y", Value::Number(0.0)).is_err()
        );
    }
}
