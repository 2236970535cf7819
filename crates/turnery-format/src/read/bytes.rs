//! A file's bytes, mapped if it is large.

use std::{
    fs::File,
    io::{self, Read},
    ops::{Deref, Range},
    path::Path,
};

use memmap2::Mmap;
use turnery_core::error::{Error, Result};

/// Smaller files are copied, which is as fast, and is safe from a program that is still writing them.
const SMALLEST_MAPPED: u64 = 8 << 20;

pub(super) enum Bytes<'a> {
    Borrowed(&'a [u8]),
    Owned(Vec<u8>),
    Mapped(Mmap),
}

impl Bytes<'_> {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path).map_err(|error| Error::new(error).in_file(path))
    }

    #[allow(unsafe_code)]
    fn read(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for a writer, and a device may never end.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other(if metadata.is_dir() { "a folder, not a file" } else { "not a plain file" }));
        }
        let mut file = File::open(path)?;
        if metadata.len() >= SMALLEST_MAPPED {
            // SAFETY: the map is read-only and lasts for one load. As with any mapped file, this relies on no other
            // program cutting the file short meanwhile; the readers check every index that they take from it.
            if let Ok(map) = unsafe { Mmap::map(&file) } {
                return Ok(Self::Mapped(map));
            }
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Self::Owned(bytes))
    }

    /// Says that a range has been read, so that it need not stay in this process's memory. It can still be read.
    #[allow(unsafe_code)]
    #[cfg_attr(not(unix), allow(unused_variables))]
    pub fn release(&self, range: Range<usize>) {
        #[cfg(unix)]
        if let Self::Mapped(map) = self {
            // SAFETY: the map is a shared, read-only view of a file, so dropped pages come back with the same bytes.
            // It is only advice, and failure does no harm.
            let _ = unsafe { map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len()) };
        }
    }
}

impl Deref for Bytes<'_> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Owned(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

/// Names the cause when a download or a checkout has left something else under a file's name.
pub(super) fn refuse_impostor(bytes: &[u8]) -> Result<()> {
    const WEB_PAGE: &str = "this is a web page, not the file itself; download the raw file";
    const IMPOSTORS: [(&str, &str); 6] = [
        ("version https://git-lfs", "this is a Git LFS pointer, not the file itself; run `git lfs pull`"),
        ("<!doctype html", "this is an HTML page, not the file itself; download the raw file"),
        ("<html", "this is an HTML page, not the file itself; download the raw file"),
        ("<?xml", WEB_PAGE),
        ("404: not found", WEB_PAGE),
        ("pk\u{3}\u{4}", "this is a ZIP archive; unpack it first"),
    ];
    if bytes.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(512)]).0.trim_start().to_ascii_lowercase();
    match IMPOSTORS.iter().find(|(mark, _)| start.starts_with(mark)) {
        Some((_, cause)) => Err(Error::new(cause)),
        None => Ok(()),
    }
}
