use glam::{Affine3A, BVec3, Vec3, Vec3A};

use super::{Glam, Vector, vec3};

/// A box aligned with the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds(Aabb);

impl Bounds {
    /// The box between two opposite corners.
    pub fn new(corner: impl Into<[f32; 3]>, opposite: impl Into<[f32; 3]>) -> Self {
        Self(Aabb::around([vec3(corner), vec3(opposite)]))
    }

    /// The corner with the lowest coordinates.
    pub fn min(&self) -> Vector {
        Vector::from_glam(self.0.min)
    }

    /// The corner with the highest coordinates.
    pub fn max(&self) -> Vector {
        Vector::from_glam(self.0.max)
    }

    /// The middle.
    pub fn center(&self) -> Vector {
        Vector::from_glam(self.0.center())
    }

    /// The three side lengths.
    pub fn size(&self) -> Vector {
        Vector::from_glam(self.0.size())
    }
}

impl Glam for Bounds {
    type Twin = Aabb;
    fn glam(self) -> Aabb {
        self.0
    }
    fn from_glam(twin: Aabb) -> Self {
        Self(twin)
    }
}

/// The internal box, which may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing; the identity of [`Self::union`].
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The smallest box that holds the points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// Whether it holds no point at all; a box of size zero holds one.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The public form, unless empty.
    pub fn non_empty(self) -> Option<Bounds> {
        (!self.is_empty()).then_some(Bounds(self))
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box that both hold.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The box with each side moved out by this much.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether all of another box is in it.
    #[inline]
    pub fn holds(&self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// The side lengths.
    #[inline]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The eight corners; bits 0, 1 and 2 of the index choose the high side of x, y and z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    /// The smallest box that holds this one after a transform (Arvo, Graphics Gems, 1990).
    #[inline]
    #[must_use]
    pub fn transformed(&self, matrix: &Affine3A) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let center = matrix.transform_point3a(self.center().into());
        let half = matrix.matrix3.abs() * Vec3A::from(self.size() * 0.5);
        Self { min: (center - half).into(), max: (center + half).into() }
    }
}
