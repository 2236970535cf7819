//! The camera.

use glam::DVec3;
use turnery_core::{
    camera::{CameraData, Projection},
    facade::Facade,
};

use super::{
    editor::{Editor, ONLY_NUMBERS, Omission, revised},
    rounding::{DEGREES, SHARE, length_tolerance},
};
use crate::{document::Item, scene_file::origin::TableName};

/// Tells whether it wrote anything.
pub(super) fn write<'a>(editor: &mut Editor<'a>, table: &'a TableName) -> bool {
    let (camera, before) = (editor.scene.camera().data(), editor.written.len());
    let (is_placed, tolerance) = (!still_frames(editor, table, camera), length_tolerance(editor.scene));
    let up = editor.scene.data().look.upright.axis().as_dvec3();
    let mut keys: Vec<(&'static str, Item)> = Vec::new();
    if is_placed {
        let mut revise = |key, default: Option<[f64; 3]>, now: glam::Vec3, tolerance| {
            let numbers = revised(editor.said(table, key).or(default), now.as_dvec3().into(), tolerance);
            keys.extend(numbers.map(|numbers| (key, numbers.into())));
        };
        revise("position", None, camera.position, tolerance);
        revise("look_at", Some([0.0; 3]), camera.look_at, tolerance);
        revise("up", Some(up.into()), camera.up, f64::from(camera.up.length()) * SHARE);
    }
    let said_fov = editor.said(table, "fov").unwrap_or([CameraData::DEFAULT_FOV.into()]);
    let projection = match camera.projection {
        Projection::Perspective { fov } => {
            keys.extend(revised(Some(said_fov), [fov.into()], DEGREES).map(|[fov]| ("fov", fov.into())));
            "perspective"
        }
        Projection::Orthographic { height } => {
            let implied = 2.0 * f64::from(camera.distance()) * (said_fov[0].to_radians() / 2.0).tan();
            let said = editor.said(table, "height");
            let revised = revised(said.or(Some([implied])), [height.into()], f64::from(height) * SHARE);
            keys.extend(revised.filter(|_| is_placed || said.is_some()).map(|[height]| ("height", height.into())));
            "orthographic"
        }
    };

    // Part of a view is not the view, so one key in the way keeps all from being written.
    if let Some(omission) = obstacle(editor, table, &keys) {
        editor.omit(omission);
        return false;
    }
    if is_placed && editor.item(table, "from").is_some() {
        editor.document.camera().remove("from");
    }
    keys.into_iter().for_each(|(key, item)| editor.set(table, key, item));
    if editor.item(table, "projection").and_then(Item::as_text).unwrap_or("perspective") != projection {
        editor.set(table, "projection", projection.into());
    }
    editor.written.len() > before
}

/// Whether the camera frames the scene from the side that the file says, so that it needs no position.
fn still_frames(editor: &Editor, table: &TableName, camera: &CameraData) -> bool {
    let upright = editor.scene.data().look.upright;
    let from = editor.said(table, "from").map_or(upright.in_world(CameraData::HOME_DIRECTION).as_dvec3(), DVec3::from);
    let up = editor.said(table, "up").map_or(upright.axis().as_dvec3(), DVec3::from);
    let is_along =
        |a: DVec3, b: glam::Vec3| a.normalize_or(DVec3::Z).distance(b.as_dvec3().normalize_or(DVec3::Z)) < 1e-4;
    camera.framing.is_some()
        && editor.item(table, "position").is_none()
        && is_along(from, camera.position - camera.look_at)
        && is_along(up, camera.up)
}

/// What keeps these keys from being set, if anything.
fn obstacle<'a>(editor: &Editor, table: &'a TableName, keys: &[(&'static str, Item)]) -> Option<Omission<'a>> {
    let omission = |key, cause: &str, help| Omission {
        key: Some((table, key)),
        message: format!("the camera was not saved, as `{table}.{key}` {cause}"),
        help,
    };
    let moves = keys.iter().any(|&(key, _)| key == "position");
    if moves && editor.item(table, "follow").is_some() {
        return Some(omission("follow", "places it", "take this key out, to place the camera by hand"));
    }
    let mut changing = keys.iter().map(|&(key, _)| key).chain(moves.then_some("from"));
    let key = changing.find(|key| editor.holds_expression(table, key))?;
    Some(omission(key, "holds an expression", ONLY_NUMBERS))
}
