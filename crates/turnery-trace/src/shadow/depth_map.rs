//! Shadow maps, for those who study them: each texel is traced when first read, and filtered as in `shadow.wgsl`.

use std::{
    f32::consts::TAU,
    sync::atomic::{AtomicU32, Ordering},
};

use glam::{FloatExt, UVec2, Vec2, Vec3, Vec3A};
use turnery_core::{draw::Frustum, ray::PreciseRay};

use super::{Receiver, lamp::GOLDEN_ANGLE};
use crate::{
    casters::{DepthMap, DepthMaps},
    layer::{Layer, Part},
    maps::alpha_at,
};

/// How many texels are read to find the casters, and at most to filter their shadow.
struct Taps {
    search: u32,
    filter: f32,
}

impl Taps {
    fn of(layer: &Layer) -> Self {
        if layer.part == Part::Whole { Self { search: 20, filter: 56.0 } } else { Self { search: 6, filter: 10.0 } }
    }
}

/// A place in a map, as seen by one receiver.
struct Lookup<'a> {
    layer: &'a Layer<'a>,
    map: &'a DepthMap,
    /// From -1 to 1.
    place: Vec2,
    stored: f32,
    /// How the receiver's stored depth changes with the place.
    slope: Vec2,
    /// A penumbra's radius for each unit of stored depth between caster and receiver.
    spread: f32,
}

impl DepthMap {
    fn side(&self) -> f32 {
        self.frustum.view.size.x
    }

    /// What a GPU's depth buffer would hold for this depth.
    fn stored(&self, depth: f32) -> f32 {
        let Frustum { view, near, far } = self.frustum;
        (depth - near) / (far - near) * if view.perspective { far / depth.max(1e-30) } else { 1.0 }
    }

    /// The stored depth at a place given in texels.
    #[inline]
    fn texel(&self, layer: &Layer, place: Vec2) -> f32 {
        let texel = place.as_uvec2().min(UVec2::splat(self.rows.len() as u32 - 1));
        let row = self.rows[texel.y as usize].get_or_init(|| self.rows.iter().map(|_| AtomicU32::new(0)).collect());
        let slot = &row[texel.x as usize];
        // Threads that race here store the same value.
        if slot.load(Ordering::Relaxed) == 0 {
            slot.store(
                !self.trace(layer, (texel.as_vec2() + 0.5) / self.side() * 2.0 - 1.0).to_bits(),
                Ordering::Relaxed,
            );
        }
        f32::from_bits(!slot.load(Ordering::Relaxed))
    }

    fn in_texels(&self, place: Vec2) -> Vec2 {
        (place + 1.0) * (self.side() / 2.0)
    }

    #[inline(never)]
    fn trace(&self, layer: &Layer, place: Vec2) -> f32 {
        let Frustum { view, near, far } = self.frustum;
        let across = view.world_from_view.transform_vector3((place * view.half_extent).extend(0.0)).as_dvec3();
        let (eye, forward) = (view.eye().as_dvec3() - layer.eye.as_dvec3(), view.forward().as_dvec3());
        let (origin, direction) = if view.perspective { (eye, forward + across) } else { (eye + across, forward) };
        let ray = PreciseRay { origin: origin + direction * f64::from(near), direction };
        let mut nearest = f64::from(far - near);
        layer.casters.bvh.walk(&ray, nearest, |leaf| {
            let (body, mesh_from_eye) = &layer.casters.members[leaf.start];
            let body = &layer.bodies[*body as usize];
            body.mesh.cast(&ray.transformed(&mesh_from_eye.as_daffine3()), nearest, |triangle, crossing| {
                let alpha = || alpha_at(body, &layer.lens, triangle, crossing.weights.as_vec3a());
                if body.shadow_cutoff().is_none_or(|cutoff| alpha() >= cutoff) {
                    nearest = crossing.distance;
                }
                nearest
            });
            nearest
        });
        if nearest < f64::from(far - near) { self.stored(near + nearest as f32) } else { 1.0 }
    }
}

impl DepthMaps {
    /// How far the nearest caster is from the near plane to the far one, at a place from -1 to 1.
    pub fn shown_depth(&self, layer: &Layer, face: usize, place: Vec2) -> f32 {
        let map = &self.maps[face];
        let (stored, Frustum { view, near, far }) = (map.texel(layer, map.in_texels(place)), map.frustum);
        if view.perspective { stored * near / (far - stored * (far - near)) } else { stored }
    }

    fn look_up<'a>(&'a self, layer: &'a Layer, receiver: &Receiver, toward: Vec3A) -> Lookup<'a> {
        let offset = receiver.position - (Vec3A::from(self.maps[0].frustum.view.eye()) - layer.eye);
        let axis = offset.abs().max_position();
        let map = &self.maps[(2 * axis + usize::from(offset[axis] < 0.0)) % self.maps.len()];
        let Frustum { view, near, far } = map.frustum;
        let (to_view, half_extent) = (view.world_from_view.matrix3.transpose(), view.half_extent.x);
        let (mut point, normal, facing) =
            (to_view * offset, to_view * receiver.face_normal, receiver.face_normal.dot(toward));
        if self.bias.is_none() {
            // A tap reads texels up to 1.42 away, whose part of a tilted surface is that much nearer the light.
            let texel = 2.0 * half_extent / map.side() * if view.perspective { point.z.abs() } else { 1.0 };
            point += normal * texel * (0.5 + 1.5 * (1.0 - facing * facing).max(0.0).sqrt()) + to_view * receiver.bulge;
        }
        let range = far - near;
        let (divisor, per_unit, stored_range) = match view.perspective {
            true => ((-point.z).max(1e-30), far * near / point.length().max(1e-30), near.recip() - far.recip()),
            false => (1.0, 1.0, range),
        };
        Lookup {
            layer,
            map,
            place: Vec3::from(point).truncate() / (half_extent * divisor),
            stored: map.stored(-point.z - self.bias.unwrap_or(0.0) * range),
            slope: Vec3::from(normal).truncate() * (half_extent * per_unit / range / facing.max(0.05)),
            spread: self.source_radius * stored_range / half_extent,
        }
    }

    /// The share of the light that reaches a receiver, which shows at `pixel` of the picture.
    pub(super) fn visibility(&self, layer: &Layer, receiver: &Receiver, toward: Vec3A, pixel: Vec2) -> f32 {
        let at = self.look_up(layer, receiver, toward);
        if at.stored <= 0.0 || at.place.abs().max_element() > 1.0 {
            return 1.0;
        }
        if at.spread == 0.0 {
            return at.is_lit(Vec2::ZERO, 0.0);
        }
        let angle = TAU * (52.982_918 * pixel.dot(Vec2::new(0.067_110_56, 0.005_837_15)).fract()).fract();
        let turn = Vec2::from_angle(GOLDEN_ANGLE);
        let directions = std::iter::successors(Some(Vec2::from_angle(angle)), |&last| Some(turn.rotate(last)));
        let radius = at.penumbra(if self.maps.len() > 1 { 0.13 } else { 0.5 }, directions.clone());
        let texels = radius * at.map.side() / 2.0;
        if texels < 0.5 {
            return at.is_lit(Vec2::ZERO, 0.0);
        }
        let taps = (6.0 + 2.0 * texels).min(Taps::of(layer).filter) as u32;
        let tap = |(tap, direction): (u32, Vec2)| {
            let distance = radius * ((tap as f32 + 0.5) / taps as f32).sqrt();
            // What is too close to the receiver to reach it from this far aside is its own curved surface.
            at.is_lit(direction * distance, 0.25 * distance / at.spread)
        };
        (0..taps).zip(directions).map(tap).sum::<f32>() / taps as f32
    }
}

impl Lookup<'_> {
    /// Four comparisons, blended. A receiver past the far plane is not shadowed by empty texels.
    fn is_lit(&self, offset: Vec2, margin: f32) -> f32 {
        let depth = (self.stored + self.slope.dot(offset) - margin).min(0.999_999);
        let place = (self.map.in_texels(self.place + offset) - 0.5).max(Vec2::ZERO);
        let (corner, share) = (place.as_uvec2().as_vec2(), place - place.as_uvec2().as_vec2());
        let passes = |step: Vec2| f32::from(depth <= self.map.texel(self.layer, corner + step));
        let row = |y| passes(Vec2::new(0.0, y)).lerp(passes(Vec2::new(1.0, y)), share.x);
        row(0.0).lerp(row(1.0), share.y)
    }

    /// The mean penumbra radius of the casters that hide part of the light, or 0 if none does.
    fn penumbra(&self, widest: f32, directions: impl Iterator<Item = Vec2>) -> f32 {
        let (reach, mut sum) = ((self.spread * self.stored).min(widest), Vec2::ZERO);
        let taps = Taps::of(self.layer).search;
        for (tap, direction) in (0..taps).zip(directions) {
            let distance = reach * tap as f32 / (taps - 1) as f32;
            let offset = direction * distance;
            let caster = self.map.texel(self.layer, self.map.in_texels(self.place + offset));
            let radius = self.spread * (self.stored + self.slope.dot(offset).min(0.0) - caster);
            if caster < 1.0 && radius > 0.7 * distance {
                sum += Vec2::new(radius, 1.0);
            }
        }
        (sum.x / sum.y.max(1.0)).min(reach)
    }
}
