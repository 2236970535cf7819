//! Whether meshes close around a volume.

use std::hash::BuildHasher;

use glam::{DMat3, DVec3, Vec3};
use rustc_hash::FxBuildHasher;

use super::SharedMesh;
use crate::math::Aabb;

/// Sums over triangles, each weighted by twice its area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flux {
    pub area: f64,
    normals: DVec3,
    /// Of the normals, about the middle of the mesh's box.
    moments: DMat3,
}

fn outer_product(place: DVec3, normal: DVec3) -> DMat3 {
    DMat3::from_cols(place * normal.x, place * normal.y, place * normal.z)
}

impl SharedMesh {
    /// Whether each edge of its triangles is met as often one way as the other, going by positions.
    pub fn is_closed(&self) -> bool {
        *self.is_closed.get_or_init(|| {
            // Each edge adds a hash that its reverse takes away, so no table of edges is needed.
            let scrambled = |hash: u64| (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23);
            let corner = |vertex: u32| {
                let position = self.arrays.positions[vertex as usize] + Vec3::ZERO;
                scrambled(FxBuildHasher.hash_one(position.to_array().map(f32::to_bits)))
            };
            let edge =
                |from: u64, to: u64| scrambled(from).wrapping_mul(to).wrapping_sub(scrambled(to).wrapping_mul(from));
            let triangles = self.arrays.triangles.iter().map(|triangle| triangle.map(corner));
            triangles.flat_map(|[a, b, c]| [edge(a, b), edge(b, c), edge(c, a)]).fold(0, u64::wrapping_add) == 0
        })
    }

    pub(crate) fn flux(&self) -> Flux {
        *self.flux.get_or_init(|| {
            let (mut moments, mut normals, mut area) = (DMat3::ZERO, DVec3::ZERO, 0.0);
            for triangle in &self.arrays.triangles {
                let [a, b, c] =
                    triangle.map(|vertex| (self.arrays.positions[vertex as usize] - self.bounds.center()).as_dvec3());
                let normal = (b - a).cross(c - a);
                moments += outer_product((a + b + c) / 3.0, normal);
                (normals, area) = (normals + normal, area + normal.length());
            }
            Flux { area, normals, moments }
        })
    }

    /// Whether these meshes together are a solid, but for cracks and small holes such as scans and CAD often have.
    ///
    /// By the divergence theorem, the normals of a closed surface add up to nothing, and their moments to the same
    /// volume along every axis. A bowl fails the first, and a tube the second.
    pub(crate) fn make_a_solid(meshes: &[&Self]) -> bool {
        if meshes.iter().all(|mesh| mesh.is_closed()) {
            return true;
        }
        let middle = meshes.iter().map(|mesh| mesh.bounds).fold(Aabb::EMPTY, Aabb::union).center();
        let (mut moments, mut normals, mut area) = (DMat3::ZERO, DVec3::ZERO, 0.0);
        for mesh in meshes {
            let own = mesh.flux();
            moments += own.moments + outer_product((mesh.bounds.center() - middle).as_dvec3(), own.normals);
            (normals, area) = (normals + own.normals, area + own.area);
        }
        let volume = moments.diagonal().element_sum() / 3.0;
        normals.length() < 0.03 * area && moments.abs_diff_eq(DMat3::IDENTITY * volume, 0.1 * volume.abs())
    }
}
