//! What belongs to one showing of a scene, and not to its content.

use glam::Vec2;

use super::ObjectId;
use crate::{
    error::{Diagnostic, Error, ErrorExt},
    ray::Ray,
};

/// The clock, the view's size and the state of the user's hands.
pub struct Session {
    /// Seconds on the scene's clock.
    pub time: f64,
    /// The view's size in logical pixels; both sides are positive.
    pub view_size: Vec2,
    /// The names of the keys that are held, letters in lower case.
    pub keys_down: Vec<String>,
    /// The object under the pointer.
    pub hovered: Option<ObjectId>,
    /// The object on which the pointer went down, until it comes up.
    pub pressed: Option<ObjectId>,
    /// The ray of the last click, and how far it went if it hit anything.
    pub last_pick: Option<(Ray, Option<f32>)>,
    /// Warnings that nobody has taken yet.
    pub warnings: Vec<Diagnostic>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            time: 0.0,
            view_size: Vec2::new(1280.0, 720.0),
            keys_down: Vec::new(),
            hovered: None,
            pressed: None,
            last_pick: None,
            warnings: Vec::new(),
        }
    }
}

impl Session {
    /// Notes a problem in spite of which the work goes on.
    pub fn warn(&mut self, problem: Error) {
        self.warnings.extend(problem.into_warnings());
    }
}
