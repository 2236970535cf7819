//! Sharing a picture's tiles out among the cores.

use std::sync::{Mutex, PoisonError};

use glam::Vec4;
use rayon::prelude::*;

use crate::{
    layer::Layer,
    tile::{Painter, Tile},
    tiling::{TILE, Tiling},
};

impl Tiling {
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
