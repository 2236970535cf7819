//! Keeps a script file up to date with what the user does in a window.

use std::path::PathBuf;

use turnery_core::{
    error::Result,
    input::{Input, TouchPhase},
    stage::{Moment, Stage},
};
use turnery_format::whole_file;
use turnery_lang::script;

pub(super) struct Recorder {
    path: PathBuf,
    /// How much of the recording has been looked at.
    seen: usize,
}

impl Recorder {
    pub fn new(path: PathBuf, stage: &mut Stage) -> Self {
        stage.start_recording();
        Self { path, seen: 0 }
    }

    pub fn restart(&mut self, stage: &mut Stage) {
        stage.start_recording();
        self.seen = 0;
    }

    /// Saves at the start, so that a bad path shows at once, and after each action, so that Ctrl+C loses nothing.
    pub fn keep_up(&mut self, stage: &Stage) -> Result<()> {
        let ends_an_action = |moment: &Moment| match moment {
            Moment::Input(input) => {
                matches!(
                    input,
                    Input::Release(_) | Input::KeyUp(_) | Input::Wheel(_) | Input::Touch(_, TouchPhase::End, _)
                )
            }
            Moment::Size(_) => true,
            Moment::Wait(_) => false,
        };
        let seen = std::mem::replace(&mut self.seen, stage.recording().len());
        if stage.recording()[seen..].iter().any(ends_an_action) { self.save(stage) } else { Ok(()) }
    }

    pub fn save(&self, stage: &Stage) -> Result<()> {
        whole_file::write(&self.path, |file| file.write_all(script::write(stage.recording()).as_bytes()))
    }
}
