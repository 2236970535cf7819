//! A triangle, line or point as one tile sees it.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2, Vec3A, Vec4};

use super::first_sample;
use crate::{
    body::{Element, Spot},
    layer::Layer,
    tiling::SPAN,
};

/// What shading needs to know of something that a sample sees. Functions of the tile's pixels are linear.
pub(crate) struct Patch {
    pub body: u32,
    pub element: Element,
    /// The factors of x, y and 1 in the corners' weights, which are yet to be divided by their sum.
    pub weights: [Vec3A; 3],
    /// The factors of x, y and 1 in its nearness.
    pub nearness: Vec3A,
    /// Roughly its normal in the view's axes, or zero if it must never be shaded together with a neighbour.
    pub tilt: Vec3A,
}

impl Patch {
    #[inline]
    pub fn nearness_at(&self, place: Vec2) -> f32 {
        self.nearness.x * place.x + self.nearness.y * place.y + self.nearness.z
    }

    /// Where to shade some samples of the pixel with this corner: at its centre, unless that is well off the patch.
    #[inline]
    pub fn spot(&self, corner: Vec2, samples: u8) -> Spot {
        let [across, down, constant] = self.weights;
        let at = |place: Vec2| across * place.x + down * place.y + constant;
        let weights = at(corner + 0.5);
        let (center, least) = (self.spot_of(weights), weights.min_element());
        // Just beside a sliver, `inside` would slide many pixels along it.
        let stays_close = || (center.inside() - center.weights).abs().cmple(center.dx.abs() + center.dy.abs()).all();
        if least > 0.0 || (least > -0.25 * weights.element_sum() && stays_close()) {
            center
        } else {
            self.spot_of(at(corner + first_sample(samples)))
        }
    }

    #[inline]
    fn spot_of(&self, weights: Vec3A) -> Spot {
        let ([across, down, _], scale) = (self.weights, weights.element_sum().recip());
        let weights = weights * scale;
        let change = |factors: Vec3A| (factors - weights * factors.element_sum()) * scale;
        Spot { weights, dx: change(across), dy: change(down) }
    }

    /// Whether both are so nearly one plane, at this place, that one colour will do for them.
    #[inline]
    pub(super) fn continues(&self, other: &Self, place: Vec2, layer: &Layer) -> bool {
        self.body == other.body && self.tilt.dot(other.tilt) > 0.98 && {
            let nearness = self.nearness_at(place);
            (nearness - other.nearness_at(place)).abs() * self.tilt.z < layer.lens.nearness_of_a_pixel(nearness)
        }
    }
}

/// A convex shape in a tile's pixels.
pub(super) struct Outline {
    /// The factors of x, y and 1 in four functions that are all positive inside it.
    pub edges: [Vec4; 3],
    /// The factors of x, y and 1 in its nearness.
    pub nearness: Vec3A,
    pub pixels: PixelRange,
}

/// A rectangle of a tile's pixels.
#[derive(Clone, Copy)]
pub(super) struct PixelRange {
    first: IVec2,
    end: IVec2,
}

impl PixelRange {
    pub const WHOLE: Self = Self { first: IVec2::ZERO, end: IVec2::splat(SPAN as i32) };

    /// The pixels that have samples between two corners, if any do.
    #[inline(always)]
    pub fn between(low: DVec2, high: DVec2) -> Option<Self> {
        // No sample is within a sixteenth of its pixel's rim.
        let clamp = |corner: DVec2| corner.max(DVec2::ZERO).min(DVec2::splat(SPAN as f64)).as_ivec2();
        let (first, end) = (clamp(low + 0.06), clamp(high + 0.94));
        first.cmplt(end).all().then_some(Self { first, end })
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        self.first.y..self.end.y
    }

    #[inline(always)]
    pub fn columns(&self) -> Range<i32> {
        self.first.x..self.end.x
    }

    #[inline(always)]
    pub fn longer_side(&self) -> i32 {
        (self.end - self.first).max_element()
    }
}

impl Outline {
    /// The pixels of a row that it may reach.
    #[inline(always)]
    pub fn columns(&self, row: i32) -> Range<i32> {
        let (first, end) = (self.pixels.first.x, self.pixels.end.x);
        if end - first <= 6 {
            return first..end;
        }
        let [across, down, constant] = self.edges;
        let greatest = down * row as f32 + down.max(Vec4::ZERO) + constant;
        // An edge along the row gives an infinity, which keeps all of the row or none.
        let crossing = -greatest / (across + 0.0);
        let opens = across.cmpge(Vec4::ZERO);
        let from = Vec4::select(opens, crossing, Vec4::ZERO).max_element();
        let to = Vec4::select(opens, Vec4::splat(SPAN as f32), crossing).min_element();
        first.max(from as i32)..end.min((to + 1.0) as i32)
    }
}
