//! Problems in a file that holds scenes or expressions among other things, as a lesson does.

use std::{ops::Range, sync::Arc};

use turnery_core::error::{Diagnostic, Error, ErrorExt, Result};

use crate::{
    diagnostic::{MAX_PROBLEMS, Problem},
    source::{Place, Source},
};

/// What has been found wrong with one file.
pub struct Report {
    source: Arc<Source>,
    errors: Vec<Diagnostic>,
    /// The problems in spite of which it can be used.
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    /// `name` is what messages call the file.
    pub fn new(name: &str, text: &str) -> Self {
        Self { source: Source::new(name, text), errors: Vec::new(), warnings: Vec::new() }
    }

    fn problem(&self, span: Range<usize>, message: &str, help: &str) -> Problem {
        let text = &self.source.text;
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let problem = Problem::new(Place::new(&self.source, span), message);
        if help.is_empty() { problem } else { problem.help(help) }
    }

    /// Adds an error at some of its bytes. `help` may be empty.
    pub fn refuse(&mut self, span: Range<usize>, message: &str, help: &str) {
        if self.errors.len() < MAX_PROBLEMS {
            self.errors.push(self.problem(span, message, help).diagnostic());
        }
    }

    /// Adds a warning likewise.
    pub fn warn(&mut self, span: Range<usize>, message: &str, help: &str) {
        if self.warnings.len() < MAX_PROBLEMS {
            self.warnings.extend(self.problem(span, message, help).error().into_warnings());
        }
    }

    /// Adds the error of something that those bytes name. One that has no line of its own is put there.
    pub fn refuse_for(&mut self, span: Range<usize>, error: &Error) {
        for cause in error.diagnostics() {
            let here = || self.problem(span.clone(), &cause.to_string(), "").kind(cause.kind()).diagnostic();
            self.errors.push(if cause.line().is_some() { cause.clone() } else { here() });
        }
    }

    /// Its warnings.
    ///
    /// # Errors
    /// With its errors in the order of their lines, if it has any.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>> {
        self.errors.sort_by_key(|error| (error.file() != Some(&self.source.name), error.line()));
        self.errors.truncate(MAX_PROBLEMS);
        Error::from_all(self.errors).map_or(Ok(self.warnings), Err)
    }
}
