//! Parametric surfaces.

use glam::{DVec3, Vec2, Vec3};

use super::{Builder, Vertex, difference::derivative, limited};
use crate::{
    math::{Aabb, vec3},
    mesh::{Mesh, MeshData},
};

/// Borders nearer than this share of the surface's size are meant to meet.
const SEAM_TOLERANCE: f32 = 1e-5;

/// A parametric surface. Add it to a scene, or turn it into a [`Mesh`] with `into`.
///
/// It faces along ∂S/∂u × ∂S/∂v, unless it wraps around a space, which it then faces away from. Borders that meet
/// are joined exactly, and points that are not finite leave a hole.
///
/// ```
/// # use turnery_core::{scene::Scene, shape::Surface};
/// Scene::new().add(Surface::new(|u, v| [u, 0.1 * (9.0 * u * v).sin(), -v]).segments([64, 64]));
/// ```
#[must_use]
pub struct Surface<'a>(SurfaceData<'a>);

/// A function of u and v in 0..1.
pub enum Patch<'a> {
    /// The point, to be differentiated numerically.
    Point(Box<dyn FnMut(f64, f64) -> DVec3 + 'a>),
    /// The point, and its derivatives by u and by v.
    PointAndDerivatives(Box<dyn FnMut(f64, f64) -> [DVec3; 3] + 'a>),
}

/// A surface's settings, which convert into a mesh.
pub struct SurfaceData<'a> {
    /// The function.
    pub patch: Patch<'a>,
    /// Along u and v.
    pub segments: [u32; 2],
}

impl<'a> SurfaceData<'a> {
    /// The default settings.
    pub fn new(patch: Patch<'a>) -> Self {
        Self { patch, segments: [96, 96] }
    }
}

impl<'a> Surface<'a> {
    /// The surface of `point(u, v)`, with `u` and `v` from 0 to 1, which are also its UVs.
    pub fn new<P: Into<[f32; 3]>>(mut point: impl FnMut(f32, f32) -> P + 'a) -> Self {
        Self(SurfaceData::new(Patch::Point(Box::new(move |u, v| vec3(point(u as f32, v as f32)).into()))))
    }

    /// Gives `[∂S/∂u, ∂S/∂v]`, so that normals are exact and not from central differences.
    pub fn derivatives<P: Into<[f32; 3]>>(mut self, mut derivatives: impl FnMut(f32, f32) -> [P; 2] + 'a) -> Self {
        if let Patch::Point(mut point) = self.0.patch {
            self.0.patch = Patch::PointAndDerivatives(Box::new(move |u, v| {
                let [by_u, by_v] = derivatives(u as f32, v as f32).map(|vector| vec3(vector).into());
                [point(u, v), by_u, by_v]
            }));
        }
        self
    }

    /// The segments along u and v, 96 of each by default. They are reduced to 65,536 each and a product of 4,194,304.
    pub fn segments(mut self, segments: [u32; 2]) -> Self {
        self.0.segments = segments;
        self
    }
}

impl Mesh {
    /// The surface of `point(u, v)`, with `u` and `v` from 0 to 1. [`Surface`] has the options.
    pub fn surface<P: Into<[f32; 3]>>(point: impl FnMut(f32, f32) -> P) -> Self {
        Surface::new(point).into()
    }
}

super::builder_of_mesh!(Surface);

impl Patch<'_> {
    fn vertex(&mut self, u: f64, v: f64) -> Vertex {
        let [point, by_u, by_v] = match self {
            Self::PointAndDerivatives(function) => function(u, v),
            Self::Point(point) => {
                [point(u, v), derivative(|u| point(u, v), u, [0.0, 1.0]), derivative(|v| point(u, v), v, [0.0, 1.0])]
            }
        };
        let normal = by_u.cross(by_v).normalize_or_zero().as_vec3();
        Vertex { position: point.as_vec3(), normal, uv: Vec2::new(u as f32, v as f32) }
    }
}

#[doc(hidden)]
impl From<SurfaceData<'_>> for Mesh {
    fn from(mut surface: SurfaceData<'_>) -> Self {
        let [columns, rows] = limited(surface.segments, [1, 1]);
        let mut vertices = Vec::with_capacity((columns + 1) * (rows + 1));
        for v in (0..=rows).map(|row| row as f64 / rows as f64) {
            vertices.extend((0..=columns).map(|column| surface.patch.vertex(column as f64 / columns as f64, v)));
        }
        join_borders(&mut vertices, columns, rows);
        let mut builder = Builder::default();
        builder.add_grid([columns, rows], |column, row| vertices[row * (columns + 1) + column]);
        face_outward(builder.arrays_mut());
        builder.finish()
    }
}

/// Makes opposite borders that nearly meet into a seam, and a border that is nearly a point into a pole.
fn join_borders(vertices: &mut [Vertex], columns: usize, rows: usize) {
    let bounds = Aabb::around(vertices.iter().map(|vertex| vertex.position).filter(|position| position.is_finite()));
    let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
    let tolerance = SEAM_TOLERANCE * bounds.size().max_element() + f32::EPSILON * reach;
    let column = |column: usize| (column..).step_by(columns + 1).take(rows + 1);
    let row = |row: usize| (row * (columns + 1)..).step_by(1).take(columns + 1);

    let mut join = |pairs: Vec<(usize, usize)>, is_pole: bool| {
        if pairs.iter().all(|&(kept, moved)| vertices[kept].position.abs_diff_eq(vertices[moved].position, tolerance)) {
            for (kept, moved) in pairs {
                vertices[moved].position = vertices[kept].position;
                if is_pole {
                    // One derivative is only rounding error here.
                    vertices[moved].normal = Vec3::ZERO;
                }
            }
        }
    };
    for border in [column(0), column(columns), row(0), row(rows)] {
        let border: Vec<usize> = border.collect();
        join(border.iter().map(|&vertex| (border[0], vertex)).collect(), true);
    }
    join(column(0).zip(column(columns)).collect(), false);
    join(row(0).zip(row(rows)).collect(), false);
}

/// Turns over a surface that wraps around a space and faces into it.
fn face_outward(arrays: &mut MeshData) {
    let Some(origin) = arrays.positions.first().map(|position| position.as_dvec3()) else { return };
    let (mut net_area, mut area, mut volume) = (DVec3::ZERO, 0.0, 0.0);
    for triangle in &arrays.triangles {
        let [a, b, c] = triangle.map(|vertex| arrays.positions[vertex as usize].as_dvec3() - origin);
        let facing = (b - a).cross(c - a);
        (net_area, area, volume) = (net_area + facing, area + facing.length(), volume + facing.dot(a));
    }
    // Only where the areas facing each way cancel out is the volume the same from every origin.
    if net_area.length() < 1e-4 * area && volume < -1e-4 * area * area.sqrt() {
        arrays.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        arrays.normals.iter_mut().for_each(|normal| *normal = -*normal);
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{PI, TAU};

    use super::{super::checks::*, *};

    fn sphere(u: f32, v: f32) -> [f32; 3] {
        [(PI * v).sin() * (TAU * u).cos(), (PI * v).cos(), (PI * v).sin() * (TAU * u).sin()]
    }

    #[test]
    fn a_sphere_is_closed_and_faces_outward_in_either_order_of_parameters() {
        for mesh in [Mesh::surface(sphere), Mesh::surface(|u, v| sphere(v, u))] {
            assert_solid(&mesh);
            assert!(normal_error(&mesh, |point| point) < 1e-3);
            assert_near(area(&mesh), 4.0 * f64::from(PI), 0.002);
        }
    }

    #[test]
    fn a_torus_is_joined_both_ways() {
        assert_solid(&Mesh::surface(|u, v| {
            let radius = 2.0 + (TAU * v).cos();
            [radius * (TAU * u).cos(), (TAU * v).sin(), radius * (TAU * u).sin()]
        }));
    }

    #[test]
    fn an_open_sheet_faces_along_the_cross_product_of_its_derivatives() {
        let saddle = || Surface::new(|u, v| [u, v, u * u - v * v]).segments([3, 2]);
        let exact = |point: DVec3| DVec3::new(-2.0 * point.x, 2.0 * point.y, 1.0);
        let given = saddle().derivatives(|u, v| [[1.0, 0.0, 2.0 * u], [0.0, 1.0, -2.0 * v]]);
        assert!(normal_error(&saddle().into(), exact) < 1e-4 && normal_error(&given.into(), exact) < 1e-6);
    }

    #[test]
    fn points_that_are_no_number_leave_a_hole() {
        let mesh = Surface::new(|u, v| [u, v, (0.5 - u).sqrt()]).segments([4, 1]).into();
        assert_valid(&mesh);
        assert_eq!((mesh.triangle_count(), mesh.bounds().unwrap().max().x), (4, 0.5));
    }
}
