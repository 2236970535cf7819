//! What an expression can read from a scene.

use turnery_core::{
    facade::Facade,
    scene::{ObjectId, Scene, Value, ValueId},
};

use super::list;

/// One thing that an expression reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Time,
    Value(ValueId),
    /// Whether the key with this name, in any letter case, is held.
    Key(String),
    /// Where the camera is.
    Eye,
    /// What the camera looks at.
    Target,
    /// In the world.
    Position(ObjectId),
    Hovered(ObjectId),
    Pressed(ObjectId),
    /// Which child of the object is under the pointer, or -1.
    HoveredIndex(ObjectId),
    /// How many children the object has.
    Count(ObjectId),
    /// How many items the list with this index has.
    Length(usize),
    /// Which of them is selected, or -1.
    Selected(usize),
}

impl Input {
    #[inline]
    pub fn read(&self, scene: &Scene) -> Value {
        let data = scene.data();
        let lineage = |id: Option<ObjectId>| id.into_iter().flat_map(|id| data.graph.lineage(id));
        match self {
            Self::Time => Value::Number(data.session.time),
            Self::Value(id) => data.values.get(*id),
            Self::Key(name) => Value::Bool(data.session.keys_down.iter().any(|key| key.eq_ignore_ascii_case(name))),
            Self::Eye => Value::Triple(data.camera.data().position.as_dvec3().to_array()),
            Self::Target => Value::Triple(data.camera.data().look_at.as_dvec3().to_array()),
            Self::Position(id) => Value::Triple(data.graph.world_matrix(*id).translation.as_dvec3().to_array()),
            Self::Hovered(id) => Value::Bool(lineage(data.session.hovered).any(|object| object.id() == *id)),
            Self::Pressed(id) => Value::Bool(lineage(data.session.pressed).any(|object| object.id() == *id)),
            Self::HoveredIndex(id) => {
                let child = lineage(data.session.hovered).find(|object| object.parent() == Some(*id));
                let index = child.and_then(|child| scene[*id].children().iter().position(|&other| other == child.id()));
                Value::Number(index.map_or(-1.0, |index| index as f64))
            }
            Self::Count(id) => Value::Number(scene.get(*id).map_or(0, |object| object.children().len()) as f64),
            Self::Length(index) => Value::Number(list::of(scene, *index).items.len() as f64),
            Self::Selected(index) => Value::Number(list::of(scene, *index).selected.map_or(-1.0, |item| item as f64)),
        }
    }
}
