//! What a key holds, and the Rust types that convert to it.

use std::{fmt, ops::RangeInclusive};

use turnery_core::{
    color::Color,
    math::{Rotation, Vector},
    scene::Value,
};

use super::Table;
use crate::source::Place;

/// What a key holds: a boolean, a number, text, a list or a table.
///
/// It converts from numbers, `bool`, strings, [`Color`], [`Vector`], [`Rotation`], [`Value`] and [`Table`], and, as a
/// list, from arrays, slices, vectors, inclusive ranges and tuples of those. Where a key takes a number, a vector, a
/// colour or a boolean, text is an expression: `(0, "90 * time", 0)` is a vector with one part that changes.
#[derive(Clone)]
pub struct Item {
    pub(crate) data: Data,
    pub(crate) place: Place,
}

#[derive(Clone)]
pub(crate) enum Data {
    Bool(bool),
    Number(f64),
    Text(String),
    /// As it was written. No key takes one.
    Date(String),
    List(Vec<Item>),
    Table(Box<Table>),
}

impl Item {
    pub(crate) fn new(data: Data) -> Self {
        Self { data, place: Place::nowhere() }
    }

    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(truth) = self.data { Some(truth) } else { None }
    }

    /// The number, if it is one, whole or not.
    pub fn as_number(&self) -> Option<f64> {
        if let Data::Number(number) = self.data { Some(number) } else { None }
    }

    /// The text, if it is text: a word, a name, a colour or an expression.
    pub fn as_text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The items, if it is a list, as a vector is.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Data::List(items) = &self.data { Some(items) } else { None }
    }

    /// The table, if it is one.
    pub fn as_table(&self) -> Option<&Table> {
        if let Data::Table(table) = &self.data { Some(table) } else { None }
    }

    /// Whether it is text, or a list with text in it.
    pub(crate) fn has_text(&self) -> bool {
        self.as_text().is_some() || self.as_list().is_some_and(|items| items.iter().any(Self::has_text))
    }

    /// The key of a value's table that it is short for.
    pub(crate) fn short_value_key(&self) -> &'static str {
        if self.has_text() { "formula" } else { "start" }
    }

    /// What it is, as a noun.
    pub(crate) fn described(&self) -> &'static str {
        match self.data {
            Data::Bool(_) => "a boolean",
            Data::Number(_) => "a number",
            Data::Text(_) => "text",
            Data::Date(_) => "a date",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        }
    }
}

/// Items are equal if they say the same, however and wherever they are written.
impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        match (&self.data, &other.data) {
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Number(a), Data::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Data::Text(a), Data::Text(b)) | (Data::Date(a), Data::Date(b)) => a == b,
            (Data::List(a), Data::List(b)) => a == b,
            (Data::Table(a), Data::Table(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.data {
            Data::Bool(truth) => truth.fmt(f),
            Data::Number(number) => number.fmt(f),
            Data::Text(text) => text.fmt(f),
            Data::Date(date) => f.write_str(date),
            Data::List(items) => items.fmt(f),
            Data::Table(table) => table.fmt(f),
        }
    }
}

impl From<bool> for Item {
    fn from(truth: bool) -> Self {
        Self::new(Data::Bool(truth))
    }
}

impl From<f64> for Item {
    fn from(number: f64) -> Self {
        Self::new(Data::Number(number))
    }
}

/// It keeps its digits, so that `0.1` is written as `0.1`.
impl From<f32> for Item {
    fn from(number: f32) -> Self {
        number.to_string().parse().unwrap_or(f64::NAN).into()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Item {
            fn from(number: $integer) -> Self {
                (number as f64).into()
            }
        }
    )*};
}
from_integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self::new(Data::Text(text))
    }
}

impl From<&String> for Item {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Item {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// `"#rrggbb"` if that is exact, and else `[r, g, b]`.
impl From<Color> for Item {
    fn from(color: Color) -> Self {
        let hex = color.to_string();
        if hex.parse() == Ok(color) {
            return hex.into();
        }
        // The way through linear light leaves noise in the last digit.
        color.to_rgb().map(|part| (f64::from(part) * 1e6).round() / 1e6).into()
    }
}

impl From<Vector> for Item {
    fn from(vector: Vector) -> Self {
        <[f32; 3]>::from(vector).into()
    }
}

/// Degrees about X, then Y, then Z.
impl From<Rotation> for Item {
    fn from(rotation: Rotation) -> Self {
        rotation.angles().map(|angle| (f64::from(angle) * 1e4).round() / 1e4).into()
    }
}

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        match value {
            Value::Bool(truth) => truth.into(),
            Value::Number(number) => number.into(),
            Value::Matrix2(rows) => rows.into(),
            Value::Matrix3(rows) => rows.into(),
            Value::Matrix4(rows) => rows.into(),
            Value::Text(_) => crate::expr::show_value(value).into(),
            vector => crate::expr::numbers(&vector).into_owned().into(),
        }
    }
}

impl From<Table> for Item {
    fn from(table: Table) -> Self {
        Self::new(Data::Table(Box::new(table)))
    }
}

impl<T: Into<Self>> FromIterator<T> for Item {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::new(Data::List(items.into_iter().map(Into::into).collect()))
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Item {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Self>> From<Vec<T>> for Item {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Self> + Clone> From<&[T]> for Item {
    fn from(items: &[T]) -> Self {
        items.iter().cloned().collect()
    }
}

/// Its two ends.
impl<T: Into<Self>> From<RangeInclusive<T>> for Item {
    fn from(range: RangeInclusive<T>) -> Self {
        range.into_inner().into()
    }
}

impl<A: Into<Self>, B: Into<Self>> From<(A, B)> for Item {
    fn from((a, b): (A, B)) -> Self {
        [a.into(), b.into()].into()
    }
}

impl<A: Into<Self>, B: Into<Self>, C: Into<Self>> From<(A, B, C)> for Item {
    fn from((a, b, c): (A, B, C)) -> Self {
        [a.into(), b.into(), c.into()].into()
    }
}
