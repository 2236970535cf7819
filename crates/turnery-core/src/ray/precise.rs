//! The double-precision tests that have the last word on every hit.

use glam::{DAffine3, DVec2, DVec3};

use crate::math::Aabb;

/// A ray whose direction may have any length. Distances along it are in units of that length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PreciseRay {
    /// Where it starts.
    pub origin: DVec3,
    /// One unit of distance.
    pub direction: DVec3,
}

/// Where a ray passes through a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Along the ray; always positive.
    pub distance: f64,
    /// The shares of the three corners, which add up to 1.
    pub weights: DVec3,
}

impl PreciseRay {
    /// The point at a distance.
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The same ray in another space. Its direction is not normalised, so distances along it keep their meaning.
    #[inline]
    #[must_use]
    pub fn transformed(&self, matrix: &DAffine3) -> Self {
        Self { origin: matrix.transform_point3(self.origin), direction: matrix.transform_vector3(self.direction) }
    }

    /// The distances at which its line enters and leaves a sphere.
    pub fn sphere_span(&self, center: DVec3, radius: f64) -> Option<[f64; 2]> {
        // Measured from the closest approach, since the quadratic formula cancels for a small, far sphere.
        let scale = self.direction.length_squared();
        let closest = (center - self.origin).dot(self.direction) / scale;
        let half_chord = ((radius * radius - self.at(closest).distance_squared(center)) / scale).sqrt();
        half_chord.is_finite().then_some([closest - half_chord, closest + half_chord])
    }

    /// The distances at which its line enters and leaves a box.
    pub fn box_span(&self, bounds: &Aabb) -> Option<[f64; 2]> {
        let (low, high) = (bounds.min.as_dvec3() - self.origin, bounds.max.as_dvec3() - self.origin);
        let [mut enter, mut leave] = [f64::NEG_INFINITY, f64::INFINITY];
        for axis in 0..3 {
            if self.direction[axis] != 0.0 {
                let (a, b) = (low[axis] / self.direction[axis], high[axis] / self.direction[axis]);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return None;
            }
        }
        (enter <= leave && leave.is_finite()).then_some([enter, leave])
    }

    /// Where it passes through a triangle, from either side.
    ///
    /// This is the watertight test of Woop, Benthin and Wald (JCGT, 2013): space is sheared so that the ray is an
    /// axis, and two triangles that share an edge work out the very same number for it.
    #[inline]
    pub fn cross_triangle(&self, corners: [DVec3; 3]) -> Option<Crossing> {
        let [x, y, z] = self.axes();
        let direction = self.direction.to_array();
        let scale = direction[z].recip();
        let slope = DVec2::new(direction[x], direction[y]) * scale;
        let shear = |corner: DVec3| {
            let offset = (corner - self.origin).to_array();
            (DVec2::new(offset[x], offset[y]) - slope * offset[z], offset[z])
        };
        let (a, b, c) = (shear(corners[0]), shear(corners[1]), shear(corners[2]));
        let areas = DVec3::new(signed_area(b.0, c.0), signed_area(c.0, a.0), signed_area(a.0, b.0));
        if areas.cmplt(DVec3::ZERO).any() & areas.cmpgt(DVec3::ZERO).any() {
            return None;
        }
        // A triangle seen edge-on has no area, which gives NaN and fails the last test.
        let weights = areas * areas.element_sum().recip();
        let distance = weights.dot(DVec3::new(a.1, b.1, c.1)) * scale;
        (distance > 0.0).then_some(Crossing { distance, weights })
    }

    /// The three axes, ending with the one along which it goes fastest.
    #[inline]
    pub fn axes(&self) -> [usize; 3] {
        let speed = self.direction.abs();
        let z = std::hint::select_unpredictable(speed.z > speed.x.max(speed.y), 2, usize::from(speed.y > speed.x));
        [[1, 2, 0], [2, 0, 1], [0, 1, 2]][z]
    }
}

/// Twice the area between the origin and an edge, with the exact sign.
#[inline]
fn signed_area(from: DVec2, to: DVec2) -> f64 {
    let (left, right) = (from.x * to.y, from.y * to.x);
    // Rounding keeps the order of two products, but may make them equal; then their rounding errors decide.
    if left == right { from.x.mul_add(to.y, -left) - from.y.mul_add(to.x, -right) } else { left - right }
}

/// The first end of a span that lies ahead of the ray's origin.
pub(super) fn first_ahead(span: Option<[f64; 2]>) -> Option<f64> {
    span?.into_iter().find(|&distance| distance > 0.0)
}
