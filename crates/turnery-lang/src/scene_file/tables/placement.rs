//! Where an object or a widget is.

use turnery_core::math::{Glam, Rotation};

use crate::scene_file::key::{Effect, Key, Kind::*, Sets, key, truth, vector};

pub(super) const PLACEMENT: &[Key] = &[
    key("parent", Text("a name"), "", "It moves with the object or the widget that has this name."),
    key("position", Vector, "[0, 0, 0]", "Its origin is here, in its parent's space.")
        .setting(Sets::Position)
        .does(Effect::Object(|object, x| object.position = vector(x))),
    key("rotation", Vector, "[0, 0, 0]", "It is turned by these degrees about its parent's X, then Y, then Z.")
        .setting(Sets::Pose)
        .does(Effect::Object(|object, x| object.rotation = Rotation::from(vector(x).to_array()).glam())),
    key("scale", Scale, "1", "It is stretched by these factors along its own axes.")
        .setting(Sets::Pose)
        .does(Effect::Object(|object, x| object.scale = vector(x))),
    key("visible", Bool, "true", "If this is false, it is hidden, and so are its children.")
        .does(Effect::Object(|object, x| object.visible = truth(x))),
];
