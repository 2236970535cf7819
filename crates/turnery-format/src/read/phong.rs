//! Materials of the formats that describe them in Phong's terms, given how exporters really use those.

use glam::Vec3;
use turnery_core::{
    color::Color,
    facade::Facade,
    material::{Map, MapSlot, MaterialParams},
};

use super::image;

/// Below this exponent a highlight is so wide that it bleaches the surface, so it is faded out.
const NARROW_HIGHLIGHT: f32 = 32.0;
pub(super) const DEFAULT_DIFFUSE: Vec3 = Vec3::splat(0.8);

pub(super) fn color(srgb: Vec3) -> Color {
    srgb.max(Vec3::ZERO).min(Vec3::ONE).to_array().into()
}

pub(super) fn set_highlight(params: &mut MaterialParams, strength: f32, exponent: f32) {
    params.specular = strength.clamp(0.0, 1.0) * (exponent / NARROW_HIGHLIGHT).clamp(0.0, 1.0);
    params.shininess = exponent.max(1.0);
}

/// Sets the colour map. The second map gives opacity by its alpha if it has any, else by its brightness.
pub(super) fn set_color_map(params: &mut MaterialParams, color: Option<Map>, opacity: Option<Map>) {
    let map = match &opacity {
        Some(map) if color.as_ref().is_none_or(|color| color.texture != map.texture) => {
            let channel = if map.texture.data().has_alpha { 3 } else { 1 };
            image::combine_maps([color, opacity], |[[red, green, blue, _], opacity]| {
                [red, green, blue, opacity[channel]]
            })
        }
        _ => color,
    };
    params.alpha = map.as_ref().map_or(params.alpha, |map| image::alpha_use(&map.texture));
    params.maps[MapSlot::Color as usize] = map;
}
