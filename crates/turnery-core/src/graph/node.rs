//! An object's place in the tree, which is kept beside the object and out of a program's reach.

use std::sync::Arc;

use super::Object;
use crate::handle::{ObjectId, Stamp};

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    pub id: ObjectId,
    /// The default at the top of the tree, which compares faster than an `Option` would.
    parent: ObjectId,
    /// Shared with the object's copy, so that comparing the two takes no longer for a large group.
    children: Option<Arc<Vec<ObjectId>>>,
}

impl Links {
    #[inline]
    pub fn parent(&self) -> Option<ObjectId> {
        (self.parent != ObjectId::default()).then_some(self.parent)
    }

    #[inline]
    pub fn children(&self) -> &[ObjectId] {
        self.children.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl PartialEq for Links {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let address = |links: &Self| links.children.as_ref().map(Arc::as_ptr);
        self.id == other.id && self.parent == other.parent && address(self) == address(other)
    }
}

pub(super) struct Node {
    pub links: Links,
    object: Object,
}

impl Node {
    pub fn new(id: ObjectId, object: Object) -> Self {
        Self { links: Links { id, ..Links::default() }, object }
    }

    #[inline]
    pub fn object(&self) -> &Object {
        self.object.links.check(&self.links);
        &self.object
    }

    #[inline]
    pub fn object_mut(&mut self) -> &mut Object {
        self.object.links.renew(&self.links);
        &mut self.object
    }

    pub fn set_parent(&mut self, parent: Option<ObjectId>) {
        self.links.parent = parent.unwrap_or_default();
        self.object.links.renew(&self.links);
    }

    pub fn edit_children(&mut self, edit: impl FnOnce(&mut Vec<ObjectId>)) {
        // Once the object lets go of the list, it is copied only if a clone of the object still has it.
        self.object.links = Stamp::default();
        edit(Arc::make_mut(self.links.children.get_or_insert_default()));
        self.object.links.renew(&self.links);
    }
}
