//! Internal to turnery: model files, scene files, expressions and scripts.

pub mod demo;
mod diagnostic;
pub mod expr;
pub mod info;
pub mod model;
pub mod pack;
pub mod read;
pub mod scene_file;
pub mod script;
mod transform;
pub mod whole_file;
pub mod write;
