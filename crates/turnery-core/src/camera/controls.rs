//! The moves that pointer gestures make. Positions are logical pixels; `size` is the view's.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};

use super::{CameraData, Control, Projection, View};
use crate::math::Glam;

/// How much nearer one notch of the wheel brings the camera.
const ZOOM_PER_NOTCH: f32 = 1.15;
/// How close to the poles a turntable may tilt, in radians.
const POLE_MARGIN: f32 = 0.01;

/// The arcball's radius in pixels.
pub fn arcball_radius(size: Vec2, fit: f32) -> f32 {
    size.min_element() / fit.max(0.01)
}

/// The point of the unit ball under a pixel, or of its silhouette if the pixel is off it (Shoemake, 1992).
fn on_ball(from_center: Vec2, size: Vec2, fit: f32) -> Vec3 {
    let flat = from_center * Vec2::new(1.0, -1.0) / arcball_radius(size, fit);
    flat.extend((1.0 - flat.length_squared()).max(0.0).sqrt()).normalize()
}

impl CameraData {
    /// Turns the view for a drag between two positions, as its control says.
    pub fn turn(&mut self, from: Vec2, to: Vec2, size: Vec2) {
        match self.control {
            Control::Arcball => {
                let center = View::new(self, size).center_pixel();
                let [from, to] = [from, to].map(|pixel| on_ball(pixel - center, size, self.fit));
                self.roll_ball(from, to);
            }
            Control::Orbit => self.orbit((to - from) / size.min_element() * PI * self.gain),
            Control::None => {}
        }
    }

    fn roll_ball(&mut self, from: Vec3, to: Vec3) {
        let cross = from.cross(to);
        let Some(axis) = cross.try_normalize() else { return };
        let angle = cross.length().atan2(from.dot(to)) * self.gain;
        // The scene should follow the pointer, so the camera goes the other way.
        let orientation = (self.orientation() * Quat::from_axis_angle(axis, -angle)).normalize();
        self.position = self.look_at + orientation * Vec3::Z * self.distance();
        (self.up, self.framing) = (orientation * Vec3::Y, None);
    }

    /// Turns the scene by `angles.x` radians about the up axis, and raises the camera by `angles.y`.
    pub fn orbit(&mut self, angles: Vec2) {
        let up = self.up.normalize_or(Vec3::Y);
        let offset = self.position - self.look_at;
        let from_pole = up.cross(offset).length().atan2(up.dot(offset));
        let tilt = (from_pole - angles.y).clamp(POLE_MARGIN, PI - POLE_MARGIN) - from_pole;
        let turn = Quat::from_axis_angle(up, -angles.x) * Quat::from_axis_angle(self.orientation() * Vec3::X, tilt);
        (self.position, self.framing) = (self.look_at + turn * offset, None);
    }

    /// Slides the view so that what lies at the pivot's depth follows the pointer.
    pub fn pan(&mut self, from: Vec2, to: Vec2, size: Vec2) {
        if self.control != Control::None {
            let view = View::new(self, size);
            let across = (from - to) * Vec2::new(1.0, -1.0) * view.pixel_size(self.look_at);
            self.move_pivot(self.look_at + view.world_from_view.transform_vector3(across.extend(0.0)));
        }
    }

    /// Slides the camera sideways until a point is in the middle of the view, and makes that point the pivot.
    pub fn pivot_on(&mut self, point: Vec3) {
        let backward = self.orientation() * Vec3::Z;
        self.position = point + backward * (self.position - point).dot(backward);
        (self.look_at, self.framing) = (point, None);
    }

    /// Slides the camera, without turning it, until it looks at `pivot`.
    pub fn move_pivot(&mut self, pivot: Vec3) {
        self.position += pivot - self.look_at;
        (self.look_at, self.framing) = (pivot, None);
    }

    /// Zooms by notches of the wheel, keeping still what is under `pixel`.
    pub fn zoom(&mut self, notches: f32, pixel: Vec2, size: Vec2) {
        self.magnify(ZOOM_PER_NOTCH.powf(notches.clamp(-50.0, 50.0)), pixel, size);
    }

    /// Makes what lies at the pivot's depth look `factor` times larger, keeping still what is under `pixel`.
    pub fn magnify(&mut self, factor: f32, pixel: Vec2, size: Vec2) {
        let view = View::new(self, size);
        let ray = view.ray(pixel);
        let fixed = ray.at(self.distance() / ray.direction().dot(view.forward())).glam();
        let look_at = fixed + (self.look_at - fixed) / factor;
        let span = 2.0 * view.half_extent.y * if view.perspective { self.distance() } else { 1.0 } / factor;
        // Past these, `f32` could no longer tell the eye from the pivot, and zooming back would be impossible.
        let too_close = factor > 1.0 && span < (look_at.length() * 1e-4).max(1e-12);
        if self.control == Control::None || too_close || !(0.0..1e12).contains(&span) || !look_at.is_finite() {
            return;
        }
        self.move_pivot(look_at);
        match &mut self.projection {
            Projection::Perspective { .. } => self.position = look_at + (self.position - look_at) / factor,
            Projection::Orthographic { height } => *height = span * self.lens.zoom,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = Vec2::new(600.0, 400.0);
    const MIDDLE: Vec2 = Vec2::new(300.0, 200.0);

    fn front(control: Control) -> CameraData {
        CameraData { position: Vec3::Z * 5.0, control, ..CameraData::default() }
    }

    fn seen_from(degrees_about_y: f32) -> Vec3 {
        Quat::from_rotation_y(degrees_about_y.to_radians()) * Vec3::Z * 5.0
    }

    #[test]
    fn the_arcball_turns_by_gain_times_the_arc() {
        // Half the radius from the middle is asin(1/2) = 30 degrees round the ball.
        for (fit, gain, pixels, degrees) in [(2.0, 1.0, 100.0, 30.0), (2.0, 2.0, 100.0, 60.0), (4.0, 1.0, 50.0, 30.0)] {
            let mut camera = CameraData { fit, gain, ..front(Control::Arcball) };
            camera.turn(MIDDLE, MIDDLE + Vec2::X * pixels, SIZE);
            assert!(camera.position.abs_diff_eq(seen_from(-degrees), 1e-4), "{}", camera.position);
        }
    }

    #[test]
    fn off_the_ball_a_drag_rolls_about_the_line_of_sight() {
        let mut camera = front(Control::Arcball);
        camera.turn(MIDDLE + Vec2::X * 280.0, MIDDLE - Vec2::Y * 900.0, SIZE);
        assert!(camera.position.abs_diff_eq(Vec3::Z * 5.0, 1e-4) && camera.up.abs_diff_eq(Vec3::X, 1e-5));
    }

    #[test]
    fn a_still_pointer_changes_nothing() {
        let mut camera = front(Control::Arcball);
        camera.turn(Vec2::new(123.0, 45.0), Vec2::new(123.0, 45.0), SIZE);
        assert_eq!(camera, front(Control::Arcball));
    }

    #[test]
    fn a_turntable_turns_about_up_and_stops_at_the_pole() {
        let mut camera = front(Control::Orbit);
        camera.turn(MIDDLE, MIDDLE + Vec2::X * 200.0, SIZE);
        assert!(camera.position.abs_diff_eq(seen_from(-90.0), 1e-4));
        camera.turn(MIDDLE, MIDDLE + Vec2::Y * 5000.0, SIZE);
        assert!(camera.position.y > 4.99 && camera.position.x < 0.0 && camera.up == Vec3::Y);
    }

    #[test]
    fn pan_follows_the_pointer_and_zoom_keeps_the_point_under_it() {
        for projection in [Projection::Perspective { fov: 40.0 }, Projection::Orthographic { height: 3.0 }] {
            let mut camera = CameraData { projection, ..front(Control::Arcball) };
            let pixel = Vec2::new(420.0, 90.0);
            camera.pan(MIDDLE, pixel, SIZE);
            let before = View::new(&camera, SIZE);
            camera.zoom(3.0, pixel, SIZE);
            let after = View::new(&camera, SIZE);
            assert!(after.project(Vec3::ZERO).unwrap().abs_diff_eq(pixel, 0.01));
            assert!((before.pixel_size(Vec3::ZERO) / after.pixel_size(Vec3::ZERO) - 1.15f32.powi(3)).abs() < 1e-4);
        }
    }

    #[test]
    fn endless_zooming_can_be_undone() {
        let mut camera = front(Control::Arcball);
        (0..500).for_each(|_| camera.zoom(10.0, Vec2::new(420.0, 90.0), SIZE));
        (0..10).for_each(|_| camera.zoom(-10.0, MIDDLE, SIZE));
        assert!(camera.distance() > 1.0 && camera.position.is_finite());
    }
}
