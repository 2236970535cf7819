//! What a program is told about input.

use std::cell::Cell;

use glam::Vec2;

use crate::{
    handle::ObjectId,
    input::{Modifiers, PointerButton, held_name},
    pick::Hit,
    ray::Ray,
    values::Value,
    widget::{WidgetId, WidgetValue},
};

/// Where the pointer is, and what is under it.
#[derive(Clone, Debug)]
pub struct Pointer {
    pub(crate) pixel: Vec2,
    pub(crate) normalized: Vec2,
    pub(crate) ray: Ray,
    pub(crate) hit: Option<Hit>,
    pub(crate) button: Option<PointerButton>,
    pub(crate) object: Option<ObjectId>,
}

impl Pointer {
    /// From -1 to 1 across the view on both axes, with y up. A drag can go outside.
    pub fn position(&self) -> [f32; 2] {
        self.normalized.into()
    }

    /// In logical pixels from the view's top left.
    pub fn pixel(&self) -> [f32; 2] {
        self.pixel.into()
    }

    /// The ray from the camera through it.
    pub fn ray(&self) -> Ray {
        self.ray
    }

    /// The surface under it now. Things pinned to the view hide the scene, and give no hit.
    pub fn hit(&self) -> Option<&Hit> {
        self.hit.as_ref()
    }

    /// The button that began the gesture, from its press to its release.
    pub fn button(&self) -> Option<PointerButton> {
        self.button
    }

    /// The object on which the gesture began; between gestures, the one under the pointer.
    pub fn object(&self) -> Option<ObjectId> {
        self.object
    }
}

/// Something that the user did.
///
/// A gesture is `Press`; then `DragStart`, any number of `Drag`s and `DragEnd` if the pointer travelled; then
/// `Release`; then `Click` if it did not travel. One that is cancelled ends with `Cancel` instead. A gesture or a key
/// that a widget takes gives only `Change`. One on a gizmo is `GizmoStart`, any number of `Transform`s, and `GizmoEnd`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The pointer moved with no button down.
    Move(Pointer),
    /// A button or a finger went down.
    Press(Pointer),
    /// The pointer has travelled too far for a click. It is given as it was at the press.
    DragStart(Pointer),
    /// The pointer moved during a drag.
    Drag(Pointer),
    /// A drag is over.
    DragEnd(Pointer),
    /// The button came up.
    Release(Pointer),
    /// A press and a release in one place, on an object or on nothing.
    Click(Pointer),
    /// Follows the second of two quick `Click`s in one place.
    DoubleClick(Pointer),
    /// Escape, a second finger or the loss of focus ended the gesture.
    Cancel,
    /// The wheel turned by this many notches; positive is away from the user.
    Wheel(Pointer, f32),
    /// The pointer came over an object.
    Enter(ObjectId),
    /// The pointer left an object, which may have been removed.
    Leave(ObjectId),
    /// A key went down. Names are the DOM's, such as `a`, `A`, `Delete` and `ArrowLeft`, and `Space`.
    KeyDown(String),
    /// A held key repeated.
    KeyRepeat(String),
    /// A key came up.
    KeyUp(String),
    /// The user gave a new value to the widget with this root object.
    Change(ObjectId, Value),
    /// The user took hold of the gizmo on this object.
    GizmoStart(ObjectId),
    /// A gizmo, an undo or a redo changed this object's position, rotation or scale.
    Transform(ObjectId),
    /// The user let go of the gizmo on this object. If that cancelled the gesture, the object is back where it was.
    GizmoEnd(ObjectId),
    /// The user added, moved, selected or deleted a point of the list with this object, or undid that.
    Edit(ObjectId),
}

/// The clock and the input, for one call of a program's update function.
///
/// A window sleeps until the next input unless the function read the clock, or found a key held. So read
/// [`time`](Self::time) and [`elapsed`](Self::elapsed) only while something should move.
#[derive(Debug)]
pub struct Frame {
    pub(crate) time: f64,
    pub(crate) elapsed: f64,
    pub(crate) events: Vec<Event>,
    pub(crate) pointer: Option<Pointer>,
    pub(crate) keys_down: Vec<String>,
    pub(crate) wants_another: Cell<bool>,
    pub(crate) claimed: Cell<bool>,
}

impl Frame {
    /// Seconds on the scene's clock. Reading it asks for another frame.
    pub fn time(&self) -> f32 {
        self.wants_another.set(true);
        self.time as f32
    }

    /// Seconds since the last call, not counting sleep; it may be 0. Reading it asks for another frame.
    pub fn elapsed(&self) -> f32 {
        self.wants_another.set(true);
        self.elapsed as f32
    }

    /// What the user did since the last call, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The pointer, unless it is outside the view with no button down.
    pub fn pointer(&self) -> Option<&Pointer> {
        self.pointer.as_ref()
    }

    /// Whether a key is held; a letter's case does not matter. Finding it held asks for another frame.
    pub fn is_key_down(&self, name: &str) -> bool {
        let down = self.keys_down.contains(&held_name(name));
        self.wants_another.set(self.wants_another.get() || down);
        down
    }

    /// The modifier keys that were held for these events. Unlike [`Self::is_key_down`], it asks for no other frame.
    pub fn modifiers(&self) -> Modifiers {
        Modifiers::among(&self.keys_down)
    }

    /// A widget's new value, if the user changed it since the last call. A button gives `Some(true)` once a press.
    pub fn changed<T: WidgetValue>(&self, widget: WidgetId<T>) -> Option<T> {
        self.events.iter().rev().find_map(|event| match event {
            Event::Change(root, value) if *root == widget.object() => T::from_value(*value),
            _ => None,
        })
    }

    /// Takes the gesture in progress for the program: until its release it moves neither the camera nor a draggable
    /// object, and only sends events. Call it on [`Event::Press`], which always ends a frame's input.
    pub fn claim_gesture(&self) {
        self.claimed.set(true);
    }
}
