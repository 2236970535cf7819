use glam::Vec2;

/// A rectangle aligned with the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn centred(half: Vec2) -> Self {
        Self { min: -half, max: half }
    }

    /// Of size zero if there are no points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let rects = points.into_iter().map(|point| Self { min: point, max: point });
        rects.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn middle(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmplt(self.max.min(other.max)).all()
    }
}
