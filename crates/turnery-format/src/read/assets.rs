//! Finds the files that a model names, wherever its author's machine had them, and gathers the load's warnings.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::Display,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use turnery_core::texture::Texture;
use unicode_normalization::UnicodeNormalization;

use super::load_texture;

/// Folders in which exporters and asset stores put images.
const IMAGE_FOLDERS: [&str; 5] = ["textures", "texture", "images", "maps", "../textures"];

#[derive(Default)]
pub(super) struct Assets {
    /// `None` for a model in memory, which reaches no file.
    model: Option<PathBuf>,
    // Sets, because materials load in parallel and the order must not depend on timing.
    files: Mutex<BTreeSet<PathBuf>>,
    warnings: Mutex<BTreeSet<String>>,
    textures: Mutex<HashMap<PathBuf, Arc<OnceLock<Option<Texture>>>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Assets {
    pub fn none() -> Self {
        Self::default()
    }

    pub fn beside(model: &Path) -> Self {
        Self { model: Some(model.to_owned()), ..Self::default() }
    }

    pub fn warn(&self, warning: impl Display) {
        locked(&self.warnings).insert(warning.to_string());
    }

    pub fn into_files_and_warnings(self) -> (Vec<PathBuf>, Vec<String>) {
        let files = self.model.iter().chain(&*locked(&self.files)).cloned().collect();
        (files, locked(&self.warnings).iter().cloned().collect())
    }

    /// The file that `referrer` means by `name`: at that path, else at ever shorter endings of it, else in a folder
    /// for images; from the referrer's folder, else from the model's.
    pub fn find(&self, name: &str, referrer: &Path) -> Option<PathBuf> {
        let folders = [referrer.parent()?, self.model.as_ref()?.parent()?];
        let name = name.trim_matches('"').replace('\\', "/");
        let steps: Vec<&str> = name.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
        let file_name = *steps.last()?;
        let endings = (0..steps.len()).map(|skipped| steps[skipped..].to_vec());
        let in_image_folders = IMAGE_FOLDERS.iter().map(|folder| folder.split('/').chain([file_name]).collect());
        let mut guesses = endings.chain(in_image_folders);
        let found = Some(folders[0].join(&name))
            .filter(|path| path.is_file())
            .or_else(|| guesses.find_map(|steps| folders.iter().find_map(|folder| follow(folder, &steps))));
        locked(&self.files).extend(found.clone());
        found
    }

    /// As [`Self::find`], with a warning if it is missing.
    pub fn find_or_warn(&self, what: &str, name: &str, referrer: &Path) -> Option<PathBuf> {
        let found = self.find(name, referrer);
        if found.is_none() {
            self.warn(format_args!("{}: cannot find the {what} `{name}`", referrer.display()));
            // A viewer that watches this path reloads when the file turns up.
            let expected =
                self.model.as_ref().and(referrer.parent()).map(|folder| folder.join(name.replace('\\', "/")));
            locked(&self.files).extend(expected);
        }
        found
    }

    /// An image, decoded once however often it is named, or a warning.
    pub fn texture(&self, name: &str, referrer: &Path) -> Option<Texture> {
        let path = self.find_or_warn("texture", name, referrer)?;
        let slot = locked(&self.textures).entry(path.clone()).or_default().clone();
        slot.get_or_init(|| load_texture(&path).map_err(|error| self.warn(error)).ok()).clone()
    }
}

/// Walks from a folder to a file as Windows or macOS would, where case and the encoding of accents do not matter.
fn follow(folder: &Path, steps: &[&str]) -> Option<PathBuf> {
    let step_into = |folder: PathBuf, step: &&str| {
        let exact = folder.join(step);
        if exact.exists() {
            return Some(exact);
        }
        let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        names.filter(|name| is_same_name(&name.to_string_lossy(), step)).min().map(|name| folder.join(name))
    };
    steps.iter().try_fold(folder.to_owned(), step_into).filter(|path| path.is_file())
}

fn is_same_name(on_disk: &str, wanted: &str) -> bool {
    let letters = |name: &str| name.nfc().flat_map(char::to_lowercase).collect::<Vec<_>>();
    let (on_disk, wanted) = (letters(on_disk), letters(wanted));
    // A letter from an old code page reaches us as U+FFFD, and stands for any letter beyond ASCII.
    let matches = |(&a, &b): (&char, &char)| a == b || (b == char::REPLACEMENT_CHARACTER && !a.is_ascii());
    on_disk.len() == wanted.len() && on_disk.iter().zip(&wanted).all(matches)
}
