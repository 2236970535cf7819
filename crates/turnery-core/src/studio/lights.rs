//! The light in a scene that has none of its own.

use std::sync::LazyLock;

use glam::Vec3;

use super::{Lamp, Studio, panorama};
use crate::{
    camera::View,
    color::Color,
    environment::{Environment, EnvironmentData, Irradiance, Panorama},
    graph::Layer,
    light::{LightData, LightKind},
    look::Look,
    math::{Glam, Upright},
};

/// A soft sky over a darker ground.
pub(crate) fn ambient(upright: Upright) -> Irradiance {
    Irradiance::hemisphere(upright.axis(), Vec3::new(0.32, 0.34, 0.38), Vec3::new(0.11, 0.105, 0.10))
}

/// What PBR surfaces mirror.
pub(crate) fn reflections() -> Environment {
    static ROOM: LazyLock<Environment> =
        LazyLock::new(|| Panorama::from_fn(EnvironmentData::WIDTH, panorama::radiance).into());
    ROOM.clone()
}

fn directional(toward: Vec3, color: Vec3, softness: Option<f32>) -> LightData {
    let (shadows, softness) = (softness.is_some(), softness.unwrap_or(0.0));
    LightData { color: Color::from_glam(color), shadows, softness, ..LightData::new(LightKind::Directional, toward) }
}

/// What one of the studio's lights is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It is a light like any other.
    Key,
    /// It stands for light from all around, so what blocks the ambient light blocks it too.
    Fill,
    /// A fill from behind. It has no highlight, which every flat, glossy floor would throw straight at the eye.
    Rim,
}

/// The key stays with the scene, so its shadow map outlasts an orbit. The rest follow the eye, so no side is dark.
pub(crate) fn lights(studio: Option<Studio>, look: &Look, layer: Layer, view: &View) -> Vec<(Role, LightData)> {
    let from_view = |direction| view.world_from_view.transform_vector3(direction);
    if layer != Layer::World {
        let softness = (layer == Layer::Screen).then_some(1.5);
        return vec![
            (Role::Key, directional(from_view(Vec3::new(-0.35, 0.55, 0.76)), Vec3::splat(0.72), softness)),
            (Role::Fill, directional(from_view(Vec3::new(0.6, -0.1, 0.8)), Vec3::splat(0.12), None)),
        ];
    }
    let key = studio.map_or(look.upright.in_world(Studio::KEY), |studio| studio.key);
    if let Some(Lamp { position, reach }) = studio.and_then(|studio| studio.lamp) {
        let (look_at, color) =
            (position - Vec3::Y * reach, Color::from_glam(Vec3::new(0.62, 0.56, 0.47) * reach * reach));
        let bulb = LightData::new(LightKind::Point, position);
        return vec![(Role::Key, LightData { look_at, color, falloff: true, softness: 1.0, ..bulb })];
    }
    if look.environment.is_some() {
        return vec![(Role::Key, directional(key, Vec3::splat(0.3), Some(1.3)))];
    }
    vec![
        (Role::Key, directional(key, Vec3::new(0.74, 0.71, 0.66), Some(1.3))),
        (Role::Fill, directional(from_view(Vec3::new(0.66, 0.12, 0.74)), Vec3::new(0.27, 0.28, 0.31), None)),
        (Role::Rim, directional(from_view(Vec3::new(0.62, 0.45, -0.64)), Vec3::new(0.42, 0.43, 0.46), None)),
    ]
}
