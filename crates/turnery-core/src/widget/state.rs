//! The controls' share of a scene's state: setting widgets and movable objects by name, and putting them back.

use glam::{Vec2, Vec3};

use super::{
    Controls,
    changes::Property,
    constraint::{Freedom, plane_axes},
    history::Origin,
};
use crate::{
    facade::Facade,
    graph::Graph,
    handle::ObjectId,
    math::{Glam, Rotation},
    values::{Value, ValueId, Values},
};

impl Property {
    fn named(member: &str, vector: Vec3) -> Option<Self> {
        match member {
            "position" => Some(Self::Position(vector)),
            "rotation" => Some(Self::Rotation(Rotation::from(vector.to_array()).glam())),
            "scale" => Some(Self::Scale(vector)),
            _ => None,
        }
    }

    fn member(self) -> (&'static str, Vec3) {
        match self {
            Self::Position(position) => ("position", position),
            Self::Rotation(rotation) => ("rotation", Rotation::from_glam(rotation).angles().into()),
            Self::Scale(scale) => ("scale", scale),
        }
    }
}

/// Where the user had put objects at one moment.
#[derive(Default)]
pub(crate) struct Placements(Vec<(ObjectId, Property)>);

impl Controls {
    /// The value of each widget, and whether it springs back when let go.
    pub(crate) fn held_values(&self) -> impl Iterator<Item = (ValueId, bool)> {
        self.widgets.iter().map(|widget| (widget.value, widget.behavior.rest().is_some()))
    }

    pub(crate) fn has_shown_widget(&self, graph: &Graph) -> bool {
        self.widgets.iter().any(|widget| graph.is_shown(widget.root))
    }

    /// Writes a value. If a widget shows it, that is one step of the history, and the program hears of it.
    pub(crate) fn set_by_hand(&mut self, values: &mut Values, id: ValueId, value: Value) {
        match self.widgets.iter().find(|widget| widget.value == id) {
            Some(widget) => self.enter_value(values, widget.root, value),
            None => values.set(id, value),
        }
    }

    /// The movable object and the property that a name such as `lamp.position` means.
    fn transform_named(&self, graph: &Graph, name: &str, vector: Vec3) -> Option<(ObjectId, Property)> {
        let (object, member) = name.rsplit_once('.')?;
        Some((self.movable_named(graph, object)?, Property::named(member, vector)?))
    }

    /// What such a name holds.
    pub(crate) fn transform(&self, graph: &Graph, name: &str) -> Option<Vec3> {
        let (object, property) = self.transform_named(graph, name, Vec3::ZERO)?;
        Some(property.of(graph[object].data()).member().1)
    }

    /// Gives such a name the nearest value that a drag could reach.
    pub(crate) fn set_transform(&mut self, graph: &mut Graph, name: &str, vector: Vec3) {
        let Some((object, mut wanted)) = self.transform_named(graph, name, vector) else { return };
        if let Some(constraint) = self.draggable(object).filter(|_| self.gizmo_on(object).is_none()) {
            let now = graph[object].data().position;
            let (start, axes) = match (constraint.freedom, wanted) {
                (Freedom::Axis(axis), Property::Position(goal)) => {
                    (Property::Position(now.reject_from(axis) + goal.project_onto(axis)), [axis, Vec3::ZERO])
                }
                (Freedom::Plane(normal), Property::Position(goal)) => {
                    (Property::Position(now.project_onto(normal) + goal.reject_from(normal)), plane_axes(normal))
                }
                _ => (wanted, [Vec3::ZERO; 2]),
            };
            wanted = constraint.displace(start, axes, Vec2::ZERO);
        }
        self.move_by_hand(graph, object, wanted, Origin::Keys);
    }

    /// Where the user has put objects so far.
    pub(crate) fn placements(&self, graph: &Graph) -> Placements {
        let now = |(object, start): (ObjectId, Property)| Some((object, start.of(graph.get(object)?.data())));
        Placements(self.moves.starts().filter_map(now).collect())
    }

    /// Each property that the user has changed since `then`, as it was at that time.
    fn moved_since(&self, graph: &Graph, then: &Placements) -> Vec<(ObjectId, Property)> {
        let moved = self.moves.starts().filter_map(|(object, start)| {
            let data = graph.get(object)?.data();
            let known = then.0.iter().find(|(known, property)| *known == object && property.of(data) == start.of(data));
            let before = known.map_or(start, |&(_, property)| property);
            (before != before.of(data)).then_some((object, before))
        });
        moved.collect()
    }

    /// The names of those properties, with what they hold now.
    pub(crate) fn changed_transforms(&self, graph: &Graph, then: &Placements) -> Vec<(String, Vec3)> {
        let named = self.moved_since(graph, then).into_iter().filter_map(|(object, before)| {
            let (name, (member, vector)) = (graph[object].name(), before.of(graph[object].data()).member());
            (self.movable_named(graph, name) == Some(object)).then(|| (format!("{name}.{member}"), vector))
        });
        named.collect()
    }

    /// Puts those properties back.
    pub(crate) fn put_back(&mut self, graph: &mut Graph, then: &Placements) {
        for (object, before) in self.moved_since(graph, then) {
            self.move_by_hand(graph, object, before, Origin::Pointer);
        }
    }
}
