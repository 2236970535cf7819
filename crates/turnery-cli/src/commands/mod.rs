//! One module for each command, with its arguments and its `run`.

pub mod info;
pub mod pick;
pub mod render;
pub mod view;
