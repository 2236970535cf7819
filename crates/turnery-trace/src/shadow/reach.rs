//! Telling cheaply that no shadow reaches a part of the floor, which then needs no drawing at all.

use glam::{Mat3A, Vec3A, Vec3Swizzles};
use turnery_core::{
    draw::DrawLight,
    light::LightKind,
    ray::{Bvh, Child},
};

use crate::layer::Layer;

/// Whether a caster may hide part of a light from somewhere between these corners.
pub(crate) fn may_be_shadowed(layer: &Layer, corners: [Vec3A; 4]) -> bool {
    let may_fall_from = |light: &DrawLight| match &light.shadow {
        None => false,
        Some(shadow) if shadow.hand_tuned || light.kind != LightKind::Directional => true,
        Some(shadow) => {
            let toward = -Vec3A::from(light.direction);
            let across = toward.any_orthonormal_vector();
            let light_from_eye = Mat3A::from_cols(across, toward.cross(across), toward).transpose();
            let corners = corners.map(|corner| light_from_eye * corner);
            let (low, high) =
                corners.into_iter().fold((corners[0], corners[0]), |(low, high), at| (low.min(at), high.max(at)));
            // Rays that skim the surface are turned aside a little more than the light's size alone would.
            let shaft =
                Shaft { middle: low.midpoint(high), half_size: (high - low) / 2.0, spread: 1.2 * shadow.source_radius };
            shaft.meets(&layer.casters.bvh, Child::ROOT, light_from_eye, Vec3A::ZERO, &|leaf| {
                let body = &layer.bodies[layer.casters.members[leaf.items().start].0 as usize];
                let (axes, offset) =
                    (light_from_eye * body.eye_from_mesh.matrix3, light_from_eye * body.eye_from_mesh.translation);
                shaft.meets(&body.tree.bvh, Child::ROOT, axes, offset, &|_| true)
            })
        }
    };
    layer.source.lights.iter().any(may_fall_from)
}

/// A box in a light's axes, swept toward the light along z and widening as it goes.
struct Shaft {
    middle: Vec3A,
    half_size: Vec3A,
    spread: f32,
}

impl Shaft {
    /// Whether it meets a leaf under `child` that `counts`. The tree is placed by `axes` and `offset`.
    fn meets(&self, bvh: &Bvh, child: Child, axes: Mat3A, offset: Vec3A, counts: &dyn Fn(Child) -> bool) -> bool {
        let Some(node) = bvh.node(child) else { return child != Child::ROOT && counts(child) };
        node.children.iter().take_while(|&&child| child != Child::ROOT).enumerate().any(|(lane, &child)| {
            let corner = |side: usize| {
                Vec3A::new(node.sides[side][lane], node.sides[2 + side][lane], node.sides[4 + side][lane])
            };
            let apart = axes * corner(0).midpoint(corner(1)) + offset - self.middle;
            let reach = axes.abs() * ((corner(1) - corner(0)) / 2.0) + self.half_size;
            let height = apart.z + reach.z;
            height > 0.0
                && (apart.abs() - reach).xy().max_element() <= height * self.spread
                && self.meets(bvh, child, axes, offset, counts)
        })
    }
}
