//! Where an object shows, and how far it reaches in each of eight directions.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

use glam::{Vec2, Vec3};

use crate::{
    camera::View,
    facade::Facade,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    material::Alpha,
    math::{Aabb, Rect},
    pick::Picker,
};

pub(super) const DIRECTIONS: [Vec2; 8] = [
    Vec2::new(SLANT, SLANT),
    Vec2::X,
    Vec2::Y,
    Vec2::new(-SLANT, SLANT),
    Vec2::new(SLANT, -SLANT),
    Vec2::NEG_X,
    Vec2::NEG_Y,
    Vec2::new(-SLANT, -SLANT),
];
/// An object with a smaller radius, in pixels, is taken for a disc.
const SMALL: f32 = 14.0;
/// About how many vertices of a larger one are looked at, and how many of its parts.
const MOST_VERTICES: usize = 128;
const MOST_PARTS: usize = 64;
/// The tip of an arrow is taken for a disc with this radius, in pixels.
const TIP: f32 = 3.0;

pub(super) struct Outline {
    /// In the world.
    bounds: Aabb,
    /// From the middle of the view, with y up.
    pub middle: Vec2,
    pub reach: [f32; 8],
    /// The way that an arrow points, unless that is at the eye or away from it.
    pub heading: Option<Vec2>,
}

/// Where a point shows, from the middle of the view with y up.
pub(super) fn place_of(view: &View, point: Vec3) -> Option<Vec2> {
    view.project(point).map(|pixel| (pixel - view.size / 2.0) * Vec2::new(1.0, -1.0)).filter(|place| place.is_finite())
}

/// Whether something solid, other than `own` and its parts, stands in front of a ball.
pub(super) fn is_hidden(picker: &Picker, center: Vec3, radius: f32, own: ObjectId) -> bool {
    let blocks = |object: &Object| {
        let material = object.material().data();
        material.opacity >= 0.5
            && material.params().alpha != Alpha::DistanceField
            && !picker.graph.is_within(object.id(), own)
    };
    // A point on a surface is not hidden by that.
    picker.is_blocked(center, radius + 3.0 * picker.viewport.view(Layer::World).pixel_size(center), blocks)
}

impl Outline {
    /// `None` if it is behind the eye. That of an arrow is its tip's.
    pub fn of(graph: &Graph, view: &View, object: ObjectId) -> Option<Self> {
        if let Some(tip) = graph[object].mesh().and_then(|mesh| mesh.data().tip) {
            let [tip, behind] = [tip, 0.9 * tip].map(|point| graph.world_matrix(object).transform_point3(point));
            let middle = place_of(view, tip)?;
            let step = place_of(view, behind).map(|behind| middle - behind).filter(|step| step.length() > 0.5);
            return Some(Self {
                bounds: Aabb::around([tip]),
                middle,
                reach: [TIP; 8],
                heading: step.map(Vec2::normalize),
            });
        }
        let family = if graph[object].children().is_empty() { Vec::new() } else { graph.family(object) };
        let members = [object].into_iter().chain(family.iter().copied().skip(1).step_by(family.len() / MOST_PARTS + 1));
        let parts = members.filter(|&part| part == object || graph.is_shown(part));
        let parts = parts.filter_map(|part| Some((graph[part].mesh()?.data(), graph.world_matrix(part))));
        let parts = parts.filter(|(mesh, _)| !mesh.bounds.is_empty());
        let bounds = parts.clone().map(|(mesh, world)| mesh.bounds.transformed(&world)).reduce(Aabb::union);
        let bounds = bounds.unwrap_or_else(|| Aabb::around([graph.world_matrix(object).translation.into()]));

        let middle = place_of(view, bounds.center())?;
        let radius = bounds.size().max_element() / 2.0 / view.pixel_size(bounds.center());
        let mut reach = [if radius <= SMALL { radius } else { 0.0 }; 8];
        for (mesh, world) in parts.filter(|_| radius > SMALL) {
            let positions = &mesh.arrays.positions;
            // A stride that is odd is less likely to keep to one meridian.
            let samples = positions.iter().step_by((positions.len() / MOST_VERTICES) | 1).chain(positions.last());
            for place in samples.filter_map(|&point| place_of(view, world.transform_point3(point))) {
                reach.iter_mut().zip(DIRECTIONS).for_each(|(reach, way)| *reach = reach.max(way.dot(place - middle)));
            }
        }
        Some(Self { bounds, middle, reach, heading: None })
    }

    pub fn is_hidden(&self, picker: &Picker, object: ObjectId) -> bool {
        is_hidden(picker, self.bounds.center(), self.bounds.size().max_element() / 2.0, object)
    }
}

/// The lines of a simple figure, such as a ray or an axis, as they show. A label should not lie across one.
pub(super) fn strokes(graph: &Graph, view: &View) -> Vec<[Vec2; 2]> {
    const MOST: usize = 64;
    let mut strokes = Vec::new();
    graph.for_each_mesh(|placement, mesh| {
        let arrays = &mesh.data().arrays;
        if placement.is_content()
            && placement.object.material().data().opacity >= 0.5
            && strokes.len() + arrays.lines.len() <= MOST
        {
            let place =
                |vertex: u32| place_of(view, placement.world.transform_point3(arrays.positions[vertex as usize]));
            strokes.extend(arrays.lines.iter().filter_map(|&[from, to]| Some([place(from)?, place(to)?])));
        }
    });
    strokes
}

pub(super) fn crosses([from, to]: [Vec2; 2], rect: Rect) -> bool {
    let [first, second] = [rect.min, rect.max].map(|side| (side - from) / (to - from));
    first.min(second).max_element().max(0.0) < first.max(second).min_element().min(1.0)
}
