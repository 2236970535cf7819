//! Glass, sheen and clear coat over glTF's metallic-roughness model; after `finish.wgsl`.

use glam::{FloatExt, Vec3A};
use turnery_core::{draw::DrawLayer, material::Finish, math::Glam};

use super::lights::{Dielectric, Surface, gloss};
use crate::shader_functions::unit;

/// Nothing behind rough glass is blurred, so at most this share of the light is scattered instead.
const MOST_HAZE: f32 = 0.5;

/// A finish at one point, with its map applied.
pub(super) struct Layers {
    dielectric: Dielectric,
    tint: Vec3A,
    sheen: Vec3A,
    sheen_roughness: f32,
    /// The share of ambient light that white fibres would return.
    sheen_albedo: f32,
    clearcoat: f32,
    /// The varnish, as a black surface of its own.
    varnish: Surface,
    /// The share of light that gets through the varnish, and through the fibres too.
    under_varnish: f32,
    under_both: f32,
}

impl Layers {
    pub fn new(finish: &Finish, surface: &Surface) -> Self {
        let (map, slant) = (surface.finish_map, 1.0 - surface.normal.dot(surface.toward_viewer).clamp(0.0, 1.0));
        let (sheen, sheen_albedo) = (Vec3A::from(finish.sheen.glam()) * map.z, 0.1 + 0.5 * slant.powi(3));
        let clearcoat = finish.clearcoat.clamp(0.0, 1.0) * map.y;
        let under_varnish = 1.0 - clearcoat * 0.04.lerp(1.0, slant.powi(5));
        let passes = finish.transmission.clamp(0.0, 1.0) * map.x * (1.0 - MOST_HAZE * surface.roughness.powi(2));
        Self {
            dielectric: Dielectric {
                head_on: finish.reflectance().into(),
                gloss: finish.specular * map.w,
                scatters: 1.0 - passes,
            },
            tint: finish.tint.glam().into(),
            sheen,
            sheen_roughness: finish.sheen_roughness,
            sheen_albedo,
            clearcoat,
            varnish: Surface { color: Vec3A::ZERO, metallic: 0.0, roughness: finish.clearcoat_roughness, ..*surface },
            under_varnish,
            under_both: under_varnish * (1.0 - sheen.max_element() * sheen_albedo),
        }
    }

    /// As [`Surface::pbr`]. The sheen is Estevez and Kulla's (2017), with Neubelt and Pettineo's visibility (2013).
    pub fn direct(&self, surface: &Surface, toward_light: Vec3A, n_l: f32) -> [Vec3A; 2] {
        let [diffuse, specular] = surface.pbr(self.dielectric, toward_light, n_l);
        let n_v = surface.normal.dot(surface.toward_viewer).max(1e-4);
        let n_h = surface.normal.dot(unit(toward_light + surface.toward_viewer));
        let sharpness = self.sheen_roughness.max(0.1).powi(-2);
        let fibres = (1.0 + sharpness / 2.0) * (1.0 - n_h * n_h).max(1e-6).powf(sharpness / 2.0);
        let sheen = self.sheen * (fibres * n_l / (4.0 * (n_l + n_v - n_l * n_v)));
        let varnish = self.varnish.pbr(Dielectric::PLAIN, toward_light, n_l)[1] * self.clearcoat;
        [diffuse * self.under_both, specular * self.under_both + sheen * self.under_varnish + varnish]
    }

    pub fn ambient(&self, surface: &Surface, layer: &DrawLayer) -> Vec3A {
        let sheen = self.sheen * self.sheen_albedo * Vec3A::from(layer.ambient.toward(surface.normal.into()));
        let varnish = self.varnish.mirrored(layer) * (1.0 - self.under_varnish);
        surface.pbr_ambient(self.dielectric, layer) * self.under_both + sheen * self.under_varnish + varnish
    }

    /// The share of the light from behind that comes through.
    pub fn passed(&self, surface: &Surface) -> Vec3A {
        let (once, later) = gloss(self.dielectric.head_on, surface.split());
        let entering = (1.0 - (once + later) * self.dielectric.gloss) * (1.0 - surface.metallic) * self.under_both;
        (surface.color * self.tint * entering * (1.0 - self.dielectric.scatters)).saturate()
    }
}
