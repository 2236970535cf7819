//! A colour emoji as a silhouette and the colours within it, so that it can be drawn as any glyph is.

use std::{
    collections::{BTreeMap, VecDeque},
    io::Cursor,
};

use glam::{IVec2, Vec2, ivec2};
use png::{ColorType, Decoder, Transformations};

use crate::{Glyph, Picture, outline};

const LONGEST_SIDE: u32 = 512;
/// The alpha at the edge of a silhouette. No pixel has exactly this.
const EDGE: f32 = 127.5;

/// Rows from the bottom.
struct Bitmap {
    size: IVec2,
    rgba: Vec<[u8; 4]>,
}

/// The glyph that a PNG file shows. Its top left corner is `corner` pixels from the pen.
pub(crate) fn glyph(png: &[u8], corner: IVec2, resolution: f32) -> Option<Glyph> {
    let bitmap = Bitmap::decode(png)?;
    let origin = corner - IVec2::Y * bitmap.size.y;
    let mut polygons = bitmap.silhouette();
    polygons.iter_mut().flatten().for_each(|point| *point = (*point + origin.as_vec2()) / resolution);
    let picture = Picture { resolution, origin, width: bitmap.size.x as u32, pixels: bitmap.spread_colors() };
    let is_sound = polygons.iter().flatten().copied().all(outline::is_in_reach);
    is_sound.then(|| Glyph { contours: outline::merge(&polygons), picture: Some(picture) })
}

impl Bitmap {
    fn decode(png: &[u8]) -> Option<Self> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok().filter(|it| it.info().width.max(it.info().height) <= LONGEST_SIDE)?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let frame = reader.next_frame(&mut bytes).ok()?;
        let rows = bytes[..frame.buffer_size()].chunks(frame.line_size).rev();
        let rgba = match frame.color_type {
            ColorType::Rgba => rows.flat_map(|row| row.as_chunks().0).copied().collect(),
            ColorType::GrayscaleAlpha => rows.flat_map(|row| row.as_chunks().0).map(|&[v, a]| [v, v, v, a]).collect(),
            _ => return None,
        };
        Some(Self { size: ivec2(frame.width as i32, frame.height as i32), rgba })
    }

    fn index(&self, pixel: IVec2) -> Option<usize> {
        (pixel.min_element() >= 0 && pixel.cmplt(self.size).all()).then(|| (pixel.y * self.size.x + pixel.x) as usize)
    }

    /// Positive within the silhouette.
    fn depth(&self, pixel: IVec2) -> f32 {
        self.index(pixel).map_or(0.0, |index| self.rgba[index][3].into()) - EDGE
    }

    /// Where it is half opaque, in pixels, by marching squares.
    fn silhouette(&self) -> Vec<Vec<Vec2>> {
        // A crossing is named by the pixel inside it and the pixel outside.
        let mut next = BTreeMap::new();
        for square in (-1..self.size.y).flat_map(|y| (-1..self.size.x).map(move |x| ivec2(x, y))) {
            let corner = |turn: usize| square + [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y][turn % 4];
            let is_inside = |turn: usize| self.depth(corner(turn)) > 0.0;
            let crossing = |inside: usize, outside: usize| [corner(inside), corner(outside)].map(<[i32; 2]>::from);
            for exit in (0..4).filter(|&turn| is_inside(turn) && !is_inside(turn + 1)) {
                let entry = (exit + 2..).find(|&turn| is_inside(turn)).expect("the corner of the exit is inside");
                next.insert(crossing(exit, exit + 1), crossing(entry, entry - 1));
            }
        }
        let position = |crossing: [[i32; 2]; 2]| {
            let [inside, outside] = crossing.map(IVec2::from);
            let share = self.depth(inside) / (self.depth(inside) - self.depth(outside));
            inside.as_vec2().lerp(outside.as_vec2(), share) + 0.5
        };
        let mut polygons = Vec::new();
        while let Some((_, second)) = next.pop_first() {
            polygons.push(std::iter::successors(Some(second), |from| next.remove(from)).map(position).collect());
        }
        polygons
    }

    /// Clear pixels take the colour of an opaque one nearby, or filtering would darken the edge.
    fn spread_colors(&self) -> Vec<[u8; 3]> {
        let mut colors: Vec<_> =
            self.rgba.iter().map(|&[r, g, b, a]| (f32::from(a) > EDGE).then_some([r, g, b])).collect();
        let pixels = (0..self.size.element_product()).map(|index| ivec2(index % self.size.x, index / self.size.x));
        let mut front: VecDeque<_> =
            pixels.zip(&colors).filter_map(|(pixel, color)| Some((pixel, (*color)?))).collect();
        while let Some((pixel, color)) = front.pop_front() {
            for neighbour in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| pixel + step) {
                if let Some(index) = self.index(neighbour).filter(|&index| colors[index].is_none()) {
                    colors[index] = Some(color);
                    front.push_back((neighbour, color));
                }
            }
        }
        colors.into_iter().map(Option::unwrap_or_default).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::outline::tests::ink_area;

    #[test]
    fn a_ring_keeps_its_area_its_hole_and_its_colours() {
        // Radii of 30 and 15 pixels; red above and blue below.
        let pixel = |index: i32| {
            let radius = (ivec2(index % 64, index / 64).as_vec2() - 31.5).length();
            let alpha = (255.0 * (8.0 - (radius - 22.5).abs()).clamp(0.0, 1.0)) as u8;
            match index / 64 {
                _ if alpha == 0 => [0; 4],
                ..32 => [255, 0, 0, alpha],
                _ => [0, 0, 255, alpha],
            }
        };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 64, 64);
        encoder.set_color(ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&(0..64 * 64).flat_map(pixel).collect::<Vec<_>>()).unwrap();

        let Glyph { contours, picture } = glyph(&file, ivec2(0, 64), 30.0).unwrap();
        assert_eq!(contours.len(), 2);
        assert!((ink_area(contours) - 0.75 * PI).abs() < 0.01);
        let colors = [ivec2(0, 63), ivec2(32, -9)].map(|corner| picture.as_ref().unwrap().color_at(corner));
        assert_eq!(colors, [[255, 0, 0], [0, 0, 255]]);
        assert_eq!(glyph(&file[..60], IVec2::ZERO, 30.0), None);
    }
}
