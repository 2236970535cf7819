//! The files that a scene names.

mod disk;

use turnery_core::{environment::Environment, error::Result, texture::Texture};

pub use self::disk::DiskAssets;
use crate::model::Model;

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
}
