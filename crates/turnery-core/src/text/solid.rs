//! Text with depth.

use glam::{DVec2, Vec2, Vec3};
use turnery_font::Ink;

use super::{
    built_in::{Typeface, crossing, sides},
    font::Font,
    layout::{Align, Style},
    rich::RichText,
};
use crate::{
    math::Aabb,
    mesh::Mesh,
    shape::{Builder, Vertex, fill, magnitude},
};

const DEPTH: f32 = 0.2;
/// The cosine of the greatest turn in an outline that is shaded as part of a curve.
const SMOOTH_TURN: f32 = 0.87;

impl Mesh {
    /// Solid letters, centred on the origin and facing +Z. Capitals are `height` high and a fifth of that deep.
    ///
    /// A newline starts another line. The fonts and their limits are those of a [`Label`](super::Label).
    pub fn text(text: &str, height: f32) -> Self {
        Self::text_with_font(text, height, &Font::default())
    }

    /// As [`Self::text`], with a font for the characters that are not built in.
    pub fn text_with_font(text: &str, height: f32, font: &Font) -> Self {
        Self::rich_text(&RichText::literal(text), height, font)
    }

    /// As [`Self::text_with_font`], for text with formulas and values in it.
    pub fn rich_text(text: &RichText, height: f32, font: &Font) -> Self {
        let (typeface, align) = (Typeface::Sans, Align::Center);
        let layout = Style { typeface, font, ink: Ink::Outline, align, width: f32::INFINITY }.lay_out_rich(text);
        let mut builder = Builder::default();
        for placed in layout.glyphs {
            let (mut contours, scale) = (placed.glyph.contours(), Vec2::new(placed.stretch, 1.0) * placed.scale);
            contours.iter_mut().flatten().for_each(|point| *point *= scale);
            let (outers, holes): (Vec<_>, Vec<_>) = contours.iter().partition(|contour| signed_area(contour) < 0.0);
            // In ® there is ink within a hole, so a hole belongs to the smallest outline around it.
            let owner = |hole: &[Vec2]| {
                let around = outers.iter().copied().filter(|outer| encloses(outer, hole[0]));
                around.max_by(|a, b| signed_area(a).total_cmp(&signed_area(b)))
            };
            for &outer in &outers {
                let own_holes = holes.iter().copied().filter(|hole| owner(hole) == Some(outer));
                add_faces(&mut builder, outer, own_holes, placed.pen);
            }
            contours.iter().for_each(|contour| add_wall(&mut builder, contour, placed.pen));
        }
        let positions = &mut builder.arrays_mut().positions;
        let (center, height) = (Aabb::around(positions.iter().copied()).center(), magnitude(height) as f32);
        positions.iter_mut().for_each(|position| *position = (*position - center) * height);
        builder.finish().with_text(layout.shown)
    }
}

fn signed_area(polygon: &[Vec2]) -> f32 {
    sides(polygon).map(|(from, to)| from.perp_dot(to) / 2.0).sum()
}

fn encloses(polygon: &[Vec2], point: Vec2) -> bool {
    sides(polygon).filter(|&side| crossing(side, point.y).is_some_and(|x| x > point.x)).count() % 2 == 1
}

/// The front and back of one piece of ink. A texture repeats on them once in the height of a capital.
fn add_faces<'a>(builder: &mut Builder, outer: &[Vec2], holes: impl Iterator<Item = &'a Vec<Vec2>>, pen: Vec2) {
    let (mut points, mut hole_starts) = (outer.to_vec(), Vec::new());
    for hole in holes {
        hole_starts.push(points.len() as u32);
        points.extend(hole);
    }
    let triangles = fill(&points.iter().map(|&point| point.into()).collect::<Vec<DVec2>>(), &hole_starts);
    for (z, normal) in [(DEPTH, Vec3::Z), (0.0, Vec3::NEG_Z)] {
        let vertices = points.iter().map(|point| pen + point).map(|uv| Vertex { position: uv.extend(z), normal, uv });
        builder.add_face(vertices, &triangles, z == 0.0);
    }
}

fn add_wall(builder: &mut Builder, contour: &[Vec2], pen: Vec2) {
    let steps: Vec<Vec2> = sides(contour).map(|(from, to)| to - from).collect();
    let mut travelled = 0.0;
    for (index, (from, to)) in sides(contour).enumerate() {
        let step = steps[index];
        let tangents = [index + steps.len() - 1, index + 1].map(|neighbour| {
            let other = steps[neighbour % steps.len()];
            // The shorter side counts for more, which is exact on a circle and keeps a long straight wall flat.
            let is_curve = step.normalize().dot(other.normalize()) > SMOOTH_TURN;
            if is_curve { step / step.length_squared() + other / other.length_squared() } else { step }
        });
        builder.add_grid([1, 1], |end, row| Vertex {
            position: (pen + [from, to][end]).extend([DEPTH, 0.0][row]),
            normal: tangents[end].perp().normalize_or_zero().extend(0.0),
            uv: Vec2::new(travelled + end as f32 * step.length(), row as f32 * DEPTH),
        });
        travelled += step.length();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{math::Bounds, shape::checks::*};

    #[test]
    fn capitals_have_the_height_asked_for_and_are_centred() {
        let bounds: Bounds = Mesh::text("HELM", 2.0).bounds().unwrap();
        assert!((bounds.size().y - 2.0).abs() < 1e-6 && (bounds.size().z - 0.4).abs() < 1e-6);
        assert!(bounds.center().length() < 1e-6);
        assert_eq!(Mesh::text(" \n", 1.0).triangle_count(), 0);
    }

    #[test]
    fn every_letter_is_a_closed_solid_with_its_holes() {
        for character in ('!'..='~').chain('À'..='ÿ').chain('α'..='ω').chain('А'..='я').chain("®ệ⌀ℝ\u{10ffff}".chars())
        {
            let mesh = Mesh::text(&character.to_string(), 1.0);
            let layout = Style::plain(&Font::default()).lay_out(&character.to_string());
            let ink: f32 = layout.glyphs[0].glyph.contours().iter().map(|ring| -signed_area(ring)).sum();
            assert_solid(&mesh);
            assert_near(volume(&mesh), f64::from(ink * DEPTH), 1e-4);
        }
    }
}
