use std::ops::Mul;

use glam::{Affine3A, Mat4};

use super::{Glam, Rotation, Vector, vec3};

/// An affine transform, such as an object's place in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matrix(Affine3A);

impl Matrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self(Affine3A::IDENTITY);

    /// Moves by an offset.
    pub fn translation(offset: impl Into<[f32; 3]>) -> Self {
        Self(Affine3A::from_translation(vec3(offset)))
    }

    /// Turns about the origin, by a [`Rotation`] or by degrees about X, Y and Z.
    pub fn rotation(rotation: impl Into<Rotation>) -> Self {
        Self(glam::DAffine3::from_quat(rotation.into().glam().as_dquat().normalize()).as_affine3a())
    }

    /// Scales along the axes.
    pub fn scaling(factors: impl Into<[f32; 3]>) -> Self {
        Self(Affine3A::from_scale(vec3(factors)))
    }

    /// From sixteen numbers, column by column, unless the last row is other than 0, 0, 0, 1.
    pub fn from_columns(columns: [f32; 16]) -> Option<Self> {
        let matrix = Mat4::from_cols_array(&columns);
        (matrix.row(3) == glam::Vec4::W).then(|| Self(Affine3A::from_mat4(matrix)))
    }

    /// The factor by which it changes volumes; negative if it mirrors.
    pub fn determinant(&self) -> f32 {
        self.0.as_daffine3().matrix3.determinant() as f32
    }

    /// Transforms a point.
    pub fn point(&self, point: impl Into<[f32; 3]>) -> Vector {
        Vector::from_glam(self.0.transform_point3(vec3(point)))
    }

    /// Transforms a direction, which translation does not affect.
    pub fn direction(&self, direction: impl Into<[f32; 3]>) -> Vector {
        Vector::from_glam(self.0.transform_vector3(vec3(direction)))
    }

    /// The transform that undoes this one, unless this one flattens space.
    pub fn inverse(&self) -> Option<Self> {
        // The determinant of a very small or very large object leaves the range of `f32`.
        Some(self.0.as_daffine3().inverse().as_affine3a()).filter(Affine3A::is_finite).map(Self)
    }

    /// The sixteen numbers, column by column.
    pub fn columns(&self) -> [f32; 16] {
        Mat4::from(self.0).to_cols_array()
    }
}

/// `a * b` applies `b` first.
impl Mul for Matrix {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        Self(self.0 * first.0)
    }
}

impl Glam for Matrix {
    type Twin = Affine3A;
    #[inline]
    fn glam(self) -> Affine3A {
        self.0
    }
    #[inline]
    fn from_glam(twin: Affine3A) -> Self {
        Self(twin)
    }
}
