//! Morph targets and skins. They make a new mesh for each pose, so that rays and both back ends see the same shape.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use turnery_core::{facade::Facade, mesh::Mesh};

use crate::pack::{As, Packed, Shared};

/// How the mesh of one node changes shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deformer {
    /// The index of the node that shows the mesh. If it has joints, the node has no parent and no transform.
    pub node: usize,
    /// The index of the node whose channel sets the weights.
    pub owner: usize,
    /// The mesh, and how its vertices move.
    #[serde(with = "As::<Shared>")]
    pub shape: Arc<Shape>,
    /// For each morph target, its weight at rest.
    pub weights: Vec<f32>,
    /// Empty, or the index of each joint's node, with the matrix from the mesh's space to the joint's as bound.
    #[serde(with = "As::<Shared>")]
    pub joints: Arc<[(usize, Affine3A)]>,
}

/// A mesh, and how its vertices move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shape {
    /// Before any deformation.
    #[serde(with = "As::<Packed>")]
    pub mesh: Mesh,
    /// For each morph target, what it adds to the positions and to the normals. Either may be empty.
    pub targets: Vec<[Vec<Vec3>; 2]>,
    /// Equally many for each vertex: the index of a joint, and its share. A vertex's shares sum to 1, or are all 0.
    pub influences: Vec<(u16, f32)>,
}

impl Deformer {
    /// Each joint's move away from where it was bound, given every node's place in the model.
    pub(super) fn joint_matrices(&self, placements: &[Affine3A]) -> Vec<Affine3A> {
        self.joints.iter().map(|&(node, from_mesh)| placements[node] * from_mesh).collect()
    }
}

impl Shape {
    /// [`Self::influences`], from each vertex's joints and their weights. One that has none follows the last joint.
    pub fn influences_of(
        weights: impl Iterator<Item = Vec<(usize, f32)>>,
        joints: usize,
    ) -> Result<Vec<(u16, f32)>, String> {
        /// Only the strongest are kept.
        const MOST: usize = 8;
        let last = u16::try_from(joints.saturating_sub(1))
            .map_err(|_| format!("a skin has {joints} joints, of at most 65536"))?;
        let mut influences = Vec::new();
        for mut own in weights {
            own.retain(|&(joint, weight)| joint < joints && weight.is_normal() && weight > 0.0);
            own.sort_by(|a, b| b.1.total_cmp(&a.1));
            own.truncate(MOST);
            let (sum, end) = (own.iter().map(|it| it.1).sum::<f32>(), influences.len() + MOST);
            influences.extend(own.iter().map(|&(joint, weight)| (joint as u16, weight / sum)));
            influences.extend(own.is_empty().then_some((last, 1.0)));
            influences.resize(end, (0, 0.0));
        }
        Ok(influences)
    }

    /// The mesh in a pose, unless that takes it beyond what `f32` holds.
    pub(super) fn posed(&self, weights: &[f32], joints: &[Affine3A]) -> Option<Mesh> {
        let mut mesh = self.mesh.data().arrays.clone();
        for (target, &weight) in self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            for (values, offsets) in [&mut mesh.positions, &mut mesh.normals].into_iter().zip(target) {
                values.iter_mut().zip(offsets).for_each(|(value, &offset)| *value += offset * weight);
            }
        }
        if !joints.is_empty() && !self.influences.is_empty() {
            let influences = self.influences.par_chunks(self.influences.len() / mesh.positions.len());
            let matrices: Vec<_> =
                influences.with_min_len(1 << 12).map(|influences| blend(influences, joints)).collect();
            mesh.positions
                .iter_mut()
                .zip(&matrices)
                .for_each(|(point, matrix)| *point = matrix.transform_point3(*point));
            for (normal, matrix) in mesh.normals.iter_mut().zip(&matrices) {
                *normal = matrix.matrix3.inverse().transpose() * *normal;
            }
            let mirrors = |vertex: usize| matrices[vertex].matrix3.determinant() < 0.0;
            for (vertex, tangent) in mesh.tangents.iter_mut().enumerate() {
                let along = (matrices[vertex].matrix3 * Vec3::from_slice(tangent)).normalize_or_zero();
                *tangent = along.extend(if mirrors(vertex) { -tangent[3] } else { tangent[3] }).into();
            }
            // A mirror turns corners clockwise, which would show the inside.
            if joints.iter().any(|joint| joint.matrix3.determinant() < 0.0) {
                let mirrored = mesh.triangles.iter_mut().filter(|triangle| mirrors(triangle[0] as usize));
                mirrored.for_each(|triangle| triangle.swap(1, 2));
            }
        }
        mesh.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        mesh.positions.iter().all(|position| position.is_finite()).then(|| mesh.into())
    }
}

fn blend(influences: &[(u16, f32)], joints: &[Affine3A]) -> Affine3A {
    let mut sum = None;
    for &(joint, share) in influences.iter().filter(|influence| influence.1 > 0.0) {
        let (joint, (matrix3, translation)) = (&joints[usize::from(joint)], sum.unwrap_or((Mat3A::ZERO, Vec3A::ZERO)));
        sum = Some((matrix3 + joint.matrix3 * share, translation + joint.translation * share));
    }
    sum.map_or(Affine3A::IDENTITY, |(matrix3, translation)| Affine3A { matrix3, translation })
}
