//! What tests ask of every shape.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::{facade::Facade, mesh::Mesh};

fn corners(mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
    let arrays = &mesh.data().arrays;
    arrays.triangles.iter().map(|triangle| triangle.map(|vertex| arrays.positions[vertex as usize].as_dvec3()))
}

pub fn area(mesh: &Mesh) -> f64 {
    corners(mesh).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// Positive if the triangles face outward.
pub fn volume(mesh: &Mesh) -> f64 {
    corners(mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, relative: f64) {
    assert!((actual - expected).abs() <= relative * expected.abs(), "{actual} is not {expected}");
}

/// Everything is finite, and every corner has a UV and a unit normal.
pub fn assert_valid(mesh: &Mesh) {
    let shaded = mesh.data().shaded();
    assert!(shaded.positions.iter().all(|position| position.is_finite()));
    assert!(shaded.uvs.iter().all(|uv| uv.is_finite()) && shaded.normals.iter().all(|normal| normal.is_finite()));
    assert_eq!(shaded.uvs.len(), shaded.positions.len());
    assert!(shaded.triangles.iter().flatten().all(|&vertex| shaded.normals[vertex as usize].is_normalized()));
}

/// Valid; each edge is crossed once in each direction, bit for bit; and normals agree with the winding.
#[track_caller]
pub fn assert_solid(mesh: &Mesh) {
    assert_valid(mesh);
    let shaded = mesh.data().shaded();
    let mut edges = FxHashMap::<_, u32>::default();
    for (triangle, points @ [a, b, c]) in shaded.triangles.iter().zip(corners(mesh)) {
        let bits = points.map(|point| point.to_array().map(f64::to_bits));
        let facing = (b - a).cross(c - a);
        for corner in 0..3 {
            *edges.entry((bits[corner], bits[(corner + 1) % 3])).or_default() += 1;
            let normal = shaded.normals[triangle[corner] as usize].as_dvec3();
            assert!(facing.dot(normal) > -1e-9, "the normal {normal} at {} points inward", points[corner]);
        }
    }
    let open = edges.iter().filter(|&(&(from, to), &count)| count != 1 || !edges.contains_key(&(to, from))).count();
    assert_eq!(open, 0, "edges are open or repeated");
    assert!(volume(mesh) > 0.0);
}

/// The greatest distance between a vertex's normal and the direction that `expected` gives for its position.
pub fn normal_error(mesh: &Mesh, expected: impl Fn(DVec3) -> DVec3) -> f64 {
    let shaded = mesh.data().shaded();
    let error = |&vertex: &u32| {
        let position = shaded.positions[vertex as usize].as_dvec3();
        shaded.normals[vertex as usize].as_dvec3().distance(expected(position).normalize())
    };
    shaded.triangles.iter().flatten().map(error).max_by(f64::total_cmp).expect("the mesh has triangles")
}
