//! Painting one tile: each layer in turn from the front, and the backdrop through what they leave.

use glam::Vec4;

use crate::{
    layer::Layer,
    shade::Fragments,
    shadow::Shadows,
    sight::{EVERY_SAMPLE, Samples},
    srgb::SRGB,
    tiling::Tiling,
    veil::Veil,
};

/// The side of a tile, in pixels.
pub(crate) const TILE: usize = 32;
/// A tile also sees the first row and column of its neighbours, so that shadows are interpolated with no seam.
pub(crate) const SPAN: usize = TILE + 1;
/// Pixels in a tile and its apron.
pub(crate) const PIXELS: usize = SPAN * SPAN;

/// Rows of sRGB bytes with straight alpha.
pub(crate) type Tile = [[[u8; 4]; TILE]; TILE];

/// What has been blended so far, front to back.
#[derive(Clone, Copy)]
struct Pixel {
    /// Premultiplied.
    color: Vec4,
    veil: Veil,
}

impl Pixel {
    const CLEAR: Self = Self { color: Vec4::ZERO, veil: Veil::NONE };

    /// Puts a premultiplied colour behind the samples whose bits are set.
    #[inline]
    fn add_behind(&mut self, color: Vec4, samples: u8) {
        self.color += color * self.veil.thicken(samples, color.w);
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Painter {
    samples: Samples,
    fragments: Fragments,
    shadows: Shadows,
    pixels: Vec<Pixel>,
}

impl Painter {
    /// `backdrop` is the colour at the top of the picture, and at the bottom.
    pub fn paint(&mut self, layers: &[Layer], backdrop: [Vec4; 2], tiling: &Tiling, tile: usize) -> Tile {
        let corner = tiling.corner(tile);
        self.pixels.clear();
        for layer in layers.iter().rev().filter(|layer| !layer.bins[tile].is_empty()) {
            if !self.samples.look(layer, tile, corner) {
                continue;
            }
            self.pixels.resize(PIXELS, Pixel::CLEAR);
            self.fragments.gather(layer, &self.samples, corner);
            self.fragments.light(layer, &mut self.shadows);
            self.fragments.finish(layer, |pixel, color, samples| self.pixels[pixel].add_behind(color, samples));
        }
        let srgb = &*SRGB;
        std::array::from_fn(|y| {
            let down = ((corner.y + y as u32) as f32 + 0.5) / tiling.size.y as f32;
            let backdrop = backdrop[0] + (backdrop[1] - backdrop[0]) * down;
            let mut row = [srgb.encode(backdrop); TILE];
            for (bytes, pixel) in row.iter_mut().zip(self.pixels.iter_mut().skip(y * SPAN)) {
                pixel.add_behind(backdrop, EVERY_SAMPLE);
                *bytes = srgb.encode(pixel.color);
            }
            row
        })
    }
}
