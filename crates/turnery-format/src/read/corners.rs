//! Makes a mesh from elements whose corners are named by keys of a reader's own, with a vertex for each different key.

use std::{borrow::Cow, hash::Hash};

use glam::Vec3;
use rustc_hash::FxHashMap;
use turnery_core::mesh::MeshData;

use super::{
    elements::{Attributes, Elements, Kind, Run},
    text::NOT_FINITE,
};

pub(super) struct Corners<K> {
    vertices: FxHashMap<K, u32>,
    keys: Vec<K>,
    elements: Elements,
}

impl<K> Default for Corners<K> {
    fn default() -> Self {
        Self { vertices: FxHashMap::default(), keys: Vec::new(), elements: Elements::default() }
    }
}

impl<K: Copy + Eq + Hash> Corners<K> {
    /// Adds an element. One with too few corners to be seen is passed over.
    pub fn add(&mut self, kind: Kind, corners: &[K]) -> Result<(), String> {
        if corners.len() < kind.fewest_corners() {
            return Ok(());
        }
        self.elements.close(Run::one(kind, corners.len())?);
        for &key in corners {
            self.elements.corners[0].push(*self.vertices.entry(key).or_insert_with(|| {
                self.keys.push(key);
                self.keys.len() as u32 - 1
            }));
        }
        Ok(())
    }

    /// Adds the triangles of a strip, all wound as the first is.
    pub fn add_strip(&mut self, corners: &[K]) -> Result<(), String> {
        let mut triangles = corners.array_windows().enumerate();
        triangles
            .try_for_each(|(step, &[a, b, c])| self.add(Kind::Face, &if step % 2 == 0 { [a, b, c] } else { [b, a, c] }))
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The mesh with only positions, and each vertex's key, from which a reader fills in the rest.
    pub fn into_mesh(self, position: impl Fn(&K) -> Vec3) -> Result<(MeshData, Vec<K>), String> {
        let positions: Vec<Vec3> = self.keys.iter().map(position).collect();
        if !positions.iter().all(|position| position.is_finite()) {
            return Err(NOT_FINITE.to_owned());
        }
        Ok((self.elements.into_mesh(Cow::Owned(Attributes { positions, ..Attributes::default() })), self.keys))
    }
}
