//! What an expression can read from a scene.

use turnery_core::{
    facade::Facade,
    scene::{ObjectId, Scene, Value, ValueId},
};

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Bool,
    Number,
    Pair,
    Triple,
}

impl Type {
    pub fn of(value: Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Pair(_) => Self::Pair,
            Value::Triple(_) => Self::Triple,
            _ => Self::Number,
        }
    }

    /// The numeric type with this many numbers.
    pub fn with_width(width: usize) -> Option<Self> {
        [Self::Number, Self::Pair, Self::Triple].into_iter().find(|kind| kind.width() == width)
    }

    /// How many numbers it takes.
    pub fn width(self) -> usize {
        match self {
            Self::Bool | Self::Number => 1,
            Self::Pair => 2,
            Self::Triple => 3,
        }
    }

    /// The value of this type that the first numbers stand for.
    pub fn value(self, numbers: &[f64]) -> Value {
        match self {
            Self::Bool => Value::Bool(numbers[0] != 0.0),
            Self::Number => Value::Number(numbers[0]),
            Self::Pair => Value::Pair([numbers[0], numbers[1]]),
            Self::Triple => Value::Triple([numbers[0], numbers[1], numbers[2]]),
        }
    }

    /// Its name in a message.
    pub fn described(self) -> &'static str {
        match self {
            Self::Bool => "a boolean",
            Self::Number => "a number",
            Self::Pair => "a vector of 2",
            Self::Triple => "a vector of 3",
        }
    }
}

/// The numbers of a value, padded with zeros.
pub(crate) fn numbers(value: Value) -> [f64; 3] {
    match value {
        Value::Bool(truth) => [f64::from(truth), 0.0, 0.0],
        Value::Number(number) => [number, 0.0, 0.0],
        Value::Pair([x, y]) => [x, y, 0.0],
        Value::Triple(triple) => triple,
        _ => [0.0; 3],
    }
}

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
}

impl Input {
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
        }
    }
}
