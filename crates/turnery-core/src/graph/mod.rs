//! The scene graph: a tree of objects, and the lights among them.

mod aids;
mod coloring;
mod cut;
mod layer;
mod lights;
mod node;
mod object;
mod parts;
mod proxy;
mod survey;
mod walk;

use std::ops::{Index, IndexMut};

use glam::Affine3A;
use rustc_hash::FxHashMap;

pub use aids::ObjectAids;
pub use coloring::ColorBy;
pub(crate) use coloring::Coloring;
pub use cut::Cut;
pub use layer::{Layer, Viewport};
pub use object::{Object, ObjectData};
pub use parts::{ModelPart, Shifts};
pub use proxy::PickProxy;
pub(crate) use proxy::ProxyShape;
pub(crate) use survey::Focus;
pub use walk::Placement;

use self::{coloring::Colorings, cut::Cuts, lights::LightSlot, node::Node};
use crate::{
    error::{Error, ErrorKind, Result},
    facade::Facade,
    handle::{Arena, ObjectId, why_missing},
    mesh::Mesh,
};

/// Objects, lights, and who moves with whom. Indexing it with a handle that finds nothing panics.
#[derive(Default)]
pub struct Graph {
    nodes: Arena<Node>,
    roots: Vec<ObjectId>,
    lights: Arena<LightSlot>,
    cuts: Cuts,
    colorings: Colorings,
    /// Those of objects that are hidden while their children show.
    hidden_meshes: FxHashMap<ObjectId, Mesh>,
    /// What is framed, if that is not simply all the content as it stands.
    pub(crate) focus: Option<Focus>,
    revision: u64,
}

impl Graph {
    /// Rises whenever an object may have changed, so that caches know when to look again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many objects there are, hidden or not.
    pub fn object_count(&self) -> usize {
        self.nodes.len()
    }

    /// Whether a handle came from this graph, even if its object has since been removed.
    pub fn issued(&self, id: ObjectId) -> bool {
        self.nodes.issued(id.0)
    }

    /// Whether an object is here.
    #[inline]
    pub fn contains(&self, id: ObjectId) -> bool {
        self.nodes.get(id.0).is_some()
    }

    /// An object, if it is here.
    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.nodes.get(id.0).map(Node::object)
    }

    /// An object to change, if it is here.
    #[inline]
    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.revision += 1;
        self.nodes.get_mut(id.0).map(Node::object_mut)
    }

    /// Every object, hidden or not.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.nodes.values().map(Node::object)
    }

    /// An object with this name.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.objects().find(|object| object.name() == name).map(Object::id)
    }

    /// Adds an object at the top of the tree.
    pub fn add(&mut self, object: Object) -> &mut Object {
        self.insert(None, object)
    }

    /// Adds an object that moves with `parent`, which must be here.
    #[track_caller]
    pub fn add_child(&mut self, parent: ObjectId, object: Object) -> &mut Object {
        self.insert(Some(self.node(parent).links.id), object)
    }

    fn insert(&mut self, parent: Option<ObjectId>, object: Object) -> &mut Object {
        let id = self.nodes.insert_with(|handle| Node::new(ObjectId(handle), object)).links.id;
        self.link(id, parent);
        &mut self[id]
    }

    /// Gives an object another parent, or none.
    ///
    /// # Errors
    /// If either is not here, or the object would become its own ancestor.
    pub fn reparent(&mut self, id: ObjectId, parent: Option<ObjectId>) -> Result<()> {
        if let Some(missing) = std::iter::once(id).chain(parent).find(|&id| !self.contains(id)) {
            return Err(Error::of(ErrorKind::NotFound, why_missing("object", self.issued(missing))));
        }
        // A leaf is nobody's ancestor, so building a long chain need not walk it at each link.
        let is_leaf = self.node(id).links.children().is_empty();
        if parent.is_some_and(|parent| parent == id || (!is_leaf && self.is_within(parent, id))) {
            return Err(Error::of(ErrorKind::Invalid, "an object cannot be its own ancestor"));
        }
        self.unlink(id);
        self.link(id, parent);
        Ok(())
    }

    /// Removes an object and its descendants, if it is here.
    pub fn remove(&mut self, id: ObjectId) {
        if self.contains(id) {
            self.unlink(id);
            for member in self.family(id) {
                self.nodes.remove(member.0);
            }
        }
    }

    fn link(&mut self, id: ObjectId, parent: Option<ObjectId>) {
        self.edit_siblings(parent, |siblings| siblings.push(id));
        self.node_mut(id).set_parent(parent);
    }

    fn unlink(&mut self, id: ObjectId) {
        self.edit_siblings(self.node(id).links.parent(), |siblings| {
            // The newest object is the likeliest to move.
            if let Some(index) = siblings.iter().rposition(|&sibling| sibling == id) {
                siblings.remove(index);
            }
        });
    }

    fn edit_siblings(&mut self, parent: Option<ObjectId>, edit: impl FnOnce(&mut Vec<ObjectId>)) {
        self.revision += 1;
        match parent {
            Some(parent) => self.node_mut(parent).edit_children(edit),
            None => edit(&mut self.roots),
        }
    }

    #[inline]
    #[track_caller]
    fn node(&self, id: ObjectId) -> &Node {
        self.nodes.expect(id.0, "object")
    }

    #[inline]
    #[track_caller]
    fn node_mut(&mut self, id: ObjectId) -> &mut Node {
        self.revision += 1;
        self.nodes.expect_mut(id.0, "object")
    }

    /// An object and then its ancestors; nothing if it is gone.
    pub fn lineage(&self, id: ObjectId) -> impl Iterator<Item = &Object> {
        std::iter::successors(self.nodes.get(id.0), |node| self.nodes.get(node.links.parent()?.0)).map(Node::object)
    }

    /// An object and its descendants, parents first.
    pub fn family(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut family = if self.contains(id) { vec![id] } else { Vec::new() };
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            family.extend_from_slice(self.node(member).links.children());
            next += 1;
        }
        family
    }

    /// Whether an object is `ancestor` or one of its descendants.
    pub fn is_within(&self, id: ObjectId, ancestor: ObjectId) -> bool {
        self.lineage(id).any(|object| object.id() == ancestor)
    }

    /// From an object's space to its layer's; the identity if it is gone.
    pub fn world_matrix(&self, id: ObjectId) -> Affine3A {
        self.lineage(id).fold(Affine3A::IDENTITY, |below, object| object.data().local_matrix() * below)
    }

    /// From the space of an object's parent to its layer's.
    pub fn parent_matrix(&self, id: ObjectId) -> Affine3A {
        self.get(id).and_then(Object::parent).map_or(Affine3A::IDENTITY, |parent| self.world_matrix(parent))
    }

    /// The layer that an object is drawn in.
    pub fn layer_of(&self, id: ObjectId) -> Layer {
        self.lineage(id).map(|object| object.data().layer).max().unwrap_or_default()
    }

    /// Whether an object is here, and it and all its ancestors are visible.
    pub fn is_shown(&self, id: ObjectId) -> bool {
        self.contains(id) && self.lineage(id).all(Object::is_visible)
    }
}

impl Index<ObjectId> for Graph {
    type Output = Object;
    #[inline]
    #[track_caller]
    fn index(&self, id: ObjectId) -> &Object {
        self.node(id).object()
    }
}

impl IndexMut<ObjectId> for Graph {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        self.node_mut(id).object_mut()
    }
}
