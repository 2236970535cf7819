//! What a layer keeps for its shadows: the tree over the bodies that cast them, and each light's depth maps.

use std::sync::{OnceLock, atomic::AtomicU32};

use glam::{Affine3A, DVec3};
use turnery_core::{
    draw::{Frustum, Shadow},
    math::Aabb,
    ray::Bvh,
};

use crate::body::Body;

/// The tree over the bodies that cast shadows.
pub(crate) struct Casters {
    pub bvh: Bvh,
    /// For each place in the tree, a body's index, and the transform into its mesh's space.
    pub members: Vec<(u32, Affine3A)>,
}

impl Casters {
    pub fn new(bodies: &[Body]) -> Self {
        let casting = bodies.iter().zip(0..).filter(|(body, _)| body.traits.casts_shadow);
        let member = |(body, index): (&Body, u32)| {
            let mesh_from_eye = inverse_of_thickened(body.eye_from_mesh);
            let Aabb { min, max } = body.tree.bvh.bounds().transformed(&body.eye_from_mesh);
            let bounds = Aabb { min: min - body.clearance, max: max + body.clearance };
            (mesh_from_eye.is_finite() && bounds.size().is_finite()).then_some(((index, mesh_from_eye), bounds))
        };
        let members: Vec<_> = casting.filter_map(member).collect();
        let (bvh, order) = Bvh::build(members.len(), 1, |index| members[index].1);
        Self { bvh, members: order.into_iter().map(|index| members[index as usize].0).collect() }
    }
}

/// An object that is scaled to nothing along an axis still shows, so it is given a little thickness to cast with.
fn inverse_of_thickened(matrix: Affine3A) -> Affine3A {
    let mut matrix = matrix.as_daffine3();
    for axis in 0..3 {
        if matrix.matrix3.col(axis) == DVec3::ZERO {
            let across = matrix.matrix3.col((axis + 1) % 3).cross(matrix.matrix3.col((axis + 2) % 3));
            *matrix.matrix3.col_mut(axis) = across / across.length().sqrt() * 1e-7;
        }
    }
    matrix.inverse().as_affine3a()
}

/// A light's one map, or six.
pub(crate) struct DepthMaps {
    pub maps: Vec<DepthMap>,
    pub source_radius: f32,
    pub bias: Option<f32>,
}

pub(crate) struct DepthMap {
    pub frustum: Frustum,
    /// Rows from the bottom, of the complement of each stored depth's bits; so 0 is yet to be traced.
    pub rows: Vec<OnceLock<Vec<AtomicU32>>>,
}

impl DepthMaps {
    pub fn new(shadow: &Shadow) -> Self {
        let map = |frustum: Frustum| DepthMap {
            frustum,
            rows: (0..frustum.view.size.x as u32).map(|_| OnceLock::new()).collect(),
        };
        let maps = shadow.maps.iter().map(|shadow_map| map(shadow_map.frustum)).collect();
        Self { maps, source_radius: shadow.source_radius, bias: shadow.bias }
    }
}
