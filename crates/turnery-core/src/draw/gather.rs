//! Collecting what there is to draw.

use super::batching::Item;
use crate::{
    facade::Facade,
    material::Alpha,
    scene::{Layer, SceneData},
};

/// A scene's visible meshes.
pub(super) struct Gathered<'a> {
    /// For each layer; the world's are only its content.
    pub layers: [Vec<Item<'a>>; 3],
    /// The rest of the world's.
    pub furniture: Vec<Item<'a>>,
}

impl<'a> Gathered<'a> {
    /// For a screen, or else for a picture.
    pub fn from(scene: &'a SceneData, is_for_screen: bool) -> Self {
        let mut layers = [Vec::with_capacity(scene.graph.object_count()), Vec::new(), Vec::new()];
        let mut furniture = Vec::new();
        let mut left_out = scene.viewer.left_out(is_for_screen);
        left_out.extend(scene.controls.cues.arrows.filter(|_| !is_for_screen));
        scene.graph.for_each_mesh(|placement, mesh| {
            if placement.furniture && left_out.iter().any(|&root| scene.graph.is_within(placement.object.id(), root)) {
                return;
            }
            let object = placement.object.data();
            let material = object.material.data();
            let params = material.params();
            let is_clear = material.opacity < 0.5 || params.is_glass() && params.finish.transmission > 0.5;
            let is_solid =
                !is_clear && params.alpha != Alpha::DistanceField && !mesh.data().arrays.triangles.is_empty();
            // An outline's shell shows only behind what it wraps, and would else leave all of that in shadow.
            let casts_shadow = object.casts_shadow && is_solid && (params.two_sided || !mesh.data().is_inside_out());
            let item = Item {
                casts_shadow,
                receives_shadow: object.receives_shadow,
                is_control: placement.is_control,
                aids: object.aids,
                ..Item::new(mesh, material, placement.world)
            };
            if item.half_size.is_finite() && material.opacity > 0.0 {
                let is_furniture = placement.furniture && placement.layer == Layer::World;
                if is_furniture { &mut furniture } else { &mut layers[placement.layer as usize] }.push(item);
            }
        });
        let marks = scene.figures.marks().map(|mark| Item::new(&mark.mesh, mark.material.data(), mark.world));
        layers[Layer::Screen as usize].extend(marks.filter(|item| item.half_size.is_finite()));
        Self { layers, furniture }
    }
}
