//! Point lists.

use turnery_core::{facade::Facade, widget::Contents};

use super::editor::Editor;
use crate::{
    document::{Item, Table},
    scene_file::origin::Origin,
};

/// Returns the index of each list that now has a new start, with that start.
pub(super) fn write<'a>(editor: &mut Editor<'a>, origin: &'a Origin) -> Vec<(usize, Contents)> {
    let (lists, mut starts) = (&editor.scene.data().controls.points, Vec::new());
    for (index, table) in origin.point_lists.iter().enumerate() {
        let (list, Contents { positions, columns, .. }) = (&lists[index], &lists[index].contents);
        if *positions != list.start.positions {
            let said = editor.item(table, "start").and_then(Item::as_list).unwrap_or_default();
            let had_triples = said.iter().any(|point| point.as_list().is_some_and(|parts| parts.len() == 3));
            let width = if had_triples || positions.iter().any(|point| point.z != 0.0) { 3 } else { 2 };
            let points: Vec<_> = positions.iter().map(|point| point.to_array()[..width].to_vec()).collect();
            if !editor.set_numbers(table, "start", points.into()) {
                continue;
            }
        }
        if *columns != list.start.columns {
            let tables = list.kept.iter().zip(columns).map(|(kept, numbers)| {
                let mut table = Table::new();
                table.set("widget", kept.name.as_str());
                if !numbers.is_empty() {
                    table.set("start", numbers.to_vec());
                }
                table
            });
            editor.set(table, "keep", tables.collect::<Vec<_>>().into());
        }
        starts.push((index, list.contents.clone()));
    }
    starts
}
