//! FBX's materials: Phong's, and the physical ones that modellers add.

use std::path::Path;

use glam::{Affine2, DVec3, Vec3};
use rustc_hash::FxHashMap;
use turnery_core::{
    facade::Facade,
    material::{Map, MapSlot, Material, MaterialData, MaterialParams, Shading, Wrap},
    texture::{Encoding, Texture},
};
use ufbx::MaterialMap;

use crate::read::{
    Source,
    image::{self, Purpose},
    phong,
};

pub(super) struct Materials<'a> {
    source: &'a Source<'a>,
    known: FxHashMap<u32, Material>,
    /// By the index of their file.
    embedded: FxHashMap<u32, Option<Texture>>,
}

fn color(map: &MaterialMap) -> Option<Vec3> {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    let color = if map.value_components == 1 { DVec3::splat(x) } else { DVec3::new(x, y, z) };
    Some(color.as_vec3()).filter(|color| map.has_value && color.is_finite())
}

fn number(map: &MaterialMap) -> Option<f32> {
    color(map).map(|color| color.x)
}

impl<'a> Materials<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, known: FxHashMap::default(), embedded: FxHashMap::default() }
    }

    pub fn get(&mut self, material: &ufbx::Material) -> Material {
        let id = material.element.typed_id;
        if !self.known.contains_key(&id) {
            let made = self.make(material);
            self.known.insert(id, made);
        }
        self.known[&id].clone()
    }

    fn map(&mut self, from: &MaterialMap, encoding: Encoding) -> Option<Map> {
        let file = from.texture.as_ref()?.file_textures.iter().next()?;
        let names = [&file.relative_filename, &file.filename, &file.absolute_filename];
        let (name, source) = (&**names.into_iter().find(|name| !name.is_empty())?, self.source);
        let texture = if file.content.is_empty() {
            source.texture(name, source.path, encoding)?
        } else {
            let decode = || image::decode(&file.content, Path::new(name), Purpose::Map(encoding));
            let slot = self.embedded.entry(file.file_index);
            slot.or_insert_with(|| decode().map_err(|error| source.warn(error)).ok()).clone()?
        };
        let ufbx::Transform { translation, scale, .. } = &file.uv_transform;
        let [offset, scale] = [translation, scale].map(|it| super::vector(it).truncate().as_vec2());
        let transform = Some(Affine2::from_scale_angle_translation(scale, 0.0, offset)).filter(|it| it.is_finite());
        let wrap =
            [file.wrap_u, file.wrap_v].map(|it| if it == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        Some(Map {
            transform: transform.filter(|_| file.has_uv_transform).unwrap_or_default(),
            wrap,
            ..Map::new(texture)
        })
    }

    fn make(&mut self, material: &ufbx::Material) -> Material {
        let (pbr, classic, mut params) = (&material.pbr, &material.fbx, MaterialParams::default());
        let color_map = self.map(&pbr.base_color, Encoding::Srgb);
        let diffuse =
            if color_map.is_some() { Vec3::ONE } else { color(&pbr.base_color).unwrap_or(phong::DEFAULT_DIFFUSE) };
        let opacity_map = self.map(&pbr.opacity, Encoding::Linear);
        phong::set_color_map(&mut params, color_map, opacity_map);
        if material.features.pbr.enabled || material.shader_type == ufbx::ShaderType::BlenderPhong {
            let maps = [&pbr.roughness, &pbr.metalness].map(|map| self.map(map, Encoding::Linear));
            let factor = |given, map: &Option<Map>| if map.is_some() { Some(1.0) } else { number(given) };
            params.shading = Shading::Pbr;
            params.roughness = factor(&pbr.roughness, &maps[0]).unwrap_or(params.roughness).clamp(0.0, 1.0);
            params.metallic = factor(&pbr.metalness, &maps[1]).unwrap_or(0.0).clamp(0.0, 1.0);
            params.maps[MapSlot::MetalRough as usize] =
                image::combine_maps(maps, |[rough, metal]| [255, rough[1], metal[2], 255]);
        } else {
            let strength = color(&classic.specular_color).map_or(0.0, Vec3::max_element);
            let strength = strength * number(&classic.specular_factor).unwrap_or(1.0);
            phong::set_highlight(&mut params, strength, number(&classic.specular_exponent).unwrap_or(20.0));
        }
        let relief = self.map(&pbr.normal_map, Encoding::Linear).or_else(|| self.map(&classic.bump, Encoding::Linear));
        params.maps[MapSlot::Normal as usize] =
            relief.map(|map| Map { texture: image::normals_from_bump(map.texture), ..map });
        let glow_map = self.map(&pbr.emission_color, Encoding::Srgb);
        let glow = color(&pbr.emission_color).unwrap_or_default() * number(&pbr.emission_factor).unwrap_or(1.0);
        params.emissive = phong::color(if glow_map.is_some() { Vec3::ONE } else { glow });
        params.maps[MapSlot::Emissive as usize] = glow_map;

        // Exporters disagree on which way transparency runs, but none means to hide a material wholly.
        let clearness = color(&classic.transparency_color).map_or(0.0, |color| color.element_sum() / 3.0);
        let opacity =
            number(&pbr.opacity).unwrap_or(1.0 - clearness * number(&classic.transparency_factor).unwrap_or(0.0));
        let opacity = if opacity > 0.0 { opacity.min(1.0) } else { 1.0 };
        Material::from_data(MaterialData::new(phong::color(diffuse), params)).opacity(opacity)
    }
}
