//! A layer's lights: the scene's own, or the studio's.

use glam::Vec3;

use super::{DrawLayer, DrawLight, batching::Item, shadow_fit};
use crate::{
    camera::View,
    environment::Irradiance,
    facade::Facade,
    graph::{Graph, Layer},
    light::{LightData, LightId, LightKind, MAX_LIGHTS},
    look::Look,
    math::Glam,
    scene::SceneData,
    studio::{self, Role},
};

/// The graph's lights that shine, moved into the world.
fn own_lights(graph: &Graph) -> Vec<(Option<LightId>, Role, LightData)> {
    let in_world = |light: &LightData| match light.parent {
        None => Some(light.clone()),
        Some(parent) => graph.is_shown(parent).then(|| {
            let world = graph.world_matrix(parent);
            let [position, look_at] = [light.position, light.look_at].map(|point| world.transform_point3(point));
            LightData { position, look_at, ..light.clone() }
        }),
    };
    let lights = graph.lights().filter_map(|light| Some((Some(light.id()), Role::Key, in_world(light.data())?)));
    lights.filter(|(.., light)| light.position.is_finite() && light.look_at.is_finite()).collect()
}

/// The lights of a layer, with shadow maps fitted to its items.
pub(super) fn lights(scene: &SceneData, layer: Layer, view: &View, items: &[Item]) -> Vec<DrawLight> {
    let has_own = layer == Layer::World && scene.graph.lights().next().is_some();
    let (mut lights, share) =
        if has_own { (own_lights(&scene.graph), scene.look.studio_share) } else { (Vec::new(), 1.0) };
    let studio = if share > 0.0 { studio::lights(scene.studio, &scene.look, layer, view) } else { Vec::new() };
    lights.truncate(MAX_LIGHTS - studio.len());
    lights.extend(studio.into_iter().map(|(role, light)| (None, role, LightData { intensity: share, ..light })));
    let faces = |light: &LightData| if light.kind == LightKind::Point { 6 } else { 1 };
    let map_count = lights.iter().map(|(.., light)| light).filter(|light| light.shadows).map(faces).sum::<usize>();
    // Each step keeps the maps within about 100 MB.
    let resolution = match map_count {
        0..=6 => 2048,
        7..=24 => 1024,
        25..=48 => 768,
        _ => 512,
    };
    let casters = shadow_fit::Casters::new(if map_count > 0 { items } else { &[] }, scene.look.upright);

    let resolve = |(source, role, light): &(Option<LightId>, Role, LightData)| {
        let direction = (light.look_at - light.position).normalize_or(Vec3::NEG_Y);
        let half_angle = light.angle.clamp(0.1, 180.0).to_radians() / 2.0;
        let inner = half_angle * (1.0 - 0.4 * light.softness.clamp(0.0, 2.0));
        DrawLight {
            source: *source,
            kind: light.kind,
            position: light.position,
            direction,
            color: (light.color.glam() * light.intensity).max(Vec3::ZERO),
            cone: [half_angle.cos(), inner.cos().max(half_angle.cos() + 1e-5)],
            falloff: light.falloff && light.kind != LightKind::Directional,
            is_ambient: *role != Role::Key,
            has_highlight: *role != Role::Rim,
            shadow: if light.shadows { casters.shadow(light, direction, resolution) } else { None },
        }
    };
    lights.iter().map(resolve).collect()
}

/// Gives the world's layer the light that comes from all around.
pub(super) fn surround(layer: &mut DrawLayer, look: &Look) {
    (layer.ambient, layer.reflections) = match (&look.environment, look.ambient) {
        (Some(environment), _) => {
            let environment = environment.standing(look.upright);
            (environment.data().irradiance, Some(environment))
        }
        (None, Some(intensity)) => {
            (Irradiance::hemisphere(Vec3::Y, Vec3::splat(intensity), Vec3::splat(intensity)), None)
        }
        (None, None) => {
            (studio::ambient(look.upright), layer.reflections.as_ref().map(|room| room.standing(look.upright)))
        }
    };
}
