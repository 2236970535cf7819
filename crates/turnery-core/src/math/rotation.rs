use std::ops::Mul;

use glam::{Mat3, Quat, Vec3};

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
