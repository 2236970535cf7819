//! A spline as something to look at.

use glam::Vec3;

use super::Spline;
use crate::{
    color::Color,
    math::Glam,
    mesh::{Mesh, MeshData},
};

const CURVE_COLOR: u32 = 0x7f8ea3;
const KEY_COLOR: u32 = 0xf08c2e;

/// The curve as lines and the keys as points, each with a vertex colour.
impl From<&Spline> for Mesh {
    fn from(Spline(spline): &Spline) -> Self {
        let steps = spline.segments_to_look_smooth() as u32;
        let point = |step| spline.sample(f64::from(step) / f64::from(steps)).0.as_vec3().clamp(Vec3::MIN, Vec3::MAX);
        let positions: Vec<Vec3> = (0..=steps).map(point).chain(spline.keys.iter().map(|key| key.as_vec3())).collect();
        let [curve, key] = [CURVE_COLOR, KEY_COLOR].map(|rgb| Color::hex(rgb).glam().extend(1.0).to_array());
        let vertices = 0..positions.len() as u32;
        Self::from(MeshData {
            colors: vertices.clone().map(|vertex| if vertex <= steps { curve } else { key }).collect(),
            lines: (0..steps).map(|step| [step, step + 1]).collect(),
            points: (steps + 1..vertices.end).collect(),
            positions,
            ..MeshData::default()
        })
    }
}
