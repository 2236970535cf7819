//! The clock and the view's size, and bringing everything that follows from them up to date.

use glam::Vec2;

use super::Scene;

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

    /// The width and height, in logical pixels, for which the camera frames and rays are made.
    pub fn view_size(&self) -> [f32; 2] {
        self.0.session.view_size.into()
    }

    /// Sets the size in logical pixels for which the camera frames and rays are made. A window does this for you.
    pub fn set_view_size(&mut self, width: f32, height: f32) {
        self.0.session.view_size = Vec2::new(width.max(1.0), height.max(1.0));
        self.run_drivers(0.0);
    }

    fn run_drivers(&mut self, elapsed: f64) {
        self.0.controls.points.publish(&mut self.0.values);
        for elapsed in std::iter::once(elapsed).chain(self.0.reads_frusta.then_some(0.0)) {
            for driver in self.0.drivers.clone().iter() {
                driver.update(self, elapsed);
            }
            self.0.pose_widgets();
            self.0.frame_camera();
        }
        self.0.show_viewer();
    }
}
