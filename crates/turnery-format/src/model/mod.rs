//! Models: what a model file holds, as plain data that knows nothing of the file's format.

mod clip;
mod deformer;
mod extent;
mod joints;
mod playback;
mod selection;
mod staging;
mod sweep;
mod units;
mod upright;

use std::{fmt, sync::Arc};

use glam::{DAffine3, DVec3, Quat, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{DeserializeAs, Same, SerializeAs};
use turnery_core::{
    error::Diagnostic,
    facade::{Facade, FacadeMut},
    light::LightData,
    material::Material,
    math::{Extent, Up},
    mesh::Mesh,
    scene::{Object, ObjectId, Part, Scene},
};

use self::playback::Playback;
pub use self::{
    clip::{Channel, Clip, Interpolation, Property},
    deformer::{Deformer, Shape},
    joints::{JointData, Mimic},
    playback::Rig,
    selection::Selection,
    staging::Viewpoint,
    units::{UNITS, Unit},
};
pub(crate) use self::{
    extent::extent_of,
    staging::{choose, listed},
};
use crate::pack::{As, Packed, Shared};

/// The content of a model file. Clones, and the objects made from them, share their memory.
///
/// `scene.add(&model)` adds its named objects under one group, at the file's own coordinates. Its animation
/// plays as the scene's clock runs.
///
/// ```
/// # use turnery_core::scene::Scene;
/// # use turnery_format::{info::Info, model::Model};
/// let wedge = Model::from_bytes("wedge.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")?;
/// let mut scene = Scene::new();
/// scene.add(&wedge).set_position([0.0, 1.0, 0.0]);
/// assert_eq!(Info::of(&scene).triangles, 1);
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone)]
pub struct Model(Arc<ModelData>);

/// The inside of a model.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ModelData {
    /// The file's name, without its folder and extension.
    pub name: String,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    /// Where the nodes' origin is in the file. It is zero unless the model is far away for its size.
    pub origin: DVec3,
    /// The box around the model at rest, in the file's coordinates.
    #[serde(with = "As::<Packed>")]
    pub bounds: Extent,
    /// What could not be read, though the model can be shown without it. It is not for a page's readers.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
    /// The same as text.
    #[serde(skip)]
    pub warning_texts: Vec<String>,
    /// All that moves.
    #[serde(with = "As::<Shared>")]
    pub rig: Arc<Rig>,
    /// Lights, each with the index of the node in whose space it is. Their intensities are in the file's units.
    #[serde(with = "As::<Vec<(Same, Packed)>>")]
    pub lights: Vec<(usize, LightData)>,
    /// Cameras.
    pub cameras: Vec<Viewpoint>,
    /// The index of the camera that was chosen, if any.
    pub camera: Option<usize>,
    /// A robot's joints that move.
    pub joints: Vec<JointData>,
    /// The axis that points up, if the file or its format says.
    #[serde(with = "As::<Option<Packed>>")]
    pub up: Option<Up>,
    /// A guess at it that was made before parts were taken out.
    #[serde(with = "As::<Option<Packed>>")]
    pub guessed_up: Option<Up>,
    /// Whether it is its format's custom that Z is up.
    pub is_often_z_up: bool,
    /// Its unit of length in metres, if the file or its format says.
    pub unit: Option<f64>,
}

/// What becomes one object of a scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    /// May be empty, and need not be unique.
    pub name: String,
    /// The index of an earlier node.
    pub parent: Option<usize>,
    /// In the parent's space.
    pub position: Vec3,
    /// In the parent's space.
    pub rotation: Quat,
    /// Along its own axes.
    pub scale: Vec3,
    /// `None` for a group.
    #[serde(with = "As::<Option<Packed>>")]
    pub mesh: Option<Mesh>,
    /// How the mesh looks.
    #[serde(with = "As::<Packed>")]
    pub material: Material,
}

impl Node {
    /// A node with no mesh and no transform.
    pub fn group(name: impl Into<String>, parent: Option<usize>) -> Self {
        let (position, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
        Self { name: name.into(), parent, position, rotation, scale, mesh: None, material: Material::default() }
    }

    fn local_matrix(&self) -> DAffine3 {
        let rotation = self.rotation.as_dquat().normalize();
        DAffine3::from_scale_rotation_translation(self.scale.into(), rotation, self.position.into())
    }

    fn add_under(&self, parent: ObjectId, scene: &mut Scene) -> ObjectId {
        let mut object = Object::group();
        let data = object.data_mut();
        (data.position, data.rotation, data.scale) = (self.position, self.rotation, self.scale);
        (data.name, data.mesh, data.material) = (self.name.clone(), self.mesh.clone(), self.material.clone());
        scene.add_child(parent, object).id()
    }
}

impl ModelData {
    /// Whether it moves as the scene's clock runs.
    pub fn is_animated(&self) -> bool {
        self.rig.duration() > 0.0
    }

    /// The box around the nodes' meshes, in the file's coordinates.
    pub(crate) fn measure(&self) -> Extent {
        let mut matrices: Vec<DAffine3> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let above = node.parent.map_or(DAffine3::from_translation(self.origin), |parent| matrices[parent]);
            matrices.push(above * node.local_matrix());
        }
        let meshes = self.nodes.iter().zip(&matrices).filter_map(|(node, matrix)| Some((node.mesh.as_ref()?, matrix)));
        meshes.map(|(mesh, matrix)| extent_of(mesh, matrix)).fold(Extent::default(), Extent::union)
    }

    /// Adds the model's objects under a new group, which has no transform of its own and is returned.
    ///
    /// `world_from_file` must not shear. It meets [`Self::origin`] in `f64`, so map coordinates cancel exactly.
    pub fn instantiate(&self, scene: &mut Scene, world_from_file: DAffine3) -> ObjectId {
        self.add_objects(scene, world_from_file).0
    }

    /// Returns the group, and the object of each node.
    fn add_objects(&self, scene: &mut Scene, world_from_file: DAffine3) -> (ObjectId, Vec<ObjectId>) {
        let root = scene.add(Object::group()).set_name(&self.name).id();
        scene[root].data_mut().is_model = true;
        let placement = world_from_file * DAffine3::from_translation(self.origin);
        let mut top = root;
        if placement != DAffine3::IDENTITY {
            let (scale, rotation, position) = placement.to_scale_rotation_translation();
            let (position, rotation, scale) = (position.as_vec3(), rotation.as_quat(), scale.as_vec3());
            top = Node { position, rotation, scale, ..Node::group("", None) }.add_under(root, scene);
        }
        let mut objects: Vec<ObjectId> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            objects.push(node.add_under(node.parent.map_or(top, |parent| objects[parent]), scene));
        }
        if !(self.rig.clips.is_empty() && self.rig.deformers.is_empty()) {
            scene.data_mut().drivers.push(Box::new(Playback::new(self, root, &objects)));
        }
        for (index, clip) in self.rig.clips.iter().enumerate() {
            scene.data_mut().provenance.note_animation(&clip.name, self.rig.duration_of(&[index]));
        }
        if !self.joints.is_empty() {
            self.drive_joints(scene, &objects);
        }
        (root, objects)
    }
}

impl Model {
    /// What could not be read, though the model can be shown without it: a missing texture, say.
    pub fn warnings(&self) -> &[String] {
        &self.0.warning_texts
    }
}

impl Part for &Model {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        self.0.instantiate(scene, DAffine3::IDENTITY)
    }
}

impl Facade for Model {
    type Data = ModelData;
    fn from_data(data: ModelData) -> Self {
        Self(Arc::new(data))
    }
    fn data(&self) -> &ModelData {
        &self.0
    }
}

impl SerializeAs<Model> for Packed {
    fn serialize_as<S: Serializer>(model: &Model, to: S) -> Result<S::Ok, S::Error> {
        model.0.as_ref().serialize(to)
    }
}

impl<'de> DeserializeAs<'de, Model> for Packed {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<Model, D::Error> {
        ModelData::deserialize(from).map(Model::from_data)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("name", &self.0.name).finish_non_exhaustive()
    }
}
