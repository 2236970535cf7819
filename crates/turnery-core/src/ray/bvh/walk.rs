//! Finding the leaves that a ray may meet, nearest first.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec3A;

use super::{Bvh, Child, build::DEEPEST};
use crate::{
    math::Aabb,
    ray::{
        PreciseRay,
        simd::{Kernel, Lanes, dispatch, set_bits},
    },
};

/// A single-precision stand-in for a ray, thick enough to hold the true one wherever it is inside a box.
///
/// Whatever the probe misses, the ray misses, so the fast tests need not be exact.
#[derive(Clone, Copy)]
pub struct Probe {
    /// Moved up to the box, so that a far origin costs no precision.
    pub(in crate::ray) origin: Vec3A,
    /// Its largest component is 1 or -1.
    pub(in crate::ray) direction: Vec3A,
    /// Exceeds the sum of all rounding errors in a coordinate.
    pub(in crate::ray) radius: f32,
    /// The ray's distance at `origin`.
    start: f64,
    /// The probe's distance for each unit of the ray's.
    speed: f64,
}

impl Probe {
    /// `None` if the ray has no direction, or it or the box is not finite.
    #[inline(always)]
    pub fn new(ray: &PreciseRay, bounds: &Aabb) -> Option<Self> {
        let speed = ray.direction.abs().max_element();
        let (direction, size) = (ray.direction * speed.recip(), f64::from(bounds.size().max_element()));
        let advance = ((bounds.center().as_dvec3() - ray.origin).abs().max_element() - size).max(0.0);
        let origin = (ray.origin + direction * advance).as_vec3a();
        let reach = origin.abs() + Vec3A::from(bounds.min).abs().max(Vec3A::from(bounds.max).abs());
        let radius = 8.0 * f32::EPSILON * (reach.max_element() + advance as f32 * 1e-8) + f32::MIN_POSITIVE;
        let direction = direction.as_vec3a();
        // Past this, products with the reciprocals of the direction overflow.
        (reach.cmplt(Vec3A::splat(1e27)).all() && direction.is_finite()).then(|| Self {
            origin,
            direction,
            radius,
            start: advance * speed.recip(),
            speed,
        })
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        ((distance - self.start) * self.speed) as f32 + self.radius
    }
}

impl Bvh {
    /// Calls `visit` with each leaf that the ray may meet before `far`, roughly nearest first.
    ///
    /// `visit` returns the new `far`; 0 ends the walk.
    #[inline]
    pub fn walk(&self, ray: &PreciseRay, far: f64, visit: impl FnMut(Range<usize>) -> f64) {
        struct Walk<'a, F>(&'a Bvh, &'a PreciseRay, f64, F);
        impl<F: FnMut(Range<usize>) -> f64> Kernel for Walk<'_, F> {
            type Output = ();
            #[inline(always)]
            fn run<L: Lanes>(self) {
                let Self(bvh, ray, far, visit) = self;
                if let Some(probe) = Probe::new(ray, &bvh.bounds) {
                    bvh.walk_probe::<L, ()>(&probe, far, &[], visit);
                }
            }
        }
        dispatch(Walk(self, ray, far, visit));
    }

    /// [`Self::walk`], for use inside a kernel. The `items` that `visit` will read are fetched ahead.
    #[inline(always)]
    pub fn walk_probe<L: Lanes, T>(
        &self,
        probe: &Probe,
        far: f64,
        items: &[T],
        mut visit: impl FnMut(Range<usize>) -> f64,
    ) {
        // A ray along an axis is tilted by far less than the probe's radius, to keep 0 * infinity out.
        let inverse = probe.direction.abs().max(Vec3A::splat(1e-10)).copysign(probe.direction).recip();
        let (offset, margin) = (-probe.origin * inverse, inverse.abs() * probe.radius);
        let (enter, leave) = (offset - margin, offset + margin);
        let backward = inverse.is_negative_bitmask() as usize;
        let [x, y, z] = [backward & 1, 2 + (backward >> 1 & 1), 4 + (backward >> 2 & 1)];
        let (inverse, enter, leave) = (splat::<L>(inverse), splat::<L>(enter), splat::<L>(leave));

        // Fetching ahead only costs time while the tree fits in the nearer caches.
        let is_big = self.nodes.len() > 1_000;
        let mut limit = probe.limit(far);
        let mut stack = ArrayVec::<(Child, f32), { 8 * DEEPEST }>::new();
        let mut next = Child::ROOT;
        loop {
            if next.count == 0 {
                let node = &self.nodes[next.first as usize];
                let near = (L::load(&node.sides[x]).mul_add(inverse[0], enter[0]))
                    .max(L::load(&node.sides[y]).mul_add(inverse[1], enter[1]))
                    .max(L::load(&node.sides[z]).mul_add(inverse[2], enter[2]).max(L::splat(0.0)));
                let far = (L::load(&node.sides[x ^ 1]).mul_add(inverse[0], leave[0]))
                    .min(L::load(&node.sides[y ^ 1]).mul_add(inverse[1], leave[1]))
                    .min(L::load(&node.sides[z ^ 1]).mul_add(inverse[2], leave[2]).min(L::splat(limit)));
                let mut lanes = set_bits(near.less(far));
                if let Some(lane) = lanes.next() {
                    let (near, bottom) = (near.to_array(), stack.len());
                    let mut nearest = (node.children[lane % 8], near[lane % 8]);
                    if is_big {
                        self.prefetch::<L, T>(nearest.0, items);
                    }
                    for lane in lanes {
                        let other = (node.children[lane % 8], near[lane % 8]);
                        if is_big {
                            self.prefetch::<L, T>(other.0, items);
                        }
                        let farther;
                        (nearest, farther) =
                            std::hint::select_unpredictable(other.1 < nearest.1, (other, nearest), (nearest, other));
                        let mut place = stack.len();
                        stack.push(farther);
                        while place > bottom && stack[place - 1].1 < farther.1 {
                            stack.swap(place - 1, place);
                            place -= 1;
                        }
                    }
                    next = nearest.0;
                    continue;
                }
            } else {
                let far = visit(next.items());
                if far <= 0.0 {
                    return;
                }
                limit = probe.limit(far);
            }
            next = loop {
                match stack.pop() {
                    Some((child, near)) if near < limit => break child,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }

    #[inline(always)]
    fn prefetch<L: Lanes, T>(&self, child: Child, items: &[T]) {
        let first = child.first as usize;
        let (node, leaf) = (self.nodes.as_ptr().wrapping_add(first).cast(), items.as_ptr().wrapping_add(first).cast());
        let start: *const u8 = std::hint::select_unpredictable(child.count == 0, node, leaf);
        // A node is four cache lines, and a full leaf of triangles five.
        for line in 0..5 {
            L::prefetch(start.wrapping_add(64 * line));
        }
    }
}

#[inline(always)]
pub fn splat<L: Lanes>(vector: Vec3A) -> [L; 3] {
    [L::splat(vector.x), L::splat(vector.y), L::splat(vector.z)]
}
