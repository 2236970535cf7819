//! Inspection aids for one object.

use super::Object;
use crate::facade::{Facade, FacadeMut};

/// What is drawn over one object's mesh, whatever is drawn over all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ObjectAids {
    /// The edges of its triangles.
    pub wireframe: bool,
    /// Each vertex's normal.
    pub normals: bool,
}

impl Object {
    /// Whether the edges of its triangles are drawn.
    pub fn get_show_wireframe(&self) -> bool {
        self.data().aids.wireframe
    }

    /// Whether its normals are drawn.
    pub fn get_show_normals(&self) -> bool {
        self.data().aids.normals
    }

    /// Draws the edges of its own mesh's triangles.
    pub fn show_wireframe(&mut self, show: bool) -> &mut Self {
        self.data_mut().aids.wireframe = show;
        self
    }

    /// Draws the normal of each of its own mesh's vertices as a short line.
    pub fn show_normals(&mut self, show: bool) -> &mut Self {
        self.data_mut().aids.normals = show;
        self
    }
}
