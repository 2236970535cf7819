//! Fitting shadow frusta to what casts shadows.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    Frustum, Shadow, ShadowMap,
    batching::{Item, Sides, depth_span},
};
use crate::{
    camera::View,
    facade::Facade,
    light::{LightData, LightKind},
    math::{Aabb, Glam, Rotation, Upright},
};

/// The largest side of a shadow map, in texels.
pub const MAX_SHADOW_RESOLUTION: u32 = 4096;
/// The tangent of half a cube face's field of view: over 1, so that a penumbra can reach past the face's edge.
const FACE_EXTENT: f32 = 1.15;
/// The tangent of the widest half angle that one map covers, 80 degrees.
const WIDEST_EXTENT: f32 = 5.67;

/// The items of a layer that cast shadows.
pub(super) struct Casters<'a> {
    items: Vec<(&'a Item<'a>, u64)>,
    receivers: Aabb,
    upright: Upright,
}

impl<'a> Casters<'a> {
    pub fn new(items: &'a [Item<'a>], upright: Upright) -> Self {
        let receivers =
            items.iter().filter(|item| item.receives_shadow).map(Item::bounds).fold(Aabb::EMPTY, Aabb::union);
        let items = items.iter().filter(|item| item.casts_shadow).map(|item| (item, item.shadow_hash())).collect();
        Self { items, receivers, upright }
    }

    /// Whether an item is a floor or wall with nothing behind it to shadow. A map fitted to it would waste its texels.
    fn is_backdrop(&self, item: &Item, light: &LightData, direction: Vec3) -> bool {
        let bounds = item.bounds();
        let (axis, longest) = (bounds.size().min_position(), bounds.size().max_element());
        let toward_light =
            if light.kind == LightKind::Directional { -direction } else { light.position - bounds.center() };
        let behind = if toward_light[axis] > 0.0 {
            bounds.min[axis] - self.receivers.min[axis]
        } else {
            self.receivers.max[axis] - bounds.max[axis]
        };
        // Two triangles, or a box's twelve, cannot shadow themselves.
        item.mesh.data().arrays.triangles.len() <= 12 && bounds.size()[axis] < 0.1 * longest && behind <= 1e-4 * longest
    }

    /// The shadow of a light that is already in the layer's space, unless nothing casts one.
    pub fn shadow(&self, light: &LightData, direction: Vec3, default_resolution: u32) -> Option<Shadow> {
        let all = || self.items.iter().map(|(item, _)| *item);
        // Someone who sets the bias wants to see what it does to the floor.
        let mut subjects: Vec<_> =
            all().filter(|item| light.bias.is_some() || !self.is_backdrop(item, light, direction)).collect();
        if subjects.is_empty() {
            subjects.extend(all());
        }
        let bounds = subjects.iter().map(|item| item.bounds()).reduce(Aabb::union)?;
        let size = Vec2::splat(light.resolution.unwrap_or(default_resolution).clamp(4, MAX_SHADOW_RESOLUTION) as f32);
        let spread = 0.1 * light.softness.clamp(0.0, 10.0);

        let axes = orientation(direction, self.upright);
        let views = match light.kind {
            LightKind::Directional => vec![parallel_view(light, direction, axes, bounds, spread, size)],
            LightKind::Spot => vec![cone_view(light, axes, bounds, spread, size)],
            LightKind::Point => [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z]
                .map(|axis| square_view(light.position, orientation(axis, Upright::default()), FACE_EXTENT, true, size))
                .to_vec(),
        };
        let maps = views.into_iter().map(|view| {
            let sides = Sides::new(&view, 0.0);
            // A cube's faces share one depth range, so theirs goes by the distance.
            let [near, far] = match light.kind {
                LightKind::Point => distance_span(light.position, all()),
                _ => depth_span(&view, all().filter(|item| sides.may_hold(item))),
            };
            let [subject_near, subject_far] = match light.kind {
                LightKind::Point => distance_span(light.position, subjects.iter().copied()),
                _ => depth_span(&view, subjects.iter().copied()),
            };
            // The far plane reaches the floor under the subjects, but not the horizon.
            let far = far.min(subject_far + 2.0 * bounds.size().length()).max(subject_far).max(1e-12) * 1.01;
            let far = light.far.filter(|&far| far > 0.0).unwrap_or(far);
            let fitted_near = if subject_near < far { subject_near } else { near.min(far / 2.0) };
            let near = light.near.unwrap_or(fitted_near * 0.95).clamp(far * 1e-3, far * 0.999);
            let inside = self.items.iter().filter(|(item, _)| sides.may_hold(item));
            // A sum, because the order of the casters does not change the map.
            let contents = inside.fold(0u64, |sum, (_, hash)| sum.wrapping_add(hash ^ (hash >> 29)));
            ShadowMap { frustum: Frustum { view, near, far }, contents }
        });
        let distance = if light.kind == LightKind::Directional { 1.0 } else { light.position.distance(light.look_at) };
        Some(Shadow {
            source_radius: spread * distance,
            bias: light.bias,
            hand_tuned: light.resolution.is_some() || [light.bias, light.fov, light.near, light.far] != [None; 4],
            maps: maps.collect(),
        })
    }
}

/// The least depth at which any cube face could see an item, and the greatest.
fn distance_span<'a>(eye: Vec3, items: impl Iterator<Item = &'a Item<'a>>) -> [f32; 2] {
    items.fold([f32::INFINITY, 0.0], |[near, far], item| {
        let offset = (item.center - glam::Vec3A::from(eye)).abs();
        [
            near.min((offset - item.half_size).max_element() / FACE_EXTENT),
            far.max((offset + item.half_size).max_element()),
        ]
    })
}

/// A light's own axes: it shines along their -Z.
pub(super) fn orientation(direction: Vec3, upright: Upright) -> Quat {
    let top = if direction.dot(upright.axis()).abs() > 0.999 { Vec3::NEG_Z } else { Vec3::Y };
    Rotation::facing(-direction, upright.in_world(top)).glam()
}

pub(super) fn square_view(eye: Vec3, axes: Quat, half_extent: f32, perspective: bool, size: Vec2) -> View {
    let world_from_view = Affine3A::from_rotation_translation(axes, eye);
    View { world_from_view, half_extent: Vec2::splat(half_extent), center: Vec2::ZERO, perspective, size }
}

/// Looks at the box from outside it, with room for the penumbra of a shadow twice as long as the box.
fn parallel_view(light: &LightData, direction: Vec3, axes: Quat, bounds: Aabb, spread: f32, size: Vec2) -> View {
    let diagonal = bounds.size().length().max(1e-12);
    // Depths that the user gives are measured from the light's position.
    let setback =
        if light.near.or(light.far).is_some() { (bounds.center() - light.position).dot(direction) } else { diagonal };
    let mut view = square_view(bounds.center() - direction * setback, axes, 1.0, false, size);
    let seen = bounds.transformed(&view.view_from_world());
    view.half_extent = Vec2::splat(seen.max.truncate().max_element().max(1e-12) * 1.02 + spread * diagonal);
    view
}

/// Covers the cone, or as little of it as the box needs.
fn cone_view(light: &LightData, axes: Quat, bounds: Aabb, spread: f32, size: Vec2) -> View {
    let half_tangent = |degrees: f32| (degrees.clamp(0.1, 179.0).to_radians() / 2.0).tan().min(WIDEST_EXTENT);
    let mut view = square_view(light.position, axes, 1.0, true, size);
    let view_from_world = view.view_from_world();
    let needed = bounds.corners().map(|corner| view_from_world.transform_point3(corner)).into_iter();
    let needed = needed.map(|corner| corner.truncate().abs().max_element() / (-corner.z).max(f32::MIN_POSITIVE));
    let fitted = (needed.fold(1e-3, f32::max) * 1.02).min(half_tangent(light.angle)) + spread / 2.0;
    view.half_extent = Vec2::splat(light.fov.map_or(fitted, half_tangent));
    view
}
