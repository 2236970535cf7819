//! Light arriving at a point, how a surface returns it, and the tone curve; after `lights.wgsl` and `tone.wgsl`.

use glam::{FloatExt, Vec3A, Vec4};
use turnery_core::{
    draw::{DrawLayer, DrawLight},
    facade::Facade,
    light::LightKind,
    material::Shading,
    scene::ToneMap,
};

use crate::{
    layer::{Body, Layer},
    lens::unit,
};

/// What the lighting models need to know of a point.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub color: Vec3A,
    pub normal: Vec3A,
    pub toward_viewer: Vec3A,
    pub metallic: f32,
    pub roughness: f32,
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

#[inline]
pub(crate) fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let share = f32::inverse_lerp(from, to, at).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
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
    pub fn ambient(&self, layer: &Layer, shading: Shading) -> Vec3A {
        if shading == Shading::Pbr {
            self.pbr_ambient(layer.source)
        } else {
            self.color * layer.irradiance(self.normal)
        }
    }

    fn head_on_reflectance(&self) -> Vec3A {
        Vec3A::splat(0.04).lerp(self.color, self.metallic)
    }

    /// As [`Self::phong`], by glTF 2.0's appendix B, times pi.
    pub fn pbr(&self, toward_light: Vec3A, n_l: f32) -> [Vec3A; 2] {
        let halfway = unit(toward_light + self.toward_viewer);
        let (n_v, n_h) = (self.normal.dot(self.toward_viewer).max(1e-4), self.normal.dot(halfway).clamp(0.0, 1.0));
        let alpha_squared = self.roughness.max(0.06).powi(4);
        let lobe = n_h * n_h * (alpha_squared - 1.0) + 1.0;
        let slant = |cosine: f32| (cosine * cosine).lerp(1.0, alpha_squared).sqrt();
        let masking = 0.5 / (n_l * slant(n_v) + n_v * slant(n_l));
        let grazing = (1.0 - self.toward_viewer.dot(halfway)).max(1e-6).powi(5);
        let fresnel = self.head_on_reflectance().lerp(Vec3A::ONE, grazing);
        let diffuse = self.color * (1.0 - self.metallic) * (1.0 - 0.04.lerp(1.0, grazing));
        [diffuse * n_l, fresnel * (alpha_squared / (lobe * lobe) * masking * n_l)]
    }

    /// The split sum, with Karis's fit of its second factor (2014) and Fdez-Agüera's further bounces (2019).
    pub fn pbr_ambient(&self, layer: &DrawLayer) -> Vec3A {
        let n_v = self.normal.dot(self.toward_viewer).clamp(0.0, 1.0);
        let fit = Vec4::new(-1.0, -0.0275, -0.572, 0.022) * self.roughness + Vec4::new(1.0, 0.0425, 1.04, -0.04);
        let shift = 1.04 * ((fit.x * fit.x).min((-9.28 * n_v).exp2()) * fit.x + fit.y);
        let (scale, bias) = (fit.z - shift, fit.w + shift);
        let gloss = |reflectance: Vec3A| {
            let once = (reflectance * scale + bias).max(Vec3A::ZERO);
            let lost_each_bounce = (reflectance + (1.0 - reflectance) / 21.0) * (1.0 - scale - bias);
            (once, once * lost_each_bounce / (1.0 - lost_each_bounce))
        };
        let (coat, metal) = (gloss(Vec3A::splat(0.04)), gloss(self.color));
        let once = coat.0.lerp(metal.0, self.metallic);
        let scattered = (coat.1 + self.color * (1.0 - coat.0 - coat.1)).lerp(metal.1, self.metallic);
        let direction = (-self.toward_viewer).reflect(self.normal).into();
        let mirror = match &layer.reflections {
            Some(environment) => environment.data().reflection(direction, self.roughness),
            None => layer.ambient.toward(direction),
        };
        once * Vec3A::from(mirror) + scattered * Vec3A::from(layer.ambient.toward(self.normal.into()))
    }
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
