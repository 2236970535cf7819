//! One module for each command, with its arguments and its `run`.

pub mod info;
pub mod render;
pub mod view;
