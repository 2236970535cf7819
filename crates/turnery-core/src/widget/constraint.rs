//! The ways in which a dragged thing may move.

use std::ops::RangeInclusive;

use glam::{Quat, Vec2, Vec3};

use super::{Controls, WidgetKind, changes::Property};
use crate::{
    facade::Facade,
    graph::Graph,
    handle::ObjectId,
    math::{Glam, Vector, vec3},
    values::Values,
};

/// Where a drag may take an object or a [`Grip`](super::Grip). Directions are in the space of the object's parent.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene, widget::Constraint};
/// let mut scene = Scene::new();
/// let bead = scene.add(Mesh::sphere(0.1)).id();
/// scene.set_draggable(bead, Constraint::axis([1.0, 0.0, 0.0]).limits(-2.0..=2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Constraint {
    pub(super) freedom: Freedom,
    pub(super) limits: Option<[f32; 2]>,
    step: Option<f32>,
}

/// Directions are of unit length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Freedom {
    ViewPlane,
    Plane(Vec3),
    Axis(Vec3),
    Hinge(Vec3),
}

/// Two unit vectors across `normal`, the second a quarter turn anticlockwise from the first. They are coordinate axes
/// if the normal is one, and X and Y if it is Z.
pub(super) fn plane_axes(normal: Vec3) -> [Vec3; 2] {
    let first = if normal.x.abs() < 0.9 { Vec3::X } else { Vec3::Y }.reject_from_normalized(normal).normalize();
    [first, normal.cross(first)]
}

impl Constraint {
    pub(super) fn new(freedom: Freedom) -> Self {
        Self { freedom, limits: None, step: None }
    }

    /// In the plane that faces the camera.
    pub fn view_plane() -> Self {
        Self::new(Freedom::ViewPlane)
    }

    /// In the plane with this normal.
    pub fn plane(normal: impl Into<[f32; 3]>) -> Self {
        Self::new(Freedom::Plane(vec3(normal).normalize_or(Vec3::Y)))
    }

    /// Along this direction.
    pub fn axis(direction: impl Into<[f32; 3]>) -> Self {
        Self::new(Freedom::Axis(vec3(direction).normalize_or(Vec3::X)))
    }

    /// Turning about this axis through its own origin, anticlockwise as seen from the axis's tip.
    pub fn hinge(axis: impl Into<[f32; 3]>) -> Self {
        Self::new(Freedom::Hinge(vec3(axis).normalize_or(Vec3::Z)))
    }

    /// Keeps each free coordinate of the position, or a hinge's angle in degrees, between two ends.
    pub fn limits(mut self, limits: RangeInclusive<f32>) -> Self {
        self.limits = Some(limits.into_inner().into()).filter(|[from, to]: &[f32; 2]| (to - from).is_finite());
        self
    }

    /// Snaps each free coordinate, or a hinge's angle in degrees, to multiples of `step`. A grip has its own `step`.
    pub fn snap(mut self, step: f32) -> Self {
        self.step = Some(step).filter(|step| step.is_normal());
        self
    }

    /// The normal, if it keeps to a plane other than that of the view.
    pub fn get_plane(&self) -> Option<Vector> {
        if let Freedom::Plane(normal) = self.freedom { Some(Vector::from_glam(normal)) } else { None }
    }

    /// The direction, if it keeps to a line.
    pub fn get_axis(&self) -> Option<Vector> {
        if let Freedom::Axis(direction) = self.freedom { Some(Vector::from_glam(direction)) } else { None }
    }

    /// The axis, if it is a hinge.
    pub fn get_hinge(&self) -> Option<Vector> {
        if let Freedom::Hinge(axis) = self.freedom { Some(Vector::from_glam(axis)) } else { None }
    }

    /// Its two ends, if it has any.
    pub fn get_limits(&self) -> Option<RangeInclusive<f32>> {
        self.limits.map(|[from, to]| from..=to)
    }

    /// Its step, if it snaps.
    pub fn get_snap(&self) -> Option<f32> {
        self.step
    }

    /// The allowed coordinate nearest to this one.
    pub(super) fn allow(&self, coordinate: f32) -> f32 {
        let snapped = self.step.map_or(coordinate, |step| (coordinate / step).round() * step);
        self.limits.map_or(snapped, |[from, to]| snapped.clamp(from.min(to), from.max(to)))
    }

    /// The twist of the swing-twist decomposition, in degrees, taken within half a turn of the limits' middle.
    fn twist(&self, rotation: Quat, axis: Vec3) -> f32 {
        let twist = 2.0 * rotation.xyz().dot(axis).atan2(rotation.w).to_degrees();
        let middle = self.limits.map_or(0.0, |[from, to]| from.midpoint(to));
        twist - 360.0 * ((twist - middle) / 360.0).round()
    }

    /// A position, or a hinge's rotation, moved on by what a tracker has measured along `axes`.
    pub(super) fn displace(&self, start: Property, axes: [Vec3; 2], amount: Vec2) -> Property {
        let slide = |position: Vec3, axis: Vec3, distance: f32| {
            position + axis * (self.allow(position.dot(axis) + distance) - position.dot(axis))
        };
        match (self.freedom, start) {
            (Freedom::ViewPlane, Property::Position(position)) => {
                Property::Position((position + axes[0] * amount.x + axes[1] * amount.y).map(|x| self.allow(x)))
            }
            (Freedom::Plane(_), Property::Position(position)) => {
                Property::Position(slide(slide(position, axes[0], amount.x), axes[1], amount.y))
            }
            (Freedom::Axis(axis), Property::Position(position)) => Property::Position(slide(position, axis, amount.x)),
            (Freedom::Hinge(axis), Property::Rotation(rotation)) => {
                let twist = self.twist(rotation, axis);
                let turn = self.allow(twist + amount.x) - twist;
                Property::Rotation((Quat::from_axis_angle(axis, turn.to_radians()) * rotation).normalize())
            }
            _ => start,
        }
    }
}

impl Controls {
    pub(crate) fn draggable(&self, object: ObjectId) -> Option<Constraint> {
        self.draggables.get(&object).copied()
    }

    /// Notes what an object's angle is measured about, whether or not it can be dragged just now.
    pub fn set_hinge(&mut self, object: ObjectId, constraint: Constraint) {
        match constraint.freedom {
            Freedom::Hinge(_) => self.hinges.insert(object, constraint),
            _ => self.hinges.remove(&object),
        };
    }

    /// The degrees by which an object or a grip is turned on its hinge.
    pub(crate) fn angle(&self, graph: &Graph, values: &Values, object: ObjectId) -> Option<f32> {
        if let Some(widget) = self.widget(object)
            && let WidgetKind::Grip(Constraint { freedom: Freedom::Hinge(_), limits: Some([from, to]), .. }) =
                widget.behavior.kind()
        {
            return Some(from + (to - from) * widget.settings.fractions(values.get(widget.value))[0] as f32);
        }
        let hinge = self.hinges.get(&object)?;
        Some(hinge.twist(graph.get(object)?.data().rotation, hinge.get_hinge()?.glam()))
    }

    pub(crate) fn set_draggable(&mut self, object: ObjectId, constraint: Option<Constraint>) {
        if let Some(constraint) = constraint {
            self.set_hinge(object, constraint);
        }
        match constraint {
            Some(constraint) => self.draggables.insert(object, constraint),
            None => self.draggables.remove(&object),
        };
    }
}
