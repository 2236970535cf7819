//! The parameters of a material that the instances of a batch must share.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{Affine2, Vec2};

use super::{Finish, Paint};
use crate::{
    color::Color,
    facade::Facade,
    math::Glam,
    texture::{Encoding, Texture},
};

/// The lighting model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shading {
    /// Ambient, diffuse and white specular terms.
    Phong,
    /// glTF's metallic-roughness model.
    Pbr,
    /// The colour as it is, with no tone mapping.
    Unlit,
    /// Clear where lit; in shadow, its colour at its opacity. It fades out toward the rim of its UV square.
    ShadowCatcher,
    /// A shadow map across the UV square, as an sRGB grey that is linear in depth: black near, white far.
    DepthMap {
        /// The light's index in its layer.
        light: u8,
        /// Which of its maps.
        face: u8,
    },
}

/// Where a surface's texture coordinates come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mapping {
    /// The mesh's own; planar if it has none.
    #[default]
    Uv,
    /// The mesh's x and y, so that the image spans the longer of those two sides of its box.
    Planar,
    /// The x and y of the view, so that the image stays put while the mesh turns under it.
    View,
    /// Planar along all three axes, blended by the normal.
    Triplanar,
    /// Around the mesh's Y axis, and up it.
    Cylindrical,
    /// Longitude and latitude about the centre of the mesh's box.
    Spherical,
}

/// The inputs of a material that an image can supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapSlot {
    /// Multiplies the colour and opacity.
    Color,
    /// Tangent-space normals, green up.
    Normal,
    /// Green multiplies the roughness, and blue the metalness.
    MetalRough,
    /// Red dims the ambient and environment light.
    Occlusion,
    /// Multiplies the emissive colour.
    Emissive,
    /// Red multiplies the transmission, green the clear coat, blue the sheen, and alpha the gloss of what is not metal.
    Finish,
}

/// What lies outside a map's unit square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Copies.
    Repeat,
    /// Mirrored copies.
    Mirror,
    /// The edge texels.
    Clamp,
}

/// A texture as one material uses it.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The image.
    pub texture: Texture,
    /// Applied to the texture coordinates, whose (0, 0) is the image's bottom left.
    pub transform: Affine2,
    /// Whether it reads the mesh's second set of UVs.
    pub second_uvs: bool,
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Whether texels show as squares when magnified.
    pub nearest: bool,
}

impl Map {
    /// Repeating, filtered and untransformed.
    pub fn new(texture: Texture) -> Self {
        Self { texture, transform: Affine2::IDENTITY, second_uvs: false, wrap: [Wrap::Repeat; 2], nearest: false }
    }
}

/// What the alpha of the colour map and of the vertex colours does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Cuts holes where alpha times opacity is below this.
    Mask(f32),
    /// Blends, farthest object first.
    Blend,
    /// The map's alpha is a signed distance: 0.5 on an outline, and 1 at [`Alpha::SPREAD`] texels inside it.
    /// Where u is over 1, the map's colour takes the place of the material's, so that no label tints its emoji.
    DistanceField,
}

impl Alpha {
    /// How far a distance field reaches on each side of its outline, in texels.
    pub const SPREAD: f32 = 8.0;
}

/// All of a material but its colour and opacity.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialParams {
    /// The lighting model.
    pub shading: Shading,
    /// Phong's linear highlight factor.
    pub specular: f32,
    /// Phong's exponent.
    pub shininess: f32,
    /// PBR metalness.
    pub metallic: f32,
    /// PBR perceptual roughness.
    pub roughness: f32,
    /// For PBR, glass and coats.
    pub finish: Finish,
    /// Added after lighting.
    pub emissive: Color,
    /// Indexed by [`MapSlot`].
    pub maps: [Option<Map>; Self::MAPS],
    /// Multiplies the x and y of the normal map.
    pub normal_scale: f32,
    /// How much of the occlusion map applies.
    pub occlusion_strength: f32,
    /// The source of the first set of texture coordinates.
    pub mapping: Mapping,
    /// What alpha does.
    pub alpha: Alpha,
    /// Whether back faces show, lit as if they were front faces.
    pub two_sided: bool,
    /// In logical pixels. Lines are unlit and cast no shadow.
    pub line_width: f32,
    /// In logical pixels. Points are discs that cast no shadow.
    pub point_size: f32,
    /// The length of the dashes of lines, and of the gaps between them, in logical pixels; 0 for none.
    pub dash: f32,
    /// Multiplies the colour of triangles.
    pub paint: Option<Paint>,
}

impl Default for MaterialParams {
    fn default() -> Self {
        Self {
            shading: Shading::Phong,
            specular: 0.35,
            shininess: 48.0,
            metallic: 0.0,
            roughness: 0.4,
            finish: Finish::PLAIN,
            emissive: Color::BLACK,
            maps: Default::default(),
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            mapping: Mapping::Uv,
            alpha: Alpha::Opaque,
            two_sided: true,
            line_width: 2.0,
            point_size: 4.0,
            dash: 0.0,
            paint: None,
        }
    }
}

impl MaterialParams {
    /// How many slots there are.
    pub const MAPS: usize = 6;
    /// How the bytes of each of [`Self::maps`] are read.
    pub const ENCODINGS: [Encoding; Self::MAPS] =
        [Encoding::Srgb, Encoding::Linear, Encoding::Linear, Encoding::Linear, Encoding::Srgb, Encoding::Linear];

    /// Whether it is more than the plain metallic-roughness model can show.
    pub fn has_finish(&self) -> bool {
        self.shading == Shading::Pbr && (self.finish != Finish::PLAIN || self.map(MapSlot::Finish).is_some())
    }

    /// Whether what lies behind it shows through, in its colour.
    #[inline]
    pub fn is_glass(&self) -> bool {
        self.shading == Shading::Pbr && self.finish.transmission > 0.0
    }

    /// The map in a slot.
    #[inline]
    pub fn map(&self, slot: MapSlot) -> Option<&Map> {
        self.maps[slot as usize].as_ref()
    }

    /// Sets the colour map, and blends if the image has transparency that would else be ignored.
    pub fn set_color_texture(&mut self, texture: Texture) {
        if texture.data().has_alpha && self.alpha == Alpha::Opaque {
            self.alpha = Alpha::Blend;
        }
        self.maps[MapSlot::Color as usize] = Some(Map::new(texture));
    }

    /// Makes every map repeat this many times.
    pub fn set_repeat(&mut self, times: Vec2) {
        self.maps.iter_mut().flatten().for_each(|map| map.transform = Affine2::from_scale(times));
    }

    /// Equal for equal parameters. The patterns name every field, so one that is added must be hashed, or this does not
    /// compile.
    #[deny(unused_variables)]
    pub(super) fn key(&self) -> u64 {
        let Self {
            shading,
            specular,
            shininess,
            metallic,
            roughness,
            finish,
            emissive,
            ref maps,
            normal_scale,
            occlusion_strength,
            mapping,
            alpha,
            two_sided,
            line_width,
            point_size,
            dash,
            ref paint,
        } = *self;
        let cutoff = match alpha {
            Alpha::Mask(cutoff) => cutoff,
            Alpha::Opaque | Alpha::Blend | Alpha::DistanceField => 0.0,
        };
        let mut hasher = DefaultHasher::new();
        (shading, mapping, two_sided, finish.bits(), std::mem::discriminant(&alpha)).hash(&mut hasher);
        [specular, shininess, metallic, roughness, cutoff].map(f32::to_bits).hash(&mut hasher);
        [normal_scale, occlusion_strength, line_width, point_size, dash].map(f32::to_bits).hash(&mut hasher);
        emissive.glam().to_array().map(f32::to_bits).hash(&mut hasher);
        for map in maps {
            let key = map.as_ref().map(|Map { texture, transform, second_uvs, wrap, nearest }| {
                (texture.data().id, transform.to_cols_array().map(f32::to_bits), *second_uvs, *wrap, *nearest)
            });
            key.hash(&mut hasher);
        }
        if let Some(Paint { program, uniforms }) = paint {
            (program.id, bytemuck::cast_slice::<_, u32>(uniforms)).hash(&mut hasher);
        }
        hasher.finish()
    }
}
