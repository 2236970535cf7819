//! The nodes of one scene of a glTF file, with what they carry.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, DMat4, DQuat, DVec3, DVec4, Mat4, Quat, Vec3, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    error::{Error, Result},
    facade::Facade,
    material::Material,
};

use super::{
    Document, in_array, props,
    schema::{self, Whole},
};
use crate::{
    model::{Deformer, ModelData, Node, Shape, choose, listed},
    read::{MAX_OBJECTS, MAX_SHOWN},
    transform::Transform,
};

/// A mesh's primitives, each with its material.
pub(super) type Primitives = Vec<(Arc<Shape>, Material)>;
type Joints = Arc<[(usize, Affine3A)]>;

/// Where a node of the file went.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// Its index in the model.
    pub node: usize,
    /// What recentring took from its position.
    pub offset: DVec3,
}

pub(super) struct Tree<'a> {
    document: &'a Document<'a>,
    pub model: ModelData,
    /// Indexed as the file's nodes are.
    pub placed: Vec<Option<Placed>>,
    pub deformers: Vec<Deformer>,
    /// The nodes that animations or skins name, whose own origin must stay where it is.
    anchored: FxHashSet<usize>,
    shown: u64,
}

impl<'a> Tree<'a> {
    pub fn build(document: &'a Document, meshes: &[Primitives]) -> Result<Self> {
        let root = &document.root;
        let parents = parents(&root.nodes)?;
        let animated = root.animations.iter().flat_map(|animation| &animation.channels).filter_map(|c| c.target.node);
        let joints = root.skins.iter().flat_map(|skin| skin.joints.iter().copied());
        let anchored = animated.chain(joints.clone()).map(|node| node.0).collect();
        let placed = vec![None; root.nodes.len()];
        let mut tree =
            Self { document, model: ModelData::default(), placed, deformers: Vec::new(), anchored, shown: 0 };

        let tops = || (0..parents.len()).filter(|&node| parents[node].is_none()).map(Whole).collect::<Vec<_>>();
        let in_scene = tree.place(&chosen_scene(document)?.map_or_else(tops, |scene| scene.nodes.clone()))?;
        // Some exporters leave a skeleton out of the scene.
        for joint in joints {
            if joint.of(&tree.placed, "nodes")?.is_none() {
                let top = std::iter::successors(Some(joint.0), |&node| parents[node]).last();
                tree.place(top.map(Whole).as_slice())?;
            }
        }
        let mut skins = FxHashMap::default();
        for (index, holder) in in_scene {
            tree.furnish(index, holder, meshes, &mut skins).map_err(in_array("nodes", index))?;
        }
        // A file with no nodes is a library of meshes.
        for (mesh, primitives) in root.meshes.iter().zip(meshes).filter(|_| root.nodes.is_empty()) {
            let position = -document.source.origin.as_vec3();
            let holder = tree.push(Node { position, ..Node::group(&mesh.name, None) })?;
            tree.show(primitives, holder, holder, &mesh.weights, None)?;
        }
        Ok(tree)
    }

    fn push(&mut self, node: Node) -> Result<usize> {
        if self.model.nodes.len() == MAX_OBJECTS {
            return Err(Error::new(format_args!("the scene has more than {MAX_OBJECTS} objects")));
        }
        self.model.nodes.push(node);
        Ok(self.model.nodes.len() - 1)
    }

    /// Adds nodes and their descendants. Returns each one's index in the file, and the node that holds its content.
    fn place(&mut self, tops: &[Whole]) -> Result<Vec<(usize, usize)>> {
        let mut stack: Vec<_> = tops.iter().rev().map(|&top| (top, None, self.document.source.origin)).collect();
        let mut order = Vec::new();
        while let Some((index, parent, offset)) = stack.pop() {
            let node = index.of(&self.document.root.nodes, "nodes")?;
            if self.placed[index.0].is_some() {
                return Err(Error::new(format_args!("nodes[{}] is in the scene twice", index.0)));
            }
            let transform = transform_of(node);
            // A plain group hands the recentring on, so that it meets the large translation in `f64` at any depth.
            let is_plain = node.mesh.or(node.camera).is_none()
                && node.extensions.punctual.is_none()
                && !self.anchored.contains(&index.0);
            let handed_on = Some(transform.matrix().inverse().transform_point3(offset))
                .filter(|inner| is_plain && offset != DVec3::ZERO && inner.is_finite());
            let position = if handed_on.is_some() { Vec3::ZERO } else { (transform.translation - offset).as_vec3() };
            let (rotation, scale) = (transform.rotation.as_quat(), transform.scale.as_vec3());
            if !(position.is_finite() && rotation.is_finite() && scale.is_finite()) {
                return Err(Error::new(format_args!("nodes[{}]: its transform is beyond 3e38", index.0)));
            }
            let mut holder =
                self.push(Node { position, rotation, scale, ..Node::group(self.name_of(node), parent) })?;
            self.placed[index.0] = Some(Placed { node: holder, offset });
            if let Some(first) = transform.first {
                holder =
                    self.push(Node { rotation: first.as_quat(), ..Node::group(self.name_of(node), Some(holder)) })?;
            }
            order.push((index.0, holder));
            stack.extend(node.children.iter().rev().map(|&child| (child, Some(holder), handed_on.unwrap_or_default())));
        }
        Ok(order)
    }

    fn name_of(&self, node: &schema::Node) -> String {
        match node.mesh.and_then(|mesh| self.document.root.meshes.get(mesh.0)).filter(|_| node.name.is_empty()) {
            Some(mesh) if mesh.name.is_empty() => self.document.source.name(),
            Some(mesh) => mesh.name.clone(),
            None => node.name.clone(),
        }
    }

    /// Adds a node's light, camera and mesh.
    fn furnish(
        &mut self,
        index: usize,
        holder: usize,
        meshes: &[Primitives],
        skins: &mut FxHashMap<usize, Joints>,
    ) -> Result<()> {
        let root = &self.document.root;
        let node = &root.nodes[index];
        if let Some(light) = &node.extensions.punctual {
            self.model
                .lights
                .push((holder, props::light(light.light.of(&root.extensions.punctual.lights, "lights")?)?));
        }
        if let Some(camera) = node.camera {
            self.model.cameras.push(props::camera(camera.of(&root.cameras, "cameras")?, &node.name, holder));
        }
        let Some(mesh) = node.mesh else { return Ok(()) };
        let primitives = mesh.of(meshes, "meshes")?;
        let weights = if node.weights.is_empty() { &root.meshes[mesh.0].weights } else { &node.weights };
        let owner = self.placed[index].map_or(holder, |placed| placed.node);
        if let Some(skin) = node.skin.filter(|skin| !skins.contains_key(&skin.0)) {
            skins.insert(skin.0, self.joints(skin.of(&root.skins, "skins")?).map_err(in_array("skins", skin.0))?);
        }
        let joints = node.skin.map(|skin| &skins[&skin.0]);
        match &node.extensions.instancing {
            None => self.show(primitives, holder, owner, weights, joints),
            Some(instancing) => self
                .instances(instancing, holder)?
                .try_for_each(|copy| self.show(primitives, copy, owner, weights, None)),
        }
    }

    fn joints(&self, skin: &schema::Skin) -> Result<Joints> {
        let matrices = skin.inverse_bind_matrices.map(|accessor| self.document.array(accessor, &[16])).transpose()?;
        if matrices.as_ref().is_some_and(|matrices| matrices.count < skin.joints.len()) {
            return Err(Error::new("it has fewer inverse bind matrices than joints"));
        }
        let bound =
            |joint| matrices.as_ref().map_or(Mat4::IDENTITY, |matrices| Mat4::from_cols_array(&matrices.get(joint)));
        let nodes = skin.joints.iter().filter_map(|joint| self.placed[joint.0]);
        Ok(nodes.enumerate().map(|(joint, placed)| (placed.node, Affine3A::from_mat4(bound(joint)))).collect())
    }

    /// Adds a child for each copy of `EXT_mesh_gpu_instancing`.
    fn instances(&mut self, instancing: &schema::Instancing, parent: usize) -> Result<std::ops::Range<usize>> {
        let array = |name, width| {
            instancing.attributes.get(name).map(|&index| self.document.array(index, &[width])).transpose()
        };
        let arrays = [array("TRANSLATION", 3)?, array("ROTATION", 4)?, array("SCALE", 3)?];
        let first = self.model.nodes.len();
        for copy in 0..arrays.iter().flatten().map(|array| array.count).min().unwrap_or(1) {
            let [position, rotation, scale] =
                arrays.each_ref().map(|array| Some(Vec4::from(array.as_ref()?.get(copy))));
            if [position, rotation, scale].iter().flatten().any(|numbers| !numbers.is_finite()) {
                return Err(Error::new(format_args!("instance {copy} has a transform that is NaN or infinite")));
            }
            self.push(Node {
                position: position.unwrap_or_default().truncate(),
                rotation: Quat::from_vec4(rotation.unwrap_or_default().normalize_or(Vec4::W)),
                scale: scale.unwrap_or(Vec4::ONE).truncate(),
                ..Node::group(&self.model.nodes[parent].name, Some(parent))
            })?;
        }
        Ok(first..self.model.nodes.len())
    }

    fn show(
        &mut self,
        primitives: &Primitives,
        holder: usize,
        owner: usize,
        weights: &[f32],
        joints: Option<&Joints>,
    ) -> Result<()> {
        for (shape, material) in primitives {
            let vertices = shape.mesh.data().arrays.positions.len();
            self.shown += (vertices + shape.mesh.triangle_count()) as u64;
            if self.shown > MAX_SHOWN {
                return Err(Error::new(format_args!(
                    "the scene's instances have more than {MAX_SHOWN} vertices and triangles"
                )));
            }
            let joints = joints.filter(|_| !shape.influences.is_empty());
            let name = self.model.nodes[holder].name.clone();
            // Joints alone place a skinned mesh: its node's transform does not apply.
            let node = match joints {
                Some(_) => self.push(Node::group(name, None))?,
                None if primitives.len() > 1 => self.push(Node::group(name, Some(holder)))?,
                None => holder,
            };
            (self.model.nodes[node].mesh, self.model.nodes[node].material) =
                (Some(shape.mesh.clone()), material.clone());
            if joints.is_none() && shape.targets.is_empty() {
                continue;
            }
            self.document.spend(vertices)?;
            let is_unknown = |count: usize| {
                shape.influences.iter().find(|(joint, share)| *share > 0.0 && usize::from(*joint) >= count)
            };
            if let Some((joint, _)) = joints.and_then(|joints| is_unknown(joints.len())) {
                return Err(Error::new(format_args!("joint index {joint} is out of range for its skin")));
            }
            let joints = joints.cloned().unwrap_or_default();
            self.deformers.push(Deformer { node, owner, shape: shape.clone(), weights: weights.to_vec(), joints });
        }
        Ok(())
    }
}

/// The scene that was asked for, else the default one with a warning that names the others.
fn chosen_scene<'a>(document: &'a Document) -> Result<Option<&'a schema::Scene>> {
    let (scenes, source) = (&document.root.scenes, document.source);
    let names = scenes.iter().map(|scene| &scene.name);
    if let Some(wanted) = source.choice() {
        return choose("scene", names, wanted).map(|index| scenes.get(index));
    }
    let filled = || (0..scenes.len()).filter(|&index| !scenes[index].nodes.is_empty());
    let shown = match scenes.is_empty() {
        true => return Ok(None),
        false if document.root.scene.of(scenes, "scenes")?.nodes.is_empty() => filled().next().unwrap_or(0),
        false => document.root.scene.0,
    };
    if filled().count() > 1 {
        let cause = format_args!(
            "scene {shown} is shown; add `#NAME` or `#NUMBER` to the file's name for another of {}",
            listed(names)
        );
        source.warn(Error::new(cause));
    }
    Ok(scenes.get(shown))
}

fn transform_of(node: &schema::Node) -> Transform {
    // Some exporters write an identity matrix beside the transform that they mean.
    match node.matrix.map(|matrix| DMat4::from_cols_array(&matrix)).filter(|&matrix| matrix != DMat4::IDENTITY) {
        Some(matrix) => Transform::from_matrix(DAffine3::from_mat4(matrix)),
        None => Transform {
            first: None,
            scale: node.scale.map_or(DVec3::ONE, DVec3::from),
            rotation: DQuat::from_vec4(node.rotation.map_or(DVec4::W, DVec4::from).normalize_or(DVec4::W)),
            translation: node.translation.into(),
        },
    }
}

/// Each node's parent, once it is sure that the nodes form trees.
fn parents(nodes: &[schema::Node]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (index, child) in
        nodes.iter().enumerate().flat_map(|(index, node)| node.children.iter().map(move |child| (index, child)))
    {
        if child.of(&parents, "nodes").map_err(in_array("nodes", index))?.is_some() {
            return Err(Error::new(format_args!(
                "nodes[{}] is a child twice over: it has two parents, or is in a cycle",
                child.0
            )));
        }
        parents[child.0] = Some(index);
    }
    // Each node is marked by the first climb that passes it, so a climb that meets its own mark has gone round.
    let mut marks = vec![None; nodes.len()];
    for start in 0..nodes.len() {
        for node in std::iter::successors(Some(start), |&node| parents[node]) {
            match marks[node] {
                None => marks[node] = Some(start),
                Some(mark) if mark == start => {
                    return Err(Error::new(format_args!("nodes[{node}] is its own ancestor: the nodes form a cycle")));
                }
                Some(_) => break,
            }
        }
    }
    Ok(parents)
}
