//! What the files that a scene shows say of themselves.

use crate::math::Up;

/// One of a model's animations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// May be empty.
    pub name: String,
    /// In seconds.
    pub duration: f64,
}

/// A joint of a robot that moves, and that mimics no other. The scene has a value of its name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// Its name.
    pub name: String,
    /// How it moves.
    pub kind: JointKind,
    /// Its limits, in degrees or metres.
    pub range: [f64; 2],
}

/// How a joint moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// It turns between limits.
    Revolute,
    /// It turns freely.
    Continuous,
    /// It slides.
    Prismatic,
}

/// What the files that a scene shows say of themselves.
#[derive(Default)]
pub struct Provenance {
    /// The axis of a model that was turned upward, if it is shown by itself.
    pub up: Option<Up>,
    /// Whether that is a guess, by which no export should be turned.
    pub is_up_guessed: bool,
    /// Its unit of length in metres, if that is known.
    pub unit: Option<f64>,
    /// Those of all models, each once.
    pub animations: Vec<Animation>,
    /// Likewise.
    pub joints: Vec<Joint>,
}

impl Provenance {
    /// Lists an animation, unless it is listed.
    pub fn note_animation(&mut self, name: &str, duration: f64) {
        if !self.animations.iter().any(|known| known.name == name && known.duration == duration) {
            self.animations.push(Animation { name: name.to_owned(), duration });
        }
    }

    /// Lists a joint, unless one of its name is listed.
    pub fn note_joint(&mut self, name: &str, kind: JointKind, range: [f64; 2]) {
        if !self.joints.iter().any(|known| known.name == name) {
            self.joints.push(Joint { name: name.to_owned(), kind, range });
        }
    }
}
