//! FBX, as text and binary, through ufbx: meshes, materials, cameras, skins, blend shapes and animation.

mod animation;
mod closing;
mod material;
mod mesh;

use std::{collections::hash_map::Entry, rc::Rc, sync::Arc};

use glam::{Affine3A, DAffine3, DQuat, DVec3, DVec4, Quat};
use rustc_hash::FxHashMap;
use turnery_core::{
    camera::Projection,
    error::{Error, ErrorKind, Result},
    math::Up,
};
use ufbx::{AllocatorOpts, CoordinateAxis};

use self::{closing::with_lists_ended, material::Materials, mesh::Part};
use super::{Source, hierarchy::Hierarchy, piece};
use crate::model::{Deformer, ModelData, Node, Rig, Viewpoint};

/// The library may take this much memory for any file, and this many times the file's size more.
const FREE_BYTES: usize = 256 << 20;
const MOST_GROWTH: usize = 200;

fn vector(vector: &ufbx::Vec3) -> DVec3 {
    DVec3::new(vector.x, vector.y, vector.z)
}

fn rotation(quaternion: &ufbx::Quat) -> Quat {
    let numbers = DQuat::from_xyzw(quaternion.x, quaternion.y, quaternion.z, quaternion.w);
    Quat::from_vec4(DVec4::from(numbers).normalize_or(DVec4::W).as_vec4())
}

fn matrix(m: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23])
}

fn allocator(source: &Source) -> AllocatorOpts {
    let memory_limit = source.input.size().saturating_mul(MOST_GROWTH).saturating_add(FREE_BYTES);
    AllocatorOpts { memory_limit, ..AllocatorOpts::default() }
}

fn refusal(error: ufbx::Error) -> Error {
    match error.type_ {
        ufbx::ErrorType::MemoryLimit | ufbx::ErrorType::OutOfMemory => Error::of(
            ErrorKind::TooLarge,
            format_args!("it claims more than {MOST_GROWTH} times its own size in memory"),
        ),
        ufbx::ErrorType::TruncatedFile => Error::new("the file ends too soon; it was cut short"),
        ufbx::ErrorType::Unknown | ufbx::ErrorType::UnrecognizedFileFormat => Error::new("not a sound FBX file"),
        _ => Error::new(format!("not a sound FBX file: {} {}", error.description.to_lowercase(), error.info()).trim()),
    }
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let options = || ufbx::LoadOpts {
        temp_allocator: allocator(source),
        result_allocator: allocator(source),
        file_format: ufbx::FileFormat::Fbx,
        node_depth_limit: 4096,
        use_blender_pbr_material: true,
        // With these, each node is a plain transform in its parent's space, and a camera looks along -Z.
        geometry_transform_handling: ufbx::GeometryTransformHandling::HelperNodes,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        target_camera_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        ..ufbx::LoadOpts::default()
    };
    let bytes = source.input.share().into_bytes()?;
    let mended = || ufbx::load_memory(&with_lists_ended(&bytes)?, options()).ok();
    let scene = ufbx::load_memory(&bytes, options()).or_else(|error| mended().ok_or_else(|| refusal(error)))?;
    drop(bytes);
    let mut tree = Tree::new(source);
    tree.build(&scene).map_err(|cause| source.error(cause))?;
    let clips = animation::clips(&scene, &tree, source)?;
    let up = match scene.settings.axes.up {
        CoordinateAxis::PositiveX => Some(Up::X),
        CoordinateAxis::NegativeX => Some(Up::NegativeX),
        CoordinateAxis::PositiveY => Some(Up::Y),
        CoordinateAxis::NegativeY => Some(Up::NegativeY),
        CoordinateAxis::PositiveZ => Some(Up::Z),
        CoordinateAxis::NegativeZ => Some(Up::NegativeZ),
        CoordinateAxis::Unknown => None,
    };
    let unit = Some(scene.settings.unit_meters).filter(|metres| metres.is_normal() && *metres > 0.0);
    if !scene.nurbs_surfaces.is_empty() {
        source.warn(Error::new("NURBS surfaces are not shown; export them as a mesh"));
    }
    let (nodes, rig) = (tree.hierarchy.nodes, Rig::new(clips, tree.deformers).into());
    let mut model = ModelData { nodes, cameras: tree.cameras, rig, up, unit, ..ModelData::default() };
    model.pose_at_rest();
    Ok(model)
}

struct Tree<'a> {
    hierarchy: Hierarchy,
    /// The index in the model of each of the file's nodes, by its `typed_id`.
    placed: FxHashMap<u32, usize>,
    /// The nodes that have blend shapes, each with the mesh that holds them.
    morphed: Vec<(usize, &'a ufbx::Mesh)>,
    cameras: Vec<Viewpoint>,
    deformers: Vec<Deformer>,
    materials: Materials<'a>,
    parts: FxHashMap<u32, Rc<[Part]>>,
}

impl<'a> Tree<'a> {
    fn new(source: &'a Source<'a>) -> Self {
        let (placed, morphed, cameras, deformers, parts) = Default::default();
        let (hierarchy, materials) = (Hierarchy::new(source.origin), Materials::new(source));
        Self { hierarchy, placed, morphed, cameras, deformers, materials, parts }
    }

    fn build(&mut self, scene: &'a ufbx::Scene) -> Result<(), String> {
        let mut pending = vec![(&*scene.root_node, self.hierarchy.place("", None, DAffine3::IDENTITY)?)];
        let mut shown = Vec::new();
        while let Some((node, parent)) = pending.pop() {
            let ufbx::Transform { translation, rotation: turn, scale } = &node.local_transform;
            let (position, scale) = (vector(translation).as_vec3(), vector(scale).as_vec3());
            let group = Node::group(&*node.element.name, Some(parent));
            let index = self.hierarchy.push(Node { position, rotation: rotation(turn), scale, ..group })?;
            self.placed.insert(node.element.typed_id, index);
            shown.push((node, index));
            pending.extend(node.children.iter().rev().map(|child| (&**child, index)));
        }
        for (node, index) in shown {
            if let Some(projection) = node.camera.as_deref().and_then(projection) {
                self.cameras.push(Viewpoint { name: node.element.name.to_string(), node: index, projection });
            }
            if let Some(mesh) = node.mesh.as_deref() {
                self.show(node, index, mesh)?;
            }
        }
        Ok(())
    }

    fn show(&mut self, node: &'a ufbx::Node, holder: usize, mesh: &'a ufbx::Mesh) -> Result<(), String> {
        if let Entry::Vacant(entry) = self.parts.entry(mesh.element.typed_id) {
            entry.insert(mesh::parts(mesh)?.into());
        }
        let clusters = mesh.skin_deformers.iter().take(1).flat_map(|skin| skin.clusters.iter());
        let joints = clusters.map(|cluster| {
            let bone = cluster.bone_node.as_ref().and_then(|bone| self.placed.get(&bone.element.typed_id));
            bone.map_or((holder, Affine3A::IDENTITY), |&bone| (bone, matrix(&cluster.geometry_to_bone).as_affine3a()))
        });
        // The last joint holds the vertices that have no other.
        let spare = (!mesh.skin_deformers.is_empty()).then_some((holder, Affine3A::IDENTITY));
        let joints: Arc<[_]> = joints.chain(spare).collect();
        let parent =
            if joints.is_empty() { holder } else { self.hierarchy.push(Node::group(&*node.element.name, None))? };
        let weights: Vec<f32> = mesh::blend_channels(mesh).map(|channel| channel.weight as f32).collect();
        self.morphed.extend((!weights.is_empty()).then_some((holder, mesh)));
        for Part { slot, shape } in self.parts[&mesh.element.typed_id].clone().iter() {
            let material = node.materials.as_ref().get(*slot).map(|material| self.materials.get(material));
            let index = self.hierarchy.show(Some(parent), piece(shape.mesh.clone(), material))?;
            if !(joints.is_empty() && weights.is_empty()) {
                let (shape, weights, joints) = (shape.clone(), weights.clone(), joints.clone());
                self.deformers.push(Deformer { node: index, owner: holder, shape, weights, joints });
            }
        }
        Ok(())
    }
}

fn projection(camera: &ufbx::Camera) -> Option<Projection> {
    let (fov, height) = (camera.field_of_view_deg.y as f32, camera.orthographic_size.y as f32);
    match camera.projection_mode {
        ufbx::ProjectionMode::Perspective => (0.01..179.0).contains(&fov).then_some(Projection::Perspective { fov }),
        ufbx::ProjectionMode::Orthographic => {
            height.is_normal().then(|| Projection::Orthographic { height: height.abs() })
        }
    }
}
