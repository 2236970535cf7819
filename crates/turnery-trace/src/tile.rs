//! Painting one tile: each layer in turn from the front, and the backdrop through what they leave.

use std::sync::LazyLock;

use glam::{UVec2, Vec4};
use turnery_core::{color::encode_srgb_byte, draw::DrawList};

use crate::{
    layer::Layer,
    shade::Fragments,
    shadow::Shadows,
    sight::{EVERY_SAMPLE, Samples},
    veil::Veil,
};

/// The side of a tile, in pixels.
pub(crate) const TILE: usize = 32;
/// A tile also sees the first row and column of its neighbours, so that shadows are interpolated with no seam.
pub(crate) const SPAN: usize = TILE + 1;
/// Pixels in a tile and its apron.
pub(crate) const PIXELS: usize = SPAN * SPAN;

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
    /// The rows of the tile with this index and top left corner.
    pub fn paint(&mut self, list: &DrawList, layers: &[Layer], index: usize, corner: UVec2) -> [[[u8; 4]; TILE]; TILE] {
        self.pixels.clear();
        for layer in layers.iter().rev().filter(|layer| !layer.bins[index].is_empty()) {
            if !self.samples.look(layer, index, corner) {
                continue;
            }
            self.pixels.resize(PIXELS, Pixel::CLEAR);
            self.fragments.gather(layer, &self.samples, corner);
            self.fragments.light(layer, &mut self.shadows);
            self.fragments.finish(layer, |pixel, color, samples| self.pixels[pixel].add_behind(color, samples));
        }
        let table = &*SRGB;
        std::array::from_fn(|y| {
            let down = ((corner.y + y as u32) as f32 + 0.5) / list.size.y as f32;
            let backdrop = list.backdrop[0] + (list.backdrop[1] - list.backdrop[0]) * down;
            let mut row = [encode(backdrop, table); TILE];
            for (bytes, pixel) in row.iter_mut().zip(self.pixels.iter_mut().skip(y * SPAN)) {
                pixel.add_behind(backdrop, EVERY_SAMPLE);
                *bytes = encode(pixel.color, table);
            }
            row
        })
    }
}

const SRGB_STEPS: usize = 1 << 14;
static SRGB: LazyLock<[u8; SRGB_STEPS]> =
    LazyLock::new(|| std::array::from_fn(|step| encode_srgb_byte(step as f32 / (SRGB_STEPS - 1) as f32)));

/// From premultiplied linear light to sRGB bytes with straight alpha.
#[inline]
fn encode(color: Vec4, table: &[u8; SRGB_STEPS]) -> [u8; 4] {
    if color.w < 0.5 / 255.0 {
        return [0; 4];
    }
    let straight = (color / color.w).with_w(color.w).max(Vec4::ZERO).min(Vec4::ONE);
    // Adding 2^23 leaves a small number's nearest integer in the low bits.
    let steps = straight * Vec4::splat((SRGB_STEPS - 1) as f32).with_w(255.0) + 8_388_608.0;
    let [red, green, blue, alpha] = steps.to_array().map(|step| step.to_bits() as usize % SRGB_STEPS);
    [table[red], table[green], table[blue], alpha as u8]
}
