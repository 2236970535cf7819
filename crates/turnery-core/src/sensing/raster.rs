//! A depth buffer with one sample at the centre of each pixel, in double precision.
//!
//! Triangles are tested in homogeneous coordinates (Olano and Greer, 1997), so those that reach behind the eye need no
//! clipping. Two that share an edge work out exactly opposite numbers for it, so no pixel falls between them.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use glam::{DVec2, DVec3, DVec4, UVec2, Vec4Swizzles};

/// Narrower triangles are quicker to test pixel by pixel than to find the ends of each row.
const NARROW: usize = 8;

/// `w` times a pixel's x and y, then `w`, and then the depth.
pub(super) type Corner = DVec4;

/// For each pixel, the bits of the least depth, and below them the number of the element that has it.
pub(super) struct DepthBuffer {
    size: UVec2,
    depths: Range<f64>,
    samples: Vec<AtomicU64>,
}

/// For each corner of a triangle, what gives its share of a pixel `(x, y, 1)`, up to a factor.
pub(super) fn edges(corners: [Corner; 3]) -> [DVec3; 3] {
    let [a, b, c] = corners.map(DVec4::xyz);
    [b.cross(c), c.cross(a), a.cross(b)]
}

impl DepthBuffer {
    /// It keeps only what is within `depths`, which starts at zero or beyond.
    pub fn new(size: UVec2, depths: Range<f64>) -> Self {
        let samples = (0..size.x as usize * size.y as usize).map(|_| AtomicU64::new(u64::MAX)).collect();
        Self { size, depths, samples }
    }

    /// The depth and the element at each pixel, row by row.
    pub fn samples(&self) -> impl Iterator<Item = Option<(f32, u32)>> {
        let unpack = |bits: u64| (bits != u64::MAX).then(|| (f32::from_bits((bits >> 32) as u32), bits as u32));
        self.samples.iter().map(move |sample| unpack(sample.load(Ordering::Relaxed)))
    }

    /// Positive floats sort as their bits do, so the least is the same in whatever order the threads come.
    #[inline]
    fn offer(&self, column: usize, row: usize, depth: f64, element: u32) {
        if depth > self.depths.start && depth < self.depths.end {
            let bits = u64::from((depth as f32).to_bits()) << 32 | u64::from(element);
            let sample = &self.samples[row * self.size.x as usize + column];
            if bits < sample.load(Ordering::Relaxed) {
                sample.fetch_min(bits, Ordering::Relaxed);
            }
        }
    }

    /// The columns and the rows whose centres are in a box.
    #[inline]
    fn within(&self, low: DVec2, high: DVec2) -> [Range<usize>; 2] {
        // A centre on the box's side must not be lost to the rounding of a division. Casts round down, and stop at 0.
        let (first, end) = (low + (0.5 - 1e-6), high + (0.5 + 1e-6));
        [0, 1].map(|axis| first[axis] as u32 as usize..(end[axis] as u32).min(self.size[axis]) as usize)
    }

    #[inline]
    pub fn add_triangle(&self, corners: [Corner; 3], element: u32) {
        let depths = DVec3::from(corners.map(|corner| corner.w));
        if depths.max_element() <= self.depths.start {
            return;
        }
        let [columns, rows] = if corners.iter().all(|corner| corner.z > 0.0) {
            let [a, b, c] = corners.map(|corner| corner.xy() / corner.z);
            self.within(a.min(b).min(c), a.max(b).max(c))
        } else {
            self.within(DVec2::ZERO, DVec2::INFINITY)
        };
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let edges = edges(corners);
        let volume = edges[0].dot(corners[0].xyz());
        if volume == 0.0 {
            return;
        }
        let edges = edges.map(|edge| edge * volume.signum());
        let [across, down, constant] = [0, 1, 2].map(|axis| DVec3::from(edges.map(|edge| edge[axis])));
        for row in rows {
            let start = down * (row as f64 + 0.5) + constant;
            for column in if columns.len() > NARROW { span(&columns, across, start) } else { columns.clone() } {
                let shares = across * (column as f64 + 0.5) + start;
                if shares.min_element() >= 0.0 {
                    self.offer(column, row, shares.dot(depths) / shares.element_sum(), element);
                }
            }
        }
    }

    /// A disc that faces the eye. Its radius is in pixels.
    pub fn add_point(&self, corner: Corner, radius: f64, element: u32) {
        let center = corner.xy() / corner.z;
        let [columns, rows] = self.within(center - radius, center + radius);
        for row in rows {
            for column in columns.clone() {
                if (DVec2::new(column as f64, row as f64) + 0.5).distance_squared(center) <= radius * radius {
                    self.offer(column, row, corner.w, element);
                }
            }
        }
    }
}

/// Those of a row's columns where `across * x + start` may have no part below zero, with one to spare at each end.
fn span(columns: &Range<usize>, across: DVec3, start: DVec3) -> Range<usize> {
    let (mut first, mut end) = (columns.start, columns.end);
    for edge in 0..3 {
        let crossing = -start[edge] / across[edge];
        if across[edge] > 0.0 {
            first = first.max((crossing - 1.0) as usize);
        } else if across[edge] < 0.0 {
            end = end.min((crossing + 2.0) as usize);
        } else if start[edge] < 0.0 {
            return 0..0;
        }
    }
    first..end
}
