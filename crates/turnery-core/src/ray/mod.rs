//! Rays, and what they hit.

use glam::Vec3;

use crate::math::{Glam, Vector, vec3};

/// A half-line.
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
}
