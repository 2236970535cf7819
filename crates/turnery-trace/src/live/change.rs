//! What differs from one frame to the next.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use turnery_core::{
    draw::{DrawLayer, DrawLight, DrawList},
    facade::Facade,
};

use crate::{
    body::Body,
    layer::{Layer, Part},
    tiling::Tiling,
};

/// Whether two lists agree in a layer's view, light and scenery.
pub(super) fn same_but_for_controls(old: &DrawList, new: &DrawList, index: usize) -> bool {
    let (Some(before), Some(after)) = (old.layers.get(index), new.layers.get(index)) else { return false };
    (old.size, old.pixel_ratio, old.backdrop) == (new.size, new.pixel_ratio, new.backdrop)
        && setting(before) == setting(after)
        && scenery(before, index).eq(scenery(after, index))
}

/// All of a layer but what it shows, and what its shadow maps hold.
fn setting(layer: &DrawLayer) -> DrawLayer {
    let without_contents = |light: &DrawLight| {
        let mut light = light.clone();
        for map in light.shadow.iter_mut().flat_map(|shadow| &mut shadow.maps) {
            map.contents = 0;
        }
        light
    };
    DrawLayer {
        lights: layer.lights.iter().map(without_contents).collect(),
        reflections: layer.reflections.clone(),
        batches: Vec::new(),
        instances: Vec::new(),
        ..*layer
    }
}

fn scenery(layer: &DrawLayer, index: usize) -> impl Iterator<Item = impl PartialEq> {
    layer.batches.iter().filter(move |batch| Part::of(batch, index) == Part::Scenery).flat_map(move |batch| {
        let shared = (batch.mesh.data().id, batch.params_key, batch.traits);
        batch.instances.clone().map(move |instance| (shared, layer.instances[instance as usize]))
    })
}

/// For each tile, a hash of the controls in it and next to it, whose shadows may reach it; or 0 if there are none.
pub(super) fn signatures(controls: &Layer, tiling: Tiling) -> Vec<u64> {
    let hash = |body: &Body| {
        let (place, color) = (body.eye_from_mesh.to_cols_array(), body.color.to_array());
        let look = (body.mesh.id, body.params_key, body.traits, place.map(f32::to_bits), color.map(f32::to_bits));
        FxBuildHasher.hash_one(look)
    };
    let hashes: Vec<_> = controls.bodies.iter().map(|body| if body.is_shaded { hash(body) } else { 0 }).collect();
    let mix = |mixed: u64, hash: u64| if hash == 0 { mixed } else { FxBuildHasher.hash_one((mixed, hash)) };
    let of_bin = |bin: &Vec<u32>| bin.iter().map(|&body| hashes[body as usize]).fold(0, mix);
    let own: Vec<_> = controls.bins.iter().map(of_bin).collect();
    (0..tiling.count()).map(|tile| tiling.around(tile).map(|tile| own[tile]).fold(0, mix)).collect()
}
