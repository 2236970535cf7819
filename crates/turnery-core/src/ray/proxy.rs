//! What rays meet of an object: its mesh, a stand-in for it, or nothing.

use glam::{DVec3, Vec3};

use crate::{
    facade::{Facade, FacadeMut},
    math::{Aabb, Bounds, Glam, vec3},
    mesh::Mesh,
    scene::Object,
};

/// An invisible shape, in an object's own space, that picking uses in place of its mesh.
///
/// A [`Bounds`] or a [`Mesh`] converts to one.
#[derive(Clone, Debug, PartialEq)]
pub struct PickProxy(pub(super) Shape);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Sphere { center: Vec3, radius: f32 },
    Box(Aabb),
    Mesh(Mesh),
}

impl PickProxy {
    /// A sphere.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self(Shape::Sphere { center: vec3(center), radius: radius.abs() })
    }
}

impl From<Bounds> for PickProxy {
    fn from(bounds: Bounds) -> Self {
        Self(Shape::Box(bounds.glam()))
    }
}

impl From<Mesh> for PickProxy {
    fn from(mesh: Mesh) -> Self {
        Self(Shape::Mesh(mesh))
    }
}

impl Shape {
    pub(super) fn bounds(&self) -> Aabb {
        match self {
            Self::Sphere { center, radius } => Aabb { min: center - radius, max: center + radius },
            Self::Box(bounds) => *bounds,
            Self::Mesh(mesh) => mesh.data().bounds,
        }
    }
}

/// The outward normal of the face of a box that is nearest to a point. A flat box faces the ray.
pub(super) fn box_normal(bounds: &Aabb, point: DVec3, direction: DVec3) -> DVec3 {
    let (below, above) = ((point - bounds.min.as_dvec3()).abs(), (point - bounds.max.as_dvec3()).abs());
    let axis = below.min(above).min_position();
    let lead = if below[axis] == above[axis] { -direction[axis] } else { below[axis] - above[axis] };
    DVec3::AXES[axis] * lead.signum()
}

impl Object {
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
