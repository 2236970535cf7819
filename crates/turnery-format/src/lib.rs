//! Internal to turnery: model files, scene files, expressions and scripts.

#[allow(dead_code, reason = "scene files use the rest")]
mod diagnostic;
#[allow(dead_code, unused_imports, reason = "scene files use the rest")]
pub mod expr;
pub mod info;
pub mod model;
pub mod read;
pub mod whole_file;
