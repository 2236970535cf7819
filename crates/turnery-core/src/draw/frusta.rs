//! What the camera and the lights see, for expressions to read.

use glam::{Mat4, Vec2, Vec4};

use super::{
    DrawLight, Frustum,
    batching::Item,
    compose::fit,
    gather::Gathered,
    lighting,
    shadow_fit::{orientation, square_view},
};
use crate::{
    camera::View,
    facade::Facade,
    math::Upright,
    scene::{Layer, SceneData},
};

/// All that is drawn in the world's layer, but for the floor and the aids.
pub(super) fn world_items(scene: &SceneData) -> Vec<Item<'_>> {
    let Gathered { layers: [mut items, ..], furniture } = Gathered::from(scene, true);
    items.extend(furniture);
    items
}

/// The shadow map that looks most nearly along a light's beam, if it has any.
pub(super) fn main_map(light: &DrawLight) -> Option<Frustum> {
    let alignment = |frustum: &Frustum| frustum.view.forward().dot(light.direction);
    let maps = light.shadow.iter().flat_map(|shadow| &shadow.maps).map(|map| map.frustum);
    maps.max_by(|a, b| alignment(a).total_cmp(&alignment(b)))
}

/// What stands in for that where a light casts no shadow.
pub(super) fn beam_view(light: &DrawLight, upright: Upright) -> View {
    square_view(light.position, orientation(light.direction, upright), 0.6, true, Vec2::ONE)
}

impl Frustum {
    /// The camera's.
    pub fn of_camera(scene: &SceneData) -> Self {
        let camera = scene.camera.data();
        fit(View::new(camera, scene.session.view_size), [camera.near, camera.far], scene, &world_items(scene)).0
    }

    /// That of the light with this name, unless it is dark.
    pub fn of_light(scene: &SceneData, name: &str) -> Option<Self> {
        let (id, items) = (scene.graph.lights().find(|light| light.data().name == name)?.id(), world_items(scene));
        let lights = lighting::lights(scene, Layer::World, &scene.view(Layer::World), &items);
        let light = lights.iter().find(|light| light.source == Some(id))?;
        Some(main_map(light).unwrap_or_else(|| fit(beam_view(light, scene.look.upright), [None; 2], scene, &items).0))
    }

    /// From view space to the cube from -1 to 1, as OpenGL and most textbooks have it.
    pub fn projection(&self) -> Mat4 {
        let centre_depth = Mat4::from_cols(Vec4::X, Vec4::Y, 2.0 * Vec4::Z, Vec4::W - Vec4::Z);
        centre_depth * self.view.clip_from_view(self.near, self.far)
    }
}
