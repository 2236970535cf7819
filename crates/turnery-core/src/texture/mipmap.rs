//! Mipmaps, averaged in linear light. Both back ends sample these same levels.

use glam::Vec4;
use rayon::prelude::*;

use super::{Encoding, Texels};
use crate::color::{decode_srgb, encode_srgb_byte};

pub(super) fn smaller_levels(full: &Texels, encoding: Encoding) -> Vec<Texels> {
    let mut levels: Vec<Texels> = Vec::new();
    loop {
        let last = levels.last().unwrap_or(full);
        if last.width == 1 && last.height == 1 {
            return levels;
        }
        levels.push(halve(last, encoding));
    }
}

/// The source texels under one texel of a halved side, with their weights. An odd side needs three.
fn footprint(index: u32, source_side: u32) -> [(usize, f32); 3] {
    let first = 2 * index as usize;
    if source_side == 1 {
        return [(0, 1.0), (0, 0.0), (0, 0.0)];
    }
    if source_side.is_multiple_of(2) {
        return [(first, 0.5), (first + 1, 0.5), (first, 0.0)];
    }
    let (half, index, side) = ((source_side / 2) as f32, index as f32, source_side as f32);
    [(first, (half - index) / side), (first + 1, half / side), (first + 2, (index + 1.0) / side)]
}

fn halve(source: &Texels, encoding: Encoding) -> Texels {
    let to_unit = |byte: usize| byte as f32 / 255.0;
    let to_byte = |unit: f32| (unit * 255.0 + 0.5) as u8;
    let is_color = encoding == Encoding::Srgb;
    let decode: [f32; 256] =
        std::array::from_fn(|byte| if is_color { decode_srgb(to_unit(byte)) } else { to_unit(byte) });
    let encode = |linear| if is_color { encode_srgb_byte(linear) } else { to_byte(linear) };

    let (width, height) = ((source.width / 2).max(1), (source.height / 2).max(1));
    let mut rgba = vec![[0; 4]; width as usize * height as usize];
    rgba.par_chunks_mut(width as usize).enumerate().for_each(|(y, row)| {
        let source_rows = footprint(y as u32, source.height);
        for (x, texel) in row.iter_mut().enumerate() {
            let mut sum = Vec4::ZERO;
            for (source_y, y_weight) in source_rows.into_iter().filter(|row| row.1 > 0.0) {
                for (source_x, x_weight) in
                    footprint(x as u32, source.width).into_iter().filter(|column| column.1 > 0.0)
                {
                    let [r, g, b, a] = source.rgba[source_y * source.width as usize + source_x].map(usize::from);
                    sum += Vec4::new(decode[r], decode[g], decode[b], to_unit(a)) * (x_weight * y_weight);
                }
            }
            *texel = [encode(sum.x), encode(sum.y), encode(sum.z), to_byte(sum.w)];
        }
    });
    Texels { width, height, rgba }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: [u8; 4] = [255; 4];
    const BLACK: [u8; 4] = [0, 0, 0, 255];

    #[test]
    fn black_and_white_average_to_half_the_light() {
        let stripes = Texels { width: 2, height: 1, rgba: vec![BLACK, WHITE] };
        assert_eq!(smaller_levels(&stripes, Encoding::Srgb)[0].rgba, [[188, 188, 188, 255]]);
        assert_eq!(smaller_levels(&stripes, Encoding::Linear)[0].rgba, [[128, 128, 128, 255]]);
    }

    #[test]
    fn an_odd_side_loses_no_texel() {
        let stripes = Texels { width: 3, height: 1, rgba: vec![BLACK, BLACK, WHITE] };
        assert_eq!(smaller_levels(&stripes, Encoding::Linear)[0].rgba, [[85, 85, 85, 255]]);
    }
}
