//! Transforms as glTF has them, for its reader and its writer.

use glam::{Affine2, DAffine3, DMat3, DQuat, DVec3, Vec2};

/// Between glTF's texture coordinates, whose v runs down the image, and ours, whose v runs up.
pub(crate) const FLIP_V: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);

/// Turns by `first`, scales, turns by `rotation`, and moves. Only a matrix that shears has a `first`.
pub(crate) struct Transform {
    pub first: Option<DQuat>,
    pub scale: DVec3,
    pub rotation: DQuat,
    pub translation: DVec3,
}

impl Transform {
    pub fn matrix(&self) -> DAffine3 {
        let after = DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation);
        after * DAffine3::from_quat(self.first.unwrap_or_default())
    }

    /// A singular value decomposition by Hestenes's method: pairs of columns are turned until they are at right angles.
    pub fn from_matrix(matrix: DAffine3) -> Self {
        let (mut columns, mut turns) = (matrix.matrix3, DMat3::IDENTITY);
        // The shear that rounding to a few digits leaves is not worth a second object.
        let mut tolerance = 1e-5;
        for axis in (0..3).cycle().take(60) {
            let (a, b) = (columns.col((axis + 1) % 3), columns.col((axis + 2) % 3));
            if a.dot(b).abs() > tolerance * a.length() * b.length() {
                // The smaller of the two angles that would do: the larger also swaps the columns, and converges slowly.
                let angle = (2.0 * a.dot(b) / (a.length_squared() - b.length_squared())).atan() / 2.0;
                let turn = DMat3::from_axis_angle(DVec3::AXES[axis], angle);
                (columns, turns, tolerance) = (columns * turn, turns * turn, 1e-12);
            }
        }
        // Going from the longest column to the shortest gives a rotation even if the matrix flattens space.
        let mut order = [0, 1, 2];
        order.sort_by(|&a, &b| columns.col(b).length().total_cmp(&columns.col(a).length()));
        let mut axes = [DVec3::ZERO; 3];
        let longest = columns.col(order[0]).normalize_or(DVec3::X);
        axes[order[0]] = longest;
        axes[order[1]] =
            columns.col(order[1]).reject_from_normalized(longest).normalize_or(longest.any_orthonormal_vector());
        axes[order[2]] = axes[(order[2] + 1) % 3].cross(axes[(order[2] + 2) % 3]);
        let rotation = |matrix: DMat3| DQuat::from_mat3(&matrix).normalize();
        Self {
            first: (turns != DMat3::IDENTITY).then(|| rotation(turns.transpose())),
            scale: DVec3::from([0, 1, 2].map(|axis| columns.col(axis).dot(axes[axis]))),
            rotation: rotation(DMat3::from_cols(axes[0], axes[1], axes[2])),
            translation: matrix.translation,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        /// Small whole numbers often mirror, shear and flatten.
        #[test]
        fn any_matrix_is_put_together_again(numbers in prop::array::uniform12(-2..=2i32)) {
            let matrix = DAffine3::from_cols_array(&numbers.map(f64::from));
            prop_assert!(Transform::from_matrix(matrix).matrix().abs_diff_eq(matrix, 1e-9));
        }
    }
}
