//! Visiting what is visible, and measuring it. Every walk is a loop, so depth is no limit.

use glam::{Affine3A, Vec3A};

use super::{Graph, Layer, Object};
use crate::{facade::Facade, handle::ObjectId, math::Aabb, mesh::Mesh};

/// A visible object, with what it inherits.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    /// The object.
    pub object: &'a Object,
    /// From its own space to its layer's.
    pub world: Affine3A,
    /// Its layer.
    pub layer: Layer,
    /// Whether it or an ancestor is the viewer's own.
    pub furniture: bool,
    /// Whether it or an ancestor is the body of a widget, a panel or a gizmo.
    pub is_control: bool,
}

impl Placement<'_> {
    /// Whether it is part of what the scene is about: in the world, and not the viewer's own.
    pub fn is_content(&self) -> bool {
        self.layer == Layer::World && !self.furniture
    }
}

/// The children of one object that are still to be visited, and what they inherit from it.
struct Level<'a> {
    siblings: std::slice::Iter<'a, ObjectId>,
    world: Affine3A,
    layer: Layer,
    furniture: bool,
    is_control: bool,
}

/// The box around a placed mesh. A turned box would be loose, and leave a model floating over its floor.
fn tight_bounds(mesh: &Mesh, world: &Affine3A) -> Aabb {
    let along_an_axis = |axis: Vec3A| axis.abs().element_sum() <= axis.abs().max_element() * (1.0 + 1e-6);
    if [world.x_axis, world.y_axis, world.z_axis].into_iter().all(along_an_axis) {
        return mesh.data().bounds.transformed(world);
    }
    Aabb::around(mesh.data().arrays.positions.iter().map(|&position| world.transform_point3(position)))
}

impl Graph {
    /// Visits each visible object that has a mesh, parents before children, in the order of adding.
    ///
    /// One that is cut is visited with what is left of its mesh, and again for each cap.
    pub fn for_each_mesh<'a>(&'a self, visit: impl FnMut(&Placement<'a>, &'a Mesh)) {
        self.for_each_mesh_under(&self.roots, Affine3A::IDENTITY, visit);
    }

    /// As [`Self::for_each_mesh`], with groups too, and whether or not their transforms are finite.
    pub fn for_each_object<'a>(&'a self, visit: impl FnMut(&Placement<'a>)) {
        self.for_each_object_under(&self.roots, Affine3A::IDENTITY, visit);
    }

    fn for_each_mesh_under<'a>(
        &'a self,
        roots: &'a [ObjectId],
        world: Affine3A,
        mut visit: impl FnMut(&Placement<'a>, &'a Mesh),
    ) {
        self.for_each_object_under(roots, world, |placement| {
            if let Some(mesh) = placement.object.mesh().filter(|_| placement.world.is_finite()) {
                let Some(section) = self.section_of(placement.object) else { return visit(placement, mesh) };
                let caps = section.caps.iter().filter_map(|cap| Some((cap, cap.mesh()?)));
                for (object, mesh) in [(placement.object, &section.kept)].into_iter().chain(caps) {
                    if !mesh.data().bounds.is_empty() {
                        visit(&Placement { object, ..*placement }, mesh);
                    }
                }
            }
        });
    }

    fn for_each_object_under<'a>(
        &'a self,
        roots: &'a [ObjectId],
        world: Affine3A,
        mut visit: impl FnMut(&Placement<'a>),
    ) {
        let top = Level { siblings: roots.iter(), world, layer: Layer::World, furniture: false, is_control: false };
        let mut stack = vec![top];
        while let Some(level) = stack.last_mut() {
            let Some(&id) = level.siblings.next() else {
                stack.pop();
                continue;
            };
            let node = self.node(id);
            let (object, data) = (node.object(), node.object().data());
            if !data.visible {
                continue;
            }
            // Read after the matrix, the flags come out of its vector loads bit by bit, which triples the walk's time.
            let (furniture, is_control) = (data.furniture | level.furniture, data.is_control | level.is_control);
            let (layer, world) = (data.layer.max(level.layer), level.world * data.local_matrix());
            visit(&Placement { object, world, layer, furniture, is_control });
            if !node.links.children().is_empty() {
                stack.push(Level { siblings: node.links.children().iter(), world, layer, furniture, is_control });
            }
        }
    }

    /// Whether there is any [content](Placement::is_content) to see.
    pub fn has_content(&self) -> bool {
        let mut has_content = false;
        self.for_each_mesh(|placement, _| has_content |= placement.is_content());
        has_content
    }

    /// The box around the [content](Placement::is_content).
    pub fn content_bounds(&self) -> Aabb {
        let mut bounds = Aabb::EMPTY;
        self.for_each_mesh(|placement, mesh| {
            if placement.is_content() {
                bounds = bounds.union(tight_bounds(mesh, &placement.world));
            }
        });
        bounds
    }

    /// The box, in its layer's space, around an object and its visible descendants; empty if it is gone.
    pub fn bounds_of(&self, object: ObjectId) -> Aabb {
        let mut bounds = Aabb::EMPTY;
        if self.contains(object) {
            self.for_each_mesh_under(&[object], self.parent_matrix(object), |placement, mesh| {
                bounds = bounds.union(tight_bounds(mesh, &placement.world));
            });
        }
        bounds
    }
}
