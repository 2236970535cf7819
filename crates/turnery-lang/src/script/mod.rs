//! Input scripts: one step a line, which the harness turns into real pointer and key events.

mod key_names;
mod parse;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};

use glam::Vec2;
use turnery_core::{
    error::{Diagnostic, DiagnosticData, Error, ErrorExt, ErrorKind, Result, printable_name},
    facade::Facade,
    input::{Input, PointerButton, TouchPhase},
};
use turnery_format::text::{Decoded, decode};

pub use write::write;

use crate::diagnostic::{Problem, refusal};

/// The longest `wait`, in seconds.
pub const LONGEST_WAIT: f64 = 1e6;
/// How many bad lines are reported.
const MAX_BAD_LINES: usize = 20;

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
    /// Its steps, in order.
    pub steps: Vec<Line>,
}

/// A step, and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// Where the words after its verb start, in characters from 1.
    pub column: usize,
    /// What it does.
    pub step: Step,
}

impl ScriptData {
    /// Places at a step what went wrong while it ran.
    pub fn blame(&self, line: &Line, error: Error) -> Error {
        let error = error.or_kind(ErrorKind::Invalid);
        refusal(error.diagnostics().iter().map(|cause| self.placed(line.number, line.column, cause)))
    }

    /// A cause that has a column but no file is in an expression, which starts at `column`.
    fn placed(&self, line: usize, column: usize, cause: &Diagnostic) -> Diagnostic {
        let cause = cause.data();
        let (message, offset) = match cause.file {
            Some(_) => (&cause.text, 0),
            None => (&cause.message, cause.column.map_or(0, |column| column - 1)),
        };
        Diagnostic::from_data(DiagnosticData {
            file: Some(self.name.clone()),
            line: Some(line),
            column: Some(column + offset),
            message: message.clone(),
            text: format!("{}:{line}: {}", printable_name(&self.name), cause.text),
            ..cause.clone()
        })
    }

    /// A problem whose place is a part of the line with this number.
    fn diagnostic(&self, number: usize, line: &str, problem: Problem<&str>) -> Diagnostic {
        let column = column_of(problem.place, line);
        self.placed(number, column, &problem.moved(0..0).within(line))
    }
}

/// The column, from 1, at which a slice of a line starts.
fn column_of(part: &str, line: &str) -> usize {
    let offset = part.as_ptr().addr().wrapping_sub(line.as_ptr().addr());
    1 + line.get(..offset).map_or(0, |before| before.chars().count())
}

/// Each line with its number, whatever ends it.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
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
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|cause| Error::io(cause).at("cannot read it").in_file(path))?;
        let Decoded { text, is_malformed } = decode(&bytes);
        Self::read(&path.display().to_string(), &text, is_malformed)
    }

    /// Reads a script from text; `name` is what errors call it.
    ///
    /// # Errors
    /// With a diagnostic for each line that is not a step, up to twenty.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::read(name, text, false)
    }

    fn read(name: &str, text: &str, is_malformed: bool) -> Result<Self> {
        let (mut script, mut errors) = (ScriptData { name: name.to_owned(), steps: Vec::new() }, Vec::new());
        for (number, line) in lines(text) {
            match parse::line(line) {
                Ok(Some((step, words))) => script.steps.push(Line { number, column: column_of(words, line), step }),
                Ok(None) => {}
                Err(problem) if errors.len() < MAX_BAD_LINES => errors.push(script.diagnostic(number, line, problem)),
                Err(_) => break,
            }
        }
        // Bytes that are not text do no harm in a comment, but may well be why a step was refused.
        let garbled = |(number, line)| Some((number, line, str::find(line, char::REPLACEMENT_CHARACTER)?));
        if is_malformed
            && !errors.is_empty()
            && let Some((number, line, offset)) = lines(text).find_map(garbled)
        {
            let problem = Problem::new(&line[offset..], "it is not UTF-8").help("save it as that");
            errors.push(script.diagnostic(number, line, problem));
        }
        Error::from_all(errors).map_or(Ok(Self(script)), Err)
    }
}
