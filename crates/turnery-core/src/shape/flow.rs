//! Pictures of a vector field: arrows, and the path of a point that it carries.

use std::f32::consts::TAU;

use glam::{DVec3, UVec3, Vec2, Vec3};

use super::{Builder, MAX_SEGMENTS, Vertex, magnitude};
use crate::{
    math::vec3,
    mesh::{Mesh, MeshData},
};

/// The most arrows along one side of a box.
pub const MAX_ARROWS: u32 = 40;
const SIDES: usize = 10;
/// How many vertices one arrow has. It has fewer triangles.
pub const ARROW_VERTICES: u64 = 8 * (SIDES as u64 + 1);
/// The longest arrow, as a share of the distance between two.
const LONGEST: f32 = 0.75;
/// Steps of the integration for each segment of a streamline.
const STEPS: u32 = 4;

fn widened(mut vector: impl FnMut([f32; 3]) -> [f32; 3]) -> impl FnMut(DVec3) -> DVec3 {
    move |point| Vec3::from(vector(point.as_vec3().into())).as_dvec3()
}

impl Mesh {
    /// An arrow in the middle of each cell of a box about the origin, with at most 40 cells a side.
    ///
    /// Lengths are in proportion to the vectors', but the longest tenth are cut to fit their cells.
    pub fn field(size: impl Into<[f32; 3]>, grid: [u32; 3], vector: impl FnMut([f32; 3]) -> [f32; 3]) -> Self {
        arrows(vec3(size), grid.into(), widened(vector))
    }

    /// The line along which a point goes in `duration` seconds, if `vector` gives its velocity wherever it is.
    pub fn streamline(from: impl Into<[f32; 3]>, duration: f32, vector: impl FnMut([f32; 3]) -> [f32; 3]) -> Self {
        streamline(vec3(from).as_dvec3(), duration.into(), 2048, widened(vector))
    }
}

/// As [`Mesh::field`].
pub fn arrows(size: Vec3, grid: UVec3, mut vector: impl FnMut(DVec3) -> DVec3) -> Mesh {
    let (size, grid) = (size.map(|side| magnitude(side) as f32), grid.clamp(UVec3::ONE, UVec3::splat(MAX_ARROWS)));
    let (cell, mut builder) = (size / grid.as_vec3(), Builder::default());
    let cells =
        (0..grid.element_product()).map(|at| UVec3::new(at % grid.x, at / grid.x % grid.y, at / grid.x / grid.y));
    let places = cells.map(|index| (index.as_vec3() + 0.5) * cell - size / 2.0);
    let mut samples: Vec<_> = places.map(|place| (place, vector(place.as_dvec3()))).collect();
    samples.retain(|(_, vector)| vector.length().is_normal());
    let mut lengths: Vec<_> = samples.iter().map(|(_, vector)| vector.length()).collect();
    lengths.sort_by(f64::total_cmp);
    // A side with one cell, as in a flat field, says nothing of how near the arrows are.
    let spacing = (0..3).filter(|&axis| grid[axis] > 1 && cell[axis] > 0.0).map(|axis| cell[axis]).reduce(f32::min);
    let longest = LONGEST * spacing.unwrap_or(size.max_element());
    for (place, vector) in samples {
        let share = (vector.length() / lengths[lengths.len() * 9 / 10]).min(1.0) as f32;
        add_arrow(
            &mut builder,
            place,
            vector.normalize().as_vec3(),
            longest * share,
            longest * 0.028 * share.powf(0.4),
        );
    }
    builder.finish()
}

fn add_arrow(builder: &mut Builder, middle: Vec3, ahead: Vec3, length: f32, radius: f32) {
    let (across, head) = (ahead.any_orthonormal_vector(), (8.0 * radius).min(0.6 * length));
    let (neck, radius) = (length / 2.0 - head, radius.min(head / 6.0));
    let profile =
        [[0.0, -length / 2.0], [radius, -length / 2.0], [radius, neck], [2.8 * radius, neck], [0.0, length / 2.0]];
    for ends in profile.map(Vec2::from).array_windows::<2>() {
        let normal = -(ends[1] - ends[0]).perp().normalize_or_zero();
        builder.add_grid([SIDES, 1], |column, row| {
            let outward = across.rotate_axis(ahead, (column % SIDES) as f32 / SIDES as f32 * TAU);
            Vertex {
                position: middle + outward * ends[row].x + ahead * ends[row].y,
                normal: outward * normal.x + ahead * normal.y,
                uv: Vec2::new(column as f32 / SIDES as f32, ends[row].y / length + 0.5),
            }
        });
    }
}

/// As [`Mesh::streamline`], by classical Runge-Kutta. It ends early where the field is not finite.
pub fn streamline(from: DVec3, duration: f64, segments: u32, mut vector: impl FnMut(DVec3) -> DVec3) -> Mesh {
    let segments = segments.clamp(1, MAX_SEGMENTS);
    let span = duration / f64::from(segments * STEPS);
    let mut step = |point: DVec3| {
        let first = vector(point);
        let second = vector(point + first * span / 2.0);
        let third = vector(point + second * span / 2.0);
        point + (first + 2.0 * (second + third) + vector(point + third * span)) * span / 6.0
    };
    let points = std::iter::successors(Some(from), |&point| Some((0..STEPS).fold(point, |point, _| step(point))));
    let positions: Vec<_> =
        points.map(DVec3::as_vec3).take(segments as usize + 1).take_while(|it| it.is_finite()).collect();
    let lines = (1..positions.len() as u32).map(|end| [end - 1, end]).collect();
    MeshData { positions, lines, ..MeshData::default() }.into()
}

#[cfg(test)]
mod tests {
    use super::{super::checks::*, *};

    #[test]
    fn a_streamline_of_a_whirl_with_a_draught_is_a_helix() {
        let line = Mesh::streamline([2.0, 0.0, 0.0], 10.0, |[x, y, _]| [-y, x, 0.5]);
        for (index, &point) in line.positions().iter().enumerate() {
            let time = index as f32 * 10.0 / 2048.0;
            assert!(Vec3::from(point).distance((Vec2::from_angle(time) * 2.0).extend(time / 2.0)) < 1e-5);
        }
        assert_eq!(line.get_lines().len(), 2048);
        assert_eq!(Mesh::streamline([0.0; 3], 1.0, |_| [f32::NAN; 3]).positions().len(), 1);
    }

    #[test]
    fn arrows_are_centred_on_their_cells_and_as_long_as_their_vectors() {
        let field = Mesh::field([4.0, 0.0, 0.0], [2, 1, 1], |[x, ..]| [0.0, x + 3.0, 0.0]);
        assert_solid(&field);
        for (x, half) in [(-1.0, 0.375), (1.0, 0.75)] {
            let own = || field.positions().iter().filter(|point| point[0] * x > 0.0);
            assert!(own().any(|point| *point == [x, half, 0.0]) && own().all(|point| point[1].abs() <= half));
        }
    }
}
