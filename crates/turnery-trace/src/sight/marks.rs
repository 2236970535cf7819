//! Which of a tile's rays meet a line or a point.

use glam::{DVec2, DVec3, Mat3A, Mat4, UVec2, Vec2, Vec3A};
use turnery_core::ray::simd::Lanes;

use super::{
    Patch, SAMPLE_X, SAMPLE_Y, Samples,
    beam::tile_from_mesh,
    patch::{Outline, PixelRange},
};
use crate::{body::Element, layer::Layer, marks::Mark, tiling::corner_of};

impl Samples {
    #[inline(always)]
    pub(super) fn meet_marks<L: Lanes>(&mut self, layer: &Layer, body_index: u32, tile: usize, corner: UVec2) {
        let body = &layer.bodies[body_index as usize];
        for run in &body.marks.0 {
            let (matrix, first) = (tile_from_mesh(body, corner), run.partition_point(|entry| entry.0 < tile as u32));
            for &(_, number) in run[first..].iter().take_while(|entry| entry.0 == tile as u32) {
                if let Some(mark) = Mark::new(body, &layer.lens, &matrix, number) {
                    self.meet_mark::<L>(&mark, body_index, body.traits.blended);
                }
            }
        }
    }

    #[inline(always)]
    fn meet_mark<L: Lanes>(&mut self, mark: &Mark, body: u32, blended: bool) {
        let ([low, high], [start, end]) = (mark.rectangle(), mark.ends);
        let Some(pixels) = PixelRange::between(low, high) else { return };
        if pixels.longer_side() <= 8 && self.hides::<L>(&pixels, start.z.max(end.z) as f32) {
            return;
        }
        let ((along, length), is_point) = (mark.course(), matches!(mark.element, Element::Point(_)));
        let distance_along = |direction: DVec2| direction.extend(-direction.dot(start.truncate()));
        let (ahead, aside) = (distance_along(along), distance_along(along.perp()));
        // Square caps close the gaps in a polyline, but would show as darker joints in a blended one.
        let cap = if blended && !is_point { 0.0 } else { mark.half_width };
        let edge = |function: DVec3, margin: f64| (function + DVec3::Z * margin).as_vec3a().extend(0.0);
        let sides = [edge(aside, mark.half_width), edge(-aside, mark.half_width)];
        let factors = Mat4::from_cols(edge(ahead, cap), edge(-ahead, length + cap), sides[0], sides[1]).transpose();

        let share = (ahead + DVec3::Z * cap) / (length + 2.0 * cap);
        let between = |first: f64, last: f64| (DVec3::Z * first + share * (last - first)).as_vec3a();
        let nearness = between(start.z, end.z);
        let outline = Outline { edges: [factors.x_axis, factors.y_axis, factors.z_axis], nearness, pixels };
        // A disc of under 3 pixels stays a square, as on the GPU.
        let radius = if is_point && mark.half_width >= 1.5 { mark.half_width as f32 } else { f32::INFINITY };
        let center: Vec2 = start.truncate().as_vec2();
        let is_seen = nearness.is_finite()
            && self.fill::<L>(
                &outline,
                blended,
                #[inline(always)]
                |pixel, samples| {
                    let offset = corner_of(pixel) - center;
                    let (x, y) = (L::load(&SAMPLE_X) + L::splat(offset.x), L::load(&SAMPLE_Y) + L::splat(offset.y));
                    samples & (x * x + y * y).less(L::splat(radius * radius))
                },
            );
        if is_seen {
            let [first, last] = mark.weights;
            let weights = Mat3A::from_cols(between(first.x, last.x), between(first.y, last.y), Vec3A::ZERO).transpose();
            let weights = [weights.x_axis, weights.y_axis, weights.z_axis];
            self.patches.push(Patch { body, element: mark.element, weights, nearness, tilt: Vec3A::ZERO });
        }
    }
}
