//! What the user has changed: keeping it through a reload, and listing it to be saved.

use super::{ChangedValue, MovedObject, SceneData};
use crate::facade::Facade;

/// What the user has changed since the scene was loaded. A reload keeps whatever it keeps in the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UserChanges {
    /// Widgets, but for buttons, that hold other than their start.
    pub values: Vec<ChangedValue>,
    /// Objects that were dragged, or worked with a gizmo.
    pub objects: Vec<MovedObject>,
    /// Whether a gesture or a key has moved the camera, and it has not been reset.
    pub camera: bool,
}

impl SceneData {
    /// What the user has changed, as opposed to the clock, a formula or the program's moves of objects and camera.
    pub fn user_changes(&self) -> UserChanges {
        UserChanges {
            values: self.controls.changed_values(&self.values),
            objects: self.controls.moved_objects(&self.graph),
            camera: self.has_users_camera(),
        }
    }

    pub(super) fn has_users_camera(&self) -> bool {
        self.session.user_moved_camera && self.viewer.has_left_home(self.camera.data())
    }

    /// Takes over from an earlier version of the same scene: its clock, its history, and whatever the user changed,
    /// unless the edit was to that very thing. A camera that frames the scene frames the new content.
    pub fn carry_over(&mut self, old: &Self) {
        self.begin_slides();
        self.frame_camera();
        self.session.time = old.session.time;
        self.values.carry_over(&old.values);
        self.jump_to_slide();
        self.controls.carry_over(&mut self.graph, &old.controls, &old.graph);
        let earlier = old.viewer.handover(&old.graph, &old.camera, &old.look, &old.session);
        let (viewer, parts) = self.viewer_and_parts();
        viewer.carry_over(&old.viewer, earlier, parts);
        self.frame_camera();
    }
}
