//! How a surface looks.

mod finish;
mod paint;
mod params;

use std::sync::{Arc, LazyLock};

pub use finish::Finish;
pub use paint::{Paint, PaintAction, PaintProgram, PaintRegister};
pub use params::{Alpha, Map, MapSlot, Mapping, MaterialParams, Shading, Wrap};

use crate::{color::Color, facade::newtype_facade, texture::Texture};

/// How a surface looks. Objects that share a mesh, and differ only in colour and opacity, are drawn together.
///
/// ```
/// # use turnery_core::{color::Color, material::Material, mesh::Mesh, scene::Scene};
/// let gold = Material::pbr(Color::hex(0xffc857)).metallic(1.0).roughness(0.25);
/// Scene::new().add(Mesh::sphere(1.0)).set_material(gold);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Material(MaterialData);
newtype_facade!(Material, MaterialData);

/// A material, split into what may differ within a batch of instances and what may not.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialData {
    /// Multiplies the colour map and the vertex colours.
    pub color: Color,
    /// Below 1 the surface is blended, whatever its parameters say.
    pub opacity: f32,
    params: Arc<MaterialParams>,
    params_key: u64,
}

impl MaterialData {
    /// A material with this colour and these parameters.
    pub fn new(color: Color, params: MaterialParams) -> Self {
        Self { color, opacity: 1.0, params_key: params.key(), params: Arc::new(params) }
    }

    /// Everything but the colour and opacity.
    #[inline]
    pub fn params(&self) -> &Arc<MaterialParams> {
        &self.params
    }

    /// The same for equal parameters, so that batching need not compare them.
    #[inline]
    pub fn params_key(&self) -> u64 {
        self.params_key
    }

    /// Changes this material's parameters, and no other's.
    pub fn edit_params(&mut self, edit: impl FnOnce(&mut MaterialParams)) {
        edit(Arc::make_mut(&mut self.params));
        self.params_key = self.params.key();
    }
}

/// How a material answers to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaterialKind {
    /// See [`Material::phong`].
    Phong,
    /// See [`Material::pbr`].
    Pbr,
    /// See [`Material::unlit`].
    Unlit,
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
        Self(MaterialData::new(color, MaterialParams { shading, ..MaterialParams::default() }))
    }

    fn with(mut self, edit: impl FnOnce(&mut MaterialParams)) -> Self {
        self.0.edit_params(edit);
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
        self.with(|params| params.specular = specular)
    }

    /// Phong's exponent: higher gives a smaller highlight.
    #[must_use]
    pub fn shininess(self, shininess: f32) -> Self {
        self.with(|params| params.shininess = shininess)
    }

    /// For PBR, from 0 (plastic, the default) to 1 (metal).
    #[must_use]
    pub fn metallic(self, metallic: f32) -> Self {
        self.with(|params| params.metallic = metallic)
    }

    /// For PBR, from 0 (a mirror) to 1 (chalk).
    #[must_use]
    pub fn roughness(self, roughness: f32) -> Self {
        self.with(|params| params.roughness = roughness)
    }

    /// For PBR, from 0 (opaque, the default) to 1 (glass). What lies behind shows through in its colour.
    #[must_use]
    pub fn transmission(self, transmission: f32) -> Self {
        self.with(|params| params.finish.transmission = transmission)
    }

    /// For PBR, the strength of a clear, smooth varnish, from 0 (the default) to 1.
    #[must_use]
    pub fn clearcoat(self, clearcoat: f32) -> Self {
        self.with(|params| params.finish.clearcoat = clearcoat)
    }

    /// Light that the surface gives off. It lights nothing else.
    #[must_use]
    pub fn emissive(self, color: impl Into<Color>) -> Self {
        self.with(|params| params.emissive = color.into())
    }

    /// An image that multiplies the colour; use white to see the image as it is. Its transparency is blended.
    #[must_use]
    pub fn texture(self, texture: Texture) -> Self {
        self.with(|params| params.set_color_texture(texture))
    }

    /// An image for one of the material's other inputs.
    #[must_use]
    pub fn map(self, slot: MapSlot, texture: Texture) -> Self {
        self.with(|params| params.maps[slot as usize] = Some(Map::new(texture)))
    }

    /// How many times each map set so far repeats across the surface.
    #[must_use]
    pub fn repeat(self, times: [f32; 2]) -> Self {
        self.with(|params| params.set_repeat(times.into()))
    }

    /// Where texture coordinates come from.
    #[must_use]
    pub fn mapping(self, mapping: Mapping) -> Self {
        self.with(|params| params.mapping = mapping)
    }

    /// Cuts holes where the opacity is below `cutoff`, in place of blending.
    #[must_use]
    pub fn alpha_cutoff(self, cutoff: f32) -> Self {
        self.with(|params| params.alpha = Alpha::Mask(cutoff))
    }

    /// Whether back faces show, as they do by default.
    #[must_use]
    pub fn two_sided(self, two_sided: bool) -> Self {
        self.with(|params| params.two_sided = two_sided)
    }

    /// The width of the mesh's lines, in logical pixels.
    #[must_use]
    pub fn line_width(self, pixels: f32) -> Self {
        self.with(|params| params.line_width = pixels)
    }

    /// Breaks lines into dashes of this many logical pixels, with gaps as long. The default, 0, leaves them whole.
    pub fn dash(self, pixels: f32) -> Self {
        self.with(|params| params.dash = pixels)
    }

    /// The diameter of the mesh's points, in logical pixels.
    #[must_use]
    pub fn point_size(self, pixels: f32) -> Self {
        self.with(|params| params.point_size = pixels)
    }
}

/// Each builder `x` is read by `get_x`.
impl Material {
    /// How it answers to light.
    pub fn kind(&self) -> MaterialKind {
        match self.0.params.shading {
            Shading::Phong => MaterialKind::Phong,
            Shading::Pbr => MaterialKind::Pbr,
            Shading::Unlit | Shading::ShadowCatcher | Shading::DepthMap { .. } => MaterialKind::Unlit,
        }
    }

    /// Its colour.
    pub fn color(&self) -> Color {
        self.0.color
    }

    /// From 0 (clear) to 1 (solid).
    pub fn get_opacity(&self) -> f32 {
        self.0.opacity
    }

    /// The strength of Phong's highlight.
    pub fn get_specular(&self) -> f32 {
        self.0.params.specular
    }

    /// Phong's exponent.
    pub fn get_shininess(&self) -> f32 {
        self.0.params.shininess
    }

    /// For PBR, from 0 (plastic) to 1 (metal).
    pub fn get_metallic(&self) -> f32 {
        self.0.params.metallic
    }

    /// For PBR, from 0 (a mirror) to 1 (chalk).
    pub fn get_roughness(&self) -> f32 {
        self.0.params.roughness
    }

    /// For PBR, from 0 (opaque) to 1 (glass).
    pub fn get_transmission(&self) -> f32 {
        self.0.params.finish.transmission
    }

    /// For PBR, the strength of its varnish.
    pub fn get_clearcoat(&self) -> f32 {
        self.0.params.finish.clearcoat
    }

    /// The light that it gives off.
    pub fn get_emissive(&self) -> Color {
        self.0.params.emissive
    }

    /// The image that multiplies its colour, if any.
    pub fn get_texture(&self) -> Option<&Texture> {
        self.get_map(MapSlot::Color)
    }

    /// How many times the first of its maps repeats across the surface; once if it has none.
    pub fn get_repeat(&self) -> [f32; 2] {
        let first = self.0.params.maps.iter().flatten().next();
        let axes = first.map_or(glam::Mat2::IDENTITY, |map| map.transform.matrix2);
        [axes.x_axis.length().copysign(axes.x_axis.x), axes.y_axis.length().copysign(axes.y_axis.y)]
    }

    /// Where texture coordinates come from.
    pub fn get_mapping(&self) -> Mapping {
        self.0.params.mapping
    }

    /// The opacity below which holes are cut, if they are.
    pub fn get_alpha_cutoff(&self) -> Option<f32> {
        if let Alpha::Mask(cutoff) = self.0.params.alpha { Some(cutoff) } else { None }
    }

    /// Whether back faces show.
    pub fn get_two_sided(&self) -> bool {
        self.0.params.two_sided
    }

    /// The width of lines, in logical pixels.
    pub fn get_line_width(&self) -> f32 {
        self.0.params.line_width
    }

    /// The length of the dashes of its lines, or 0.
    pub fn get_dash(&self) -> f32 {
        self.0.params.dash
    }

    /// The diameter of points, in logical pixels.
    pub fn get_point_size(&self) -> f32 {
        self.0.params.point_size
    }

    /// The image for one of its inputs, if any.
    pub fn get_map(&self, slot: MapSlot) -> Option<&Texture> {
        self.0.params.map(slot).map(|map| &map.texture)
    }
}
