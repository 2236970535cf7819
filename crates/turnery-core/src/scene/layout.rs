//! Fitting the widgets, the camera and what follows the camera to the view.

use glam::Vec2;

use super::{Layer, SceneData};
use crate::{
    camera::CameraData,
    facade::{Facade, FacadeMut},
    figure::Pen,
    layout::{AUTHORS_VIEW, Space, Subject},
    math::Rect,
    pick::Picker,
    studio::Studio,
    viewer::toolbar::BUTTON,
};

/// An upright view that is narrower than this is a phone's.
const PHONE_WIDTH: f32 = 520.0;
/// Pixels between the subject and a panel.
const GAP: f32 = 4.0;

impl SceneData {
    /// Brings up to date all that follows the objects and the values, but not the camera.
    pub(crate) fn pose_widgets(&mut self) {
        self.graph.apply_colorings();
        self.graph.apply_cuts();
        self.figures.forget_removed(&mut self.graph);
        self.figures.record(&self.graph, self.session.time);
        self.figures.show_trails(&mut self.graph);
        self.controls.pose_widgets(&mut self.graph, &mut self.values, &self.look, self.session.view_size);
        let (pen, obstacles) = (self.pen(), self.obstacles());
        let insets = self.figures.lay_out_insets(&mut self.graph, &pen, &obstacles);
        self.controls.dock_rects.extend(insets);
    }

    fn pen(&self) -> Pen {
        Pen::new(&self.look, self.controls.font(), self.session.view_size)
    }

    /// Brings up to date all that keeps its size on screen, and so follows the camera.
    pub(crate) fn pose_gizmos(&mut self) {
        let viewport = self.viewport();
        self.controls.pose_gizmos(&mut self.graph, &viewport);
        self.controls.points.pose_handles(&mut self.graph, &viewport);
        self.controls.order_stops(&self.graph, &viewport);
        let cues = self.controls.wanted_cues(&self.picker(), &self.values);
        self.controls.cues.show(&mut self.graph, cues);
        let (pen, obstacles) = (self.pen(), self.obstacles());
        self.figures.lay_out_tags(&Picker { graph: &self.graph, picking: &self.picking, viewport }, &pen, &obstacles);
    }

    /// Fits a camera to the scene, if it frames that.
    pub(super) fn apply_framing(&self, camera: &mut CameraData) {
        let (view_size, docks) = match self.look.is_adaptive {
            true => (AUTHORS_VIEW, &[][..]),
            false => (self.session.view_size, &self.controls.dock_rects[..]),
        };
        camera.apply_framing(view_size, docks, || self.graph.survey_with(self.controls.points.in_world(&self.graph)));
    }

    /// Fits the camera to the view, and sets up the studio if that is still to do.
    pub(super) fn frame_camera(&mut self) {
        self.camera_script.catch_up(&mut self.camera);
        let mut camera = std::mem::take(self.camera.data_mut());
        self.apply_framing(&mut camera);
        *self.camera.data_mut() = camera;
        let lens_at_rest = |camera: &CameraData| {
            let mut subject = Subject::default();
            subject.follow(&self.graph, camera, false);
            subject.lens(&self.space())
        };
        let slides = self.figures.slides.as_ref().filter(|_| self.look.is_adaptive);
        self.camera.data_mut().lens = if let Some(on_the_way) = slides.and_then(|slides| slides.lens(lens_at_rest)) {
            on_the_way
        } else if self.look.is_adaptive {
            // A view that grew with the thing in the hand would pull it away from the pointer.
            if self.session.pressed.is_none_or(|pressed| self.graph.layer_of(pressed) == Layer::Screen) {
                let is_users = self.has_users_camera() && !self.camera.is_framing();
                self.subject.follow(&self.graph, self.camera.data(), is_users);
            }
            self.subject.lens(&self.space())
        } else {
            Default::default()
        };
        self.pose_gizmos();
        if self.studio.is_none() {
            let bounds = self.graph.content_bounds();
            self.studio = (!bounds.is_empty()).then(|| Studio::new(bounds, self.camera.data(), self.look.upright));
        }
    }

    fn is_on_phone(&self) -> bool {
        let view_size = self.session.view_size;
        self.look.is_adaptive && view_size.x < PHONE_WIDTH && view_size.y > 1.2 * view_size.x
    }

    /// In the screen layer: the docks, the insets that have been placed, and a phone's toolbar.
    fn obstacles(&self) -> Vec<Rect> {
        let half = self.session.view_size / 2.0;
        let toolbar = Rect { min: Vec2::new(-half.x, half.y - BUTTON + GAP), max: half };
        let docks = self.controls.dock_rects.iter().copied().filter(|dock| dock.size() != Vec2::ZERO);
        docks.chain(self.is_on_phone().then_some(toolbar)).collect()
    }

    /// The view, and what the scene should stay clear of.
    pub(crate) fn space(&self) -> Space {
        let obstacles = self.obstacles().into_iter().map(|obstacle| obstacle.grown(Vec2::splat(GAP))).collect();
        Space { view_size: self.session.view_size, obstacles, centers: self.is_on_phone() || self.controls.has_sheet() }
    }
}
