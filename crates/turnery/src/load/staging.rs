//! Standing models in the studio: their place, and the side from which they are first seen.

use glam::{DAffine3, DMat3, DVec3, Vec3};
use turnery_core::{
    color::Color,
    draw::Studio,
    facade::{Facade, FacadeMut},
    material::Mapping,
    math::{Aabb, Glam},
    scene::{Object, Scene},
    texture::Texture,
};
use turnery_format::{info::Extent, model::ModelData};

use super::Up;

/// Larger models are scans, which are never rooms, and would take too long to look over.
const MOST_TRIANGLES_TO_INSPECT: usize = 200_000;

pub(super) fn stage(models: &[ModelData], up: Up) -> Scene {
    let mut scene = Scene::new();
    let world_from_file = placement(models.iter().map(|model| model.bounds).fold(Extent::default(), Extent::union), up);
    scene.data_mut().file_from_world = world_from_file.inverse();
    for model in models {
        model.stage(&mut scene, world_from_file);
        scene.data_mut().session.warnings.extend_from_slice(&model.warnings);
    }
    scene.set_floor(true).data_mut().viewer.inspects = true;
    if let Some(bounds) = scene.bounds().filter(|_| scene.camera().data().framing.is_some()) {
        let opening = Opening::of(&scene, bounds.glam());
        let [around, above] = best_side(bounds.glam(), opening.as_ref());
        scene.camera_mut().frame_from(direction(around, above));
        if let Some(Opening { toward, is_room: true }) = opening {
            let (size, studio) = (bounds.size().glam(), Studio::new(bounds.glam(), scene.camera().data()));
            let lamp = (bounds.center().glam() + size * (0.42 * toward + 0.2 * Vec3::Y), 0.32 * size.length());
            scene.data_mut().studio = Some(Studio { lamp: Some(lamp), ..studio });
        }
    }
    if would_vanish(&scene) {
        scene.set_background(Color::hex(0x4a505a));
    }
    scene
}

/// Whether it is all near white and has no shadow to show it by, as lines, points and a sheet on the floor have not.
fn would_vanish(scene: &Scene) -> bool {
    let is_flat = scene.bounds().is_some_and(|bounds| bounds.size().y < 0.01 * bounds.size().length());
    let mut parts = scene.objects().filter_map(|object| Some((object, object.mesh()?))).peekable();
    parts.peek().is_some()
        && parts.all(|(object, mesh)| {
            let is_pale = |color: Vec3| color.min_element() > 0.7;
            (is_flat || mesh.triangle_count() == 0)
                && is_pale(object.color().glam())
                && object.material().data().finish().maps.iter().all(Option::is_none)
                && mesh.data().arrays.colors.iter().all(|color| is_pale(Vec3::from_slice(color)))
        })
}

/// Centres, then scales, then turns. It leaves alone what `f32` handles well, so that such coordinates stay exact.
fn placement(bounds: Extent, up: Up) -> DAffine3 {
    let longest = bounds.size().max_element();
    let is_far = !bounds.is_empty() && bounds.center().length() > 16.0 * longest;
    let center = if is_far { bounds.center() } else { DVec3::ZERO };
    // A power of two changes no digit of any coordinate.
    let scale = if longest > 0.0 && !(1e-3..1e5).contains(&longest) { (-longest.log2().round()).exp2() } else { 1.0 };
    let turn = match up {
        Up::Y => DMat3::IDENTITY,
        Up::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
    };
    DAffine3::from_mat3(turn * scale) * DAffine3::from_translation(-center)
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
    fn of(scene: &Scene, bounds: Aabb) -> Option<Self> {
        if scene.objects().filter_map(Object::mesh).map(|mesh| mesh.triangle_count()).sum::<usize>()
            > MOST_TRIANGLES_TO_INSPECT
        {
            return None;
        }
        let (mut area_vector, mut area, mut volume) = (Vec3::ZERO, 0.0, 0.0);
        let (center, longest) = (bounds.center(), bounds.size().max_element());
        scene.data().for_each_mesh(|placement, mesh| {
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

/// Puts an image, a mapping or both on every surface.
pub(super) fn dress(scene: &mut Scene, texture: Option<&Texture>, mapping: Option<Mapping>) {
    if texture.is_none() && mapping.is_none() {
        return;
    }
    let has_surface = |object: &&Object| object.mesh().is_some_and(|mesh| mesh.triangle_count() > 0);
    for id in scene.objects().filter(has_surface).map(Object::id).collect::<Vec<_>>() {
        let material = scene[id].data_mut().material.data_mut();
        material.color = texture.map_or(material.color, |_| Color::WHITE);
        material.edit_finish(|finish| {
            texture.into_iter().for_each(|texture| finish.set_color_texture(texture.clone()));
            finish.mapping = mapping.unwrap_or(finish.mapping);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_model_is_centred_before_it_is_turned() {
        let bounds =
            Extent { min: DVec3::new(500_000.0, 4_000_000.0, 10.0), max: DVec3::new(500_002.0, 4_000_002.0, 16.0) };
        let placed = placement(bounds, Up::Z);
        assert_eq!(placed.transform_point3(bounds.center()), DVec3::ZERO);
        assert_eq!(placed.transform_point3(bounds.max), DVec3::new(1.0, 3.0, -1.0));
    }

    #[test]
    fn an_ordinary_model_keeps_its_coordinates() {
        assert_eq!(placement(Extent { min: DVec3::NEG_ONE, max: DVec3::splat(7.0) }, Up::Y), DAffine3::IDENTITY);
    }
}
