//! The camera as computer vision describes it.

use glam::{DAffine3, DMat3, DMat4, DVec3, DVec4};

use crate::{
    camera::{Camera, Projection},
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    scene::{Layer, Scene},
    studio::Studio,
};

/// How far a pose may be from rigid. Matrices from text files often have only four digits.
const RIGIDITY: f64 = 2e-3;

/// A camera's matrices, row by row, in OpenCV's axes: x right, y down and z forward.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// `K`, which takes `(x / z, y / z, 1)` to a pixel. The first pixel's centre is at (0.5, 0.5).
    pub intrinsics: [[f64; 3]; 3],
    /// From the camera's axes to the coordinates of the scene's file.
    pub pose: [[f64; 4]; 4],
    /// If so, `K` takes `(x, y, 1)` to a pixel.
    pub is_orthographic: bool,
}

impl Calibration {
    pub(super) fn file_from_camera(&self) -> DAffine3 {
        DAffine3::from_mat4(DMat4::from_cols_array_2d(&self.pose).transpose())
    }
}

fn invalid(cause: &str) -> Error {
    Error::of(ErrorKind::Invalid, cause)
}

impl Camera {
    /// Uses perspective as the matrix `K` of a [`Calibration`] says, in the pixels of whatever picture is then made.
    ///
    /// # Errors
    /// Unless it is `[[fx, 0, cx], [0, fy, cy], [0, 0, 1]]`, with `fx` and `fy` above zero.
    pub fn set_intrinsics(&mut self, intrinsics: [[f64; 3]; 3]) -> Result<&mut Self> {
        let refusal = || invalid("`K` must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], finite, with fx and fy above 0");
        let [[fx, 0.0, cx], [0.0, fy, cy], [0.0, 0.0, 1.0]] = intrinsics.map(|row| row.map(|it| it as f32)) else {
            return Err(refusal());
        };
        if !(fx.min(fy) > 1e-6 && [fx, fy, cx, cy].iter().all(|number| number.abs() < 1e12)) {
            return Err(refusal());
        }
        let fov = 2.0 * (cy.abs() / fy).atan().to_degrees();
        let camera = self.data_mut();
        camera.projection = Projection::Perspective { fov: fov.clamp(0.01, 179.0) };
        camera.intrinsics = Some([fx, fy, cx, cy]);
        Ok(self)
    }
}

impl Scene {
    /// The camera's matrices, for the view as it was last drawn or sized.
    pub fn calibration(&self) -> Calibration {
        let (view, file_from_world) = (self.data().view(Layer::World), self.data().file_from_world);
        let axes = file_from_world.matrix3 * view.world_from_view.matrix3.as_dmat3();
        let (scale, middle) = (file_from_world.x_axis.length(), view.size.as_dvec2() / 2.0);
        let focal = middle / view.half_extent.as_dvec2() / if view.perspective { 1.0 } else { scale };
        let center = view.center_pixel().as_dvec2();
        let [fx, fy, cx, cy] = match self.camera().data().intrinsics {
            Some(given) => given.map(f64::from),
            None => [focal.x, focal.y, center.x, center.y],
        };
        let [right, down, forward] = [axes.x_axis, -axes.y_axis, -axes.z_axis].map(|axis| axis.normalize().extend(0.0));
        let eye = file_from_world.transform_point3(view.eye().as_dvec3()).extend(1.0);
        Calibration {
            intrinsics: [[fx, 0.0, cx], [0.0, fy, cy], [0.0, 0.0, 1.0]],
            // Adding zero turns -0 into 0.
            pose: (DMat4::from_cols(right, down, forward, eye).transpose() + DMat4::ZERO).to_cols_array_2d(),
            is_orthographic: !view.perspective,
        }
    }

    /// Places the camera as the pose of a [`Calibration`] says. The studio's lights turn with it.
    ///
    /// # Errors
    /// Unless it is a rotation and a translation.
    pub fn set_camera_pose(&mut self, pose: [[f64; 4]; 4]) -> Result<&mut Self> {
        let pose = DMat4::from_cols_array_2d(&pose).transpose();
        let turn = DMat3::from_mat4(pose);
        if !pose.row(3).abs_diff_eq(DVec4::W, RIGIDITY) {
            return Err(invalid("the last row of `pose` must be [0, 0, 0, 1]; is it transposed?"));
        } else if !(turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, RIGIDITY) || turn.determinant() < 0.0 {
            return Err(invalid("`pose` must be a rotation and a translation, with no scaling or mirroring"));
        }
        let scene = self.data_mut();
        let ray = scene.rays_from_file();
        let [sight, upward] = [turn.z_axis, -turn.y_axis].map(|axis| ray(pose.w_axis.truncate(), axis));
        let (eye, forward) = (sight.origin, sight.direction.normalize());
        if !eye.abs().cmplt(DVec3::splat(1e18)).all() {
            return Err(invalid("the position in `pose` must be finite, and less than 1e18"));
        }
        // The pivot is as far as the subject, and far enough to give the direction all its digits.
        let subject = scene.graph.content_bounds();
        let reach = if subject.is_empty() { 1.0 } else { eye.distance(subject.center().as_dvec3()) };
        let distance = reach.max(0.25 * eye.length()).max(1e-3);
        scene.camera.set_position(eye.as_vec3()).look_at((eye + forward * distance).as_vec3());
        // A level camera keeps the scene's up, so that a drag orbits about that.
        let (up, scene_up) = (upward.direction.normalize(), scene.look.upright.axis().as_dvec3());
        let is_level = scene_up.reject_from(forward).try_normalize().is_some_and(|level| level.abs_diff_eq(up, 1e-6));
        scene.camera.set_up(if is_level && up.dot(scene_up) > 0.1 { scene_up } else { up }.as_vec3());
        let key = Studio::new(subject, scene.camera.data(), scene.look.upright).key;
        scene.studio.iter_mut().for_each(|studio| studio.key = key);
        Ok(self)
    }
}
