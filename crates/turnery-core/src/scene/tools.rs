//! Running the viewer's tools on the scene.

use super::{SceneData, Value};
use crate::{
    camera::Control,
    event::Frame,
    facade::Facade,
    viewer::{self, INSPECTOR_OPEN, Surroundings, Viewer, help::Facts},
    widget::Adding,
};

impl SceneData {
    pub(super) fn viewer_and_parts(&mut self) -> (&mut Viewer, viewer::Parts<'_>) {
        let viewport = self.viewport();
        let Self { viewer, graph, camera, look, session, file_from_world, picking, .. } = self;
        (viewer, viewer::Parts { graph, camera, look, session, file_from_world, picking, viewport })
    }

    /// Lets the viewer's tools act on a frame's events.
    pub(crate) fn run_viewer(&mut self, frame: &Frame) {
        let before = self.camera.data().pose();
        let (viewer, parts) = self.viewer_and_parts();
        viewer.run(frame, parts);
        if std::mem::take(&mut self.viewer.toggles_inspector)
            && let Some(open) = self.values.find(INSPECTOR_OPEN)
        {
            self.values.set(open, Value::Bool(self.values.get(open) != Value::Bool(true)));
        }
        self.read_colorings(frame);
        if self.camera.data().pose() != before {
            self.session.user_moved_camera = true;
            self.viewer.revision += 1;
            self.frame_camera();
        }
        self.show_viewer();
    }

    /// Shows in each legend the number under the pointer, or where a finger last was.
    fn read_colorings(&mut self, frame: &Frame) {
        let pointer = frame.pointer().filter(|_| self.session.pressed.is_none() || self.session.uses_finger);
        if self.graph.colorings().is_empty() || pointer.is_none() && self.session.uses_finger {
            return;
        }
        let read = |coloring| pointer.and_then(|it| self.picker().reading(coloring, it.pixel, it.hit()));
        self.figures.set_readings(self.graph.colorings().iter().map(read).collect());
    }

    pub(super) fn show_viewer(&mut self) {
        let (view_size, theme, facts) = (self.session.view_size, self.look.theme, self.facts());
        self.viewer.show(&mut self.graph, &Surroundings { view_size, theme, docks: &self.controls.dock_rects, facts });
    }

    /// What can be done in it, for the help and the toolbar.
    pub fn facts(&self) -> Facts {
        let lists =
            || self.controls.points.all().iter().map(Facade::data).filter(|list| self.graph.is_shown(list.root));
        Facts {
            has_points: lists().next().is_some(),
            adds_points: lists().any(|list| list.adding != Adding::None),
            draws_points: lists().any(|list| matches!(list.adding, Adding::Draw | Adding::Redraw)),
            has_slides: self.figures.slides.is_some(),
            uses_finger: self.session.uses_finger,
            is_window: self.viewer.is_in_window,
            has_viewer_keys: self.viewer.is_on,
            is_adaptive: self.look.is_adaptive,
            is_model: self.viewer.is_on && self.origin.is_none(),
            inspector: self.values.find(INSPECTOR_OPEN).map(|open| self.values.get(open) == Value::Bool(true)),
            can_turn: self.camera.control() != Control::None,
            can_undo: self.controls.can_undo(),
            has_widgets: self.controls.has_shown_widget(&self.graph),
            has_movables: self.controls.has_movables(),
        }
    }
}
