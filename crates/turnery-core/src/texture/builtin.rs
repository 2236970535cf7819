//! The built-in textures. Each tiles, and is made once, on first use.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};

use super::{Texels, Texture};

const SIDE: u32 = 512;
const BRICK: UVec2 = uvec2(128, 64);

impl Texture {
    /// Eight courses of four red bricks, in running bond.
    pub fn brick() -> Self {
        static TEXTURE: LazyLock<Texture> = LazyLock::new(|| paint(brick));
        TEXTURE.clone()
    }

    /// Eight by eight squares, near-white and grey, which take on the material's colour.
    pub fn checker() -> Self {
        static TEXTURE: LazyLock<Texture> = LazyLock::new(|| paint(checker));
        TEXTURE.clone()
    }

    /// Graph paper: eight by eight squares, each ruled into four by four.
    pub fn grid() -> Self {
        static TEXTURE: LazyLock<Texture> = LazyLock::new(|| paint(grid));
        TEXTURE.clone()
    }
}

/// `color` gives sRGB in 0..255.
fn paint(color: fn(UVec2) -> Vec3) -> Texture {
    let texel = |index: u32| color(uvec2(index % SIDE, index / SIDE)).extend(255.0).to_array().map(|part| part as u8);
    Texels { width: SIDE, height: SIDE, rgba: (0..SIDE * SIDE).map(texel).collect() }.into()
}

fn checker(texel: UVec2) -> Vec3 {
    Vec3::splat(if (texel / 64).element_sum().is_multiple_of(2) { 242.0 } else { 118.0 })
}

fn grid(texel: UVec2) -> Vec3 {
    let is_on_rule = |pitch: u32, width: u32| ((texel + width / 2) % pitch).min_element() < width;
    match (is_on_rule(64, 4), is_on_rule(16, 2)) {
        (true, _) => Vec3::new(66.0, 82.0, 108.0),
        (_, true) => Vec3::new(196.0, 205.0, 220.0),
        _ => Vec3::splat(248.0),
    }
}

/// A number in -0.5..0.5 that looks random.
fn scatter(cell: UVec2, seed: u32) -> f32 {
    let mix = |hash: u32, part: u32| (hash ^ hash >> 15 ^ part).wrapping_mul(0x2c1b_3c6d);
    ([cell.x, cell.y, 0, 0].into_iter().fold(mix(1, seed), mix) >> 8) as f32 / (1 << 24) as f32 - 0.5
}

/// Smooth noise in -0.5..0.5 whose blotches are `size` texels across, which must divide the texture's side.
fn noise(texel: UVec2, size: u32) -> f32 {
    let share = (texel % size).as_vec2() / size as f32;
    let share = share * share * (3.0 - 2.0 * share);
    let at = |x, y| scatter((texel / size + uvec2(x, y)) % (SIDE / size), size);
    let row = |y| at(0, y) + (at(1, y) - at(0, y)) * share.x;
    row(0) + (row(1) - row(0)) * share.y
}

fn brick(texel: UVec2) -> Vec3 {
    let bonded = texel.with_x((texel.x + texel.y / BRICK.y % 2 * BRICK.x / 2) % SIDE);
    let (which, half) = (bonded / BRICK, BRICK.as_vec2() / 2.0);
    let (grain, pits, blotches) = (scatter(texel, 0), noise(texel, 4), noise(texel, 32) + 0.6 * noise(texel, 16));

    // Texels inside the brick's edge, which is rounded at the corners and a little chipped.
    let from_middle = (bonded % BRICK).as_vec2() + 0.5 - half;
    let beyond = from_middle.abs() - half + 7.5;
    let depth = 4.0 - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0) + 1.6 * noise(texel, 8) + pits;

    let clay = Vec3::new(146.0, 62.0, 48.0).lerp(Vec3::new(190.0, 104.0, 70.0), 0.5 + scatter(which, 1));
    let bevel = (1.0 - depth / 4.0).clamp(0.0, 1.0) * (0.1 + 0.12 * (from_middle / half).dot(vec2(0.3, 1.0)));
    let clay = clay * (1.0 + 0.16 * scatter(which, 2) + 0.13 * blotches + 0.1 * pits + 0.09 * grain - bevel);
    let mortar =
        Vec3::new(200.0, 192.0, 178.0) * (1.0 + 0.12 * grain + 0.06 * pits - 0.06 * (depth + 2.5).clamp(0.0, 3.0));
    mortar.lerp(clay, (depth + 0.5).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_made_once() {
        assert!([Texture::brick, Texture::checker, Texture::grid].iter().all(|make| make() == make()));
    }

    #[test]
    fn bricks_change_no_more_across_the_edge_of_the_tile_than_between_other_bricks() {
        let step = |from: u32, to: u32, place: fn(u32, u32) -> UVec2| {
            (0..SIDE).map(|along| brick(place(from, along)).distance(brick(place(to, along)))).sum::<f32>()
        };
        for place in [uvec2, |y, x| uvec2(x, y)] {
            assert!(step(SIDE - 1, 0, place) < 1.3 * step(255, 256, place));
        }
    }
}
