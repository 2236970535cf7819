//! What a slide does with the camera.

use glam::Vec3;

use crate::camera::{CameraData, Control, Projection};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shot {
    pub position: Option<Vec3>,
    pub from: Option<Vec3>,
    pub look_at: Option<Vec3>,
    pub up: Option<Vec3>,
    pub fov: Option<f32>,
    pub height: Option<f32>,
}

impl Shot {
    /// A camera that frames the scene goes on doing so, unless it is told where to stand, to look or how far to see.
    pub fn apply(&self, camera: &mut CameraData) {
        let back = camera.position - camera.look_at;
        let back = self.from.and_then(Vec3::try_normalize).map_or(back, |from| from * back.length());
        camera.look_at = self.look_at.unwrap_or(camera.look_at);
        camera.position = self.position.unwrap_or(camera.look_at + back);
        camera.up = self.up.unwrap_or(camera.up);
        match &mut camera.projection {
            Projection::Perspective { fov } => *fov = self.fov.unwrap_or(*fov),
            Projection::Orthographic { height } => *height = self.height.unwrap_or(*height),
        }
        if self.position.or(self.look_at).is_some() || self.fov.or(self.height).is_some() {
            camera.framing = None;
        }
    }
}

/// A share of the way from one camera to another. It swings about what it looks at, and so never passes through that.
pub(super) fn between(from: &CameraData, to: &CameraData, share: f32) -> CameraData {
    let scaled = |from: f32, to: f32| if from > 0.0 && to > 0.0 { from * (to / from).powf(share) } else { to };
    let (orientation, look_at) =
        (from.orientation().slerp(to.orientation(), share), from.look_at.lerp(to.look_at, share));
    let projection = match (from.projection, to.projection) {
        (Projection::Perspective { fov: old }, Projection::Perspective { fov }) => {
            Projection::Perspective { fov: scaled(old, fov) }
        }
        (Projection::Orthographic { height: old }, Projection::Orthographic { height }) => {
            Projection::Orthographic { height: scaled(old, height) }
        }
        _ => to.projection,
    };
    // If the user takes it over on the way, an orbit must still be about the same axis.
    let up = if from.up == to.up || to.control == Control::Orbit {
        from.up.lerp(to.up, share)
    } else {
        orientation * Vec3::Y
    };
    let position = look_at + orientation * Vec3::Z * scaled(from.distance(), to.distance());
    CameraData { position, look_at, up, projection, framing: None, hull: Vec::new(), ..*to }
}
