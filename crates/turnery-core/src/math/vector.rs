use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use glam::Vec3;

use super::{Glam, vec3};

/// A point or a direction in space.
///
/// Functions that take one accept a `Vector`, `[x, y, z]`, `(x, y, z)` or another library's vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    /// Rightward.
    pub x: f32,
    /// Upward.
    pub y: f32,
    /// Toward the default viewer.
    pub z: f32,
}

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// The unit vector along X.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along Y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along Z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// A vector of three numbers.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The dot product.
    pub fn dot(self, other: impl Into<[f32; 3]>) -> f32 {
        self.glam().dot(vec3(other))
    }

    /// The right-handed cross product.
    #[must_use]
    pub fn cross(self, other: impl Into<[f32; 3]>) -> Self {
        Self::from_glam(self.glam().cross(vec3(other)))
    }

    /// The Euclidean length.
    pub fn length(self) -> f32 {
        self.glam().length()
    }

    /// The unit vector in this direction; zero stays zero.
    #[must_use]
    pub fn normalized(self) -> Self {
        Self::from_glam(self.glam().normalize_or_zero())
    }
}

impl Glam for Vector {
    type Twin = Vec3;
    #[inline]
    fn glam(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
    #[inline]
    fn from_glam(twin: Vec3) -> Self {
        Self::new(twin.x, twin.y, twin.z)
    }
}

impl From<[f32; 3]> for Vector {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector> for [f32; 3] {
    #[inline]
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_glam(self.glam() + other.glam())
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_glam(self.glam() - other.glam())
    }
}

impl Mul<f32> for Vector {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::from_glam(self.glam() * factor)
    }
}

impl Div<f32> for Vector {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::from_glam(self.glam() / divisor)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
