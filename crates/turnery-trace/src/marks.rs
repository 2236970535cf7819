//! Lines and points, whose sizes are in pixels, and the tiles that they touch.

use glam::{DMat4, DVec2, DVec3, DVec4, Vec4Swizzles};
use rayon::prelude::*;

use crate::{
    body::{Body, Element, MarkBins},
    lens::Lens,
    tiling::{SPAN, Tiling},
};

/// A line, or a point as a line of no length, cut at the near plane.
pub(crate) struct Mark {
    pub element: Element,
    /// In pixels, with the nearness as z.
    pub ends: [DVec3; 2],
    /// The weights of the line's two vertices at each end, over its `w`.
    pub weights: [DVec2; 2],
    pub half_width: f64,
}

impl Mark {
    #[inline]
    pub fn new(body: &Body, lens: &Lens, matrix: &DMat4, number: u32) -> Option<Self> {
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
    pub fn rectangle(&self) -> [DVec2; 2] {
        let (start, end) = (self.ends[0].truncate(), self.ends[1].truncate());
        let margin = self.half_width * if let Element::Line(_) = self.element { 1.42 } else { 1.0 };
        [start.min(end) - margin, start.max(end) + margin]
    }

    /// Its unit direction, and its length.
    #[inline]
    pub fn course(&self) -> (DVec2, f64) {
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
