//! A few thousand places on the content, from which to judge how light it is and how well it is lit.

use glam::{Vec2, Vec3};

use crate::{
    color::decode_srgb,
    facade::Facade,
    graph::{Graph, Object},
    material::{MapSlot, MaterialData, Shading},
    math::Glam,
    mesh::MeshData,
};

const MOST_SAMPLES: usize = 4096;

/// The middle of one triangle.
pub(super) struct Sample {
    pub position: Vec3,
    /// As long as the triangle's area.
    pub area: Vec3,
    /// Before lighting. Metal counts as grey, since it shows what is around it.
    pub color: Vec3,
}

fn color_at(mesh: &MeshData, material: &MaterialData, triangle: [u32; 3]) -> Vec3 {
    let own = mesh.colors.get(triangle[0] as usize).map_or(Vec3::ONE, |color| Vec3::from_slice(color));
    let texel = material.params().map(MapSlot::Color).map_or(Vec3::ONE, |map| {
        let uv = triangle.iter().filter_map(|&vertex| mesh.uvs.get(vertex as usize)).sum::<Vec2>() / 3.0;
        let (uv, texels) = (map.transform.transform_point2(uv).fract_gl(), &map.texture.data().texels);
        let column = ((uv.x * texels.width as f32) as u32).min(texels.width - 1);
        let row = (((1.0 - uv.y) * texels.height as f32) as u32).min(texels.height - 1);
        let [red, green, blue, _] = texels.rgba[row as usize * texels.width as usize + column as usize];
        [red, green, blue].map(|byte| decode_srgb(f32::from(byte) / 255.0)).into()
    });
    material.color.glam() * own * texel
}

/// Roughly the mean colour of a mesh's triangles, before lighting.
pub(crate) fn mean_color(mesh: &MeshData, material: &MaterialData) -> Vec3 {
    let triangles = mesh.triangles.iter().step_by(mesh.triangles.len().div_ceil(32).max(1));
    let count = triangles.len().max(1) as f32;
    triangles.map(|&triangle| color_at(mesh, material, triangle)).sum::<Vec3>() / count
}

/// Triangles from all over the content. Each area is scaled up for those that were passed over.
pub(super) fn samples(graph: &Graph) -> Vec<Sample> {
    let (meshes, mut samples) = (graph.objects().filter_map(Object::mesh).count().max(1), Vec::new());
    graph.for_each_mesh(|placement, mesh| {
        let (mesh, material) = (&mesh.data().arrays, placement.object.material().data());
        let stride = mesh.triangles.len().div_ceil((MOST_SAMPLES / meshes).max(2)).max(1);
        let params = material.params();
        let is_metal =
            params.shading == Shading::Pbr && params.metallic > 0.5 && params.map(MapSlot::MetalRough).is_none();
        let solidity = if params.is_glass() { 0.0 } else { material.opacity };
        samples.extend(mesh.triangles.iter().step_by(stride).map(|&triangle| {
            let [a, b, c] = triangle.map(|vertex| placement.world.transform_point3(mesh.positions[vertex as usize]));
            Sample {
                position: (a + b + c) / 3.0,
                area: (b - a).cross(c - a) * (stride as f32 * solidity / 2.0),
                color: color_at(mesh, material, triangle) * if is_metal { 0.5 } else { 1.0 },
            }
        }));
    });
    samples
}

/// The mean of a measure over the area of the samples, if they have any.
pub(super) fn mean_of(samples: &[Sample], measure: impl Fn(&Sample) -> f32) -> Option<f32> {
    let area: f32 = samples.iter().map(|sample| sample.area.length()).sum();
    area.is_normal().then(|| samples.iter().map(|sample| sample.area.length() / area * measure(sample)).sum())
}
