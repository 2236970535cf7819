//! A camera that both a script and the user move. Each change of the script's is added to what the user has done.

use glam::{Quat, Vec3};

use super::{Camera, CameraData, Control, Projection};
use crate::facade::{Facade, FacadeMut};

/// What a script sets of a camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    position: Vec3,
    look_at: Vec3,
    up: Vec3,
    orientation: Quat,
    projection: Projection,
}

impl Shot {
    fn of(camera: &CameraData) -> Self {
        let CameraData { position, look_at, up, projection, .. } = *camera;
        Self { position, look_at, up, orientation: camera.orientation(), projection }
    }

    /// The turn about the up axis that takes it toward another. It goes by their right sides, which stay level even
    /// when they look straight down.
    fn swing_to(&self, other: &Self) -> Quat {
        let up = other.up.normalize_or(Vec3::Y);
        let [from, to] = [self, other].map(|shot| (shot.orientation * Vec3::X).reject_from_normalized(up));
        Quat::from_axis_angle(up, from.cross(to).dot(up).atan2(from.dot(to)))
    }
}

/// The camera as it would be if only the script had moved it.
#[derive(Default)]
pub struct CameraScript(Option<Camera>);

impl CameraScript {
    /// Makes a change of the script's, and the like of it to the camera that is shown.
    pub fn direct(&mut self, camera: &mut Camera, change: impl Fn(&mut Camera)) {
        let script = self.0.get_or_insert_with(|| {
            camera.data_mut().follows = None;
            camera.clone()
        });
        let is_untouched = camera.data().follows.is_none_or(|shot| shot == Shot::of(camera.data()));
        let is_only_framed = script.is_framing() && camera.is_framing();
        let is_level_with_script = camera.data().follows.is_none_or(|shot| shot == Shot::of(script.data()));
        change(script);
        if is_only_framed || (is_untouched && is_level_with_script) {
            change(camera);
            camera.data_mut().follows = Some(Shot::of(script.data()));
        } else {
            self.catch_up(camera);
        }
    }

    /// Brings up to date a camera that was put back as it once was, by a reset or a cancelled drag.
    pub(crate) fn catch_up(&self, camera: &mut Camera) {
        if let (Some(script), Some(before)) = (&self.0, camera.data().follows) {
            let now = Shot::of(script.data());
            if before != now {
                camera.data_mut().follow(before, now);
            }
        }
    }
}

impl CameraData {
    /// Keeps the user's turn, pan and zoom as the script goes from one shot to another.
    fn follow(&mut self, before: Shot, now: Shot) {
        self.follows = Some(now);
        if Shot::of(self) == before {
            (self.position, self.look_at, self.up, self.projection) =
                (now.position, now.look_at, now.up, now.projection);
            return;
        }
        // The script's swing is about the world's axis, and its tilt about the camera's own, as on a turntable.
        let swing = before.swing_to(&now);
        let tilt = (swing * before.orientation).inverse() * now.orientation;
        let swung = swing * self.orientation();
        let passes_pole = self.control == Control::Orbit && (swung * tilt * Vec3::Y).dot(now.up) <= 0.0;
        let orientation = if passes_pole { swung } else { swung * tilt }.normalize();

        let distance =
            self.distance() * ratio(now.position.distance(now.look_at), before.position.distance(before.look_at));
        self.look_at = now.look_at + swing * (self.look_at - before.look_at);
        self.position = self.look_at + orientation * Vec3::Z * distance;
        self.up = if self.up == before.up { now.up } else { orientation * Vec3::Y };
        match (&mut self.projection, before.projection, now.projection) {
            (Projection::Perspective { fov }, _, Projection::Perspective { fov: new }) => *fov = new,
            (
                Projection::Orthographic { height },
                Projection::Orthographic { height: old },
                Projection::Orthographic { height: new },
            ) => {
                *height *= ratio(new, old);
            }
            _ => {}
        }
    }
}

/// A length of nothing has no ratio to another, and must not wipe out the user's zoom.
fn ratio(new: f32, old: f32) -> f32 {
    Some(new / old).filter(|ratio| ratio.is_normal()).unwrap_or(1.0)
}
