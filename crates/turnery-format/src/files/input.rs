//! One open file, read in pieces or whole.
//!
//! A file is never mapped: a program that shortened it meanwhile would end this one.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::{Deref, Range},
    path::Path,
    sync::{Arc, Mutex},
    time::SystemTime,
};

use memmap2::MmapMut;
use turnery_core::error::{Error, ErrorKind, Result};

use super::locked;

/// From this size on, a whole file goes into large pages, which spares most of the time that filling them takes.
const SMALLEST_IN_LARGE_PAGES: usize = 8 << 20;

/// A file on disk or in memory.
pub struct Input<'a>(Content<'a>);

enum Content<'a> {
    Memory(Cow<'a, [u8]>),
    Disk(Arc<OnDisk>),
}

struct OnDisk {
    file: Mutex<File>,
    /// When it was opened.
    length: usize,
    modified: Option<SystemTime>,
}

/// All of a file.
pub enum Bytes<'a> {
    /// In ordinary memory.
    Plain(Cow<'a, [u8]>),
    /// In memory of its own.
    Large(MmapMut),
}

impl Deref for Bytes<'_> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        match self {
            Self::Plain(bytes) => bytes,
            Self::Large(bytes) => bytes,
        }
    }
}

fn changed() -> Error {
    Error::of(ErrorKind::Io, "the file changed while it was being read")
}

impl OnDisk {
    fn fill(&self, offset: usize, buffer: &mut [u8]) -> Result<()> {
        let mut file = locked(&self.file);
        let read = file.seek(SeekFrom::Start(offset as u64)).and_then(|_| file.read_exact(buffer));
        read.map_err(|cause| if cause.kind() == io::ErrorKind::UnexpectedEof { changed() } else { Error::io(cause) })
    }

    fn read_all(&self) -> Result<Bytes<'static>> {
        if self.length < SMALLEST_IN_LARGE_PAGES {
            let mut bytes = vec![0; self.length];
            return self.fill(0, &mut bytes).map(|()| Bytes::Plain(bytes.into()));
        }
        let mut bytes = MmapMut::map_anon(self.length).map_err(Error::io)?;
        // It is only advice.
        #[cfg(target_os = "linux")]
        let _ = bytes.advise(memmap2::Advice::HugePage);
        self.fill(0, &mut bytes).map(|()| Bytes::Large(bytes))
    }
}

impl<'a> Input<'a> {
    /// Bytes that stand for a file.
    pub fn in_memory(bytes: &'a [u8]) -> Self {
        Self(Content::Memory(bytes.into()))
    }

    pub(super) fn on_disk(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for a writer, and a device may never end.
        let kind = path.metadata()?.file_type();
        if !kind.is_file() {
            return Err(io::Error::other(if kind.is_dir() { "a folder, not a file" } else { "not a plain file" }));
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let length = usize::try_from(metadata.len()).map_err(io::Error::other)?;
        Ok(Self(Content::Disk(Arc::new(OnDisk { file: Mutex::new(file), length, modified: metadata.modified().ok() }))))
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        match &self.0 {
            Content::Memory(bytes) => bytes.len(),
            Content::Disk(disk) => disk.length,
        }
    }

    /// Adds to `buffer` as much of this range as the file has.
    pub fn append(&self, range: Range<usize>, buffer: &mut Vec<u8>) -> Result<()> {
        let range = range.start.min(self.size())..range.end.min(self.size());
        match &self.0 {
            Content::Memory(bytes) => buffer.extend_from_slice(&bytes[range]),
            Content::Disk(disk) => {
                let held = buffer.len();
                buffer.resize(held + range.len(), 0);
                disk.fill(range.start, &mut buffer[held..])?;
            }
        }
        Ok(())
    }

    /// The first bytes, or all if there are fewer.
    pub fn start(&self, count: usize) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        self.append(0..count, &mut start).map(|()| start)
    }

    /// All of it, as it was at one time.
    pub fn into_bytes(self) -> Result<Bytes<'a>> {
        match self.0 {
            Content::Memory(bytes) => Ok(Bytes::Plain(bytes)),
            Content::Disk(ref disk) => disk.read_all().and_then(|bytes| self.check_unchanged().map(|()| bytes)),
        }
    }

    /// The same file, for another reader.
    pub fn share(&self) -> Input<'_> {
        Input(match &self.0 {
            Content::Memory(bytes) => Content::Memory(Cow::Borrowed(bytes)),
            Content::Disk(disk) => Content::Disk(disk.clone()),
        })
    }

    /// The file in UTF-8 if it starts with a byte order mark, and else as it is, since old files have no one encoding.
    pub fn without_bom(&self) -> Result<Input<'_>> {
        if encoding_rs::Encoding::for_bom(&self.start(3)?).is_none() {
            return Ok(self.share());
        }
        let text = crate::text::decode(&self.share().into_bytes()?).text.into_owned();
        Ok(Input(Content::Memory(text.into_bytes().into())))
    }

    /// Fails if it was written to since it was opened, so that pieces read from it may belong to different versions.
    pub fn check_unchanged(&self) -> Result<()> {
        let Content::Disk(disk) = &self.0 else { return Ok(()) };
        let now = locked(&disk.file).metadata().map_err(Error::io)?;
        if (now.len(), now.modified().ok()) == (disk.length as u64, disk.modified) { Ok(()) } else { Err(changed()) }
    }
}
