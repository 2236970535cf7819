//! How much of the light from all around reaches each surface of a tile.
//!
//! Every point looks along the same directions, so there is no noise, and nothing crawls as the camera moves. One
//! direction is tried from many points at once, which keeps a bundle together. As with shadows, most pixels are filled
//! in from a lattice.

use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3A};

use super::{
    Receiver, Shadows, State, Tally,
    bundle::{Bundle, RAYS, Stacks, fly},
    lamp::GOLDEN_ANGLE,
};
use crate::layer::{Layer, Part};

/// Directions spread evenly over the sphere, of which a point uses the half that it faces.
fn fibonacci_sphere<const N: usize>() -> [Vec3A; N] {
    std::array::from_fn(|index| {
        let height = 1.0 - (2 * index + 1) as f32 / N as f32;
        let around = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * (1.0 - height * height).sqrt();
        Vec3A::new(around.x, height, around.y)
    })
}

/// For the lattice on flat faces, where nothing hides the steps from one ray to the next.
static FINE_SKY: LazyLock<[Vec3A; 512]> = LazyLock::new(fibonacci_sphere);
static ROUGH_SKY: LazyLock<[Vec3A; 112]> = LazyLock::new(fibonacci_sphere);
static DRAFT_SKY: LazyLock<[Vec3A; 24]> = LazyLock::new(fibonacci_sphere);

/// Rays nearer the horizon than this carry a hundredth of the light, and cost the most.
const LOWEST: f32 = 0.1;

impl Shadows {
    /// Fills `open` with the share of the ambient light that reaches each receiver, or empties it if all of it does.
    pub fn openness(
        &mut self,
        layer: &Layer,
        receivers: &[Receiver],
        is_occluded: impl Fn(usize) -> bool,
        open: &mut Vec<f32>,
    ) {
        open.clear();
        let Some(reach) = layer.source.occlusion else { return };
        self.wanted.clear();
        self.wanted.extend((0..receivers.len() as u32).filter(|&index| is_occluded(index as usize)));
        if self.wanted.is_empty() {
            return;
        }
        open.resize(receivers.len(), 1.0);
        self.tally.index_pixels(receivers, &self.wanted);
        let levels = self.tally.levels(receivers, &self.wanted);
        let mut doubtful = std::mem::take(&mut self.tally.doubtful);
        for (level, (step, members)) in levels.iter().enumerate() {
            for &index in members {
                match (level > 0).then(|| guess(layer, &self.tally, receivers, open, index as usize, *step)).flatten() {
                    Some(share) => open[index as usize] = share,
                    None => doubtful.push(index),
                }
            }
            let is_whole = layer.part == Part::Whole;
            let sky: &[Vec3A] = if is_whole { &*ROUGH_SKY } else { &*DRAFT_SKY };
            measure(layer, &mut self.stacks, receivers, &doubtful, (sky, reach), open);
            if is_whole && level == 0 {
                doubtful.retain(|&index| open[index as usize] < 1.0 && receivers[index as usize].is_flat());
                measure(layer, &mut self.stacks, receivers, &doubtful, (&*FINE_SKY, reach), open);
            }
            doubtful.clear();
        }
        (self.tally.by_level, self.tally.doubtful) = (levels, doubtful);
    }
}

/// A receiver's share from those `step` to either side, unless they leave doubt.
#[inline]
fn guess(layer: &Layer, tally: &Tally, receivers: &[Receiver], open: &[f32], index: usize, step: IVec2) -> Option<f32> {
    // A draft's pixels are wider, but it need not be as true.
    let spacing = step.element_sum() / if layer.part == Part::Whole { 1 } else { 2 };
    let sides = [-step, step].map(|offset| tally.neighbour(receivers, index, offset));
    match (sides, spacing) {
        ([Some(before), Some(after)], _) => {
            let is_flat = |other: usize| receivers[other].normal.dot(receivers[index].normal) > 0.97;
            let tolerance = match spacing {
                0 | 1 => 1.0,
                2 => 0.2,
                _ => 0.09 * f32::from(is_flat(before) && is_flat(after)),
            };
            ((open[before] - open[after]).abs() < tolerance).then(|| open[before].midpoint(open[after]))
        }
        ([Some(only), None] | [None, Some(only)], 0 | 1) => Some(open[only]),
        // In foliage or fur no pixel continues the next, and to measure each would take ten times as long.
        (_, 0 | 1) => nearest_known(layer, tally, receivers, index, step).map(|other| open[other]),
        _ => None,
    }
}

/// The nearest receiver in the pixels `step` to either side, if it is within a few pixels' widths.
fn nearest_known(layer: &Layer, tally: &Tally, receivers: &[Receiver], index: usize, step: IVec2) -> Option<usize> {
    let (receiver, pixel) = (&receivers[index], layer.lens.pixel_at(receivers[index].position));
    let others = [-step, step].into_iter().flat_map(|offset| tally.in_pixel(receiver.place() + offset));
    let distance = |other: usize| (receivers[other].position.distance_squared(receiver.position), other);
    let nearest =
        others.filter(|&other| tally.states[other] != State::Aside).map(distance).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (nearest.0 < (16.0 * pixel).powi(2)).then_some(nearest.1)
}

/// Finds the share of the sky, weighted by the cosine, that each of `members` sees as far as `reach`.
fn measure(
    layer: &Layer,
    stacks: &mut Stacks,
    receivers: &[Receiver],
    members: &[u32],
    (sky, reach): (&[Vec3A], f32),
    open: &mut [f32],
) {
    let mut bundle = Bundle::default();
    for group in members.chunks(RAYS) {
        let (mut seen, mut whole, mut weights) = ([0.0; RAYS], [0.0; RAYS], [0.0; RAYS]);
        for (ray, receiver) in group.iter().map(|&index| &receivers[index as usize]).enumerate() {
            // A point on the very edge of a face would else look out through the face that meets it there.
            let inward = layer.lens.toward_viewer(receiver.position) * (0.25 * layer.lens.pixel_at(receiver.position));
            let lift = receiver.bulge + receiver.face_normal * receiver.clearance + inward;
            bundle.set(ray, receiver.position + lift, Vec3A::ZERO);
        }
        for &direction in sky {
            bundle.directions = direction.to_array().map(|part| [part; RAYS]);
            let mut rays = 0;
            for (ray, receiver) in group.iter().map(|&index| &receivers[index as usize]).enumerate() {
                // What is under the triangle's own plane is no part of its sky, whatever the smooth normal says.
                let is_above = direction.dot(receiver.face_normal) > LOWEST;
                weights[ray] = if is_above { direction.dot(receiver.normal).max(0.0) } else { 0.0 };
                rays |= u32::from(weights[ray] > 0.0) << ray;
            }
            let unhindered = if rays == 0 { 0 } else { fly(layer, stacks, &bundle, rays, reach).unhindered };
            for ray in 0..RAYS {
                (seen[ray], whole[ray]) =
                    (seen[ray] + weights[ray] * (unhindered >> ray & 1) as f32, whole[ray] + weights[ray]);
            }
        }
        for (ray, &index) in group.iter().enumerate() {
            open[index as usize] = if whole[ray] > 0.0 { seen[ray] / whole[ray] } else { 1.0 };
        }
    }
}
