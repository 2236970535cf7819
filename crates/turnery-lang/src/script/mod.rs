//! Input scripts: one step a line, which the harness turns into real pointer and key events.

mod key_names;
mod parse;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};

use glam::Vec2;
use turnery_core::{
    error::{Error, Result},
    facade::Facade,
    input::{Input, PointerButton, TouchPhase},
};

pub use write::write;

/// The longest `wait`, in seconds.
pub const LONGEST_WAIT: f64 = 1e6;

const BUTTONS: [(&str, PointerButton); 3] =
    [("left", PointerButton::Left), ("right", PointerButton::Right), ("middle", PointerButton::Middle)];
const PHASES: [(&str, TouchPhase); 4] = [
    ("start", TouchPhase::Start),
    ("move", TouchPhase::Move),
    ("end", TouchPhase::End),
    ("cancel", TouchPhase::Cancel),
];

/// What one line of a script does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Delivers these, one at a time.
    Inputs(Vec<Input>),
    /// Lets go of every button that is down.
    Release,
    /// Moves the clock on.
    Wait(f64),
    /// Resizes the view.
    Size(Vec2),
    /// Clicks the widget or object with this name.
    Click(String),
    /// Drags a widget to a value, which is as yet text: it may be one of a choice's options.
    Drag(String, String),
    /// Fails unless this expression is true.
    Expect(String),
    /// Writes a picture.
    Snapshot(PathBuf),
}

/// Steps of pointer and key input, with expectations, for a `Harness` to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Script(ScriptData);

/// The inside of a script.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptData {
    /// What errors call it.
    pub name: String,
    /// Each step, with its line's number.
    pub steps: Vec<(usize, Step)>,
}

impl Facade for Script {
    type Data = ScriptData;
    fn from_data(data: ScriptData) -> Self {
        Self(data)
    }
    fn data(&self) -> &ScriptData {
        &self.0
    }
}

impl Script {
    /// Reads a script file.
    ///
    /// # Errors
    /// If it cannot be read, or as [`Self::parse`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let bytes =
            std::fs::read(path).map_err(|cause| Error::new(format_args!("cannot read it: {cause}")).at(&name))?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        Self::parse(&name, &text).map_err(|error| {
            if is_malformed {
                Error::new(format_args!("{error}\n{name}: it is not UTF-8; save it as that"))
            } else {
                error
            }
        })
    }

    /// Reads a script from text; `name` is what errors call it.
    ///
    /// # Errors
    /// With the number of each line that is not a step, up to twenty.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let (mut steps, mut errors) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            match parse::line(line) {
                Ok(step) => steps.extend(step.map(|step| (number, step))),
                Err(error) if errors.len() < 20 => errors.push(format!("{name}:{number}: {error}")),
                Err(_) => break,
            }
        }
        if errors.is_empty() {
            Ok(Self(ScriptData { name: name.to_owned(), steps }))
        } else {
            Err(Error::new(errors.join("\n")))
        }
    }
}
