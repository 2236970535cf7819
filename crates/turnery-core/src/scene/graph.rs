//! The tree of objects. Every walk is a loop, so depth is no limit.

use std::ops::{Index, IndexMut};

use glam::{Affine3A, Vec3A};

use super::{Layer, Object, ObjectId, Scene, SceneData};
use crate::{
    error::{Error, Result},
    facade::{Facade, FacadeMut},
    math::{Aabb, Bounds, Glam, Matrix},
    mesh::Mesh,
};

const GONE: &str = "the object was removed, or belongs to another scene";

/// Something that [`Scene::add`] takes: a mesh, an object, a model, or an assembly of your own.
pub trait Part {
    /// Adds its objects to the scene, and returns the one at their root.
    fn add_to(self, scene: &mut Scene) -> ObjectId;
}

impl Part for Object {
    fn add_to(mut self, scene: &mut Scene) -> ObjectId {
        let id = ObjectId(scene.0.objects.insert_with_key(|key| {
            let data = self.data_mut();
            (data.id, data.parent, data.children) = (ObjectId(key), None, Vec::new());
            self
        }));
        scene.0.siblings_mut(None).push(id);
        id
    }
}

impl Part for Mesh {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        scene.add(Object::group()).set_mesh(self).id()
    }
}

impl Part for &Mesh {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        self.clone().add_to(scene)
    }
}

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
}

/// The box around a placed mesh. A turned box would be loose, and leave a model floating over its floor.
fn tight_bounds(mesh: &Mesh, world: &Affine3A) -> Aabb {
    let along_an_axis = |axis: Vec3A| axis.abs().element_sum() <= axis.abs().max_element() * (1.0 + 1e-6);
    if [world.x_axis, world.y_axis, world.z_axis].into_iter().all(along_an_axis) {
        return mesh.data().bounds.transformed(world);
    }
    Aabb::around(mesh.data().arrays.positions.iter().map(|&position| world.transform_point3(position)))
}

impl SceneData {
    /// Visits each visible object that has a mesh, parents before children, in the order of adding.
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
                visit(placement, mesh);
            }
        });
    }

    fn for_each_object_under<'a>(
        &'a self,
        roots: &'a [ObjectId],
        world: Affine3A,
        mut visit: impl FnMut(&Placement<'a>),
    ) {
        let mut stack = vec![(roots.iter(), world, Layer::World, false)];
        while let Some((siblings, world, layer, furniture)) = stack.last_mut() {
            let Some(id) = siblings.next() else {
                stack.pop();
                continue;
            };
            let object = &self.objects[id.0];
            let data = object.data();
            if !data.visible {
                continue;
            }
            let (layer, furniture) = (data.layer.max(*layer), data.furniture || *furniture);
            let placement = Placement { object, world: *world * data.local_matrix(), layer, furniture };
            visit(&placement);
            if !data.children.is_empty() {
                stack.push((data.children.iter(), placement.world, layer, furniture));
            }
        }
    }

    /// An object and then its ancestors; nothing if it is gone.
    pub fn lineage(&self, id: ObjectId) -> impl Iterator<Item = &Object> {
        std::iter::successors(self.objects.get(id.0), |object| self.objects.get(object.parent()?.0))
    }

    /// An object and its descendants, parents first.
    pub fn family(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut family: Vec<_> = self.objects.get(id.0).map(Object::id).into_iter().collect();
        let mut next = 0;
        while let Some(member) = family.get(next) {
            family.extend_from_slice(self.objects[member.0].children());
            next += 1;
        }
        family
    }

    /// From an object's space to its layer's.
    pub fn world_matrix(&self, id: ObjectId) -> Affine3A {
        self.lineage(id).fold(Affine3A::IDENTITY, |below, object| object.data().local_matrix() * below)
    }

    /// The layer that an object is drawn in.
    pub fn layer_of(&self, id: ObjectId) -> Layer {
        self.lineage(id).map(|object| object.data().layer).max().unwrap_or_default()
    }

    /// Whether an object exists, and it and all its ancestors are visible.
    pub fn is_shown(&self, id: ObjectId) -> bool {
        self.objects.contains_key(id.0) && self.lineage(id).all(Object::is_visible)
    }

    /// The box around what is visible in the world layer, less the viewer's furniture.
    pub fn content_bounds(&self) -> Aabb {
        let mut bounds = Aabb::EMPTY;
        self.for_each_mesh(|placement, mesh| {
            if placement.layer == Layer::World && !placement.furniture {
                bounds = bounds.union(tight_bounds(mesh, &placement.world));
            }
        });
        bounds
    }

    fn siblings_mut(&mut self, parent: Option<ObjectId>) -> &mut Vec<ObjectId> {
        self.revision += 1;
        match parent {
            Some(parent) => &mut self.objects.get_mut(parent.0).expect(GONE).data_mut().children,
            None => &mut self.roots,
        }
    }

    fn unlink(&mut self, id: ObjectId) {
        let siblings = self.siblings_mut(self.objects[id.0].parent());
        // The newest object is the likeliest to move.
        if let Some(index) = siblings.iter().rposition(|&sibling| sibling == id) {
            siblings.remove(index);
        }
    }

    fn relink(&mut self, id: ObjectId, parent: Option<ObjectId>) {
        self.unlink(id);
        self.siblings_mut(parent).push(id);
        self.objects[id.0].data_mut().parent = parent;
    }
}

impl Scene {
    /// Adds something at the top of the tree. Chain setters on the result, and end with `.id()` to keep a handle.
    pub fn add(&mut self, part: impl Part) -> &mut Object {
        let id = part.add_to(self);
        &mut self[id]
    }

    /// Adds something that moves with `parent`.
    ///
    /// # Panics
    /// If the parent was removed.
    pub fn add_child(&mut self, parent: ObjectId, part: impl Part) -> &mut Object {
        let id = part.add_to(self);
        self.0.relink(id, Some(parent));
        &mut self[id]
    }

    /// Gives an object another parent, or none. It keeps its position, rotation and scale relative to its parent.
    ///
    /// # Errors
    /// If either is gone, or the object would become its own ancestor.
    pub fn reparent(&mut self, object: ObjectId, parent: Option<ObjectId>) -> Result<()> {
        if std::iter::once(object).chain(parent).any(|id| self.get(id).is_none()) {
            return Err(Error::new(GONE));
        }
        if parent.is_some_and(|parent| self.0.lineage(parent).any(|ancestor| ancestor.id() == object)) {
            return Err(Error::new("an object cannot be its own ancestor"));
        }
        self.0.relink(object, parent);
        Ok(())
    }

    /// Removes an object and its descendants, if it is still there.
    pub fn remove(&mut self, object: ObjectId) {
        if self.get(object).is_some() {
            self.0.unlink(object);
            for member in self.0.family(object) {
                self.0.objects.remove(member.0);
            }
        }
    }

    /// An object, unless it was removed.
    #[inline]
    pub fn get(&self, object: ObjectId) -> Option<&Object> {
        self.0.objects.get(object.0)
    }

    /// An object to change, unless it was removed.
    #[inline]
    pub fn get_mut(&mut self, object: ObjectId) -> Option<&mut Object> {
        self.0.revision += 1;
        self.0.objects.get_mut(object.0)
    }

    /// Every object, hidden or not.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.0.objects.values()
    }

    /// An object with this name.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.objects().find(|object| object.name() == name).map(Object::id)
    }

    /// From an object's own space to the world; the identity if it is gone.
    pub fn world_matrix(&self, object: ObjectId) -> Matrix {
        Matrix::from_glam(self.0.world_matrix(object))
    }

    /// The box around everything visible, if anything is.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.content_bounds().non_empty()
    }

    /// The box, in the world, around an object and its visible descendants.
    pub fn bounds_of(&self, object: ObjectId) -> Option<Bounds> {
        let above = self.get(object)?.parent().map_or(Affine3A::IDENTITY, |parent| self.0.world_matrix(parent));
        let mut bounds = Aabb::EMPTY;
        self.0.for_each_mesh_under(&[object], above, |placement, mesh| {
            bounds = bounds.union(tight_bounds(mesh, &placement.world));
        });
        bounds.non_empty()
    }
}

impl Index<ObjectId> for Scene {
    type Output = Object;
    #[inline]
    fn index(&self, object: ObjectId) -> &Object {
        self.get(object).expect(GONE)
    }
}

impl IndexMut<ObjectId> for Scene {
    #[inline]
    fn index_mut(&mut self, object: ObjectId) -> &mut Object {
        self.get_mut(object).expect(GONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Vector;

    #[test]
    fn a_child_is_scaled_then_turned_then_moved_by_its_parent() {
        let mut scene = Scene::new();
        let arm = scene.add(Object::group()).translate((0.0, 1.0, 0.0)).rotate([0.0, 0.0, 90.0]).scale([2.0; 3]).id();
        let hand = scene.add_child(arm, Object::group()).translate(Vector::X).id();
        assert!((scene.world_matrix(hand).point(Vector::ZERO) - Vector::new(0.0, 3.0, 0.0)).length() < 1e-6);
        scene.reparent(hand, None).unwrap();
        assert_eq!(scene.world_matrix(hand).point(Vector::ZERO), Vector::X);
        assert!(scene[arm].children().is_empty());
    }

    #[test]
    fn an_object_cannot_become_its_own_ancestor() {
        let mut scene = Scene::new();
        let parent = scene.add(Object::group()).id();
        let child = scene.add_child(parent, Object::group()).id();
        assert!(scene.reparent(parent, Some(child)).is_err() && scene.reparent(parent, Some(parent)).is_err());
    }

    #[test]
    fn removal_takes_descendants_and_their_handles_stay_dead() {
        let mut scene = Scene::new();
        let root = scene.add(Object::group()).id();
        let leaf = (0..100_000).fold(root, |parent, _| scene.add_child(parent, Object::group()).id());
        assert_eq!(scene.bounds(), None);
        scene.remove(root);
        scene.add(Object::group());
        assert!(scene.get(root).is_none() && scene.get(leaf).is_none());
        assert_eq!(scene.objects().count(), 1);
    }
}
