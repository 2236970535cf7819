//! Results go to standard output; warnings and errors to standard error.

use std::{
    fmt::Display,
    io::{ErrorKind, Write},
    path::Path,
    process::ExitCode,
};

use turnery::{Diagnostic, Error, Result, Scene};

/// Prints a line of the result. If the reader has had enough, as `head` does, the work goes on to its true status.
pub fn result(line: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|cause| Error::io(cause).at("cannot write the result")),
    }
}

/// Prints a line that is no part of the result. There is nowhere to report a failure to do so.
pub fn aside(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// Text from a file or a file's name, with control characters escaped so that it stays on its line and steers nothing.
pub fn escaped(text: &str) -> String {
    let escape = |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.chars().map(escape).collect()
}

/// A path, [`escaped`].
pub fn name(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// Says what draws, if asked to.
pub fn backend(verbose: bool, description: &str) {
    if verbose {
        aside(format_args!("back end: {description}"));
    }
}

/// Prints a warning.
pub fn warning(message: impl Display) {
    aside(format_args!("warning: {message}"));
}

/// Prints and returns the scene's warnings.
pub fn warnings(scene: &mut Scene) -> Vec<Diagnostic> {
    let warnings = scene.take_diagnostics();
    warnings.iter().for_each(warning);
    warnings
}

/// Prints an error, and gives the status for bad input.
pub fn failure(error: &Error) -> ExitCode {
    aside(format_args!("error: {error}"));
    if let [first, _, ..] = error.diagnostics() {
        let file = escaped(first.file().unwrap_or("it"));
        aside(format_args!("\nerror: {file} has {} errors", error.diagnostics().len()));
    }
    ExitCode::FAILURE
}

/// Ends the program with the status for bad usage, for what the argument parser cannot check by itself.
pub fn bad_usage(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}
