//! Writing files without losing any.

use std::{
    fmt,
    io::{self, Write},
    path::{Path, PathBuf},
};

use turnery_core::{
    error::{Diagnostic, Result},
    scene::Scene,
};
use turnery_format::{formats, output::Gate};
use turnery_lang::scene_file::WriteBack;

/// The gate through which the `turnery` command writes every file. Clones share what they know.
///
/// A file is written whole or not at all, through symbolic links, and keeps its permissions. The gate refuses, with
/// [`ErrorKind::WouldOverwrite`](crate::ErrorKind), to replace a protected file under any of its names, a file beside
/// an exported model that Turnery did not write, or anything but a script with a recording.
///
/// ```no_run
/// use turnery::{Loader, Outputs};
///
/// let outputs = Outputs::new();
/// let guard = outputs.clone();
/// let scene = Loader::new().on_file(move |file| guard.protect(file)).load(["chair.obj"])?;
/// assert!(outputs.save_model(&scene, "./chair.obj").is_err());
/// # Ok::<(), turnery::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Outputs(pub(crate) Gate);

impl Outputs {
    /// A gate that refuses to lose a file.
    pub fn new() -> Self {
        Self::default()
    }

    /// A gate that replaces any file, as `--force` does. [`save_model`] and each `save` method use such a one.
    pub fn unguarded() -> Self {
        Self(Gate::new(true))
    }

    /// Keeps this file from being replaced.
    pub fn protect(&self, input: impl AsRef<Path>) {
        self.0.protect(input.as_ref());
    }

    /// Tells, before any long work, whether a file may be written here.
    ///
    /// # Errors
    /// If it would replace a protected one.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<()> {
        self.0.check(path.as_ref())
    }

    /// Writes one file.
    ///
    /// # Errors
    /// If it is refused or cannot be written, or `fill` fails.
    pub fn write(&self, path: impl AsRef<Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.0.write(path.as_ref(), fill)
    }

    /// Writes all of these files, or none. Only one need be in memory at a time.
    ///
    /// # Errors
    /// If any is an error, is refused or cannot be written.
    pub fn write_all(&self, files: impl IntoIterator<Item = Result<(PathBuf, Vec<u8>)>>) -> Result<()> {
        let mut transaction = self.0.begin();
        for file in files {
            let (path, bytes) = file?;
            transaction.add(&path, |file| file.write_all(&bytes))?;
        }
        transaction.commit()
    }

    /// As [`save_model`], with a warning for whatever the format cannot hold.
    ///
    /// # Errors
    /// As [`save_model`], or if a file is refused.
    pub fn save_model(&self, scene: &Scene, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        formats::save_model(scene, path.as_ref(), &self.0)
    }

    /// Writes what the user has changed into the scene file that `scene` was loaded from, as Ctrl+S does in the
    /// `turnery` command's window. The result tells what was written, and what had to be left alone.
    ///
    /// # Errors
    /// If the scene came from no scene file, or the one at `path` has changed since or cannot be written.
    pub fn save_scene(&self, scene: &mut Scene, path: impl AsRef<Path>) -> Result<WriteBack> {
        let changes = WriteBack::of(scene).map_err(|error| error.in_file(&path))?;
        if !changes.written().is_empty() {
            self.0.update(path.as_ref(), &changes.original().to_bytes(), &changes.document().to_bytes())?;
        }
        changes.clone().commit(scene);
        Ok(changes)
    }

    /// Removes the files that are being written, and fails every later write. Call it when a signal ends the program.
    pub fn abandon(&self) {
        self.0.abandon();
    }
}

impl fmt::Debug for Outputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outputs").finish_non_exhaustive()
    }
}

/// Writes what [`Info`](crate::Info) counts, as it is posed now, to a `.glb`, `.obj`, `.stl` or `.ply` file.
///
/// Widgets, lights and animation are left out. An OBJ file gets an MTL file and PNG textures beside it. The files are
/// written all or not at all, and replace any that are there; [`Outputs`] can prevent that.
///
/// # Errors
/// If the extension is none of those, the scene holds nothing that the format can, or a file cannot be written.
pub fn save_model(scene: &Scene, path: impl AsRef<Path>) -> Result<()> {
    Outputs::unguarded().save_model(scene, path).map(drop)
}
