//! The one gate for every write. It keeps what must not be lost, and writes files whole, together, or not at all.

mod staged;

use std::{
    collections::HashMap,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use turnery_core::error::{Error, ErrorKind, Result, printable_name};

use self::staged::{Staged, Temporaries};
use crate::files::locked;

/// Clones share what they know.
#[derive(Clone, Default)]
pub struct Gate {
    /// Whether it replaces any file.
    is_forced: bool,
    /// The files that must be kept.
    inputs: Arc<Mutex<HashMap<Identity, PathBuf>>>,
    temporaries: Arc<Temporaries>,
}

/// What all names of one file share: links of both kinds, and other spellings where case does not matter.
#[cfg(any(unix, windows))]
type Identity = file_id::FileId;
#[cfg(not(any(unix, windows)))]
type Identity = ();

#[cfg(any(unix, windows))]
fn identity(path: &Path) -> Option<Identity> {
    file_id::get_file_id(path).ok()
}

#[cfg(not(any(unix, windows)))]
fn identity(_: &Path) -> Option<Identity> {
    None
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::io(cause).at("cannot write it").in_file(path)
}

impl Gate {
    /// A gate that replaces any file, or one that keeps inputs and other programs' files.
    pub fn new(is_forced: bool) -> Self {
        Self { is_forced, ..Self::default() }
    }

    /// Keeps this file from being replaced, under any name.
    pub fn protect(&self, input: &Path) {
        if let Some(identity) = identity(input) {
            locked(&self.inputs).insert(identity, input.to_owned());
        }
    }

    fn refuse(&self, path: &Path, cause: impl std::fmt::Display) -> Result<()> {
        let cause = format_args!("{cause}, and was left as it is; choose another name, or replace it with --force");
        if self.is_forced { Ok(()) } else { Err(Error::of(ErrorKind::WouldOverwrite, cause).in_file(path)) }
    }

    /// Fails if writing here would replace an input.
    pub fn check(&self, path: &Path) -> Result<()> {
        let Some(target) = identity(path) else { return Ok(()) };
        match locked(&self.inputs).get(&target) {
            Some(input) if input == path => self.refuse(path, "it is an input of this run"),
            // The system gives a deleted file's identity to another.
            Some(input) if identity(input) == Some(target) => {
                self.refuse(path, format_args!("it is {}, an input of this run", printable_name(input.display())))
            }
            _ => Ok(()),
        }
    }

    /// As [`Self::check`], and fails too if a file is there that `is_ours` does not know. `what` says what that is not.
    pub fn check_is_ours(&self, path: &Path, what: &str, is_ours: impl FnOnce(&Path) -> bool) -> Result<()> {
        self.check(path)?;
        if !self.is_forced && path.is_file() && !is_ours(path) {
            return self.refuse(path, format_args!("it is not {what}"));
        }
        Ok(())
    }

    /// Starts an output of any number of files.
    pub fn begin(&self) -> Transaction<'_> {
        Transaction { gate: self, files: Vec::new() }
    }

    /// Writes one file.
    pub fn write(&self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut transaction = self.begin();
        transaction.add(path, fill)?;
        transaction.commit()
    }

    /// Edits a file in place, input or not, unless it no longer holds `old`.
    pub fn update(&self, path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
        let mut transaction = self.begin();
        transaction.stage(path, |file| file.write_all(new))?;
        // As late as can be, so that an editor's save has the least time to slip in.
        if std::fs::read(path).map_err(cannot_write(path))? != old {
            let cause = "it has changed since it was loaded, and was left as it is";
            return Err(Error::of(ErrorKind::WouldOverwrite, cause).in_file(path));
        }
        transaction.commit()?;
        self.protect(path);
        Ok(())
    }

    /// Removes the files that are being written, and fails every later write. One that is being committed ends first.
    pub fn abandon(&self) {
        self.temporaries.abandon();
    }
}

/// Files that appear together when it is committed, and not at all if it is dropped.
pub struct Transaction<'a> {
    gate: &'a Gate,
    /// Each with the name that it was given.
    files: Vec<(PathBuf, Staged<'a>)>,
}

impl<'a> Transaction<'a> {
    /// The gate that it goes through.
    pub fn gate(&self) -> &'a Gate {
        self.gate
    }

    /// Writes a file under a temporary name.
    pub fn add(&mut self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.gate.check(path)?;
        self.stage(path, fill)
    }

    fn stage(&mut self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let buffered = |file: &mut dyn Write| {
            let mut writer = BufWriter::new(file);
            fill(&mut writer).and_then(|()| writer.flush())
        };
        let staged = Staged::new(path, &self.gate.temporaries, buffered).map_err(cannot_write(path))?;
        self.files.push((path.to_owned(), staged));
        Ok(())
    }

    /// Puts the files in place, in the order in which they were added. If one fails, the earlier ones are put back.
    pub fn commit(self) -> Result<()> {
        let (names, files): (Vec<_>, Vec<_>) = self.files.into_iter().unzip();
        staged::commit(&files, &self.gate.temporaries).map_err(|(index, cause)| cannot_write(&names[index])(cause))
    }
}

#[cfg(test)]
mod tests;
