//! Internal to turnery: model and image files.

pub mod assets;
pub mod info;
pub mod model;
pub mod pack;
pub mod read;
mod transform;
pub mod whole_file;
pub mod write;
