//! How far a placed mesh reaches.

use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use turnery_core::{facade::Facade, math::Extent, mesh::Mesh};

/// How many vertices one thread takes at a time.
const BATCH: usize = 1 << 15;

/// The tight box around a transformed mesh.
pub(crate) fn extent_of(mesh: &Mesh, matrix: &DAffine3) -> Extent {
    let mesh = mesh.data();
    let around = |points: &[glam::Vec3]| Extent::around(points.iter().map(|&p| matrix.transform_point3(p.into())));
    let keeps_axes = (0..3).all(|row| matrix.matrix3.row(row).cmpne(DVec3::ZERO).bitmask().count_ones() <= 1);
    if keeps_axes && !mesh.bounds.is_empty() {
        return around(&[mesh.bounds.min, mesh.bounds.max]);
    }
    mesh.arrays.positions.par_chunks(BATCH).map(around).reduce(Extent::default, Extent::union)
}
