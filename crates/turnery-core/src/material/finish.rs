//! What glTF's extensions add to its metallic-roughness model: glass, coats and the strength of the gloss.

use glam::Vec3;

use crate::{color::Color, math::Glam};

/// The layers of a PBR surface, beyond its colour, metalness and roughness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// The share of the light that enters it which goes straight through, and is not scattered.
    pub transmission: f32,
    /// What its volume leaves of that light.
    pub tint: Color,
    /// The index of refraction, which sets how much it reflects.
    pub ior: f32,
    /// Multiplies the gloss of what is not metal.
    pub specular: f32,
    /// Multiplies that gloss as it is seen head-on.
    pub specular_color: Color,
    /// The strength of a clear varnish over all else.
    pub clearcoat: f32,
    /// The varnish's roughness.
    pub clearcoat_roughness: f32,
    /// The colour of the fibres of cloth; black for none.
    pub sheen: Color,
    /// How far they stray from upright.
    pub sheen_roughness: f32,
}

impl Finish {
    /// The metallic-roughness model by itself.
    pub const PLAIN: Self = Self {
        transmission: 0.0,
        tint: Color::WHITE,
        ior: 1.5,
        specular: 1.0,
        specular_color: Color::WHITE,
        clearcoat: 0.0,
        clearcoat_roughness: 0.0,
        sheen: Color::BLACK,
        sheen_roughness: 0.0,
    };

    /// The share of light that what is not metal reflects head-on, by Fresnel's equations.
    #[inline]
    pub fn reflectance(&self) -> Vec3 {
        (self.specular_color.glam() * ((self.ior - 1.0) / (self.ior + 1.0)).powi(2)).min(Vec3::ONE)
    }

    #[deny(unused_variables)]
    pub(super) fn bits(&self) -> impl std::hash::Hash {
        let Self {
            transmission,
            tint,
            ior,
            specular,
            specular_color,
            clearcoat,
            clearcoat_roughness,
            sheen,
            sheen_roughness,
        } = *self;
        (
            [transmission, ior, specular, clearcoat, clearcoat_roughness, sheen_roughness].map(f32::to_bits),
            [tint, specular_color, sheen].map(|color| color.glam().to_array().map(f32::to_bits)),
        )
    }
}
