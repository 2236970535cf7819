//! A picture's tiles.

use glam::{DVec2, UVec2, Vec2};

/// The side of a tile, in pixels.
pub(crate) const TILE: usize = 32;
/// A tile also sees the first row and column of its neighbours, so that shadows are interpolated with no seam.
pub(crate) const SPAN: usize = TILE + 1;
/// Pixels in a tile and its apron.
pub(crate) const PIXELS: usize = SPAN * SPAN;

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
}

/// A pixel's top left corner within its tile.
#[inline]
pub(crate) fn corner_of(pixel: usize) -> Vec2 {
    Vec2::new((pixel as u16 % SPAN as u16).into(), (pixel as u16 / SPAN as u16).into())
}
