//! Leaves made of neighbours along a Morton curve (Lauterbach and others, 2009).

use glam::Vec3A;
use rayon::prelude::*;

use super::{Child, Extent, build::Item};

const CHUNK: usize = 1 << 14;
/// The leading bits of a key, by which the first pass of the sort deals.
const BUCKET_BITS: u32 = 12;

/// Groups `count` boxes into clusters of at most `size`, each a range of the returned order.
pub(super) fn gather(count: usize, size: usize, extent_of: &(impl Fn(u32) -> Extent + Sync)) -> (Vec<Item>, Vec<u32>) {
    let indices = || (0..count as u32).into_par_iter().with_min_len(CHUNK);
    // A sample is enough: what falls outside is clamped, and crowded cells get a grid of their own.
    let sample = (0..count as u32).step_by(61).map(|index| extent_of(index).center());
    let grid = Grid::over(sample.fold(Extent::EMPTY, Extent::including));
    let codes: Vec<u32> = indices().map(|index| grid.code(extent_of(index).center())).collect();

    let bucket_of = |code: u32| (code >> (30 - BUCKET_BITS)) as usize;
    let mut starts = vec![0; (1 << BUCKET_BITS) + 1];
    codes.iter().for_each(|&code| starts[bucket_of(code) + 1] += 1);
    (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
    let (mut order, mut next) = (vec![0; count], starts.clone());
    for (index, &code) in codes.iter().enumerate() {
        let place = &mut next[bucket_of(code)];
        order[*place] = index as u32;
        *place += 1;
    }

    let mut rest = order.as_mut_slice();
    let bucket = |ends: &[usize]| (ends[0], rest.split_off_mut(..ends[1] - ends[0]).unwrap_or_default());
    let buckets: Vec<_> = starts.windows(2).map(bucket).filter(|(_, bucket)| !bucket.is_empty()).collect();
    let items = buckets.into_par_iter().flat_map_iter(|(first, bucket)| {
        let mut keys: Vec<u64> = bucket.iter().map(|&index| key(codes[index as usize], index)).collect();
        keys.sort_unstable();
        let mut cutter = Cutter { size, extent_of, first: first as u32, items: Vec::with_capacity(keys.len() / 4) };
        cutter.cut(&mut keys);
        bucket.iter_mut().zip(keys).for_each(|(index, key)| *index = key as u32);
        cutter.items
    });
    (items.collect(), order)
}

#[inline]
fn key(code: u32, index: u32) -> u64 {
    u64::from(code) << 32 | u64::from(index)
}

/// 1024 cubic cells along the longest side of a box.
struct Grid {
    corner: Vec3A,
    scale: f32,
}

impl Grid {
    fn over(extent: Extent) -> Self {
        Self { corner: extent.min, scale: (1024.0 / (extent.max - extent.min).max_element()).min(f32::MAX) }
    }

    /// The place of a point's cell along the curve.
    #[inline]
    fn code(&self, point: Vec3A) -> u32 {
        /// Each number with two zeros put after each of its bits.
        static SPREAD: [u32; 1024] = {
            let (mut table, mut number) = ([0; 1024], 1);
            while number < 1024 {
                table[number] = table[number / 2] << 3 | (number as u32 & 1);
                number += 1;
            }
            table
        };
        // Adding 2^23 leaves a small number's nearest integer in the low bits.
        let cell = ((point - self.corner) * self.scale).clamp(Vec3A::ZERO, Vec3A::splat(1023.0)) + 8_388_608.0;
        let spread = |cell: f32| SPREAD[cell.to_bits() as usize % 1024];
        spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
    }
}

struct Cutter<'a, F> {
    size: usize,
    extent_of: &'a F,
    /// Where the next cluster starts in the order.
    first: u32,
    items: Vec<Item>,
}

impl<F: Fn(u32) -> Extent> Cutter<'_, F> {
    /// Cuts sorted keys into clusters, at the coarsest cell boundaries.
    fn cut(&mut self, keys: &mut [u64]) {
        if keys.len() <= self.size {
            let extent = keys.iter().fold(Extent::EMPTY, |all, &key| all.union((self.extent_of)(key as u32)));
            self.items.push(Item::new(extent, Child { first: self.first, count: keys.len() as u32 }));
            self.first += keys.len() as u32;
            return;
        }
        let differing = |keys: &[u64]| keys[0] ^ keys[keys.len() - 1];
        if differing(keys) >> 32 == 0 {
            self.sort_in_finer_grid(keys);
        }
        // Where even the centres coincide, this is a bit of the indices.
        let bit = 1 << differing(keys).ilog2();
        let (low, high) = keys.split_at_mut(keys.partition_point(|key| key & bit == 0));
        self.cut(low);
        self.cut(high);
    }

    fn sort_in_finer_grid(&self, keys: &mut [u64]) {
        let center = |key: u64| (self.extent_of)(key as u32).center();
        let grid = Grid::over(keys.iter().map(|&key| center(key)).fold(Extent::EMPTY, Extent::including));
        keys.iter_mut().for_each(|old| *old = key(grid.code(center(*old)), *old as u32));
        keys.sort_unstable();
    }
}
