//! Adding, finding and removing objects.

use std::ops::{Index, IndexMut};

use super::{Object, ObjectId, Part, Scene};
use crate::{
    error::Result,
    math::{Bounds, Glam, Matrix},
};

impl Scene {
    /// Adds something at the top of the tree. Chain setters on the result, and end with `.id()` to keep a handle.
    pub fn add(&mut self, part: impl Part) -> &mut Object {
        let id = part.add_to(self);
        &mut self[id]
    }

    /// Adds something that moves with `parent`.
    ///
    /// # Panics
    /// If the parent was removed, or belongs to another scene.
    #[track_caller]
    pub fn add_child(&mut self, parent: ObjectId, part: impl Part) -> &mut Object {
        // A bad parent is found out before anything is added.
        let parent = self[parent].id();
        let id = part.add_to(self);
        if let Err(error) = self.reparent(id, Some(parent)) {
            panic!("{error}");
        }
        &mut self[id]
    }

    /// Gives an object another parent, or none. It keeps its position, rotation and scale relative to its parent.
    ///
    /// # Errors
    /// If either is not in this scene, or the object would become its own ancestor.
    pub fn reparent(&mut self, object: ObjectId, parent: Option<ObjectId>) -> Result<()> {
        self.0.graph.reparent(object, parent)
    }

    /// Removes an object and its descendants, if it is in this scene.
    pub fn remove(&mut self, object: ObjectId) {
        self.0.graph.remove(object);
    }

    /// An object, unless it was removed or belongs to another scene.
    #[inline]
    pub fn get(&self, object: ObjectId) -> Option<&Object> {
        self.0.graph.get(object)
    }

    /// An object to change, unless it was removed or belongs to another scene.
    #[inline]
    pub fn get_mut(&mut self, object: ObjectId) -> Option<&mut Object> {
        self.0.graph.get_mut(object)
    }

    /// Every object, hidden or not.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.0.graph.objects()
    }

    /// An object with this name.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.0.graph.find(name)
    }

    /// The objects that show the parts of a model whose names fit a pattern, in which `*` is any text and `?` any one
    /// character. The name of a group with no meshes of its own stands for all the parts in it.
    ///
    /// # Errors
    /// If no part fits. The message names some that there are.
    pub fn find_parts(&self, model: ObjectId, pattern: &str) -> Result<Vec<ObjectId>> {
        self.0.graph.find_parts(&[model], pattern)
    }

    /// From an object's own space to the world; the identity if it is gone.
    pub fn world_matrix(&self, object: ObjectId) -> Matrix {
        Matrix::from_glam(self.0.graph.world_matrix(object))
    }

    /// The box around everything visible, if anything is.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.graph.content_bounds().non_empty()
    }

    /// The box, in the world, around an object and its visible descendants.
    pub fn bounds_of(&self, object: ObjectId) -> Option<Bounds> {
        self.0.graph.bounds_of(object).non_empty()
    }
}

impl Index<ObjectId> for Scene {
    type Output = Object;
    #[inline]
    #[track_caller]
    fn index(&self, object: ObjectId) -> &Object {
        &self.0.graph[object]
    }
}

impl IndexMut<ObjectId> for Scene {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, object: ObjectId) -> &mut Object {
        &mut self.0.graph[object]
    }
}
