//! Fitting a box into the view.

use glam::{Vec2, Vec3};

use super::{CameraData, Lens, Projection, View};
use crate::math::{Aabb, Rect};

/// The share of the view that the subject may span; the rest is air, and room for its shadow.
const FILL: f32 = 0.86;
/// Two fits that differ by less than this share are the same.
const ROUNDING: f32 = 1e-5;

impl CameraData {
    /// If the camera is unplaced, aims it at the middle of its subject's box, from where the subject just fits.
    ///
    /// It stays clear of `docks`, which lie in the screen layer. `survey` gives
    /// the scene's box, and points whose hull holds the scene more tightly than the box does.
    pub fn apply_framing(&mut self, size: Vec2, docks: &[Rect], survey: impl FnOnce() -> (Aabb, Vec<Vec3>)) {
        let Some(framing) = &mut self.framing else { return };
        self.lens = Lens::default();
        if framing.subject.is_none() {
            let (mut bounds, hull) = survey();
            if framing.keep_target && !bounds.is_empty() {
                bounds =
                    bounds.union(Aabb { min: 2.0 * self.look_at - bounds.max, max: 2.0 * self.look_at - bounds.min });
            }
            framing.subject = Some(bounds).filter(|bounds| !bounds.is_empty());
            self.hull = hull.into_iter().map(|point| point - bounds.center()).collect();
        }
        let keep_height = framing.keep_height;
        if let Some((center, offsets)) = self.framed_points() {
            let before = (self.position, self.look_at, self.projection);
            // Standing well back to clear a dock would be worse than some overlap.
            for step in 0..=10 {
                self.fit_points(center, &offsets, size, FILL * 0.96f32.powi(step), keep_height);
                if !self.is_covered(offsets.iter().map(|offset| center + offset), size, docks) {
                    break;
                }
            }
            // Each fit rounds anew, and a view that trembled would never be at rest.
            if self.is_about(before) {
                (self.position, self.look_at, self.projection) = before;
            }
        }
    }

    /// The middle of what it frames, and the offsets from there that it keeps in view.
    fn framed_points(&self) -> Option<(Vec3, Vec<Vec3>)> {
        let (subject, all_round) = self.framing.and_then(|framing| Some((framing.subject?, framing.all_round)))?;
        let axes = all_round.then(|| (self.up.normalize_or(Vec3::Y), self.orientation() * Vec3::X));
        Some((subject.center(), outline(subject, &self.hull, axes)))
    }

    /// The part of a view that what it frames takes, with the air around it, in -1..1 on both axes.
    pub(crate) fn framed_part(&self, view: &View) -> Option<Rect> {
        let (center, offsets) = self.framed_points()?;
        let places = offsets.iter().filter_map(|offset| view.project(center + offset));
        Some(Rect::centred(places.fold(Vec2::ZERO, |half, pixel| half.max(view.normalized(pixel).abs())) / FILL))
    }

    /// Whether it has this position, target and projection, but for rounding.
    fn is_about(&self, (position, look_at, projection): (Vec3, Vec3, Projection)) -> bool {
        let slack = ROUNDING * self.distance() + 4.0 * f32::EPSILON * position.abs().max_element();
        let is_same_height = match (self.projection, projection) {
            (Projection::Orthographic { height }, Projection::Orthographic { height: old }) => {
                (height - old).abs() <= ROUNDING * height
            }
            _ => true,
        };
        self.look_at == look_at && self.position.abs_diff_eq(position, slack) && is_same_height
    }

    fn is_covered(&self, points: impl Iterator<Item = Vec3>, size: Vec2, docks: &[Rect]) -> bool {
        let view = View::new(self, size);
        let mut places =
            points.filter_map(|point| view.project(point)).map(|pixel| view.normalized(pixel) * size / 2.0);
        !docks.is_empty()
            && places
                .any(|at| docks.iter().any(|dock| at.cmpgt(dock.min - 8.0).all() && at.cmplt(dock.max + 8.0).all()))
    }

    fn fit_points(&mut self, center: Vec3, offsets: &[Vec3], size: Vec2, fill: f32, keep_height: bool) {
        let orientation = self.orientation();
        let in_view = || offsets.iter().map(|&offset| orientation.inverse() * offset);
        let shape = View::new(self, size).half_extent;
        let distance = match &mut self.projection {
            Projection::Perspective { .. } => in_view()
                .map(|point| point.z + (point.truncate().abs() / (shape * fill)).max_element())
                .fold(0.0, f32::max),
            Projection::Orthographic { height } => {
                if !keep_height {
                    let half = in_view().map(|point| point.y.abs().max(point.x.abs() * size.y / size.x));
                    *height = 2.0 * half.fold(f32::MIN_POSITIVE, f32::max) / fill;
                }
                3.0 * in_view().map(Vec3::length).fold(0.0, f32::max)
            }
        };
        // A needle seen end-on would else touch the eye.
        let distance = distance.max(1.2 * in_view().map(Vec3::length).fold(0.0, f32::max));
        (self.look_at, self.position) = (center, center + orientation * Vec3::Z * distance);
    }
}

/// The offsets from a box's centre that must be in view. Given the camera's up and right `axes`, they are swept all
/// round the first from the second, so that they look the same from any other.
fn outline(subject: Aabb, hull: &[Vec3], axes: Option<(Vec3, Vec3)>) -> Vec<Vec3> {
    let half = subject.size() / 2.0;
    // A single point has no size to go by, but it must be told from the eye in `f32`.
    let padded = if half == Vec3::ZERO { Vec3::splat(subject.center().length().max(1.0)) } else { half };
    let points =
        if hull.is_empty() || half == Vec3::ZERO { &Aabb { min: -padded, max: padded }.corners() } else { hull };
    let Some((up, right)) = axes else { return points.to_vec() };
    let turns = (0..32).map(|step| right.rotate_axis(up, step as f32 / 32.0 * std::f32::consts::TAU));
    let swept = |turn: Vec3, point: &Vec3| turn * point.reject_from_normalized(up).length() + up * point.dot(up);
    turns.flat_map(|turn| points.iter().map(move |point| swept(turn, point))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn framing_again_changes_nothing() {
        for projection in [Projection::Perspective { fov: 35.0 }, Projection::Orthographic { height: 1.0 }] {
            for step in 0..200 {
                let subject = Aabb { min: Vec3::new(-0.5, -1.0, -0.5), max: Vec3::splat(0.5 + step as f32 / 7.0) };
                let mut camera = CameraData { projection, ..CameraData::default() };
                let [first, second] = [(); 2].map(|()| {
                    camera.apply_framing(Vec2::new(400.0, 300.0), &[], || (subject, Vec::new()));
                    View::new(&camera, Vec2::ONE)
                });
                assert_eq!(first, second);
            }
        }
    }

    #[test]
    fn the_box_fills_the_view_at_any_shape_and_scale() {
        for projection in [Projection::Perspective { fov: 35.0 }, Projection::Orthographic { height: 1.0 }] {
            for size in [Vec2::new(1280.0, 720.0), Vec2::new(100.0, 900.0), Vec2::new(2000.0, 90.0)] {
                for scale in [1e-6, 1.0, 1e6] {
                    let subject = Aabb { min: Vec3::new(1.0, 2.0, 3.0) * scale, max: Vec3::new(7.0, 4.0, 4.0) * scale };
                    let mut camera = CameraData { projection, ..CameraData::default() };
                    camera.apply_framing(size, &[], || (subject, Vec::new()));
                    let view = View::new(&camera, size);
                    let reach = subject.corners().map(|corner| view.normalized(view.project(corner).unwrap()).abs());
                    let reach = reach.into_iter().fold(Vec2::ZERO, Vec2::max).max_element();
                    assert!((reach - FILL).abs() < 1e-3, "{projection:?} {size} {scale}: {reach}");
                }
            }
        }
    }

    #[test]
    fn the_subject_stays_clear_of_a_dock() {
        let (size, subject) = (Vec2::splat(400.0), Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE });
        let mut camera = CameraData { position: Vec3::Z, ..CameraData::default() };
        camera.apply_framing(size, &[Rect { min: Vec2::splat(-200.0), max: Vec2::new(200.0, -140.0) }], || {
            (subject, Vec::new())
        });
        let lowest = View::new(&camera, size).project(Vec3::new(0.0, -1.0, 1.0)).unwrap().y;
        assert!((320.0..340.0).contains(&lowest), "{lowest}");
    }

    #[test]
    fn a_box_of_size_zero_is_framed() {
        let mut camera = CameraData::default();
        camera.apply_framing(Vec2::splat(100.0), &[], || (Aabb::around([Vec3::X]), vec![Vec3::X]));
        assert_eq!(View::new(&camera, Vec2::splat(100.0)).project(Vec3::X).map(Vec2::round), Some(Vec2::splat(50.0)));
    }
}
