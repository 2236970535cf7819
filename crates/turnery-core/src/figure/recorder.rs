//! The recent past of a point or a number, sampled on a fixed grid of the clock, so that frames have no part in it.

use std::collections::VecDeque;

use glam::DVec3;

/// Samples a second, unless that would make too many.
const FINEST: f64 = 240.0;
/// A time that is this share of a step short of the grid counts as on it.
const SLACK: f64 = 1e-6;

pub(super) struct Recorder {
    pub seconds: f64,
    rate: f64,
    /// Of a run of equal ones, only the first and the last are kept.
    samples: VecDeque<(f64, DVec3)>,
    /// The time and the value now, which may be off the grid.
    head: Option<(f64, DVec3)>,
}

/// A number that is undefined still counts as unchanged.
fn is_same(first: DVec3, second: DVec3) -> bool {
    first.to_array().map(f64::to_bits) == second.to_array().map(f64::to_bits)
}

impl Recorder {
    pub fn new(seconds: f64, most_samples: usize) -> Self {
        // Halving keeps the grids of all recorders in step.
        let halvings = (FINEST * seconds / most_samples as f64).log2().ceil().max(0.0);
        Self { seconds, rate: FINEST / halvings.exp2(), samples: VecDeque::new(), head: None }
    }

    /// Keeps what it has.
    pub fn resize(&mut self, seconds: f64, most_samples: usize) {
        *self =
            Self { samples: std::mem::take(&mut self.samples), head: self.head, ..Self::new(seconds, most_samples) };
    }

    pub fn clear(&mut self) {
        (self.samples, self.head) = (VecDeque::new(), None);
    }

    fn step_at(&self, time: f64) -> f64 {
        (time * self.rate + SLACK).floor()
    }

    /// The first moment of its grid after `now` that will still be remembered at `end`.
    pub fn next(&self, now: f64, end: f64) -> f64 {
        (self.step_at(now) + 1.0).max(self.step_at(end - self.seconds)) / self.rate
    }

    pub fn record(&mut self, time: f64, value: DVec3) {
        // The clock was put back, or has jumped over what would be forgotten by now.
        if self.head.is_some_and(|(last, _)| time < last || time > last + 2.0 / self.rate) {
            self.clear();
        }
        // Until the clock runs, the start may still be set.
        self.samples.pop_back_if(|&mut (last, _)| last == time && self.head.is_some_and(|head| head.0 == last));
        let is_on_grid = (time * self.rate - self.step_at(time)).abs() <= SLACK;
        if self.samples.back().is_none_or(|&(last, _)| is_on_grid && self.step_at(time) > self.step_at(last)) {
            if self.samples.iter().rev().take(2).filter(|sample| is_same(sample.1, value)).count() == 2 {
                self.samples.pop_back();
            }
            self.samples.push_back((time, value));
        }
        while self.samples.get(1).is_some_and(|&(second, _)| second <= time - self.seconds) {
            self.samples.pop_front();
        }
        self.head = Some((time, value));
    }

    /// Whether it remembers any value but the present one.
    pub fn has_change(&self) -> bool {
        self.head.is_some_and(|(_, now)| self.samples.iter().any(|sample| !is_same(sample.1, now)))
    }

    /// From its oldest to now, each with how many seconds ago it was.
    pub fn past(&self) -> impl Iterator<Item = (f64, DVec3)> {
        let now = self.head.map_or(0.0, |head| head.0);
        let head = self.head.filter(|_| self.samples.back().is_some_and(|last| last.0 < now));
        let mut all = self.samples.iter().copied().chain(head).map(move |(time, value)| (now - time, value)).peekable();
        let oldest = all.next().map(|(age, value)| match all.peek() {
            Some(&(next_age, next)) if age > self.seconds => {
                (self.seconds, value + (next - value) * ((age - self.seconds) / (age - next_age)))
            }
            _ => (age, value),
        });
        oldest.into_iter().chain(all)
    }
}
