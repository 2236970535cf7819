//! A picture's tiles, and sharing them out among the cores.

use std::sync::{Mutex, PoisonError};

use glam::{DVec2, UVec2, Vec4};
use rayon::prelude::*;

use crate::{
    layer::Layer,
    tile::{Painter, TILE, Tile},
};

/// The tiles of a picture, counted row by row.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    /// In pixels.
    pub size: UVec2,
    /// The tiles along each side.
    sides: UVec2,
}

impl Tiling {
    pub fn new(size: UVec2) -> Self {
        Self { size, sides: size.map(|side| side.div_ceil(TILE as u32)) }
    }

    pub fn count(&self) -> usize {
        self.sides.element_product() as usize
    }

    /// A tile's top left pixel.
    pub fn corner(&self, tile: usize) -> UVec2 {
        UVec2::new(tile as u32 % self.sides.x, tile as u32 / self.sides.x) * TILE as u32
    }

    /// Each tile that a rectangle of pixels touches, apron included, and its corner.
    pub fn under(self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = (usize, UVec2)> {
        let first = ((low - 1.0) / TILE as f64).as_uvec2();
        let end = (high / TILE as f64 + 1.0).as_uvec2().min(self.sides);
        let tile = move |x, y| ((y * self.sides.x + x) as usize, UVec2::new(x, y) * TILE as u32);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| tile(x, y)))
    }

    /// A tile, and the eight that touch it.
    pub fn around(self, tile: usize) -> impl Iterator<Item = usize> {
        let corner = self.corner(tile).as_dvec2();
        self.under([corner, corner + TILE as f64]).map(|(tile, _)| tile)
    }

    /// Paints the tiles that an iterator gives, on all cores. It is asked for each only when a core is free.
    pub fn paint_each(
        &self,
        layers: &[Layer],
        backdrop: [Vec4; 2],
        tiles: impl Iterator<Item = usize> + Send,
        keep: impl Fn(usize, &Tile) + Sync,
    ) {
        let tiles = Mutex::new(tiles);
        let next = || tiles.lock().unwrap_or_else(PoisonError::into_inner).next();
        (0..rayon::current_num_threads().min(self.count())).into_par_iter().with_max_len(1).for_each(|_| {
            let mut painter = Painter::default();
            while let Some(tile) = next() {
                turnery_core::interruption::checkpoint();
                keep(tile, &painter.paint(layers, backdrop, self, tile));
            }
        });
    }

    /// As [`Self::paint_each`], into the picture's pixels.
    pub fn paint(
        &self,
        pixels: &mut [[u8; 4]],
        layers: &[Layer],
        backdrop: [Vec4; 2],
        tiles: impl Iterator<Item = usize> + Send,
    ) {
        let width = self.size.x as usize;
        let bands: Vec<_> = pixels.chunks_mut(width * TILE).map(Mutex::new).collect();
        self.paint_each(layers, backdrop, tiles, |tile, painted| {
            let corner = self.corner(tile).as_usizevec2();
            let mut band = bands[corner.y / TILE].lock().unwrap_or_else(PoisonError::into_inner);
            let visible = TILE.min(width - corner.x);
            for (row, painted) in band.chunks_mut(width).zip(painted) {
                row[corner.x..][..visible].copy_from_slice(&painted[..visible]);
            }
        });
    }
}
