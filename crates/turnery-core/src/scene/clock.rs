//! Time, and the things that it moves.

use glam::Vec2;

use super::Scene;
use crate::facade::FacadeMut;

/// Something that sets objects from the clock and the values: a track, a model's animation, a scene file's bindings.
pub trait Driver: Send + Sync {
    /// Brings the scene up to date. Its clock has just moved on by `elapsed` seconds, which may be 0.
    fn update(&mut self, scene: &mut Scene, elapsed: f64);

    /// Whether time alone would change anything, so that frames must keep coming.
    fn is_animating(&self, scene: &Scene) -> bool;
}

impl Scene {
    /// Seconds on the scene's clock.
    pub fn time(&self) -> f64 {
        self.0.time
    }

    /// Moves the clock on and brings tracks, expressions and widgets up to date. A window does this for you.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        // Framing comes from the pose at the start, so that it is the same however time is stepped.
        if seconds > 0.0 && self.0.camera.data_mut().framing.is_some_and(|framing| framing.subject.is_none()) {
            self.run_drivers(0.0);
        }
        self.0.time += seconds;
        self.run_drivers(seconds);
    }

    /// Sets the size in logical pixels for which the camera frames and rays are made. A window does this for you.
    pub fn set_view_size(&mut self, width: f32, height: f32) {
        self.0.view_size = Vec2::new(width.max(1.0), height.max(1.0));
        self.run_drivers(0.0);
    }

    fn run_drivers(&mut self, elapsed: f64) {
        let mut drivers = std::mem::take(&mut self.0.drivers);
        drivers.iter_mut().for_each(|driver| driver.update(self, elapsed));
        drivers.append(&mut self.0.drivers);
        self.0.drivers = drivers;

        let mut camera = std::mem::take(&mut self.0.camera);
        camera.data_mut().apply_framing(self.0.view_size, || self.0.content_bounds());
        self.0.camera = camera;
    }
}
