//! Formats that a build may lack.

use turnery_core::error::{Error, ErrorKind};

/// The error for a file that only a build with this cargo feature reads.
pub(crate) fn lacking(feature: &str) -> Error {
    let cause = format_args!("reading it takes the cargo feature `{feature}`, which this build lacks");
    Error::of(ErrorKind::Unsupported, cause)
}
