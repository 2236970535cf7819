//! The surface on which a function of space is zero, by marching cubes.

use glam::{DVec3, UVec3, Vec2, Vec3};
use rayon::prelude::*;

use super::{
    Builder, Vertex,
    cube_cases::{CASES, Ring},
    magnitude,
};
use crate::{math::vec3, mesh::Mesh};

/// The most cells along one side of the box.
pub const MAX_IMPLICIT_SEGMENTS: u32 = 256;
/// A vertex keeps this share of its edge away from each end, so that no two coincide.
const CLEARANCE: f64 = 0.002;

/// A vertex is moved along its edge until it is within this share of it from the surface, or this many times.
const PRECISION: f64 = 5e-4;
const MOST_REFINEMENTS: usize = 12;

/// A function of space. Each thread has its own.
pub trait ScalarField {
    /// Its values along a row of the grid. Each call has the same `xs`.
    fn row(&mut self, xs: &[f64], y: f64, z: f64, values: &mut [f64]);

    /// Its value and its gradient at a point.
    fn sample(&mut self, point: DVec3) -> (f64, DVec3);
}

/// A plain function, whose gradient is found by differences over `step`.
struct Differenced<'a, F> {
    function: &'a F,
    step: f64,
}

impl<F: Fn([f64; 3]) -> f64> ScalarField for Differenced<'_, F> {
    fn row(&mut self, xs: &[f64], y: f64, z: f64, values: &mut [f64]) {
        values.iter_mut().zip(xs).for_each(|(value, &x)| *value = (self.function)([x, y, z]));
    }

    fn sample(&mut self, point: DVec3) -> (f64, DVec3) {
        let at = |point: DVec3| (self.function)(point.into());
        let slopes =
            DVec3::AXES.map(|axis| (at(point + axis * self.step) - at(point - axis * self.step)) / (2.0 * self.step));
        (at(point), slopes.into())
    }
}

impl Mesh {
    /// The closed solid in which `field` is negative, within a box about the origin.
    ///
    /// The box's longest side has `segments` cells, and at most 256. Detail that is finer than a cell is lost.
    pub fn implicit(size: impl Into<[f32; 3]>, segments: u32, field: impl Fn([f64; 3]) -> f64 + Sync) -> Self {
        let size = vec3(size);
        let step = f64::from(size.abs().max_element()) * 1e-6;
        implicit(size, segments, || Differenced { function: &field, step })
    }
}

/// The samples, with a layer of outside all round. That lies on the walls of the box, and closes the solid there.
struct Grid {
    /// The place of each layer, along each axis.
    places: [Vec<f64>; 3],
    strides: [usize; 3],
    values: Vec<f64>,
}

impl Grid {
    fn new<F: ScalarField>(size: DVec3, cells: UVec3, field: &(impl Fn() -> F + Sync)) -> Self {
        let places = [0, 1, 2].map(|axis| {
            let place = |step: u32| (f64::from(step) / f64::from(cells[axis]) - 0.5) * size[axis];
            [0].into_iter().chain(0..=cells[axis]).chain([cells[axis]]).map(place).collect::<Vec<_>>()
        });
        let ([xs, ys, zs], inner) = (&places, |places: &Vec<f64>| 1..places.len() - 1);
        let strides = [1, xs.len(), xs.len() * ys.len()];
        let mut values = vec![f64::INFINITY; strides[2] * zs.len()];
        let slabs = values.par_chunks_mut(strides[2]).zip(zs).skip(1).take(zs.len() - 2);
        slabs.for_each_init(field, |field, (slab, &z)| {
            for row in inner(ys) {
                field.row(&xs[inner(xs)], ys[row], z, &mut slab[row * strides[1]..][inner(xs)]);
            }
        });
        Self { places, strides, values }
    }

    fn coordinates(&self, index: usize) -> [usize; 3] {
        [index % self.strides[1], index % self.strides[2] / self.strides[1], index / self.strides[2]]
    }

    fn point(&self, index: usize) -> DVec3 {
        let coordinates = self.coordinates(index);
        DVec3::from([0, 1, 2].map(|axis| self.places[axis][coordinates[axis]]))
    }

    /// Each cell of one slab that the surface passes through, and its case.
    fn crossed(&self, slab: usize) -> Vec<(usize, usize)> {
        let ([_, row_stride, slab_stride], mut cells) = (self.strides, Vec::new());
        for first in (0..self.places[1].len() - 1).map(|row| slab * slab_stride + row * row_stride) {
            let rows = [0, row_stride, slab_stride, row_stride + slab_stride]
                .map(|it| &self.values[first + it..][..row_stride]);
            let face =
                |column: usize| (0..4).fold(0, |bits, row| bits | usize::from(rows[row][column] < 0.0) << (2 * row));
            let mut near = face(0);
            for column in 1..row_stride {
                let far = face(column);
                let case = std::mem::replace(&mut near, far) | far << 1;
                if case != 0 && case != 255 {
                    cells.push((first + column - 1, case));
                }
            }
        }
        cells
    }

    /// Where the surface crosses the edge from a sample along an axis.
    fn crossing(&self, index: usize, axis: usize, field: &mut impl ScalarField) -> Vertex {
        let ends = [index, index + self.strides[axis]];
        let ([from, to], [low, high]) = (ends.map(|end| self.point(end)), ends.map(|end| self.values[end]));
        let point = |share: f64| from + (to - from) * share.clamp(CLEARANCE, 1.0 - CLEARANCE);
        let mut share = Some(low / (low - high)).filter(|share| share.is_finite()).unwrap_or(0.5);
        // The shares of the edge between which the crossing is known to lie.
        let (mut bracket, mut normal) = ([0.0, 1.0], DVec3::ZERO);
        for step in (0..MOST_REFINEMENTS).take_while(|_| from != to) {
            share = share.clamp(CLEARANCE, 1.0 - CLEARANCE);
            let (value, gradient) = field.sample(point(share));
            normal = gradient.normalize_or_zero();
            bracket[usize::from((value < 0.0) != (low < 0.0))] = share;
            let newton = share - value / gradient.dot(to - from);
            if (newton - share).abs() < PRECISION
                || bracket[1] - bracket[0] < 2.0 * CLEARANCE
                || step + 1 == MOST_REFINEMENTS
            {
                break;
            }
            // Newton's method creeps toward a multiple root, so halving takes over.
            share = if step < 3 && (bracket[0]..bracket[1]).contains(&newton) {
                newton
            } else {
                bracket[0].midpoint(bracket[1])
            };
        }
        Vertex { position: point(share).as_vec3(), normal: normal.as_vec3(), uv: Vec2::ZERO }
    }

    /// The outward normal of the wall that a cell lies in, or zero. At an edge of the box it is longer than 1.
    fn wall(&self, cell: usize) -> Vec3 {
        let coordinates = self.coordinates(cell);
        let side = |axis: usize| {
            f32::from(coordinates[axis] == self.places[axis].len() - 2) - f32::from(coordinates[axis] == 0)
        };
        Vec3::from([0, 1, 2].map(side))
    }
}

/// As [`Mesh::implicit`]. `field` makes the function, once for each thread.
pub fn implicit<F: ScalarField>(size: Vec3, segments: u32, field: impl Fn() -> F + Sync) -> Mesh {
    let (size, mut builder) = (DVec3::from(size.to_array().map(magnitude)), Builder::default());
    if size.min_element() == 0.0 {
        return builder.finish();
    }
    let cells = (size / size.max_element() * f64::from(segments.clamp(1, MAX_IMPLICIT_SEGMENTS))).ceil().as_uvec3();
    let grid = Grid::new(size, cells, &field);
    let crossed: Vec<_> = (0..grid.places[2].len() - 1).into_par_iter().flat_map_iter(|it| grid.crossed(it)).collect();

    // Each edge that is crossed starts at the nearest corner of one of those cells, so they come out in order.
    let own_edges = |&(cell, case): &(usize, usize)| {
        (0..3).filter(move |axis| (case ^ case >> (1 << axis)) & 1 == 1).map(move |axis| 3 * cell + axis)
    };
    let edges: Vec<_> = crossed.iter().flat_map(own_edges).collect();
    let crossings =
        edges.par_iter().with_min_len(512).map_init(&field, |field, edge| grid.crossing(edge / 3, edge % 3, field));
    let mut vertices: Vec<_> = crossings.collect();

    let (mut triangles, mut corners) = (Vec::with_capacity(2 * vertices.len()), Vec::new());
    // For each edge of a cube, the place in the list only moves on from one cell to the next.
    let mut cursors = [[0; 3]; 8];
    for &(cell, case) in &crossed {
        let wall = grid.wall(cell);
        for Ring { edges: ring, has_hub } in &CASES[case] {
            corners.clear();
            for &(corner, axis) in ring {
                let start = cell + (0..3).map(|axis| (corner >> axis & 1) * grid.strides[axis]).sum::<usize>();
                let cursor = &mut cursors[corner][axis];
                *cursor += edges[*cursor..].iter().take_while(|&&edge| edge < 3 * start + axis).count();
                if wall == Vec3::ZERO {
                    corners.push(*cursor as u32);
                } else {
                    corners.push(vertices.len() as u32);
                    vertices.push(Vertex { normal: wall.normalize(), ..vertices[*cursor] });
                }
            }
            if *has_hub {
                let members = || corners.iter().map(|&corner| vertices[corner as usize]);
                let position = members().map(|it| it.position).sum::<Vec3>() / corners.len() as f32;
                let normal = members().map(|it| it.normal).sum::<Vec3>().normalize_or_zero();
                corners.push(corners[0]);
                corners.insert(0, vertices.len() as u32);
                vertices.push(Vertex { position, normal, uv: Vec2::ZERO });
            }
            triangles.extend(corners[1..].array_windows().map(|&[second, third]| [corners[0], second, third]));
        }
    }
    let uv = |vertex: &Vertex| vertex.position.truncate() / size.max_element() as f32 + 0.5;
    builder.add_face(vertices.iter().map(|vertex| Vertex { uv: uv(vertex), ..*vertex }), &triangles, false);
    builder.finish()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::{super::checks::*, *};
    use crate::facade::Facade;

    #[test]
    fn a_torus_is_closed_and_has_its_volume_and_its_normals() {
        let torus = Mesh::implicit([6.0, 2.0, 6.0], 96, |[x, y, z]| (x.hypot(z) - 2.0).powi(2) + y * y - 0.64);
        assert_solid(&torus);
        assert_near(volume(&torus), 2.0 * PI * PI * 2.0 * 0.64, 0.003);
        let off_ring = |point: DVec3| point - point.with_y(0.0).normalize() * 2.0;
        assert!(normal_error(&torus, off_ring) < 1e-5);
        assert!(torus.positions().iter().all(|&it| (off_ring(Vec3::from(it).as_dvec3()).length() - 0.8).abs() < 2e-4));
    }

    #[test]
    fn a_field_that_is_flat_at_its_surface_still_gives_that_surface() {
        let ball = Mesh::implicit([3.0; 3], 16, |point| (DVec3::from(point).length_squared() - 1.0).powi(3));
        assert!(ball.positions().iter().all(|&point| (Vec3::from(point).length() - 1.0).abs() < 1e-3));
    }

    #[test]
    fn a_solid_that_reaches_the_box_is_closed_by_its_walls() {
        for (field, expected) in [((|_| -1.0) as fn([f64; 3]) -> f64, 8.0), (|[x, y, z]| x + y + z + 1.0, 8.0 / 6.0)] {
            let solid = Mesh::implicit([2.0; 3], 8, field);
            assert_solid(&solid);
            assert_near(volume(&solid), expected, 0.003);
        }
    }

    #[test]
    fn noise_that_meets_every_case_gives_a_closed_surface() {
        let noise =
            Mesh::implicit([1.0; 3], 24, |[x, y, z]| ((x * 971.3 + y * 433.7 + z * 1777.1).sin() * 43758.5).sin());
        assert!(noise.triangle_count() > 30_000 && noise.data().is_closed());
        let corners = |triangle: &[u32; 3]| triangle.map(|it| noise.positions()[it as usize].map(f32::to_bits));
        let mut edges: Vec<_> =
            noise.triangles().iter().map(corners).flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        edges.sort_unstable();
        assert!(edges.array_windows().all(|[first, second]| first != second));
    }
}
