//! What a ray met.

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::{
    handle::ObjectId,
    math::{Glam, Vector},
};

/// Where a ray met an object, in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub(super) object: ObjectId,
    pub(super) triangle: Option<u32>,
    pub(super) weights: Vec3,
    pub(super) uv: Option<Vec2>,
    pub(super) point: DVec3,
    pub(super) normal: DVec3,
    /// From the ray's origin to the point.
    pub(super) travel: DVec3,
}

impl Hit {
    /// The object.
    pub fn object(&self) -> ObjectId {
        self.object
    }

    /// The triangle's number in the mesh, or in the proxy mesh. A proxy sphere or box has none.
    pub fn triangle(&self) -> Option<usize> {
        self.triangle.map(|triangle| triangle as usize)
    }

    /// The shares of the triangle's three corners in the point, which add up to 1.
    pub fn barycentrics(&self) -> Option<[f32; 3]> {
        self.triangle.map(|_| self.weights.to_array())
    }

    /// The mesh's texture coordinates there, if it has any.
    pub fn uv(&self) -> Option<[f32; 2]> {
        self.uv.map(Vec2::into)
    }

    /// The point.
    pub fn point(&self) -> Vector {
        Vector::from_glam(self.point.as_vec3())
    }

    pub(crate) fn precise_point(&self) -> DVec3 {
        self.point
    }

    /// The unit normal of the triangle's front, whichever side was hit.
    pub fn normal(&self) -> Vector {
        Vector::from_glam(self.normal.as_vec3())
    }

    /// How far the point is from the ray's origin.
    pub fn distance(&self) -> f32 {
        self.travel.length() as f32
    }
}

/// A hit in the units and coordinates of the model's file, whatever was done to show it, in double precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileHit(Hit);

impl FileHit {
    pub(crate) fn new(hit: &Hit, file_from_world: &DAffine3) -> Self {
        Self(Hit {
            point: file_from_world.transform_point3(hit.point),
            normal: (file_from_world.matrix3.inverse().transpose() * hit.normal).normalize_or_zero(),
            travel: file_from_world.transform_vector3(hit.travel),
            ..*hit
        })
    }

    /// The object.
    pub fn object(&self) -> ObjectId {
        self.0.object
    }

    /// As [`Hit::triangle`].
    pub fn triangle(&self) -> Option<usize> {
        self.0.triangle()
    }

    /// The point.
    pub fn point(&self) -> [f64; 3] {
        self.0.point.into()
    }

    /// The unit normal of the triangle's front, whichever side was hit.
    pub fn normal(&self) -> [f64; 3] {
        self.0.normal.into()
    }

    /// How far the point is from the ray's origin.
    pub fn distance(&self) -> f64 {
        self.0.travel.length()
    }
}
