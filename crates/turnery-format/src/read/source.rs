//! What the reader of a model works from, and where it leaves its warnings.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Display,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use glam::DVec3;
use turnery_core::{
    error::{Diagnostic, Error, ErrorExt, ErrorKind, Result, printable_name},
    texture::{Encoding, Texture},
};

use super::image::{self, Purpose};
use crate::{
    files::{Bytes, Files, Input, Packing, locked},
    model::ModelData,
};

/// Is told, from any thread, the share of a file that has been read.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// A model file that is being read.
pub(crate) struct Source<'a> {
    /// The file, as messages name it.
    pub path: &'a Path,
    pub input: Input<'a>,
    /// What followed a `#` in its name.
    choice: Option<&'a str>,
    is_choice_heeded: AtomicBool,
    /// To be taken from each position before it is rounded to `f32`.
    pub origin: DVec3,
    pub progress: Progress<'a>,
    files: &'a Files,
    #[cfg(feature = "urdf")]
    read_part: PartReader,
    /// By their text, because materials load in parallel and the order must not depend on timing.
    warnings: Mutex<BTreeMap<String, Diagnostic>>,
    textures: Mutex<HashMap<(PathBuf, Encoding), TextureSlot>>,
}

/// Reads a model that another names. It is handed down, since the table of formats lies above the readers.
pub(crate) type PartReader = fn(&Files, &Path) -> Result<ModelData>;

type TextureSlot = Arc<OnceLock<Option<Texture>>>;

impl<'a> Source<'a> {
    pub fn new(
        path: &'a Path,
        choice: Option<&'a str>,
        input: Input<'a>,
        files: &'a Files,
        progress: Progress<'a>,
        #[cfg_attr(not(feature = "urdf"), expect(unused_variables))] read_part: PartReader,
    ) -> Self {
        Self {
            path,
            input,
            choice,
            is_choice_heeded: AtomicBool::new(false),
            origin: DVec3::ZERO,
            progress,
            files,
            #[cfg(feature = "urdf")]
            read_part,
            warnings: Mutex::default(),
            textures: Mutex::default(),
        }
    }

    pub fn name(&self) -> String {
        Packing::unwrapped_name(self.path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Which of the file's scenes is wanted. Only a format that has several asks.
    pub fn choice(&self) -> Option<&str> {
        self.is_choice_heeded.store(true, Relaxed);
        self.choice
    }

    pub fn unheeded_choice(&self) -> Option<&str> {
        self.choice.filter(|_| !self.is_choice_heeded.load(Relaxed))
    }

    pub fn error(&self, message: impl Display) -> Error {
        Error::of(ErrorKind::Invalid, message).in_file(self.path)
    }

    /// Notes a problem in spite of which the model can be shown. It is in the model's file unless it names another.
    pub fn warn(&self, problem: Error) {
        let warnings = problem.or_kind(ErrorKind::Invalid).in_file(self.path).into_warnings();
        locked(&self.warnings).extend(warnings.map(|warning| (warning.to_string(), warning)));
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        std::mem::take(&mut *locked(&self.warnings)).into_values().collect()
    }

    /// The file that `referrer`, the model or one of its libraries, means by `name`.
    pub fn find(&self, name: &str, referrer: &Path) -> Option<PathBuf> {
        self.files.find(name, &[referrer, self.path]).ok()
    }

    /// As [`Self::find`], with a warning if it is missing.
    pub fn find_or_warn(&self, what: &str, name: &str, referrer: &Path) -> Option<PathBuf> {
        let found = self.find(name, referrer);
        if found.is_none() {
            let cause = format_args!("cannot find the {what} `{}`", printable_name(name));
            self.warn(Error::of(ErrorKind::NotFound, cause).in_file(referrer));
        }
        found
    }

    /// A file that was found, and whose content goes into the model.
    pub fn read(&self, path: &Path) -> Result<Bytes<'a>> {
        self.files.note_taken(path, self.path);
        self.files.read(path)
    }

    /// An image, decoded once however often it is named, or a warning.
    pub fn texture(&self, name: &str, referrer: &Path, encoding: Encoding) -> Option<Texture> {
        let path = self.find_or_warn("texture", name, referrer)?;
        let encoding = if image::may_hold_floats(&path) { encoding } else { Encoding::Srgb };
        let slot = locked(&self.textures).entry((path.clone(), encoding)).or_default().clone();
        let read = || {
            image::read(self.files, &path, Purpose::Map(encoding)).inspect(|_| self.files.note_taken(&path, self.path))
        };
        slot.get_or_init(|| read().map_err(|error| self.warn(error)).ok()).clone()
    }
}

#[cfg(feature = "urdf")]
impl Source<'_> {
    /// A model that was found, and that becomes part of this one, warnings and all.
    pub fn read_part(&self, path: &Path) -> Result<ModelData> {
        self.files.note_taken(path, self.path);
        let part = (self.read_part)(self.files, path)?;
        locked(&self.warnings).extend(part.warnings.iter().map(|warning| (warning.to_string(), warning.clone())));
        Ok(part)
    }

    pub fn has_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    /// A file that only tells where others are.
    pub fn consult(&self, path: &Path) -> Result<Bytes<'_>> {
        self.files.read(path)
    }
}
