//! glTF's materials and their images.

use std::{collections::BTreeSet, path::Path};

use glam::{Affine2, Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use turnery_core::{
    color::Color,
    error::{Error, Result},
    facade::Facade,
    material::{Alpha, Map, MapSlot, Material, MaterialData, MaterialParams, Shading, Wrap},
    math::Glam,
    texture::{Encoding, Texture},
};

use super::{
    Document, Resource, finish, glossiness, in_array,
    schema::{self, TextureUse},
};
use crate::{
    read::image::{self, Purpose},
    transform::FLIP_V,
};

/// Images by their index; one that is missing or broken is left out.
type Images = FxHashMap<usize, Texture>;

pub(super) fn read_all(document: &Document) -> Result<Vec<Material>> {
    let root = &document.root;
    let uses =
        root.materials.iter().flat_map(|it| texture_uses(it).into_iter().chain(finish::texture_uses(&it.extensions)));
    let used: BTreeSet<usize> = uses.filter_map(|map| Some(root.textures.get(map?.index.0)?.image()?.0)).collect();
    let images = used.into_par_iter().filter_map(|index| Some((index, decode(document, index)?))).collect();
    let read = |(index, material)| read(document, material, &images).map_err(in_array("materials", index));
    root.materials.par_iter().enumerate().map(read).collect::<Vec<_>>().into_iter().collect()
}

/// In the order of [`MapSlot`].
fn texture_uses(material: &schema::Material) -> [Option<&TextureUse>; 5] {
    let metal = &material.pbr_metallic_roughness;
    let (color, rough) = match &material.extensions.glossy {
        Some(glossy) => (&glossy.diffuse_texture, &glossy.specular_glossiness_texture),
        None => (&metal.base_color_texture, &metal.metallic_roughness_texture),
    };
    [color, &material.normal_texture, rough, &material.occlusion_texture, &material.emissive_texture]
        .map(Option::as_ref)
}

fn decode(document: &Document, index: usize) -> Option<Texture> {
    let (image, source) = (document.root.images.get(index)?, document.source);
    let decode = |bytes: &[u8]| image::decode(bytes, Path::new(""), Purpose::Map(Encoding::Srgb));
    let decoded = match (image.buffer_view, image.uri.as_deref().map(Resource::at)) {
        (Some(view), _) => document.view(view).and_then(|view| decode(view.0)),
        (_, Some(Ok(Resource::File(name)))) => return source.texture(&name, source.path, Encoding::Srgb),
        (_, Some(Ok(Resource::Data(bytes)))) => decode(&bytes),
        (_, Some(Err(error))) => Err(error),
        (None, None) => Err(Error::new("it has neither a `uri` nor a `bufferView`")),
    };
    decoded.map_err(|error| source.warn(in_array("images", index)(error))).ok()
}

fn read(document: &Document, material: &schema::Material, images: &Images) -> Result<Material> {
    let (metal, extensions) = (&material.pbr_metallic_roughness, &material.extensions);
    let glow = Vec3::from(material.emissive_factor) * extensions.emission.emissive_strength.unwrap_or(1.0);
    let mut params = MaterialParams {
        shading: if extensions.unlit.is_some() { Shading::Unlit } else { Shading::Pbr },
        metallic: metal.metallic_factor.unwrap_or(1.0).clamp(0.0, 1.0),
        roughness: metal.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0),
        emissive: Color::from_glam(glow.max(Vec3::ZERO).min(Vec3::splat(1e6))),
        normal_scale: material.normal_texture.as_ref().and_then(|map| map.scale).unwrap_or(1.0),
        occlusion_strength: material.occlusion_texture.as_ref().and_then(|map| map.strength).unwrap_or(1.0),
        // Light goes through a volume once, though it meets two sides.
        two_sided: material.double_sided && extensions.volume.thickness_factor <= 0.0,
        finish: finish::read(extensions),
        ..MaterialParams::default()
    };
    let mut finish_maps = <[Option<Map>; 4]>::default();
    let own = params.maps.iter_mut().zip(texture_uses(material));
    for (slot, map) in own.chain(finish_maps.iter_mut().zip(finish::texture_uses(extensions))) {
        *slot = map.map_or(Ok(None), |map| read_map(document, map, images))?;
    }
    params.maps[MapSlot::Finish as usize] = finish::map(finish_maps);
    // The factors of a map that could not be read would make the whole surface glow, or turn it to metal.
    if material.emissive_texture.is_some() && params.map(MapSlot::Emissive).is_none() {
        params.emissive = Color::BLACK;
    }
    if metal.metallic_roughness_texture.is_some() && params.map(MapSlot::MetalRough).is_none() {
        params.metallic = 0.0;
    }
    let factor = extensions.glossy.as_ref().map_or(metal.base_color_factor, |glossy| glossy.diffuse_factor);
    let [red, green, blue, alpha] = factor.unwrap_or([1.0; 4]).map(|channel| channel.clamp(0.0, 1.0));
    let mut color = Vec3::new(red, green, blue);
    if let Some(glossy) = &extensions.glossy {
        glossiness::convert(glossy, &mut color, &mut params);
    }
    let opacity;
    (params.alpha, opacity) = match &*material.alpha_mode {
        "BLEND" => (Alpha::Blend, alpha),
        "MASK" => (Alpha::Mask((material.alpha_cutoff.unwrap_or(0.5) / alpha.max(1e-6)).min(2.0)), 1.0),
        _ => (Alpha::Opaque, 1.0),
    };
    Ok(Material::from_data(MaterialData::new(Color::from_glam(color), params)).opacity(opacity))
}

fn read_map(document: &Document, map: &TextureUse, images: &Images) -> Result<Option<Map>> {
    let texture = map.index.of(&document.root.textures, "textures")?;
    texture.image().map(|source| source.of(&document.root.images, "images")).transpose()?;
    let sampler = texture.sampler.map(|sampler| sampler.of(&document.root.samplers, "samplers")).transpose()?;
    let Some(image) = texture.image().and_then(|source| images.get(&source.0)) else { return Ok(None) };
    let transform = &map.extensions.transform;
    let set = transform.tex_coord.unwrap_or(map.tex_coord).0;
    if set > 1 {
        let source = document.source;
        source.warn(Error::new(format_args!("maps that use TEXCOORD_{set} are left out; only two sets are read")));
        return Ok(None);
    }
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    let downward = Affine2::from_scale_angle_translation(scale, -transform.rotation, transform.offset.into());
    let wrap = |code: schema::Whole| match code.0 {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    Ok(Some(Map {
        texture: image.clone(),
        transform: Some(FLIP_V * downward * FLIP_V).filter(Affine2::is_finite).unwrap_or_default(),
        second_uvs: set == 1,
        wrap: sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)),
        nearest: sampler.is_some_and(|sampler| sampler.mag_filter.0 == 9728),
    }))
}
