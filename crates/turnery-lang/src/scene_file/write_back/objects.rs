//! Objects that were dragged, or moved by a gizmo.

use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;
use turnery_core::{facade::Facade, scene::MovedObject};

use super::{
    editor::{Editor, Omission, revised},
    rounding::{DEGREES, SHARE, angles_nearest, length_tolerance},
};
use crate::{
    document::Item,
    scene_file::origin::{Origin, TableName},
};

pub(super) fn write<'a>(editor: &mut Editor<'a>, origin: &'a Origin, moved: &[MovedObject]) {
    let tables: FxHashMap<_, _> = origin.objects.iter().map(|(id, table)| (*id, table)).collect();
    let (scene, tolerance) = (editor.scene, length_tolerance(editor.scene));
    for moved in moved {
        let Some(object) = scene.get(moved.object) else { continue };
        let owner = scene.data().graph.lineage(moved.object).find_map(|ancestor| tables.get(&ancestor.id()).copied());
        match owner {
            Some(table) if editor.item(table, "count").is_some() => editor.omit(Omission {
                key: Some((table, "count")),
                message: format!("the copies of `{table}` were not saved, as they share one table"),
                help: "give one that is to be moved a table of its own",
            }),
            Some(table) if tables.contains_key(&moved.object) => {
                let above = object.parent().map(|parent| scene.data().graph.world_matrix(parent).matrix3);
                let stretch = above.map_or(1.0, |axes| axes.abs().to_cols_array().into_iter().fold(0.0, f32::max));
                if let Some(position) = moved.position {
                    write_position(editor, table, position, (tolerance / f64::from(stretch)).min(1e3 * tolerance));
                }
                if let Some(rotation) = moved.rotation {
                    write_rotation(editor, table, rotation);
                }
                if let Some(scale) = moved.scale {
                    write_scale(editor, table, scale);
                }
            }
            _ => editor.omit(Omission {
                key: owner.map(|table| (table, if editor.item(table, "scene").is_some() { "scene" } else { "model" })),
                message: format!("the object `{}` was not saved, as it has no table in the file", object.name()),
                help: "only what an `[object.NAME]` or a `[widget.NAME]` stands for can be saved",
            }),
        }
    }
}

/// Tells whether one of `rivals` is given, and so decides a key that is not.
fn is_overruled<'a>(editor: &mut Editor<'a>, table: &'a TableName, key: &str, rivals: &[&'static str]) -> bool {
    let Some(&rival) = rivals.iter().find(|rival| editor.item(table, rival).is_some()) else { return false };
    let message = format!("`{table}.{key}` was not saved, as `{rival}` decides it");
    editor.omit(Omission {
        key: Some((table, rival)),
        message,
        help: "take this key out, to place the object by hand",
    });
    true
}

fn write_position<'a>(editor: &mut Editor<'a>, table: &'a TableName, position: Vec3, tolerance: f64) {
    let said = editor.said(table, "position").unwrap_or([0.0; 3]);
    if let Some(position) = revised(Some(said), position.as_dvec3().into(), tolerance)
        && !is_overruled(editor, table, "position", &["follow", "anchor"])
    {
        editor.set_numbers(table, "position", position.into());
    }
}

fn write_rotation<'a>(editor: &mut Editor<'a>, table: &'a TableName, rotation: Quat) {
    let said = editor.said(table, "rotation").unwrap_or([0.0; 3]);
    if !is_overruled(editor, table, "rotation", &["follow", "facing", "matrix"])
        && let Some(angles) = revised(Some(said), angles_nearest(rotation.as_dquat(), said), DEGREES)
    {
        editor.set_numbers(table, "rotation", angles.into());
    }
}

fn write_scale<'a>(editor: &mut Editor<'a>, table: &'a TableName, scale: Vec3) {
    let (said, tolerance) =
        (editor.said(table, "scale").unwrap_or([1.0; 3]), f64::from(scale.abs().min_element()) * SHARE);
    let Some([x, y, z]) = revised(Some(said), scale.as_dvec3().into(), tolerance) else { return };
    let is_one_number = x == y && y == z && editor.item(table, "scale").and_then(Item::as_list).is_none();
    editor.set_numbers(table, "scale", if is_one_number { x.into() } else { [x, y, z].into() });
}
