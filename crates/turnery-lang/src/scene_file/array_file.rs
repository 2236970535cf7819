//! The name of a `.npy` file, standing for a key's long list of numbers.

use std::sync::Arc;

use super::{
    entry::Entry,
    form::Form,
    key::{Key, Kind},
    loading::Loading,
};
use crate::{diagnostic::Problem, document::Item};

/// A file's numbers, which every table that names it shares.
#[derive(Clone)]
pub(super) struct SharedArray {
    shape: Vec<usize>,
    numbers: Arc<[f64]>,
}

impl Key {
    /// The file that it is given, if it takes one and is.
    pub fn array_file<'a>(&self, item: &'a Item) -> Option<&'a str> {
        item.as_text().filter(|text| self.takes_array && text.to_ascii_lowercase().ends_with(".npy"))
    }

    /// What is wrong with an array for it, if anything.
    fn fault_of(&self, SharedArray { shape, numbers }: &SharedArray) -> Option<String> {
        let width = match self.kind {
            Kind::List(Kind::Pair) => 2,
            Kind::List(_) => 3,
            _ => 1,
        };
        if *shape.get(1).unwrap_or(&1) != width {
            let found = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            let wanted = if width == 1 { "n".to_owned() } else { format!("n, {width}") };
            return Some(format!("takes an array of shape ({wanted}), but this has shape ({found})"));
        } else if numbers.is_empty() {
            return Some("is empty".to_owned());
        }
        let index = numbers.iter().position(|number| !(self.limits[0]..=self.limits[1]).contains(number))?;
        Some(format!("is limited to {}, but row {} holds {}", self.limits_described()?, index / width, numbers[index]))
    }
}

impl Loading<'_> {
    /// Gives a form the arrays that its keys name, and tells whether all are good.
    pub(super) fn attach_arrays(&mut self, entry: &Entry, form: &mut Form) -> bool {
        let mut is_sound = true;
        for (key, place) in form.slots.iter().map(|slot| (slot.key, &slot.place)) {
            let Some(name) = entry.item(key.name).and_then(|item| key.array_file(item)) else { continue };
            let load = |path: &String| {
                let array = self.assets.array(path)?;
                Ok(SharedArray { numbers: array.numbers().into(), shape: array.shape })
            };
            let array = self.arrays.entry(entry.home.path_of(name)).or_insert_with_key(load).clone();
            match self.asset(array, place).map(|array| (key.fault_of(&array), array)) {
                Some((None, array)) => form.arrays.push((key.name, array.numbers)),
                refused => {
                    let fault = refused.and_then(|(fault, _)| fault);
                    self.problems.extend(fault.map(|it| Problem::new(place.clone(), format!("`{}` {it}", key.name))));
                    is_sound = false;
                }
            }
        }
        is_sound
    }
}
