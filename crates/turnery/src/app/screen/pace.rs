//! Choosing how coarse a frame must be, from how long the last ones took.

use std::time::Duration;

use glam::UVec2;

/// Moves of a hand come less far apart than this, so a picture that has not changed for longer is at rest.
pub(super) const REST: Duration = Duration::from_millis(120);

/// From one level of draft to the next, there are this many times fewer pixels.
const STEP: f32 = 1.5;
/// A draft with fewer pixels is of no use, however quick.
const LEAST_PIXELS: f32 = 40_000.0;
/// Coarse, so that a page's first frame comes soon.
const FIRST_LEVEL: i32 = 6;

pub(super) struct Pace {
    budget: Duration,
    /// What a finished frame is thought to take.
    finished: Duration,
    /// 0 is a draft at full resolution.
    level: i32,
    /// What the draft before took, if it was at this level.
    last_draft: Option<Duration>,
}

impl Pace {
    pub fn new(budget: Duration, finished: Duration) -> Self {
        Self { budget, finished, level: FIRST_LEVEL, last_draft: None }
    }

    /// Whether finished frames are too slow for things that move.
    pub fn needs_drafts(&self) -> bool {
        self.finished > self.budget
    }

    fn coarsest_level(size: UVec2) -> i32 {
        (size.as_vec2().element_product() / LEAST_PIXELS).log(STEP).max(0.0) as i32
    }

    /// How many times as wide as the screen's a draft's pixels should be.
    pub fn coarseness(&self, size: UVec2) -> f32 {
        STEP.powi(self.level.min(Self::coarsest_level(size))).sqrt()
    }

    pub fn note_finished(&mut self, taken: Duration) {
        self.finished = taken;
    }

    /// It takes two frames to change the level, since any one may have been held up, unless that one was very slow.
    pub fn note_draft(&mut self, taken: Duration, size: UVec2) {
        let coarsest = Self::coarsest_level(size);
        let level = self.level.min(coarsest);
        let load = |taken: Duration| taken.div_duration_f32(self.budget);
        let loads = self.last_draft.map(|last| (load(taken.min(last)), load(taken.max(last))));
        let change = match loads {
            _ if load(taken) > 3.0 => load(taken).log(STEP) as i32,
            Some((least, _)) if least > 1.0 => least.log(STEP).ceil() as i32,
            Some((_, most)) if most * STEP < 1.0 => -1,
            _ => 0,
        };
        self.level = (level + change).clamp(0, coarsest);
        self.last_draft = (self.level == level).then_some(taken);
        // An animation never rests, and would never find out that the scene has become light.
        if level == 0 && load(taken) < 0.5 {
            self.finished = self.finished.mul_f32(0.98);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: Duration = Duration::from_millis(10);
    const SIZE: UVec2 = UVec2::new(1920, 1080);

    /// The coarseness of each draft, where one at full resolution takes this many budgets.
    fn drafts(pace: &mut Pace, load: f32, count: usize) -> Vec<f32> {
        let draft = |_| {
            let coarseness = pace.coarseness(SIZE);
            pace.note_draft(BUDGET.mul_f32(load / coarseness.powi(2)), SIZE);
            coarseness
        };
        (0..count).map(draft).collect()
    }

    #[test]
    fn drafts_settle_at_the_finest_level_that_is_in_time() {
        let mut pace = Pace::new(BUDGET, 100 * BUDGET);
        for load in [30.0, 1.2, 14.0, 4.0] {
            let settled = &drafts(&mut pace, load, 40)[20..];
            let taken = load / settled[0].powi(2);
            assert!(settled.iter().all(|&it| it == settled[0]) && taken <= 1.0 && taken * STEP >= 1.0, "{settled:?}");
        }
    }

    #[test]
    fn one_late_frame_changes_nothing_but_a_very_late_one_does() {
        let mut pace = Pace::new(BUDGET, 100 * BUDGET);
        let settled = drafts(&mut pace, 4.0, 20)[19];
        pace.note_draft(2 * BUDGET, SIZE);
        assert_eq!(drafts(&mut pace, 4.0, 3), [settled; 3]);
        pace.note_draft(5 * BUDGET, SIZE);
        assert!(pace.coarseness(SIZE) > 1.5 * settled);
    }

    #[test]
    fn a_hopeless_scene_keeps_enough_pixels_to_be_seen() {
        let coarseness = drafts(&mut Pace::new(BUDGET, 100 * BUDGET), 1e5, 10)[9];
        let pixels = SIZE.as_vec2().element_product() / coarseness.powi(2);
        assert!((LEAST_PIXELS..LEAST_PIXELS * STEP).contains(&pixels));
    }

    #[test]
    fn quick_drafts_lead_back_to_finished_frames_and_slow_ones_do_not() {
        for (load, stays_in_drafts) in [(0.1, false), (0.9, true)] {
            let mut pace = Pace::new(BUDGET, 50 * BUDGET);
            drafts(&mut pace, load, 300);
            assert_eq!(pace.needs_drafts(), stays_in_drafts);
        }
    }
}
