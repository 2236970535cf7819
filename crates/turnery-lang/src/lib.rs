//! Internal to turnery: scene files, expressions and scripts.

pub mod demo;
mod diagnostic;
pub mod document;
pub mod expr;
pub mod report;
pub mod scene_file;
pub mod script;
mod source;
