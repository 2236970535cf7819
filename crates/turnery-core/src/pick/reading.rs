//! The number that a colouring shows at a pixel.

use glam::Vec2;

use super::{Hit, Picker};
use crate::{
    graph::{Coloring, Layer},
    math::Glam,
};

/// How near to a point of a cloud the pointer must come, in pixels.
const REACH: f32 = 6.0;
/// A larger cloud is looked over in strides, so that the pointer keeps up.
const MOST_POINTS: usize = 500_000;

impl Picker<'_> {
    /// `hit` is the surface there, if any.
    pub(crate) fn reading(&self, coloring: &Coloring, pixel: Vec2, hit: Option<&Hit>) -> Option<f64> {
        let view = self.viewport.view(Layer::World);
        // A cap has no numbers.
        let surface = hit.filter(|hit| !self.graph.is_cap(hit.object(), hit.triangle().unwrap_or(0)));
        let on_surface = surface.and_then(|hit| coloring.number_at(hit.object(), hit.uv()?));
        let mut nearest = (hit.map_or(f32::INFINITY, |hit| view.depth(hit.point().glam())), on_surface);
        for (id, cloud, number) in coloring.clouds().filter(|cloud| self.graph.is_shown(cloud.0)) {
            let (world, stride) = (self.graph.world_matrix(id), cloud.points.len().div_ceil(MOST_POINTS));
            for &vertex in cloud.points.iter().step_by(stride) {
                let own = cloud.positions[vertex as usize];
                let point = world.transform_point3(own);
                if view.project(point).is_some_and(|place| place.distance_squared(pixel) < REACH * REACH)
                    && view.depth(point) < nearest.0
                    && !self.graph.is_cut_away(id, own)
                {
                    nearest = (view.depth(point), Some(number(vertex as usize)));
                }
            }
        }
        nearest.1
    }
}
