//! Drawing the ends of a measurement to the corners and edges that the pointer is near.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2};

use crate::{
    facade::Facade,
    graph::Layer,
    math::Glam,
    pick::{Hit, Picker},
};

/// Two triangles whose normals have a greater cosine are one face, and the side between them is no edge.
const FLAT: f64 = 0.9995;

/// A triangle in the world.
#[derive(PartialEq)]
struct Triangle([DVec3; 3]);

impl Triangle {
    fn of(picker: &Picker, hit: &Hit) -> Option<Self> {
        let object = picker.graph.get(hit.object()).filter(|object| object.pick_proxy().is_none())?;
        let (arrays, world) =
            (&picker.graph.solid_of(object)?.data().arrays, picker.graph.world_matrix(hit.object()).as_daffine3());
        let corners = arrays.triangles[hit.triangle()?].map(|vertex| arrays.positions[vertex as usize]);
        Some(Self(corners.map(|corner| world.transform_point3(corner.as_dvec3()))))
    }

    fn normal(&self) -> DVec3 {
        (self.0[1] - self.0[0]).cross(self.0[2] - self.0[0]).normalize_or_zero()
    }

    /// Its sides, but for those across which another of these triangles carries the same face on.
    fn edges<'a>(&'a self, others: &'a [Self]) -> impl Iterator<Item = [DVec3; 2]> + 'a {
        let is_flat = move |side: &[DVec3; 2]| {
            let has_side = |other: &&Self| *other != self && side.iter().all(|end| other.0.contains(end));
            others.iter().filter(has_side).any(|other| other.normal().dot(self.normal()).abs() > FLAT)
        };
        (0..3).map(|start| [self.0[start], self.0[(start + 1) % 3]]).filter(move |side| !is_flat(side))
    }
}

/// The point of a segment that is nearest to the line through `origin` along a unit `direction`, or to `origin` itself
/// if that is zero.
fn nearest_on([from, to]: [DVec3; 2], origin: DVec3, direction: DVec3) -> DVec3 {
    let across = |vector: DVec3| vector - direction * vector.dot(direction);
    let (along, offset) = (across(to - from), across(origin - from));
    from.lerp(to, (offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
}

/// The corner within `reach` pixels, or else the point of an edge, or else the point under the pointer. On an edge, a
/// point straight across from the measurement's `start` comes first.
pub(super) fn snapped(picker: &Picker, pixel: Vec2, reach: f32, start: Option<DVec3>) -> Option<DVec3> {
    // The outer ring is beyond reach, so that it meets both sides of any edge within it.
    let ring = |share: f32| (0..24).map(move |step| Vec2::from_angle(step as f32 / 24.0 * TAU) * share * reach);
    let under = picker.content_at(pixel);
    let around = [0.3, 0.7, 1.0, 1.4].into_iter().flat_map(ring).filter_map(|offset| picker.content_at(pixel + offset));
    let mut triangles = Vec::new();
    for triangle in under.into_iter().chain(around).filter_map(|hit| Triangle::of(picker, &hit)) {
        if !triangles.contains(&triangle) {
            triangles.push(triangle);
        }
    }

    let view = picker.viewport.view(Layer::World);
    let nearest = |points: &mut dyn Iterator<Item = DVec3>| {
        let gaps = points.filter_map(|point| Some((view.project(point.as_vec3())?.distance(pixel), point)));
        gaps.filter(|&(gap, _)| gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    };
    let edges = || triangles.iter().flat_map(|triangle| triangle.edges(&triangles));
    let [origin, direction] = [view.ray(pixel).origin(), view.ray(pixel).direction()].map(|it| it.glam().as_dvec3());
    nearest(&mut edges().flatten())
        .or_else(|| nearest(&mut edges().filter_map(|edge| Some(nearest_on(edge, start?, DVec3::ZERO)))))
        .or_else(|| nearest(&mut edges().map(|edge| nearest_on(edge, origin, direction))))
        .or(under.map(|hit| hit.precise_point()))
}
