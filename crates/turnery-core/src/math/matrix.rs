use glam::{Affine3A, Mat4};

use super::{Glam, Vector, vec3};

/// An affine transform, such as an object's place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix(Affine3A);

impl Matrix {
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
