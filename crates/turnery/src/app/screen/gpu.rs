//! Frames from the GPU back end.

use std::{collections::VecDeque, time::Duration};

use glam::UVec2;
use turnery_core::{draw::DrawList, error::Result};
use turnery_gpu::Canvas;
use web_time::Instant;

use super::{
    Occasion, Showing,
    pace::{Pace, REST},
};

/// Even a quick device may take two refreshes of the display to say that a frame is done.
const BUDGET: Duration = Duration::from_millis(45);

/// A frame that the device has been given.
struct InFlight {
    start: Instant,
    /// How long it is known to have taken so far.
    taken: Duration,
    /// Its size, if it is a draft.
    draft: Option<UVec2>,
}

pub(in crate::app) struct GpuFrames {
    pub canvas: Canvas,
    pace: Pace,
    /// The oldest is first.
    in_flight: VecDeque<InFlight>,
    shows_finished: bool,
    /// When the device was last known to be at work.
    last_busy: Instant,
}

impl GpuFrames {
    pub fn new(canvas: Canvas) -> Self {
        let pace = Pace::new(BUDGET, Duration::ZERO);
        Self { canvas, pace, in_flight: VecDeque::new(), shows_finished: false, last_busy: Instant::now() }
    }

    /// As [`Screen::show`](super::Screen::show), with a call just before a frame is presented.
    pub fn show(&mut self, list: &DrawList, occasion: Occasion, before_present: impl FnOnce()) -> Result<Showing> {
        self.follow_device()?;
        let is_draft = match (occasion, self.in_flight.front()) {
            // Frames that queued up behind a slow one would each show an older place of the hand.
            (Occasion::Change, Some(oldest)) if self.pace.needs_drafts() || oldest.taken > BUDGET => {
                return Ok(Showing::Nothing);
            }
            (Occasion::Change, _) => self.pace.needs_drafts(),
            (Occasion::Rest, None) if self.shows_finished => return Ok(Showing::Finished),
            (Occasion::Rest, None) if self.last_busy.elapsed() >= REST => false,
            (Occasion::Rest, _) => return Ok(Showing::Unfinished),
        };
        let start = Instant::now();
        if !self.canvas.show(list, is_draft.then(|| self.pace.coarseness(list.size)), before_present)? {
            return Ok(Showing::Nothing);
        }
        self.in_flight.push_back(InFlight { start, taken: start.elapsed(), draft: is_draft.then_some(list.size) });
        self.shows_finished = !is_draft;
        Ok(Showing::Unfinished)
    }

    /// To be called as a page's frame begins. A browser may hold that back until the device is done, so that no frame is
    /// ever seen in flight; a long wait then counts as the device's time.
    #[cfg(target_arch = "wasm32")]
    pub fn note_wait(&mut self) {
        const HELD_BACK: Duration = Duration::from_millis(100);
        for frame in self.in_flight.iter_mut().filter(|frame| frame.start.elapsed() > frame.taken + HELD_BACK) {
            frame.taken = frame.start.elapsed();
        }
    }

    /// Learns from the frames that the device has done since the last call.
    fn follow_device(&mut self) -> Result<()> {
        if !self.in_flight.is_empty() {
            self.last_busy = Instant::now();
        }
        let done = self.in_flight.len().saturating_sub(self.canvas.frames_in_flight()?);
        for InFlight { taken, draft, .. } in self.in_flight.drain(..done) {
            match draft {
                Some(size) => self.pace.note_draft(taken, size),
                None => self.pace.note_finished(taken),
            }
        }
        for frame in &mut self.in_flight {
            frame.taken = frame.start.elapsed();
        }
        Ok(())
    }
}
