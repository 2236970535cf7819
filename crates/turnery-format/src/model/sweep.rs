//! Where a model goes as its animation plays.

use glam::{Affine3A, Vec3};
use turnery_core::facade::Facade;

use super::{ModelData, Property, clip::rotation, playback::placements};

/// The poses that are looked at, evenly spread. Where keys are no more than this, their times are looked at too.
const POSES: usize = 32;
/// A larger model is looked at in fewer poses, so that about this many vertices are placed in all.
const MOST_PLACED: usize = 4_000_000;
/// About this many are kept of each pose, beside those that reach farthest.
const KEPT: usize = 2048;

impl ModelData {
    /// Points, in the file's coordinates less [`Self::origin`], that outline every pose. None if nothing plays.
    pub fn sweep(&self) -> Vec<Vec3> {
        if !self.is_animated() {
            return Vec::new();
        }
        let meshes = self.nodes.iter().filter_map(|node| node.mesh.as_ref());
        let vertices: usize = meshes.map(|mesh| mesh.data().arrays.positions.len()).sum();
        let poses = (MOST_PLACED / vertices.max(1)).clamp(2, POSES);
        let mut keys: Vec<f32> = self.rig.channels(&self.rig.playing).flat_map(|it| it.times.iter().copied()).collect();
        keys.sort_by(f32::total_cmp);
        keys.dedup();
        keys.truncate(if keys.len() <= poses { poses } else { 0 });
        let even = (0..=poses).map(|pose| self.rig.duration() as f32 * pose as f32 / poses as f32);
        even.chain(keys).flat_map(|time| self.outline_at(time, vertices.div_ceil(KEPT).max(1))).collect()
    }

    fn outline_at(&self, time: f32, stride: usize) -> Vec<Vec3> {
        let mut poses: Vec<_> = self.nodes.iter().map(|node| (node.scale, node.rotation, node.position)).collect();
        let mut weights: Vec<_> = self.rig.deformers.iter().map(|deformer| deformer.weights.clone()).collect();
        for channel in self.rig.channels(&self.rig.playing) {
            let (values, pose) = (channel.sample(time), &mut poses[channel.node]);
            match channel.property {
                Property::Scale => pose.0 = Vec3::from_slice(&values),
                Property::Rotation => pose.1 = rotation(&values),
                Property::Position => pose.2 = Vec3::from_slice(&values),
                Property::Weights => {
                    let owned = self.rig.deformers.iter().zip(&mut weights).filter(|it| it.0.owner == channel.node);
                    owned.for_each(|(_, weights)| *weights = values.to_vec());
                }
            }
        }
        let locals =
            poses.into_iter().map(|(scale, turn, at)| Affine3A::from_scale_rotation_translation(scale, turn, at));
        let placements = placements(self.nodes.iter().map(|node| node.parent).zip(locals));
        let mut meshes: Vec<_> = self.nodes.iter().map(|node| node.mesh.clone()).collect();
        for (deformer, weights) in self.rig.deformers.iter().zip(&weights) {
            meshes[deformer.node] = deformer.shape.posed(weights, &deformer.joint_matrices(&placements));
        }
        let placed = meshes.iter().zip(&placements).flat_map(|(mesh, placement)| {
            mesh.iter().flat_map(|mesh| &mesh.data().arrays.positions).map(|&point| placement.transform_point3(point))
        });
        let (mut kept, mut extremes) = (Vec::new(), None);
        for (index, point) in placed.filter(|point| point.is_finite()).enumerate() {
            kept.extend((index % stride == 0).then_some(point));
            for (axis, [least, most]) in extremes.get_or_insert([[point; 2]; 3]).iter_mut().enumerate() {
                *least = if point[axis] < least[axis] { point } else { *least };
                *most = if point[axis] > most[axis] { point } else { *most };
            }
        }
        kept.extend(extremes.iter().flatten().flatten());
        kept
    }
}
