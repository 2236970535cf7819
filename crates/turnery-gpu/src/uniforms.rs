//! The structs of `shaders/bindings.wgsl`, filled from a draw list.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};
use turnery_core::{
    draw::{Batch, DrawLayer, DrawLight, Frustum, Instance},
    facade::Facade,
    light::{LightKind, MAX_LIGHTS},
    material::{MaterialParams, Paint, Shading},
    math::Glam,
    scene::{Term, ToneMap},
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CameraUniform {
    clip_from_eye: Mat4,
    eye: Vec4,
    right: Vec4,
    up: Vec4,
    forward: Vec4,
    pixels: Vec4,
}

impl CameraUniform {
    pub fn new(&Frustum { view, near, far }: &Frustum, pixel_ratio: f32) -> Self {
        let (axes, size) = (view.world_from_view.matrix3, view.size * pixel_ratio);
        Self {
            clip_from_eye: view.clip_from_view(near, far) * Mat4::from_mat3a(axes.transpose()),
            eye: view.eye().extend(f32::from(view.perspective)),
            right: axes.x_axis.extend((1.0 + view.center.x) / 2.0),
            up: axes.y_axis.extend((1.0 - view.center.y) / 2.0),
            forward: view.forward().extend(near),
            pixels: Vec4::new(size.x, size.y, pixel_ratio, 2.0 * view.half_extent.y / size.y),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightUniform {
    position: Vec3,
    kind: u32,
    direction: Vec3,
    flags: u32,
    color: Vec3,
    layer: i32,
    cone: [f32; 2],
    near: f32,
    far: f32,
    map_eye: Vec3,
    half_extent: f32,
    map_right: Vec3,
    spread: f32,
    resolution: f32,
    has_bias: u32,
    bias: f32,
    share: f32,
}

impl LightUniform {
    fn new(light: &DrawLight, eye: Vec3, layer: usize, texture_side: u32) -> Self {
        let unshadowed = Self {
            position: light.position - eye,
            kind: light.kind as u32,
            direction: light.direction,
            flags: u32::from(light.falloff) | u32::from(light.is_ambient) << 1 | u32::from(light.has_highlight) << 2,
            color: light.color,
            cone: light.cone,
            ..Self::zeroed()
        };
        let Some(shadow) = &light.shadow else { return unshadowed };
        let Frustum { view, near, far } = shadow.maps[0].frustum;
        let resolution = view.size.x.min(texture_side as f32);
        // A penumbra grows with the depth between caster and receiver, or in perspective with that of its inverse.
        let stored_range = if view.perspective { 1.0 / near - 1.0 / far } else { far - near };
        Self {
            layer: layer as i32,
            near,
            far,
            map_eye: view.eye() - eye,
            half_extent: view.half_extent.x,
            map_right: view.world_from_view.x_axis.into(),
            spread: shadow.source_radius * stored_range / view.half_extent.x,
            resolution,
            has_bias: shadow.bias.is_some().into(),
            bias: shadow.bias.unwrap_or(0.0),
            share: resolution / texture_side as f32,
            ..unshadowed
        }
    }
}

// The shader's constants count the kinds in this order.
const _: () = assert!(LightKind::Directional as u32 == 0 && LightKind::Point as u32 == 1 && Term::Uv as u32 == 5);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightingUniform {
    count: u32,
    shadowed: u32,
    tone_mapped: u32,
    term: u32,
    mask_size: Vec2,
    most_taps: f32,
    has_reflections: u32,
    occlusion_distance: f32,
    occlusion_steps: f32,
    unused: Vec2,
    backdrop: [Vec4; 2],
    ambient: [Vec4; 9],
    lights: [LightUniform; MAX_LIGHTS],
}

/// A layer's lights with their indices, as the shader has them: those that cast shadows first.
fn shadowed_first(layer: &DrawLayer) -> impl Iterator<Item = (usize, &DrawLight)> {
    let those = |casts| layer.lights.iter().enumerate().filter(move |(_, light)| light.shadow.is_some() == casts);
    those(true).chain(those(false))
}

impl LightingUniform {
    /// Sets how finely soft shadows and ambient occlusion are worked out.
    pub fn filtering(self, mask_size: UVec2, is_draft: bool) -> Self {
        let (most_taps, occlusion_steps) = if is_draft { (24.0, 4.0) } else { (56.0, 8.0) };
        Self { mask_size: mask_size.as_vec2(), most_taps, occlusion_steps, ..self }
    }

    /// The layer's shadow maps lie in the shadow texture from `first_map` on, in the order of its lights.
    pub fn new(layer: &DrawLayer, backdrop: [Vec4; 2], mut first_map: usize, texture_side: u32) -> Self {
        let mut lights = [LightUniform::zeroed(); MAX_LIGHTS];
        for (uniform, (_, light)) in lights.iter_mut().zip(shadowed_first(layer)) {
            *uniform = LightUniform::new(light, layer.frustum.view.eye(), first_map, texture_side);
            first_map += light.shadow.as_ref().map_or(0, |shadow| shadow.maps.len());
        }
        Self {
            count: layer.lights.len() as u32,
            shadowed: layer.lights.iter().filter(|light| light.shadow.is_some()).count() as u32,
            tone_mapped: (layer.tone_map != ToneMap::None).into(),
            term: layer.term as u32,
            has_reflections: layer.reflections.is_some().into(),
            occlusion_distance: layer.occlusion.unwrap_or(0.0),
            backdrop,
            ambient: layer.ambient.0.map(|factor| factor.extend(0.0)),
            lights,
            ..Self::zeroed()
        }
    }
}

/// An instance as the vertex stage reads it: three rows, then the colour.
pub(crate) type InstanceRows = [Vec4; 4];

#[inline]
pub(crate) fn instance_rows(instance: &Instance) -> InstanceRows {
    let rows = Mat4::from(instance.world).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis, instance.color]
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawUniform {
    emissive: Vec3,
    cutoff: f32,
    specular: f32,
    shininess: f32,
    metallic: f32,
    roughness: f32,
    box_center: Vec3,
    normal_scale: f32,
    box_size: Vec3,
    occlusion_strength: f32,
    sizes: Vec4,
    tint: Vec3,
    transmission: f32,
    reflectance: Vec3,
    gloss: f32,
    sheen: Vec3,
    sheen_roughness: f32,
    clearcoat: Vec2,
    fade: f32,
    unused: f32,
    transforms: [[Vec4; 2]; MaterialParams::MAPS],
    pub object: InstanceRows,
}

impl DrawUniform {
    pub fn new(layer: &DrawLayer, batch: &Batch, cutoff: f32) -> Self {
        let (params, mesh) = (&*batch.params, batch.mesh.data());
        let place_of =
            |light: u8| shadowed_first(layer).position(|(index, _)| index == usize::from(light)).unwrap_or(0) as u8;
        let shown_map = match params.shading {
            Shading::DepthMap { light, face } => [place_of(light), face],
            _ => [place_of(0), 0],
        };
        Self {
            emissive: params.emissive.glam(),
            cutoff,
            specular: params.specular.max(0.0),
            shininess: params.shininess.max(0.0),
            metallic: params.metallic.clamp(0.0, 1.0),
            roughness: params.roughness.clamp(0.0, 1.0),
            box_center: mesh.bounds.center(),
            normal_scale: params.normal_scale,
            box_size: mesh.bounds.size(),
            occlusion_strength: params.occlusion_strength,
            sizes: Vec4::new(params.line_width, params.point_size, shown_map[0].into(), shown_map[1].into()),
            tint: params.finish.tint.glam(),
            transmission: params.finish.transmission.clamp(0.0, 1.0),
            reflectance: params.finish.reflectance(),
            gloss: params.finish.specular,
            sheen: params.finish.sheen.glam(),
            sheen_roughness: params.finish.sheen_roughness,
            clearcoat: Vec2::new(params.finish.clearcoat.clamp(0.0, 1.0), params.finish.clearcoat_roughness),
            fade: if batch.traits.is_floor { layer.floor_fade } else { 0.0 },
            unused: 0.0,
            transforms: params.maps.each_ref().map(|map| {
                let Some(map) = map else { return [Vec4::ZERO; 2] };
                let rows = glam::Mat3::from(map.transform).transpose();
                [
                    rows.x_axis.extend(f32::from(map.second_uvs && !mesh.arrays.second_uvs.is_empty())),
                    rows.y_axis.extend(0.0),
                ]
            }),
            object: instance_rows(&Instance { world: Affine3A::IDENTITY, color: Vec4::ONE }),
        }
    }
}

/// The numbers that a paint reads.
pub(crate) type PaintUniform = [f32; Paint::MAX_UNIFORMS];
