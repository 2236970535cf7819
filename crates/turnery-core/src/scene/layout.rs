//! Fitting the widgets, the camera and what follows the camera to the view.

use glam::Vec2;

use super::{Layer, SceneData};
use crate::{
    facade::{Facade, FacadeMut},
    layout::{AUTHORS_VIEW, Space},
    math::Rect,
    studio::Studio,
    viewer::toolbar::BUTTON,
};

/// An upright view that is narrower than this is a phone's.
const PHONE_WIDTH: f32 = 520.0;
/// Pixels between the subject and a panel.
const GAP: f32 = 4.0;

impl SceneData {
    pub(crate) fn pose_widgets(&mut self) {
        self.controls.pose_widgets(&mut self.graph, &mut self.values, &self.look, self.session.view_size);
    }

    /// Brings up to date all that keeps its size on screen, and so follows the camera.
    pub(crate) fn pose_gizmos(&mut self) {
        let viewport = self.viewport();
        self.controls.pose_gizmos(&mut self.graph, &viewport);
        self.controls.points.pose_handles(&mut self.graph, &viewport);
        self.controls.order_stops(&self.graph, &viewport);
        let cues = self.controls.wanted_cues(&self.picker(), &self.values);
        self.controls.cues.show(&mut self.graph, cues);
    }

    /// Fits the camera to the view, and sets up the studio if that is still to do.
    pub(super) fn frame_camera(&mut self) {
        self.camera_script.catch_up(&mut self.camera);
        let (view_size, docks) = match self.look.is_adaptive {
            true => (AUTHORS_VIEW, &[][..]),
            false => (self.session.view_size, &self.controls.dock_rects[..]),
        };
        self.camera
            .data_mut()
            .apply_framing(view_size, docks, || self.graph.survey_with(self.controls.points.in_world(&self.graph)));
        self.camera.data_mut().lens = if self.look.is_adaptive {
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

    /// The view, and what the scene should stay clear of.
    pub(crate) fn space(&self) -> Space {
        let (view_size, docks) = (self.session.view_size, self.controls.dock_rects.iter());
        let is_phone = view_size.x < PHONE_WIDTH && view_size.y > 1.2 * view_size.x;
        let toolbar = Rect { min: Vec2::new(-view_size.x / 2.0, view_size.y / 2.0 - BUTTON), max: view_size / 2.0 };
        let docks = docks.filter(|dock| dock.size() != Vec2::ZERO).map(|dock| dock.grown(Vec2::splat(GAP)));
        let obstacles = docks.chain(is_phone.then_some(toolbar)).collect();
        Space { view_size, obstacles, centers: is_phone || self.controls.has_sheet() }
    }
}
