//! The types of expressions, and how their values are laid out as numbers.

use std::borrow::Cow;

use turnery_core::{scene::Value, values::text};

/// The most numbers in one value: those of a 4x4 matrix.
pub(crate) const MAX_WIDTH: usize = 16;

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Bool,
    Number,
    Pair,
    Triple,
    Quad,
    /// With this many rows, from 2 to 4, and as many columns. Its numbers go row by row.
    Matrix(usize),
    /// Held as the number that [`text`] gives it.
    Text,
}

impl Type {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Pair(_) => Self::Pair,
            Value::Triple(_) => Self::Triple,
            Value::Quad(_) => Self::Quad,
            Value::Matrix2(_) => Self::Matrix(2),
            Value::Matrix3(_) => Self::Matrix(3),
            Value::Matrix4(_) => Self::Matrix(4),
            Value::Text(_) => Self::Text,
            _ => Self::Number,
        }
    }

    /// The number or the vector with this many numbers.
    pub fn with_width(width: usize) -> Option<Self> {
        [Self::Number, Self::Pair, Self::Triple, Self::Quad].into_iter().find(|kind| kind.width() == width)
    }

    /// How many numbers it takes.
    pub fn width(self) -> usize {
        match self {
            Self::Bool | Self::Number | Self::Text => 1,
            Self::Pair => 2,
            Self::Triple => 3,
            Self::Quad => 4,
            Self::Matrix(size) => size * size,
        }
    }

    /// Whether it is a number, or a boolean, which can stand for one.
    pub fn is_scalar(self) -> bool {
        matches!(self, Self::Bool | Self::Number)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Pair | Self::Triple | Self::Quad)
    }

    /// The value of this type that the first numbers stand for.
    #[inline]
    pub fn value(self, numbers: &[f64]) -> Value {
        fn rows<const N: usize>(numbers: &[f64]) -> [[f64; N]; N] {
            std::array::from_fn(|row| std::array::from_fn(|column| numbers[row * N + column]))
        }
        match self {
            Self::Bool => Value::Bool(numbers[0] != 0.0),
            Self::Number => Value::Number(numbers[0]),
            Self::Pair => Value::Pair([numbers[0], numbers[1]]),
            Self::Triple => Value::Triple([numbers[0], numbers[1], numbers[2]]),
            Self::Quad => Value::Quad([numbers[0], numbers[1], numbers[2], numbers[3]]),
            Self::Matrix(2) => Value::Matrix2(rows(numbers)),
            Self::Matrix(3) => Value::Matrix3(rows(numbers)),
            Self::Matrix(_) => Value::Matrix4(rows(numbers)),
            Self::Text => Value::Text(text::with_number(numbers[0])),
        }
    }

    /// False, 0, zeros or no words.
    pub fn blank(self) -> Value {
        self.value(&[0.0; MAX_WIDTH])
    }

    /// Its name in a message.
    pub fn described(self) -> &'static str {
        match self {
            Self::Bool => "a boolean",
            Self::Number => "a number",
            Self::Pair => "a vector of 2",
            Self::Triple => "a vector of 3",
            Self::Quad => "a vector of 4",
            Self::Matrix(2) => "a 2x2 matrix",
            Self::Matrix(3) => "a 3x3 matrix",
            Self::Matrix(_) => "a 4x4 matrix",
            Self::Text => "text",
        }
    }
}

/// The numbers that stand for a value in a program.
#[inline]
pub(crate) fn numbers(value: &Value) -> Cow<'_, [f64]> {
    Cow::Borrowed(match value {
        Value::Bool(true) => &[1.0],
        Value::Number(number) => std::slice::from_ref(number),
        Value::Pair(pair) => pair,
        Value::Triple(triple) => triple,
        Value::Quad(quad) => quad,
        Value::Matrix2(rows) => rows.as_flattened(),
        Value::Matrix3(rows) => rows.as_flattened(),
        Value::Matrix4(rows) => rows.as_flattened(),
        Value::Text(words) => return Cow::Owned(vec![text::number_of(words)]),
        _ => &[0.0],
    })
}

/// A value in words, with each of its numbers as `number` writes it, and text as it is.
pub(crate) fn written(value: &Value, number: &dyn Fn(f64) -> String) -> String {
    let bracketed = |parts: Vec<String>| format!("[{}]", parts.join(", "));
    let vector = |parts: &[f64]| bracketed(parts.iter().copied().map(number).collect());
    match (value, Type::of(value)) {
        (Value::Bool(truth), _) => truth.to_string(),
        (Value::Number(value), _) => number(*value),
        (Value::Text(words), _) => (*words).to_owned(),
        (_, Type::Matrix(size)) => bracketed(numbers(value).chunks(size).map(vector).collect()),
        _ => vector(&numbers(value)),
    }
}
