//! What the user has changed since the scene was loaded: for saving it, and for keeping it through a reload.

use glam::{Quat, Vec3};

use super::Controls;
use crate::{
    facade::{Facade, FacadeMut},
    graph::{Graph, ObjectData},
    handle::ObjectId,
    values::{Value, Values},
};

/// A named widget that no longer holds its start.
#[derive(Clone, Debug, PartialEq)]
pub struct ChangedValue {
    /// Its name.
    pub name: String,
    /// Its root object.
    pub widget: ObjectId,
    /// What it holds now.
    pub value: Value,
}

/// An object that the user has dragged or worked with a gizmo, even if that was undone. Whatever part of its transform
/// they touched is given as it is now, in its parent's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MovedObject {
    /// The object.
    pub object: ObjectId,
    /// Set if it was moved.
    pub position: Option<Vec3>,
    /// Set if it was turned.
    pub rotation: Option<Quat>,
    /// Set if it was scaled.
    pub scale: Option<Vec3>,
}

/// The one part of an object's transform that a gesture changes. The others may be animated meanwhile.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Property {
    Position(Vec3),
    Rotation(Quat),
    Scale(Vec3),
}

impl Property {
    /// The same property, as an object has it.
    pub fn of(self, object: &ObjectData) -> Self {
        match self {
            Self::Position(_) => Self::Position(object.position),
            Self::Rotation(_) => Self::Rotation(object.rotation),
            Self::Scale(_) => Self::Scale(object.scale),
        }
    }

    pub fn is_finite(self) -> bool {
        match self {
            Self::Position(vector) | Self::Scale(vector) => vector.is_finite(),
            Self::Rotation(rotation) => rotation.is_finite(),
        }
    }

    fn apply_to(self, object: &mut ObjectData) {
        match self {
            Self::Position(position) => object.position = position,
            Self::Rotation(rotation) => object.rotation = rotation,
            Self::Scale(scale) => object.scale = scale,
        }
    }
}

#[derive(Clone)]
struct Move {
    /// Finds nothing while this version of the scene lacks the name.
    object: ObjectId,
    name: String,
    /// What the scene had before the user first changed it.
    start: Property,
    /// What the user made of it last.
    latest: Property,
}

/// One entry for each property of each object that the user has changed.
#[derive(Default)]
pub(super) struct Moves(Vec<Move>);

impl Moves {
    /// Sets a property on the user's behalf, and says whether that changed it.
    pub fn set(&mut self, graph: &mut Graph, id: ObjectId, latest: Property) -> bool {
        let Some(start) = graph.get(id).map(|object| latest.of(object.data())).filter(|&start| start != latest) else {
            return false;
        };
        let object = graph[id].data_mut();
        latest.apply_to(object);
        match self.0.iter_mut().find(|known| known.object == id && known.latest.of(object) == latest) {
            Some(known) => known.latest = latest,
            None => self.0.push(Move { object: id, name: object.name.clone(), start, latest }),
        }
        true
    }

    /// Each property that was changed, with what it was before.
    pub fn starts(&self) -> impl Iterator<Item = (ObjectId, Property)> {
        self.0.iter().map(|known| (known.object, known.start))
    }
}

impl Controls {
    /// The widgets whose values are worth saving, in the order of adding.
    pub fn changed_values(&self, values: &Values) -> Vec<ChangedValue> {
        let changed = self.widgets.iter().filter_map(|widget| {
            let (name, value) = (&widget.settings.name, values.get(widget.value));
            let is_kept = widget.behavior.rest().is_none() && values.find(name) == Some(widget.value);
            (is_kept && value != values.initial(widget.value)).then(|| ChangedValue {
                name: name.clone(),
                widget: widget.root,
                value,
            })
        });
        changed.collect()
    }

    /// The objects that the user has moved, in the order of their first moves.
    pub fn moved_objects(&self, graph: &Graph) -> Vec<MovedObject> {
        let mut moved: Vec<MovedObject> = Vec::new();
        for known in &self.moves.0 {
            let Some(object) = graph.get(known.object) else { continue };
            let index = moved.iter().position(|entry| entry.object == known.object).unwrap_or_else(|| {
                moved.push(MovedObject { object: known.object, ..MovedObject::default() });
                moved.len() - 1
            });
            match known.latest.of(object.data()) {
                Property::Position(position) => moved[index].position = Some(position),
                Property::Rotation(rotation) => moved[index].rotation = Some(rotation),
                Property::Scale(scale) => moved[index].scale = Some(scale),
            }
        }
        moved
    }

    /// The object with this name that the user can move, if there is just one.
    pub(super) fn movable_named(&self, graph: &Graph, name: &str) -> Option<ObjectId> {
        let movable = self.draggables.keys().copied().chain(self.gizmos.iter().map(|gizmo| gizmo.target));
        let mut named = movable.filter(|&id| !name.is_empty() && graph.get(id).is_some_and(|it| it.name() == name));
        named.next().filter(|&first| named.all(|other| other == first))
    }

    /// Takes over, by name, the moves and the history of an earlier version of the scene.
    ///
    /// As with values, an edit of where an object starts wins, and a name that this version lacks is remembered.
    pub(crate) fn carry_over(&mut self, graph: &mut Graph, old: &Self, old_graph: &Graph) {
        for known in old.moves.0.iter().filter(|known| !known.name.is_empty()) {
            // What the scene itself has moved since is no longer the user's.
            if old_graph.get(known.object).is_some_and(|object| known.latest.of(object.data()) != known.latest) {
                continue;
            }
            let Some(id) = self.movable_named(graph, &known.name) else {
                self.moves.0.push(known.clone());
                continue;
            };
            if known.start.of(graph[id].data()) == known.start {
                known.latest.apply_to(graph[id].data_mut());
                self.moves.0.push(Move { object: id, ..known.clone() });
            }
        }
        self.points.carry_over(&old.points);
        self.history = old.history.retargeted(self, graph);
    }
}
