//! A record of what a stage was given, in the order in which it took effect.

use glam::Vec2;

use super::Stage;
use crate::input::Input;

/// One entry of a recording.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// An input was handled.
    Input(Input),
    /// The clock moved on by this many seconds.
    Wait(f64),
    /// The view took this size, in logical pixels.
    Size(Vec2),
}

impl Stage {
    /// Begins to keep every input, wait and change of size.
    pub fn start_recording(&mut self) {
        self.journal = Some(Vec::new());
    }

    /// What has been kept so far.
    pub fn recording(&self) -> &[Moment] {
        self.journal.as_deref().unwrap_or_default()
    }

    pub(super) fn note(&mut self, moment: Moment) {
        let Some(journal) = &mut self.journal else { return };
        let is_size = |moment: &&Moment| matches!(moment, Moment::Size(_));
        if is_size(&&moment) && journal.iter().rfind(is_size) == Some(&moment) {
            return;
        }
        match (journal.last_mut(), moment) {
            (_, Moment::Wait(0.0)) => {}
            (Some(Moment::Wait(total)), Moment::Wait(seconds)) => *total += seconds,
            (_, moment) => journal.push(moment),
        }
    }
}
