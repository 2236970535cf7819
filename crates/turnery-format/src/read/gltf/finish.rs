//! The extensions that make a material glass, or give it a coat.

use glam::Vec3;
use turnery_core::{
    color::{Color, decode_srgb},
    facade::{Facade, FacadeMut},
    material::{Finish, Map},
    math::Glam,
};

use super::schema::{MaterialExtensions, TextureUse};
use crate::{model::ModelData, read::image::combine_maps};

fn color(channels: [f32; 3], brightest: f32) -> Color {
    Color::from_glam(Vec3::from(channels).clamp(Vec3::ZERO, Vec3::splat(brightest)))
}

pub(super) fn read(extensions: &MaterialExtensions) -> Finish {
    let MaterialExtensions { transmission, volume, refraction, clearcoat, specular, sheen, .. } = extensions;
    let distances = volume.attenuation_distance.map_or(0.0, |distance| volume.thickness_factor / distance);
    let tint = color(volume.attenuation_color.unwrap_or([1.0; 3]), 1.0).glam();
    Finish {
        transmission: transmission.transmission_factor.clamp(0.0, 1.0),
        // Beer's law.
        tint: Color::from_glam(if distances > 0.0 { tint.powf(distances) } else { Vec3::ONE }),
        ior: refraction.ior.map_or(Finish::PLAIN.ior, |ior| ior.clamp(0.0, 100.0)),
        specular: specular.specular_factor.unwrap_or(1.0).clamp(0.0, 1.0),
        specular_color: color(specular.specular_color_factor.unwrap_or([1.0; 3]), 100.0),
        clearcoat: clearcoat.clearcoat_factor.clamp(0.0, 1.0),
        clearcoat_roughness: clearcoat.clearcoat_roughness_factor.clamp(0.0, 1.0),
        sheen: color(sheen.sheen_color_factor, 1.0),
        sheen_roughness: sheen.sheen_roughness_factor.clamp(0.0, 1.0),
    }
}

/// In the order of the channels of the one map that they become.
pub(super) fn texture_uses(extensions: &MaterialExtensions) -> [Option<&TextureUse>; 4] {
    [
        extensions.transmission.transmission_texture.as_ref(),
        extensions.clearcoat.clearcoat_texture.as_ref(),
        extensions.sheen.sheen_color_texture.as_ref(),
        extensions.specular.specular_texture.as_ref(),
    ]
}

pub(super) fn map(maps: [Option<Map>; 4]) -> Option<Map> {
    let linear: [u8; 256] = std::array::from_fn(|byte| (decode_srgb(byte as f32 / 255.0) * 255.0).round() as u8);
    combine_maps(maps, |[transmission, clearcoat, [red, green, blue, _], specular]| {
        [transmission[0], clearcoat[0], linear[usize::from(red.max(green).max(blue))], specular[3]]
    })
}

/// A volume's thickness is in its mesh's units, so a node that is scaled up absorbs more.
pub(super) fn scale_volumes(model: &mut ModelData) {
    let tint_of = |node: &crate::model::Node| node.material.data().params().finish.tint;
    if model.nodes.iter().all(|node| tint_of(node) == Color::WHITE) {
        return;
    }
    let placements = model.placements_at_rest();
    for (node, placement) in model.nodes.iter_mut().zip(placements) {
        let tint = Color::from_glam(tint_of(node).glam().powf(placement.matrix3.determinant().abs().cbrt()));
        if tint != tint_of(node) {
            node.material.data_mut().edit_params(|params| params.finish.tint = tint);
        }
    }
}
