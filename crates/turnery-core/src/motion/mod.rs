//! Keyframe tracks.

mod keyframe;
mod track;
mod turntable;

pub use keyframe::Keyframe;
pub use track::{Interpolation, Playback, Track};
