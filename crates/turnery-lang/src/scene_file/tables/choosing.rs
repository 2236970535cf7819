//! Keys that take one of some names, and that a choice can set: `mapping` and `animation`.

use turnery_core::{
    facade::{Facade, FacadeMut},
    widget::WidgetKind,
};
use turnery_format::model::Model;

use super::material::{MAPPINGS, ParamsCache, each_surface, model_root};
use crate::{
    expr::Input,
    scene_file::{entry::Entry, form::Form, key::index_of_word, loading::Loading, node::Node},
};

/// What a key's number stands for: the meaning of each of a choice's options, or else itself.
struct Meanings(Option<Vec<usize>>);

impl Meanings {
    fn of(&self, numbers: &[f64]) -> usize {
        let index = numbers[0] as usize;
        self.0.as_ref().and_then(|meanings| meanings.get(index).copied()).unwrap_or(index)
    }
}

impl Loading<'_> {
    /// A key that is just the name of a choice goes by the words of its options, if `find` knows them all.
    fn meanings(&self, text: &str, form: &Form, find: impl Fn(&str) -> Option<usize>) -> Meanings {
        let is_bare_name = text.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let values = &self.scene.data().values;
        let is_read =
            |name| values.find(name).is_some_and(|id| form.program.inputs().any(|it| *it == Input::Value(id)));
        let choice = self.scene.widgets().find(|widget| is_bare_name && is_read(widget.name()));
        Meanings(match choice.map(|choice| choice.kind()) {
            Some(WidgetKind::Choice { options }) => options.iter().map(|option| find(option)).collect(),
            _ => None,
        })
    }

    pub(super) fn bind_mapping(&mut self, entry: &Entry, node: Node) {
        let Some(form) = entry.has("mapping").then(|| self.form(entry, &["mapping"], node.context())).flatten() else {
            return;
        };
        let text = entry.text("mapping").map_or("", |(text, _)| text);
        let meanings = self.meanings(text, &form, |option| index_of_word(MAPPINGS.names, &option.to_lowercase()));
        let has_model = entry.has("model");
        self.bind(Some(form), &[], move |scene, form| {
            let mut cache = ParamsCache::default();
            node.each(scene, form, |scene, id, numbers| {
                let index = meanings.of(numbers.all);
                each_surface(scene, id, has_model, |object| {
                    cache.edit(object.material.data_mut(), index as u64, |params| {
                        params.mapping = MAPPINGS.meanings[index]
                    });
                });
            });
        });
    }

    /// The model, playing the animation that a table names. If the key is an expression instead, it is bound.
    pub(super) fn choose_animation(&mut self, entry: &Entry, node: Node, model: Model) -> Option<Model> {
        let Some(item) = entry.item("animation") else { return Some(model) };
        let text = item.as_text().map(str::to_owned).or(item.as_number().map(|number| number.to_string()));
        let text = text.unwrap_or_default();
        let (named, reported) = (model.with_animation(&text), self.problems.len());
        if named.is_ok() || model.data().rig.clips.is_empty() {
            return self.asset(named, &item.place);
        }
        let Some(form) = self.form(entry, &["animation"], node.context()).filter(|form| !form.is_constant()) else {
            // Words that are no expression are more likely a mistyped name.
            if self.problems.len() == reported || !text.contains(['(', '=', '<', '>', '*', '+']) {
                self.problems.truncate(reported);
                self.asset(named, &item.place);
            }
            return None;
        };
        let clips = &model.data().rig.clips;
        let find = |option: &str| clips.iter().position(|clip| clip.name.to_lowercase() == option.to_lowercase());
        let (meanings, last) = (self.meanings(&text, &form, find), clips.len() - 1);
        self.bind(Some(form), &[], move |scene, form| {
            node.each(scene, form, |scene, id, numbers| {
                if let Some(root) = model_root(scene, id) {
                    scene.data_mut().chosen_animations.insert(root, meanings.of(numbers.all).min(last));
                }
            });
        });
        Some(model)
    }
}
