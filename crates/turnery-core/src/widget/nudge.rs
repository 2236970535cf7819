//! Moving draggable objects, and those with gizmos, from the keyboard.

use glam::{Quat, Vec2, Vec3};

use super::{
    Action, Constraint, Controls, GizmoKind,
    changes::Property,
    constraint::{Freedom, plane_axes},
    history::Origin,
    keys::Arrow,
};
use crate::{
    camera::View,
    facade::Facade,
    graph::{Graph, Viewport},
    handle::ObjectId,
};

/// What one press of an arrow key does, where nothing snaps: about so many pixels, degrees, and a share of the scale.
const PIXELS: f32 = 8.0;
const DEGREES: f32 = 3.0;
const GROWTH: f32 = 0.05;

/// One way in which an object is free to go.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// A unit vector in its parent's space.
    axis: Vec3,
    /// That vector in the space of the view.
    pub seen: Vec3,
}

impl Way {
    fn new(graph: &Graph, view: &View, object: ObjectId, axis: Vec3) -> Self {
        Self { axis, seen: (view.view_from_world() * graph.parent_matrix(object)).transform_vector3(axis) }
    }

    /// Its ways: the one that runs more across the view is first. A hinge's is its axis.
    pub fn all(graph: &Graph, view: &View, object: ObjectId, freedom: Freedom) -> Vec<Self> {
        let axes = match freedom {
            Freedom::Axis(axis) | Freedom::Hinge(axis) => vec![axis],
            Freedom::Plane(normal) => plane_axes(normal).to_vec(),
            Freedom::ViewPlane => {
                let to_parent = graph.parent_matrix(object).inverse() * view.world_from_view;
                [Vec3::X, Vec3::Y].map(|axis| to_parent.transform_vector3(axis).normalize_or(axis)).to_vec()
            }
        };
        let mut ways: Vec<_> = axes.into_iter().map(|axis| Self::new(graph, view, object, axis)).collect();
        ways.sort_by(|a, b| b.seen.x.abs().total_cmp(&a.seen.x.abs()));
        ways
    }

    /// A round length along it that shows as a few pixels at a place in the world.
    fn stride(&self, view: &View, place: Vec3) -> f32 {
        let exact = PIXELS * view.pixel_size(place) / self.seen.length();
        let decade = 10f32.powf(exact.log10().floor());
        decade * [5.0, 2.0].into_iter().find(|&round| exact / decade >= round).unwrap_or(1.0)
    }
}

impl Controls {
    /// Offers a key to a movable object, and says whether it took it.
    pub(crate) fn nudge(&mut self, graph: &mut Graph, viewport: &Viewport, object: ObjectId, key: &str) -> bool {
        let view = viewport.view(graph.layer_of(object));
        let after = Arrow::of(key).and_then(|arrow| match self.draggable(object) {
            Some(constraint) => Some(nudged(graph, &view, object, constraint, arrow)),
            None => self.nudged_by_gizmo(graph, &view, object, arrow),
        });
        after.map(|after| self.move_by_hand(graph, object, after, Origin::Keys)).is_some()
    }

    /// Left and right are its X axis, up and down Y, and the page keys Z.
    fn nudged_by_gizmo(&self, graph: &Graph, view: &View, object: ObjectId, arrow: Arrow) -> Option<Property> {
        let (gizmo, data) = (self.gizmo_on(object)?, graph[object].data());
        let axis = Vec3::AXES[if arrow.steps.abs() > 1.0 { 2 } else { arrow.axis }];
        let step = |otherwise: f32| {
            Some(gizmo.get_snap()).filter(|&snap| snap > 0.0).unwrap_or(otherwise) * arrow.steps.signum() as f32
        };
        Some(match gizmo.kind() {
            GizmoKind::Translate => {
                let stride = Way::new(graph, view, object, axis).stride(view, place_of(graph, object));
                Property::Position(data.position + axis * step(stride))
            }
            GizmoKind::Rotate => Property::Rotation(
                (Quat::from_axis_angle(axis, step(DEGREES).to_radians()) * data.rotation).normalize(),
            ),
            GizmoKind::Scale => Property::Scale(data.scale * (Vec3::ONE + axis * step(GROWTH).max(-0.99))),
        })
    }

    /// Changes an object as one step of the history, and tells the program.
    pub(super) fn move_by_hand(&mut self, graph: &mut Graph, object: ObjectId, after: Property, origin: Origin) {
        let before = after.of(graph[object].data());
        if after.is_finite() && self.moves.set(graph, object, after) {
            self.record_move(graph, object, before, origin);
            self.actions.push(Action::Transform(object));
        }
    }
}

fn place_of(graph: &Graph, object: ObjectId) -> Vec3 {
    graph.world_matrix(object).translation.into()
}

/// It goes as nearly in the arrow's direction as it can. A hinge turns clockwise for right and up, as a dial does.
fn nudged(graph: &Graph, view: &View, object: ObjectId, constraint: Constraint, arrow: Arrow) -> Property {
    let (data, ways) = (graph[object].data(), Way::all(graph, view, object, constraint.freedom));
    let way = ways[arrow.axis.min(ways.len() - 1)];
    let step = |otherwise: f32| constraint.get_snap().map_or(otherwise, f32::abs) * arrow.steps as f32;
    if matches!(constraint.freedom, Freedom::Hinge(_)) {
        let amount = Vec2::X * step(DEGREES) * -way.seen.z.signum();
        return constraint.displace(Property::Rotation(data.rotation), [way.axis, Vec3::ZERO], amount);
    }
    // A way that lies square to the arrow goes rightward or upward for either, and else away from the eye.
    let leads = [way.seen[arrow.axis], way.seen[1 - arrow.axis], -way.seen.z];
    let lead = leads.into_iter().find(|lead| lead.abs() > 0.1 * way.seen.length()).unwrap_or(1.0);
    let amount = Vec2::X * step(way.stride(view, place_of(graph, object))) * lead.signum();
    constraint.displace(Property::Position(data.position), [way.axis, Vec3::ZERO], amount)
}
