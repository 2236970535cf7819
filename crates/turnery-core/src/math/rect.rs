//! Rectangles, for laying things out in a view or on a plate.

use glam::Vec2;

/// A rectangle aligned with the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The corner with the least coordinates.
    pub min: Vec2,
    /// The opposite one.
    pub max: Vec2,
}

impl Rect {
    /// About the origin.
    pub fn centred(half: Vec2) -> Self {
        Self { min: -half, max: half }
    }

    /// Of size zero if there are no points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union).unwrap_or_default()
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its centre.
    pub fn middle(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Its corners, in order round it.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    /// Moved by an offset.
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// With a margin on each side.
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share, which may have no area.
    pub fn intersection(self, other: Self) -> Option<Self> {
        Some(Self { min: self.min.max(other.min), max: self.max.min(other.max) })
            .filter(|it| it.min.cmple(it.max).all())
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmplt(self.max.min(other.max)).all()
    }

    /// Whether the other lies wholly within it.
    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The rectangles within it that are clear of the obstacles and cannot grow. They overlap one another.
    pub fn clear_of(self, obstacles: &[Self]) -> Vec<Self> {
        obstacles.iter().fold(vec![self], |parts, &obstacle| {
            let parts: Vec<_> = parts.into_iter().flat_map(|part| part.beside(obstacle)).collect();
            let is_largest = |part: &&Self| !parts.iter().any(|other| other != *part && other.holds(**part));
            parts.iter().filter(is_largest).copied().collect()
        })
    }

    fn beside(self, obstacle: Self) -> Vec<Self> {
        if !self.overlaps(obstacle) {
            return vec![self];
        }
        let sides = [
            Self { max: self.max.with_x(obstacle.min.x), ..self },
            Self { max: self.max.with_y(obstacle.min.y), ..self },
            Self { min: self.min.with_x(obstacle.max.x), ..self },
            Self { min: self.min.with_y(obstacle.max.y), ..self },
        ];
        sides.into_iter().filter(|side| side.size().min_element() > 0.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rect([left, bottom, right, top]: [u8; 4]) -> Rect {
        Rect { min: Vec2::new(left.into(), bottom.into()), max: Vec2::new(right.into(), top.into()) }
    }

    #[test]
    fn two_corner_obstacles_leave_four_largest_rectangles() {
        let parts = rect([0, 0, 10, 10]).clear_of(&[rect([0, 0, 2, 3]), rect([6, 8, 10, 10])]);
        let expected = [[2, 0, 6, 10], [2, 0, 10, 8], [0, 3, 6, 10], [0, 3, 10, 8]].map(rect);
        assert!(parts.len() == 4 && expected.iter().all(|part| parts.contains(part)), "{parts:?}");
    }
}
