//! Flat text that stays crisp at any size.

use glam::{Vec2, Vec3};
use turnery_font::Ink;

use super::{
    atlas::Atlas,
    built_in::Typeface,
    font::Font,
    layout::{Align, Layout, Style},
    rich::RichText,
};
use crate::{
    color::Color,
    facade::Facade,
    graph::Object,
    material::Material,
    mesh::Mesh,
    shape::{Builder, Vertex, magnitude},
};

/// Flat, unlit text in the XY plane, facing +Z. It casts no shadow, and the pointer passes through it.
///
/// Its lines are together centred on y = 0. It may be in any script, and run either way: what the built-in font lacks
/// comes from its [`Font`], and then from the fonts that are installed. A character that none has shows as a box, and a
/// label shows at most 20,000 characters; the scene warns of both.
///
/// ```
/// # use turnery_core::{scene::Scene, text::Label};
/// Scene::new().add(Label::new("Top").height(0.2)).set_position([0.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Label {
    text: String,
    rich: Option<RichText>,
    height: f32,
    color: Color,
    align: Align,
    typeface: Typeface,
    font: Font,
    wrap: f32,
}

impl Label {
    /// A centred grey label, 0.1 high. A newline starts another line.
    pub fn new(text: impl Into<String>) -> Self {
        let (color, align) = (Color::hex(0x7a8494), Align::default());
        let (typeface, font) = (Typeface::Sans, Font::default());
        Self { text: text.into(), rich: None, height: 0.1, color, align, typeface, font, wrap: f32::INFINITY }
    }

    /// As [`Self::new`], for text with formulas and values in it.
    pub fn rich(text: impl Into<RichText>) -> Self {
        let rich = text.into();
        Self { text: rich.to_string(), rich: Some(rich), ..Self::new("") }
    }

    /// The height of a capital letter. Lines are 1.75 times this apart.
    pub fn height(self, height: f32) -> Self {
        Self { height: magnitude(height) as f32, ..self }
    }

    /// The colour, which lights do not change.
    pub fn color(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Whether its lines start at x = 0, are centred there, or end there.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Gives every character the same width, so that columns line up.
    pub fn fixed_pitch(self, fixed_pitch: bool) -> Self {
        Self { typeface: if fixed_pitch { Typeface::Mono } else { Typeface::Sans }, ..self }
    }

    /// Takes the characters that are not built in from this font, where it has them.
    pub fn font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
    }

    /// Breaks lines that would be wider than this, between words where it can.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: width, ..self }
    }

    /// Its words.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The height of a capital letter.
    pub fn get_height(&self) -> f32 {
        self.height
    }

    /// Its colour.
    pub fn get_color(&self) -> Color {
        self.color
    }

    /// How its lines line up.
    pub fn get_align(&self) -> Align {
        self.align
    }

    /// Whether every character has the same width.
    pub fn get_fixed_pitch(&self) -> bool {
        self.typeface == Typeface::Mono
    }

    /// Its font.
    pub fn get_font(&self) -> &Font {
        &self.font
    }

    /// The width at which lines break, if they do.
    pub fn get_wrap(&self) -> Option<f32> {
        Some(self.wrap).filter(|width| width.is_finite())
    }

    /// The width of its longest line, and the height of all its lines with their spacing.
    pub fn size(&self) -> [f32; 2] {
        (self.layout().size * self.height).into()
    }

    fn layout(&self) -> Layout {
        let (typeface, font, width) = (self.typeface, &self.font, self.wrap / self.height);
        let style = Style { typeface, font, ink: Ink::Color, align: self.align, width };
        self.rich.as_ref().map_or_else(|| style.lay_out(&self.text), |rich| style.lay_out_rich(rich))
    }

    /// Its meshes. Only if asked does it get a halo.
    pub(crate) fn inscribe(&self, has_halo: bool) -> Inscription {
        let Layout { glyphs, spare, size, shown } = self.layout();
        let atlas = Atlas::holding(self.typeface, spare.iter().chain(glyphs.iter().map(|placed| &placed.glyph)));
        let quads = |is_halo: bool| {
            let mut builder = Builder::default();
            for placed in &glyphs {
                let Some(quad) = atlas.quad(&placed.glyph, is_halo) else { continue };
                builder.add_grid([1, 1], |column, row| {
                    let corner = |ends: [Vec2; 2]| Vec2::new(ends[column].x, ends[row].y);
                    let point = placed.pen + corner(quad.from_pen) * Vec2::new(placed.stretch, 1.0) * placed.scale;
                    Vertex { position: (point * self.height).extend(0.0), normal: Vec3::Z, uv: corner(quad.uvs) }
                });
            }
            builder.finish()
        };
        let halo = has_halo.then(|| (quads(true), atlas.halo().clone()));
        Inscription { ink: (quads(false).with_text(shown), atlas.material.clone()), halo, size: size * self.height }
    }
}

/// A label that is ready to draw. Its materials are white.
pub(crate) struct Inscription {
    pub ink: (Mesh, Material),
    /// A margin around the ink, which keeps it legible over anything.
    pub halo: Option<(Mesh, Material)>,
    pub size: Vec2,
}

impl Inscription {
    pub fn words(&self) -> &str {
        &self.ink.0.data().text.words
    }
}

impl Object {
    /// Makes it show a label in place of its mesh and material. This is cheap enough for a readout in every frame.
    pub fn set_label(&mut self, label: &Label) -> &mut Self {
        let (mesh, material) = label.inscribe(false).ink;
        self.set_mesh(mesh).set_material(material).set_color(label.color);
        self.set_casts_shadow(false).set_receives_shadow(false).set_pickable(false)
    }
}

impl Label {
    /// An object that shows it.
    pub(crate) fn to_object(&self) -> Object {
        let mut object = Object::group();
        object.set_label(self);
        object
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{material::MapSlot, texture::Texture};

    fn shown(label: Label) -> Object {
        Object::group().set_label(&label).clone()
    }

    fn texture(object: &Object) -> Texture {
        object.material().data().params().map(MapSlot::Color).unwrap().texture.clone()
    }

    #[test]
    fn a_changing_readout_keeps_its_texture_whatever_is_made_between() {
        let [first, greek, second, more_greek] =
            ["0.25", "θ = 1", "Speed -17°", "θ = 98"].map(|text| texture(&shown(Label::new(text))));
        assert!(first == second && greek == more_greek && first != greek);
        let [first, other, second] = ["⌀ 1", "ℝ 1", "⌀ -20.75"].map(|text| texture(&shown(Label::new(text))));
        assert!(first == second && first != other);
    }

    #[test]
    fn alignment_decides_which_side_of_the_origin_it_lies_on() {
        for (align, middle) in [(Align::Left, 0.5), (Align::Center, 0.0), (Align::Right, -0.5)] {
            let label = Label::new("HH\nHHHH").height(2.0).align(align);
            let ([width, height], bounds) = (label.size(), shown(label).mesh().unwrap().bounds().unwrap());
            assert_eq!(height, 7.0);
            assert!((bounds.center() - [middle * width, 0.0, 0.0].into()).length() < 0.05);
        }
    }

    #[test]
    fn the_middle_of_a_quad_maps_to_its_glyph() {
        for (text, is_ink) in [("I", true), ("O", false), ("●", true), ("○", false), ("◆", true), ("◇", false)]
        {
            let object = shown(Label::new(text));
            let (uvs, texture) = (&object.mesh().unwrap().data().arrays.uvs, texture(&object));
            let (uv, texels) = (uvs[0].midpoint(uvs[3]), &texture.data().texels);
            let (x, y) = (uv.x * texels.width as f32, (1.0 - uv.y) * texels.height as f32);
            assert_eq!(texels.rgba[y as usize * texels.width as usize + x as usize][3] > 128, is_ink, "{text}");
        }
    }
}
