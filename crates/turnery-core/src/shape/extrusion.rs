//! A flat outline, given depth.

use glam::{DVec2, Vec2, Vec3};

use super::{
    Builder, Vertex,
    fill::{fill_rings, twice_area},
    magnitude,
};
use crate::mesh::Mesh;

/// The cosine of the greatest turn in an outline that is shaded as part of a curve.
const SMOOTH_TURN: f64 = 0.87;

impl Mesh {
    /// A closed solid from an outline in XY, less some holes, and centred on z = 0.
    ///
    /// Each ring may run either way. No ring may cross itself or another.
    pub fn extrude(outline: &[[f32; 2]], holes: &[&[[f32; 2]]], depth: f32) -> Self {
        let ring = |ring: &[[f32; 2]]| ring.iter().map(|&point| Vec2::from(point).as_dvec2()).collect();
        extrusion([outline].iter().chain(holes).map(|points| ring(points)).collect(), depth)
    }
}

/// A ring with no point twice in a row, and with the solid to its left; `None` if it has no area.
fn tidied(mut ring: Vec<DVec2>, is_hole: bool) -> Option<Vec<DVec2>> {
    ring.retain(|point| point.as_vec2().is_finite());
    ring.iter_mut().for_each(|point| *point = point.as_vec2().as_dvec2());
    let slack = 1e-6 * ring.iter().map(|point| point.distance(ring[0])).fold(0.0, f64::max);
    ring.dedup_by(|next, last| next.distance(*last) <= slack);
    if ring.len() > 1 && ring[0].distance(ring[ring.len() - 1]) <= slack {
        ring.pop();
    }
    let area = twice_area(&ring);
    if (area < 0.0) != is_hole {
        ring.reverse();
    }
    (area != 0.0).then_some(ring)
}

/// As [`Mesh::extrude`], from the outline and then the holes.
pub fn extrusion(rings: Vec<Vec<DVec2>>, depth: f32) -> Mesh {
    let (mut rings, mut builder) = (rings.into_iter(), Builder::default());
    let Some(outline) = rings.next().and_then(|outline| tidied(outline, false)) else { return builder.finish() };
    let rings: Vec<_> = [outline].into_iter().chain(rings.filter_map(|hole| tidied(hole, true))).collect();
    let (triangles, half) = (fill_rings(rings.iter().map(Vec::as_slice)), magnitude(depth) as f32 / 2.0);
    for (z, normal) in [(half, Vec3::Z), (-half, Vec3::NEG_Z)] {
        let vertex = |point: &DVec2| Vertex { position: point.as_vec2().extend(z), normal, uv: point.as_vec2() };
        builder.add_face(rings.iter().flatten().map(vertex), &triangles, normal.z < 0.0);
    }
    rings.iter().for_each(|ring| add_wall(&mut builder, ring, [-half, half]));
    builder.finish()
}

/// Raises a wall between two heights, on a ring that has the solid to its left.
fn add_wall(builder: &mut Builder, ring: &[DVec2], heights: [f32; 2]) {
    let point = |index: usize| ring[index % ring.len()];
    let side = |index: usize| point(index + 1) - point(index);
    let mut travelled = 0.0;
    for index in 0..ring.len() {
        let step = side(index);
        let tangents = [index + ring.len() - 1, index + 1].map(side).map(|other| {
            // The shorter side counts for more, which is exact on a circle and keeps a long straight wall flat.
            let is_curve = step.normalize().dot(other.normalize()) > SMOOTH_TURN;
            if is_curve { step / step.length_squared() + other / other.length_squared() } else { step }
        });
        builder.add_grid([1, 1], |end, row| Vertex {
            position: point(index + end).as_vec2().extend(heights[row]),
            normal: -tangents[end].perp().normalize_or_zero().as_vec2().extend(0.0),
            uv: Vec2::new((travelled + end as f64 * step.length()) as f32, heights[row] - heights[0]),
        });
        travelled += step.length();
    }
}

#[cfg(test)]
mod tests {
    use super::{super::checks::*, *};

    #[test]
    fn a_plate_with_holes_is_closed_and_has_its_volume_whichever_way_its_rings_run() {
        let square = |x: f32, half: f32| vec![[x - half, -half], [x + half, -half], [x + half, half], [x - half, half]];
        let (mut outline, mut left, right) = (square(0.0, 3.0), square(-1.5, 1.0), square(1.5, 0.5));
        left.extend([left[3], left[0]]);
        for _ in 0..2 {
            let plate = Mesh::extrude(&outline, &[&left, &right], 0.5);
            assert_solid(&plate);
            assert_near(volume(&plate), (36.0 - 4.0 - 1.0) * 0.5, 1e-9);
            assert_near(area(&plate), 2.0 * 31.0 + (24.0 + 8.0 + 4.0) * 0.5, 1e-9);
            outline.reverse();
        }
    }
}
