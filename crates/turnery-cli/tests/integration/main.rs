//! The `turnery` command, run as a user runs it.

mod animation;
mod batch;
mod export;
mod folder;
mod play;
mod render;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod window;
