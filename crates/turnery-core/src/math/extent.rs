use glam::DVec3;

/// A box in double precision, for the coordinates of a file. The default is empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Default for Extent {
    fn default() -> Self {
        Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY }
    }
}

impl Extent {
    /// The smallest box that holds the points.
    pub fn around(points: impl Iterator<Item = DVec3>) -> Self {
        points.map(|point| Self { min: point, max: point }).fold(Self::default(), Self::union)
    }

    /// Whether it holds no point at all.
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle.
    pub fn center(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// The side lengths.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }
}
