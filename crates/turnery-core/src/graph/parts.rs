//! The named parts of a model: finding them, hiding one without those that hang on it, and moving them apart.

use glam::{Affine3A, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use wildmatch::WildMatch;

use super::{Graph, Object};
use crate::{
    error::{Error, ErrorKind, printable_name},
    facade::{Facade, FacadeMut},
    handle::ObjectId,
    mesh::Mesh,
};

/// A named object, with the meshes that belong to it and to no other below it.
pub struct ModelPart {
    /// The object that has the name.
    pub holder: ObjectId,
    /// The objects that have its meshes.
    pub members: Vec<ObjectId>,
}

impl Graph {
    /// The objects at the top of the tree.
    pub fn roots(&self) -> &[ObjectId] {
        &self.roots
    }

    /// The object whose name an object goes by: the nearest that has one, or the highest of a row that share it.
    pub fn holder_of(&self, member: ObjectId) -> Option<&Object> {
        let mut named = self.lineage(member).filter(|object| !object.name().is_empty());
        let nearest = named.next()?;
        Some(named.take_while(|above| above.name() == nearest.name()).last().unwrap_or(nearest))
    }

    /// The parts under some objects, hidden or not, in the file's order.
    pub fn parts(&self, roots: &[ObjectId]) -> Vec<ModelPart> {
        let (mut parts, mut indices) = (Vec::<ModelPart>::new(), FxHashMap::default());
        let mut pending: Vec<_> = roots.iter().rev().map(|&root| (root, root)).collect();
        while let Some((id, above)) = pending.pop() {
            let Some(object) = self.get(id).filter(|it| !(it.data().furniture || it.data().is_control)) else {
                continue;
            };
            let holder = if object.name().is_empty() || object.name() == self[above].name() { above } else { id };
            pending.extend(object.children().iter().rev().map(|&child| (child, holder)));
            if object.mesh().or(self.hidden_mesh(id)).is_some() {
                let index = *indices.entry(holder).or_insert(parts.len());
                parts.resize_with(parts.len().max(index + 1), || ModelPart { holder, members: Vec::new() });
                parts[index].members.push(id);
            }
        }
        parts
    }

    /// The objects with meshes under `roots` whose part's name fits a pattern, in which `*` is any text and `?` any one
    /// character. The name of a group with no meshes of its own stands for all that is in it, unless that is a root.
    ///
    /// # Errors
    /// If there are none. The message names some parts.
    pub fn find_parts(&self, roots: &[ObjectId], pattern: &str) -> Result<Vec<ObjectId>, Error> {
        const MOST_NAMED: usize = 12;
        let (parts, glob) = (self.parts(roots), WildMatch::new(pattern));
        let holders: FxHashSet<_> = parts.iter().map(|part| part.holder).collect();
        let fits = |object: &Object| !object.name().is_empty() && glob.matches(object.name());
        let is_chosen = |part: &&ModelPart| {
            let above = self.lineage(part.holder).take_while(|object| !roots.contains(&object.id()));
            fits(&self[part.holder]) || above.filter(|group| !holders.contains(&group.id())).any(fits)
        };
        let found: Vec<_> = parts.iter().filter(is_chosen).flat_map(|part| part.members.iter().copied()).collect();
        if found.is_empty() {
            let names =
                parts.iter().take(MOST_NAMED).map(|part| format!("`{}`", printable_name(self[part.holder].name())));
            let more = (parts.len() > MOST_NAMED).then(|| format!("{} more", parts.len() - MOST_NAMED));
            let (pattern, names) = (printable_name(pattern), names.chain(more).collect::<Vec<_>>().join(", "));
            return Err(Error::of(
                ErrorKind::NotFound,
                format_args!("no part matches `{pattern}`; the parts are {names}"),
            ));
        }
        Ok(found)
    }

    /// Shows or hides an object's own mesh, and leaves its children as they are.
    pub fn show_member(&mut self, id: ObjectId, is_shown: bool) {
        let Some(object) = self.get(id) else { return };
        if object.children().is_empty() {
            if object.is_visible() != is_shown {
                self[id].set_visible(is_shown);
            }
        } else if is_shown {
            self.hidden_meshes.remove(&id).into_iter().for_each(|mesh| _ = self[id].set_mesh(mesh));
        } else if object.mesh().is_some() {
            let mesh = self[id].data_mut().mesh.take();
            self.hidden_meshes.extend(mesh.map(|mesh| (id, mesh)));
        }
    }

    pub(super) fn hidden_mesh(&self, id: ObjectId) -> Option<&Mesh> {
        self.hidden_meshes.get(&id)
    }

    /// Gives an object another mesh, which stays hidden if its own is.
    pub(super) fn replace_mesh(&mut self, id: ObjectId, mesh: Mesh) {
        match self.hidden_meshes.get_mut(&id) {
            Some(hidden) => *hidden = mesh,
            None => _ = self[id].set_mesh(mesh),
        }
    }
}

/// Keeps objects away from where else they would be, even while something else moves them.
#[derive(Default)]
pub struct Shifts(FxHashMap<ObjectId, [Vec3; 2]>);

impl Shifts {
    /// Moves each object by its offset, in the space that `world_from_space` takes to the world, in place of any earlier
    /// offset. One that hangs on another of them does not move twice.
    pub fn set(&mut self, graph: &mut Graph, world_from_space: Affine3A, offsets: &FxHashMap<ObjectId, Vec3>) {
        for (&id, &offset) in offsets {
            let Some(object) = graph.get(id) else { continue };
            let inherited = graph.lineage(id).skip(1).find_map(|above| offsets.get(&above.id())).unwrap_or(&Vec3::ZERO);
            let step = (graph.parent_matrix(id).inverse() * world_from_space).transform_vector3(offset - inherited);
            let now = object.data().position;
            let home = self.0.get(&id).filter(|[_, written]| *written == now).map_or(now, |[home, _]| *home);
            let position = if step.is_finite() { home + step } else { home };
            self.0.insert(id, [home, position]);
            if position != now {
                graph[id].data_mut().position = position;
            }
        }
    }
}
