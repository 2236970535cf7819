//! The library, through its public API.

mod aids;
mod backends;
mod keyboard;
mod layout;
mod lighting;
mod materials;
mod paint;
mod pictures;
mod playing;
mod pointer;
mod state;
mod up;
