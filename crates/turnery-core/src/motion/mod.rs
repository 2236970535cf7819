//! Keyframe tracks, and what plays them in a scene.

mod keyframe;
mod player;
mod track;
mod turntable;

pub use keyframe::Keyframe;
pub(crate) use player::Motions;
pub use track::{Interpolation, Playback, Track};
