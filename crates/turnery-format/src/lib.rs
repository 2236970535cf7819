//! Internal to turnery: model and image files.

pub mod assets;
mod features;
pub mod files;
pub mod formats;
pub mod info;
mod jpeg;
pub mod model;
pub mod output;
pub mod pack;
pub mod read;
pub mod recorded_assets;
pub mod solidity;
pub mod text;
mod transform;
pub mod write;
