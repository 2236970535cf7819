//! The lists that commands read from a file or from standard input.

use std::{io::Read, path::Path};

use turnery::{Error, Result};

/// The bytes of a file, or for `-` of standard input. After a byte order mark they become plain UTF-8.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == "-" { std::io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { std::fs::read(path) };
    let bytes = read.map_err(|cause| Error::io(cause).in_file(path))?;
    // Without one they are left as they are, since a file's name need not be UTF-8.
    let is_marked = encoding_rs::Encoding::for_bom(&bytes).is_some();
    Ok(if is_marked { encoding_rs::UTF_8.decode(&bytes).0.into_owned().into_bytes() } else { bytes })
}
