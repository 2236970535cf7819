//! What a program can set on a node of the tree.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

use super::{Layer, ObjectAids, PickProxy, node::Links};
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    handle::{ObjectId, Stamp},
    material::Material,
    math::{Decomposition, Glam, Matrix, Rotation, Vector, vec3},
    mesh::Mesh,
};

/// A node of the scene's tree: a mesh with a material, or a group. Its children move with it.
///
/// Its transform scales first, then rotates, then translates, whatever the order of the calls.
///
/// Assigning to one that is in a scene, as in `scene[id] = other`, replaces all but its handle, its parent and its
/// children, which are the scene's to keep.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::{Object, Scene}};
/// let mut scene = Scene::new();
/// let arm = scene.add(Object::group()).set_rotation([0.0, 0.0, 90.0]).id();
/// let hand = scene.add_child(arm, Mesh::sphere(0.2)).set_position([2.0, 0.0, 0.0]).id();
/// assert!((scene.world_matrix(hand).point([0.0; 3]).y - 2.0).abs() < 1e-5);
/// ```
#[derive(Clone, Debug)]
pub struct Object {
    data: ObjectData,
    pub(super) links: Stamp<Links>,
}

impl Facade for Object {
    type Data = ObjectData;
    fn from_data(data: ObjectData) -> Self {
        Self { data, links: Stamp::default() }
    }
    #[inline]
    fn data(&self) -> &ObjectData {
        &self.data
    }
}

impl FacadeMut for Object {
    #[inline]
    fn data_mut(&mut self) -> &mut ObjectData {
        &mut self.data
    }
}

/// An object's settings.
#[derive(Clone, Debug)]
pub struct ObjectData {
    /// May be empty, and need not be unique.
    pub name: String,
    /// In the parent's space.
    pub position: Vec3,
    /// In the parent's space.
    pub rotation: Quat,
    /// Along its own axes.
    pub scale: Vec3,
    /// A shear between the scale and the rotation, if a matrix had one. Its columns have unit length.
    pub shear: Option<Box<Mat3A>>,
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
    /// What is drawn over its mesh to explain it.
    pub aids: ObjectAids,
    /// Whether rays meet it and its descendants.
    pub pickable: bool,
    /// What rays meet in place of its mesh.
    pub pick_proxy: Option<Box<PickProxy>>,
    /// Its descendants are in this layer too, unless theirs is later.
    pub layer: Layer,
    /// Marks it and its descendants as the viewer's own, which framing, `info` and `export` leave out.
    pub furniture: bool,
    /// Marks it and its descendants as the body of a widget, a panel or a gizmo.
    pub is_control: bool,
    /// Whether it is the group that holds one copy of a model.
    pub is_model: bool,
}

impl ObjectData {
    /// From its own space to its parent's.
    #[inline]
    pub fn local_matrix(&self) -> Affine3A {
        let ([x, y, z, w], scale) = (self.rotation.to_array(), self.scale);
        // Dividing by the squared length, where the textbook takes it to be 1, makes quarter turns exact.
        let [x2, y2, z2] = (self.rotation.xyz() * (2.0 / self.rotation.length_squared())).to_array();
        let mut axes = Mat3A::from_cols(
            Vec3A::new(1.0 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2),
            Vec3A::new(x * y2 - w * z2, 1.0 - x * x2 - z * z2, y * z2 + w * x2),
            Vec3A::new(x * z2 + w * y2, y * z2 - w * x2, 1.0 - x * x2 - y * y2),
        );
        if let Some(shear) = &self.shear {
            axes *= **shear;
        }
        Affine3A::from_cols(axes.x_axis * scale.x, axes.y_axis * scale.y, axes.z_axis * scale.z, self.position.into())
    }
}

impl Object {
    /// An object with no mesh, to hold others.
    pub fn group() -> Self {
        Self::from_data(ObjectData {
            name: String::new(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            shear: None,
            mesh: None,
            material: Material::default(),
            visible: true,
            casts_shadow: true,
            receives_shadow: true,
            aids: ObjectAids::default(),
            pickable: true,
            pick_proxy: None,
            layer: Layer::World,
            furniture: false,
            is_control: false,
            is_model: false,
        })
    }

    /// An object with this mesh and the default material.
    pub(crate) fn showing(mesh: Mesh) -> Self {
        let mut object = Self::group();
        object.set_mesh(mesh);
        object
    }

    /// A group for the viewer's own things in a layer.
    pub(crate) fn furniture(layer: Layer) -> Self {
        Self::from_data(ObjectData { layer, furniture: true, ..Self::group().data })
    }

    #[inline]
    fn with(&mut self, edit: impl FnOnce(&mut ObjectData)) -> &mut Self {
        edit(&mut self.data);
        self
    }

    /// Its handle in the scene that holds it.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.links.get().id
    }

    /// Its name, which is empty unless set.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// The object that it moves with.
    pub fn parent(&self) -> Option<ObjectId> {
        self.links.get().parent()
    }

    /// The objects that move with it.
    pub fn children(&self) -> &[ObjectId] {
        self.links.get().children()
    }

    /// The colour of its material.
    pub fn color(&self) -> Color {
        self.data.material.data().color
    }

    /// Its position in its parent's space.
    pub fn position(&self) -> Vector {
        Vector::from_glam(self.data.position)
    }

    /// Its rotation in its parent's space.
    pub fn rotation(&self) -> Rotation {
        Rotation::from_glam(self.data.rotation)
    }

    /// Its scale along its own axes.
    pub fn scaling(&self) -> Vector {
        Vector::from_glam(self.data.scale)
    }

    /// From its own space to its parent's.
    pub fn matrix(&self) -> Matrix {
        Matrix::from_glam(self.data.local_matrix())
    }

    /// Its mesh; a group has none.
    pub fn mesh(&self) -> Option<&Mesh> {
        self.data.mesh.as_ref()
    }

    /// Its material.
    pub fn material(&self) -> &Material {
        &self.data.material
    }

    /// Whether it shows, given that its ancestors do.
    pub fn is_visible(&self) -> bool {
        self.data.visible
    }

    /// Whether it casts shadows.
    pub fn casts_shadow(&self) -> bool {
        self.data.casts_shadow
    }

    /// Whether shadows fall on it.
    pub fn receives_shadow(&self) -> bool {
        self.data.receives_shadow
    }

    /// Names it, for [`Scene::find`](crate::scene::Scene::find) and for what picking reports.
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

    /// Sets its position, rotation and scale from the transform that takes its own space to its parent's.
    ///
    /// A mirror image shows as a negative scale along X. A shear is kept too, between the scale and the rotation, until
    /// the next matrix is set.
    pub fn set_matrix(&mut self, matrix: Matrix) -> &mut Self {
        let Decomposition { rotation, shear, scale } = Decomposition::of(matrix.glam().matrix3);
        self.with(|object| {
            object.position = matrix.glam().translation.into();
            (object.rotation, object.shear, object.scale) = (rotation, shear.map(Box::new), scale);
        })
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
