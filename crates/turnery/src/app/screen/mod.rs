//! Where frames go, and how each back end keeps up with the hand: by drafts while things move, refined when they rest.

mod gpu;
mod pace;
mod traced;

use std::sync::Arc;

use turnery_core::{draw::DrawList, error::Result};

pub(super) use self::{gpu::GpuFrames, traced::TracedFrames};

/// Why a screen is given a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// It is not what the screen shows.
    Change,
    /// It is the same as last time, when the screen had work left.
    Rest,
}

/// What a screen shows of the list that it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Showing {
    /// It could not take the frame, and should be given another.
    Nothing,
    /// It has work left, and should be given the list again.
    Unfinished,
    Finished,
}

pub(super) trait Screen {
    /// Does about one frame's worth of work toward showing the list, so that input never waits for long.
    fn show(&mut self, list: &Arc<DrawList>, occasion: Occasion) -> Result<Showing>;
}
