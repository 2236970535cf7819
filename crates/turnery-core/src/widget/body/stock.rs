//! What widgets are made of.

use std::sync::LazyLock;

use crate::{
    color::Color,
    facade::FacadeMut,
    graph::{Graph, Object},
    handle::ObjectId,
    material::Material,
    mesh::Mesh,
};

/// How far in front of a widget's origin its plate's face is, so that it can lie on a surface.
pub const FACE: f32 = 0.012;
/// The gap between flat layers of paint.
pub const COAT: f32 = 0.002;
/// A lamp that is off.
pub const DARK_LAMP: u32 = 0x1b1d21;
/// Rules, and ticks that are not lit.
pub const FAINT: u32 = 0x5c616a;

/// What a part is made of.
#[derive(Clone, Copy)]
pub enum Stock {
    /// Anodised graphite, for plates.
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
    /// The black of a slot.
    pub const SLOT: Self = Self::Paint(0x0b0c0f);
    /// Ticks.
    pub const MARKING: Self = Self::Paint(0x8a909a);

    fn material(self) -> Material {
        // Clones share their parameters.
        static STOCK: LazyLock<[Material; 7]> = LazyLock::new(|| {
            let pbr = |hex, roughness| Material::pbr(Color::hex(hex)).roughness(roughness);
            [
                pbr(0x35373c, 0.8),
                pbr(0x222327, 0.85),
                pbr(0xd8dbe0, 0.34).metallic(0.85),
                pbr(0xffffff, 0.22),
                pbr(0x55585f, 0.45),
                Material::unlit(Color::WHITE),
                pbr(0x8b9099, 0.8),
            ]
        });
        match self {
            Self::Plate => STOCK[0].clone(),
            Self::Rubber => STOCK[1].clone(),
            Self::Steel => STOCK[2].clone(),
            Self::Enamel => STOCK[3].clone(),
            Self::Key => STOCK[4].clone(),
            Self::Trim => STOCK[6].clone(),
            Self::Paint(hex) => {
                let mut paint = STOCK[5].clone();
                paint.data_mut().color = Color::hex(hex);
                paint
            }
        }
    }
}

/// Adds a mesh to a group.
pub fn add_part(graph: &mut Graph, parent: ObjectId, mesh: Mesh, stock: Stock) -> &mut Object {
    let lit = !matches!(stock, Stock::Paint(_));
    graph.add_child(parent, Object::showing(mesh)).set_material(stock.material()).set_casts_shadow(lit)
}
