//! The one error type, and the diagnostics of which errors and warnings are made.

use std::{fmt, io, panic::AssertUnwindSafe, path::Path, sync::Arc};

use crate::facade::newtype_facade;

/// What went wrong, worded for the person who can mend it: the file, the place and the cause.
///
/// A program can go by its [`kind`](Self::kind), and by the places in its [`diagnostics`](Self::diagnostics).
#[derive(Clone)]
pub struct Error {
    /// Never empty.
    diagnostics: Vec<Diagnostic>,
    /// Nothing changes it, so a panic cannot leave it broken.
    source: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

/// The result of anything in Turnery that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of problem an [`Error`] or a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, or something asked for by name, is not there.
    NotFound,
    /// A file could not be read or written.
    Io,
    /// A file, an expression or an argument is malformed.
    Invalid,
    /// It is well formed, but of a format or with a feature that Turnery does not have.
    Unsupported,
    /// It is past a stated limit.
    TooLarge,
    /// Writing would have replaced a file that must be kept.
    WouldOverwrite,
    /// An expectation of a script or a test was not met.
    Expectation,
    /// There is no display or graphics device, or it failed.
    Device,
    /// None of the others.
    #[default]
    Other,
}

/// Whether a problem stopped the work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It did.
    #[default]
    Error,
    /// The work went on.
    Warning,
}

/// In lower case with hyphens, as in `not-found`.
impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFound => "not-found",
            Self::Io => "io",
            Self::Invalid => "invalid",
            Self::Unsupported => "unsupported",
            Self::TooLarge => "too-large",
            Self::WouldOverwrite => "would-overwrite",
            Self::Expectation => "expectation",
            Self::Device => "device",
            Self::Other => "other",
        })
    }
}

/// `error` or `warning`.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One error or warning, with its place. `Display` gives the text that the `turnery` command prints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(DiagnosticData);

/// The inside of a diagnostic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DiagnosticData {
    /// Whether it stopped the work.
    pub severity: Severity,
    /// What sort of problem it is.
    pub kind: ErrorKind,
    /// The file's name, as the user gave it.
    pub file: Option<String>,
    /// From 1.
    pub line: Option<usize>,
    /// In characters, from 1.
    pub column: Option<usize>,
    /// The cause, without the place.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// All of these as they are printed, perhaps with the lines of the file.
    pub text: String,
}

newtype_facade!(Diagnostic, DiagnosticData);

/// Text that cannot steer a terminal: control characters are escaped, except for line breaks and tabs.
pub fn printable(text: impl fmt::Display) -> String {
    escape(&text.to_string(), |character| !matches!(character, '\n' | '\t'))
}

/// A name that stays on its line and in its column: every control character is escaped.
pub fn printable_name(name: impl fmt::Display) -> String {
    escape(&name.to_string(), |_| true)
}

fn escape(text: &str, is_escaped: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && is_escaped(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

impl Diagnostic {
    /// Whether it stopped the work.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What sort of problem it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that it is in, if any.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1, if the file has lines and one of them is at fault.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column, in characters from 1, if it is known.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it, if that is not plain from the message.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0.text))
    }
}

impl Error {
    /// An error with this message, of the kind [`ErrorKind::Other`].
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Other, message)
    }

    /// An error of this kind.
    pub fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        let data = DiagnosticData { kind, text: message.clone(), message, ..DiagnosticData::default() };
        Self { diagnostics: vec![Diagnostic(data)], source: None }
    }

    /// A failure to read or write, which stays as the error's source.
    // Not a `From`: with one, `?` in released programs could no longer infer a closure's error type.
    pub fn io(cause: io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::NotFound { ErrorKind::NotFound } else { ErrorKind::Io };
        Self { diagnostics: Self::of(kind, &cause).diagnostics, source: Some(Arc::new(AssertUnwindSafe(cause))) }
    }

    /// Puts words in front of the message, such as what was being done.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        let first = &mut self.diagnostics[0].0;
        first.text = format!("{place}: {}", first.text);
        if first.file.is_none() {
            first.message = format!("{place}: {}", first.message);
        }
        self
    }

    /// Names the file that is at fault, unless the error names one already.
    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        self.placed(file.as_ref(), None)
    }

    /// Names the file and the line, from 1, that are at fault, unless the error names a file already.
    #[must_use]
    pub fn on_line(self, file: impl AsRef<Path>, line: usize) -> Self {
        self.placed(file.as_ref(), Some(line))
    }

    fn placed(mut self, file: &Path, line: Option<usize>) -> Self {
        let (name, number) = (printable_name(file.display()), line.map(|line| format!(":{line}")).unwrap_or_default());
        for Diagnostic(data) in self.diagnostics.iter_mut().filter(|diagnostic| diagnostic.0.file.is_none()) {
            data.text = format!("{name}{number}: {}", data.text);
            (data.file, data.line) = (Some(file.display().to_string()), line);
        }
        self
    }

    /// What sort of problem it is; if there are several, the first.
    pub fn kind(&self) -> ErrorKind {
        self.diagnostics[0].kind()
    }

    /// Each problem, with its place. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// What the other crates do with errors, and users need not.
pub trait ErrorExt: Sized {
    /// One error for all these problems, if there are any.
    fn from_all(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Option<Self>;
    /// Gives a kind to the problems that have none.
    #[must_use]
    fn or_kind(self, kind: ErrorKind) -> Self;
    /// The problems as warnings, for work that goes on in spite of them.
    fn into_warnings(self) -> impl Iterator<Item = Diagnostic>;
}

impl ErrorExt for Error {
    fn from_all(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Option<Self> {
        let diagnostics: Vec<_> = diagnostics.into_iter().collect();
        (!diagnostics.is_empty()).then_some(Self { diagnostics, source: None })
    }

    fn or_kind(mut self, kind: ErrorKind) -> Self {
        for Diagnostic(data) in self.diagnostics.iter_mut().filter(|problem| problem.kind() == ErrorKind::Other) {
            data.kind = kind;
        }
        self
    }

    fn into_warnings(self) -> impl Iterator<Item = Diagnostic> {
        let warning = |Diagnostic(data)| Diagnostic(DiagnosticData { severity: Severity::Warning, ..data });
        self.diagnostics.into_iter().map(warning)
    }
}

// Errors are equal if they read the same, whatever made them.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Error {}

// Whoever prints an error puts `error: ` in front of it, so each later problem gets the same.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            let gap = if diagnostic.0.text.contains('\n') { "\n\nerror: " } else { "\nerror: " };
            write!(f, "{diagnostic}{}", if index + 1 < self.diagnostics.len() { gap } else { "" })?;
        }
        Ok(())
    }
}

// `main` prints a returned error with `Debug`, and it should read as prose there too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|cause| &cause.0 as _)
    }
}

#[cfg(test)]
mod tests {
    use std::error::Error as _;

    use super::*;

    #[test]
    fn an_error_keeps_its_kind_its_place_and_its_source_apart_from_its_words() {
        let cause = io::Error::new(io::ErrorKind::NotFound, "gone");
        let error = Error::io(cause).at("cannot read it").on_line("a.mtl", 3).in_file("a.obj");
        assert_eq!(error.to_string(), "a.mtl:3: cannot read it: gone");
        let [problem] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(
            (problem.file(), problem.line(), problem.message()),
            (Some("a.mtl"), Some(3), "cannot read it: gone")
        );
        assert_eq!((error.kind(), error.source().unwrap().to_string()), (ErrorKind::NotFound, "gone".into()));
    }

    #[test]
    fn names_cannot_steer_a_terminal() {
        let error = Error::new("no `\u{1b}[2J`\nat all").in_file("a\nb\u{7}.obj");
        assert_eq!(error.to_string(), "a\\nb\\u{7}.obj: no `\\u{1b}[2J`\nat all");
    }
}
