//! An object's `paint`.

use std::hash::BuildHasher;

use turnery_core::{error::ErrorKind, facade::FacadeMut, material::Paint};

use super::material::{ParamsCache, each_surface};
use crate::{
    diagnostic::Problem,
    expr::Painting,
    scene_file::{
        entry::Entry,
        key::{Implies, Key, Kind, key},
        loading::Loading,
        node::Node,
    },
};

pub(super) const PAINT: Key = key(
    "paint",
    Kind::Color,
    "",
    "Each pixel of its triangles has this colour, which can read `x`, `y`, `z`, `u`, `v`, `normal`, `eye`, `light` and \
     `lit` there.",
)
.of(&Paint::PLACE)
.without(&["color"])
.implying(Implies::White);

impl Loading<'_> {
    pub(super) fn bind_paint(&mut self, entry: &Entry, node: Node) {
        let Some(form) = entry.has("paint").then(|| self.form(entry, &["paint"], node.context())).flatten() else {
            return;
        };
        let painting = match Painting::new(&form.program) {
            Ok(painting) => painting,
            Err(why) => return self.problems.push(Problem::new(form.label("paint").1, format!("`paint` {why}"))),
        };
        let has_model = entry.has("model");
        self.bind(Some(form), &[], move |scene, form| {
            let mut cache = ParamsCache::default();
            for index in 0..node.count(scene) {
                let paint = match form.run(index).is_some().then(|| painting.paint(&form.program)) {
                    Some(Ok(paint)) => paint,
                    Some(Err(why)) => return form.refuse("paint", ErrorKind::TooLarge, &why),
                    None => return,
                };
                let edit_key = rustc_hash::FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u32>(&paint.uniforms));
                each_surface(scene, node.instance(scene, index), has_model, |object| {
                    cache.edit(object.material.data_mut(), edit_key, |params| params.paint = Some(paint.clone()));
                });
            }
        });
    }
}
