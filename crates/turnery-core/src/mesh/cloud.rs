//! Normals for a cloud of points, from the planes that fit them (Hoppe and others, 1992). Their signs mean nothing.
//!
//! The points are summed in the cells of a grid. Each corner of a cell gets the plane of the eight cells around it, and
//! a point blends those of its cell's corners. So the work is linear, and needs no search for neighbours.

use glam::{IVec3, Mat3, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::MeshData;
use crate::math::Aabb;

/// Fewer points show no surface.
const FEWEST: usize = 64;
/// The mean number of points in a cell that has any.
const CROWD: f32 = 5.0;
/// Past this many points, cells grow more crowded and no smaller: a picture shows no finer slopes.
const FINEST: usize = 1 << 20;
/// Where points are too sparse for a plane, grids of these sizes are tried in turn.
const COARSENESSES: [f32; 3] = [1.0, 3.0, 9.0];

/// Sums over some points, as offsets from a corner in units of a cell.
#[derive(Clone, Copy)]
struct Moments {
    count: f32,
    sum: Vec3,
    squares: Mat3,
}

fn outer(left: Vec3, right: Vec3) -> Mat3 {
    Mat3::from_cols(left * right.x, left * right.y, left * right.z)
}

impl Moments {
    const NONE: Self = Self { count: 0.0, sum: Vec3::ZERO, squares: Mat3::ZERO };

    /// Adds others, whose corner is at `offset` from this one.
    fn add(&mut self, other: &Self, offset: Vec3) {
        let sum = other.sum + offset * other.count;
        self.squares += other.squares + outer(other.sum, offset) + outer(offset, sum);
        (self.count, self.sum) = (self.count + other.count, self.sum + sum);
    }

    /// The direction in which the points spread least, or zero if they are too few or lie in a line.
    fn normal(&self) -> Vec3 {
        let spread = self.squares - outer(self.sum, self.sum) / self.count;
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = spread / (spread.diagonal().element_sum() + 1e-12);
        // The adjugate has the same axes, with the least now the greatest, which powers of it bring out.
        let adjugate = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let flatness = adjugate.diagonal().element_sum();
        if self.count < 6.0 || flatness < 0.02 {
            return Vec3::ZERO;
        }
        let power = (0..3).fold(adjugate / flatness, |power, _| power * power);
        power.col(power.diagonal().max_position()).normalize_or_zero()
    }
}

fn corners() -> impl Iterator<Item = IVec3> {
    (0..8).map(|bits| IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2))
}

#[derive(Clone, Copy)]
struct Grid {
    origin: Vec3,
    side: f32,
}

impl Grid {
    /// A grid whose cells hold about [`CROWD`] points, if they lie on a surface.
    fn fitting(points: &[Vec3]) -> Self {
        let sample: Vec<_> = points.iter().copied().step_by(points.len().div_ceil(1 << 16)).collect();
        let side = Aabb::around(sample.iter().copied()).size().length() * (CROWD / sample.len() as f32).sqrt();
        let mut grid = Self { origin: sample[sample.len() / 2], side };
        for _ in 0..5 {
            let cells = sample.iter().map(|&point| grid.place(point).0).collect::<FxHashSet<_>>().len();
            grid.side *= (CROWD * cells as f32 / sample.len() as f32).sqrt();
        }
        Self { side: grid.side * (sample.len() as f32 / points.len().min(FINEST) as f32).sqrt(), ..grid }
    }

    /// A point's cell, and its place in that.
    fn place(&self, point: Vec3) -> (IVec3, Vec3) {
        let place = ((point - self.origin) / self.side).clamp(Vec3::splat(-1e9), Vec3::splat(1e9));
        (place.floor().as_ivec3(), place - place.floor())
    }

    /// Fills in the normals that are still zero, where it can.
    fn estimate(&self, points: &[Vec3], normals: &mut [Vec3]) {
        let mut cells = FxHashMap::default();
        for (cell, offset) in points.iter().map(|&point| self.place(point)) {
            cells.entry(cell).or_insert(Moments::NONE).add(&Moments { count: 1.0, ..Moments::NONE }, offset);
        }
        let plane_at = |corner: IVec3| {
            let mut sum = Moments::NONE;
            corners()
                .for_each(|back| cells.get(&(corner - back)).into_iter().for_each(|it| sum.add(it, -back.as_vec3())));
            sum.normal()
        };
        let nodes: FxHashSet<_> = cells.keys().flat_map(|&cell| corners().map(move |corner| cell + corner)).collect();
        let planes: FxHashMap<_, _> = nodes.into_par_iter().map(|node| (node, plane_at(node))).collect();
        points.par_iter().zip(normals).filter(|(_, normal)| **normal == Vec3::ZERO).for_each(|(&point, normal)| {
            let (cell, offset) = self.place(point);
            let blend = corners().fold(Vec3::ZERO, |blend, corner| {
                let plane = planes[&(cell + corner)];
                let weight = (1.001 - (offset - corner.as_vec3()).abs()).element_product();
                blend + plane * weight.copysign(plane.dot(blend))
            });
            *normal = blend.normalize_or_zero();
        });
    }
}

/// A copy with normals, if all of the cloud's are to be worked out.
pub(super) fn complete(cloud: &MeshData) -> Option<MeshData> {
    if cloud.normals.len() < FEWEST || cloud.has_normals() {
        return None;
    }
    let grid = Some(Grid::fitting(&cloud.positions)).filter(|grid| grid.side.is_normal())?;
    let mut shaded = cloud.clone();
    for coarseness in COARSENESSES {
        if shaded.normals.contains(&Vec3::ZERO) {
            Grid { side: grid.side * coarseness, ..grid }.estimate(&cloud.positions, &mut shaded.normals);
        }
    }
    Some(shaded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normals_of_points_on_a_sphere_run_through_its_middle_though_some_points_stray() {
        for count in [10_000, FINEST + FINEST / 4] {
            let on_sphere = |index: usize| {
                let height = 1.0 - (2 * index + 1) as f64 / count as f64;
                let around = glam::DVec2::from_angle(index as f64 * 2.399_963_229_728_653);
                (around * (1.0 - height * height).sqrt()).extend(height).as_vec3()
            };
            let cloud = MeshData {
                normals: vec![Vec3::ZERO; count + 1],
                points: (0..=count as u32).collect(),
                positions: (0..count).map(on_sphere).chain([Vec3::splat(300.0)]).collect(),
                ..MeshData::default()
            };
            let shaded = complete(&cloud).unwrap();
            let worst = (0..count).map(|at| shaded.normals[at].dot(shaded.positions[at]).abs()).fold(1.0, f32::min);
            assert!(worst > 5_f32.to_radians().cos(), "{count}: {worst}");
            assert_eq!(shaded.normals[count], Vec3::ZERO);
        }
    }
}
