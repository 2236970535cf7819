//! The older specular-glossiness model, as nearly as metalness can say it: what reflects much is metal.

use glam::Vec3;
use turnery_core::{
    color::{decode_srgb, encode_srgb_byte},
    facade::Facade,
    material::{MapSlot, MaterialParams},
};

use super::schema::SpecularGlossiness;
use crate::read::image::combine_maps;

/// The share of light that a surface which is not metal reflects head-on.
const DIELECTRIC: f32 = 0.04;
/// A colour map is left as it is if no texel is more metallic than this, of 255.
const HARDLY_METAL: u8 = 8;

fn metalness(diffuse: Vec3, specular: Vec3) -> f32 {
    let reflected = (specular.max_element() - DIELECTRIC).max(0.0);
    reflected / (reflected + diffuse.max_element()).max(DIELECTRIC)
}

/// `color` comes as the diffuse factor, and the map of metalness and roughness as that of specular and glossiness.
pub(super) fn convert(glossy: &SpecularGlossiness, color: &mut Vec3, params: &mut MaterialParams) {
    let specular = Vec3::from(glossy.specular_factor.unwrap_or([1.0; 3])).clamp(Vec3::ZERO, Vec3::ONE);
    let (diffuse, glossiness) = (*color, glossy.glossiness_factor.unwrap_or(1.0).clamp(0.0, 1.0));
    let Some(shine) = params.map(MapSlot::MetalRough).cloned() else {
        // Beside a map, a white factor is only a default that nobody meant.
        let has_map = glossy.diffuse_texture.is_some() || glossy.specular_glossiness_texture.is_some();
        (params.metallic, params.roughness) =
            (if has_map { 0.0 } else { metalness(diffuse, specular) }, 1.0 - glossiness);
        return *color = diffuse.lerp(specular, params.metallic);
    };
    let table: [f32; 256] = std::array::from_fn(|byte| decode_srgb(byte as f32 / 255.0));
    let linear = |[red, green, blue, _]: [u8; 4]| Vec3::from([red, green, blue].map(|byte| table[usize::from(byte)]));
    let paint = params.map(MapSlot::Color).cloned();
    let metal_rough = combine_maps([Some(shine.clone()), paint.clone()], |[shine, paint]| {
        let metallic = metalness(linear(paint) * diffuse, linear(shine) * specular);
        [255, 255 - (f32::from(shine[3]) * glossiness) as u8, (255.0 * metallic).round() as u8, 255]
    });
    if metal_rough.iter().flat_map(|map| &map.texture.data().texels.rgba).any(|texel| texel[2] > HARDLY_METAL) {
        params.maps[MapSlot::Color as usize] = combine_maps([paint, Some(shine)], |[paint, shine]| {
            let (diffuse, specular) = (linear(paint) * diffuse, linear(shine) * specular);
            let [red, green, blue] =
                diffuse.lerp(specular, metalness(diffuse, specular)).to_array().map(encode_srgb_byte);
            [red, green, blue, paint[3]]
        });
        *color = Vec3::ONE;
    }
    (params.metallic, params.roughness, params.maps[MapSlot::MetalRough as usize]) = (1.0, 1.0, metal_rough);
}
