//! A model's nodes as a reader makes them from matrices, within the limits on how much a file may show.

use glam::{DAffine3, DVec3};
use turnery_core::{facade::Facade, material::Material, mesh::Mesh};

use super::{MAX_OBJECTS, MAX_SHOWN};
use crate::{model::Node, transform::Transform};

/// A mesh with its material.
pub(super) type Piece = (Mesh, Material);

pub(super) struct Hierarchy {
    pub nodes: Vec<Node>,
    origin: DVec3,
    shown: u64,
}

impl Hierarchy {
    /// `origin` is taken from the position of each node at the top.
    pub fn new(origin: DVec3) -> Self {
        Self { nodes: Vec::new(), origin, shown: 0 }
    }

    pub fn push(&mut self, node: Node) -> Result<usize, String> {
        if self.nodes.len() == MAX_OBJECTS {
            return Err(format!("the scene has more than {MAX_OBJECTS} objects"));
        }
        if !(node.position.is_finite() && node.rotation.is_finite() && node.scale.is_finite()) {
            return Err("a transform is NaN, infinite or beyond 3e38".to_owned());
        }
        if let Some(mesh) = &node.mesh {
            self.shown += (mesh.data().arrays.positions.len() + mesh.triangle_count()) as u64;
        }
        if self.shown > MAX_SHOWN {
            return Err(format!("the scene shows more than {MAX_SHOWN} vertices and triangles"));
        }
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    /// Adds a group, and gives the node in whose space its content is. That is a second one if the matrix shears.
    pub fn place(&mut self, name: &str, parent: Option<usize>, matrix: DAffine3) -> Result<usize, String> {
        let Transform { first, scale, rotation, translation } = Transform::from_matrix(matrix);
        let position = (translation - if parent.is_none() { self.origin } else { DVec3::ZERO }).as_vec3();
        let (rotation, scale) = (rotation.as_quat(), scale.as_vec3());
        let node = self.push(Node { position, rotation, scale, ..Node::group(name, parent) })?;
        first.map_or(Ok(node), |first| self.push(Node { rotation: first.as_quat(), ..Node::group("", Some(node)) }))
    }

    /// Shows a piece in a node's space, as a child with no name of its own.
    pub fn show(&mut self, holder: Option<usize>, (mesh, material): Piece) -> Result<usize, String> {
        self.push(Node { mesh: Some(mesh), material, ..Node::group("", holder) })
    }
}
