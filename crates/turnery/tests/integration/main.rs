//! The library, through its public API.

mod aids;
mod backends;
mod lighting;
mod materials;
mod pictures;
mod up;
