//! How a scene began, to which `R` goes back, and by which a reload tells the user's changes from the author's.

use super::{Parts, Viewer};
use crate::{
    camera::{Camera, CameraData},
    facade::{Facade, FacadeMut},
    graph::Graph,
    look::{Inspection, Look},
    session::Session,
};

/// The camera and the aids at one moment.
#[derive(Clone)]
pub(super) struct Setup {
    pub camera: Camera,
    inspection: Inspection,
}

impl Setup {
    fn of(camera: &Camera, look: &Look) -> Self {
        Self { camera: camera.clone(), inspection: look.inspection }
    }
}

/// What one version of a scene leaves to the next.
#[derive(Clone)]
pub(crate) struct Handover {
    home: Setup,
    last: Setup,
    user_moved_camera: bool,
}

impl Viewer {
    /// Takes the scene as it is now for its beginning, unless it has begun already.
    pub(crate) fn begin(&mut self, camera: &Camera, look: &Look) {
        self.home.get_or_insert_with(|| Setup::of(camera, look));
    }

    pub(crate) fn has_left_home(&self, camera: &CameraData) -> bool {
        self.home.as_ref().is_some_and(|home| camera.has_left(home.camera.data()))
    }

    pub(crate) fn has_home_projection(&self, camera: &CameraData) -> bool {
        self.home.as_ref().is_some_and(|home| camera.projection == home.camera.data().projection)
    }

    /// Puts the camera back as the scene began.
    pub(crate) fn restore_camera(&self, camera: &mut Camera) {
        if let Some(home) = &self.home {
            camera.clone_from(&home.camera);
        }
    }

    /// Puts the aids back as the scene began, and ends measuring.
    pub(crate) fn restore_aids(&mut self, look: &mut Look) {
        look.inspection = self.home.as_ref().map_or(look.inspection, |home| home.inspection);
        self.probe.reset(false);
        self.status.clear();
    }

    /// What its scene leaves to the next version. One that is empty passes on what it was left itself.
    pub(crate) fn handover(&self, graph: &Graph, camera: &Camera, look: &Look, session: &Session) -> Option<Handover> {
        let passed_on = self.inherited.clone().filter(|_| !graph.has_content());
        passed_on.or_else(|| {
            let (home, last) = (self.home.clone()?, Setup::of(camera, look));
            Some(Handover { home, last, user_moved_camera: session.user_moved_camera })
        })
    }

    /// Keeps the earlier version's camera and aids if they had changed there, and the edit was not to them.
    pub(crate) fn carry_over(&mut self, old: &Self, earlier: Option<Handover>, parts: Parts) {
        (self.inspects, self.help) = (old.inspects, old.help);
        let home = self.home.get_or_insert_with(|| Setup::of(parts.camera, parts.look));
        let Some(earlier) = earlier else { return };
        if home.inspection == earlier.home.inspection {
            parts.look.inspection = earlier.last.inspection;
        }
        let earlier_home = earlier.home.camera.data();
        if home.camera.data().is_set_up_like(earlier_home) && earlier.last.camera.data().has_left(earlier_home) {
            *parts.camera = earlier.last.camera.clone();
            parts.camera.data_mut().forget_subject();
            parts.session.user_moved_camera = earlier.user_moved_camera;
        }
        self.inherited = (!parts.graph.has_content()).then_some(earlier);
    }
}
