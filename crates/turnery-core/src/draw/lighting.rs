//! A layer's lights: the scene's own, or the studio's.

use glam::{Quat, Vec3};

use super::{DrawLight, batching::Item, shadow_fit};
use crate::{
    camera::{CameraData, View},
    color::Color,
    facade::Facade,
    light::{LightData, LightKind, MAX_LIGHTS},
    math::{Aabb, Glam},
    scene::{Layer, SceneData},
};

/// Where the studio's fixtures stand. They are placed once, so that they hold still while things move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Studio {
    /// The height of the floor and the grid.
    pub ground: f32,
    /// The unit direction toward the key light.
    pub key: Vec3,
    /// For a room, which the key light could not get into: where a lamp hangs in its place, and how far it must shine.
    pub lamp: Option<(Vec3, f32)>,
}

impl Studio {
    /// The key light as seen from a camera on +Z: high, to the left and a little in front.
    const KEY: Vec3 = Vec3::new(-0.46, 0.74, 0.49);

    /// Puts the floor under the content, and the key light over the camera's left shoulder.
    pub fn new(content: Aabb, camera: &CameraData) -> Self {
        let backward = camera.position - camera.look_at;
        Self {
            ground: content.min.y,
            lamp: None,
            key: Quat::from_rotation_y(backward.x.atan2(backward.z)) * Self::KEY.normalize(),
        }
    }
}

fn studio_light(toward: Vec3, color: Vec3, softness: Option<f32>) -> LightData {
    let (shadows, softness) = (softness.is_some(), softness.unwrap_or(0.0));
    LightData { color: Color::from_glam(color), shadows, softness, ..LightData::new(LightKind::Directional, toward) }
}

/// The key stays with the scene, so its shadow map outlasts an orbit. The rest follow the eye, so no side is dark.
fn studio_lights(scene: &SceneData, layer: Layer, view: &View) -> Vec<LightData> {
    let from_view = |direction| view.world_from_view.transform_vector3(direction);
    if layer != Layer::World {
        let softness = (layer == Layer::Screen).then_some(1.5);
        return vec![
            studio_light(from_view(Vec3::new(-0.35, 0.55, 0.76)), Vec3::splat(0.72), softness),
            studio_light(from_view(Vec3::new(0.6, -0.1, 0.8)), Vec3::splat(0.12), None),
        ];
    }
    let key = scene.studio.map_or(Studio::KEY, |studio| studio.key);
    if let Some((position, reach)) = scene.studio.and_then(|studio| studio.lamp) {
        let (look_at, color) =
            (position - Vec3::Y * reach, Color::from_glam(Vec3::new(0.62, 0.56, 0.47) * reach * reach));
        return vec![LightData {
            look_at,
            color,
            falloff: true,
            softness: 1.0,
            ..LightData::new(LightKind::Point, position)
        }];
    }
    if scene.look.environment.is_some() {
        return vec![studio_light(key, Vec3::splat(0.3), Some(1.3))];
    }
    vec![
        studio_light(key, Vec3::new(0.74, 0.71, 0.66), Some(1.3)),
        studio_light(from_view(Vec3::new(0.66, 0.12, 0.74)), Vec3::new(0.27, 0.28, 0.31), None),
        studio_light(from_view(Vec3::new(0.62, 0.45, -0.64)), Vec3::new(0.42, 0.43, 0.46), None),
    ]
}

/// The scene's lights that shine, moved into the world.
fn own_lights(scene: &SceneData) -> Vec<LightData> {
    let in_world = |light: &LightData| match light.parent {
        None => Some(light.clone()),
        Some(parent) => scene.is_shown(parent).then(|| {
            let world = scene.world_matrix(parent);
            let [position, look_at] = [light.position, light.look_at].map(|point| world.transform_point3(point));
            LightData { position, look_at, ..light.clone() }
        }),
    };
    let lights = scene.lights().filter_map(|light| in_world(light.data()));
    lights.filter(|light| light.position.is_finite() && light.look_at.is_finite()).take(MAX_LIGHTS).collect()
}

/// The lights of a layer, with shadow maps fitted to its items.
pub(super) fn lights(scene: &SceneData, layer: Layer, view: &View, items: &[Item]) -> Vec<DrawLight> {
    let own = layer == Layer::World && scene.lights().next().is_some();
    let lights = if own { own_lights(scene) } else { studio_lights(scene, layer, view) };
    let faces = |light: &LightData| if light.kind == LightKind::Point { 6 } else { 1 };
    let map_count = lights.iter().filter(|light| light.shadows).map(faces).sum::<usize>();
    // Each step keeps the maps within about 100 MB.
    let resolution = match map_count {
        0..=6 => 2048,
        7..=24 => 1024,
        25..=48 => 768,
        _ => 512,
    };
    let casters = shadow_fit::Casters::new(if map_count > 0 { items } else { &[] });

    let resolve = |light: &LightData| {
        let direction = (light.look_at - light.position).normalize_or(Vec3::NEG_Y);
        let half_angle = light.angle.clamp(0.1, 180.0).to_radians() / 2.0;
        let inner = half_angle * (1.0 - 0.4 * light.softness.clamp(0.0, 2.0));
        DrawLight {
            source: own.then_some(light.id),
            kind: light.kind,
            position: light.position,
            direction,
            color: (light.color.glam() * light.intensity).max(Vec3::ZERO),
            cone: [half_angle.cos(), inner.cos().max(half_angle.cos() + 1e-5)],
            falloff: light.falloff && light.kind != LightKind::Directional,
            shadow: if light.shadows { casters.shadow(light, direction, resolution) } else { None },
        }
    };
    lights.iter().map(resolve).collect()
}
