//! Sets keys of a document, and keeps account of those that it set and those that it had to leave.

use turnery_core::{error::ErrorKind, scene::Scene};

use super::rounding::{is_near, shortest};
use crate::{
    diagnostic::Problem,
    document::{Data, Document, Item},
    expr::{evaluate, numbers},
    scene_file::origin::TableName,
};

pub(super) const ONLY_NUMBERS: &str = "only plain numbers are written over";

pub(super) struct Editor<'a> {
    pub scene: &'a Scene,
    pub document: Document,
    pub written: Vec<String>,
    pub omissions: Vec<Omission<'a>>,
}

/// A change that was not saved.
#[derive(PartialEq)]
pub(super) struct Omission<'a> {
    /// The key that is in the way, if there is one.
    pub key: Option<(&'a TableName, &'static str)>,
    pub message: String,
    pub help: &'static str,
}

impl Omission<'_> {
    pub fn problem(&self, document: &Document) -> Problem {
        let item = self.key.and_then(|(table, key)| table.get(document, key));
        let place = item.map_or(document.start(), |item| item.place.clone());
        Problem::new(place, &self.message).kind(ErrorKind::Unsupported).help(self.help)
    }
}

impl<'a> Editor<'a> {
    pub fn new(scene: &'a Scene, document: Document) -> Self {
        Self { scene, document, written: Vec::new(), omissions: Vec::new() }
    }

    pub fn item(&self, table: &TableName, key: &str) -> Option<&Item> {
        table.get(&self.document, key)
    }

    /// Whether a key that takes numbers has an expression for any of them.
    pub fn holds_expression(&self, table: &TableName, key: &str) -> bool {
        self.item(table, key).is_some_and(Item::has_text)
    }

    /// What a key comes to now, if it is given. One number stands for all.
    pub fn said<const N: usize>(&self, table: &TableName, key: &str) -> Option<[f64; N]> {
        match self.numbers(self.item(table, key)?)[..] {
            [all] => Some([all; N]),
            ref each => each.try_into().ok(),
        }
    }

    fn numbers(&self, item: &Item) -> Vec<f64> {
        match &item.data {
            Data::Bool(truth) => vec![f64::from(*truth)],
            Data::Number(number) => vec![*number],
            Data::List(items) => items.iter().flat_map(|item| self.numbers(item)).collect(),
            Data::Text(expression) => {
                evaluate(expression, self.scene).map_or(Vec::new(), |found| numbers(&found.value).into_owned())
            }
            Data::Date(_) | Data::Table(_) => Vec::new(),
        }
    }

    pub fn set(&mut self, table: &TableName, key: &str, item: Item) {
        if self.item(table, key) != Some(&item) {
            table.set(&mut self.document, key, item);
            self.written.push(format!("{table}.{key}"));
        }
    }

    /// Sets a key that takes numbers, unless it holds an expression. Tells whether it did.
    pub fn set_numbers(&mut self, table: &'a TableName, key: &'static str, item: Item) -> bool {
        let is_free = !self.holds_expression(table, key);
        if is_free {
            self.set(table, key, item);
        } else {
            let message = format!("`{table}.{key}` was not saved, as it holds an expression");
            self.omit(Omission { key: Some((table, key)), message, help: ONLY_NUMBERS });
        }
        is_free
    }

    pub fn omit(&mut self, omission: Omission<'a>) {
        if !self.omissions.contains(&omission) {
            self.omissions.push(omission);
        }
    }
}

/// The numbers to write in place of those that a file says, unless they are the same to within a tolerance. Those that
/// are the same are kept, and the others are as short as they can be.
pub(super) fn revised<const N: usize>(said: Option<[f64; N]>, now: [f64; N], tolerance: f64) -> Option<[f64; N]> {
    let part = |index: usize| match said {
        Some(said) if is_near(said[index], now[index], tolerance) => said[index],
        _ => shortest(now[index], tolerance),
    };
    let revised = std::array::from_fn(part);
    (Some(revised) != said && now.iter().all(|number| number.is_finite())).then_some(revised)
}
