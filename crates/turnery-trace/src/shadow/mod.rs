//! How much of a light reaches each surface of a tile.
//!
//! A hard shadow takes one ray a pixel. A soft one is measured with many rays on a coarse lattice, and at the pixels
//! between only where a straight line would not do, or a single ray at the light's middle contradicts it.

mod bundle;
mod depth_map;
mod lamp;
mod occlusion;
mod reach;

use std::ops::Range;

use glam::{IVec2, UVec2, Vec3A};

pub(crate) use self::reach::may_be_shadowed;
use self::{
    bundle::{RAYS, Stacks},
    lamp::{Accuracy, Lamp, Share},
};
use crate::{
    layer::{Layer, Part},
    tiling::{PIXELS, SPAN, corner_of},
};

/// Pixels from one point of the lattice to the next.
const LATTICE: i32 = 8;
/// For each pixel, when its turn comes: 0 on the lattice, odd between two across, and even between two down.
static LEVELS: [u8; PIXELS] = {
    const fn halvings(at: usize) -> u8 {
        (LATTICE.ilog2() - (at as i32 | LATTICE).trailing_zeros()) as u8
    }
    let (mut levels, mut pixel) = ([0; PIXELS], 0);
    while pixel < PIXELS {
        let (across, down) = (halvings(pixel % SPAN), halvings(pixel / SPAN));
        levels[pixel] = if across > down { 2 * across - 1 } else { 2 * down };
        pixel += 1;
    }
    levels
};
/// The error in a share that changes a pixel by about one level of 255.
const TOLERANCE: f32 = 0.0125;
const DRAFT_TOLERANCE: f32 = 4.0 * TOLERANCE;
/// A step of more than this from one pixel to the next is an edge, to be anti-aliased.
const SHARP: f32 = 0.4;
/// A pixel with more receivers than this is searched by halving.
const FEW_SHEETS: usize = 8;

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

    #[inline]
    fn is_flat(&self) -> bool {
        self.normal.dot(self.face_normal) > 0.9999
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
    /// The receivers that need a share.
    wanted: Vec<u32>,
    tally: Tally,
    stacks: Stacks,
}

/// What is known of each receiver.
#[derive(Default)]
struct Tally {
    shares: Vec<Share>,
    states: Vec<State>,
    /// For each pixel, its first receiver; and then their number.
    starts: Vec<u32>,
    /// Scratch lists of receivers.
    by_level: [(IVec2, Vec<u32>); 7],
    doubtful: Vec<u32>,
}

impl Tally {
    fn index_pixels(&mut self, receivers: &[Receiver], wanted: &[u32]) {
        let Tally { starts, states, .. } = self;
        starts.clear();
        for (receiver, index) in receivers.iter().zip(0..) {
            while starts.len() <= receiver.pixel.into() {
                starts.push(index);
            }
        }
        starts.resize(PIXELS + 1, receivers.len() as u32);
        states.clear();
        states.resize(receivers.len(), State::Aside);
        wanted.iter().for_each(|&index| states[index as usize] = State::Guessed);
    }

    /// The receivers at a place, which may be outside the tile.
    #[inline]
    fn in_pixel(&self, place: IVec2) -> Range<usize> {
        let place = place.as_uvec2();
        if place.max_element() >= SPAN as u32 {
            return 0..0;
        }
        let pixel = place.y as usize * SPAN + place.x as usize;
        self.starts[pixel] as usize..self.starts[pixel + 1] as usize
    }

    /// The wanted receiver, `offset` pixels from one, that lies on the same sheet.
    #[inline]
    fn neighbour(&self, receivers: &[Receiver], index: usize, offset: IVec2) -> Option<usize> {
        let receiver = &receivers[index];
        let mut candidates = self.in_pixel(receiver.place() + offset);
        if candidates.len() > FEW_SHEETS {
            // They are in the order of their depth, so only those that are next to its plane need a look.
            let is_in_front = |other: &Receiver| (other.position - receiver.position).dot(receiver.face_normal) > 0.0;
            let level = candidates.start + receivers[candidates.clone()].partition_point(is_in_front);
            candidates = level.saturating_sub(1).max(candidates.start)..(level + 1).min(candidates.end);
        }
        candidates.find(|&other| self.states[other] != State::Aside && receiver.adjoins(&receivers[other]))
    }

    /// Sorts receivers by when their turn comes. Each level has the step to the neighbours that it lies between.
    fn levels(&mut self, receivers: &[Receiver], wanted: &[u32]) -> [(IVec2, Vec<u32>); 7] {
        let mut levels = std::mem::take(&mut self.by_level);
        for (level, (step, members)) in levels.iter_mut().enumerate() {
            *step = if level % 2 == 1 { IVec2::X } else { IVec2::Y } * (LATTICE >> level.div_ceil(2));
            members.clear();
        }
        for &index in wanted {
            levels[usize::from(LEVELS[usize::from(receivers[index as usize].pixel)])].1.push(index);
        }
        levels
    }
}

struct Survey<'a> {
    tally: &'a mut Tally,
    lamp: Lamp<'a>,
    receivers: &'a [Receiver],
    beams: &'a [(Vec3A, Vec3A)],
    part: Part,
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
    ) -> &[Share] {
        let (maps, light, tally) = (&layer.depth_maps[light], &layer.source.lights[light], &mut self.tally);
        let (Some(shadow), Some(maps)) = (&light.shadow, maps) else { return &[] };
        let is_wanted = |index: &u32| receivers[*index as usize].receives && beams[*index as usize].1 != Vec3A::ZERO;
        self.wanted.clear();
        self.wanted.extend((0..receivers.len() as u32).filter(is_wanted));
        tally.shares.clear();
        tally.shares.resize(receivers.len(), Share::even(1.0));
        if shadow.hand_tuned {
            for index in self.wanted.iter().map(|&index| index as usize) {
                let pixel = corner.as_vec2() + corner_of(receivers[index].pixel.into());
                tally.shares[index].seen = maps.visibility(layer, &receivers[index], beams[index].0, pixel);
            }
        } else if !self.wanted.is_empty() {
            let lamp = Lamp::new(layer, light, shadow.source_radius, &mut self.stacks);
            Survey { tally, lamp, receivers, beams, part: layer.part }.run(&self.wanted);
        }
        &self.tally.shares
    }
}

impl Survey<'_> {
    fn run(&mut self, wanted: &[u32]) {
        self.tally.index_pixels(self.receivers, wanted);
        // A control is made of so many small sheets that few shares could be interpolated.
        if self.lamp.radius > 0.0 && self.part != Part::Controls {
            self.interpolate(wanted);
            self.follow_surprises(wanted);
        } else {
            self.scout(wanted, |tally, index, seen| tally.shares[index as usize].seen = seen);
        }
        if self.part == Part::Whole {
            self.smooth_edges(wanted);
        }
    }

    fn tolerance(&self) -> f32 {
        if self.part == Part::Whole { TOLERANCE } else { DRAFT_TOLERANCE }
    }

    #[inline]
    fn neighbour(&self, index: usize, offset: IVec2) -> Option<usize> {
        self.tally.neighbour(self.receivers, index, offset)
    }

    /// Sends a ray from each of `scouts` at the light's middle, and calls `report` with whether it arrives, as 0 or 1.
    fn scout(&mut self, scouts: &[u32], mut report: impl FnMut(&mut Tally, u32, f32)) {
        for group in scouts.chunks(RAYS) {
            let members = group.iter().map(|&index| (&self.receivers[index as usize], self.beams[index as usize].0));
            let seen = self.lamp.middle_seen_by(members);
            (0..).zip(group).for_each(|(ray, &index)| report(self.tally, index, (seen >> ray & 1) as f32));
        }
    }

    /// `contrast` is how much the share changes close by, which hides an error, as a faint light does.
    fn measure(&mut self, index: usize, contrast: f32) -> Share {
        self.tally.states[index] = State::Measured;
        let accuracy = match self.part {
            Part::Whole if contrast > 0.2 || self.strength(index) < 0.4 => Accuracy::Rough,
            Part::Whole => Accuracy::Fine,
            Part::Scenery | Part::Controls => Accuracy::Draft,
        };
        self.lamp.share_seen_by(&self.receivers[index], self.beams[index].0, accuracy)
    }

    /// Fills in the shares from coarse to fine, halving the spacing across and then down.
    fn interpolate(&mut self, wanted: &[u32]) {
        let by_level = self.tally.levels(self.receivers, wanted);
        for (level, &(step, ref members)) in by_level.iter().enumerate() {
            for index in members.iter().map(|&index| index as usize) {
                let guess = if level > 0 { self.guess(index, step) } else { Err(0.0) };
                self.tally.shares[index] = guess.unwrap_or_else(|contrast| self.measure(index, contrast));
            }
        }
        self.tally.by_level = by_level;
    }

    /// A receiver's share from those `step` to either side, or if they leave doubt, their contrast.
    #[inline]
    fn guess(&self, index: usize, step: IVec2) -> Result<Share, f32> {
        let [before, after] = match (self.neighbour(index, -step), self.neighbour(index, step)) {
            (Some(before), Some(after)) => [before, after],
            (only, None) | (None, only) => {
                return only.map(|only| self.tally.shares[only]).filter(|share| share.sharpness == 0.0).ok_or(0.0);
            }
        };
        let (first, last) = (self.tally.shares[before], self.tally.shares[after]);
        let guess = Share { seen: (first.seen + last.seen) / 2.0, sharpness: first.sharpness.max(last.sharpness) };
        if guess.sharpness == 0.0 && first.seen == last.seen {
            return Ok(guess);
        }
        let (toward, span) = (self.beams[index].0, self.receivers[after].position - self.receivers[before].position);
        // A chord strays from a penumbra's S by the square of its length, but not by more than is left of the S.
        let bend = 0.6 * (span.reject_from_normalized(toward) * guess.sharpness).length_squared();
        let left = first.seen.max(last.seen).min(1.0 - first.seen.min(last.seen));
        let difference = (first.seen - last.seen).abs();
        let error = bend.min(left / 2.0).max(difference * difference.max(0.25) / 4.0);
        (error * self.strength(index) < self.tolerance()).then_some(guess).ok_or(difference / step.element_sum() as f32)
    }

    /// How much an error in a receiver's share would show: less where the light only grazes.
    #[inline]
    fn strength(&self, index: usize) -> f32 {
        (1.3 * self.receivers[index].normal.dot(self.beams[index].0)).clamp(0.1, 1.0)
    }

    /// Finds shadows and gaps so thin that they lie between the points that guesses came from, and follows them.
    fn follow_surprises(&mut self, wanted: &[u32]) {
        // A knight's move apart, so that no row, column or diagonal goes without.
        let is_sparse = self.lamp.is_broad_from(self.receivers[wanted[0] as usize].position);
        let is_scout = |index: &u32| {
            let place = self.receivers[*index as usize].place();
            self.tally.states[*index as usize] == State::Guessed && (!is_sparse || (place.x + 2 * place.y) % 5 == 0)
        };
        let scouts: Vec<_> = wanted.iter().copied().filter(is_scout).collect();
        self.scout(&scouts, |tally, index, seen| {
            if (seen - tally.shares[index as usize].seen).abs() > 0.9 {
                tally.doubtful.push(index);
            }
        });
        while let Some(index) = self.tally.doubtful.pop().map(|index| index as usize) {
            if self.tally.states[index] == State::Guessed {
                let share = self.measure(index, 0.0);
                if (share.seen - self.tally.shares[index].seen).abs() * self.strength(index) > 2.5 * self.tolerance() {
                    self.tally.shares[index] = share;
                    let sides = self.sides(index);
                    self.tally.doubtful.extend(sides.into_iter().flatten().flatten().map(|index| index as u32));
                }
            }
        }
    }

    /// The neighbours after and before a receiver, across and down.
    #[inline]
    fn sides(&self, index: usize) -> [[Option<usize>; 2]; 2] {
        let side = |offset| self.neighbour(index, offset);
        [[side(IVec2::X), side(IVec2::NEG_X)], [side(IVec2::Y), side(IVec2::NEG_Y)]]
    }

    /// Measures whole pixels where a shadow's edge is too sharp for one point to stand for them.
    fn smooth_edges(&mut self, wanted: &[u32]) {
        let seen = |index: usize| self.tally.shares[index].seen;
        if wanted.iter().all(|&index| seen(index as usize) == seen(wanted[0] as usize)) {
            return;
        }
        let (is_hard, mut edges) = (self.lamp.radius == 0.0, Vec::new());
        for index in wanted.iter().map(|&index| index as usize) {
            if !is_hard && self.tally.states[index] == State::Guessed {
                continue;
            }
            let (receiver, sides) = (&self.receivers[index], self.sides(index));
            let is_edge = sides.iter().flatten().flatten().any(|&other| (seen(other) - seen(index)).abs() > SHARP);
            // The pixels before a tile's first are not known, so a hard edge could hide there.
            if is_edge || (is_hard && receiver.place().min_element() == 0) {
                let step_to = |other: usize| self.receivers[other].position - receiver.position;
                let sides = sides.map(|[after, before]| after.or(before).map_or(Vec3A::ZERO, step_to));
                let sides = sides.map(|side| side.reject_from_normalized(receiver.face_normal));
                edges.push((index, self.lamp.share_seen_by_pixel(receiver, self.beams[index].0, sides)));
            }
        }
        edges.into_iter().for_each(|(index, seen)| self.tally.shares[index].seen = seen);
    }
}
