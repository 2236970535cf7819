//! Widgets, and the values that change only when they are set.

use turnery_core::{
    facade::Facade,
    scene::{Value, ValueId},
};

use super::editor::Editor;
use crate::{
    document::Item,
    scene_file::origin::{Origin, SavedValue},
};

/// Returns the values that now have a new start.
pub(super) fn write<'a>(editor: &mut Editor<'a>, origin: &'a Origin) -> Vec<(ValueId, Value)> {
    let (values, mut starts) = (&editor.scene.data().values, Vec::new());
    let scene = editor.scene.data();
    // What a slide has set, or a slider has played its way to, is no start that the user chose.
    let is_chosen = |id: ValueId| !scene.is_set_by_slides(id) && !scene.changes_by_itself(id);
    for saved in origin.values.iter().filter(|it| values.get(it.id) != values.initial(it.id) && is_chosen(it.id)) {
        let value = values.get(saved.id);
        if let Some(option) = as_option(editor, saved, value) {
            editor.set(&saved.table, saved.key.name, option);
        } else if !editor.set_numbers(&saved.table, saved.key.name, value.into()) {
            continue;
        }
        starts.push((saved.id, value));
    }
    starts
}

/// What to write for a key that now names one of a list of options by its words, and so is no expression.
fn as_option(editor: &Editor, saved: &SavedValue, value: Value) -> Option<Item> {
    let options = editor.item(&saved.table, saved.key.indexes)?.as_list()?;
    let (Value::Number(index), true) = (value, options.contains(editor.item(&saved.table, saved.key.name)?)) else {
        return None;
    };
    let (earlier, rest) = options.split_at_checked(index as usize)?;
    // Words that an earlier option has too would mean that one.
    Some(rest.first().filter(|words| !earlier.contains(words)).cloned().unwrap_or(index.into()))
}
