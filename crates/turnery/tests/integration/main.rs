//! The library, through its public API.

mod aids;
mod lighting;
mod materials;
mod pictures;
