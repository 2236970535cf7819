//! Files that wait under temporary names, and putting them in place.

use std::{
    collections::HashSet,
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use crate::files::{folder_of, locked};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The temporary files that exist, so that a signal's handler can remove them.
#[derive(Default)]
pub(super) struct Temporaries(Mutex<Registry>);

#[derive(Default)]
struct Registry {
    paths: HashSet<PathBuf>,
    is_abandoned: bool,
}

impl Registry {
    fn check(&self) -> io::Result<()> {
        if self.is_abandoned { Err(io::Error::other("the program is ending")) } else { Ok(()) }
    }
}

impl Temporaries {
    pub fn abandon(&self) {
        let mut registry = locked(&self.0);
        registry.is_abandoned = true;
        registry.paths.drain().for_each(|path| _ = fs::remove_file(path));
    }
}

/// The content of a file that is not in its place yet.
pub(super) enum Staged<'a> {
    Beside {
        temporary: Temporary<'a>,
        target: PathBuf,
    },
    /// A pipe or a device, which cannot be replaced.
    Stream {
        bytes: Vec<u8>,
        target: PathBuf,
    },
}

pub(super) struct Temporary<'a> {
    path: PathBuf,
    registry: &'a Temporaries,
}

impl Drop for Temporary<'_> {
    fn drop(&mut self) {
        let mut registry = locked(&self.registry.0);
        if registry.paths.remove(&self.path) {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Makes an empty file in the folder of `target`, since only there can it be renamed.
fn create_beside(target: &Path, replaced: Option<&Metadata>) -> io::Result<(File, PathBuf)> {
    let mut options = File::options();
    // A new output gets the usual permissions, and a private one is never open to others, even for a moment.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if replaced.is_some() { 0o600 } else { 0o666 });
    options.write(true).create_new(true);
    let made = tempfile::Builder::new().make_in(folder_of(target), |path| options.open(path))?;
    if let Some(replaced) = replaced {
        // Only root may give a file away, and some file systems have no permissions. Neither is worth failing for.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(made.as_file(), Some(replaced.uid()), Some(replaced.gid()))
                .or_else(|_| fchown(made.as_file(), None, Some(replaced.gid())));
        }
        _ = made.as_file().set_permissions(replaced.permissions());
    }
    Ok(made.keep()?)
}

/// Where a path's links lead, even if nothing is there yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path = folder_of(&path).join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

impl<'a> Staged<'a> {
    pub fn new(
        path: &Path,
        temporaries: &'a Temporaries,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let replaced = path.metadata().ok();
        match &replaced {
            Some(found) if found.is_dir() => return Err(io::Error::other("a folder has that name")),
            Some(found) if !found.is_file() => {
                let mut bytes = Vec::new();
                return fill(&mut bytes).map(|()| Self::Stream { bytes, target: path.to_owned() });
            }
            _ => {}
        }
        let target = through_links(path)?;
        let (mut file, temporary) = {
            let mut registry = locked(&temporaries.0);
            registry.check()?;
            let (file, path) = create_beside(&target, replaced.as_ref())?;
            registry.paths.insert(path.clone());
            (file, Temporary { path, registry: temporaries })
        };
        fill(&mut file)?;
        Ok(Self::Beside { temporary, target })
    }
}

/// A file that was put in place, and where the one that it replaced is waiting.
struct Placed<'a> {
    target: &'a Path,
    backup: Option<PathBuf>,
}

impl Placed<'_> {
    fn undo(&self) {
        _ = match &self.backup {
            Some(backup) => fs::rename(backup, self.target),
            None => fs::remove_file(self.target),
        };
    }
}

fn place<'a>(temporary: &Path, target: &'a Path, may_be_undone: bool) -> io::Result<Placed<'a>> {
    let mut placed = Placed { target, backup: None };
    if may_be_undone && target.is_file() {
        let (_, backup) = create_beside(target, None)?;
        fs::rename(target, &backup).inspect_err(|_| _ = fs::remove_file(&backup))?;
        placed.backup = Some(backup);
    }
    if let Err(cause) = fs::rename(temporary, target) {
        if placed.backup.is_some() {
            placed.undo();
        }
        return Err(cause);
    }
    Ok(placed)
}

/// Puts all the files in place, or none. An error comes with the index of its file.
pub(super) fn commit(files: &[Staged], temporaries: &Temporaries) -> Result<(), (usize, io::Error)> {
    // Streams cannot be taken back, and a pipe may wait for its reader, during which a signal must be obeyed.
    for (index, file) in files.iter().enumerate() {
        if let Staged::Stream { bytes, target } = file {
            fs::write(target, bytes).map_err(|cause| (index, cause))?;
        }
    }
    let mut registry = locked(&temporaries.0);
    let mut done: Vec<Placed> = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let Staged::Beside { temporary, target } = file else { continue };
        match registry.check().and_then(|()| place(&temporary.path, target, index + 1 < files.len())) {
            Ok(placed) => done.push(placed),
            Err(cause) => {
                done.iter().rev().for_each(Placed::undo);
                return Err((index, cause));
            }
        }
        registry.paths.remove(&temporary.path);
    }
    done.iter().filter_map(|placed| placed.backup.as_ref()).for_each(|backup| _ = fs::remove_file(backup));
    Ok(())
}
