use glam::{Affine3A, Quat, Vec3, Vec3A};

use crate::{
    color::Color,
    facade::{Facade, FacadeMut, newtype_facade},
    material::Material,
    math::{Glam, Rotation, Vector, vec3},
    mesh::Mesh,
};

slotmap::new_key_type! {
    pub(crate) struct ObjectKey;
}

/// A handle to an object of a scene. It never comes to mean another object, even after that one is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(crate) ObjectKey);

/// A node of the scene's tree: a mesh with a material, or a group. Its children move with it.
///
/// Its transform scales first, then rotates, then translates, whatever the order of the calls.
#[derive(Clone, Debug)]
pub struct Object(ObjectData);
newtype_facade!(Object, ObjectData);

/// The layers are drawn in this order, each over the last, and picked in the opposite order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The scene itself.
    #[default]
    World,
    /// Seen through the same camera, but never hidden by the world: gizmos and markers.
    Front,
    /// Pinned to the view and lit by its own lights; see [`View::screen`](crate::camera::View::screen).
    Screen,
}

/// An object's settings.
#[derive(Clone, Debug)]
pub struct ObjectData {
    pub(super) id: ObjectId,
    pub(super) parent: Option<ObjectId>,
    pub(super) children: Vec<ObjectId>,
    /// May be empty, and need not be unique.
    pub name: String,
    /// In the parent's space.
    pub position: Vec3,
    /// In the parent's space.
    pub rotation: Quat,
    /// Along its own axes.
    pub scale: Vec3,
    /// `None` for a group.
    pub mesh: Option<Mesh>,
    /// How the mesh looks.
    pub material: Material,
    /// Hiding it hides its descendants.
    pub visible: bool,
    /// Whether its mesh casts shadows.
    pub casts_shadow: bool,
    /// Whether shadows fall on its mesh.
    pub receives_shadow: bool,
    /// Whether rays meet it and its descendants.
    pub pickable: bool,
    /// What rays meet in place of its mesh.
    pub pick_proxy: Option<Box<crate::ray::PickProxy>>,
    /// Its descendants are in this layer too, unless theirs is later.
    pub layer: Layer,
    /// Marks it and its descendants as the viewer's own, which framing, `info` and `export` leave out.
    pub furniture: bool,
}

impl ObjectData {
    /// From its own space to its parent's.
    #[inline]
    pub fn local_matrix(&self) -> Affine3A {
        let ([x, y, z, w], scale) = (self.rotation.to_array(), self.scale);
        // Dividing by the squared length, where the textbook takes it to be 1, makes quarter turns exact.
        let [x2, y2, z2] = (self.rotation.xyz() * (2.0 / self.rotation.length_squared())).to_array();
        Affine3A::from_cols(
            Vec3A::new(1.0 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2) * scale.x,
            Vec3A::new(x * y2 - w * z2, 1.0 - x * x2 - z * z2, y * z2 + w * x2) * scale.y,
            Vec3A::new(x * z2 + w * y2, y * z2 - w * x2, 1.0 - x * x2 - y * y2) * scale.z,
            self.position.into(),
        )
    }
}

impl Object {
    /// An object with no mesh, to hold others.
    pub fn group() -> Self {
        Self(ObjectData {
            id: ObjectId::default(),
            parent: None,
            children: Vec::new(),
            name: String::new(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            mesh: None,
            material: Material::default(),
            visible: true,
            casts_shadow: true,
            receives_shadow: true,
            pickable: true,
            pick_proxy: None,
            layer: Layer::World,
            furniture: false,
        })
    }

    #[inline]
    fn with(&mut self, edit: impl FnOnce(&mut ObjectData)) -> &mut Self {
        edit(&mut self.0);
        self
    }

    /// Its handle in the scene that holds it.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.0.id
    }

    /// Its name, which is empty unless set.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The object that it moves with.
    pub fn parent(&self) -> Option<ObjectId> {
        self.0.parent
    }

    /// The objects that move with it.
    pub fn children(&self) -> &[ObjectId] {
        &self.0.children
    }

    /// The colour of its material.
    pub fn color(&self) -> Color {
        self.0.material.data().color
    }

    /// Its position in its parent's space.
    pub fn position(&self) -> Vector {
        Vector::from_glam(self.0.position)
    }

    /// Its rotation in its parent's space.
    pub fn rotation(&self) -> Rotation {
        Rotation::from_glam(self.0.rotation)
    }

    /// Its scale along its own axes.
    pub fn scaling(&self) -> Vector {
        Vector::from_glam(self.0.scale)
    }

    /// Its mesh; a group has none.
    pub fn mesh(&self) -> Option<&Mesh> {
        self.0.mesh.as_ref()
    }

    /// Its material.
    pub fn material(&self) -> &Material {
        &self.0.material
    }

    /// Whether it shows, given that its ancestors do.
    pub fn is_visible(&self) -> bool {
        self.0.visible
    }

    /// Names it, for [`Scene::find`](super::Scene::find) and for what picking reports.
    pub fn set_name(&mut self, name: impl Into<String>) -> &mut Self {
        self.with(|object| object.name = name.into())
    }

    /// Puts it at a position in its parent's space.
    #[inline]
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> &mut Self {
        self.with(|object| object.position = vec3(position))
    }

    /// Sets its rotation, from a [`Rotation`] or from degrees about X, Y and Z.
    #[inline]
    pub fn set_rotation(&mut self, rotation: impl Into<Rotation>) -> &mut Self {
        self.with(|object| object.rotation = rotation.into().glam())
    }

    /// Sets its scale along its own axes.
    #[inline]
    pub fn set_scaling(&mut self, scaling: impl Into<[f32; 3]>) -> &mut Self {
        self.with(|object| object.scale = vec3(scaling))
    }

    /// Moves it further, in its parent's space.
    pub fn translate(&mut self, offset: impl Into<[f32; 3]>) -> &mut Self {
        self.with(|object| object.position += vec3(offset))
    }

    /// Turns it further where it stands, about its parent's axes.
    pub fn rotate(&mut self, rotation: impl Into<Rotation>) -> &mut Self {
        self.set_rotation(rotation.into() * self.rotation())
    }

    /// Scales it further where it stands, along its own axes.
    pub fn scale(&mut self, factors: impl Into<[f32; 3]>) -> &mut Self {
        self.with(|object| object.scale *= vec3(factors))
    }

    /// Replaces its mesh.
    pub fn set_mesh(&mut self, mesh: Mesh) -> &mut Self {
        self.with(|object| object.mesh = Some(mesh))
    }

    /// Replaces its material.
    pub fn set_material(&mut self, material: Material) -> &mut Self {
        self.with(|object| object.material = material)
    }

    /// Changes only its material's colour.
    #[inline]
    pub fn set_color(&mut self, color: impl Into<Color>) -> &mut Self {
        self.with(|object| object.material.data_mut().color = color.into())
    }

    /// Shows or hides it and its descendants. Rays pass through what is hidden.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        self.with(|object| object.visible = visible)
    }

    /// Whether it casts shadows, as it does by default.
    pub fn set_casts_shadow(&mut self, casts: bool) -> &mut Self {
        self.with(|object| object.casts_shadow = casts)
    }

    /// Whether shadows fall on it, as they do by default.
    pub fn set_receives_shadow(&mut self, receives: bool) -> &mut Self {
        self.with(|object| object.receives_shadow = receives)
    }
}
