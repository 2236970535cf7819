//! Results go to standard output; warnings and errors to standard error.

use std::{
    fmt::Display,
    io::{ErrorKind, Write},
    process::ExitCode,
};

use turnery::{Error, Result, Scene};

/// Prints a line of the result. A reader that has had enough, as `head` does, ends the program quietly.
pub fn result(line: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|cause| Error::new(format_args!("cannot write the result: {cause}"))),
    }
}

/// Prints a line that is no part of the result. There is nowhere to report a failure to do so.
pub fn aside(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// Says what draws, if asked to.
pub fn backend(verbose: bool, description: &str) {
    if verbose {
        aside(format_args!("back end: {description}"));
    }
}

/// Prints a message under a heading, unless it is a diagnostic that brings its own.
pub fn headed(heading: &str, message: &str) {
    let has_heading = ["error:", "warning:"].iter().any(|own| message.starts_with(own));
    aside(if has_heading { message.to_owned() } else { format!("{heading}: {message}") });
}

/// Prints and returns the scene's warnings.
pub fn warnings(scene: &mut Scene) -> Vec<String> {
    let warnings = scene.take_warnings();
    warnings.iter().for_each(|warning| headed("warning", warning));
    warnings
}

/// Prints an error, and gives the status for bad input.
pub fn failure(error: &Error) -> ExitCode {
    headed("error", &error.to_string());
    ExitCode::FAILURE
}

/// Ends the program with the status for bad usage, for what the argument parser cannot check by itself.
pub fn bad_usage(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}
