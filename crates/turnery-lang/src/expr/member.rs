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
    ("clicked", Type::Bool, Input::Clicked),
    ("angle", Type::Number, Input::Angle),
    ("matrix", Type::Matrix(4), Input::Matrix),
];

/// The members that hide a value whose name is the owner's, a dot and theirs. Any other is hidden by such a value, so
/// that no file changes its meaning when a member is added.
pub(super) const FIRST: [&str; 5] = ["position", "hovered", "pressed", "hovered_index", "look_at"];

pub(super) const OF_LIST: &[Member<usize>] = &[("selected", Type::Number, Input::Selected)];

pub(super) const OF_LIGHT: &[Member<String>] = &[
    ("view", Type::Matrix(4), |name| Input::View(Some(name))),
    ("projection", Type::Matrix(4), |name| Input::Projection(Some(name))),
];

const OF_CAMERA: &[Member<()>] = &[
    ("position", Type::Triple, |()| Input::Eye),
    ("look_at", Type::Triple, |()| Input::Target),
    ("up", Type::Triple, |()| Input::Up),
    ("view", Type::Matrix(4), |()| Input::View(None)),
    ("projection", Type::Matrix(4), |()| Input::Projection(None)),
];

const OF_POINTER: &[Member<()>] = &[
    ("position", Type::Pair, |()| Input::PointerPosition),
    ("pressed", Type::Bool, |()| Input::PointerPressed),
    ("point", Type::Triple, |()| Input::PointerPoint),
];

/// The owners that every scene has. An object with such a name hides it.
const BUILT_IN: &[(&str, &[Member<()>])] = &[("camera", OF_CAMERA), ("pointer", OF_POINTER)];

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
