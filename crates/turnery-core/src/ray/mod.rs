//! Rays, and the bounding volume hierarchies that find what they hit.
//!
//! A tree is walked in single precision with a margin for every rounding error; the few triangles that remain are
//! tested in double precision.

mod bvh;
mod corners;
pub(crate) mod pages;
mod precise;
pub mod simd;
#[cfg(test)]
mod tests;
mod triangles;

use glam::Vec3;

pub(crate) use self::{corners::Corners, triangles::Cast};
pub use bvh::{Bvh, Child, Node};
pub use precise::{Crossing, PreciseRay};
pub use triangles::{TriangleTree, gather_corner};

use self::precise::first_ahead;
use crate::math::{Bounds, Glam, Vector, vec3};

/// A half-line.
///
/// ```
/// # use turnery_core::{mesh::Mesh, ray::Ray, scene::Scene};
/// let mut scene = Scene::new();
/// scene.add(Mesh::cuboid([2.0; 3]));
/// let hit = scene.pick(Ray::new([0.2, 0.1, 5.0], [0.0, 0.0, -1.0]));
/// assert_eq!(hit.map(|hit| hit.distance()), Some(4.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
}

impl Ray {
    /// A ray from `origin` along `direction`, which may have any length.
    #[inline]
    pub fn new(origin: impl Into<[f32; 3]>, direction: impl Into<[f32; 3]>) -> Self {
        Self { origin: vec3(origin), direction: vec3(direction).normalize_or_zero() }
    }

    /// Where it starts.
    #[inline]
    pub fn origin(&self) -> Vector {
        Vector::from_glam(self.origin)
    }

    /// Its unit direction.
    #[inline]
    pub fn direction(&self) -> Vector {
        Vector::from_glam(self.direction)
    }

    /// The point at a distance along it.
    #[inline]
    pub fn at(&self, distance: f32) -> Vector {
        Vector::from_glam(self.origin + self.direction * distance)
    }

    /// The distance at which it first meets a sphere's surface, from outside or inside.
    pub fn hit_sphere(&self, center: impl Into<[f32; 3]>, radius: f32) -> Option<f32> {
        first_ahead(self.precise().sphere_span(vec3(center).as_dvec3(), radius.into())).map(|distance| distance as f32)
    }

    /// The distance at which it meets the plane through `point`, from either side.
    pub fn hit_plane(&self, point: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>) -> Option<f32> {
        let (ray, normal) = (self.precise(), vec3(normal).as_dvec3());
        let distance = ((vec3(point).as_dvec3() - ray.origin).dot(normal) / ray.direction.dot(normal)) as f32;
        (distance > 0.0 && distance.is_finite()).then_some(distance)
    }

    /// The distance at which it first meets a box's surface, from outside or inside.
    pub fn hit_box(&self, bounds: Bounds) -> Option<f32> {
        first_ahead(self.precise().box_span(&bounds.glam())).map(|distance| distance as f32)
    }

    /// The distance at which it meets a triangle, from either side. No ray slips between two that share an edge.
    pub fn hit_triangle(&self, corners: [impl Into<[f32; 3]>; 3]) -> Option<f32> {
        let crossing = self.precise().cross_triangle(corners.map(|corner| vec3(corner).as_dvec3()))?;
        Some(crossing.distance as f32)
    }

    #[inline]
    pub(crate) fn precise(&self) -> PreciseRay {
        PreciseRay { origin: self.origin.as_dvec3(), direction: self.direction.as_dvec3() }
    }
}
