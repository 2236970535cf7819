//! Lines and points, whose sizes are in pixels.

use glam::{DMat4, DVec2, DVec3, DVec4, Mat3A, Mat4, UVec2, Vec2, Vec3A, Vec4Swizzles};
use rayon::prelude::*;
use turnery_core::ray::simd::Lanes;

use super::{
    Element, Patch, SAMPLE_X, SAMPLE_Y, Samples,
    beam::tile_from_mesh,
    corner_of,
    patch::{Outline, PixelRange},
};
use crate::{
    layer::{Body, Layer},
    lens::Lens,
    tile::SPAN,
    tiling::Tiling,
};

/// For a body, each tile that a mark touches and the mark's number, in sorted runs. Lines count before points.
#[derive(Default)]
pub(crate) struct MarkBins(Vec<Vec<(u32, u32)>>);

/// A line, or a point as a line of no length, cut at the near plane.
struct Mark {
    element: Element,
    /// In pixels, with the nearness as z.
    ends: [DVec3; 2],
    /// The weights of the line's two vertices at each end, over its `w`.
    weights: [DVec2; 2],
    half_width: f64,
}

impl Mark {
    #[inline]
    fn new(body: &Body, lens: &Lens, matrix: &DMat4, number: u32) -> Option<Self> {
        let mesh = &body.mesh.arrays;
        let (element, vertices, width) = match number.checked_sub(mesh.lines.len() as u32) {
            None => (Element::Line(number), mesh.lines[number as usize], body.params.line_width),
            Some(index) => (Element::Point(index), [mesh.points[index as usize]; 2], body.params.point_size),
        };
        let project = |vertex: u32| *matrix * mesh.positions[vertex as usize].as_dvec3().extend(1.0);
        let (start, end, nearest) = (project(vertices[0]), project(vertices[1]), f64::from(lens.nearness[1]));
        // The near plane of a frustum that is drawn from its own apex must not be lost to rounding.
        let clearance = |point: DVec4| point.w * nearest * 1.001 - point.z;
        let (before, after) = (clearance(start), clearance(end));
        if before.max(after) < 0.0 || width <= 0.0 {
            return None;
        }
        let width = width * lens.pixel_ratio;
        let place = |clearance: f64, share: f64| {
            let share = if clearance < 0.0 { before / (before - after) } else { share };
            let point = start.lerp(end, share);
            let (mut place, scale) = (point.xyz(), point.w.recip());
            place *= scale;
            // Pulled toward the eye by 1.5 pixels and its own width, so that a mark on a surface is not buried in it.
            place.z += f64::from(lens.nearness_of_a_pixel(place.z as f32) * (1.5 + width));
            (place, DVec2::new(1.0 - share, share) * scale)
        };
        let (first, last) = (place(before, 0.0), place(after, 1.0));
        Some(Self { element, ends: [first.0, last.0], weights: [first.1, last.1], half_width: f64::from(width) / 2.0 })
    }

    #[inline]
    fn rectangle(&self) -> [DVec2; 2] {
        let (start, end) = (self.ends[0].truncate(), self.ends[1].truncate());
        let margin = self.half_width * if let Element::Line(_) = self.element { 1.42 } else { 1.0 };
        [start.min(end) - margin, start.max(end) + margin]
    }

    /// Its unit direction, and its length.
    #[inline]
    fn course(&self) -> (DVec2, f64) {
        let step = (self.ends[1] - self.ends[0]).truncate();
        (step.normalize_or(DVec2::X), step.length())
    }
}

impl MarkBins {
    pub fn new(body: &Body, lens: &Lens, tiling: Tiling) -> Self {
        const RUN: u32 = 1 << 16;
        let count = (body.mesh.arrays.lines.len() + body.mesh.arrays.points.len()) as u32;
        if count == 0 || !body.traits.in_view {
            return Self::default();
        }
        let run = |run: u32| {
            let mut entries = Vec::new();
            for number in run * RUN..count.min((run + 1).saturating_mul(RUN)) {
                let Some(mark) = Mark::new(body, lens, &body.picture_from_mesh, number) else { continue };
                let (along, _) = mark.course();
                tiling.under(mark.rectangle()).for_each(|(tile, corner)| {
                    let middle = corner.as_dvec2() + SPAN as f64 / 2.0;
                    if along.perp_dot(middle - mark.ends[0].truncate()).abs() < 0.71 * SPAN as f64 + mark.half_width {
                        entries.push((tile as u32, number));
                    }
                });
            }
            entries.sort_by_key(|entry| entry.0);
            entries.shrink_to_fit();
            entries
        };
        Self((0..count.div_ceil(RUN)).into_par_iter().map(run).collect())
    }
}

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
