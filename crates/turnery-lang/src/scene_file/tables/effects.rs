//! Binds each key that acts by itself, through its [`Effect`].

use std::hash::BuildHasher;

use turnery_core::facade::FacadeMut;

use super::material::{ParamsCache, each_surface};
use crate::scene_file::{
    binding::Resource,
    compile::Context,
    entry::Entry,
    key::{Effect, Key, Sets},
    loading::Loading,
    node::Node,
};

fn writes(key: &Key, node: Node) -> Option<Resource> {
    Some(match key.sets? {
        Sets::Position => Resource::Position(node.id),
        Sets::Pose => Resource::Pose(node.id),
    })
}

impl Loading<'_> {
    pub(in crate::scene_file) fn bind_scene_keys(&mut self, entry: &Entry) {
        for key in entry.fields.iter().map(|field| field.key) {
            let Effect::Scene(set) = key.effect else { continue };
            let form = self.form(entry, &[key.name], Context::default());
            self.bind(form, &[], move |scene, form| {
                if let Some(numbers) = form.run(0) {
                    set(scene, numbers.all);
                }
            });
        }
    }

    pub(in crate::scene_file) fn bind_node_keys(&mut self, entry: &Entry, node: Node) {
        let has_model = entry.has("model");
        for key in entry.fields.iter().map(|field| field.key) {
            // A `matrix` is applied together with the keys that it follows.
            let is_joint = entry.has("matrix") && key.sets == Some(Sets::Pose);
            if matches!(key.effect, Effect::Joint | Effect::Map(_)) || is_joint || entry.is_only_a_value() {
                continue;
            }
            let (writes, form) = (writes(key, node), self.form(entry, &[key.name], node.context()));
            match key.effect {
                Effect::Object(set) => {
                    self.bind(form, writes.as_slice(), move |scene, form| {
                        node.each(scene, form, |scene, id, numbers| set(scene[id].data_mut(), numbers.all));
                    });
                }
                Effect::Surface(set) => {
                    self.bind(form, writes.as_slice(), move |scene, form| {
                        node.each(scene, form, |scene, id, numbers| {
                            each_surface(scene, id, has_model, |object| set(object, numbers.all));
                        });
                    });
                }
                Effect::Material(set) => {
                    self.bind(form, writes.as_slice(), move |scene, form| {
                        let mut cache = ParamsCache::default();
                        node.each(scene, form, |scene, id, numbers| {
                            let bits = bytemuck::cast_slice::<_, u64>(numbers.of(key.name));
                            let edit_key = rustc_hash::FxBuildHasher.hash_one(bits);
                            each_surface(scene, id, has_model, |object| {
                                cache.edit(object.material.data_mut(), edit_key, |params| set(params, numbers.all));
                            });
                        });
                    });
                }
                Effect::Joint | Effect::Map(_) | Effect::Scene(_) | Effect::Light(_) => {}
            }
        }
    }
}
