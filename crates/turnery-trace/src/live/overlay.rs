//! One layer's text and controls on a clear ground, kept for as long as they do not change.

use std::sync::OnceLock;

use glam::{UVec2, Vec4};

use super::change::signatures;
use crate::{
    layer::Layer,
    srgb::SRGB,
    tile::Tile,
    tiling::{TILE, Tiling},
};

#[derive(Default)]
pub(super) struct Overlay {
    tiles: Vec<Kept>,
}

#[derive(Default)]
struct Kept {
    signature: u64,
    pixels: OnceLock<Box<Tile>>,
}

impl Overlay {
    /// To be called when anything but the controls themselves has changed.
    pub fn forget(&mut self) {
        self.tiles.clear();
    }

    /// Paints the tiles that have changed, and lays all of them over a picture.
    pub fn draw(&mut self, controls: Layer, size: UVec2, picture: &mut [[u8; 4]]) {
        let tiling = Tiling::new(size);
        self.tiles.resize_with(tiling.count(), Kept::default);
        for (kept, signature) in self.tiles.iter_mut().zip(signatures(&controls, tiling)) {
            if kept.signature != signature {
                *kept = Kept { signature, pixels: OnceLock::new() };
            }
        }
        let is_due = |&tile: &usize| !controls.bins[tile].is_empty() && self.tiles[tile].pixels.get().is_none();
        let due: Vec<_> = (0..tiling.count()).filter(is_due).collect();
        tiling.paint_each(&[controls], [Vec4::ZERO; 2], due.into_iter(), |tile, painted| {
            self.tiles[tile].pixels.get_or_init(|| Box::new(*painted));
        });

        let (srgb, width) = (&*SRGB, size.x as usize);
        for (tile, kept) in self.tiles.iter().enumerate() {
            let Some(painted) = kept.pixels.get() else { continue };
            let corner = tiling.corner(tile).as_usizevec2();
            for (row, painted) in picture.chunks_mut(width).skip(corner.y).zip(painted.iter()) {
                for (back, &front) in row[corner.x..].iter_mut().take(TILE).zip(painted) {
                    *back = srgb.over(front, *back);
                }
            }
        }
    }
}
