//! The upper level: a tree over a scene's objects, kept up to date as they move.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{Affine3A, Vec3};

use crate::{
    facade::Facade,
    graph::{Graph, Layer, Placement},
    handle::ObjectId,
    math::Aabb,
    ray::Bvh,
};

/// What a scene keeps between picks.
#[derive(Default)]
pub struct Picking {
    /// Set by a window: the pointer then passes through a big mesh while another thread prepares it.
    pub never_waits: bool,
    index: Mutex<Arc<Index>>,
}

#[derive(Clone, Default)]
pub(super) struct Index {
    revision: u64,
    /// By [`Layer`].
    pub layers: [Targets; 3],
}

/// A visible object that has a shape.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub world: Affine3A,
    pub object: ObjectId,
    pub furniture: bool,
    pub is_control: bool,
}

#[derive(Clone, Default)]
pub(super) struct Targets {
    pub targets: Vec<Target>,
    bounds: Vec<Aabb>,
    pub bvh: Bvh,
    /// For each place in the tree, an index of `targets`.
    pub order: Vec<u32>,
    cost_when_built: f32,
}

impl Targets {
    #[inline]
    fn add(&mut self, target: Target, own_bounds: &Aabb) {
        let Aabb { min, max } = own_bounds.transformed(&target.world);
        // The transform rounds in proportion to its terms, which may be far larger than their sum.
        let terms = target.world.matrix3.abs() * own_bounds.min.abs().max(own_bounds.max.abs());
        let margin = (terms + Vec3::from(target.world.translation).abs()) * (4.0 * f32::EPSILON);
        let bounds = Aabb { min: min - margin, max: max + margin };
        if bounds.size().cmplt(Vec3::splat(1e26)).all() && !bounds.is_empty() {
            self.targets.push(target);
            self.bounds.push(bounds);
        }
    }

    /// Refits the tree, or builds another if the count has changed or refitting has made it slow.
    fn update_tree(&mut self) {
        if self.order.len() == self.bounds.len() {
            self.bvh.refit(|place| self.bounds[self.order[place] as usize]);
            if self.order.len() <= 8 || self.bvh.cost() <= 4.0 * self.cost_when_built {
                return;
            }
        }
        (self.bvh, self.order) = Bvh::build(self.bounds.len(), 1, |index| self.bounds[index]);
        self.cost_when_built = self.bvh.cost();
    }
}

impl Index {
    fn update(&mut self, graph: &Graph) {
        for layer in &mut self.layers {
            layer.targets.clear();
            layer.bounds.clear();
        }
        graph.for_each_object(|placement| {
            let data = placement.object.data();
            let bounds = match (&data.pick_proxy, &data.mesh) {
                (Some(proxy), _) => proxy.0.bounds(),
                (None, Some(mesh)) if mesh.triangle_count() > 0 => mesh.data().bounds,
                _ => return,
            };
            let &Placement { world, object, furniture, is_control, .. } = placement;
            let target = Target { world, object: object.id(), furniture, is_control };
            self.layers[placement.layer as usize].add(target, &bounds);
        });
        self.layers.iter_mut().for_each(Targets::update_tree);
        self.revision = graph.revision();
    }

    pub(super) fn layer(&self, layer: Layer) -> &Targets {
        &self.layers[layer as usize]
    }
}

impl Picking {
    /// The index as of now. No lock is held while it is in use, so a filter may cast rays of its own.
    pub(super) fn index(&self, graph: &Graph) -> Arc<Index> {
        let lock = || self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let mut kept = lock();
        if kept.revision == graph.revision() {
            return kept.clone();
        }
        // Nor while it is updated, which may run other rayon jobs on this thread.
        let mut index = std::mem::take(&mut *kept);
        drop(kept);
        Arc::make_mut(&mut index).update(graph);
        *lock() = index.clone();
        index
    }
}
