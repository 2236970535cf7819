//! What a shape's builder is given: the numbers of its keys, its functions and its path.

use std::cell::Cell;

use turnery_core::{curve::Spline, text::Font};

use super::{
    form::Numbers,
    key::{number, truth},
};
use crate::expr::Dual;

pub(super) struct Recipe<'a> {
    pub numbers: Numbers<'a>,
    /// What its key `path` names.
    pub path: Option<&'a Spline>,
    /// The scene's.
    pub font: &'a Font,
    /// Whether a function has given finite numbers anywhere.
    pub has_good: Cell<bool>,
    /// The key of a function that somewhere has not.
    pub bad_key: Cell<Option<&'static str>>,
}

impl<'a> Recipe<'a> {
    pub fn new(numbers: Numbers<'a>, path: Option<&'a Spline>, font: &'a Font) -> Self {
        Self { numbers, path, font, has_good: Cell::new(false), bad_key: Cell::new(None) }
    }

    pub fn number(&self, key: &str) -> f32 {
        number(self.numbers.of(key))
    }

    pub fn truth(&self, key: &str) -> bool {
        truth(self.numbers.of(key))
    }

    /// The two counts of `segments`, if it is given or has a default.
    pub fn segments(&self) -> Option<[u32; 2]> {
        self.numbers.given("segments").map(|counts| [counts[0], counts[counts.len() - 1]].map(|count| count as u32))
    }

    /// A key with parameters, as a function from a place on the shape to its `N` numbers and their derivatives.
    pub fn function<const N: usize>(&self, key: &'static str) -> impl FnMut(&[f64]) -> [Dual; N] {
        let mut function = self.numbers.function::<N>(key);
        move |place| {
            let result = function.run(place);
            self.note(key, result.iter().all(|part| (part.value as f32).is_finite()));
            result
        }
    }

    /// Notes whether a key was finite at a place on the shape.
    pub fn note(&self, key: &'static str, is_finite: bool) {
        if is_finite { self.has_good.set(true) } else { self.bad_key.set(Some(key)) }
    }
}
