//! Frames from the CPU back end.

use std::{sync::Arc, time::Duration};

use turnery_core::{draw::DrawList, error::Result};
use turnery_trace::LivePicture;
use web_time::Instant;

use super::{
    Occasion, Showing,
    pace::{Pace, REST},
};

/// The time for a draft's scenery, or a step of refinement. It leaves a window time to present 60 frames a second;
/// a page has one thread, and would be too blurred at more than 30.
const BUDGET: Duration = Duration::from_millis(if cfg!(target_arch = "wasm32") { 20 } else { 12 });
/// A picture that is being refined is presented this often.
const PROGRESS: Duration = Duration::from_millis(300);

pub(in crate::app) struct TracedFrames {
    picture: LivePicture,
    pace: Pace,
    last_draft: Instant,
    last_present: Instant,
    /// The time that refining has taken so far, if it began with every tile.
    refining: Option<Duration>,
}

impl Default for TracedFrames {
    fn default() -> Self {
        Self {
            picture: LivePicture::default(),
            pace: Pace::new(BUDGET, 10 * BUDGET),
            last_draft: Instant::now(),
            last_present: Instant::now(),
            refining: None,
        }
    }
}

impl TracedFrames {
    /// As [`Screen::show`](super::Screen::show). `present` is given the picture's rows if there is something new in them.
    pub fn show(
        &mut self,
        list: &Arc<DrawList>,
        occasion: Occasion,
        present: impl FnOnce(&[[u8; 4]]) -> Result<()>,
    ) -> Result<Showing> {
        // A GPU that has just failed leaves a list that was never begun here.
        let is_new = occasion == Occasion::Change || self.picture.pixels().is_empty();
        if is_new {
            self.change_to(list);
        }
        // A readout that keeps counting does not keep the scenery from being at rest.
        if self.last_draft.elapsed() >= REST && !self.picture.is_finished() {
            self.refine_for(BUDGET);
        }
        let is_finished = self.picture.is_finished();
        if is_new || is_finished || self.last_present.elapsed() >= PROGRESS {
            present(self.picture.pixels())?;
            self.last_present = Instant::now();
        }
        Ok(if is_finished { Showing::Finished } else { Showing::Unfinished })
    }

    fn change_to(&mut self, list: &Arc<DrawList>) {
        if !self.pace.needs_drafts() {
            self.begin(list);
            self.refine_for(2 * BUDGET);
            if self.picture.is_finished() {
                return;
            }
            self.pace.note_finished(10 * BUDGET);
        } else if self.picture.touch_up(list) {
            self.refining = None;
            return;
        }
        self.begin(list);
        let start = Instant::now();
        self.picture.draft_scenery(self.pace.coarseness(list.size));
        // Controls take the same time at any coarseness, so they are no reason for more of it.
        self.pace.note_draft(start.elapsed(), list.size);
        self.picture.draft_controls();
        self.last_draft = Instant::now();
    }

    fn begin(&mut self, list: &Arc<DrawList>) {
        self.picture.begin(list);
        self.refining = Some(Duration::ZERO);
    }

    fn refine_for(&mut self, time: Duration) {
        let start = Instant::now();
        self.picture.refine(|| start.elapsed() < time);
        self.refining = self.refining.map(|so_far| so_far + start.elapsed());
        if let Some(total) = self.refining.filter(|_| self.picture.is_finished()) {
            self.pace.note_finished(total);
        }
    }
}
