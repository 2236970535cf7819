//! Paths and tracks that expressions can call by name.

use std::{any::Any, sync::Arc};

/// A function from a number to one, two or three numbers; those past its width are ignored.
pub trait Curve: Any + Send + Sync {
    /// Its value.
    fn sample(&self, at: f64) -> [f64; 3];

    /// Its derivative.
    fn slope(&self, at: f64) -> [f64; 3];

    /// Whether it stays as it is from here on.
    fn has_ended(&self, at: f64) -> bool;
}

/// A curve of a scene file.
#[derive(Clone)]
pub struct NamedCurve {
    /// What expressions call it.
    pub name: String,
    /// How many numbers it gives.
    pub width: usize,
    /// Whether it takes seconds, so that its bare name stands for its value now.
    pub is_track: bool,
    /// Replaced whenever its keys move; `None` until they are first known.
    pub curve: Option<Arc<dyn Curve>>,
}
