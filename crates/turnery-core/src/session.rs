//! What belongs to one showing of a scene, and not to its content.

use glam::Vec2;
use rustc_hash::FxHashSet;

use crate::{
    error::{Diagnostic, Error, ErrorExt},
    handle::ObjectId,
    input::Modifiers,
    pointer::{PointerState, PointerTies},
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
    /// Where the pointer is, and what it does.
    pub pointer: PointerState,
    /// What goes by the pointer.
    pub pointer_ties: PointerTies,
    /// The object under the pointer.
    pub hovered: Option<ObjectId>,
    /// The object on which the pointer went down, until it comes up.
    pub pressed: Option<ObjectId>,
    /// Whether the last press was a finger's.
    pub uses_finger: bool,
    /// The ray of the last click, and how far it went if it hit anything.
    pub last_pick: Option<(Ray, Option<f32>)>,
    /// Warnings that nobody has taken yet.
    pub warnings: Vec<Diagnostic>,
    /// Whether a stage works it, so that slides ease as its clock runs.
    pub(crate) is_staged: bool,
    /// Whether a gesture or a key of the user's has moved the camera.
    pub(crate) user_moved_camera: bool,
    /// Whether the camera was set by name. Done while loading, that makes its home, and so counts as no move.
    pub was_camera_set: bool,
    /// Whether the one warning about text that was cut short has been given.
    pub(crate) has_warned_of_cut_text: bool,
    /// What is wrong with the formulas of which it has warned.
    pub(crate) formula_faults: FxHashSet<String>,
    /// The characters that no font has, of which it has warned.
    missing_characters: FxHashSet<char>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            time: 0.0,
            view_size: Vec2::new(1280.0, 720.0),
            keys_down: Vec::new(),
            pointer: PointerState::default(),
            pointer_ties: PointerTies::default(),
            hovered: None,
            pressed: None,
            uses_finger: false,
            last_pick: None,
            warnings: Vec::new(),
            is_staged: false,
            user_moved_camera: false,
            was_camera_set: false,
            has_warned_of_cut_text: false,
            formula_faults: FxHashSet::default(),
            missing_characters: FxHashSet::default(),
        }
    }
}

impl Session {
    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Modifiers {
        Modifiers::among(&self.keys_down)
    }

    /// Notes that text was cut short, unless that has been said: a scene may have thousands of copies of one label.
    pub fn warn_of_cut_text(&mut self, problem: Error) {
        if !std::mem::replace(&mut self.has_warned_of_cut_text, true) {
            self.warn(problem);
        }
    }

    /// Notes characters that no font has, and gives those that are yet to be warned of.
    pub fn note_missing(&mut self, characters: &[char]) -> Vec<char> {
        characters.iter().copied().filter(|&character| self.missing_characters.insert(character)).collect()
    }

    /// Notes a problem in spite of which the work goes on.
    pub fn warn(&mut self, problem: Error) {
        self.warnings.extend(problem.into_warnings());
    }
}
