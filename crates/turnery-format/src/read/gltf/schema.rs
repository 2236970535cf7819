//! The parts of glTF 2.0's JSON that we use. Node transforms stay `f64`, for map coordinates.

use std::collections::BTreeMap;

use serde::Deserialize;
use turnery_core::error::{Error, Result};

/// An index, a count or a code. The specification lets it be written as `3.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Whole(pub usize);

impl TryFrom<f64> for Whole {
    type Error = String;
    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(Self(whole as usize))
        } else {
            Err(format!("{number} is not a whole number from 0 to {}", u32::MAX))
        }
    }
}

impl Whole {
    /// The item that this index names in the array with that name.
    pub fn of<'a, T>(self, items: &'a [T], array: &str) -> Result<&'a T> {
        let missing = || Error::new(format_args!("{array}[{}] is out of range: the file has {}", self.0, items.len()));
        items.get(self.0).ok_or_else(missing)
    }
}

pub(super) type Attributes = BTreeMap<String, Whole>;

/// Structs in which every key may be left out.
macro_rules! objects {
    ($($name:ident { $($(#[$rename:meta])? $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$rename])? pub $field: $type),* }
    )*};
}

objects! {
    Preamble { asset: Asset, extensions_used: Vec<String>, extensions_required: Vec<String> }
    Asset { version: String }

    Root {
        accessors: Vec<Accessor>, animations: Vec<Animation>, buffers: Vec<Buffer>, buffer_views: Vec<BufferView>,
        cameras: Vec<Camera>, images: Vec<Image>, materials: Vec<Material>, meshes: Vec<Mesh>, nodes: Vec<Node>,
        samplers: Vec<Sampler>, scene: Whole, scenes: Vec<Scene>, skins: Vec<Skin>, textures: Vec<Texture>,
        extensions: RootExtensions,
    }
    RootExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: Lights }

    Buffer { uri: Option<String>, byte_length: Whole, extensions: MeshoptExtensions }
    BufferView { buffer: Whole, byte_offset: Whole, byte_length: Whole, byte_stride: Whole, extensions: MeshoptExtensions }
    MeshoptExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")] meshopt: Option<Meshopt>,
    }
    Meshopt {
        buffer: Whole, byte_offset: Whole, byte_length: Whole, byte_stride: Whole, count: Whole, mode: String,
        filter: Option<String>, fallback: bool,
    }
    Accessor {
        buffer_view: Option<Whole>, byte_offset: Whole, component_type: Whole, normalized: bool, count: Whole,
        #[serde(rename = "type")] shape: String, sparse: Option<Sparse>,
    }
    Sparse { count: Whole, indices: SparsePart, values: SparsePart }
    SparsePart { buffer_view: Whole, byte_offset: Whole, component_type: Whole }

    Scene { name: String, nodes: Vec<Whole> }
    Node {
        name: String, children: Vec<Whole>, mesh: Option<Whole>, skin: Option<Whole>, camera: Option<Whole>,
        matrix: Option<[f64; 16]>, translation: [f64; 3], rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>,
        weights: Vec<f32>, extensions: NodeExtensions,
    }
    NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")] punctual: Option<NodeLight>,
        #[serde(rename = "EXT_mesh_gpu_instancing")] instancing: Option<Instancing>,
    }
    NodeLight { light: Whole }
    Instancing { attributes: Attributes }
    Skin { joints: Vec<Whole>, inverse_bind_matrices: Option<Whole> }

    Mesh { name: String, primitives: Vec<Primitive>, weights: Vec<f32> }
    Primitive {
        attributes: Attributes, indices: Option<Whole>, material: Option<Whole>, mode: Option<Whole>,
        targets: Vec<Attributes>, extensions: PrimitiveExtensions,
    }
    PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco> }
    Draco { buffer_view: Whole, attributes: Attributes }

    Material {
        pbr_metallic_roughness: MetallicRoughness, normal_texture: Option<TextureUse>,
        occlusion_texture: Option<TextureUse>, emissive_texture: Option<TextureUse>, emissive_factor: [f32; 3],
        alpha_mode: String, alpha_cutoff: Option<f32>, double_sided: bool, extensions: MaterialExtensions,
    }
    MetallicRoughness {
        base_color_factor: Option<[f32; 4]>, base_color_texture: Option<TextureUse>, metallic_factor: Option<f32>,
        roughness_factor: Option<f32>, metallic_roughness_texture: Option<TextureUse>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<serde::de::IgnoredAny>,
        #[serde(rename = "KHR_materials_emissive_strength")] emission: Emission,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossy: Option<SpecularGlossiness>,
        #[serde(rename = "KHR_materials_transmission")] transmission: Transmission,
        #[serde(rename = "KHR_materials_volume")] volume: Volume,
        #[serde(rename = "KHR_materials_ior")] refraction: Refraction,
        #[serde(rename = "KHR_materials_clearcoat")] clearcoat: Clearcoat,
        #[serde(rename = "KHR_materials_specular")] specular: Specular,
        #[serde(rename = "KHR_materials_sheen")] sheen: Sheen,
    }
    Transmission { transmission_factor: f32, transmission_texture: Option<TextureUse> }
    Volume { thickness_factor: f32, attenuation_distance: Option<f32>, attenuation_color: Option<[f32; 3]> }
    Refraction { ior: Option<f32> }
    Clearcoat { clearcoat_factor: f32, clearcoat_texture: Option<TextureUse>, clearcoat_roughness_factor: f32 }
    Specular {
        specular_factor: Option<f32>, specular_texture: Option<TextureUse>, specular_color_factor: Option<[f32; 3]>,
    }
    Sheen { sheen_color_factor: [f32; 3], sheen_color_texture: Option<TextureUse>, sheen_roughness_factor: f32 }
    Emission { emissive_strength: Option<f32> }
    SpecularGlossiness {
        diffuse_factor: Option<[f32; 4]>, diffuse_texture: Option<TextureUse>, specular_factor: Option<[f32; 3]>,
        glossiness_factor: Option<f32>, specular_glossiness_texture: Option<TextureUse>,
    }
    TextureUse { index: Whole, tex_coord: Whole, scale: Option<f32>, strength: Option<f32>, extensions: UseExtensions }
    UseExtensions { #[serde(rename = "KHR_texture_transform")] transform: TextureTransform }
    TextureTransform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Option<Whole> }
    Texture { source: Option<Whole>, sampler: Option<Whole>, extensions: TextureExtensions }
    TextureExtensions {
        #[serde(rename = "EXT_texture_webp")] webp: OtherImage,
        #[serde(rename = "KHR_texture_basisu")] basisu: OtherImage,
    }
    OtherImage { source: Option<Whole> }
    Sampler { mag_filter: Whole, wrap_s: Whole, wrap_t: Whole }
    Image { uri: Option<String>, buffer_view: Option<Whole> }

    Animation { name: String, channels: Vec<Channel>, samplers: Vec<Keys> }
    Channel { sampler: Whole, target: Target }
    Target { node: Option<Whole>, path: String }
    Keys { input: Whole, output: Whole, interpolation: Option<String> }

    Lights { lights: Vec<Light> }
    Light { name: String, #[serde(rename = "type")] kind: String, color: Option<[f32; 3]>, intensity: Option<f32>, spot: Spot }
    Spot { outer_cone_angle: Option<f32> }
    Camera { name: String, perspective: Perspective, orthographic: Option<Orthographic> }
    Perspective { yfov: f32 }
    Orthographic { ymag: f32 }
}

impl Texture {
    /// The ordinary image comes first, since the others are usually made from it.
    pub fn image(&self) -> Option<Whole> {
        self.source.or(self.extensions.webp.source).or(self.extensions.basisu.source)
    }
}
