//! Keyframed animation, as glTF 2.0 defines it.

use glam::{Quat, Vec4};
use serde::{Deserialize, Serialize};

/// Channels that play together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clip {
    /// May be empty.
    pub name: String,
    /// What it moves.
    pub channels: Vec<Channel>,
}

/// What a channel sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Property {
    /// A node's position: three numbers.
    Position,
    /// A node's rotation: a quaternion's x, y, z and w.
    Rotation,
    /// A node's scale: three numbers.
    Scale,
    /// The weight of each morph target of the deformers that the node owns.
    Weights,
}

/// What lies between two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// The earlier key.
    Step,
    /// A straight line, or for rotations the shortest arc.
    Linear,
    /// A Hermite spline: each key has an in-tangent, a value and an out-tangent.
    Cubic,
}

/// One property of one node over time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Channel {
    /// The index of the node.
    pub node: usize,
    /// What it sets.
    pub property: Property,
    /// What lies between two keys.
    pub interpolation: Interpolation,
    /// At least one, in seconds, and never falling.
    pub times: Vec<f32>,
    /// Equally many numbers for each key.
    pub values: Vec<f32>,
}

impl Channel {
    /// The property's numbers at a time. The first and last keys hold before and after.
    pub fn sample(&self, time: f32) -> Vec<f32> {
        let parts = if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        let width = self.values.len() / self.times.len() / parts;
        let part = |key: usize, part: usize| &self.values[(key * parts + part) * width..][..width];
        let next = self.times.partition_point(|&key_time| key_time <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return part(key, parts / 2).to_vec();
        }
        let span = self.times[next] - self.times[key];
        let t = (time - self.times[key]) / span;
        let blend = |terms: &[(&[f32], f32)]| {
            (0..width).map(|index| terms.iter().map(|(values, weight)| values[index] * weight).sum()).collect()
        };
        match (self.interpolation, self.property) {
            (Interpolation::Cubic, _) => {
                let (arrival, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
                let (leaving, arriving) = (span * t * rest * rest, -span * t * t * rest);
                blend(&[
                    (part(key, 1), 1.0 - arrival),
                    (part(key, 2), leaving),
                    (part(next, 1), arrival),
                    (part(next, 0), arriving),
                ])
            }
            (_, Property::Rotation) => rotation(part(key, 0)).slerp(rotation(part(next, 0)), t).to_array().into(),
            _ => blend(&[(part(key, 0), 1.0 - t), (part(next, 0), t)]),
        }
    }
}

/// The rotation that four numbers of any length stand for.
pub(super) fn rotation(numbers: &[f32]) -> Quat {
    Quat::from_vec4(Vec4::from_slice(numbers).normalize_or(Vec4::W))
}
