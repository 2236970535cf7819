//! A robot's joints, each of which follows the scene's value of its name.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Domain, Driver, JointKind, ObjectId, Scene, Value},
};

use super::ModelData;
use crate::pack::{As, Packed};

/// A joint that moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JointData {
    /// Unique in its model.
    pub name: String,
    /// How it moves.
    #[serde(with = "As::<Packed>")]
    pub kind: JointKind,
    /// The index of the node that it moves, which has no other transform.
    pub node: usize,
    /// A unit vector.
    pub axis: Vec3,
    /// In degrees or metres, from low to high.
    pub range: [f64; 2],
    /// What it follows, in place of a value.
    pub mimic: Option<Mimic>,
}

/// A joint is at `factor` times its leader's value, plus `offset`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mimic {
    /// The index of a joint that mimics none.
    pub leader: usize,
    /// From the leader's unit to its own.
    pub factor: f64,
    /// In its own unit.
    pub offset: f64,
}

impl JointData {
    fn limited(&self, value: f64) -> f64 {
        if self.kind == JointKind::Continuous { value } else { value.max(self.range[0]).min(self.range[1]) }
    }

    /// Its node's position and rotation, given the value of any joint that has one. A mimic follows even past its own
    /// limits, which files often leave as those of its leader.
    fn pose(&self, all: &[Self], value_of: impl Fn(&Self) -> f64) -> (Vec3, Quat) {
        let own = |joint: &Self| joint.limited(value_of(joint));
        let value = self.mimic.map_or_else(|| own(self), |it| it.factor * own(&all[it.leader]) + it.offset);
        let value = Some(value as f32).filter(|value| value.abs() < 1e18).unwrap_or(0.0);
        match self.kind {
            JointKind::Prismatic => (self.axis * value, Quat::IDENTITY),
            _ => (Vec3::ZERO, Quat::from_axis_angle(self.axis, value.to_radians())),
        }
    }
}

impl ModelData {
    /// Puts each joint at 0, or as near to that as its limits allow.
    pub fn pose_joints_at_rest(&mut self) {
        for joint in &self.joints {
            let node = &mut self.nodes[joint.node];
            (node.position, node.rotation) = joint.pose(&self.joints, |_| 0.0);
        }
    }

    /// Gives each joint a value, unless the scene has one of its name, and has the joints' objects follow those.
    pub(super) fn drive_joints(&self, scene: &mut Scene, objects: &[ObjectId]) {
        let data = scene.data_mut();
        for joint in self.joints.iter().filter(|joint| joint.mimic.is_none()) {
            data.provenance.note_joint(&joint.name, joint.kind, joint.range);
            if data.values.find(&joint.name).is_none() {
                let range = (joint.kind != JointKind::Continuous).then_some(joint.range);
                data.values.declare(&joint.name, Value::Number(0.0), Domain { range, ..Domain::default() });
            }
        }
        let objects = self.joints.iter().map(|joint| objects[joint.node]).collect();
        data.drivers.push(Box::new(Linkage { joints: self.joints.clone(), objects, revision: None }));
    }
}

struct Linkage {
    joints: Vec<JointData>,
    objects: Vec<ObjectId>,
    /// That of the values, when the objects were last posed.
    revision: Option<u64>,
}

impl Driver for Linkage {
    fn update(&mut self, scene: &mut Scene, _elapsed: f64) {
        let revision = Some(scene.data().values.revision());
        if std::mem::replace(&mut self.revision, revision) == revision {
            return;
        }
        for (joint, &object) in self.joints.iter().zip(&self.objects) {
            let value_of =
                |joint: &JointData| if let Some(Value::Number(it)) = scene.named_value(&joint.name) { it } else { 0.0 };
            let pose = joint.pose(&self.joints, value_of);
            if scene.get(object).is_some_and(|object| (object.data().position, object.data().rotation) != pose) {
                let data = scene[object].data_mut();
                (data.position, data.rotation) = pose;
            }
        }
    }

    fn glimpse(&mut self, scene: &mut Scene, elapsed: f64) {
        self.update(scene, elapsed);
    }

    fn is_animating(&self, _scene: &Scene) -> bool {
        false
    }
}
