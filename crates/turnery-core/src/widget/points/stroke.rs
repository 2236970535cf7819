//! Thinning a drawn line to a few points, as it is drawn.

use glam::Vec2;

/// In pixels: how far the drawn line may stray from the chord between two points that are kept.
const TOLERANCE: f32 = 8.0;
/// Points closer than this would hide each other's handles, and follow the hand's tremor.
const SHORTEST: f32 = 22.0;
/// A spline through points that are further apart than this cuts corners.
const LONGEST: f32 = 80.0;

/// The pointer's path since a press.
pub(super) struct Stroke {
    kept: Vec<Vec2>,
    /// Where it has been since the last point that was kept.
    trail: Vec<Vec2>,
}

fn distance_to_chord(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

impl Stroke {
    pub fn new(start: Vec2) -> Self {
        Self { kept: vec![start], trail: Vec::new() }
    }

    fn last_kept(&self) -> Vec2 {
        self.kept[self.kept.len() - 1]
    }

    /// Once the chord to the pointer no longer fits the trail, it keeps the place that is farthest from that chord.
    pub fn extend(&mut self, pixel: Vec2) {
        let from = self.last_kept();
        let strays = |place: &Vec2| distance_to_chord(*place, from, pixel);
        let candidates = || self.trail.iter().enumerate().filter(|(_, place)| place.distance(from) >= SHORTEST);
        let corner = candidates().max_by(|a, b| strays(a.1).total_cmp(&strays(b.1)));
        let corner = corner.filter(|(_, place)| strays(place) > TOLERANCE);
        let too_far = candidates().next_back().filter(|_| pixel.distance(from) > LONGEST);
        if let Some((index, &place)) = corner.or(too_far) {
            self.kept.push(place);
            self.trail.drain(..=index);
        }
        if self.trail.last().is_none_or(|last| *last != pixel) {
            self.trail.push(pixel);
        }
    }

    /// The points so far. The last is under the pointer, in place of any that would crowd it.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let tip = self.trail.last().copied();
        let is_crowded = self.kept.len() > 1 && tip.is_some_and(|tip| tip.distance(self.last_kept()) < SHORTEST / 2.0);
        self.kept[..self.kept.len() - usize::from(is_crowded)].iter().copied().chain(tip)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thinned(path: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        let mut path = path.into_iter();
        let mut stroke = Stroke::new(path.next().unwrap());
        path.for_each(|pixel| stroke.extend(pixel));
        stroke.points().collect()
    }

    #[test]
    fn a_shaky_circle_becomes_a_few_points_that_keep_its_ends_and_its_shape() {
        let place = |step: u32| Vec2::from_angle(step as f32 / 100.0) * (120.0 + (step % 3) as f32);
        let points = thinned((0..=600).map(place));
        assert!((9..=20).contains(&points.len()), "{}", points.len());
        assert_eq!([points[0], points[points.len() - 1]], [place(0), place(600)]);
        for pair in points.array_windows::<2>() {
            assert!(
                pair[0].distance(pair[1]) >= SHORTEST / 2.0 && pair[0].midpoint(pair[1]).length() > 120.0 - TOLERANCE
            );
        }
    }

    #[test]
    fn a_corner_is_kept() {
        let points = thinned((0..=200).map(|step| Vec2::new(step.min(130) as f32, (step - 130).max(0) as f32)));
        assert!(points.contains(&Vec2::new(130.0, 0.0)), "{points:?}");
    }
}
