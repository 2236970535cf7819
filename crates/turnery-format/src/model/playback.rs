//! Plays a model's animation on the objects that were made from it.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Driver, ObjectId, Scene},
};

use super::{Channel, Clip, Deformer, ModelData, Node, Property, clip::rotation};

/// All that moves in a model.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rig {
    /// Its animations, in the file's order.
    pub clips: Vec<Clip>,
    /// The indices of the clips that play.
    pub playing: Vec<usize>,
    /// Its skinned and morphed meshes.
    pub deformers: Vec<Deformer>,
}

impl Rig {
    /// Plays each clip that moves nothing which an earlier one moves. So the clips of separate objects play together,
    /// and of a character's alternatives only the first does.
    pub(crate) fn new(clips: Vec<Clip>, deformers: Vec<Deformer>) -> Self {
        let mut taken = FxHashSet::default();
        let mut is_free = |clip: &Clip| {
            let nodes = clip.channels.iter().map(|channel| (channel.node, channel.property));
            let is_free = !nodes.clone().any(|node| taken.contains(&node));
            taken.extend(nodes);
            is_free
        };
        Self { playing: (0..clips.len()).filter(|&clip| is_free(&clips[clip])).collect(), clips, deformers }
    }

    pub(super) fn channels<'a>(&'a self, clips: &'a [usize]) -> impl Iterator<Item = &'a Channel> {
        clips.iter().flat_map(|&clip| &self.clips[clip].channels)
    }

    /// The seconds after which the clips that play start again.
    pub fn duration(&self) -> f64 {
        self.duration_of(&self.playing)
    }

    /// Likewise, for any clips.
    pub fn duration_of(&self, clips: &[usize]) -> f64 {
        self.channels(clips).filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max).into()
    }
}

/// Each node's place in the model, from each one's parent and place in that.
pub(super) fn placements(nodes: impl Iterator<Item = (Option<usize>, Affine3A)>) -> Vec<Affine3A> {
    nodes.fold(Vec::new(), |mut placements, (parent, local)| {
        placements.push(parent.map_or(local, |parent| placements[parent] * local));
        placements
    })
}

impl ModelData {
    pub(crate) fn placements_at_rest(&self) -> Vec<Affine3A> {
        placements(self.nodes.iter().map(|node| (node.parent, node.local_matrix().as_affine3a())))
    }

    /// Gives each deformed node the mesh that it has at rest.
    pub(crate) fn pose_at_rest(&mut self) {
        let placements = self.placements_at_rest();
        for deformer in &self.rig.deformers {
            if let Some(mesh) = deformer.shape.posed(&deformer.weights, &deformer.joint_matrices(&placements)) {
                self.nodes[deformer.node].mesh = Some(mesh);
            }
        }
    }
}

/// The driver of one instance of a model. At time 0 the model is at rest, as its file describes it; then it loops.
pub(super) struct Playback {
    rig: Arc<Rig>,
    /// The indices of the clips that play on this instance.
    playing: Vec<usize>,
    duration: f64,
    root: ObjectId,
    /// Each node, with its object.
    nodes: Vec<(Node, ObjectId)>,
    /// The time of the pose that the objects are in; `None` at rest.
    time: Option<f64>,
    /// For each deformer, its weights now.
    weights: Vec<Vec<f32>>,
    /// For each deformer, the weights and joints that its mesh was last made for.
    shown: Vec<(Vec<f32>, Vec<Affine3A>)>,
}

impl Playback {
    pub fn new(model: &ModelData, root: ObjectId, objects: &[ObjectId]) -> Self {
        let (rig, placements) = (model.rig.clone(), model.placements_at_rest());
        Self {
            playing: rig.playing.clone(),
            duration: rig.duration(),
            root,
            nodes: model.nodes.iter().cloned().zip(objects.iter().copied()).collect(),
            time: None,
            weights: rig.deformers.iter().map(|deformer| deformer.weights.clone()).collect(),
            shown: rig.deformers.iter().map(|d| (d.weights.clone(), d.joint_matrices(&placements))).collect(),
            rig,
        }
    }

    fn own_time(&self, scene: &Scene) -> Option<f64> {
        scene.data().model_clocks.get(&self.root).copied()
    }

    /// Puts back at rest whatever the clips moved, since the next may not move it.
    fn switch_to(&mut self, clips: Vec<usize>, scene: &mut Scene) {
        self.time = None;
        self.move_nodes(scene);
        (self.duration, self.playing) = (self.rig.duration_of(&clips), clips);
    }

    fn move_nodes(&mut self, scene: &mut Scene) {
        // A whole number of loops shows the last key, and not the first again.
        let looped = self.time.map(|time| match time.rem_euclid(self.duration) {
            within if within > 0.0 || time == 0.0 => within,
            _ => self.duration,
        });
        for channel in self.rig.channels(&self.playing) {
            let values = looped.map(|time| channel.sample(time as f32));
            let (values, (node, object)) = (values.as_deref(), &self.nodes[channel.node]);
            let Some(object) = scene.get_mut(*object).map(FacadeMut::data_mut) else { continue };
            match channel.property {
                Property::Position => object.position = values.map_or(node.position, Vec3::from_slice),
                Property::Rotation => object.rotation = values.map_or(node.rotation, rotation),
                Property::Scale => object.scale = values.map_or(node.scale, Vec3::from_slice),
                Property::Weights => {
                    let owned = self.rig.deformers.iter().zip(&mut self.weights).filter(|d| d.0.owner == channel.node);
                    owned.for_each(|(deformer, weights)| values.unwrap_or(&deformer.weights).clone_into(weights));
                }
            }
        }
    }

    /// Joints are read from the scene, so a program can pose them too.
    fn deform_meshes(&mut self, scene: &mut Scene) {
        let local = |object| scene.get(object).map_or(Affine3A::IDENTITY, |object| object.data().local_matrix());
        let placements = placements(self.nodes.iter().map(|(node, object)| (node.parent, local(*object))));
        for ((deformer, weights), shown) in self.rig.deformers.iter().zip(&self.weights).zip(&mut self.shown) {
            let pose = (weights.clone(), deformer.joint_matrices(&placements));
            if pose != *shown
                && let Some(object) = scene.get_mut(self.nodes[deformer.node].1)
                && let Some(mesh) = deformer.shape.posed(&pose.0, &pose.1)
            {
                object.set_mesh(mesh);
                *shown = pose;
            }
        }
    }
}

impl Driver for Playback {
    fn update(&mut self, scene: &mut Scene, _elapsed: f64) {
        let chosen = scene.data().chosen_animations.get(&self.root).filter(|&&clip| clip < self.rig.clips.len());
        let wanted = chosen.map_or(&self.rig.playing[..], std::slice::from_ref);
        if self.playing != wanted {
            self.switch_to(wanted.to_vec(), scene);
        }
        let time = self.own_time(scene).or(Some(scene.time()).filter(|&time| time > 0.0));
        if time != self.time {
            self.time = time;
            self.move_nodes(scene);
        }
        if !self.rig.deformers.is_empty() {
            self.deform_meshes(scene);
        }
    }

    fn is_animating(&self, scene: &Scene) -> bool {
        self.duration > 0.0 && self.own_time(scene).is_none() && scene.data().graph.is_shown(self.root)
    }
}
