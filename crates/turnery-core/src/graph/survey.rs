//! A coarse outline of the content, for framing it more tightly than its box would.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Graph;
use crate::{facade::Facade, math::Aabb};

/// Columns along each side of the content's footprint.
const SIDE: usize = 32;

/// The part of a model that matters, with all the places that its animation takes it to.
pub(crate) struct Focus {
    pub bounds: Aabb,
    /// Points that must be in view, beside the vertices within `bounds`.
    pub sweep: Vec<Vec3>,
    /// It holds only while all the content is in this box, since a program may add more.
    pub valid_within: Aabb,
}

impl Graph {
    /// As [`Self::survey`], holding some further points too.
    pub(crate) fn survey_with(&self, points: impl Iterator<Item = Vec3>) -> (Aabb, Vec<Vec3>) {
        let ((bounds, mut hull), points) = (self.survey(), Vec::from_iter(points));
        hull.extend(&points);
        (bounds.union(Aabb::around(points)), hull)
    }

    /// The box around what is to be framed, and the corners of upright columns that between them hold its vertices.
    fn survey(&self) -> (Aabb, Vec<Vec3>) {
        let content = self.content_bounds();
        let focus = self.focus.as_ref().filter(|focus| !content.is_empty() && focus.valid_within.holds(content));
        let bounds = focus.map_or(content, |focus| focus.bounds);
        let cell = bounds.size().xz() / SIDE as f32;
        let per_cell = cell.recip().min(Vec2::splat(f32::MAX));
        let mut heights = vec![[f32::INFINITY, f32::NEG_INFINITY]; SIDE * SIDE];
        let mut hold = |point: Vec3| {
            if focus.is_some() && !bounds.holds(Aabb::around([point])) {
                return;
            }
            let [x, z] = ((point - bounds.min).xz() * per_cell).to_array().map(|place| (place as usize).min(SIDE - 1));
            let [low, high] = &mut heights[z * SIDE + x];
            (*low, *high) = (low.min(point.y), high.max(point.y));
        };
        focus.iter().flat_map(|focus| &focus.sweep).copied().for_each(&mut hold);
        self.for_each_mesh(|placement, mesh| {
            let (mesh, place) = (mesh.data(), |point: &Vec3| placement.world.transform_point3(*point));
            if !placement.is_content() {
                return;
            }
            // The box of one pearl among thousands is close enough.
            if mesh.bounds.transformed(&placement.world).size().length() < bounds.size().length() / 16.0 {
                mesh.bounds.corners().iter().map(place).for_each(&mut hold);
            } else {
                mesh.arrays.positions.iter().map(place).for_each(&mut hold);
            }
        });
        let columns =
            heights.into_iter().enumerate().filter(|(_, [low, high])| low <= high).map(|(index, [low, high])| {
                let near = bounds.min.xz() + cell * Vec2::new((index % SIDE) as f32, (index / SIDE) as f32);
                Aabb { min: Vec3::new(near.x, low, near.y), max: Vec3::new(near.x + cell.x, high, near.y + cell.y) }
            });
        (bounds, columns.flat_map(|column| column.corners()).collect())
    }
}
