//! A copy of a mesh's corners, laid out leaf by leaf for single rays.
//!
//! A lone ray waits mostly for memory. With this copy a leaf costs one wait, which begins early, and not two in turn.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::{TriangleTree, pages::roomy_vec, simd::Lanes};

/// Nine coordinates, and the triangle's number.
const ROWS: usize = 10;
/// Flipped in each number, which would otherwise be a denormal float in a spare lane, and stall some processors.
const NUMBER_FLIP: u32 = 1 << 30;

/// A leaf's range of this holds [`ROWS`] rows in turn, each with a word for every triangle of the leaf.
pub(crate) struct Corners(Vec<[u32; ROWS]>);

impl Corners {
    pub(crate) fn new(tree: &TriangleTree, positions: &[Vec3]) -> Self {
        // One more, since eight lanes are read however short a row is.
        let length = tree.triangles.len() + 1;
        let mut words = roomy_vec(length);
        words.par_extend(rayon::iter::repeat_n([0; ROWS], length).with_min_len(1 << 15));
        let mut leaves: Vec<_> = tree.bvh.leaves().collect();
        leaves.par_sort_unstable_by_key(|leaf| leaf.items().start);
        let mut rest = words.as_mut_slice();
        let mut block_of = |leaf: Range<usize>| (rest.split_off_mut(..leaf.len()).unwrap_or_default(), leaf.start);
        let blocks: Vec<_> = leaves.into_iter().map(|leaf| block_of(leaf.items())).collect();
        blocks.into_par_iter().with_min_len(1 << 12).for_each(|(block, first)| {
            let (count, rows) = (block.len(), block.as_flattened_mut());
            for (lane, &[a, b, c, number]) in tree.triangles[first..][..count].iter().enumerate() {
                let corners = [a, b, c].map(|vertex| positions[vertex as usize].to_array());
                for (row, coordinate) in corners.as_flattened().iter().enumerate() {
                    rows[row * count + lane] = coordinate.to_bits();
                }
                rows[9 * count + lane] = number ^ NUMBER_FLIP;
            }
        });
        Self(words)
    }

    /// One item for each place in the tree's order, to fetch ahead.
    pub(super) fn items(&self) -> &[[u32; ROWS]] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn leaf(&self, items: Range<usize>) -> Leaf<'_> {
        let count = items.len().min(8);
        Leaf { rows: &self.0.as_flattened()[ROWS * items.start..][..ROWS * count + 8], count }
    }
}

/// One to eight triangles.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    rows: &'a [u32],
    pub count: usize,
}

impl Leaf<'_> {
    /// The x, y and z of one corner of each triangle. Spare lanes hold anything.
    #[inline(always)]
    pub(super) fn corner<L: Lanes>(self, corner: usize) -> [L; 3] {
        [self.row(3 * corner), self.row(3 * corner + 1), self.row(3 * corner + 2)]
    }

    #[inline(always)]
    fn row<L: Lanes>(self, row: usize) -> L {
        L::load(bytemuck::cast_ref(self.rows[row * self.count..].first_chunk().unwrap_or(&[0_u32; 8])))
    }

    /// One triangle's number in the mesh, and its corners.
    #[inline(always)]
    pub(super) fn triangle(self, lane: usize) -> (u32, [DVec3; 3]) {
        let word = |row: usize| self.rows[row * self.count + lane];
        let coordinate = |row: usize| f64::from(f32::from_bits(word(row)));
        let corner = |row: usize| DVec3::new(coordinate(row), coordinate(row + 1), coordinate(row + 2));
        (word(9) ^ NUMBER_FLIP, [corner(0), corner(3), corner(6)])
    }
}
