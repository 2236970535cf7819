//! The last pass: turns each table into part of the scene.

use std::path::Path;

use rustc_hash::FxHashMap;
use turnery_core::{facade::FacadeMut, scene::Scene};
use turnery_format::assets::Assets;

use super::{
    budget::Budget,
    entry::Entries,
    loading::Loading,
    origin::Origin,
    tables::{CAMERA, INSPECT, LIGHT, OBJECT, PATH, POINTS, TOP, TRACK, VALUE, WIDGET},
};
use crate::{diagnostic::Problem, document::Document};

/// `problems` are those of the earlier passes.
pub(super) fn instantiate(
    document: &Document,
    file: &Entries,
    assets: &dyn Assets,
    budget: Budget,
    problems: Vec<Problem>,
) -> Result<Scene, Vec<Problem>> {
    let mut loading = Loading::new(Origin::new(document.clone(), CAMERA.name), assets, budget, problems);
    loading.scene.data_mut().title =
        Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy().into();
    loading.build(file);
    if loading.origin.objects.is_empty()
        && loading.origin.point_lists.is_empty()
        && !file.of(&PATH).any(|path| path.has("show"))
    {
        let empty = Problem::new(document.start(), "the scene has nothing to show");
        loading.warnings.push(empty.help("add a line `[object.ball]`, and under it `shape = \"sphere\"`"));
    }
    loading.start()
}

impl Loading<'_> {
    /// First gives every name its meaning, and then compiles the keys that may read any of them.
    fn build(&mut self, file: &Entries) {
        file.of(&TOP).for_each(|top| self.read_up(top));
        self.read_fonts(file);
        self.reserve_names(file);
        let nodes = self.grow_tree(file);
        file.of(&POINTS).for_each(|list| self.declare_points(list));
        file.of(&PATH).for_each(|path| self.declare_path(path));
        self.define_values(file);
        file.of(&PATH).enumerate().for_each(|(index, path)| self.define_path(index, path));
        file.of(&POINTS).enumerate().for_each(|(index, list)| self.bind_points(index, list));
        for (entry, node) in nodes {
            if *entry.section == OBJECT {
                self.fill_object(entry, node);
            }
            self.bind_node_keys(entry, node);
        }
        file.of(&LIGHT).enumerate().for_each(|(index, light)| self.add_light(index, light));
        file.of(&TOP).for_each(|top| self.read_top(top));
        file.of(&TOP).chain(file.of(&CAMERA)).chain(file.of(&INSPECT)).for_each(|entry| self.bind_scene_keys(entry));
        file.of(&CAMERA).for_each(|camera| self.bind_camera(camera));
    }

    /// Counts each name as broken until it is defined, so that one that fails is not also reported at each use.
    fn reserve_names(&mut self, file: &Entries) {
        let mut taken = FxHashMap::default();
        for entry in [&WIDGET, &VALUE, &TRACK, &PATH, &POINTS].into_iter().flat_map(|section| file.of(section)) {
            let section = entry.section.name;
            if let Some(first) = taken.insert(entry.name, entry) {
                let message = format!("`{}` names both a {} and a {section}", entry.name, first.section.name);
                self.problems.push(Problem::new(entry.place.clone(), message).also(first.place.clone(), "also here"));
            } else if entry.name.is_empty() {
                self.problems.push(Problem::new(entry.place.clone(), format!("a {section} needs a name")));
            }
        }
        self.names.broken = taken.into_keys().map(str::to_owned).collect();
    }
}
