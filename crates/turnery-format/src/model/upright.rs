//! Guessing whether Y or Z is up, in a model whose format does not say.

use glam::{DVec3, Vec3};
use turnery_core::{facade::Facade, math::Up};

use super::ModelData;

/// About this many triangles or points are looked at.
const SAMPLES: usize = 20_000;
/// Cells along each side of the grid by which symmetry is judged.
const CELLS: usize = 12;
/// A height within this share of the model's is level with another.
const LEVEL: f32 = 0.004;

/// What speaks for one axis being up.
#[derive(Clone, Copy, Debug, Default)]
struct Evidence {
    /// The share of its footprint on which it would stand flat.
    base: f32,
    /// Whether it would rest on 0.
    rests: bool,
    /// The share of it that has no mirror image along the axis. Most things have a top and a bottom.
    asymmetry: f32,
}

impl ModelData {
    /// The axis that its file declares; else Z where its format's custom and its shape say so; else Y.
    pub fn likely_up(&self) -> Up {
        self.up.or(self.guessed_up).unwrap_or_else(|| {
            let (size, middle) = (self.bounds.size(), self.bounds.center());
            // Only map coordinates are so far away on two axes and not on the third.
            if middle.truncate().abs().min_element() > 100.0 * size.length().max(middle.z.abs() / 10.0) {
                return Up::Z;
            }
            // A drawing is best seen from its front.
            if size.z <= 1e-4 * size.length() {
                return Up::Y;
            }
            let [_, y, z] = self.evidence();
            let flat = |own: Evidence, other: Evidence| f32::from(own.base > 0.02 && own.base > 2.0 * other.base);
            let lopsided = |own: Evidence, other: Evidence| f32::from(other.asymmetry < 0.08 && own.asymmetry > 0.2);
            let merit = |own: Evidence, other| flat(own, other) + f32::from(own.rests) + lopsided(own, other);
            let custom = if self.is_often_z_up { 0.5 } else { -0.5 };
            if merit(z, y) + custom > merit(y, z) { Up::Z } else { Up::Y }
        })
    }

    fn evidence(&self) -> [Evidence; 3] {
        let (size, corner) = (self.bounds.size(), self.bounds.min - self.origin);
        let longest = size.max_element().max(f64::MIN_POSITIVE);
        let size = (size / longest).as_vec3().max(Vec3::splat(1e-6));
        let (mut grid, mut bases) = (vec![0.0; CELLS.pow(3)], Vec3::ZERO);
        self.for_each_sample(|corners, weight| {
            let [a, b, c] = corners.map(|point| ((point - corner) / longest).as_vec3());
            let area = (b - a).cross(c - a).abs() / 2.0 * weight;
            bases += Vec3::select(a.max(b).max(c).cmple(LEVEL * size), area, Vec3::ZERO);
            // Its middle and three points toward its corners, so that the cutting of a large face matters little.
            let (middle, mass) = ((a + b + c) / 3.0, if a == c { weight } else { area.length() });
            for point in [middle, middle.midpoint(a), middle.midpoint(b), middle.midpoint(c)] {
                let [x, y, z] = (point / size * CELLS as f32).to_array().map(|place| (place as usize).min(CELLS - 1));
                grid[(z * CELLS + y) * CELLS + x] += mass;
            }
        });
        [0, 1, 2].map(|axis| {
            let stride = CELLS.pow(axis as u32);
            let mirrored = |cell: usize| cell + (CELLS - 1) * stride - 2 * (cell / stride % CELLS) * stride;
            let unmatched: f32 = (0..grid.len()).map(|cell| (grid[cell] - grid[mirrored(cell)]).abs()).sum();
            Evidence {
                base: bases[axis] * size[axis] / size.element_product(),
                rests: self.bounds.min[axis].abs() <= f64::from(LEVEL * size[axis]) * longest,
                asymmetry: unmatched / 2.0 / grid.iter().sum::<f32>().max(f32::MIN_POSITIVE),
            }
        })
    }

    /// Visits some triangles and points, less the origin, each with the number that it stands for.
    fn for_each_sample(&self, mut visit: impl FnMut([DVec3; 3], f32)) {
        let meshes = || self.nodes.iter().map(|node| node.mesh.as_ref().map(|mesh| &mesh.data().arrays));
        let count: usize = meshes().flatten().map(|mesh| mesh.triangles.len() + mesh.points.len()).sum();
        // An odd stride, so as not to fall in step with the two triangles of each quad.
        let stride = count.div_ceil(SAMPLES) | 1;
        for (mesh, placement) in meshes().zip(self.placements_at_rest()).filter_map(|(mesh, it)| Some((mesh?, it))) {
            let points = mesh.points.iter().step_by(stride).map(|&point| [point; 3]);
            for corners in mesh.triangles.iter().step_by(stride).copied().chain(points) {
                visit(
                    corners.map(|vertex| placement.transform_point3(mesh.positions[vertex as usize]).into()),
                    stride as f32,
                );
            }
        }
    }
}
