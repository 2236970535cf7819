//! Taking a linear map apart.

use glam::{DMat3, DQuat, DVec3, Mat3A, Quat, Vec3};

/// A shear smaller than this is the rounding of a matrix that has none.
const NO_SHEAR: f64 = 1e-6;

/// A map as `rotation * shear * scale`. Every map has such a form, even one that flattens space.
pub(crate) struct Decomposition {
    pub rotation: Quat,
    /// Upper triangular, with columns of unit length; `None` for the identity.
    pub shear: Option<Mat3A>,
    /// The length of each column. The first is negative if the map mirrors.
    pub scale: Vec3,
}

impl Decomposition {
    /// By Gram-Schmidt, in double precision.
    pub fn of(map: Mat3A) -> Self {
        let map = map.as_dmat3();
        let columns = [map.x_axis, map.y_axis, map.z_axis];
        let handedness = if map.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = DVec3::from(columns.map(DVec3::length)) * DVec3::new(handedness, 1.0, 1.0);
        let directions = [0, 1, 2].map(|axis| (columns[axis] / scale[axis]).try_normalize());
        let frame = frame_along(directions);
        let [x, y, z] =
            [0, 1, 2].map(|axis| directions[axis].map_or(DVec3::AXES[axis], |along| frame.transpose() * along));
        let shear = DMat3::from_cols(x, y, z);
        Self {
            rotation: DQuat::from_mat3(&frame).normalize().as_quat(),
            shear: (!shear.abs_diff_eq(DMat3::IDENTITY, NO_SHEAR)).then(|| shear.as_mat3().into()),
            scale: scale.as_vec3(),
        }
    }
}

/// The right-handed frame with X along the first direction and Y toward the second. Where a direction is missing, the
/// others decide its axis.
fn frame_along([first, second, third]: [Option<DVec3>; 3]) -> DMat3 {
    let across = |a: Option<DVec3>, b: Option<DVec3>| {
        let normal = a?.cross(b?);
        (normal.length() > NO_SHEAR).then(|| normal.normalize())
    };
    let any_across = || second.or(third).map_or(DVec3::X, |other| other.any_orthonormal_vector());
    let x = first.or_else(|| across(second, third)).unwrap_or_else(any_across);
    let y = across(across(Some(x), second), Some(x)).or_else(|| across(third, Some(x)));
    let y = y.or_else(|| across(Some(DVec3::Z), Some(x))).unwrap_or_else(|| x.any_orthonormal_vector());
    DMat3::from_cols(x, y, x.cross(y))
}
