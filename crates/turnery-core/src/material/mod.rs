//! How a surface looks.

mod finish;

use std::sync::{Arc, LazyLock};

pub use finish::{Alpha, Finish, Map, MapSlot, Mapping, Shading, Wrap};

use crate::{color::Color, facade::newtype_facade, texture::Texture};

/// How a surface looks. Objects that share a mesh, and differ only in colour and opacity, are drawn together.
#[derive(Clone, Debug, PartialEq)]
pub struct Material(MaterialData);
newtype_facade!(Material, MaterialData);

/// A material, split into what may differ within a batch of instances and what may not.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialData {
    /// Multiplies the colour map and the vertex colours.
    pub color: Color,
    /// Below 1 the surface is blended, whatever its finish says.
    pub opacity: f32,
    finish: Arc<Finish>,
    finish_key: u64,
}

impl MaterialData {
    /// A material with this colour and finish.
    pub fn new(color: Color, finish: Finish) -> Self {
        Self { color, opacity: 1.0, finish_key: finish.key(), finish: Arc::new(finish) }
    }

    /// Everything but the colour and opacity.
    #[inline]
    pub fn finish(&self) -> &Arc<Finish> {
        &self.finish
    }

    /// The same for equal finishes, so that batching need not compare them.
    #[inline]
    pub fn finish_key(&self) -> u64 {
        self.finish_key
    }

    /// Changes this material's finish, and no other's.
    pub fn edit_finish(&mut self, edit: impl FnOnce(&mut Finish)) {
        edit(Arc::make_mut(&mut self.finish));
        self.finish_key = self.finish.key();
    }
}

impl Default for Material {
    /// Glazed blue Phong.
    fn default() -> Self {
        static DEFAULT: LazyLock<Material> =
            LazyLock::new(|| Material::phong(Color::hex(0x3f86c0)).specular(0.9).shininess(70.0));
        DEFAULT.clone()
    }
}

impl Material {
    fn shaded(shading: Shading, color: Color) -> Self {
        Self(MaterialData::new(color, Finish { shading, ..Finish::default() }))
    }

    fn with(mut self, edit: impl FnOnce(&mut Finish)) -> Self {
        self.0.edit_finish(edit);
        self
    }

    /// Ambient, diffuse and white specular terms, for each pixel.
    pub fn phong(color: impl Into<Color>) -> Self {
        Self::shaded(Shading::Phong, color.into())
    }

    /// glTF's metallic-roughness model, lit by the scene's environment as well as its lights.
    pub fn pbr(color: impl Into<Color>) -> Self {
        Self::shaded(Shading::Pbr, color.into())
    }

    /// Shows exactly its colour, whatever the lights.
    pub fn unlit(color: impl Into<Color>) -> Self {
        Self::shaded(Shading::Unlit, color.into())
    }

    /// From 0 (clear) to 1 (solid, the default).
    #[must_use]
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.0.opacity = opacity;
        self
    }

    /// The strength of Phong's highlight, a linear factor.
    #[must_use]
    pub fn specular(self, specular: f32) -> Self {
        self.with(|finish| finish.specular = specular)
    }

    /// Phong's exponent: higher gives a smaller highlight.
    #[must_use]
    pub fn shininess(self, shininess: f32) -> Self {
        self.with(|finish| finish.shininess = shininess)
    }

    /// For PBR, from 0 (plastic, the default) to 1 (metal).
    #[must_use]
    pub fn metallic(self, metallic: f32) -> Self {
        self.with(|finish| finish.metallic = metallic)
    }

    /// For PBR, from 0 (a mirror) to 1 (chalk).
    #[must_use]
    pub fn roughness(self, roughness: f32) -> Self {
        self.with(|finish| finish.roughness = roughness)
    }

    /// Light that the surface gives off. It lights nothing else.
    #[must_use]
    pub fn emissive(self, color: impl Into<Color>) -> Self {
        self.with(|finish| finish.emissive = color.into())
    }

    /// An image that multiplies the colour; use white to see the image as it is. Its transparency is blended.
    #[must_use]
    pub fn texture(self, texture: Texture) -> Self {
        self.with(|finish| finish.set_color_texture(texture))
    }

    /// An image for one of the material's other inputs.
    #[must_use]
    pub fn map(self, slot: MapSlot, texture: Texture) -> Self {
        self.with(|finish| finish.maps[slot as usize] = Some(Map::new(texture)))
    }

    /// How many times each map set so far repeats across the surface.
    #[must_use]
    pub fn repeat(self, times: [f32; 2]) -> Self {
        self.with(|finish| finish.set_repeat(times.into()))
    }

    /// Where texture coordinates come from.
    #[must_use]
    pub fn mapping(self, mapping: Mapping) -> Self {
        self.with(|finish| finish.mapping = mapping)
    }

    /// Cuts holes where the opacity is below `cutoff`, in place of blending.
    #[must_use]
    pub fn alpha_cutoff(self, cutoff: f32) -> Self {
        self.with(|finish| finish.alpha = Alpha::Mask(cutoff))
    }

    /// Whether back faces show, as they do by default.
    #[must_use]
    pub fn two_sided(self, two_sided: bool) -> Self {
        self.with(|finish| finish.two_sided = two_sided)
    }

    /// The width of the mesh's lines, in logical pixels.
    #[must_use]
    pub fn line_width(self, pixels: f32) -> Self {
        self.with(|finish| finish.line_width = pixels)
    }

    /// The diameter of the mesh's points, in logical pixels.
    #[must_use]
    pub fn point_size(self, pixels: f32) -> Self {
        self.with(|finish| finish.point_size = pixels)
    }
}
