//! Puts right what would leave a sound model blank, black or shapeless, in whatever format it came, or warns of it.

use glam::Vec3;
use rustc_hash::FxHashMap;
use turnery_core::{
    color::Color,
    error::Error,
    facade::{Facade, FacadeMut},
    material::{Alpha, MapSlot, Material},
    math::Glam,
    mesh::MeshData,
    texture::Texture,
};

use super::{Source, image::combine, twins};
use crate::model::{ModelData, Node};

/// A linear channel under this, or a byte under [`DARKEST_BYTE`], cannot be told from 0.
const DARKEST: f32 = 0.001;
const DARKEST_BYTE: u8 = 4;

pub(super) fn mend(model: &mut ModelData, source: &Source) {
    let warn = |cause: &str| source.warn(Error::new(cause));
    if ignore_clear_alpha(model) {
        warn("a texture's alpha would hide all of it, so that alpha is ignored");
    }
    if shown(model).all(|(node, mesh)| is_hidden(node, mesh)) {
        warn("every material is wholly clear, so all are shown opaque");
        model.nodes.iter_mut().for_each(make_opaque);
    }
    if shown(model).all(|(node, mesh)| is_black(node, mesh)) {
        let has_colors = shown(model).all(|(_, mesh)| has_black_vertices(mesh));
        warn(if has_colors { "every vertex colour is black, so they are ignored" } else { "every material is black" });
        model.nodes.iter_mut().filter(|_| has_colors).for_each(drop_colors);
    }
    if shown(model).all(|(_, mesh)| is_without_area(mesh)) {
        warn("none of its faces has any area, so there is nothing to see");
    }
    twins::hide_backs(model);
    shade_plain_clouds(model);
}

fn shown(model: &ModelData) -> impl Iterator<Item = (&Node, &MeshData)> {
    model.nodes.iter().filter_map(|node| Some((node, &node.mesh.as_ref()?.data().arrays)))
}

fn texels_of(node: &Node) -> Option<&[[u8; 4]]> {
    node.material.get_texture().map(|texture| &texture.data().texels.rgba[..])
}

/// Programs that know nothing of alpha leave it 0. Tells whether any texture was so.
fn ignore_clear_alpha(model: &mut ModelData) -> bool {
    let (mut opaque_copies, mut would_hide) = (FxHashMap::<u64, Option<Texture>>::default(), false);
    for node in &mut model.nodes {
        let Some(texture) = node.material.get_texture().filter(|texture| texture.data().has_alpha) else { continue };
        let copy = opaque_copies.entry(texture.data().id).or_insert_with(|| {
            let is_clear = texture.data().texels.rgba.iter().all(|texel| texel[3] < DARKEST_BYTE);
            combine([is_clear.then_some(texture)], |[[red, green, blue, _]]| [red, green, blue, u8::MAX])
        });
        let Some(copy) = copy.clone() else { continue };
        would_hide |= node.material.data().params().alpha != Alpha::Opaque;
        node.material.data_mut().edit_params(|params| {
            params.alpha = Alpha::Opaque;
            params.maps[MapSlot::Color as usize].iter_mut().for_each(|map| map.texture = copy.clone());
        });
    }
    would_hide
}

fn is_hidden(node: &Node, mesh: &MeshData) -> bool {
    let has_clear_vertices = || !mesh.colors.is_empty() && mesh.colors.iter().all(|color| color[3] < DARKEST);
    match node.material.data().params().alpha {
        _ if node.material.get_opacity() < DARKEST => true,
        Alpha::Mask(cutoff) => cutoff > 1.0 || cutoff > 0.0 && has_clear_vertices(),
        alpha => alpha == Alpha::Blend && has_clear_vertices(),
    }
}

fn make_opaque(node: &mut Node) {
    node.material.data_mut().opacity = 1.0;
    node.material.data_mut().edit_params(|params| params.alpha = Alpha::Opaque);
}

fn has_black_vertices(mesh: &MeshData) -> bool {
    !mesh.colors.is_empty() && mesh.colors.iter().all(|color| Vec3::from_slice(color).max_element() < DARKEST)
}

fn is_black(node: &Node, mesh: &MeshData) -> bool {
    let is_dark = |texel: &[u8; 4]| texel[..3].iter().all(|&byte| byte < DARKEST_BYTE);
    node.material.get_emissive() == Color::BLACK
        && (node.material.color().glam().max_element() < DARKEST
            || has_black_vertices(mesh)
            || texels_of(node).is_some_and(|texels| texels.iter().all(is_dark)))
}

fn drop_colors(node: &mut Node) {
    node.mesh = node.mesh.take().map(|mesh| MeshData { colors: Vec::new(), ..mesh.data().arrays.clone() }.into());
    if node.material.color() == Color::WHITE && texels_of(node).is_none() {
        node.material.data_mut().color = Material::default().color();
    }
}

fn is_without_area(mesh: &MeshData) -> bool {
    let mut corners =
        mesh.triangles.iter().map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize].as_dvec3()));
    mesh.lines.is_empty() && mesh.points.is_empty() && corners.all(|[a, b, c]| (b - a).cross(c - a).length() == 0.0)
}

/// Only shading can show the shape of a cloud with no colours, so its normals are marked as yet to be worked out.
/// Colours from a scan have the light in them, and are left as they are.
fn shade_plain_clouds(model: &mut ModelData) {
    let mut mended = FxHashMap::default();
    for mesh in model.nodes.iter_mut().filter_map(|node| node.mesh.as_mut()) {
        let arrays = &mesh.data().arrays;
        if !arrays.is_cloud() || arrays.has_normals() {
            continue;
        }
        let is_plain = arrays.colors.windows(2).all(|pair| pair[0] == pair[1]);
        let normals = vec![Vec3::ZERO; if is_plain { arrays.positions.len() } else { 0 }];
        if normals.len() != arrays.normals.len() {
            let copy = mended.entry(mesh.data().id).or_insert_with(|| MeshData { normals, ..arrays.clone() }.into());
            *mesh = Clone::clone(copy);
        }
    }
}
