//! The clock and the view's size, and bringing everything that follows from them up to date.

use glam::Vec2;

use super::Scene;

/// In seconds.
const LONGEST_FRAME: f64 = 0.25;

impl Scene {
    /// Seconds on the scene's clock.
    pub fn time(&self) -> f64 {
        self.0.session.time
    }

    /// Moves the clock on and brings tracks, expressions and widgets up to date. A window does this for you.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        // The framing and the floor go by the pose at the start, so that they are the same however time is stepped.
        // A long step, too, starts from what has been set since the last, which may be a trail.
        if seconds > 0.0 && self.0.studio.is_none() || seconds > LONGEST_FRAME {
            self.run_drivers(0.0);
        }
        let rest = self.sample_until(seconds);
        self.0.run_slides(seconds);
        self.0.session.time += rest;
        self.run_drivers(rest);
    }

    /// Steps the clock to each moment within these seconds that trails and histories want. Gives the seconds left.
    fn sample_until(&mut self, mut seconds: f64) -> f64 {
        let end = self.0.session.time + seconds;
        // A program may have added a trail, or set the clock, since the last frame.
        self.0.figures.record(&self.0.graph, self.0.session.time);
        while let Some(next) = self.0.figures.next_sample(self.0.session.time, end) {
            let step = next - self.0.session.time;
            self.0.session.time += step;
            self.0.controls.play(&mut self.0.values, step);
            for driver in self.0.drivers.clone().iter() {
                driver.glimpse(self, step);
            }
            self.0.figures.record(&self.0.graph, self.0.session.time);
            seconds = end - self.0.session.time;
        }
        seconds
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
        self.0.controls.play(&mut self.0.values, elapsed);
        self.0.run_slides(0.0);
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
