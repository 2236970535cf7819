use glam::Vec2;

use super::*;
use crate::{facade::Facade, mesh::Mesh, shape::Lathe};

/// The triangles of a mesh as an STL file holds them: no vertex is shared, and there are no normals.
fn soup(mesh: impl Into<Mesh>) -> MeshData {
    let mesh: Mesh = mesh.into();
    let corners = mesh.triangles().as_flattened();
    MeshData {
        positions: corners.iter().map(|&vertex| mesh.positions()[vertex as usize].into()).collect(),
        triangles: (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
        ..MeshData::default()
    }
}

/// The position and the normal at each corner, and the normal of its face.
fn corners(mesh: MeshData) -> Vec<[Vec3; 3]> {
    let mesh = Mesh::from(mesh);
    let shaded = mesh.data().shaded();
    let of_triangle = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| shaded.positions[vertex as usize].as_dvec3());
        let face = (b - a).cross(c - a).normalize_or_zero().as_vec3();
        triangle.map(|vertex| [shaded.positions[vertex as usize], shaded.normals[vertex as usize], face])
    };
    shaded.triangles.iter().flat_map(of_triangle).collect()
}

fn is_flat_shaded(mesh: MeshData) -> bool {
    corners(mesh).iter().all(|[_, normal, face]| normal.distance(*face) < 1e-5)
}

fn indexed_cube() -> MeshData {
    let positions = Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners().to_vec();
    let quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    MeshData {
        uvs: positions.iter().map(|corner| corner.truncate()).collect(),
        positions,
        triangles,
        ..MeshData::default()
    }
}

#[test]
fn a_cube_keeps_its_edges_and_its_uvs() {
    assert!(is_flat_shaded(indexed_cube()) && is_flat_shaded(soup(indexed_cube())));
    let cube = Mesh::from(indexed_cube());
    let shaded = cube.data().shaded();
    assert_eq!(shaded.positions.len(), 24);
    assert_eq!(shaded.uvs, shaded.positions.iter().map(|corner| corner.truncate()).collect::<Vec<_>>());
}

#[test]
fn one_smoothing_group_rounds_a_cube_along_its_diagonals_however_its_faces_are_cut() {
    for [position, normal, _] in corners(MeshData { smoothing_groups: vec![7; 12], ..indexed_cube() }) {
        assert!(normal.distance(position.normalize()) < 1e-4);
    }
}

#[test]
fn group_zero_is_flat_and_different_groups_do_not_blend() {
    let sphere = soup(Mesh::sphere(1.0));
    let count = sphere.triangles.len() as u32;
    assert!(is_flat_shaded(MeshData { smoothing_groups: vec![0; count as usize], ..sphere.clone() }));
    assert!(is_flat_shaded(MeshData { smoothing_groups: (1..=count).collect(), ..sphere }));
}

#[test]
fn seams_vanish_at_any_scale_even_if_their_sides_differ_a_little() {
    for scale in [1e-30, 1.0, 1e37] {
        let mut sphere = soup(Mesh::sphere(1.0));
        for (index, position) in sphere.positions.iter_mut().enumerate() {
            *position = (*position + Vec2::from_angle(index as f32).extend(0.0) * 2e-6) * scale;
        }
        assert!(corners(sphere).iter().all(|[position, normal, _]| normal.distance(*position / scale) < 0.005));
    }
}

#[test]
fn faces_that_are_wound_backward_are_smooth_on_their_own_side() {
    let mut sphere = soup(Mesh::sphere(1.0));
    sphere.triangles.iter_mut().step_by(3).for_each(|triangle| triangle.reverse());
    for [position, normal, face] in corners(sphere) {
        assert!(normal.distance(position * position.dot(face).signum()) < 0.05);
    }
}

#[test]
fn a_turned_part_keeps_its_chamfer_and_its_flats_and_is_round() {
    let part = Lathe::profile([[1.0, 0.0], [1.0, 1.8], [0.8, 2.0]]).segments([1, 16]).caps(true);
    for [position, normal, face] in corners(soup(part)) {
        assert!((normal.y - face.y).abs() < 0.01);
        assert!(face.y != 0.0 || normal.distance(position.with_y(0.0)) < 1e-4);
    }
    for [_, normal, face] in corners(soup(Mesh::rounded_cuboid([2.0; 3], 0.05))) {
        assert!(face.abs().max_element() < 1.0 || normal.distance(face) < 0.02);
    }
}

#[test]
fn given_normals_stay_and_degenerate_triangles_do_no_harm() {
    let mut cube = indexed_cube();
    cube.normals = vec![Vec3::ZERO; 8];
    cube.normals[0] = Vec3::X;
    cube.triangles.extend([[1, 1, 2], [3, 3, 3]]);
    for [position, normal, face] in corners(cube) {
        let expected = if position == Vec3::NEG_ONE { Vec3::X } else { face };
        assert!(normal.is_normalized() && (face == Vec3::ZERO || normal == expected));
    }
}

#[test]
fn a_vertex_may_have_any_number_of_faces() {
    let count = 100_000;
    let rim = (0..count).map(|step| Vec2::from_angle(step as f32 / count as f32 * std::f32::consts::TAU).extend(0.0));
    let triangles = (0..count).map(|step| [count, step, (step + 1) % count]).collect();
    let cone = MeshData { positions: rim.chain([Vec3::Z * 2.0]).collect(), triangles, ..MeshData::default() };
    assert!(corners(cone).iter().all(|[_, normal, face]| normal.distance(*face) < 0.01));
}
