//! The materials of COLLADA's common profile.

use glam::{Vec3, Vec4};
use percent_encoding::percent_decode_str;
use turnery_core::{
    facade::Facade,
    material::{Map, MapSlot, Material, MaterialData, MaterialParams, Shading},
    texture::Encoding,
};

use super::Document;
use crate::read::{image, phong, xml::Element};

struct Effect<'a> {
    document: &'a Document<'a>,
    effect: &'a Element<'a>,
    shader: &'a Element<'a>,
}

/// The look of a `<material>`, unless it has only shaders of another profile.
pub(super) fn read<'a>(document: &'a Document<'a>, material: &'a Element<'a>) -> Option<Material> {
    let effect = document.find("effect", material.child("instance_effect")?.get("url")?)?;
    let technique = effect.at("profile_COMMON/technique")?;
    let shader = ["phong", "blinn", "lambert", "constant"].into_iter().find_map(|name| technique.child(name))?;
    Some(Effect { document, effect, shader }.material())
}

impl<'a> Effect<'a> {
    fn numbers(&self, term: &str, kind: &str) -> Option<Vec<f32>> {
        let element = self.shader.child(term)?.child(kind)?;
        let numbers: Vec<_> = element.numbers_in(&element.text).ok()?.into_iter().map(|it| it as f32).collect();
        numbers.iter().all(|number| number.is_finite()).then_some(numbers)
    }

    fn color(&self, term: &str) -> Option<Vec4> {
        let numbers = self.numbers(term, "color")?;
        Some(Vec3::from(*numbers.first_chunk()?).extend(numbers.get(3).copied().unwrap_or(1.0)))
    }

    fn number(&self, term: &str) -> Option<f32> {
        self.numbers(term, "float")?.first().copied()
    }

    /// A texture names a sampler, which names a surface, which names an image; exporters skip any of the steps.
    fn map(&self, term: Option<&'a Element<'a>>, encoding: Encoding) -> Option<Map> {
        let mut name = term?.child("texture")?.get("texture")?;
        for _ in 0..2 {
            let parameter = self.effect.family().find(|it| it.name == "newparam" && it.get("sid") == Some(name));
            let next = parameter.and_then(|parameter| {
                let text = parameter.at("sampler2D/source").or(parameter.at("surface/init_from"));
                text.map(|text| text.text.trim()).or_else(|| parameter.at("sampler2D/instance_image")?.get("url"))
            });
            name = next.unwrap_or(name);
        }
        let from = self.document.find("image", name)?.child("init_from")?;
        let url = from.child("ref").unwrap_or(from).words();
        let (file, source) =
            (percent_decode_str(url.trim_start_matches("file://")).decode_utf8_lossy(), self.document.source);
        source.texture(&file, source.path, encoding).map(Map::new)
    }

    /// Exporters disagree on which way `transparency` runs, but none means to hide a material wholly.
    fn opacity(&self) -> f32 {
        let (color, factor) = (self.color("transparent"), self.number("transparency").unwrap_or(1.0));
        let mode = self.shader.child("transparent").and_then(|term| term.get("opaque")).unwrap_or("A_ONE");
        let share = factor
            * color.map_or(1.0, |it| if mode.starts_with("RGB") { it.truncate().element_sum() / 3.0 } else { it.w });
        let opacity = if mode.ends_with("ZERO") { 1.0 - share } else { share };
        if opacity > 0.0 { opacity.min(1.0) } else { 1.0 }
    }

    fn material(&self) -> Material {
        let mut params = MaterialParams::default();
        let is_unlit = self.shader.name == "constant";
        let main = if is_unlit { "emission" } else { "diffuse" };
        let color_map = self.map(self.shader.child(main), Encoding::Srgb);
        let given = self.color(main).map_or(phong::DEFAULT_DIFFUSE, Vec4::truncate);
        let color = phong::color(if color_map.is_some() { Vec3::ONE } else { given });
        phong::set_color_map(&mut params, color_map, None);
        let strength = self.color("specular").map_or(0.0, |color| color.truncate().max_element());
        phong::set_highlight(&mut params, strength, self.number("shininess").unwrap_or(0.0));
        if is_unlit {
            params.shading = Shading::Unlit;
        } else {
            let map = self.map(self.shader.child("emission"), Encoding::Srgb);
            params.emissive =
                phong::color(self.color("emission").map_or(Vec3::splat(map.is_some().into()), Vec4::truncate));
            params.maps[MapSlot::Emissive as usize] = map;
        }
        let bump = self.map(self.effect.family().find(|element| element.name == "bump"), Encoding::Linear);
        params.maps[MapSlot::Normal as usize] = bump.map(|map| Map::new(image::normals_from_bump(map.texture)));
        Material::from_data(MaterialData::new(color, params)).opacity(self.opacity())
    }
}
