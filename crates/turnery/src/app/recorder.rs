//! Keeps a script file up to date with what the user does in a window.

use std::path::{Path, PathBuf};

use turnery_core::{
    error::Result,
    facade::Facade,
    input::{Input, TouchPhase},
    stage::{Moment, Stage},
};
use turnery_lang::script::{self, Script};

use crate::Outputs;

pub(super) struct Recorder {
    path: PathBuf,
    outputs: Outputs,
    /// How much of the recording has been looked at.
    seen: usize,
}

/// A file of nothing but comments could be anything.
fn is_script(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() == 0)
        || Script::load(path).is_ok_and(|script| !script.data().steps.is_empty())
}

impl Recorder {
    pub fn new(path: PathBuf, outputs: Outputs, stage: &mut Stage) -> Result<Self> {
        outputs.0.check_is_ours(&path, "a script", is_script)?;
        stage.start_recording();
        Ok(Self { path, outputs, seen: 0 })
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
        self.outputs.write(&self.path, |file| file.write_all(script::write(stage.recording()).as_bytes()))
    }
}
