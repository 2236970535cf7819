//! The signed distance field of a glyph.

use glam::{UVec2, Vec2};

use super::built_in::{crossing, sides};
use crate::material::Alpha;

/// Texels to the height of a capital.
pub(super) const RESOLUTION: f32 = 40.0;

pub(super) struct Field {
    /// Its bottom left corner, in texels from the pen. The ink begins [`Alpha::SPREAD`] inside each edge.
    pub origin: Vec2,
    pub size: UVec2,
    /// Rows from the bottom; above half is ink.
    pub alpha: Vec<u8>,
}

impl Field {
    /// With `resolution` texels to the height of a capital. `None` for a glyph with no ink.
    pub fn new(contours: &[Vec<Vec2>], resolution: f32) -> Option<Self> {
        let corners = || contours.iter().flatten().map(|&point| point * resolution);
        let origin = corners().reduce(Vec2::min)?.floor() - Alpha::SPREAD;
        let size = (corners().reduce(Vec2::max)?.ceil() + Alpha::SPREAD - origin).as_uvec2();
        let to_texels = |point: Vec2| point * resolution - origin - 0.5;
        let outline = contours.iter().flat_map(|contour| sides(contour));
        let outline: Vec<(Vec2, Vec2)> = outline.map(|(from, to)| (to_texels(from), to_texels(to))).collect();

        let width = size.x as usize;
        let mut squared = vec![Alpha::SPREAD * Alpha::SPREAD; width * size.y as usize];
        let mut is_past_side = vec![false; squared.len()];
        for &(from, to) in &outline {
            let low = (from.min(to) - Alpha::SPREAD).ceil().as_uvec2();
            let high = (from.max(to) + Alpha::SPREAD + 1.0).as_uvec2().min(size);
            let (side, inverse) = (to - from, (to - from).length_squared().max(1e-12).recip());
            for y in low.y..high.y {
                let row = y as usize * width;
                for (nearest, x) in squared[row..][low.x as usize..high.x as usize].iter_mut().zip(low.x as i32..) {
                    let offset = Vec2::new(x as f32, y as f32) - from;
                    let along = (offset.dot(side) * inverse).clamp(0.0, 1.0);
                    *nearest = nearest.min((offset - side * along).length_squared());
                }
                if let Some(x) = crossing((from, to), y as f32) {
                    is_past_side[row + x as usize + 1] ^= true;
                }
            }
        }
        // Each row crosses the outline an even number of times, so the sign carries over from row to row.
        let mut sign = -1.0;
        let encode = |(squared, is_past_side): (f32, bool)| {
            sign = if is_past_side { -sign } else { sign };
            (128.0 + sign * squared.sqrt() * (127.5 / Alpha::SPREAD)) as u8
        };
        Some(Self { origin, size, alpha: squared.into_iter().zip(is_past_side).map(encode).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::{super::built_in::Typeface, *};

    #[test]
    fn the_field_of_a_bar_is_the_distance_to_its_rectangle() {
        let glyph = Typeface::Sans.glyph('I');
        let (field, corners) = (Field::new(&glyph.contours(1.0), RESOLUTION).unwrap(), glyph.contours(1.0).concat());
        let [low, high] = [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().reduce(pick).unwrap() * RESOLUTION);
        for (index, &alpha) in (0..).zip(&field.alpha) {
            let point = field.origin + UVec2::new(index % field.size.x, index / field.size.x).as_vec2() + 0.5;
            let beyond = (low - point).max(point - high);
            let outside = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0);
            assert!((f32::from(alpha) - 255.0 * (0.5 - outside / 16.0).max(0.0)).abs() < 0.6);
        }
    }
}
