//! Showing models that come with no scene around them: the side from which they are first seen, and the backdrop.

use glam::{Affine3A, Vec3};

use super::{
    DARK_BACKDROP, GREY_BACKDROP, Lamp, Studio,
    samples::{Sample, mean_of, samples},
    subject::Subject,
};
use crate::{
    camera::Camera,
    color::Color,
    facade::Facade,
    graph::{Focus, Graph, Object},
    light::{LightData, LightKind},
    look::Look,
    math::{Aabb, Glam},
};

/// Larger models are scans, which are never rooms, and would take too long to look over.
const MOST_TRIANGLES_TO_INSPECT: usize = 200_000;

/// A model with more than this share of its area white gets a grey backdrop.
const MOST_WHITE: f32 = 0.2;
/// Its own lights are enough if they give a model this much, on average. The studio's give about three times as much.
const ENOUGH_LIGHT: f32 = 0.15;

/// Stands what the graph holds on a floor, lights it, and turns an unplaced camera to its best side. `sweep` has points
/// that outline where its animation takes it.
///
/// Returns the studio, unless there is nothing to stand around.
pub fn present(graph: &mut Graph, sweep: Vec<Vec3>, camera: &mut Camera, look: &mut Look) -> Option<Studio> {
    (look.floor, look.floor_fades, look.occlusion) = (true, true, true);
    let content = Some(graph.content_bounds()).filter(|bounds| !bounds.is_empty())?;
    let range = content.union(Aabb::around(sweep.iter().copied()));
    // A sweep has strays and the ground in it too, so what moves is framed with all else.
    let Subject { bounds, has_ground } =
        if sweep.is_empty() { Subject::of(graph, content) } else { Subject { bounds: range, has_ground: false } };
    if bounds != content {
        let margin = 1e-5 * bounds.size().length();
        graph.focus =
            Some(Focus { bounds: bounds.grown(margin), sweep, valid_within: range.grown(range.size().length()) });
    }
    look.floor = !has_ground;

    let mut samples = samples(graph);
    samples.retain(|sample| bounds.grown(0.01 * bounds.size().length()).holds(Aabb::around([sample.position])));
    if would_vanish(graph, bounds) {
        look.background = Color::hex(DARK_BACKDROP).into();
    } else if mean_of(&samples, |sample| f32::from(is_pale(sample.color))).is_some_and(|share| share > MOST_WHITE) {
        look.background = Color::hex(GREY_BACKDROP).into();
    }
    look.studio_share = own_light(graph, &samples).map_or(0.0, |light| (1.0 - light / ENOUGH_LIGHT).max(0.0));

    let opening = Opening::of(graph, content).filter(|_| camera.is_framing());
    if camera.is_framing() {
        camera.frame_from(best_direction(bounds, opening.as_ref()));
    }
    let lamp = opening.filter(|opening| opening.is_room).map(|Opening { toward, .. }| Lamp {
        position: bounds.center() + bounds.size() * (0.42 * toward + 0.2 * Vec3::Y),
        reach: 0.32 * bounds.size().length(),
    });
    let studio = Studio::new(bounds, camera.data(), look.upright);
    let occlusion_distance =
        studio.occlusion_distance.min(Studio::new(content, camera.data(), look.upright).occlusion_distance);
    Some(Studio { lamp, occlusion_distance, subject: (!bounds.holds(content)).then_some(bounds), ..studio })
}

/// The mean of the light that the graph's own lights give the samples, on either side and with no shadows.
fn own_light(graph: &Graph, samples: &[Sample]) -> Option<f32> {
    let in_world = |light: &LightData| {
        let world = light.parent.map_or(Affine3A::IDENTITY, |parent| graph.world_matrix(parent));
        LightData {
            position: world.transform_point3(light.position),
            look_at: world.transform_point3(light.look_at),
            ..light.clone()
        }
    };
    let lights: Vec<_> = graph.lights().map(|light| in_world(light.data())).collect();
    let from_one = |light: &LightData, sample: &Sample| {
        let (axis, offset) = ((light.look_at - light.position).normalize_or_zero(), sample.position - light.position);
        let direction = if light.kind == LightKind::Directional { axis } else { offset.normalize_or_zero() };
        let is_in_cone = light.kind != LightKind::Spot || direction.dot(axis) > (light.angle / 2.0).to_radians().cos();
        let strength = light.intensity * light.color.glam().max_element() * f32::from(is_in_cone);
        let facing = direction.dot(sample.area.normalize_or_zero()).abs();
        strength * facing / if light.falloff { offset.length_squared().max(f32::MIN_POSITIVE) } else { 1.0 }
    };
    let at = |sample: &Sample| lights.iter().map(|light| from_one(light, sample)).sum::<f32>().min(1.0);
    mean_of(samples, at).filter(|_| !lights.is_empty())
}

fn is_pale(color: Vec3) -> bool {
    color.min_element() > 0.63
}

/// Whether it is all near white and has no shadow to show it by, as lines, points and a sheet on the floor have not.
fn would_vanish(graph: &Graph, bounds: Aabb) -> bool {
    let is_flat = bounds.size().y < 0.01 * bounds.size().length();
    let mut parts = graph.objects().filter_map(|object| Some((object, object.mesh()?))).peekable();
    parts.peek().is_some()
        && parts.all(|(object, mesh)| {
            (is_flat || mesh.triangle_count() == 0)
                && is_pale(object.color().glam())
                && object.material().data().params().maps.iter().all(Option::is_none)
                && mesh.data().arrays.colors.iter().all(|color| is_pale(Vec3::from_slice(color)))
        })
}

/// The direction from which the most of the model shows.
fn best_direction(bounds: Aabb, opening: Option<&Opening>) -> Vec3 {
    let size = bounds.size() / bounds.size().max_element().max(f32::MIN_POSITIVE);
    // A long model is turned more side-on, and a flat one is seen more from above.
    let around = 27.0 + 30.0 * (1.0 - size.x / size.z).max(0.0);
    let above = 20.0 + 30.0 * (1.0 - 3.0 * size.y).max(0.0);
    match opening {
        Some(Opening { toward, is_room: true, .. }) => direction(toward.x.atan2(toward.z).to_degrees(), 4.0),
        Some(Opening { toward, .. }) if toward.z < -0.7 => direction(around + 180.0, above),
        Some(&Opening { toward, is_unseen_from_behind: true, .. }) if toward.dot(direction(around, above)) < 0.0 => {
            direction(around, above).reflect(toward)
        }
        _ => direction(around, above),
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
    /// Whether it is a sheet whose back is not drawn.
    is_unseen_from_behind: bool,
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
        let is_one_sided = graph.objects().all(|object| object.mesh().is_none() || !object.material().get_two_sided());
        let is_unseen_from_behind = is_one_sided && area_vector.length() > 0.7 * area;
        let toward = area_vector.try_normalize().filter(|_| is_sideways || is_unseen_from_behind)?;
        Some(Self { toward, is_room: is_sideways && volume < -0.2, is_unseen_from_behind })
    }
}
