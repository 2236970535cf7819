//! Writing a file whole or not at all.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use turnery_core::error::{Error, Result};

/// Fills a temporary file beside `path`, and renames it only if all went well.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any new file is, so that it gets the usual permissions and not a temporary file's.
        let mut writer =
            BufWriter::new(tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?);
        fill(&mut writer)?;
        writer.into_inner()?.persist(path)?;
        io::Result::Ok(())
    };
    attempt().map_err(|cause| Error::new(format_args!("cannot write it: {cause}")).in_file(path))
}
