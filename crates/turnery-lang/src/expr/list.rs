//! The lists that a scene holds, as expressions find them.

use glam::DVec3;
use turnery_core::{facade::Facade, scene::Scene, values::List};

/// The index of the list with this name.
pub(super) fn find(scene: &Scene, name: &str) -> Option<usize> {
    scene.data().values.lists.iter().position(|list| list.name == name)
}

pub(super) fn of(scene: &Scene, index: usize) -> &List {
    &scene.data().values.lists[index]
}

/// The item nearest to an index; zeros if there are none.
#[inline]
pub(super) fn item(items: &[DVec3], index: f64) -> [f64; 3] {
    if index.is_nan() {
        return [f64::NAN; 3];
    }
    items.get(index.round() as usize).or(items.last()).map_or([0.0; 3], DVec3::to_array)
}
