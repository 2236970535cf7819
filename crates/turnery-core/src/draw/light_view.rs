//! Looking from a light.

use glam::{Vec2, Vec3A};

use super::{
    DrawLight,
    batching::Item,
    frusta::{beam_view, main_map, world_items},
    lighting,
};
use crate::{
    camera::{Lens, View},
    facade::Facade,
    graph::Viewport,
    math::Rect,
    scene::{Layer, SceneData},
};

/// What the user sees from a light, if they look from one.
pub(crate) fn light_view(scene: &SceneData) -> Option<Viewport> {
    scene.look.inspection.view_from_light?;
    let items = world_items(scene);
    let camera = View::new(scene.camera.data(), scene.session.view_size);
    among(scene, &lighting::lights(scene, Layer::World, &camera, &items), &items)
}

/// The light's shadow frustum, or its beam if it has none, fitted to the view.
pub(super) fn among(scene: &SceneData, lights: &[DrawLight], items: &[Item]) -> Option<Viewport> {
    let (light, size) = (lights.get(scene.look.inspection.view_from_light?)?, scene.session.view_size);
    let square = main_map(light).map_or_else(|| beam_view(light, scene.look.upright), |map| map.view);
    let lens = match scene.look.is_adaptive {
        true => scene.space().lens_for(Rect::centred(Vec2::ONE), 1.0),
        false => Lens { zoom: size.min_element() / size.y, ..Lens::default() },
    };
    let view = View::through(lens, square.world_from_view, square.half_extent.y, square.perspective, size);
    // A bulb that stands for the light casts no shadow, and would fill its view.
    let holds_eye = |item: &Item| (item.center - Vec3A::from(view.eye())).abs().cmple(item.half_size).all();
    let is_small = |item: &Item| item.half_size.length() < 0.1 * scene.camera.data().distance();
    let is_bulb = |item: &&Item| !item.casts_shadow && holds_eye(item) && is_small(item);
    let near = items.iter().filter(is_bulb).map(|item| 3.0 * item.half_size.length()).reduce(f32::max);
    Some(Viewport::through(view, [near.filter(|_| view.perspective), None]))
}
