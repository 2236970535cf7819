//! A piece's vertices and triangles as a file needs them.

use std::{
    borrow::Cow,
    f32::consts::{PI, TAU},
    hash::Hash,
};

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use turnery_core::{
    color::encode_srgb,
    facade::Facade,
    material::Mapping,
    math::{Aabb, Glam},
    mesh::MeshData,
};

use crate::info::{Shown, cofactors};

impl<'a> Shown<'a> {
    pub(crate) fn position(&self, local: Vec3) -> DVec3 {
        self.matrix.transform_point3(local.into())
    }

    /// Turns the mesh's normals into the file's.
    pub(super) fn normal_turner(&self) -> impl Fn(Vec3) -> Vec3 {
        let matrix = cofactors(&self.matrix.matrix3) * self.handedness();
        move |normal| (matrix * normal.as_dvec3()).normalize_or_zero().as_vec3()
    }

    fn handedness(&self) -> f64 {
        if self.matrix.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 }
    }

    /// The triangles, wound so that their fronts stay in front when the matrix mirrors.
    pub(crate) fn wound(&self, arrays: &MeshData) -> impl Iterator<Item = [u32; 3]> {
        let mirrors = self.handedness() < 0.0;
        arrays.triangles.iter().map(move |&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] })
    }

    /// A vertex's colour times the material's, in sRGB.
    pub(super) fn color(&self, arrays: &MeshData, vertex: usize) -> [f32; 3] {
        let own = arrays.colors.get(vertex).map_or(Vec3::ONE, |color| Vec3::from_slice(color));
        (own * self.object.material().data().color.glam())
            .to_array()
            .map(|channel| encode_srgb(channel).clamp(0.0, 1.0))
    }

    /// The mapping that must be turned into texture coordinates, if its maps do not use the mesh's own.
    pub(super) fn mapping_to_bake(&self) -> Option<Mapping> {
        let params = self.object.material().data().params();
        let uses_own = params.mapping == Mapping::Uv && !self.mesh.data().arrays.uvs.is_empty();
        (!uses_own && params.maps.iter().any(Option::is_some)).then_some(params.mapping)
    }

    /// The arrays with normals, and with the texture coordinates that the material uses.
    pub(super) fn dressed(&self) -> Cow<'a, MeshData> {
        let mesh = self.mesh.data();
        match self.mapping_to_bake() {
            Some(mapping) => Cow::Owned(bake(mesh.shaded(), mapping, mesh.bounds)),
            // The normals that are worked out for a cloud are a guess, and no part of its data.
            None if mesh.arrays.is_cloud() => Cow::Borrowed(&mesh.arrays),
            None => Cow::Borrowed(mesh.shaded()),
        }
    }
}

/// Numbers the different keys in the order in which they first come.
pub(super) struct Numbering<K>(FxHashMap<K, u32>);

impl<K: Hash + Eq> Numbering<K> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The key's number, and whether it is new.
    pub fn number(&mut self, key: K) -> (u32, bool) {
        let next = self.0.len() as u32;
        let number = *self.0.entry(key).or_insert(next);
        (number, number == next)
    }
}

/// What equal positions share. Joining them closes a mesh's seams, as a slicer needs.
pub(super) fn position_key(position: Vec3) -> [u32; 3] {
    (position + 0.0).to_array().map(f32::to_bits)
}

/// Gives each corner the coordinates of a mapping. Triplanar takes each triangle's nearest plane; view becomes planar.
fn bake(mesh: &MeshData, mapping: Mapping, bounds: Aabb) -> MeshData {
    let size = bounds.size().max(Vec3::splat(f32::MIN_POSITIVE));
    let project = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| corner - bounds.center());
        // Angles are kept within half a turn of the triangle's middle, so that none spans the seam backward.
        let middle = (a + b + c).x.atan2((a + b + c).z) / TAU;
        let turn = |point: Vec3| {
            let turn = point.x.atan2(point.z) / TAU;
            turn - (turn - middle).round()
        };
        [a, b, c].map(|point| match mapping {
            Mapping::Cylindrical => Vec2::new(turn(point), point.y / size.y),
            Mapping::Spherical => Vec2::new(turn(point), point.y.atan2(point.xz().length()) / PI),
            Mapping::Triplanar => {
                let planes = [Vec2::new(-point.z, point.y), Vec2::new(point.x, -point.z), point.xy()];
                planes[(b - a).cross(c - a).abs().max_position()] / size.max_element()
            }
            _ => point.xy() / size.x.max(size.y),
        })
    };
    let (mut baked, mut vertices) = (MeshData::default(), Numbering::new());
    let mut add = |corners: [u32; 3]| {
        let uvs = project(corners.map(|corner| mesh.positions[corner as usize]));
        [0, 1, 2].map(|corner| {
            let (old, uv) = (corners[corner] as usize, uvs[corner] + 0.5);
            let (vertex, is_new) = vertices.number((old, uv.to_array().map(f32::to_bits)));
            if is_new {
                baked.positions.push(mesh.positions[old]);
                baked.uvs.push(uv);
                baked.normals.extend(mesh.normals.get(old));
                baked.colors.extend(mesh.colors.get(old));
                baked.second_uvs.extend(mesh.second_uvs.get(old));
            }
            vertex
        })
    };
    let triangles = mesh.triangles.iter().map(|&triangle| add(triangle)).collect();
    let lines = mesh.lines.iter().map(|line| line.map(|end| add([end; 3])[0])).collect();
    let points = mesh.points.iter().map(|&point| add([point; 3])[0]).collect();
    MeshData { triangles, lines, points, ..baked }
}
