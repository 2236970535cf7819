//! What a list holds, and the edits that keep its points and their numbers in step.

use std::sync::Arc;

use glam::DVec3;

use super::PointListData;
use crate::values::{Value, ValueId, Values};

/// A list at one moment. Clones share their memory, and an edit makes new arrays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    /// Finite points.
    pub positions: Arc<[DVec3]>,
    /// For each kept value, a number for each point.
    pub columns: Vec<Arc<[f64]>>,
    /// The index of the selected point.
    pub selected: Option<usize>,
}

impl Contents {
    /// Whether the two differ in more than their selections.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.positions != other.positions || self.columns != other.columns
    }
}

/// A widget's value, of which each point keeps its own. The widget shows and sets that of the selected point.
#[derive(Clone, Debug)]
pub struct KeptValue {
    /// The widget's name.
    pub name: String,
    /// Its value.
    pub id: ValueId,
    /// What the widget held when it was last looked at, which a new point takes.
    shown: f64,
    /// The point that it then stood for, and that point's number.
    source: Option<(usize, f64)>,
}

fn number_of(value: Value) -> f64 {
    match value {
        Value::Bool(is_on) => is_on.into(),
        Value::Number(number) => number,
        _ => 0.0,
    }
}

fn edited<T: Clone>(items: &[T], edit: impl FnOnce(&mut Vec<T>)) -> Arc<[T]> {
    let mut items = items.to_vec();
    edit(&mut items);
    items.into()
}

impl PointListData {
    /// Gives each point a value of a widget's for its own: these, and for any further points what the widget holds.
    pub fn keep(&mut self, name: &str, id: ValueId, values: &Values, start: &[f64]) {
        let shown = number_of(values.get(id));
        self.kept.push(KeptValue { name: name.to_owned(), id, shown, source: None });
        self.contents.columns.push(edited(start, |column| column.resize(self.contents.positions.len(), shown)));
        self.start = self.contents.clone();
    }

    /// The index of the column that keeps the value with this name.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        self.kept.iter().position(|kept| kept.name == name)
    }

    /// Replaces the points. Each keeps the numbers of the one that had its index.
    pub fn replace_positions(&mut self, positions: &[DVec3]) {
        let Contents { columns, selected, .. } = &mut self.contents;
        for (column, kept) in columns.iter_mut().zip(&self.kept) {
            *column = edited(column, |column| column.resize(positions.len(), kept.shown));
        }
        *selected = selected.filter(|&index| index < positions.len());
        self.contents.positions = positions.into();
    }

    /// Replaces the numbers of as many points as both have.
    pub fn replace_column(&mut self, index: usize, numbers: &[f64]) {
        let column = &mut self.contents.columns[index];
        *column = edited(column, |column| column.iter_mut().zip(numbers).for_each(|(old, new)| *old = *new));
    }

    pub(super) fn len(&self) -> usize {
        self.contents.positions.len()
    }

    pub(super) fn can_grow(&self) -> bool {
        self.adding != super::Adding::None && self.len() < self.limits[1]
    }

    pub(super) fn can_shrink(&self) -> bool {
        self.len() > self.limits[0]
    }

    /// Adds a point, and selects it.
    pub(super) fn insert(&mut self, index: usize, position: DVec3) {
        let Contents { positions, columns, selected } = &mut self.contents;
        *positions = edited(positions, |positions| positions.insert(index, position));
        for (column, kept) in columns.iter_mut().zip(&self.kept) {
            *column = edited(column, |column| column.insert(index, kept.shown));
        }
        *selected = Some(index);
    }

    /// Takes a point out, and selects none.
    pub(super) fn remove(&mut self, index: usize) {
        let Contents { positions, columns, selected } = &mut self.contents;
        *positions = edited(positions, |positions| _ = positions.remove(index));
        for column in columns {
            *column = edited(column, |column| _ = column.remove(index));
        }
        *selected = None;
    }

    /// Moves a point, if it is there still.
    pub(super) fn move_point(&mut self, index: usize, position: DVec3) {
        if position.as_vec3().is_finite() && self.contents.positions.get(index).is_some_and(|&old| old != position) {
            self.contents.positions = edited(&self.contents.positions, |positions| positions[index] = position);
        }
    }

    /// The contents as they would be if the selected point had another number for a widget's value.
    pub(in crate::widget) fn with_kept(&self, id: ValueId, value: Value) -> Option<Contents> {
        let (column, point) = (self.kept.iter().position(|kept| kept.id == id)?, self.contents.selected?);
        let mut contents = self.contents.clone();
        contents.columns[column] = edited(&contents.columns[column], |numbers| numbers[point] = number_of(value));
        Some(contents)
    }

    /// Expressions read the points as `NAME`, and each column as `NAME.WIDGET`.
    pub(super) fn publish(&self, values: &mut Values) {
        let Contents { positions, columns, selected } = &self.contents;
        let points = values.list_mut(&self.name, 3);
        (points.items, points.selected) = (positions.clone(), *selected);
        for (column, kept) in columns.iter().zip(&self.kept) {
            let numbers = values.list_mut(&format!("{}.{}", self.name, kept.name), 1);
            if !numbers.items.iter().map(|item| item.x).eq(column.iter().copied()) {
                numbers.items = column.iter().map(|&number| DVec3::X * number).collect();
            }
        }
    }

    /// A widget shows the number of a point that has just been selected or changed. Otherwise it sets that number.
    pub(super) fn exchange_kept(&mut self, values: &mut Values) {
        let Contents { columns, selected, .. } = &mut self.contents;
        for (column, kept) in columns.iter_mut().zip(&mut self.kept) {
            let (value, source) = (values.get(kept.id), selected.map(|index| (index, column[index])));
            match source {
                Some((_, number)) if source != kept.source => {
                    let is_switch = matches!(value, Value::Bool(_));
                    values.set(kept.id, if is_switch { Value::Bool(number != 0.0) } else { Value::Number(number) });
                }
                Some((index, _)) if number_of(value) != kept.shown => {
                    *column = edited(column, |column| column[index] = number_of(value));
                }
                _ => {}
            }
            (kept.shown, kept.source) = (number_of(values.get(kept.id)), selected.map(|index| (index, column[index])));
        }
    }
}
