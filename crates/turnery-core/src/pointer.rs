//! The pointer as a scene file's expressions read it, whether it is a mouse or a finger.

use glam::{Vec2, Vec3};

use crate::{handle::ObjectId, ray::Ray};

/// What is known of the pointer. When it leaves the view, or a finger lifts, its place stays as it last was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointerState {
    /// From -1 to 1 across the view on both axes, with y up.
    pub position: Vec2,
    /// The ray through it, once it has been over the view.
    pub ray: Option<Ray>,
    /// The last point of a surface that it was over.
    pub point: Vec3,
    /// Whether the main button or a finger is down, on anything but a widget or a gizmo.
    pub is_pressed: bool,
    /// Set only for the moment of a click on an object or a widget.
    pub clicked: Option<ObjectId>,
}

/// The objects that a scene file ties to the pointer. Their descendants count too.
#[derive(Default)]
pub struct PointerTies {
    /// Those whose clicks are read, so that a click on one does nothing else.
    pub clickable: Vec<ObjectId>,
    /// Those that are placed by the point under the pointer. It passes through them, or they would climb its ray.
    pub followers: Vec<ObjectId>,
}
