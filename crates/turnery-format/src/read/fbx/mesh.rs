//! An FBX mesh as a shape for each of its materials.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::vector;
use crate::{
    model::Shape,
    read::{
        corners::Corners,
        elements::{ABSENT, Kind, decode_colors},
    },
};

/// The offsets that the blend shapes of one part may have in all.
const MOST_OFFSETS: usize = 100_000_000;

pub(super) struct Part {
    /// Which of its node's materials it takes.
    pub slot: usize,
    pub shape: Arc<Shape>,
}

/// A position's index, with the bits of a normal, texture coordinates and a colour. Exporters repeat those at each
/// corner, so their indices would split every vertex.
type Corner = (u32, [u32; 3], [u32; 2], [u32; 3]);

fn at<'a, T>(values: &'a [T], indices: &[u32], corner: usize) -> Option<&'a T> {
    values.get(*indices.get(corner)? as usize)
}

fn corner_of(mesh: &ufbx::Mesh, index: usize) -> Corner {
    let normal = at(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, index).map(vector).unwrap_or_default();
    let uv = at(&mesh.vertex_uv.values, &mesh.vertex_uv.indices, index).map(|uv| DVec2::new(uv.x, uv.y).as_vec2());
    let color = at(&mesh.vertex_color.values, &mesh.vertex_color.indices, index).map(|it| DVec3::new(it.x, it.y, it.z));
    (
        mesh.vertex_indices.get(index).copied().unwrap_or(ABSENT),
        normal.normalize_or_zero().as_vec3().to_array().map(f32::to_bits),
        uv.filter(|uv| uv.is_finite()).unwrap_or_default().to_array().map(f32::to_bits),
        color.unwrap_or(DVec3::NAN).as_vec3().to_array().map(f32::to_bits),
    )
}

pub(super) fn blend_channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| deformer.channels.iter()).map(|channel| &**channel)
}

pub(super) fn parts(mesh: &ufbx::Mesh) -> Result<Vec<Part>, String> {
    let (mut slots, mut corners) = (std::collections::BTreeMap::<u32, Corners<Corner>>::new(), Vec::new());
    for (index, face) in mesh.faces.iter().enumerate() {
        corners.clear();
        corners.extend((0..face.num_indices as usize).map(|step| corner_of(mesh, face.index_begin as usize + step)));
        let slot = slots.entry(mesh.face_material.get(index).copied().unwrap_or(0)).or_default();
        slot.add(Kind::of_size(corners.len()), &corners)?;
    }
    let filled = slots.into_iter().filter(|(_, corners)| !corners.is_empty());
    filled.map(|(slot, corners)| Ok(Part { slot: slot as usize, shape: shape(mesh, corners)?.into() })).collect()
}

fn shape(from: &ufbx::Mesh, corners: Corners<Corner>) -> Result<Shape, String> {
    let position = |corner: &Corner| from.vertices.get(corner.0 as usize).map_or(DVec3::NAN, vector).as_vec3();
    let (mut mesh, keys) = corners.into_mesh(position)?;
    let having = |exists: bool| keys.iter().filter(move |_| exists);
    mesh.normals = having(from.vertex_normal.exists).map(|key| key.1.map(f32::from_bits).into()).collect();
    mesh.uvs = having(from.vertex_uv.exists).map(|key| key.2.map(f32::from_bits).into()).collect();
    let colors = having(from.vertex_color.exists).map(|key| Vec3::from(key.3.map(f32::from_bits)).extend(1.0).into());
    mesh.colors = colors.collect();
    decode_colors(&mut mesh.colors);

    let influences = from.skin_deformers.iter().next().map(|skin| {
        let weights = keys.iter().map(|key| {
            let vertex = skin.vertices.get(key.0 as usize);
            let own =
                vertex.and_then(|it| skin.weights.get(it.weight_begin as usize..)?.get(..it.num_weights as usize));
            own.unwrap_or_default().iter().map(|weight| (weight.cluster_index as usize, weight.weight as f32)).collect()
        });
        Shape::influences_of(weights, skin.clusters.len() + 1)
    });
    if blend_channels(from).count().saturating_mul(keys.len()) > MOST_OFFSETS {
        return Err(format!("a mesh's blend shapes have more than {MOST_OFFSETS} offsets"));
    }
    let target = |channel: &ufbx::BlendChannel| {
        let Some(shape) = &channel.target_shape else { return Default::default() };
        let offsets: FxHashMap<_, _> =
            shape.offset_vertices.iter().copied().zip(shape.position_offsets.iter().map(vector)).collect();
        [keys.iter().map(|key| offsets.get(&key.0).copied().unwrap_or_default().as_vec3()).collect(), Vec::new()]
    };
    let targets = blend_channels(from).map(target).collect();
    Ok(Shape { mesh: mesh.into(), targets, influences: influences.transpose()?.unwrap_or_default() })
}
