//! The clock and the view's size, and bringing everything that follows from them up to date.

use glam::Vec2;

use super::{Scene, SceneData};
use crate::{
    event::Frame,
    facade::{Facade, FacadeMut},
    studio::Studio,
    viewer::{self, Viewer},
};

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
        self.0.controls.points.exchange_kept(&mut self.0.values);
        for driver in self.0.drivers.clone().iter() {
            driver.update(self, elapsed);
        }
        self.0.pose_widgets();
        self.0.frame_camera();
        self.0.viewer.show(&mut self.0.graph, self.0.session.view_size);
    }
}

impl SceneData {
    pub(crate) fn pose_widgets(&mut self) {
        self.controls.pose_widgets(&mut self.graph, &mut self.values, self.session.view_size);
    }

    pub(crate) fn pose_gizmos(&mut self) {
        let viewport = self.viewport();
        self.controls.pose_gizmos(&mut self.graph, &viewport);
        self.controls.points.pose_handles(&mut self.graph, &viewport);
    }

    /// Fits an unplaced camera to the view, and sets up the studio if that is still to do.
    pub(super) fn frame_camera(&mut self) {
        self.camera_script.catch_up(&mut self.camera);
        let (view_size, docks) = (self.session.view_size, &self.controls.dock_corners);
        self.camera
            .data_mut()
            .apply_framing(view_size, docks, || self.graph.survey_with(self.controls.points.in_world(&self.graph)));
        self.pose_gizmos();
        if self.studio.is_none() {
            let bounds = self.graph.content_bounds();
            self.studio = (!bounds.is_empty()).then(|| Studio::new(bounds, self.camera.data(), self.look.upright));
        }
    }

    pub(super) fn viewer_and_parts(&mut self) -> (&mut Viewer, viewer::Parts<'_>) {
        let Self { viewer, graph, camera, look, session, file_from_world, .. } = self;
        (viewer, viewer::Parts { graph, camera, look, session, file_from_world })
    }

    /// Lets the viewer's tools act on a frame's events.
    pub(crate) fn run_viewer(&mut self, frame: &Frame) {
        let before = self.camera.data().pose();
        let (viewer, parts) = self.viewer_and_parts();
        viewer.run(frame, parts);
        if self.camera.data().pose() != before {
            self.session.user_moved_camera = true;
            self.frame_camera();
        }
    }
}
