//! Handles to widgets, and the types that they hold.

use std::marker::PhantomData;

use crate::{
    handle::ObjectId,
    values::{Value, ValueId},
};

/// A type that a widget can hold: `bool`, `f32`, `usize` or `[f32; 2]`.
pub trait WidgetValue: Stored {}

impl<T: Stored> WidgetValue for T {}

/// How a type is kept among a scene's values. Users' crates cannot name this trait.
pub trait Stored: Copy {
    #[doc(hidden)]
    fn from_value(value: Value) -> Option<Self>;
    #[doc(hidden)]
    fn into_value(self) -> Value;
}

/// The `f64` that is written with the same digits, so that `0.1` stays `0.1`.
pub(crate) fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

macro_rules! widget_value {
    ($type:ty, $pattern:pat => $read:expr, $this:ident => $write:expr) => {
        impl Stored for $type {
            fn from_value(value: Value) -> Option<Self> {
                if let $pattern = value { Some($read) } else { None }
            }
            fn into_value(self) -> Value {
                let $this = self;
                $write
            }
        }
    };
}
widget_value!(bool, Value::Bool(on) => on, on => Value::Bool(on));
widget_value!(f32, Value::Number(number) => number as f32, number => Value::Number(widen(number)));
widget_value!(usize, Value::Number(index) => index as usize, index => Value::Number(index as f64));
widget_value!([f32; 2], Value::Pair(pair) => pair.map(|number| number as f32), pair => Value::Pair(pair.map(widen)));

/// A handle to a widget that holds a `T`. Its value outlives the widget's removal. It means nothing in another scene,
/// or after a reload.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WidgetId<T> {
    root: ObjectId,
    pub(crate) value: ValueId,
    holds: PhantomData<T>,
}

impl<T> WidgetId<T> {
    pub(super) fn new(root: ObjectId, value: ValueId) -> Self {
        Self { root, value, holds: PhantomData }
    }

    /// The object at the widget's root, by which it is moved, hidden or removed.
    pub fn object(&self) -> ObjectId {
        self.root
    }
}
