//! Font files.

use std::path::Path;

use turnery_core::{error::Result, text::Font};

use crate::files::Files;

/// Reads a TrueType or OpenType font, or a collection of them.
///
/// # Errors
/// If the file is missing, or is no font.
pub fn load_font(path: impl AsRef<Path>) -> Result<Font> {
    read_font(&Files::on_disk(), path.as_ref())
}

/// As [`load_font`], from these files.
pub fn read_font(files: &Files, path: &Path) -> Result<Font> {
    Font::from_bytes(&*files.read(path)?).map_err(|error| error.in_file(path))
}
