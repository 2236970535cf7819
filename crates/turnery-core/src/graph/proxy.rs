//! What rays meet of an object: its mesh, a stand-in for it, or nothing.

use glam::Vec3;

use super::Object;
use crate::{
    facade::{Facade, FacadeMut},
    math::{Aabb, Bounds, Glam, vec3},
    mesh::Mesh,
};

/// An invisible shape, in an object's own space, that picking uses in place of its mesh.
///
/// A [`Bounds`] or a [`Mesh`] converts to one.
#[derive(Clone, Debug, PartialEq)]
pub struct PickProxy(pub(crate) ProxyShape);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ProxyShape {
    Sphere { center: Vec3, radius: f32 },
    Box(Aabb),
    Mesh(Mesh),
}

impl PickProxy {
    /// A sphere.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self(ProxyShape::Sphere { center: vec3(center), radius: radius.abs() })
    }
}

impl From<Bounds> for PickProxy {
    fn from(bounds: Bounds) -> Self {
        Self(ProxyShape::Box(bounds.glam()))
    }
}

impl From<Mesh> for PickProxy {
    fn from(mesh: Mesh) -> Self {
        Self(ProxyShape::Mesh(mesh))
    }
}

impl ProxyShape {
    pub(crate) fn bounds(&self) -> Aabb {
        match self {
            Self::Sphere { center, radius } => Aabb { min: center - radius, max: center + radius },
            Self::Box(bounds) => *bounds,
            Self::Mesh(mesh) => mesh.data().bounds,
        }
    }
}

impl Object {
    /// Whether rays and the pointer meet it, given that they meet its ancestors.
    pub fn is_pickable(&self) -> bool {
        self.data().pickable
    }

    /// What rays and the pointer meet in place of its mesh, if anything.
    pub fn pick_proxy(&self) -> Option<&PickProxy> {
        self.data().pick_proxy.as_deref()
    }

    /// Whether rays and the pointer meet it and its descendants, as they do by default.
    pub fn set_pickable(&mut self, pickable: bool) -> &mut Self {
        self.data_mut().pickable = pickable;
        self
    }

    /// Makes rays and the pointer meet an invisible sphere, box or mesh in place of its own mesh, if it has one.
    pub fn set_pick_proxy(&mut self, proxy: impl Into<PickProxy>) -> &mut Self {
        self.data_mut().pick_proxy = Some(Box::new(proxy.into()));
        self
    }

    /// Makes rays and the pointer meet its own mesh again.
    pub fn clear_pick_proxy(&mut self) -> &mut Self {
        self.data_mut().pick_proxy = None;
        self
    }
}
