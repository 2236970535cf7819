//! Where one load gets its files: from memory or from disk, found by one rule, and each reported before it is read.

mod archive;
mod input;
mod listing;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use turnery_core::error::{Error, ErrorKind, Result, printable_name};

#[cfg(feature = "vtk")]
pub(crate) use self::archive::Allowance;
#[cfg(any(feature = "ktx2", feature = "vtk"))]
pub(crate) use self::archive::Compression;
pub(crate) use self::archive::{Archive, Packing};
pub use self::input::{Bytes, Input};
use self::listing::Listing;

/// Folders in which exporters and asset stores put images.
const IMAGE_FOLDERS: [&str; 5] = ["textures", "texture", "images", "maps", "../textures"];

/// Files that exist only in memory, by their paths.
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<[u8]>>);

/// Is told of a file.
pub type FileCallback = dyn Fn(&Path) + Send + Sync;

/// The files of one load. It remembers what is in each folder, so it must not outlive that load.
#[derive(Default)]
pub struct Files {
    memory: MemoryFiles,
    reads_disk: bool,
    on_file: Option<Arc<FileCallback>>,
    reported: Mutex<HashSet<PathBuf>>,
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
    /// Each file that was opened for another, with that other. Sorted, so that timing does not decide the order.
    taken: Mutex<BTreeSet<Taken>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Taken {
    file: PathBuf,
    owner: PathBuf,
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder that a file is in, as a path that the system accepts.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path with `.` and `..` worked out. Memory has no links, which would make that wrong.
fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => _ = simple.pop(),
            step => simple.push(step),
        }
    }
    simple
}

impl MemoryFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.0.insert(simplified(path), bytes);
    }

    fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(&simplified(path)).map(|bytes| &**bytes)
    }
}

impl Files {
    /// No files at all.
    pub fn none() -> Self {
        Self::default()
    }

    /// These files, and none on disk.
    pub(crate) fn only(memory: MemoryFiles) -> Self {
        Self { memory, ..Self::default() }
    }

    /// The files on disk.
    pub fn on_disk() -> Self {
        Self::new(MemoryFiles::default(), None)
    }

    /// The files in memory, and behind them those on disk. `on_file` hears of each on disk that is read or missed.
    pub fn new(memory: MemoryFiles, on_file: Option<Arc<FileCallback>>) -> Self {
        Self { memory, reads_disk: true, on_file, ..Self::default() }
    }

    fn report(&self, path: &Path) {
        if let Some(on_file) = &self.on_file
            && self.memory.get(path).is_none()
            && locked(&self.reported).insert(path.to_owned())
        {
            on_file(path);
        }
    }

    /// Opens the file at exactly this path.
    pub fn open(&self, path: &Path) -> Result<Input<'_>> {
        self.report(path);
        let input = match self.memory.get(path) {
            Some(bytes) => Ok(Input::in_memory(bytes)),
            None if self.reads_disk => Input::on_disk(path).map_err(Error::io),
            None => Err(Error::of(ErrorKind::NotFound, "there is no such file")),
        };
        input.map_err(|error| error.at("cannot read it").in_file(path))
    }

    /// All of the file at exactly this path.
    pub fn read(&self, path: &Path) -> Result<Bytes<'_>> {
        self.open(path)?.into_bytes().map_err(|error| error.in_file(path))
    }

    /// Notes that a file is about to become part of `owner`, a model or a scene file.
    pub fn note_taken(&self, file: &Path, owner: &Path) {
        locked(&self.taken).insert(Taken { file: self.split_choice(file).0.to_owned(), owner: owner.to_owned() });
    }

    /// A warning for each file that was taken from outside its owner's folder, by way of a link too.
    pub fn taken_from_outside(&self) -> Vec<Error> {
        let warning = |Taken { file, owner }: &Taken| {
            let real = file.canonicalize().ok().filter(|_| self.memory.get(file).is_none())?;
            // An owner that is a link is at home both where the link is and where it leads.
            let homes = [folder_of(owner).canonicalize(), owner.canonicalize().map(|real| folder_of(&real).into())];
            let is_inside = homes.iter().flatten().any(|home| real.starts_with(home));
            let (file, real) = (printable_name(file.display()), printable_name(real.display()));
            let cause = format_args!("what is written includes {file}, from outside this file's folder ({real})");
            (!is_inside).then(|| Error::new(cause).in_file(owner))
        };
        locked(&self.taken).iter().filter_map(warning).collect()
    }

    /// The file that `name` means, wherever its author's machine had it: at that path, else at ever shorter endings of
    /// it, else in a folder for images; each from the folders of `referrers`, in turn.
    ///
    /// # Errors
    /// With the path as it was written.
    pub fn find(&self, name: &str, referrers: &[&Path]) -> Result<PathBuf, PathBuf> {
        let mut folders: Vec<&Path> = referrers.iter().map(|file| file.parent().unwrap_or(file)).collect();
        folders.dedup();
        let name = name.trim_matches('"').replace('\\', "/");
        let as_written = folders[0].join(&name);
        if self.is_file(&as_written) {
            self.report(&as_written);
            return Ok(as_written);
        }
        let steps: Vec<&str> = name.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
        let Some(&file_name) = steps.last() else { return Err(as_written) };
        let endings = (0..steps.len()).map(|skipped| steps[skipped..].to_vec());
        let in_image_folders = IMAGE_FOLDERS.iter().map(|folder| folder.split('/').chain([file_name]).collect());
        let routes: Vec<Vec<&str>> = endings.chain(in_image_folders).collect();
        let guesses = || routes.iter().flat_map(|steps| folders.iter().map(move |&folder| (folder, steps)));
        // A viewer that watches these places reloads when the file turns up in one.
        self.report(&as_written);
        if let Some(found) = guesses().find_map(|(folder, steps)| self.follow(folder, steps)) {
            self.report(&found);
            return Ok(found);
        }
        guesses().for_each(|(folder, steps)| self.report(&folder.join(steps.join("/"))));
        Err(as_written)
    }

    /// Parts `FILE#CHOICE` into the two, unless a file has that whole name.
    pub(crate) fn split_choice<'a>(&self, path: &'a Path) -> (&'a Path, Option<&'a str>) {
        let text = path.to_str().filter(|_| !self.is_file(path)).unwrap_or_default();
        let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
        splits.find(|(file, _)| self.is_file(file)).unwrap_or((path, None))
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.memory.get(path).is_some() || self.reads_disk && path.is_file()
    }

    fn follow(&self, folder: &Path, steps: &[&str]) -> Option<PathBuf> {
        let step_into = |folder: PathBuf, &step: &&str| match step {
            ".." => Some(folder.join(step)),
            _ => self.listing(&folder).find(step).map(|name| folder.join(name)),
        };
        steps.iter().try_fold(folder.to_owned(), step_into).filter(|path| self.is_file(path))
    }

    /// Each folder is listed once, or a model with many textures would take the square of their number.
    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let list = || {
            let simple = simplified(folder);
            let in_memory = self.memory.0.keys().filter_map(|path| path.strip_prefix(&simple).ok()?.iter().next());
            let entries = self.reads_disk.then(|| folder.join(".").read_dir().ok()).flatten();
            let on_disk = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
            Arc::new(Listing::new(in_memory.map(ToOwned::to_owned).chain(on_disk)))
        };
        locked(&self.listings).entry(folder.to_owned()).or_insert_with(list).clone()
    }
}
