//! A scene file on disk, and the assets in its folder.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

use turnery_core::{environment::Environment, error::Result, facade::Facade, texture::Texture};

use super::Assets;
use crate::{
    model::Model,
    read::{load_environment, load_texture},
};

/// Reads assets from beside a scene file, and remembers where it looked, so that a viewer can watch those places.
pub struct DiskAssets {
    folder: PathBuf,
    paths: RefCell<Vec<PathBuf>>,
}

impl DiskAssets {
    /// For the scene file at this path.
    pub fn beside(scene_file: &Path) -> Self {
        Self { folder: scene_file.parent().unwrap_or(scene_file).to_owned(), paths: RefCell::default() }
    }

    /// Every file that was read or was looked for in vain, with those that models name.
    pub fn into_paths(self) -> Vec<PathBuf> {
        let mut paths = self.paths.into_inner();
        paths.sort();
        paths.dedup();
        paths
    }

    fn path(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name.replace('\\', "/"));
        self.paths.borrow_mut().push(path.clone());
        path
    }
}

impl Assets for DiskAssets {
    fn model(&self, name: &str) -> Result<Model> {
        Model::load(self.path(name)).inspect(|model| self.paths.borrow_mut().extend_from_slice(&model.data().files))
    }

    fn texture(&self, name: &str) -> Result<Texture> {
        load_texture(self.path(name))
    }

    fn environment(&self, name: &str) -> Result<Environment> {
        load_environment(self.path(name))
    }
}
