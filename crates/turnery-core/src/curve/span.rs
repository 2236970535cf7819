//! The cubic between two keys.

use glam::DVec3;

/// The nodes in -1..1 and the weights of five-point Gauss-Legendre quadrature.
const QUADRATURE: [(f64, f64); 5] = [
    (0.0, 0.568_888_888_888_888_9),
    (-0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (-0.906_179_845_938_664, 0.236_926_885_056_189_1),
    (0.906_179_845_938_664, 0.236_926_885_056_189_1),
];

/// The coefficients of 1, t, t² and t³, for t in 0..1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span([DVec3; 4]);

impl Span {
    /// The Catmull-Rom span between the middle two keys, with knots spaced by chord length to the power `alpha`.
    pub fn new([before, from, to, after]: [DVec3; 4], alpha: f64) -> Self {
        let chord = to - from;
        let interval = chord.length().powf(alpha);
        // The slope at a key of the parabola through it and its neighbours, as in Barry and Goldman's pyramid.
        let tangent = |other: DVec3| {
            let other_interval = other.length().powf(alpha);
            if interval == 0.0 || other_interval == 0.0 {
                return chord;
            }
            (chord * other_interval + other * (interval * interval / other_interval)) / (interval + other_interval)
        };
        let (start, end) = (tangent(from - before), tangent(after - to));
        Self([from, start, 3.0 * chord - 2.0 * start - end, start + end - 2.0 * chord])
    }

    pub fn point(&self, t: f64) -> DVec3 {
        let [a, b, c, d] = self.0;
        a + t * (b + t * (c + t * d))
    }

    pub fn velocity(&self, t: f64) -> DVec3 {
        let [_, b, c, d] = self.0;
        b + t * (2.0 * c + 3.0 * t * d)
    }

    /// The unit tangent, which at a standstill is that of just beside it; `None` if the span is a point.
    pub fn direction(&self, t: f64) -> Option<DVec3> {
        self.velocity(t).try_normalize().or_else(|| self.velocity(t + 1e-6f64.copysign(0.5 - t)).try_normalize())
    }

    /// The arc length between two parameters that are close together.
    pub fn length(&self, from: f64, to: f64) -> f64 {
        let half = (to - from) / 2.0;
        QUADRATURE.iter().map(|(node, weight)| weight * half * self.velocity(from + half * (1.0 + node)).length()).sum()
    }

    /// The parameter in `from..to` that lies `distance` along the arc from `from`.
    pub fn advance(&self, from: f64, to: f64, distance: f64) -> f64 {
        let (mut low, mut high, mut t) = (from, to, from);
        // Newton's method, which falls back on bisection where the curve nearly stops.
        for _ in 0..48 {
            let excess = self.length(from, t) - distance;
            if excess.abs() <= distance * 1e-12 {
                break;
            }
            (low, high) = if excess > 0.0 { (low, t) } else { (t, high) };
            let next = t - excess / self.velocity(t).length();
            t = if (low..=high).contains(&next) { next } else { (low + high) / 2.0 };
        }
        t
    }
}
