//! The files that a scene names.

use std::path::{Path, PathBuf};

use turnery_core::{
    environment::Environment,
    error::{Error, ErrorKind, Result},
    facade::Facade,
    text::Font,
    texture::Texture,
};

use crate::{
    files::Files,
    model::{Model, ModelData},
    read::{Array, read_array, read_environment, read_font, read_texture},
    text::{Decoded, decode},
};

/// The largest scene file, in bytes.
pub const MAX_SCENE_BYTES: usize = 16 << 20;

/// A scene file, or of one that is too large, enough to refuse it by.
///
/// # Errors
/// If it cannot be read.
pub fn read_scene_file(files: &Files, path: &Path) -> Result<Vec<u8>> {
    let file = files.open(path)?;
    let source = file.start(MAX_SCENE_BYTES + 1);
    file.check_unchanged().and(source).map_err(|error| error.in_file(path))
}

/// The files that a scene file names, each by the name that it has there. Each is asked for once in a load.
pub trait Assets {
    /// A model.
    ///
    /// # Errors
    /// If it is missing or broken.
    fn model(&self, name: &str) -> Result<Model>;

    /// An image.
    ///
    /// # Errors
    /// If it is missing or broken.
    fn texture(&self, name: &str) -> Result<Texture>;

    /// A panorama.
    ///
    /// # Errors
    /// If it is missing or broken.
    fn environment(&self, name: &str) -> Result<Environment>;

    /// A font.
    ///
    /// # Errors
    /// If it is missing or broken.
    fn font(&self, name: &str) -> Result<Font>;

    /// An array of numbers.
    ///
    /// # Errors
    /// If it is missing or broken.
    fn array(&self, name: &str) -> Result<Array>;

    /// The text of another scene file.
    ///
    /// # Errors
    /// If it is missing, or is not text.
    fn part(&self, name: &str) -> Result<String>;
}

/// The assets of a scene file, found from its folder by the rule by which a model's files are.
pub struct FileAssets<'a> {
    /// Where they are looked for.
    pub files: &'a Files,
    /// The file that names them.
    pub scene_file: &'a Path,
}

impl FileAssets<'_> {
    /// For a file that is missing, the path as it was written, whose opening gives the error.
    fn path(&self, name: &str) -> PathBuf {
        let (Ok(path) | Err(path)) = self.files.find(name, &[self.scene_file]);
        self.files.note_taken(&path, self.scene_file);
        path
    }
}

impl Assets for FileAssets<'_> {
    fn model(&self, name: &str) -> Result<Model> {
        ModelData::load(self.files, &self.path(name), &|_| {}).map(Model::from_data)
    }

    fn texture(&self, name: &str) -> Result<Texture> {
        read_texture(self.files, &self.path(name))
    }

    fn environment(&self, name: &str) -> Result<Environment> {
        read_environment(self.files, &self.path(name))
    }

    fn font(&self, name: &str) -> Result<Font> {
        read_font(self.files, &self.path(name))
    }

    fn array(&self, name: &str) -> Result<Array> {
        read_array(self.files, &self.path(name))
    }

    fn part(&self, name: &str) -> Result<String> {
        let path = self.path(name);
        let bytes = read_scene_file(self.files, &path)?;
        match decode(&bytes) {
            Decoded { text, is_malformed: false } => Ok(text.into_owned()),
            _ => Err(Error::of(ErrorKind::Invalid, "this is not UTF-8 text; save the file as UTF-8").in_file(path)),
        }
    }
}
