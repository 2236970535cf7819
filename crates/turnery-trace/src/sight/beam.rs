//! A tile's rays against a mesh's tree, all at once.

use glam::{DMat4, DVec2, DVec3, DVec4, Mat4, UVec2, Vec3A, Vec4, Vec4Swizzles};
use turnery_core::{
    material::{Alpha, Shading},
    ray::{
        Child, Node,
        simd::{Lanes, set_bits},
    },
};

use super::{
    Patch, SAMPLE_X, SAMPLE_Y, Samples,
    patch::{Outline, PixelRange},
};
use crate::{
    body::{Body, Element},
    layer::Layer,
    maps::alpha_slope,
    shadow::may_be_shadowed,
    tiling::{SPAN, corner_of},
};

/// A body's projection, with pixels counted from a tile's corner.
#[inline(always)]
pub(super) fn tile_from_mesh(body: &Body, corner: UVec2) -> DMat4 {
    DMat4::from_translation(-corner.as_dvec2().extend(0.0)) * body.picture_from_mesh
}

/// A box that is yet to be looked into, with bounds on how it shows.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    child: Child,
    nearness: f32,
    pixels: PixelRange,
}

/// A linear function of a mesh's space, raised by more than its rounding error.
struct Slope<L> {
    factors: [L; 4],
    /// The side of a box, on each axis, where it is greatest.
    sides: [usize; 3],
}

impl<L: Lanes> Slope<L> {
    #[inline(always)]
    fn new(function: DVec4, reach: Vec4) -> Self {
        let function = function.as_vec4();
        let (negative, error) =
            (function.is_negative_bitmask() as usize, 4.0 * f32::EPSILON * function.abs().dot(reach));
        Self {
            factors: [L::splat(function.x), L::splat(function.y), L::splat(function.z), L::splat(function.w + error)],
            sides: [1 - (negative & 1), 3 - (negative >> 1 & 1), 5 - (negative >> 2 & 1)],
        }
    }

    /// Its greatest value in each of a node's boxes.
    #[inline(always)]
    fn greatest(&self, node: &Node) -> L {
        let mut sum = self.factors[3];
        for axis in 0..3 {
            sum = L::load(&node.sides[self.sides[axis]]).mul_add(self.factors[axis], sum);
        }
        sum
    }
}

impl Samples {
    #[inline(always)]
    pub(super) fn meet_triangles<L: Lanes>(&mut self, layer: &Layer, body_index: u32, corner: UVec2) {
        let body = &layer.bodies[body_index as usize];
        let (matrix, bounds) = (tile_from_mesh(body, corner), body.tree.bvh.bounds());
        let (rows, reach) = (matrix.transpose(), bounds.min.abs().max(bounds.max.abs()).extend(1.0));
        let (x, y, far_side) = (rows.x_axis, rows.y_axis, rows.w_axis * SPAN as f64);
        let walls: [Slope<L>; 4] = [
            Slope::new(x, reach),
            Slope::new(far_side - x, reach),
            Slope::new(y, reach),
            Slope::new(far_side - y, reach),
        ];
        let (less_w, z) = (Slope::<L>::new(-rows.w_axis, reach), Slope::<L>::new(rows.z_axis, reach));

        self.stack.push(Visit { child: Child::ROOT, nearness: f32::INFINITY, pixels: PixelRange::WHOLE });
        while let Some(Visit { child, nearness, pixels }) = self.stack.pop() {
            if self.hides::<L>(&pixels, nearness) {
                continue;
            }
            let Some(node) = body.tree.bvh.node(child) else {
                for triangle in &body.tree.triangles[child.items()] {
                    self.meet_triangle::<L>(layer, body_index, &matrix, triangle);
                }
                continue;
            };
            // One over the least `w`. A box that reaches the eye's plane may cover anything.
            let scale = L::splat(1.0) / (L::splat(0.0) - less_w.greatest(node)).max(L::splat(1e-30));
            let (mut inside, mut reaches) = (u32::MAX, [[0.0; 8]; 4]);
            for (wall, reach) in walls.iter().zip(&mut reaches) {
                let greatest = wall.greatest(node);
                (inside, *reach) = (inside & L::splat(0.0).less(greatest), (greatest * scale).to_array());
            }
            let (nearness, bottom) = ((z.greatest(node) * scale).to_array(), self.stack.len());
            for lane in set_bits(inside) {
                let corner = |first: usize| DVec2::new(reaches[first][lane].into(), reaches[first + 2][lane].into());
                let Some(pixels) = PixelRange::between(SPAN as f64 - corner(1), corner(0)) else { continue };
                let (visit, mut place) =
                    (Visit { child: node.children[lane], nearness: nearness[lane], pixels }, self.stack.len());
                self.stack.push(visit);
                while place > bottom && self.stack[place - 1].nearness > visit.nearness {
                    self.stack[place] = self.stack[place - 1];
                    place -= 1;
                }
                self.stack[place] = visit;
            }
        }
    }

    #[inline(always)]
    fn meet_triangle<L: Lanes>(&mut self, layer: &Layer, body_index: u32, matrix: &DMat4, triangle: &[u32; 4]) {
        let body = &layer.bodies[body_index as usize];
        let mut corners = [DVec4::ZERO; 3];
        for (corner, &vertex) in corners.iter_mut().zip(triangle) {
            *corner = *matrix * body.mesh.arrays.positions[vertex as usize].as_dvec3().extend(1.0);
        }
        let [a, b, c] = corners;
        let mut pixels = PixelRange::WHOLE;
        if a.w > 0.0 && b.w > 0.0 && c.w > 0.0 {
            let [a, b, c]: [DVec2; 3] = [a.xy() / a.w, b.xy() / b.w, c.xy() / c.w];
            let Some(range) = PixelRange::between(a.min(b).min(c), a.max(b).max(c)) else { return };
            pixels = range;
        }

        // Swapping the ends of an edge gives exactly the negative, so neighbours leave no crack.
        let edges: [DVec3; 3] = [b.xyw().cross(c.xyw()), c.xyw().cross(a.xyw()), a.xyw().cross(b.xyw())];
        let volume = edges[0].dot(a.xyw());
        let nearness = ((edges[0] * a.z + edges[1] * b.z + edges[2] * c.z) * volume.recip()).as_vec3a();
        // Pixels count downward, so a front face turns clockwise in them.
        let is_front = (volume < 0.0) != body.traits.mirrored;
        if !nearness.is_finite() || !(is_front || body.params.two_sided) {
            return;
        }
        let inward = 1_f32.copysign(volume as f32);
        let edge = |edge: DVec3| edge.as_vec3a().extend(0.0) * inward;
        let behind_near_plane = (Vec3A::Z * layer.lens.nearness[1] - nearness).extend(0.0);
        let factors = Mat4::from_cols(edge(edges[0]), edge(edges[1]), edge(edges[2]), behind_near_plane).transpose();
        let outline = Outline { edges: [factors.x_axis, factors.y_axis, factors.z_axis], nearness, pixels };
        let mut patch = Patch {
            body: body_index,
            element: Element::Triangle { index: triangle[3], is_front },
            weights: [
                Vec3A::from_vec4(factors.x_axis),
                Vec3A::from_vec4(factors.y_axis),
                Vec3A::from_vec4(factors.z_axis),
            ],
            nearness,
            tilt: Vec3A::ZERO,
        };

        if body.params.shading == Shading::ShadowCatcher && is_clear(layer, body, &patch, triangle) {
            return;
        }
        let is_seen = match body.params.alpha {
            Alpha::Mask(cutoff) => {
                self.fill::<L>(&outline, false, |pixel, samples| uncut(layer, &patch, cutoff, pixel, samples))
            }
            _ => self.fill::<L>(
                &outline,
                body.traits.blended,
                #[inline(always)]
                |_, samples| samples,
            ),
        };
        if is_seen {
            // A pattern may change abruptly from one triangle to the next, which shows unless they are tiny.
            if !body.is_patterned || pixels.longer_side() <= 3 {
                patch.tilt =
                    nearness.with_z(layer.lens.nearness_of_a_pixel((a.z / a.w) as f32).abs()).normalize_or_zero();
            }
            self.patches.push(patch);
        }
    }
}

/// Whether all that a tile sees of a shadow catcher's plane is certainly in full light.
#[inline(never)]
fn is_clear(layer: &Layer, body: &Body, patch: &Patch, triangle: &[u32; 4]) -> bool {
    let [across, down, constant] = patch.weights;
    let weights =
        [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| (across * x + down * y) * SPAN as f32 + constant);
    let place = |weights: Vec3A| {
        let corner = |index: usize| Vec3A::from(body.mesh.arrays.positions[triangle[index] as usize]) * weights[index];
        body.eye_from_mesh.transform_point3a((corner(0) + corner(1) + corner(2)) / weights.element_sum())
    };
    // Above the horizon the sum is negative.
    weights.iter().all(|weights| weights.element_sum() > 0.0) && !may_be_shadowed(layer, weights.map(place))
}

/// Those of a pixel's samples where alpha reaches the cutoff, taking it to change evenly across the pixel.
fn uncut(layer: &Layer, patch: &Patch, cutoff: f32, pixel: usize, samples: u32) -> u32 {
    let Element::Triangle { index, .. } = patch.element else { return samples };
    if samples == 0 {
        return 0;
    }
    let spot = patch.spot(corner_of(pixel), samples as u8);
    let [alpha, across, down] = alpha_slope(&layer.bodies[patch.body as usize], &layer.lens, index, &spot);
    let is_kept = |lane: &usize| alpha + across * (SAMPLE_X[*lane] - 0.5) + down * (SAMPLE_Y[*lane] - 0.5) >= cutoff;
    set_bits(samples).filter(is_kept).fold(0, |kept, lane| kept | 1 << lane)
}
