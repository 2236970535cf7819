//! Stretching a small picture over a large one, bilinearly.

use glam::UVec2;
use rayon::prelude::*;

/// Rows of the large picture that one thread makes at a time.
const BAND: usize = 64;

/// Two neighbours in the small picture, and the second one's weight out of 256.
#[derive(Clone, Copy)]
struct Between {
    first: usize,
    second: usize,
    weight: u16,
}

fn places(small: u32, large: u32) -> Vec<Between> {
    let place = |index: u32| {
        let at = ((index as f32 + 0.5) * small as f32 / large as f32 - 0.5).clamp(0.0, (small - 1) as f32);
        let first = at as usize;
        Between { first, second: (first + 1).min(small as usize - 1), weight: (at.fract() * 256.0) as u16 }
    };
    (0..large).map(place).collect()
}

/// Blends two channels at a time, each with a byte of room above it.
#[inline]
fn blend(first: [u8; 4], second: [u8; 4], weight: u32) -> [u8; 4] {
    const EVEN: u32 = 0x00ff_00ff;
    let (first, second) = (u32::from_ne_bytes(first), u32::from_ne_bytes(second));
    let pair = |first: u32, second: u32| (first & EVEN) * (256 - weight) + (second & EVEN) * weight + 0x0080_0080;
    (pair(first, second) >> 8 & EVEN | pair(first >> 8, second >> 8) & !EVEN).to_ne_bytes()
}

pub(super) fn enlarge(small: &[[u8; 4]], small_size: UVec2, large: &mut [[u8; 4]], large_size: UVec2) {
    let (columns, rows) = (places(small_size.x, large_size.x), places(small_size.y, large_size.y));
    let width = columns.len();
    large.par_chunks_mut(BAND * width).zip(rows.par_chunks(BAND)).for_each(|(band, rows)| {
        let (top, bottom) = (rows[0].first, rows[rows.len() - 1].second);
        let mut widened = Vec::with_capacity((bottom + 1 - top) * width);
        for row in small.chunks(small_size.x as usize).take(bottom + 1).skip(top) {
            widened.extend(columns.iter().map(|at| blend(row[at.first], row[at.second], at.weight.into())));
        }
        let bytes_of = |row: usize| widened[(row - top) * width..][..width].as_flattened();
        for (row, at) in band.chunks_mut(width).zip(rows) {
            let pairs = bytes_of(at.first).iter().zip(bytes_of(at.second));
            for (byte, (&above, &below)) in row.as_flattened_mut().iter_mut().zip(pairs) {
                *byte = ((u16::from(above) * (256 - at.weight) + u16::from(below) * at.weight + 128) >> 8) as u8;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_stays_a_ramp_between_the_centres_of_its_pixels() {
        let small: Vec<_> = (0..40).flat_map(|y| (0..3).map(move |x| [80 * x, 4 * y, 7, 255])).collect();
        let mut large = vec![[0; 4]; 6 * 80];
        enlarge(&small, UVec2::new(3, 40), &mut large, UVec2::new(6, 80));
        for (y, row) in (0..).zip(large.chunks(6)) {
            let green = (2 * y - 1_i32).clamp(0, 156) as u8;
            assert_eq!(row, [0, 20, 60, 100, 140, 160].map(|red| [red, green, 7, 255]));
        }
    }
}
