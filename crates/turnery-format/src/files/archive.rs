//! Archives and compressed files, unpacked in memory. Nothing of them reaches the disk.

use std::{
    fmt::Display,
    io::Read,
    path::{Component, Path, PathBuf},
};

use turnery_core::error::{Error, ErrorKind, Result};

use super::MemoryFiles;

/// Any file may unpack to this many bytes...
const FREE_BYTES: u64 = 256 << 20;
/// ...or to this many times its size, which is ten times what text models reach...
const MOST_GROWTH: u64 = 200;
/// ...but never to more than this.
const MOST_BYTES: u64 = 4 << 30;
const MOST_MEMBERS: usize = 100_000;
/// Four times the dictionary of `xz -9`.
#[cfg(feature = "xz")]
const MOST_XZ_KIB: u32 = 256 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Compression {
    Gzip,
    #[cfg(feature = "vtk")]
    Zlib,
    Xz,
    Zstandard,
}

/// How a file is wrapped.
#[derive(Clone, Copy)]
pub(crate) enum Packing {
    /// One file, whose name is this one's without its last extension.
    Compressed(Compression),
    Tar(Option<Compression>),
    Zip,
}

impl Packing {
    /// What a file's name says.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = |path: &Path| Some(path.extension()?.to_str()?.to_ascii_lowercase());
        let compression = match &*extension(path)? {
            "zip" => return Some(Self::Zip),
            "tar" => return Some(Self::Tar(None)),
            "tgz" => return Some(Self::Tar(Some(Compression::Gzip))),
            "gz" => Compression::Gzip,
            "xz" => Compression::Xz,
            "zst" => Compression::Zstandard,
            _ => return None,
        };
        let holds_tar = extension(&path.with_extension("")).is_some_and(|inner| inner == "tar");
        Some(if holds_tar { Self::Tar(Some(compression)) } else { Self::Compressed(compression) })
    }

    /// The name of what a compressed file holds; of any other file, its own.
    pub fn unwrapped_name(path: &Path) -> PathBuf {
        if let Some(Self::Compressed(_)) = Self::of(path) { path.with_extension("") } else { path.to_owned() }
    }
}

fn broken(cause: impl Display) -> Error {
    Error::of(ErrorKind::Invalid, format_args!("cannot unpack it: {cause}"))
}

/// How much more a file may unpack to. The sizes that it claims are not trusted.
pub(crate) struct Allowance {
    whole: u64,
    left: u64,
}

impl Allowance {
    pub fn of(packed: &[u8]) -> Self {
        let whole = (MOST_GROWTH * packed.len() as u64).clamp(FREE_BYTES, MOST_BYTES);
        Self { whole, left: whole }
    }

    pub fn read(&mut self, from: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        from.take(self.left + 1).read_to_end(&mut bytes).map_err(broken)?;
        self.left = self.left.checked_sub(bytes.len() as u64).ok_or_else(|| {
            let cause = format_args!("it unpacks to more than {} MiB; unpack it yourself", self.whole >> 20);
            Error::of(ErrorKind::TooLarge, cause)
        })?;
        Ok(bytes)
    }
}

impl Compression {
    pub fn reader(self, packed: &[u8]) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(packed)),
            #[cfg(feature = "vtk")]
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            #[cfg(feature = "xz")]
            Self::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(packed, true, MOST_XZ_KIB)),
            #[cfg(not(feature = "xz"))]
            Self::Xz => return Err(crate::features::lacking("xz")),
            #[cfg(feature = "zstd")]
            Self::Zstandard => Box::new(ruzstd::StreamingDecoder::new(packed).map_err(broken)?),
            #[cfg(not(feature = "zstd"))]
            Self::Zstandard => return Err(crate::features::lacking("zstd")),
        })
    }

    pub fn unpack(self, packed: &[u8]) -> Result<Vec<u8>> {
        Allowance::of(packed).read(self.reader(packed)?)
    }
}

/// The files of an archive, as if it were a folder.
pub(crate) struct Archive {
    folder: PathBuf,
    allowance: Allowance,
    pub files: MemoryFiles,
    /// Each file's name within it, and its size. Hidden ones, such as the `._` files of macOS, are not listed.
    pub listed: Vec<(PathBuf, usize)>,
}

impl Archive {
    pub fn from_zip(path: &Path, packed: &[u8]) -> Result<Self> {
        let mut archive = Self::new(path, packed);
        visit_zip(packed, &mut |name, content| archive.add(name, content))?;
        Ok(archive)
    }

    pub fn from_tar(path: &Path, packed: &[u8], compression: Option<Compression>) -> Result<Self> {
        let unpacked = compression.map(|compression| compression.unpack(packed)).transpose()?;
        let mut archive = Self::new(path, packed);
        visit_tar(unpacked.as_deref().unwrap_or(packed), &mut |name, content| archive.add(name, content))?;
        Ok(archive)
    }

    fn new(path: &Path, packed: &[u8]) -> Self {
        let allowance = Allowance::of(packed);
        Self { folder: path.to_owned(), allowance, files: MemoryFiles::default(), listed: Vec::new() }
    }

    fn add(&mut self, name: &str, content: impl Read) -> Result<()> {
        if self.files.0.len() == MOST_MEMBERS {
            return Err(Error::of(ErrorKind::TooLarge, format_args!("it holds more than {MOST_MEMBERS} files")));
        }
        let name = PathBuf::from(name.replace('\\', "/"));
        let name: PathBuf = name.components().filter(|step| matches!(step, Component::Normal(_))).collect();
        let bytes = self.allowance.read(content)?;
        if !name.iter().any(|step| step.as_encoded_bytes().starts_with(b".")) {
            self.listed.push((name.clone(), bytes.len()));
        }
        self.files.insert(&self.folder.join(name), bytes.into());
        Ok(())
    }
}

/// Is given the name and the content of each file in an archive.
type Visitor<'a> = &'a mut dyn FnMut(&str, &mut dyn Read) -> Result<()>;

#[cfg(feature = "zip")]
fn visit_zip(packed: &[u8], visit: Visitor) -> Result<()> {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(packed)).map_err(broken)?;
    for index in 0..zip.len() {
        let mut member = zip.by_index(index).map_err(broken)?;
        if member.is_file() {
            let name = member.name().map_err(broken)?.into_owned();
            visit(&name, &mut member)?;
        }
    }
    Ok(())
}

#[cfg(not(feature = "zip"))]
fn visit_zip(_: &[u8], _: Visitor) -> Result<()> {
    Err(crate::features::lacking("zip"))
}

#[cfg(feature = "tar")]
fn visit_tar(tar: &[u8], visit: Visitor) -> Result<()> {
    for member in tar::Archive::new(tar).entries().map_err(broken)? {
        let mut member = member.map_err(broken)?;
        if member.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            visit(&name, &mut member)?;
        }
    }
    Ok(())
}

#[cfg(not(feature = "tar"))]
fn visit_tar(_: &[u8], _: Visitor) -> Result<()> {
    Err(crate::features::lacking("tar"))
}
