//! Catmull-Rom splines.

mod display;
mod span;

use std::sync::OnceLock;

use glam::DVec3;

use self::span::Span;
use crate::{
    facade::newtype_facade,
    math::{Glam, Vector, vec3},
};

/// The pieces of each span whose lengths are kept.
const PIECES: usize = 16;

/// A smooth Catmull-Rom curve through keys, over `u` from 0 to 1.
///
/// Adding one to a scene shows its keys and its curve.
///
/// ```
/// # use turnery_core::curve::Spline;
/// let path = Spline::new([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [4.0, 0.0, 0.0]]).constant_speed(true);
/// assert!((path.point(0.5).x - 2.0).abs() < 0.01);
/// ```
#[derive(Clone, Debug)]
pub struct Spline(SplineData);
newtype_facade!(Spline, SplineData);

/// How a spline's knots are spaced, which decides how it bends where its keys are unevenly spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Knots {
    /// By the square root of the distance between keys: it never loops or comes to a cusp between two keys.
    #[default]
    Centripetal,
    /// Evenly: the classic basis, which may overshoot.
    Uniform,
    /// By the distance between keys: wider bends.
    Chordal,
}

/// A spline at double precision.
#[derive(Clone, Debug)]
pub struct SplineData {
    keys: Vec<DVec3>,
    closed: bool,
    knots: Knots,
    constant_speed: bool,
    /// Never empty.
    spans: Vec<Span>,
    /// The arc length up to the start of each piece, and then the whole length.
    distances: OnceLock<Vec<f64>>,
}

impl SplineData {
    /// A spline through those of the keys that are finite.
    pub fn new(keys: impl IntoIterator<Item = DVec3>, closed: bool, knots: Knots, constant_speed: bool) -> Self {
        let keys: Vec<DVec3> = keys.into_iter().filter(|key| key.as_vec3().is_finite()).collect();
        let distinct = match &keys[..] {
            [] => &[DVec3::ZERO][..],
            [first, .., last] if closed && first == last => &keys[..keys.len() - 1],
            all => all,
        };
        let last = distinct.len() as isize - 1;
        let key = |index: isize| {
            let at = |index: isize| distinct[index.clamp(0, last) as usize];
            match index {
                _ if closed => at(index.rem_euclid(last + 1)),
                // An open end goes straight on.
                ..0 => 2.0 * at(0) - at(1),
                _ if index > last => 2.0 * at(last) - at(last - 1),
                _ => at(index),
            }
        };
        let alpha = match knots {
            Knots::Uniform => 0.0,
            Knots::Centripetal => 0.5,
            Knots::Chordal => 1.0,
        };
        let span = |first: isize| Span::new([first - 1, first, first + 1, first + 2].map(key), alpha);
        let spans = (0..(last + isize::from(closed)).max(1)).map(span).collect();
        Self { keys, closed, knots, constant_speed, spans, distances: OnceLock::new() }
    }

    /// Whether it is a loop.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The point at `u`, and its derivative by `u`, which is zero beyond an open end.
    pub fn sample(&self, u: f64) -> (DVec3, DVec3) {
        let (index, t) = self.locate(u);
        let span = &self.spans[index];
        let velocity = if !self.closed && !(0.0..=1.0).contains(&u) {
            DVec3::ZERO
        } else if self.constant_speed {
            self.direction(u) * self.length()
        } else {
            span.velocity(t) * self.spans.len() as f64
        };
        (span.point(t), velocity)
    }

    /// The unit tangent at `u`. It is zero only if all the keys are one point.
    pub fn direction(&self, u: f64) -> DVec3 {
        let (index, t) = self.locate(u);
        // Where it rests between repeated keys, it faces the way that it will leave, or else the way that it came.
        let later = self.spans[index + 1..].iter().map(|span| (span, 0.0));
        let earlier = self.spans[..index].iter().rev().map(|span| (span, 1.0));
        let mut candidates = std::iter::once((&self.spans[index], t)).chain(later).chain(earlier);
        candidates.find_map(|(span, t)| span.direction(t)).unwrap_or(DVec3::ZERO)
    }

    /// The arc length.
    pub fn length(&self) -> f64 {
        self.distances()[self.spans.len() * PIECES]
    }

    /// How many pieces it has, each from one key to the next.
    pub(crate) fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// How many straight segments pass for the curve.
    pub(crate) fn segments_to_look_smooth(&self) -> usize {
        self.spans.len() * (8192 / self.spans.len()).clamp(2, 32)
    }

    fn distances(&self) -> &[f64] {
        self.distances.get_or_init(|| {
            let mut distances = vec![0.0];
            for piece in 0..self.spans.len() * PIECES {
                let (span, from, to) = piece_of_span(piece);
                distances.push(distances[piece] + self.spans[span].length(from, to));
            }
            distances
        })
    }

    /// The span that holds `u`, and the parameter within it.
    fn locate(&self, u: f64) -> (usize, f64) {
        let u = if self.closed { u.rem_euclid(1.0) } else { u.clamp(0.0, 1.0) };
        let (u, count) = (if u.is_nan() { 0.0 } else { u }, self.spans.len());
        if self.constant_speed && u < 1.0 {
            let (distances, distance) = (self.distances(), u * self.length());
            let piece = distances[1..count * PIECES].partition_point(|&start| start <= distance);
            let (span, from, to) = piece_of_span(piece);
            return (span, self.spans[span].advance(from, to, distance - distances[piece]));
        }
        let index = ((u * count as f64) as usize).min(count - 1);
        (index, u * count as f64 - index as f64)
    }
}

/// The span that a piece belongs to, and its two ends there.
fn piece_of_span(piece: usize) -> (usize, f64, f64) {
    let from = (piece % PIECES) as f64;
    (piece / PIECES, from / PIECES as f64, (from + 1.0) / PIECES as f64)
}

impl Spline {
    /// An open, centripetal spline. Keys that are not finite are left out; with none, it stays at the origin.
    pub fn new<P: Into<[f32; 3]>>(keys: impl IntoIterator<Item = P>) -> Self {
        Self(SplineData::new(keys.into_iter().map(|key| vec3(key).into()), false, Knots::default(), false))
    }

    /// Makes it a smooth loop, around which `u` wraps. The first key need not be repeated at the end, but may be.
    #[must_use]
    pub fn closed(self, closed: bool) -> Self {
        Self(SplineData::new(self.0.keys, closed, self.0.knots, self.0.constant_speed))
    }

    /// Chooses how the knots are spaced.
    #[must_use]
    pub fn knots(self, knots: Knots) -> Self {
        Self(SplineData::new(self.0.keys, self.0.closed, knots, self.0.constant_speed))
    }

    /// Makes `u` the share of the length travelled. Otherwise each pair of keys gets an equal share of `u`.
    #[must_use]
    pub fn constant_speed(mut self, constant_speed: bool) -> Self {
        self.0.constant_speed = constant_speed;
        self
    }

    /// The points that it passes through.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = Vector> {
        self.0.keys.iter().map(|key| Vector::from_glam(key.as_vec3()))
    }

    /// Whether it is a loop.
    pub fn get_closed(&self) -> bool {
        self.0.closed
    }

    /// How its knots are spaced.
    pub fn get_knots(&self) -> Knots {
        self.0.knots
    }

    /// Whether `u` is the share of the length travelled.
    pub fn get_constant_speed(&self) -> bool {
        self.0.constant_speed
    }

    /// The point at `u`. An open spline stops at its ends.
    pub fn point(&self, u: f32) -> Vector {
        let (span, t) = self.0.locate(u.into());
        Vector::from_glam(self.0.spans[span].point(t).as_vec3())
    }

    /// The unit vector along which it runs at `u`; zero if all its keys are one point.
    pub fn tangent(&self, u: f32) -> Vector {
        Vector::from_glam(self.0.direction(u.into()).as_vec3())
    }

    /// The length of the curve.
    pub fn length(&self) -> f32 {
        self.0.length() as f32
    }
}

#[cfg(test)]
mod tests;
