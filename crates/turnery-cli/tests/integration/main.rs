//! The `turnery` command, run as a user runs it.

mod animation;
mod array_files;
mod batch;
#[cfg(target_os = "linux")]
mod compat;
#[cfg(target_os = "linux")]
mod device_faults;
mod export;
mod folder;
#[cfg(target_os = "linux")]
mod fonts;
mod gallery;
#[cfg(target_os = "linux")]
mod keyboards;
mod lessons;
#[cfg(unix)]
mod manual;
mod messages;
mod outputs;
mod pick;
mod play;
mod render;
mod saving;
mod scene_files;
#[cfg(target_os = "linux")]
mod screen;
mod viewing;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
