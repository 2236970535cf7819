//! The camera, its view of the world, and the controls that move it.

mod controls;
mod framing;
mod script;
mod view;

use glam::{Quat, Vec3};

pub use controls::arcball_radius;
pub use script::{CameraScript, Shot};
pub use view::{Lens, View};

use crate::{
    facade::newtype_facade,
    math::{Aabb, Glam, Matrix, Rotation, Vector, vec3},
};

/// Where the scene is seen from. Until it is placed, it frames the whole scene.
///
/// ```
/// # use turnery_core::scene::Scene;
/// let mut scene = Scene::new();
/// scene.camera_mut().set_position([0.0, 2.0, 6.0]).look_at([0.0, 1.0, 0.0]).set_perspective(40.0);
/// assert!(!scene.camera().is_framing());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Camera(CameraData);
newtype_facade!(Camera, CameraData);

/// How space is flattened into the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things look smaller.
    Perspective {
        /// The vertical field of view, in degrees.
        fov: f32,
    },
    /// Parallel lines stay parallel.
    Orthographic {
        /// How much of the world the view spans from bottom to top.
        height: f32,
    },
}

/// What a drag on the background does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Rolls a virtual ball, as Shoemake described.
    #[default]
    Arcball,
    /// Turns about the up axis and tilts, as on a turntable.
    Orbit,
    /// Nothing; the wheel does nothing either.
    None,
}

/// A camera's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraData {
    /// The eye.
    pub position: Vec3,
    /// The point in the middle of the view, and the pivot.
    pub look_at: Vec3,
    /// Shows upward in the picture, and is the turntable's axis.
    pub up: Vec3,
    /// The projection.
    pub projection: Projection,
    /// A pinhole's `fx`, `fy`, `cx` and `cy` in logical pixels, which take the place of the projection and the lens.
    pub intrinsics: Option<[f32; 4]>,
    /// The near plane, if not fitted to the scene.
    pub near: Option<f32>,
    /// The far plane, if not fitted to the scene.
    pub far: Option<f32>,
    /// What a drag does.
    pub control: Control,
    /// The view's shorter side over the arcball's radius.
    pub fit: f32,
    /// Multiplies the angle of a drag.
    pub gain: f32,
    /// Set while the camera keeps a box in view whatever the view's shape. Placing or moving it clears this.
    pub framing: Option<Framing>,
    /// Offsets from the framed subject's middle whose hull holds it; if there are none, its box does.
    pub hull: Vec<Vec3>,
    /// If a script moves it, the shot that it last kept up with. Wherever it differs from that, the user moved it.
    pub follows: Option<Shot>,
    /// Set by the layout for the view as it is, and no part of the camera's set-up.
    pub lens: Lens,
}

/// What an unplaced camera keeps in view, from the direction in which it already looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    /// Taken from the scene on first use and then kept, so that an animation does not pump the view.
    pub subject: Option<Aabb>,
    /// Whether the subject must stay in view through a whole turn about the up axis.
    pub all_round: bool,
    /// Whether an orthographic view keeps its height, and is only centred.
    pub keep_height: bool,
    /// Whether the camera goes on looking where it does, rather than at the subject's middle.
    pub keep_target: bool,
}

impl CameraData {
    /// The direction from the subject to an unplaced camera: from the front, a little to the right and above.
    pub const HOME_DIRECTION: Vec3 = Vec3::new(0.42, 0.36, 0.833);
    /// The default vertical field of view, in degrees.
    pub const DEFAULT_FOV: f32 = 35.0;

    /// Turns the view's axes (x right, y up, z backward) into the world's.
    pub fn orientation(&self) -> Quat {
        let backward = (self.position - self.look_at).normalize_or(Vec3::Z);
        let up = self.up.normalize_or(Vec3::Y);
        // Looking along the up axis, show what a map would: -Z, or failing that +Y, at the top.
        let candidates = [up, Vec3::NEG_Z * backward.y.signum(), Vec3::Y];
        let up = candidates.into_iter().find(|up| up.cross(backward).length_squared() > 1e-10).unwrap_or(Vec3::Y);
        Rotation::facing(backward, up).glam()
    }

    /// Whether the two differ only in what framing made of them.
    pub fn is_set_up_like(&self, other: &Self) -> bool {
        let unframed = |camera: &Self| {
            let mut unframed = Self { lens: Lens::default(), ..camera.clone() };
            if let Some(framing) = &mut unframed.framing {
                (unframed.position, unframed.look_at, unframed.hull) = (Vec3::Z, Vec3::ZERO, Vec::new());
                if let (Projection::Orthographic { height }, false) = (&mut unframed.projection, framing.keep_height) {
                    *height = 1.0;
                }
                // A scene that was empty has no view worth keeping.
                framing.subject = framing.subject.map(|_| Aabb::EMPTY);
            }
            unframed
        };
        unframed(self) == unframed(other)
    }

    /// Whether it has been turned, moved or set otherwise since it was `home`, by anything but framing.
    pub fn has_left(&self, home: &Self) -> bool {
        let backward = |camera: &Self| camera.orientation() * Vec3::Z;
        !self.is_set_up_like(home) || !backward(self).abs_diff_eq(backward(home), 1e-4)
    }

    /// What a user's gestures and keys can move, to compare from before one to after it.
    pub(crate) fn pose(&self) -> impl PartialEq + use<> {
        (self.position, self.look_at, self.up, self.projection, self.framing)
    }

    /// If it frames the scene, makes it look again at what there is to frame.
    pub(crate) fn forget_subject(&mut self) {
        if let Some(framing) = &mut self.framing {
            (framing.subject, self.hull) = (None, Vec::new());
        }
    }

    /// From the eye to the pivot.
    pub fn distance(&self) -> f32 {
        self.position.distance(self.look_at)
    }
}

impl Default for CameraData {
    fn default() -> Self {
        Self {
            position: Self::HOME_DIRECTION * 5.0,
            look_at: Vec3::ZERO,
            up: Vec3::Y,
            projection: Projection::Perspective { fov: Self::DEFAULT_FOV },
            intrinsics: None,
            near: None,
            far: None,
            control: Control::default(),
            fit: 2.0,
            gain: 1.0,
            framing: Some(Framing::default()),
            hull: Vec::new(),
            follows: None,
            lens: Lens::default(),
        }
    }
}

impl Camera {
    /// Where the eye is.
    pub fn position(&self) -> Vector {
        Vector::from_glam(self.0.position)
    }

    /// The point in the middle of the view, about which drags turn.
    pub fn target(&self) -> Vector {
        Vector::from_glam(self.0.look_at)
    }

    /// The direction that shows upward.
    pub fn up(&self) -> Vector {
        Vector::from_glam(self.0.up)
    }

    /// Turns the axes of the view (x right, y up, z backward) into those of the world.
    pub fn rotation(&self) -> Rotation {
        Rotation::from_glam(self.0.orientation())
    }

    /// From the space of the view to the world. Its inverse is the view matrix.
    pub fn matrix(&self) -> Matrix {
        Matrix::from_glam(glam::Affine3A::from_rotation_translation(self.0.orientation(), self.0.position))
    }

    /// Whether it frames the scene by itself, as it does until it is placed or moved.
    pub fn is_framing(&self) -> bool {
        self.0.framing.is_some()
    }

    /// The vertical field of view in degrees, if it uses perspective.
    pub fn perspective(&self) -> Option<f32> {
        if let Projection::Perspective { fov } = self.0.projection { Some(fov) } else { None }
    }

    /// How much of the world it spans from bottom to top, if its projection is parallel.
    pub fn orthographic(&self) -> Option<f32> {
        if let Projection::Orthographic { height } = self.0.projection { Some(height) } else { None }
    }

    /// The near and far planes; `None` for one that is fitted to the scene.
    pub fn depth_range(&self) -> (Option<f32>, Option<f32>) {
        (self.0.near, self.0.far)
    }

    /// What a drag on the background does.
    pub fn control(&self) -> Control {
        self.0.control
    }

    /// The view's shorter side over the arcball's radius.
    pub fn fit(&self) -> f32 {
        self.0.fit
    }

    /// What multiplies the angle of a drag.
    pub fn gain(&self) -> f32 {
        self.0.gain
    }

    /// Places the eye.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> &mut Self {
        (self.0.position, self.0.framing) = (vec3(position), None);
        self
    }

    /// Aims at a point.
    pub fn look_at(&mut self, target: impl Into<[f32; 3]>) -> &mut Self {
        (self.0.look_at, self.0.framing) = (vec3(target), None);
        self
    }

    /// Sets the direction that shows upward.
    pub fn set_up(&mut self, up: impl Into<[f32; 3]>) -> &mut Self {
        self.0.up = vec3(up);
        self
    }

    /// Frames the whole scene as it is at the next frame, looking from this direction.
    pub fn frame_from(&mut self, direction: impl Into<[f32; 3]>) -> &mut Self {
        self.0.position = self.0.look_at + vec3(direction).normalize_or(Vec3::Z) * self.0.distance().max(1.0);
        (self.0.framing, self.0.hull) = (Some(Framing::default()), Vec::new());
        self
    }

    /// Uses perspective, with this vertical field of view in degrees.
    pub fn set_perspective(&mut self, fov: f32) -> &mut Self {
        (self.0.projection, self.0.intrinsics) = (Projection::Perspective { fov }, None);
        self
    }

    /// Uses a parallel projection that spans `height` of the world from bottom to top.
    pub fn set_orthographic(&mut self, height: f32) -> &mut Self {
        (self.0.projection, self.0.intrinsics) = (Projection::Orthographic { height }, None);
        if let Some(framing) = &mut self.0.framing {
            framing.keep_height = true;
        }
        self
    }

    /// Sets the near and far planes; `None` fits one to the scene.
    pub fn set_depth_range(&mut self, near: Option<f32>, far: Option<f32>) -> &mut Self {
        (self.0.near, self.0.far) = (near, far);
        self
    }

    /// Chooses what a drag on the background does.
    pub fn set_control(&mut self, control: Control) -> &mut Self {
        self.0.control = control;
        self
    }

    /// Sets the arcball's radius to the view's shorter side over `fit`; the default is 2.
    pub fn set_fit(&mut self, fit: f32) -> &mut Self {
        self.0.fit = fit;
        self
    }

    /// Multiplies the angle through which a drag turns the view; the default is 1.
    pub fn set_gain(&mut self, gain: f32) -> &mut Self {
        self.0.gain = gain;
        self
    }
}
