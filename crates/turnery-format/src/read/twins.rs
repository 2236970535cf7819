//! Faces that a file has twice, back to back, so that each side has a look of its own.

use std::hash::BuildHasher;

use glam::{Affine3A, Vec3};
use rustc_hash::{FxBuildHasher, FxHashSet};
use turnery_core::{
    facade::{Facade, FacadeMut},
    mesh::MeshData,
};

use crate::model::{ModelData, Node};

/// A larger model is judged by about this many of its faces.
const MOST_FACES: usize = 1 << 16;
/// With more, instances and all, it is not looked at.
const MOST_INSPECTED: usize = 4_000_000;

/// A hash of each face's corners, and which way round they go. Twins share the hash, so both are kept or neither.
fn faces(mesh: &MeshData, placement: &Affine3A, thinning: u64) -> Vec<(u64, bool)> {
    let hash = |&point: &Vec3| {
        let hash = FxBuildHasher.hash_one((placement.transform_point3(point) + 0.0).to_array().map(f32::to_bits));
        (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let (corners, mirrors): (Vec<_>, _) =
        (mesh.positions.iter().map(hash).collect(), placement.matrix3.determinant() < 0.0);
    let face = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| corners[vertex as usize]);
        (a.wrapping_add(b).wrapping_add(c), (a < b) ^ (b < c) ^ (c < a) ^ mirrors)
    };
    mesh.triangles.iter().map(face).filter(|(hash, _)| (hash >> 32) & (thinning - 1) == 0).collect()
}

fn two_sided_mesh(node: &Node) -> Option<&MeshData> {
    let mesh = &node.mesh.as_ref()?.data().arrays;
    (node.material.data().params().two_sided && !mesh.triangles.is_empty()).then_some(mesh)
}

/// Hides the backs of each mesh most of whose faces have twins, since each back would fight with a twin's front.
pub(super) fn hide_backs(model: &mut ModelData) {
    let meshes: Vec<_> = model.nodes.iter().filter_map(two_sided_mesh).collect();
    let count: usize = meshes.iter().map(|mesh| mesh.triangles.len()).sum();
    let looks_alike = matches!(meshes[..], [only] if only.colors.is_empty() && only.uvs.is_empty());
    if looks_alike || !(1..=MOST_INSPECTED).contains(&count) {
        return;
    }
    let thinning = count.div_ceil(MOST_FACES).next_power_of_two() as u64;
    let of_node = |(node, placement)| two_sided_mesh(node).map_or(Vec::new(), |mesh| faces(mesh, &placement, thinning));
    let of_nodes: Vec<_> = model.nodes.iter().zip(model.placements_at_rest()).map(of_node).collect();
    let all: FxHashSet<_> = of_nodes.iter().flatten().copied().collect();
    for (node, faces) in model.nodes.iter_mut().zip(of_nodes) {
        if 2 * faces.iter().filter(|&&(hash, way)| all.contains(&(hash, !way))).count() > faces.len() {
            node.material.data_mut().edit_params(|params| params.two_sided = false);
        }
    }
}
