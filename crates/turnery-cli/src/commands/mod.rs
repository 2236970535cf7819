//! One module for each command, with its arguments and its `run`.

pub mod batch;
pub mod check;
pub mod demo;
pub mod export;
pub mod help;
pub mod info;
pub mod new;
pub mod pick;
pub mod play;
pub mod render;
pub mod serve;
pub mod view;
