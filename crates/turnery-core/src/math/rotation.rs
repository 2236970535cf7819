use std::ops::Mul;

use glam::{DMat3, DQuat, Mat3, Quat, Vec3};

use super::{Glam, Vector, vec3};

/// An orientation, held as a unit quaternion. Angles are degrees.
///
/// Three numbers convert to a rotation about X, then Y, then Z, on fixed axes, as in scene files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rotation(Quat);

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self(Quat::IDENTITY);

    /// Turns anticlockwise as seen from the tip of `axis`. A zero axis gives no rotation.
    pub fn about(axis: impl Into<[f32; 3]>, degrees: f32) -> Self {
        let turn = |axis| Self(Quat::from_axis_angle(axis, degrees.to_radians()));
        vec3(axis).try_normalize().map_or(Self::IDENTITY, turn)
    }

    /// Points +Z along `forward`, with +Y as near to `up` as it can be.
    pub fn facing(forward: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>) -> Self {
        let z = vec3(forward).normalize_or(Vec3::Z);
        let x = vec3(up).cross(z).try_normalize().unwrap_or_else(|| z.any_orthonormal_vector());
        Self(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize())
    }

    /// From a quaternion `[x, y, z, w]` of any length. Zero gives no rotation.
    pub fn from_quaternion(quaternion: [f32; 4]) -> Self {
        let unit = glam::Vec4::from(quaternion).as_dvec4().try_normalize();
        unit.map_or(Self::IDENTITY, |unit| Self(DQuat::from_vec4(unit).as_quat()))
    }

    /// The unit quaternion `[x, y, z, w]`. Its negative is the same rotation.
    pub fn quaternion(self) -> [f32; 4] {
        self.0.to_array()
    }

    /// The degrees about X, then Y, then Z that convert back to it. The second is within ±90, and the others within
    /// ±180. Where the second is ±90, X and Z turn about one line, and all of that turn is given to X.
    pub fn angles(self) -> [f32; 3] {
        let DMat3 { x_axis, y_axis, z_axis } = DMat3::from_quat(self.0.as_dquat().normalize());
        let cos_y = x_axis.x.hypot(x_axis.y);
        // Below this, the terms that tell X from Z are only the rounding of the quaternion.
        let (x, z) = if cos_y > 1e-6 {
            (y_axis.z.atan2(z_axis.z), x_axis.y.atan2(x_axis.x))
        } else {
            ((-z_axis.y).atan2(y_axis.y), 0.0)
        };
        // Adding zero drops the sign of a negative one.
        [x, (-x_axis.z).atan2(cos_y), z].map(|radians| radians.to_degrees() as f32 + 0.0)
    }

    /// The unit axis and the degrees, from 0 to 180, that [`Self::about`] takes. With no rotation, the axis is X.
    pub fn get_about(self) -> (Vector, f32) {
        let turn = if self.0.w < 0.0 { -self.0 } else { self.0 }.as_dquat();
        let degrees = 2.0 * turn.xyz().length().atan2(turn.w).to_degrees();
        (Vector::from_glam(turn.xyz().normalize_or(glam::DVec3::X).as_vec3()), degrees as f32)
    }

    /// The rotation that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }
}

impl Glam for Rotation {
    type Twin = Quat;
    #[inline]
    fn glam(self) -> Quat {
        self.0
    }
    #[inline]
    fn from_glam(twin: Quat) -> Self {
        Self(twin)
    }
}

impl From<[f32; 3]> for Rotation {
    #[inline]
    fn from(degrees: [f32; 3]) -> Self {
        let [x, y, z] = degrees.map(f32::to_radians);
        Self(Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x))
    }
}

impl From<Vector> for Rotation {
    fn from(degrees: Vector) -> Self {
        <[f32; 3]>::from(degrees).into()
    }
}

/// `a * b` applies `b` first.
impl Mul for Rotation {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        Self((self.0 * first.0).normalize())
    }
}

impl Mul<Vector> for Rotation {
    type Output = Vector;
    fn mul(self, vector: Vector) -> Vector {
        Vector::from_glam(self.0 * vector.glam())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_apply_about_x_then_y_then_z_on_fixed_axes() {
        // X takes +Y to +Z, and then Y takes +Z to +X.
        assert!((Rotation::from([90.0, 90.0, 0.0]) * Vector::Y - Vector::X).length() < 1e-6);
        // Y takes +Z to +X, and then Z takes +X to +Y.
        assert!((Rotation::from([0.0, 90.0, 90.0]) * Vector::Z - Vector::Y).length() < 1e-6);
    }

    #[test]
    fn facing_straight_up_is_still_a_rotation() {
        assert!((Rotation::facing(Vector::Y, Vector::Y) * Vector::Z - Vector::Y).length() < 1e-6);
    }
}
