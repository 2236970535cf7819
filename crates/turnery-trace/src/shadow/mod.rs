//! How much of a light reaches each surface of a tile.
//!
//! Every pixel sends one ray at the light's middle. A soft shadow is measured with many rays on a coarse lattice,
//! and at the pixels between only where their neighbours disagree or that one ray contradicts them.

mod bundle;
mod depth_map;
mod lamp;

use glam::{IVec2, UVec2, Vec3A};

pub(crate) use self::{bundle::Casters, depth_map::DepthMaps};
use self::{
    bundle::{RAYS, Stacks},
    lamp::Lamp,
};
use crate::{
    layer::Layer,
    sight::corner_of,
    tile::{PIXELS, SPAN},
};

/// Pixels from one point of the lattice to the next.
const LATTICE: i32 = 8;
/// Between shares that differ by less than this, a penumbra is as good as straight.
const EVEN: f32 = 0.1;
/// A guess that was off by more than this casts doubt on its neighbours.
const SURPRISE: f32 = 0.06;
/// A step of more than this from one pixel to the next is an edge, to be anti-aliased.
const SHARP: f32 = 0.4;

/// A point on which shadows may fall.
#[derive(Clone, Copy)]
pub(crate) struct Receiver {
    pub position: Vec3A,
    /// The triangle's own normal, and the interpolated one; both are on the viewer's side.
    pub face_normal: Vec3A,
    pub normal: Vec3A,
    /// From the triangle to the curved surface that it stands for.
    pub bulge: Vec3A,
    /// How far off the surface a ray must start.
    pub clearance: f32,
    pub pixel: u16,
    pub receives: bool,
}

impl Receiver {
    #[inline]
    fn place(&self) -> IVec2 {
        IVec2::new(i32::from(self.pixel) % SPAN as i32, i32::from(self.pixel) / SPAN as i32)
    }

    /// Whether another seems to lie on the same sheet.
    #[inline]
    fn adjoins(&self, other: &Self) -> bool {
        let step = other.position - self.position;
        self.normal.dot(other.normal) > 0.8 && step.dot(self.normal).powi(2) <= 0.1 * step.length_squared()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The light does not shine on it, or it takes no shadows.
    Aside,
    Guessed,
    Measured,
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Shadows {
    tally: Tally,
    stacks: Stacks,
}

/// What is known of each receiver.
#[derive(Default)]
struct Tally {
    shares: Vec<f32>,
    states: Vec<State>,
    /// For each pixel, its first receiver; and then their number.
    starts: Vec<u32>,
    /// The receivers that need a share.
    wanted: Vec<u32>,
    /// Scratch lists of receivers.
    by_level: [Vec<u32>; 7],
    doubtful: Vec<u32>,
    edges: Vec<(u32, f32)>,
}

struct Survey<'a> {
    tally: &'a mut Tally,
    lamp: Lamp<'a>,
    receivers: &'a [Receiver],
    beams: &'a [(Vec3A, Vec3A)],
}

impl Shadows {
    /// The share of a light that reaches each receiver; empty if all of it reaches all.
    ///
    /// Receivers are in the order of their pixels. Each has a direction toward the light, and the light's colour.
    pub fn visibility(
        &mut self,
        layer: &Layer,
        light: usize,
        receivers: &[Receiver],
        beams: &[(Vec3A, Vec3A)],
        corner: UVec2,
    ) -> &[f32] {
        let (maps, light, tally) = (&layer.depth_maps[light], &layer.source.lights[light], &mut self.tally);
        let (Some(shadow), Some(maps)) = (&light.shadow, maps) else { return &[] };
        let is_wanted = |index: &u32| receivers[*index as usize].receives && beams[*index as usize].1 != Vec3A::ZERO;
        tally.wanted.clear();
        tally.wanted.extend((0..receivers.len() as u32).filter(is_wanted));
        tally.shares.clear();
        tally.shares.resize(receivers.len(), 1.0);
        if shadow.hand_tuned {
            for index in tally.wanted.iter().map(|&index| index as usize) {
                let pixel = corner.as_vec2() + corner_of(receivers[index].pixel.into());
                tally.shares[index] = maps.visibility(layer, &receivers[index], beams[index].0, pixel);
            }
        } else if !tally.wanted.is_empty() {
            let lamp = Lamp::new(layer, light, shadow.source_radius, &mut self.stacks);
            Survey { tally, lamp, receivers, beams }.run();
        }
        &self.tally.shares
    }
}

impl Survey<'_> {
    fn run(&mut self) {
        self.index_pixels();
        self.look_at_middle();
        if self.lamp.radius > 0.0 {
            self.soften();
        }
        self.smooth_edges();
    }

    fn index_pixels(&mut self) {
        let Tally { starts, states, wanted, .. } = self.tally;
        starts.clear();
        for (receiver, index) in self.receivers.iter().zip(0..) {
            while starts.len() <= receiver.pixel.into() {
                starts.push(index);
            }
        }
        starts.resize(PIXELS + 1, self.receivers.len() as u32);
        states.clear();
        states.resize(self.receivers.len(), State::Aside);
        wanted.iter().for_each(|&index| states[index as usize] = State::Guessed);
    }

    /// The wanted receiver, `offset` pixels from one, that lies on the same sheet.
    #[inline]
    fn neighbour(&self, index: usize, offset: IVec2) -> Option<usize> {
        let receiver = &self.receivers[index];
        let place = (receiver.place() + offset).as_uvec2();
        if place.max_element() >= SPAN as u32 {
            return None;
        }
        let pixel = place.y as usize * SPAN + place.x as usize;
        (self.tally.starts[pixel] as usize..self.tally.starts[pixel + 1] as usize)
            .find(|&other| self.tally.states[other] != State::Aside && receiver.adjoins(&self.receivers[other]))
    }

    /// Sets each share to 0 or 1, as a hard shadow would.
    fn look_at_middle(&mut self) {
        for group in self.tally.wanted.chunks(RAYS) {
            let members = group.iter().map(|&index| (&self.receivers[index as usize], self.beams[index as usize].0));
            let seen = self.lamp.middle_seen_by(members);
            (0..).zip(group).for_each(|(ray, &index)| self.tally.shares[index as usize] = (seen >> ray & 1) as f32);
        }
    }

    fn measure(&mut self, index: usize) -> f32 {
        self.tally.states[index] = State::Measured;
        self.lamp.share_seen_by(&self.receivers[index], self.beams[index].0)
    }

    /// Fills in the shares from coarse to fine, halving the spacing across and then down.
    fn soften(&mut self) {
        let mut by_level = std::mem::take(&mut self.tally.by_level);
        by_level.iter_mut().for_each(Vec::clear);
        for &index in &self.tally.wanted {
            let halvings = self.receivers[index as usize]
                .place()
                .map(|at| (LATTICE.ilog2() - (at | LATTICE).trailing_zeros()) as i32);
            by_level[(2 * halvings.x - 1).max(2 * halvings.y) as usize].push(index);
        }
        for (level, members) in by_level.iter().enumerate() {
            let step = if level % 2 == 1 { IVec2::X } else { IVec2::Y } * (LATTICE >> level.div_ceil(2));
            for index in members.iter().map(|&index| index as usize) {
                match (level > 0).then(|| self.guess(index, step)).flatten() {
                    None => self.tally.shares[index] = self.measure(index),
                    // Something thin may lie between the points that the guess came from.
                    Some(guess) => {
                        if (std::mem::replace(&mut self.tally.shares[index], guess) - guess).abs() > 0.8 {
                            self.tally.doubtful.push(index as u32);
                        }
                    }
                }
            }
        }
        self.tally.by_level = by_level;

        while let Some(index) = self.tally.doubtful.pop().map(|index| index as usize) {
            if self.tally.states[index] == State::Guessed {
                let share = self.measure(index);
                if (share - self.tally.shares[index]).abs() > SURPRISE {
                    self.tally.shares[index] = share;
                    let neighbours =
                        IVec2::AXES.map(|axis| [self.neighbour(index, axis), self.neighbour(index, -axis)]);
                    self.tally.doubtful.extend(neighbours.into_iter().flatten().flatten().map(|index| index as u32));
                }
            }
        }
    }

    /// A receiver's share from those `step` to either side, if they leave little doubt.
    #[inline]
    fn guess(&self, index: usize, step: IVec2) -> Option<f32> {
        let share = |offset| self.neighbour(index, offset).map(|other| self.tally.shares[other]);
        match (share(-step), share(step)) {
            (Some(before), Some(after)) => {
                // An error shows less where the light only grazes.
                let strength = (1.5 * self.receivers[index].normal.dot(self.beams[index].0)).clamp(0.2, 1.0);
                ((before - after).abs() * strength < EVEN).then_some((before + after) / 2.0)
            }
            (Some(only), None) | (None, Some(only)) => (only == 0.0 || only == 1.0).then_some(only),
            (None, None) => None,
        }
    }

    /// Measures whole pixels where a shadow's edge is too sharp for one point to stand for them.
    fn smooth_edges(&mut self) {
        let shares = self.tally.wanted.iter().map(|&index| self.tally.shares[index as usize]);
        let [least, most] = shares.fold([1.0_f32, 0.0], |[least, most], share| [least.min(share), most.max(share)]);
        if most - least <= SHARP {
            return;
        }
        for index in self.tally.wanted.iter().map(|&index| index as usize) {
            let (receiver, share) = (&self.receivers[index], self.tally.shares[index]);
            let sides = IVec2::AXES.map(|axis| [self.neighbour(index, axis), self.neighbour(index, -axis)]);
            let is_edge =
                sides.iter().flatten().flatten().any(|&other| (self.tally.shares[other] - share).abs() > SHARP);
            // The pixels before a tile's first are not known, so a hard edge could hide there.
            if is_edge || (self.lamp.radius == 0.0 && receiver.place().min_element() == 0) {
                let step_to = |other: usize| self.receivers[other].position - receiver.position;
                let sides = sides.map(|[after, before]| after.or(before).map_or(Vec3A::ZERO, step_to));
                let sides = sides.map(|side| side.reject_from_normalized(receiver.face_normal));
                self.tally
                    .edges
                    .push((index as u32, self.lamp.share_seen_by_pixel(receiver, self.beams[index].0, sides)));
            }
        }
        for (index, share) in self.tally.edges.drain(..) {
            self.tally.shares[index as usize] = share;
        }
    }
}
