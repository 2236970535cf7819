//! What widgets are made of.

use std::sync::LazyLock;

use crate::{
    color::Color,
    facade::FacadeMut,
    graph::{Graph, Object},
    handle::ObjectId,
    material::Material,
    mesh::Mesh,
    theme::Theme,
};

/// How far in front of a widget's origin its plate's face is, so that it can lie on a surface.
pub const FACE: f32 = 0.012;
/// The gap between flat layers of paint.
pub const COAT: f32 = 0.002;

/// What a part is made of.
#[derive(Clone, Copy)]
pub enum Stock {
    /// Anodised metal, for plates.
    Plate,
    /// The darker surface of a pad, and the skirts of knobs.
    Rubber,
    /// Satin steel.
    Steel,
    /// Blasted steel, for edges so thin that a highlight on them would sparkle.
    Trim,
    /// Glossy plastic in the widget's tint.
    Enamel,
    /// Matt plastic, for keys.
    Key,
    /// Unlit, so that it reads under any light.
    Paint(u32),
}

impl Stock {
    fn material(self, theme: Theme) -> Material {
        // Clones share their parameters.
        static FINISHES: LazyLock<[Material; 6]> = LazyLock::new(|| {
            let pbr = |roughness| Material::pbr(Color::WHITE).roughness(roughness);
            [pbr(0.8), pbr(0.85), pbr(0.34).metallic(0.85), pbr(0.22), pbr(0.45), Material::unlit(Color::WHITE)]
        });
        let ([matt, rubber, metal, gloss, satin, paint], palette) = (&*FINISHES, theme.palette());
        let (finish, color) = match self {
            Self::Plate => (matt, palette.plate),
            Self::Rubber => (rubber, palette.rubber),
            Self::Steel => (metal, 0xd8dbe0),
            Self::Trim => (matt, 0x8b9099),
            Self::Enamel => (gloss, 0xffffff),
            Self::Key => (satin, palette.key),
            Self::Paint(color) => (paint, color),
        };
        let mut material = finish.clone();
        material.data_mut().color = Color::hex(color);
        material
    }

    /// Adds a mesh that is made of it to a group.
    pub fn add_part(self, graph: &mut Graph, parent: ObjectId, mesh: Mesh, theme: Theme) -> &mut Object {
        let lit = !matches!(self, Self::Paint(_));
        graph.add_child(parent, Object::showing(mesh)).set_material(self.material(theme)).set_casts_shadow(lit)
    }
}
