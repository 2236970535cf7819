//! Painting one tile: each layer in turn from the front, and the backdrop through what they leave.

use glam::{Vec3A, Vec4};

use crate::{
    layer::Layer,
    shade::Fragments,
    shadow::Shadows,
    sight::{EVERY_SAMPLE, Samples},
    srgb::SRGB,
    tiling::{PIXELS, SPAN, TILE, Tiling},
    veil::Veil,
};

/// Rows of sRGB bytes with straight alpha.
pub(crate) type Tile = [[[u8; 4]; TILE]; TILE];

/// What has been blended so far, front to back.
#[derive(Clone, Copy)]
struct Pixel {
    /// Premultiplied.
    color: Vec4,
    veil: Veil,
}

/// A tile's pixels.
#[derive(Default)]
struct Canvas {
    pixels: Vec<Pixel>,
    /// Once the tile has met glass, a veil for each of red, green and blue. The pixel's own is then for its alpha.
    tints: Vec<[Veil; 3]>,
}

impl Canvas {
    /// Puts a premultiplied colour behind the samples whose bits are set. Glass has an opacity to each colour.
    #[inline]
    fn add_behind(&mut self, pixel: usize, color: Vec4, samples: u8, glass: Option<Vec3A>) {
        if glass.is_some() && self.tints.is_empty() {
            self.tints.extend(self.pixels.iter().map(|pixel| [pixel.veil; 3]));
        }
        let Pixel { color: sum, veil } = &mut self.pixels[pixel];
        let Some(tints) = self.tints.get_mut(pixel) else { return *sum += color * veil.thicken(samples, color.w) };
        let opacity = glass.unwrap_or(Vec3A::splat(color.w));
        let (alpha, shares) =
            (opacity.element_sum() / 3.0, [0, 1, 2].map(|it| tints[it].thicken(samples, opacity[it])));
        *sum += color.with_w(alpha) * Vec3A::from(shares).extend(veil.thicken(samples, alpha));
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Painter {
    samples: Samples,
    fragments: Fragments,
    shadows: Shadows,
    canvas: Canvas,
}

impl Painter {
    /// `backdrop` is the colour at the top of the picture, and at the bottom.
    pub fn paint(&mut self, layers: &[Layer], backdrop: [Vec4; 2], tiling: &Tiling, tile: usize) -> Tile {
        let corner = tiling.corner(tile);
        self.canvas.pixels.clear();
        self.canvas.tints.clear();
        for layer in layers.iter().rev().filter(|layer| !layer.bins[tile].is_empty()) {
            if !self.samples.look(layer, tile, corner) {
                continue;
            }
            self.canvas.pixels.resize(PIXELS, Pixel { color: Vec4::ZERO, veil: Veil::NONE });
            self.fragments.gather(layer, &self.samples, corner);
            self.fragments.light(layer, &mut self.shadows);
            self.fragments
                .finish(layer, |pixel, color, samples, glass| self.canvas.add_behind(pixel, color, samples, glass));
        }
        let srgb = &*SRGB;
        std::array::from_fn(|y| {
            let down = ((corner.y + y as u32) as f32 + 0.5) / tiling.size.y as f32;
            let backdrop = backdrop[0] + (backdrop[1] - backdrop[0]) * down;
            let mut row = [srgb.encode(backdrop); TILE];
            for (bytes, pixel) in row.iter_mut().zip(y * SPAN..self.canvas.pixels.len()) {
                self.canvas.add_behind(pixel, backdrop, EVERY_SAMPLE, None);
                *bytes = srgb.encode(self.canvas.pixels[pixel].color);
            }
            row
        })
    }
}
