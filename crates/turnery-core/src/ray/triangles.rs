//! A ray against the triangles of one mesh.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::{
    Bvh, Crossing, PreciseRay,
    bvh::{Probe, splat},
    corners::{Corners, Leaf},
    pages::{gather_pages, roomy_vec},
    simd::{Kernel, Lanes, set_bits},
};
use crate::math::Aabb;

/// The tree over a mesh's triangles. It holds no vertices, and so takes about 25 bytes a triangle.
#[derive(Debug, PartialEq)]
pub struct TriangleTree {
    /// Its leaves hold at most eight triangles.
    pub bvh: Bvh,
    /// In the tree's order: three vertices, and then the triangle's number in the mesh.
    pub triangles: Vec<[u32; 4]>,
}

impl TriangleTree {
    /// Builds it on all cores.
    pub fn new(positions: &[Vec3], corners: &[[u32; 3]]) -> Self {
        gather_pages(positions);
        let (bvh, order) = Bvh::build(corners.len(), 8, |index| {
            let [a, b, c] = corners[index];
            let corner = |vertex: u32| Vec3A::from(positions[vertex as usize]);
            let (a, b, c) = (corner(a), corner(b), corner(c));
            Aabb { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() }
        });
        let mut triangles = roomy_vec(order.len());
        triangles.par_extend(order.par_iter().with_min_len(1 << 15).map(|&index| {
            let [a, b, c] = corners[index as usize];
            [a, b, c, index]
        }));
        Self { bvh, triangles }
    }
}

pub(crate) struct Cast<'a, F> {
    pub bvh: &'a Bvh,
    pub corners: &'a Corners,
    pub ray: &'a PreciseRay,
    pub far: f64,
    pub visit: F,
}

impl<F: FnMut(u32, Crossing) -> f64> Kernel for Cast<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { bvh, corners, ray, mut far, mut visit } = self;
        let Some(probe) = Probe::new(ray, bvh.bounds()) else { return };
        let sieve = Sieve::<L>::new(&probe, ray.axes());
        bvh.walk_probe::<L, _>(
            &probe,
            far,
            corners.items(),
            #[inline(always)]
            |items| {
                let leaf = corners.leaf(items);
                for lane in set_bits(sieve.candidates(leaf)) {
                    let (index, triangle) = leaf.triangle(lane);
                    if let Some(crossing) = ray.cross_triangle(triangle)
                        && crossing.distance <= far
                    {
                        far = visit(index, crossing);
                    }
                }
                far
            },
        );
    }
}

/// The x, y and z of one corner of each of a leaf's triangles. Spare lanes repeat the last.
#[inline(always)]
pub fn gather_corner<L: Lanes>(triangles: &[[u32; 4]], positions: &[Vec3], corner: usize) -> [L; 3] {
    let mut points = [Vec3A::ZERO; 8];
    for (lane, point) in points.iter_mut().enumerate() {
        *point = positions[triangles[lane.min(triangles.len() - 1)][corner] as usize].into();
    }
    L::transpose(points)
}

/// Throws out, eight at a time, the triangles that a probe clearly passes by.
struct Sieve<L> {
    /// Two linear functions of a point, each with its constant last, that are zero all along the probe.
    across: [([L; 3], L); 2],
    radius: f32,
}

impl<L: Lanes> Sieve<L> {
    #[inline(always)]
    fn new(probe: &Probe, [x, y, z]: [usize; 3]) -> Self {
        let direction = probe.direction.to_array();
        let [first, second] = [x, y].map(|axis| Vec3A::AXES[axis] * direction[z] - Vec3A::AXES[z] * direction[axis]);
        let across =
            [(splat(first), L::splat(-first.dot(probe.origin))), (splat(second), L::splat(-second.dot(probe.origin)))];
        Self { across, radius: probe.radius }
    }

    /// One corner of each triangle, as seen along the probe.
    #[inline(always)]
    fn project(&self, leaf: Leaf, corner: usize) -> (L, L) {
        let ([x, y, z], [(u, u0), (v, v0)]) = (leaf.corner::<L>(corner), self.across);
        (x.mul_add(u[0], y.mul_add(u[1], z.mul_add(u[2], u0))), x.mul_add(v[0], y.mul_add(v[1], z.mul_add(v[2], v0))))
    }

    /// A bit for each of one to eight triangles that the true ray may cross.
    #[inline(always)]
    fn candidates(&self, leaf: Leaf) -> u32 {
        let (ax, ay) = self.project(leaf, 0);
        let (bx, by) = self.project(leaf, 1);
        let (cx, cy) = self.project(leaf, 2);
        let (u, v, w) = (bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx);
        // Each of an area's four factors is off by less than the radius.
        let zero = L::splat(0.0);
        let largest = ax.max(ay).max(bx.max(by)).max(cx.max(cy)).max(zero - ax.min(ay).min(bx.min(by)).min(cx.min(cy)));
        let doubt = (largest + L::splat(self.radius)).mul_add(L::splat(4.0 * self.radius), L::splat(f32::MIN_POSITIVE));
        let outside = u.min(v).min(w).less(zero - doubt) & doubt.less(u.max(v).max(w));
        !outside & ((1 << leaf.count) - 1)
    }
}
