//! Rays against the objects of a graph.
//!
//! A tree over the objects leads to a tree over each mesh's triangles.

mod hit;
mod index;
mod query;
mod reading;

use glam::{Vec2, Vec3};

pub use hit::{FileHit, Hit};
pub use index::Picking;
pub use query::RayQuery;

use crate::{
    graph::{Graph, Layer, Object, Viewport},
    math::Glam,
};

/// Finds what shows at a position of a viewport, in logical pixels.
#[derive(Clone, Copy)]
pub struct Picker<'a> {
    /// What there is to meet.
    pub graph: &'a Graph,
    /// What is kept between picks in that graph.
    pub picking: &'a Picking,
    /// Where it is seen from.
    pub viewport: Viewport,
}

impl Picker<'_> {
    /// The content that shows there.
    pub fn content_at(&self, pixel: Vec2) -> Option<Hit> {
        RayQuery::through_pixel(self, Layer::World, pixel).nearest()
    }

    /// Whether any content for which `blocks` holds lies between the eye and a ball.
    pub(crate) fn is_blocked(&self, center: Vec3, radius: f32, blocks: impl Fn(&Object) -> bool) -> bool {
        let view = self.viewport.view(Layer::World);
        view.project(center).is_some_and(|pixel| {
            let distance = view.ray(pixel).origin().glam().distance(center) * 0.999 - radius;
            distance > 0.0 && RayQuery::through_pixel(self, Layer::World, pixel).within(distance).filter(blocks).any()
        })
    }

    /// What the pointer would meet there, furniture included. The hit is in its layer's coordinates.
    pub fn under_pointer(&self, pixel: Vec2) -> Option<(Hit, Layer)> {
        [Layer::Screen, Layer::Front, Layer::World]
            .into_iter()
            .find_map(|layer| Some((RayQuery::through_pixel(self, layer, pixel).for_pointer().nearest()?, layer)))
    }
}
