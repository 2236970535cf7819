//! Thirty-two shadow rays that walk the trees together, so that a node is fetched and branched on once for all.

use glam::{Affine3A, Vec3A};
use turnery_core::ray::{
    Bvh, Child, PreciseRay, gather_corner,
    simd::{Kernel, Lanes, dispatch, set_bits},
};

use crate::{body::Body, layer::Layer, maps::alpha_at};

pub(super) const RAYS: usize = 32;
/// One vector for each ray, axis by axis.
type Vectors = [[f32; RAYS]; 3];

/// Rays that run in much the same direction, from distance 0 to `far`.
#[derive(Clone, Copy, Default)]
pub(super) struct Bundle {
    pub origins: Vectors,
    pub directions: Vectors,
}

impl Bundle {
    #[inline(always)]
    pub fn set(&mut self, ray: usize, origin: Vec3A, direction: Vec3A) {
        for axis in 0..3 {
            (self.origins[axis][ray], self.directions[axis][ray]) = (origin[axis], direction[axis]);
        }
    }

    #[inline(always)]
    fn ray(&self, ray: usize) -> PreciseRay {
        let vector = |vectors: &Vectors| Vec3A::new(vectors[0][ray], vectors[1][ray], vectors[2][ray]).as_dvec3();
        PreciseRay { origin: vector(&self.origins), direction: vector(&self.directions) }
    }

    #[inline(always)]
    fn transformed(&self, matrix: &Affine3A) -> Self {
        let mut moved = Self::default();
        for axis in 0..3 {
            let (row, offset) = (matrix.matrix3.row(axis), matrix.translation[axis]);
            let ([x, y, z], [u, v, w]) = (&self.origins, &self.directions);
            for ray in 0..RAYS {
                moved.origins[axis][ray] = x[ray] * row.x + y[ray] * row.y + z[ray] * row.z + offset;
                moved.directions[axis][ray] = u[ray] * row.x + v[ray] * row.y + w[ray] * row.z;
            }
        }
        moved
    }
}

/// A bundle's working memory: for each level of trees, what is yet to be visited and by which rays.
#[derive(Default)]
pub(super) struct Stacks([Vec<(Child, u32)>; 2]);

/// How a bundle fared.
pub(super) struct Outcome {
    /// A bit for each ray that got all the way.
    pub unhindered: u32,
    /// The sum, over the others, of one over the distance at which they were stopped.
    pub closeness: f32,
}

/// Follows the rays whose bits are set in `rays` as far as the distance `far`.
pub(super) fn fly(layer: &Layer, stacks: &mut Stacks, bundle: &Bundle, rays: u32, far: f32) -> Outcome {
    dispatch(Flight { layer, stacks, bundle, rays, far })
}

struct Flight<'a> {
    layer: &'a Layer<'a>,
    stacks: &'a mut Stacks,
    bundle: &'a Bundle,
    rays: u32,
    far: f32,
}

impl Kernel for Flight<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Outcome {
        let Self { layer, stacks: Stacks([outer, inner]), bundle, rays: mut alive, far } = self;
        let mut closeness = 0.0;
        let mut bodies = Walk::new(&layer.casters.bvh, outer, bundle, alive, far);
        while let Some((leaf, rays)) = bodies.next_leaf::<L>(alive) {
            let (body, mesh_from_eye) = &layer.casters.members[leaf.items().start];
            let (body, local) = (&layer.bodies[*body as usize], bundle.transformed(mesh_from_eye));
            let shear = Shear::new(&local, rays);
            let mut triangles = Walk::new(&body.tree.bvh, inner, &local, rays, far);
            while let Some((leaf, rays)) = triangles.next_leaf::<L>(alive) {
                let stopped = shear.stopped::<L>(layer, body, &body.tree.triangles[leaf.items()], rays, far);
                (alive, closeness) = (alive & !stopped.0, closeness + stopped.1);
            }
        }
        Outcome { unhindered: alive, closeness }
    }
}

/// A bundle on its way through one tree.
struct Walk<'a> {
    bvh: &'a Bvh,
    stack: &'a mut Vec<(Child, u32)>,
    inverses: Vectors,
    /// The inverses without their signs.
    slownesses: Vectors,
    /// What to add to a coordinate, times the inverse, for the distance to it.
    offsets: Vectors,
    /// Boxes are grown by this, which exceeds all rounding errors.
    margin: f32,
    far: f32,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(bvh: &'a Bvh, stack: &'a mut Vec<(Child, u32)>, bundle: &Bundle, rays: u32, far: f32) -> Self {
        let [mut inverses, mut slownesses, mut offsets] = [Vectors::default(); 3];
        let (reach, first) = (
            bvh.bounds().min.abs().max(bvh.bounds().max.abs()).max_element(),
            bundle.ray(rays.trailing_zeros() as usize % RAYS),
        );
        let margin = 4.0 * f32::EPSILON * (reach + first.origin.abs().max_element() as f32);
        let slowest = 1e-10 * first.direction.abs().max_element() as f32;
        for axis in 0..3 {
            for ray in 0..RAYS {
                let (origin, direction) = (bundle.origins[axis][ray], bundle.directions[axis][ray]);
                let inverse = if direction.abs() > slowest { direction } else { slowest }.recip();
                inverses[axis][ray] = inverse;
                slownesses[axis][ray] = inverse.abs();
                offsets[axis][ray] = -origin * inverse;
            }
        }
        stack.clear();
        stack.push((Child::ROOT, rays));
        Self { bvh, stack, inverses, slownesses, offsets, margin, far }
    }

    /// The next leaf that any of the rays still `alive` meet, and which do.
    #[inline(always)]
    fn next_leaf<L: Lanes>(&mut self, alive: u32) -> Option<(Child, u32)> {
        loop {
            let (child, rays) = self.stack.pop()?;
            let rays = rays & alive;
            if rays == 0 {
                continue;
            }
            let Some(node) = self.bvh.node(child) else { return (child != Child::ROOT).then_some((child, rays)) };
            let mut boxes = [[L::splat(0.0); 3]; 3];
            for (axis, [middle, inward, outward]) in boxes.iter_mut().enumerate() {
                let (low, high) = (L::load(&node.sides[2 * axis]), L::load(&node.sides[2 * axis + 1]));
                (*middle, *outward) =
                    ((low + high) * L::splat(0.5), (high - low).mul_add(L::splat(0.5), L::splat(self.margin)));
                *inward = L::splat(0.0) - *outward;
            }
            let mut meeting = L::splat(0.0);
            for ray in set_bits(rays) {
                let (mut enter, mut leave) = (L::splat(0.0), L::splat(self.far));
                for (axis, [middle, inward, outward]) in boxes.iter().enumerate() {
                    let middle = middle.mul_add(L::splat(self.inverses[axis][ray]), L::splat(self.offsets[axis][ray]));
                    let slowness = L::splat(self.slownesses[axis][ray]);
                    (enter, leave) =
                        (enter.max(inward.mul_add(slowness, middle)), leave.min(outward.mul_add(slowness, middle)));
                }
                meeting = meeting.flag_less(enter, leave, 1 << ray);
            }
            let meeting: [u32; 8] = bytemuck::cast(meeting.to_array());
            let mut lanes = L::load(&node.sides[0]).less(L::splat(f32::INFINITY));
            lanes &= (0..8).fold(0, |met, lane| met | u32::from(meeting[lane] != 0) << lane);
            for lane in set_bits(lanes) {
                self.stack.push((node.children[lane % 8], meeting[lane % 8]));
            }
        }
    }
}

/// A bundle made ready for the watertight test of [`PreciseRay::cross_triangle`], in single precision.
struct Shear<'a> {
    bundle: &'a Bundle,
    axes: [usize; 3],
    slopes: [[f32; RAYS]; 2],
}

impl<'a> Shear<'a> {
    #[inline(always)]
    fn new(bundle: &'a Bundle, rays: u32) -> Self {
        let (axes, mut slopes) = (bundle.ray(rays.trailing_zeros() as usize % RAYS).axes(), [[0.0; RAYS]; 2]);
        for (slopes, axis) in slopes.iter_mut().zip(axes) {
            for (ray, slope) in slopes.iter_mut().enumerate() {
                *slope = -bundle.directions[axis][ray] / bundle.directions[axes[2]][ray];
            }
        }
        Self { bundle, axes, slopes }
    }

    /// Those of a leaf's `lanes` that a ray misses after all. Single precision cannot tell on which side of a long,
    /// thin triangle a point close to it is, so a flat face made of such would shadow itself in specks.
    #[cold]
    fn refuted(&self, body: &Body, triangles: &[[u32; 4]], ray: usize, lanes: u32) -> u32 {
        let misses = |&lane: &usize| {
            let [a, b, c, _] = triangles[lane.min(triangles.len() - 1)];
            let corners = [a, b, c].map(|vertex| body.mesh.arrays.positions[vertex as usize].as_dvec3());
            self.bundle.ray(ray).cross_triangle(corners).is_none()
        };
        set_bits(lanes).filter(misses).fold(0, |refuted, lane| refuted | 1 << lane)
    }

    /// Those of the rays that a leaf's triangles stop, and their [`Outcome::closeness`].
    #[inline(always)]
    fn stopped<L: Lanes>(&self, layer: &Layer, body: &Body, triangles: &[[u32; 4]], rays: u32, far: f32) -> (u32, f32) {
        let ([x, y, z], zero, mut stopped, mut closeness) = (self.axes, L::splat(0.0), 0, 0.0);
        let mut corners = [[zero; 3]; 3];
        for (index, corner) in corners.iter_mut().enumerate() {
            let point = gather_corner::<L>(triangles, &body.mesh.arrays.positions, index);
            *corner = [point[x], point[y], point[z]];
        }
        let (origins, cutoff) =
            ([&self.bundle.origins[x], &self.bundle.origins[y], &self.bundle.origins[z]], body.shadow_cutoff());
        let [a, b, c] = corners;
        let mut size = zero;
        for axis in 0..3 {
            size = size.max(a[axis].max(b[axis]).max(c[axis]) - a[axis].min(b[axis]).min(c[axis]));
        }
        let volume_error = size * size * size * L::splat(8.0 * f32::EPSILON);
        for ray in set_bits(rays) {
            let mut sheared = corners;
            for [x, y, z] in &mut sheared {
                *z = *z - L::splat(origins[2][ray]);
                *x = z.mul_add(L::splat(self.slopes[0][ray]), *x - L::splat(origins[0][ray]));
                *y = z.mul_add(L::splat(self.slopes[1][ray]), *y - L::splat(origins[1][ray]));
            }
            let [a, b, c] = sheared;
            let (u, v, w) = (b[0] * c[1] - b[1] * c[0], c[0] * a[1] - c[1] * a[0], a[0] * b[1] - a[1] * b[0]);
            let outside = u.min(v).min(w).less(zero) & zero.less(u.max(v).max(w));
            let area = u + v + w;
            let volume = u.mul_add(a[2], v.mul_add(b[2], w * c[2]));
            let distance = volume / (area * L::splat(self.bundle.directions[z][ray]));
            let mut hits = zero.less(distance) & distance.less(L::splat(far)) & !outside;
            let doubtful = hits & volume.max(zero - volume).less(volume_error);
            if doubtful != 0 {
                hits &= !self.refuted(body, triangles, ray, doubtful);
            }
            if let Some(cutoff) = cutoff.filter(|_| hits != 0) {
                let weights = [(u / area).to_array(), (v / area).to_array(), (w / area).to_array()];
                let is_solid = |lane: usize| {
                    let triangle = triangles[lane.min(triangles.len() - 1)][3];
                    alpha_at(body, &layer.lens, triangle, weights.map(|weights| weights[lane]).into()) >= cutoff
                };
                hits = set_bits(hits).find(|&lane| is_solid(lane)).map_or(0, |lane| 1 << lane);
            }
            stopped |= u32::from(hits != 0) << ray;
            let distance = distance.to_array()[hits.trailing_zeros() as usize % 8];
            closeness += std::hint::select_unpredictable(hits != 0, distance.recip(), 0.0);
        }
        (stopped, closeness)
    }
}
