//! What an MTL definition should look like, given how exporters really use its statements.

use glam::{Affine2, Vec3};
use turnery_core::{
    color::Color,
    error::Error,
    facade::{Facade, FacadeMut},
    material::{Map, MapSlot, Material, MaterialData, MaterialParams, Shading, Wrap},
    texture::{Encoding, Texture},
};

use super::{Definition, MapStatement};
use crate::read::{
    Source, image,
    phong::{DEFAULT_DIFFUSE, color, set_color_map, set_highlight},
    text::quoted,
};

impl MapStatement {
    fn with(&self, texture: Texture) -> Map {
        let transform = Affine2::from_scale_angle_translation(self.scale, 0.0, self.offset);
        Map { transform, wrap: [if self.clamp { Wrap::Clamp } else { Wrap::Repeat }; 2], ..Map::new(texture) }
    }
}

impl Definition {
    fn number(&self, key: &str) -> Option<f32> {
        self.numbers.get(key).map(|value| value.max_element())
    }

    fn map(&self, key: &str, source: &Source) -> Option<Map> {
        let statement = self.maps.get(key)?;
        let encoding = if matches!(key, "map_kd" | "map_ke") { Encoding::Srgb } else { Encoding::Linear };
        Some(statement.with(source.texture(&statement.file, &self.library, encoding)?))
    }

    pub(super) fn to_material(&self, name: &[u8], source: &Source) -> Material {
        for statement in self.maps.values() {
            source.find_or_warn("texture", &statement.file, &self.library);
        }
        let mut params = MaterialParams::default();
        self.set_highlight(&mut params);
        self.set_metal_and_roughness(&mut params, source);
        self.set_relief(&mut params, source);
        self.set_glow(&mut params, source);

        let diffuse_map = self.map("map_kd", source);
        let diffuse = match self.numbers.get("kd") {
            _ if diffuse_map.is_some() => Vec3::ONE,
            // Black beside a map only says that the map gives the colour.
            Some(&Vec3::ZERO) if self.maps.contains_key("map_kd") => DEFAULT_DIFFUSE,
            given => *given.unwrap_or(&DEFAULT_DIFFUSE),
        };
        set_color_map(&mut params, diffuse_map, self.map("map_d", source));

        let mut material = Material::from_data(MaterialData::new(color(diffuse), params));
        // `Tr` is 1 - `d`, except to MeshLab, which writes `Tr 1` for opaque.
        match self.number("d").or(self.number("tr").filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr)) {
            Some(opacity) if opacity > 0.0 => material.data_mut().opacity = opacity.min(1.0),
            Some(_) if !self.maps.contains_key("map_d") => {
                let cause = format_args!("`d 0` would hide the material {}; it is shown opaque", quoted(name));
                source.warn(Error::new(cause).in_file(&self.library));
            }
            _ => {}
        }
        material
    }

    fn set_highlight(&self, params: &mut MaterialParams) {
        let exponent = self.number("ns").unwrap_or(params.shininess);
        let has_highlight = self.number("illum").is_none_or(|model| model >= 2.0);
        let strength = if has_highlight { self.number("ks").unwrap_or(0.0) } else { 0.0 };
        set_highlight(params, strength, exponent);
    }

    fn set_metal_and_roughness(&self, params: &mut MaterialParams, source: &Source) {
        let maps = ["map_pr", "map_pm"].map(|key| self.map(key, source));
        let factor = |key, map: &Option<Map>| if map.is_some() { Some(1.0) } else { self.number(key) };
        let (roughness, metallic) = (factor("pr", &maps[0]), factor("pm", &maps[1]));
        if roughness.or(metallic).is_some() {
            params.shading = Shading::Pbr;
            params.roughness = roughness.unwrap_or(params.roughness).clamp(0.0, 1.0);
            params.metallic = metallic.unwrap_or(0.0).clamp(0.0, 1.0);
            params.maps[MapSlot::MetalRough as usize] =
                image::combine_maps(maps, |[rough, metal]| [255, rough[1], metal[2], 255]);
        }
    }

    fn set_relief(&self, params: &mut MaterialParams, source: &Source) {
        let found = ["norm", "map_bump", "bump"].into_iter().find_map(|key| Some((key, self.map(key, source)?)));
        if let Some((key, map)) = found {
            params.normal_scale = self.maps[key].bump_strength;
            params.maps[MapSlot::Normal as usize] = Some(Map { texture: image::normals_from_bump(map.texture), ..map });
        }
    }

    fn set_glow(&self, params: &mut MaterialParams, source: &Source) {
        let map = self.map("map_ke", source);
        let glow = self.numbers.get("ke").copied().filter(|&glow| glow != Vec3::ZERO);
        params.emissive = match (&map, glow) {
            (None, _) if self.maps.contains_key("map_ke") => Color::BLACK,
            (_, Some(glow)) => color(glow),
            (Some(_), None) => Color::WHITE,
            (None, None) => Color::BLACK,
        };
        params.maps[MapSlot::Emissive as usize] = map;
    }
}
