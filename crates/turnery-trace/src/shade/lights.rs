//! Light arriving at a point, how a surface returns it, and the tone curve; after `lights.wgsl` and `tone.wgsl`.

use glam::{FloatExt, Vec2, Vec3A, Vec4};
use turnery_core::{
    draw::{DrawLayer, DrawLight},
    facade::Facade,
    light::LightKind,
    material::Shading,
    scene::ToneMap,
};

use super::finish::Layers;
use crate::{
    body::Body,
    layer::Layer,
    shader_functions::{smoothstep, unit},
};

/// What the lighting models need to know of a point.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub color: Vec3A,
    pub normal: Vec3A,
    pub toward_viewer: Vec3A,
    pub metallic: f32,
    pub roughness: f32,
    /// What the map of its finish says.
    pub finish_map: Vec4,
}

/// The part of a PBR surface that is not metal.
#[derive(Clone, Copy)]
pub(super) struct Dielectric {
    /// What it reflects head-on.
    pub head_on: Vec3A,
    /// Multiplies all that it reflects.
    pub gloss: f32,
    /// The share of the light that enters it which does not go through.
    pub scatters: f32,
}

impl Dielectric {
    pub const PLAIN: Self = Self { head_on: Vec3A::splat(0.04), gloss: 1.0, scatters: 1.0 };
}

/// The unit direction toward a light, and its colour before shadows.
#[inline]
pub(super) fn beam(light: &DrawLight, eye: Vec3A, position: Vec3A) -> (Vec3A, Vec3A) {
    let (axis, mut color) = (Vec3A::from(light.direction), Vec3A::from(light.color));
    if light.kind == LightKind::Directional {
        return (-axis, color);
    }
    let offset = (Vec3A::from(light.position) - eye) - position;
    let toward = unit(offset);
    if light.falloff {
        color /= offset.length_squared().max(1e-30);
    }
    (toward, color * cone_share(light, toward))
}

/// How much of a light its cone lets through, to a point that sees it in this direction.
#[inline]
pub(super) fn cone_share(light: &DrawLight, toward: Vec3A) -> f32 {
    match light.kind {
        LightKind::Spot => smoothstep(light.cone[0], light.cone[1], -toward.dot(light.direction.into())),
        _ => 1.0,
    }
}

impl Surface {
    /// The diffuse and the specular share of a light that the surface faces.
    #[inline]
    pub fn phong(&self, body: &Body, toward_light: Vec3A, facing: f32) -> [Vec3A; 2] {
        let alignment = (self.normal * (2.0 * facing) - toward_light).dot(self.toward_viewer).max(1e-20);
        let lobe = if alignment > body.highlight_edge { alignment.powf(body.params.shininess.max(0.0)) } else { 0.0 };
        // A highlight ends where the surface turns from the light; the short ramp keeps that edge from aliasing.
        [self.color * facing, Vec3A::splat(body.params.specular.max(0.0) * lobe * (25.0 * facing).min(1.0))]
    }

    /// The ambient light that it returns.
    #[inline]
    pub fn ambient(&self, layer: &Layer, body: &Body) -> Vec3A {
        match body.params.shading {
            Shading::Pbr if body.has_finish => Layers::new(&body.params.finish, self).ambient(self, layer.source),
            Shading::Pbr => self.pbr_ambient(Dielectric::PLAIN, layer.source),
            _ => self.color * layer.irradiance(self.normal),
        }
    }

    /// As [`Self::phong`], by glTF 2.0's appendix B, times pi.
    #[inline]
    pub fn pbr(&self, dielectric: Dielectric, toward_light: Vec3A, n_l: f32) -> [Vec3A; 2] {
        let halfway = unit(toward_light + self.toward_viewer);
        let (n_v, n_h) = (self.normal.dot(self.toward_viewer).max(1e-4), self.normal.dot(halfway).clamp(0.0, 1.0));
        let alpha_squared = self.roughness.max(0.06).powi(4);
        let lobe = n_h * n_h * (alpha_squared - 1.0) + 1.0;
        let slant = |cosine: f32| (cosine * cosine).lerp(1.0, alpha_squared).sqrt();
        let masking = 0.5 / (n_l * slant(n_v) + n_v * slant(n_l));
        let grazing = (1.0 - self.toward_viewer.dot(halfway)).max(1e-6).powi(5);
        let coat = dielectric.head_on.lerp(Vec3A::ONE, grazing) * dielectric.gloss;
        let fresnel = coat.lerp(self.color.lerp(Vec3A::ONE, grazing), self.metallic);
        let diffuse = self.color * ((1.0 - self.metallic) * (1.0 - coat.max_element()) * dielectric.scatters);
        [diffuse * n_l, fresnel * (alpha_squared / (lobe * lobe) * masking * n_l)]
    }

    /// The scale and the bias of the split sum's second factor, by Karis's fit (2014).
    #[inline]
    pub fn split(&self) -> Vec2 {
        let n_v = self.normal.dot(self.toward_viewer).clamp(0.0, 1.0);
        let fit = Vec4::new(-1.0, -0.0275, -0.572, 0.022) * self.roughness + Vec4::new(1.0, 0.0425, 1.04, -0.04);
        let shift = 1.04 * ((fit.x * fit.x).min((-9.28 * n_v).exp2()) * fit.x + fit.y);
        Vec2::new(fit.z - shift, fit.w + shift)
    }

    /// What it would show if it reflected all light.
    #[inline]
    pub fn mirrored(&self, layer: &DrawLayer) -> Vec3A {
        let direction = (-self.toward_viewer).reflect(self.normal).into();
        Vec3A::from(match &layer.reflections {
            Some(environment) => environment.data().reflection(direction, self.roughness),
            None => layer.ambient.toward(direction),
        })
    }

    /// The split sum. Metal and dielectric each keep their energy, and are mixed afterward.
    pub fn pbr_ambient(&self, dielectric: Dielectric, layer: &DrawLayer) -> Vec3A {
        let split = self.split();
        let (coat, metal) = (gloss(dielectric.head_on, split), gloss(self.color, split));
        let coat = (coat.0 * dielectric.gloss, coat.1 * dielectric.gloss);
        let once = coat.0.lerp(metal.0, self.metallic);
        let scattered =
            (coat.1 + self.color * (1.0 - coat.0 - coat.1) * dielectric.scatters).lerp(metal.1, self.metallic);
        once * self.mirrored(layer) + scattered * Vec3A::from(layer.ambient.toward(self.normal.into()))
    }
}

/// The shares of ambient light that a gloss returns, at its first bounce and at later ones (Fdez-Agüera, 2019).
#[inline]
pub(super) fn gloss(reflectance: Vec3A, split: Vec2) -> (Vec3A, Vec3A) {
    let once = (reflectance * split.x + split.y).max(Vec3A::ZERO);
    let lost_each_bounce = (reflectance + (1.0 - reflectance) / 21.0) * (1.0 - split.x - split.y);
    (once, once * lost_each_bounce / (1.0 - lost_each_bounce))
}

/// From scene light to display light.
#[inline]
pub(super) fn tone_mapped(light: Vec3A, tone_map: ToneMap, is_pbr: bool) -> Vec3A {
    if tone_map == ToneMap::None { light } else { neutral(light, is_pbr) }
}

/// Khronos PBR Neutral, which takes off the 4% that a dielectric's gloss adds. Phong adds none.
#[inline]
fn neutral(light: Vec3A, is_pbr: bool) -> Vec3A {
    let least = light.min_element();
    let gloss = if least < 0.08 { least - 6.25 * least * least } else { 0.04 };
    let color = if is_pbr { light - gloss } else { light };
    let peak = color.max_element();
    if peak < 0.76 {
        return color;
    }
    let new_peak = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    Vec3A::splat(new_peak).lerp(color * (new_peak / peak), (0.15 * (peak - new_peak) + 1.0).recip())
}
