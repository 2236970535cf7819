//! Vertex normals for meshes that lack them.

use glam::Vec3;

use super::MeshData;

/// A copy with a normal at every corner, or `None` if the mesh already has them.
pub(super) fn complete(mesh: &MeshData) -> Option<MeshData> {
    if (!mesh.normals.is_empty() && !mesh.normals.contains(&Vec3::ZERO)) || mesh.triangles.is_empty() {
        return None;
    }
    let mut normals = vec![Vec3::ZERO; mesh.positions.len()];
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        triangle.iter().for_each(|&vertex| normals[vertex as usize] += (b - a).cross(c - a));
    }
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
    normals
        .iter_mut()
        .zip(&mesh.normals)
        .filter(|pair| *pair.1 != Vec3::ZERO)
        .for_each(|(normal, given)| *normal = *given);
    Some(MeshData { normals, ..mesh.clone() })
}
