//! Time, and the things that it moves.

use glam::Vec2;

use super::Scene;
use crate::{
    draw::Studio,
    facade::{Facade, FacadeMut},
    math::Glam,
};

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
        self.0.session.time
    }

    /// Moves the clock on and brings tracks, expressions and widgets up to date. A window does this for you.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        // The framing and the floor go by the pose at the start, so that they are the same however time is stepped.
        if seconds > 0.0 && self.0.studio.is_none() {
            self.run_drivers(0.0);
        }
        self.0.session.time += seconds;
        self.run_drivers(seconds);
    }

    /// Sets the size in logical pixels for which the camera frames and rays are made. A window does this for you.
    pub fn set_view_size(&mut self, width: f32, height: f32) {
        self.0.session.view_size = Vec2::new(width.max(1.0), height.max(1.0));
        self.run_drivers(0.0);
    }

    fn run_drivers(&mut self, elapsed: f64) {
        let mut drivers = std::mem::take(&mut self.0.drivers);
        drivers.iter_mut().for_each(|driver| driver.update(self, elapsed));
        drivers.append(&mut self.0.drivers);
        self.0.drivers = drivers;
        self.pose_widgets();
        self.frame_camera();
    }

    /// Fits an unplaced camera to the view, and sets up the studio if that is still to do.
    pub(crate) fn frame_camera(&mut self) {
        let mut camera = std::mem::take(&mut self.0.camera);
        camera.data_mut().apply_framing(self.0.session.view_size, &self.0.widgets.dock_corners, || self.0.survey());
        self.0.camera = camera;
        self.pose_gizmos();
        if self.0.studio.is_none() {
            self.0.studio = self.bounds().map(|bounds| Studio::new(bounds.glam(), self.0.camera.data()));
        }
    }
}
