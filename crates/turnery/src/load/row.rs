//! Models side by side. The row turns with the camera, so that each seems to turn where it stands.

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};
use turnery_core::{
    facade::{Facade, FacadeMut},
    math::{Extent, Up, Upright},
    scene::{Driver, Object, Scene},
    text::RichText,
};

use crate::inspector::{Exhibit, shortened};

/// Models that differ more in size than this are unlikely to share a unit, and each is scaled by itself.
const MOST_SIZE_RATIO: f64 = 4.0;
/// A long lens, so that those at the ends are seen much as those in the middle are.
const FOV: f32 = 14.0;
const DIRECTION: [f32; 3] = [0.43, 0.3, 0.85];
const SPACING: f32 = 1.04;

/// For each model, what stands it on the origin at a size near 1.
pub(super) fn placements(models: impl Iterator<Item = (Extent, Up)> + Clone) -> Vec<DAffine3> {
    let sizes = models.clone().map(|(bounds, _)| bounds.size().length().max(1e-300));
    let (least, most) = sizes.clone().fold((f64::INFINITY, 0.0f64), |(least, most), it| (least.min(it), most.max(it)));
    let placement = |((bounds, up), size): ((Extent, Up), f64)| {
        let turn =
            Upright(up).matrix().transpose().as_dmat3() / if most > MOST_SIZE_RATIO * least { size } else { most };
        let lift = DAffine3::from_translation(DVec3::Y * (turn * bounds.size()).y.abs() / 2.0);
        lift * DAffine3::from_mat3(turn) * DAffine3::from_translation(-bounds.center())
    };
    models.zip(sizes).map(placement).collect()
}

/// Names each model, and keeps them in a row from now on.
pub(super) fn line_up(scene: &mut Scene, exhibits: &[Exhibit]) {
    let (mut places, mut end) = (Vec::new(), 0.0);
    for &exhibit in exhibits {
        let bounds = scene.data().graph.bounds_of(exhibit.root);
        let width =
            if bounds.is_empty() { 0.0 } else { SPACING * bounds.size().xz().length().max(0.4 * bounds.size().y) };
        places.push((exhibit, end + width / 2.0));
        end += width;
        let name = RichText::literal(&shortened(scene[exhibit.root].name()));
        let top =
            scene.add_child(exhibit.root, Object::group()).set_position(Vec3::Y * 1.08 * bounds.max.y.max(0.0)).id();
        scene.set_label(top, name);
    }
    places.iter_mut().for_each(|(_, place)| *place -= end / 2.0);
    let mut row = Row { places, right: Vec3::ZERO };
    row.update(scene, 0.0);
    scene.data_mut().drivers.push(Box::new(row));
}

/// Looks at the row as at one model. The side that suits a single long or flat one would not suit it.
pub(super) fn aim(scene: &mut Scene) {
    scene.camera_mut().set_perspective(FOV).frame_from(DIRECTION);
}

struct Row {
    /// Each model, with how far to the right it stands.
    places: Vec<(Exhibit, f32)>,
    right: Vec3,
}

impl Driver for Row {
    fn update(&mut self, scene: &mut Scene, _elapsed: f64) {
        let camera = scene.camera().data();
        let (right, backward) =
            ((camera.orientation() * Vec3::X).with_y(0.0).normalize_or(Vec3::X), camera.position - camera.look_at);
        if !right.abs_diff_eq(self.right, 1e-5) {
            self.right = right;
            for (exhibit, place) in &self.places {
                scene.get_mut(exhibit.root).into_iter().for_each(|root| _ = root.set_position(right * *place));
            }
            if scene.camera().is_framing() {
                scene.camera_mut().frame_from(backward);
            }
        }
        // Clicks and measurements are in the coordinates of the file that the pointer is on.
        let data = scene.data_mut();
        let pointed = data.session.pressed.or(data.session.hovered);
        if let Some((exhibit, _)) =
            self.places.iter().find(|it| pointed.is_some_and(|id| data.graph.is_within(id, it.0.root)))
        {
            data.file_from_world =
                (data.graph.world_matrix(exhibit.root).as_daffine3() * exhibit.root_from_file).inverse();
        }
    }

    fn is_animating(&self, _scene: &Scene) -> bool {
        false
    }
}
