//! What can be read after the name of an object, a light, a list or the camera, and a dot.

use turnery_core::scene::ObjectId;

use super::{input::Input, types::Type};

/// A member's name, its type, and what it reads of its owner.
pub(super) type Member<Owner> = (&'static str, Type, fn(Owner) -> Input);

pub(super) const OF_OBJECT: &[Member<ObjectId>] = &[
    ("position", Type::Triple, Input::Position),
    ("hovered", Type::Bool, Input::Hovered),
    ("pressed", Type::Bool, Input::Pressed),
    ("hovered_index", Type::Number, Input::HoveredIndex),
];

pub(super) const OF_LIST: &[Member<usize>] = &[("selected", Type::Number, Input::Selected)];

/// The owners that every scene has. An object with such a name hides it.
pub(super) const BUILT_IN: &[(&str, &[Member<()>])] =
    &[("camera", &[("position", Type::Triple, |()| Input::Eye), ("look_at", Type::Triple, |()| Input::Target)])];

pub(super) fn find<Owner>(members: &[Member<Owner>], owner: Option<Owner>, name: &str) -> Option<(Input, Type)> {
    let (_, kind, input) = members.iter().find(|member| member.0 == name)?;
    Some((input(owner?), *kind))
}

pub(super) fn names<Owner>(members: &[Member<Owner>]) -> Vec<&'static str> {
    members.iter().map(|member| member.0).collect()
}

pub(super) fn of_built_in(owner: &str) -> &'static [Member<()>] {
    BUILT_IN.iter().find(|(name, _)| *name == owner).map_or(&[], |(_, members)| members)
}
