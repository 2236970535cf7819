//! Reading a texture as a GPU's sampler does: trilinear, and anisotropic up to 16 times.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use turnery_core::{
    color::decode_srgb,
    facade::Facade,
    material::{Map, Wrap},
    texture::{Encoding, Texels},
};

const MOST_TAPS: f32 = 16.0;

/// Texture coordinates, with their change from one pixel to the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    pub uv: Vec2,
    pub dx: Vec2,
    pub dy: Vec2,
}

/// The value of each byte, by [`Encoding`].
static DECODED: LazyLock<[[f32; 256]; 2]> = LazyLock::new(|| {
    [std::array::from_fn(|byte| decode_srgb(byte as f32 / 255.0)), std::array::from_fn(|byte| byte as f32 / 255.0)]
});

pub(super) struct Sampler<'a> {
    map: &'a Map,
    smaller_levels: &'a [Texels],
    decoded: &'static [f32; 256],
}

impl<'a> Sampler<'a> {
    pub fn new(map: &'a Map, encoding: Encoding) -> Self {
        Self { map, smaller_levels: map.texture.data().smaller_levels(encoding), decoded: &DECODED[encoding as usize] }
    }

    /// The texels along each side of the first level.
    pub fn size(&self) -> Vec2 {
        let texels = self.level(0);
        Vec2::new(texels.width as f32, texels.height as f32)
    }

    /// The mean over a pixel's footprint.
    pub fn read(&self, Footprint { uv, dx, dy }: Footprint) -> Vec4 {
        let (across, down) = ((dx * self.size()).length(), (dy * self.size()).length());
        let (axis, long, short) = if across > down { (dx, across, down) } else { (dy, down, across) };
        if long <= 1.0 || !long.is_finite() {
            return self.bilinear(self.level(0), uv, self.map.nearest);
        }
        let ratio = (long / short.max(1.0)).min(MOST_TAPS);
        let (level, taps) = ((long / ratio).log2().min(self.smaller_levels.len() as f32), (ratio + 0.8) as i32);
        let (finer, blend) = (level as usize, level - (level as usize) as f32);
        // The taps' own width makes up the rest of the footprint's length.
        let step = axis * (1.0 - ratio.recip()) / (taps - 1).max(1) as f32;
        let sum = |level: usize| {
            let place = |tap: i32| uv + step * (tap as f32 - (taps - 1) as f32 / 2.0);
            (0..taps).map(|tap| self.bilinear(self.level(level), place(tap), false)).sum::<Vec4>()
        };
        (if blend > 0.0 { sum(finer).lerp(sum(finer + 1), blend) } else { sum(finer) }) / taps as f32
    }

    fn level(&self, level: usize) -> &'a Texels {
        level.checked_sub(1).map_or(&self.map.texture.data().texels, |index| &self.smaller_levels[index])
    }

    #[inline]
    fn bilinear(&self, texels: &Texels, uv: Vec2, nearest: bool) -> Vec4 {
        // v runs up the image, and its rows run down.
        let ([left, right], across) = neighbours(uv.x, texels.width, self.map.wrap[0]);
        let ([top, bottom], down) = neighbours(1.0 - uv.y, texels.height, self.map.wrap[1]);
        let texel = |x: usize, y: usize| {
            let [red, green, blue, alpha] = texels.rgba[y * texels.width as usize + x];
            let decoded = |byte| self.decoded[usize::from(byte)];
            Vec4::new(decoded(red), decoded(green), decoded(blue), f32::from(alpha) * (1.0 / 255.0))
        };
        if nearest {
            return texel(if across < 0.5 { left } else { right }, if down < 0.5 { top } else { bottom });
        }
        let row = |y| texel(left, y).lerp(texel(right, y), across);
        row(top).lerp(row(bottom), down)
    }
}

/// The two texels on either side of a coordinate, and the second one's share.
#[inline]
fn neighbours(coordinate: f32, side: u32, wrap: Wrap) -> ([usize; 2], f32) {
    let (place, side) = ((coordinate * side as f32 - 0.5).clamp(-1e15, 1e15), i64::from(side));
    let first = place as i64 - i64::from(place < (place as i64) as f32);
    let wrapped = |index: i64| match wrap {
        _ if (0..side).contains(&index) => index,
        Wrap::Repeat => index.rem_euclid(side),
        Wrap::Mirror => index.rem_euclid(2 * side).min((-1 - index).rem_euclid(2 * side)),
        Wrap::Clamp => index.clamp(0, side - 1),
    };
    ([wrapped(first) as usize, wrapped(first + 1) as usize], place - first as f32)
}

#[cfg(test)]
mod tests {
    use turnery_core::texture::Texture;

    use super::*;

    #[test]
    fn texels_past_an_edge_repeat_mirror_or_clamp() {
        assert_eq!(neighbours(-0.25, 4, Wrap::Repeat), ([2, 3], 0.5));
        assert_eq!(neighbours(-0.25, 4, Wrap::Mirror), ([1, 0], 0.5));
        assert_eq!(neighbours(1.25, 4, Wrap::Clamp), ([3, 3], 0.5));
    }

    #[test]
    fn a_long_footprint_blurs_stripes_only_if_it_lies_across_them() {
        let stripes: Vec<u8> = (0..64 * 64).flat_map(|texel| [if texel % 2 == 0 { 255 } else { 0 }; 4]).collect();
        let map = Map::new(Texture::from_rgba(64, 64, &stripes).unwrap());
        let read = |dx: Vec2| {
            let footprint = Footprint { uv: Vec2::splat(32.5 / 64.0), dx: dx / 8.0, dy: dx.perp() / 64.0 };
            Sampler::new(&map, Encoding::Linear).read(footprint).x
        };
        assert_eq!((read(Vec2::Y), read(Vec2::X)), (1.0, 0.5));
    }
}
