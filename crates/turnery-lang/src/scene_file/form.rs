//! Some keys of one table, compiled together, and the numbers that they come to.

use std::{ops::Range, sync::Arc};

use turnery_core::{
    error::ErrorKind,
    facade::Facade,
    scene::{Scene, Value},
    text::RichText,
};

use super::{key::Key, listed::Listed};
use crate::{
    diagnostic::Problem,
    expr::{Differentiator, Program, TOO_MUCH_WORK, Type},
    source::Place,
};

/// Where one key's numbers are among a program's results.
pub(super) struct Slot {
    pub key: &'static Key,
    pub range: Range<usize>,
    /// What it says, if it takes text or a list of texts.
    pub texts: Vec<String>,
    /// Those texts, if they are rich. The values that it shows fill their holes.
    pub rich: Vec<RichText>,
    /// If it takes rings, how many points each lists; `None` for one that is a function.
    pub rings: Vec<Option<usize>>,
    /// The type of each value, if it takes values to show.
    pub shown: Vec<Type>,
    pub place: Place,
}

/// Something that went wrong while a form was being used.
#[derive(Clone)]
pub(super) struct Fault {
    pub problem: Problem,
    /// Whether a file is refused if it has this from the start; it is only a warning later.
    pub is_fatal: bool,
}

pub(super) struct Form {
    pub program: Program,
    pub slots: Vec<Slot>,
    /// Those of its keys that name a point list.
    pub lists: Vec<Listed>,
    /// Those that name a `.npy` file, each with its numbers.
    pub arrays: Vec<(&'static str, Arc<[f64]>)>,
    /// The type of a key that takes any value, or of a track's values.
    pub kind: Type,
    /// The table's name, for messages.
    pub table: String,
    pub table_place: Place,
    /// Whether it applies to copies, whose count is then one of its inputs.
    pub is_of_copies: bool,
    fault: Option<Box<Fault>>,
    has_faulted: bool,
}

/// What a form's keys come to, within their limits.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub all: &'a [f64],
    form: &'a Form,
}

impl<'a> Numbers<'a> {
    /// Gives the `N` numbers of a key with parameters, and their derivatives, at any place on the shape.
    pub fn function<const N: usize>(&self, key: &str) -> Differentiator<'a, N> {
        self.form.program.differentiator(self.form.slot(key).range.start)
    }

    /// The program, and where one key's numbers start among its results.
    pub fn program(&self, key: &str) -> (&'a Program, usize) {
        (&self.form.program, self.form.slot(key).range.start)
    }

    /// For a key that takes rings, how many points each lists; `None` for one that is a function.
    pub fn rings(&self, key: &str) -> &'a [Option<usize>] {
        &self.form.slot(key).rings
    }

    /// The texts of a key, with their values in them; none, unless they are rich.
    pub fn rich(&self, key: &str) -> Vec<RichText> {
        let (mut values, slots) = (self.shown(key).into_iter(), self.form.slots.iter());
        let filled = |text: &RichText| text.clone().values(values.by_ref().take(text.data().template.holes.len()));
        slots.filter(|slot| slot.key.name == key).flat_map(|slot| &slot.rich).map(filled).collect()
    }

    /// The numbers of one key; none if it was not given and has no default.
    pub fn of(&self, key: &str) -> &'a [f64] {
        if let Some(numbers) = self.array(key).or_else(|| Some(&self.list(key)?.numbers)) {
            return numbers;
        }
        self.form.slots.iter().find(|slot| slot.key.name == key).map_or(&[], |slot| &self.all[slot.range.clone()])
    }

    /// The numbers of the file that a key names, if it does.
    pub fn array(&self, key: &str) -> Option<&'a [f64]> {
        self.form.arrays.iter().find(|array| array.0 == key).map(|array| &*array.1)
    }

    /// The point list that a key names, if it does.
    pub fn list(&self, key: &str) -> Option<&'a Listed> {
        self.form.lists.iter().find(|list| list.key == key)
    }

    /// The numbers of one key, unless there are none.
    pub fn given(&self, key: &str) -> Option<&'a [f64]> {
        Some(self.of(key)).filter(|numbers| !numbers.is_empty())
    }

    /// The values of a key that takes values to show.
    pub fn shown(&self, key: &str) -> Vec<Value> {
        let kinds = self.form.slots.iter().filter(|slot| slot.key.name == key).flat_map(|slot| &slot.shown);
        let mut rest = self.of(key);
        kinds.filter_map(|kind| Some(kind.value(rest.split_off(..kind.width())?))).collect()
    }

    /// The texts of a key that takes a list of them.
    pub fn texts(&self, key: &str) -> &'a [String] {
        self.form.slots.iter().find(|slot| slot.key.name == key).map_or(&[], |slot| &slot.texts)
    }

    /// What a key that takes text says, if it was given.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.texts(key).first().map(String::as_str)
    }
}

impl Form {
    pub fn new(program: Program, slots: Vec<Slot>, kind: Type, table: &str, table_place: &Place) -> Self {
        let (table, table_place) = (table.to_owned(), table_place.clone());
        Self {
            program,
            slots,
            lists: Vec::new(),
            arrays: Vec::new(),
            kind,
            table,
            table_place,
            is_of_copies: false,
            fault: None,
            has_faulted: false,
        }
    }

    /// How many objects it applies to, as of the program's last refresh.
    pub fn count(&self) -> usize {
        if self.is_of_copies { self.program.copies() as usize } else { 1 }
    }

    /// Whether it reads nothing from the scene.
    pub fn is_constant(&self) -> bool {
        self.lists.is_empty() && self.program.is_constant()
    }

    /// Whether copies differ.
    pub fn reads_index(&self) -> bool {
        self.program.reads_local(0)
    }

    /// The numbers for one copy, as of the program's last refresh; `None`, and a fault, unless all are finite.
    #[inline]
    pub fn run(&mut self, copy: usize) -> Option<Numbers<'_>> {
        let results = self.program.run(copy);
        let mut settle = |slot: &Slot| {
            let ([least, most], is_whole) = (slot.key.limits, slot.key.kind.is_whole());
            results[slot.range.clone()].iter_mut().all(|number| {
                let is_finite = (*number as f32).is_finite();
                *number = if is_whole { number.round() } else { *number }.clamp(least, most);
                is_finite
            })
        };
        // A key with parameters has a number only at a place on its shape, and what is shown is shown as it is.
        let unsettled = self.slots.iter().find(|it| it.key.parameters.is_empty() && it.shown.is_empty() && !settle(it));
        if self.program.is_overworked() {
            self.refuse("", ErrorKind::TooLarge, TOO_MUCH_WORK);
            return None;
        }
        if let Some(slot) = unsettled {
            self.warn(slot.key.name, "is not a finite number (NaN or infinity), so it keeps its last good value");
            return None;
        }
        Some(Numbers { all: self.program.results(), form: self })
    }

    /// Reads the scene, and tells whether its numbers may differ from those of the last time.
    pub fn refresh(&mut self, scene: &Scene) -> bool {
        self.lists.iter_mut().fold(self.program.refresh(scene), |changed, list| list.refresh(scene) | changed)
    }

    /// The numbers as the scene is now.
    pub fn evaluate(&mut self, scene: &Scene) -> Option<Numbers<'_>> {
        self.program.refresh(scene);
        self.run(0)
    }

    /// The slot of a key, or else the first.
    fn slot(&self, key: &str) -> &Slot {
        self.slots.iter().find(|slot| slot.key.name == key).unwrap_or(&self.slots[0])
    }

    /// `vase.radius`, and its place.
    pub fn label(&self, key: &str) -> (String, Place) {
        let slot = self.slot(key);
        let name = match slot.key.name {
            _ if slot.key.is_definition => self.table.clone(),
            key if self.table.is_empty() => key.to_owned(),
            key => format!("{}.{key}", self.table),
        };
        (name, slot.place.clone())
    }

    /// Notes something wrong with a key, in spite of which the scene can be shown.
    pub fn warn(&mut self, key: &str, predicate: &str) {
        self.complain(key, predicate, ErrorKind::Invalid, false);
    }

    /// Notes something wrong with a key, for which a file is refused.
    pub fn refuse(&mut self, key: &str, kind: ErrorKind, predicate: &str) {
        self.complain(key, predicate, kind, true);
    }

    /// Only a form's first complaint is kept, so that it is told once.
    #[cold]
    fn complain(&mut self, key: &str, predicate: &str, kind: ErrorKind, is_fatal: bool) {
        if !std::mem::replace(&mut self.has_faulted, true) {
            let (name, place) = self.label(key);
            self.report(Fault { problem: Problem::new(place, format!("`{name}` {predicate}")).kind(kind), is_fatal });
        }
    }

    pub fn report(&mut self, fault: Fault) {
        self.fault = Some(Box::new(fault));
    }

    /// Whether any of its numbers was ever refused.
    pub fn has_faulted(&self) -> bool {
        self.has_faulted
    }

    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take().map(|fault| *fault)
    }
}
