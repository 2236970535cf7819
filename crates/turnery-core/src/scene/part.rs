//! What can be added to a scene.

use super::{Object, ObjectId, Scene};
use crate::{
    color::Color,
    curve::Spline,
    material::Material,
    mesh::Mesh,
    shape::{Lathe, Surface, Tube},
    text::Label,
    widget::Panel,
};

/// Something that [`Scene::add`] takes: a mesh, an object, a model, or an assembly of your own.
pub trait Part {
    /// Adds its objects to the scene, and returns the one at their root.
    fn add_to(self, scene: &mut Scene) -> ObjectId;
}

impl Part for Object {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        scene.0.graph.add(self).id()
    }
}

impl Part for &Mesh {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        self.clone().add_to(scene)
    }
}

macro_rules! mesh_parts {
    ($($shape:ty),*) => {$(
        impl Part for $shape {
            fn add_to(self, scene: &mut Scene) -> ObjectId {
                Object::showing(self.into()).add_to(scene)
            }
        }
    )*};
}
mesh_parts!(Mesh, Lathe<'_>, Surface<'_>, Tube<'_>);

impl Part for &Spline {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        scene.add(Mesh::from(self)).set_material(Material::unlit(Color::WHITE).point_size(10.0)).id()
    }
}

impl Part for Label {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        self.to_object().add_to(scene)
    }
}

impl Part for Panel {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        scene.0.controls.add_panel(&mut scene.0.graph, self)
    }
}
