//! What each of a tile's camera rays sees.
//!
//! The rays share an eye, so a triangle's three edge tests are linear across the picture (Olano and Greer, 1997),
//! and the eight rays of a pixel take one vector instruction each.

mod beam;
mod marks;
mod patch;

use std::cmp::Reverse;

use glam::{UVec2, Vec2, Vec4};
use turnery_core::ray::simd::{Kernel, Lanes, dispatch, set_bits};

pub(crate) use self::patch::Patch;
use self::{
    beam::Visit,
    patch::{Outline, PixelRange},
};
use crate::{
    layer::Layer,
    tiling::{PIXELS, SPAN, corner_of},
};

/// Where in its pixel each ray passes: no two share a row or a column, and those near the middle come first.
const SAMPLE_X: [f32; 8] = [0.5625, 0.4375, 0.8125, 0.3125, 0.1875, 0.0625, 0.6875, 0.9375];
const SAMPLE_Y: [f32; 8] = [0.3125, 0.6875, 0.5625, 0.1875, 0.8125, 0.4375, 0.9375, 0.0625];
pub(crate) const EVERY_SAMPLE: u8 = u8::MAX;
/// Marks a sample that sees nothing, and the end of a list.
const NONE: u32 = u32::MAX;
/// A blended triangle looks for its neighbour among this many drawn just after it. In a deep pile, to look among all
/// would take the square of the depth.
const MERGE_REACH: usize = 8;

/// Some of a pixel's samples, and the patch that they see.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub patch: u32,
    pub samples: u8,
}

/// The eight samples of one pixel.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Solid {
    nearness: [f32; 8],
    patches: [u32; 8],
}

/// What a tile's rays have met in one layer.
#[derive(Default)]
pub(crate) struct Samples {
    pub patches: Vec<Patch>,
    solid: Vec<Solid>,
    /// For each pixel, the last of its blended covers.
    last_blended: Vec<u32>,
    /// Each with the one before it in its pixel.
    blended: Vec<(Cover, u32)>,
    stack: Vec<Visit>,
}

/// Where in its pixel the first of some samples is.
#[inline]
fn first_sample(samples: u8) -> Vec2 {
    let lane = samples.trailing_zeros() as usize % 8;
    Vec2::new(SAMPLE_X[lane], SAMPLE_Y[lane])
}

struct Look<'a>(&'a mut Samples, &'a Layer<'a>, usize, UVec2);

impl Kernel for Look<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(samples, layer, tile, corner) = self;
        for &body in &layer.bins[tile] {
            samples.meet_triangles::<L>(layer, body, corner);
            samples.meet_marks::<L>(layer, body, tile, corner);
        }
    }
}

impl Samples {
    /// Casts the rays of the tile with this index and corner, and tells whether any met something.
    pub fn look(&mut self, layer: &Layer, tile: usize, corner: UVec2) -> bool {
        self.patches.clear();
        self.blended.clear();
        self.solid.clear();
        self.solid.resize(PIXELS, Solid { nearness: [layer.lens.nearness[0]; 8], patches: [NONE; 8] });
        self.last_blended.clear();
        self.last_blended.resize(PIXELS, NONE);
        dispatch(Look(self, layer, tile, corner));
        self.patches.iter().any(|patch| layer.bodies[patch.body as usize].is_shaded)
    }

    /// Gives the next patch the samples inside an outline that nothing solid hides, and tells whether there are any.
    ///
    /// `trim` may take some of a pixel's away.
    #[inline(always)]
    fn fill<L: Lanes>(&mut self, outline: &Outline, blended: bool, trim: impl Fn(usize, u32) -> u32) -> bool {
        let (patch, mut any) = (self.patches.len() as u32, false);
        let (sample_x, sample_y) = (L::load(&SAMPLE_X), L::load(&SAMPLE_Y));
        let [across, down, constant] = outline.edges;
        // Of two triangles with a sample exactly on their shared edge, just one may take it.
        let owns_edge = across.cmpgt(Vec4::ZERO) | (across.cmpeq(Vec4::ZERO) & down.cmpgt(Vec4::ZERO));
        let least = Vec4::select(owns_edge, Vec4::splat(-f32::MIN_POSITIVE), Vec4::ZERO);
        for row in outline.pixels.rows() {
            let y = sample_y + L::splat(row as f32);
            let mut starts = [y; 4];
            for edge in 0..4 {
                starts[edge] = y.mul_add(L::splat(down[edge]), L::splat(constant[edge]));
            }
            let start = y.mul_add(L::splat(outline.nearness.y), L::splat(outline.nearness.z));
            for column in outline.columns(row) {
                let (x, pixel) = (sample_x + L::splat(column as f32), row as usize * SPAN + column as usize);
                let (solid, nearness) = (&mut self.solid[pixel], x.mul_add(L::splat(outline.nearness.x), start));
                let mut samples = !nearness.less(L::load(&solid.nearness));
                for edge in 0..4 {
                    samples &= L::splat(least[edge]).less(x.mul_add(L::splat(across[edge]), starts[edge]));
                }
                samples = trim(pixel, samples);
                any |= samples != 0;
                if !blended {
                    solid.nearness = L::load(&solid.nearness).replace(samples, nearness).to_array();
                    let patches = L::load(&bytemuck::cast(solid.patches));
                    solid.patches =
                        bytemuck::cast(patches.replace(samples, L::splat(f32::from_bits(patch))).to_array());
                } else if samples != 0 {
                    let before = std::mem::replace(&mut self.last_blended[pixel], self.blended.len() as u32);
                    self.blended.push((Cover { patch, samples: samples as u8 }, before));
                }
            }
        }

        any
    }

    /// Whether every sample of some pixels has met something solid that is nearer than this.
    #[inline(always)]
    fn hides<L: Lanes>(&self, pixels: &PixelRange, nearness: f32) -> bool {
        for row in pixels.rows() {
            let mut least = L::splat(f32::INFINITY);
            for column in pixels.columns() {
                least = least.min(L::load(&self.solid[row as usize * SPAN + column as usize].nearness));
            }
            if least.less(L::splat(nearness)) != 0 {
                return false;
            }
        }
        true
    }

    /// Lists what a pixel sees, nearest first. Neighbouring triangles that would shade alike count as one.
    #[inline]
    pub fn covers(&self, layer: &Layer, pixel: usize, covers: &mut Vec<Cover>) {
        covers.clear();
        let center = corner_of(pixel) + 0.5;
        let patch_of = |cover: &Cover| &self.patches[cover.patch as usize];
        let add = |covers: &mut Vec<Cover>, first: usize, new: Cover| {
            let alike = |old: &&mut Cover| {
                old.samples & new.samples == 0 && patch_of(old).continues(patch_of(&new), center, layer)
            };
            match covers[first..].iter_mut().find(alike) {
                Some(old) => old.samples |= new.samples,
                None => covers.push(new),
            }
        };
        let mut next = self.last_blended[pixel];
        while let Some(&(cover, before)) = self.blended.get(next as usize) {
            add(covers, covers.len().saturating_sub(MERGE_REACH), cover);
            next = before;
        }
        if covers.len() > 1 {
            sort_nearest_first(covers, |cover| patch_of(cover).nearness_at(center));
        }
        let (patches, first_solid) = (&self.solid[pixel].patches, covers.len());
        if *patches == [patches[0]; 8] {
            return covers.extend((patches[0] != NONE).then_some(Cover { patch: patches[0], samples: EVERY_SAMPLE }));
        }
        let mut left = u32::from(EVERY_SAMPLE);
        while let Some(lane) = set_bits(left).next() {
            let patch = patches[lane % 8];
            let samples = (0..8).fold(0, |samples, lane| samples | u8::from(patches[lane] == patch) << lane);
            left &= !u32::from(samples);
            if patch != NONE {
                add(covers, first_solid, Cover { patch, samples });
            }
        }
    }
}

/// Of two that are as near as makes no difference, the one drawn later is in front.
#[inline]
fn sort_nearest_first(covers: &mut [Cover], nearness: impl Fn(&Cover) -> f32) {
    let is_level = |front: &Cover, back: &Cover| nearness(back) >= nearness(front) * (1.0 - 4.0 * f32::EPSILON);
    covers.sort_by(|a, b| nearness(b).total_cmp(&nearness(a)));
    for level in covers.chunk_by_mut(is_level) {
        level.sort_by_key(|cover| Reverse(cover.patch));
    }
}
