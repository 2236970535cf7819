//! Rays against the objects of a graph.
//!
//! A tree over the objects leads to a tree over each mesh's triangles.

mod hit;
mod index;
mod query;

use glam::Vec2;

pub use hit::{FileHit, Hit};
pub use index::Picking;
pub use query::RayQuery;

use crate::graph::{Graph, Layer, Viewport};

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

    /// What the pointer would meet there, furniture included. The hit is in its layer's coordinates.
    pub fn under_pointer(&self, pixel: Vec2) -> Option<(Hit, Layer)> {
        [Layer::Screen, Layer::Front, Layer::World]
            .into_iter()
            .find_map(|layer| Some((RayQuery::through_pixel(self, layer, pixel).for_pointer().nearest()?, layer)))
    }
}
