//! Which parts of the view are free.

use glam::Vec2;

use crate::math::Rect;

/// What is taken is filed by strips of this height, so that a test looks at few rectangles.
const STRIP: f32 = 24.0;

pub(super) struct Vacancy {
    pub view: Rect,
    strips: Vec<Vec<Rect>>,
}

impl Vacancy {
    pub fn new(view: Rect) -> Self {
        Self { view, strips: vec![Vec::new(); (view.size().y / STRIP).clamp(0.0, 500.0) as usize + 1] }
    }

    fn strips_of(&self, rect: Rect) -> std::ops::RangeInclusive<usize> {
        let strip = |y: f32| (((y - self.view.min.y) / STRIP) as usize).min(self.strips.len() - 1);
        strip(rect.min.y)..=strip(rect.max.y)
    }

    pub fn take(&mut self, rect: Rect) {
        self.strips_of(rect).for_each(|strip| self.strips[strip].push(rect));
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        !self.strips_of(rect).any(|strip| self.strips[strip].iter().any(|taken| taken.overlaps(rect)))
    }

    /// A rectangle of this size, as near to being about `middle` as the view allows.
    pub fn inside(&self, middle: Vec2, size: Vec2) -> Rect {
        nearest_within(self.view, middle, size)
    }
}

pub(super) fn nearest_within(room: Rect, middle: Vec2, size: Vec2) -> Rect {
    let half = size / 2.0;
    Rect::centred(half).moved(middle.min(room.max - half).max(room.min + half))
}
