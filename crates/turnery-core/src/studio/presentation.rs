//! Showing models that come with no scene around them: the side from which they are first seen, and the backdrop.

use glam::Vec3;

use super::{DARK_BACKDROP, Lamp, Studio};
use crate::{
    camera::Camera,
    color::Color,
    facade::Facade,
    graph::{Graph, Object},
    look::Look,
    math::{Aabb, Glam},
};

/// Larger models are scans, which are never rooms, and would take too long to look over.
const MOST_TRIANGLES_TO_INSPECT: usize = 200_000;

/// Stands what the graph holds on a floor, and turns an unplaced camera to its best side.
///
/// Returns the studio if it must be other than the one that the first frame would set up.
pub fn present(graph: &Graph, camera: &mut Camera, look: &mut Look) -> Option<Studio> {
    look.floor = true;
    let bounds = Some(graph.content_bounds()).filter(|bounds| !bounds.is_empty())?;
    if would_vanish(graph, bounds) {
        look.background = Color::hex(DARK_BACKDROP).into();
    }
    if !camera.is_framing() {
        return None;
    }
    let opening = Opening::of(graph, bounds);
    let [around, above] = best_side(bounds, opening.as_ref());
    camera.frame_from(direction(around, above));
    let (toward, size) = (opening.filter(|opening| opening.is_room)?.toward, bounds.size());
    let lamp = Lamp { position: bounds.center() + size * (0.42 * toward + 0.2 * Vec3::Y), reach: 0.32 * size.length() };
    Some(Studio { lamp: Some(lamp), ..Studio::new(bounds, camera.data(), look.upright) })
}

/// Whether it is all near white and has no shadow to show it by, as lines, points and a sheet on the floor have not.
fn would_vanish(graph: &Graph, bounds: Aabb) -> bool {
    let is_flat = bounds.size().y < 0.01 * bounds.size().length();
    let mut parts = graph.objects().filter_map(|object| Some((object, object.mesh()?))).peekable();
    parts.peek().is_some()
        && parts.all(|(object, mesh)| {
            let is_pale = |color: Vec3| color.min_element() > 0.7;
            (is_flat || mesh.triangle_count() == 0)
                && is_pale(object.color().glam())
                && object.material().data().params().maps.iter().all(Option::is_none)
                && mesh.data().arrays.colors.iter().all(|color| is_pale(Vec3::from_slice(color)))
        })
}

/// The degrees around from +Z, and above the horizon, from which the most of the model shows.
fn best_side(bounds: Aabb, opening: Option<&Opening>) -> [f32; 2] {
    let size = bounds.size() / bounds.size().max_element().max(f32::MIN_POSITIVE);
    // A long model is turned more side-on, and a flat one is seen more from above.
    let around = 27.0 + 30.0 * (1.0 - size.x / size.z).max(0.0);
    let above = 20.0 + 30.0 * (1.0 - 3.0 * size.y).max(0.0);
    match opening {
        Some(Opening { toward, is_room: true }) => [toward.x.atan2(toward.z).to_degrees(), 4.0],
        Some(Opening { toward, .. }) if toward.z < -0.7 => [around + 180.0, above],
        _ => [around, above],
    }
}

fn direction(around: f32, above: f32) -> Vec3 {
    let ((sin_around, cos_around), (sin_above, cos_above)) =
        (around.to_radians().sin_cos(), above.to_radians().sin_cos());
    Vec3::new(sin_around * cos_above, sin_above, cos_around * cos_above)
}

/// The side from which a model that is not closed shows more fronts of faces than backs.
struct Opening {
    toward: Vec3,
    /// Whether the faces look inward, so that from any other side only the outside of the walls shows.
    is_room: bool,
}

impl Opening {
    /// The area vectors of a closed surface add up to nothing; what is left over points to the opening.
    fn of(graph: &Graph, bounds: Aabb) -> Option<Self> {
        if graph.objects().filter_map(Object::mesh).map(|mesh| mesh.triangle_count()).sum::<usize>()
            > MOST_TRIANGLES_TO_INSPECT
        {
            return None;
        }
        let (mut area_vector, mut area, mut volume) = (Vec3::ZERO, 0.0, 0.0);
        let (center, longest) = (bounds.center(), bounds.size().max_element());
        graph.for_each_mesh(|placement, mesh| {
            let arrays = &mesh.data().arrays;
            let handedness = placement.world.matrix3.determinant().signum();
            for triangle in &arrays.triangles {
                let [a, b, c] = triangle.map(|vertex| {
                    (placement.world.transform_point3(arrays.positions[vertex as usize]) - center) / longest
                });
                let normal = (b - a).cross(c - a) * handedness;
                (area_vector, area, volume) =
                    (area_vector + normal, area + normal.length(), volume + normal.dot(a) / 6.0);
            }
        });
        let is_sideways = area_vector.with_y(0.0).length() > (0.1 * area).max(2.0 * area_vector.y.abs());
        is_sideways.then(|| Self { toward: area_vector.normalize(), is_room: volume < -0.2 })
    }
}
