//! The last pass: turns each table into part of the scene.

use std::{path::Path, sync::Arc};

use rustc_hash::FxHashMap;
use turnery_core::{facade::FacadeMut, scene::Scene};
use turnery_format::assets::Assets;

use super::{
    budget::Budget,
    check::check,
    entry::{Entries, Entry},
    expand::Expansion,
    library::Library,
    loading::Loading,
    origin::Origin,
    tables::{AXES, CAMERA, INSPECT, LIGHT, NOTE, OBJECT, PATH, PLOT, POINTS, SLIDE, TOP, TRACK, VALUE, WIDGET},
};
use crate::{diagnostic::Problem, document::Document};

pub(super) fn instantiate(document: &Document, assets: &dyn Assets, budget: Budget) -> Result<Scene, Vec<Problem>> {
    let mut loading = Loading::new(Scene::new(), Origin::new(document.clone(), CAMERA.name), assets, budget);
    let library = Arc::new(Library::read(document, assets, &mut loading.problems));
    loading.parts.library = library.clone();
    let mut expansion = Expansion::new(&library, &mut loading.parts.tables, &mut loading.problems);
    expansion.add_scene(document);
    let tables = expansion.tables;
    let file = &check(&tables, &mut loading.problems);
    loading.scene.data_mut().title =
        Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy().into();
    super::escapes::warn_of_lost_commands(document.root(), &mut loading.warnings);
    loading.build(file);
    if loading.origin.objects.is_empty()
        && loading.origin.point_lists.is_empty()
        && [&AXES, &NOTE, &PLOT].into_iter().all(|section| file.of(section).next().is_none())
        && !file.of(&PATH).any(|path| path.has("show"))
    {
        let empty = Problem::new(document.start(), "the scene has nothing to show");
        loading.warnings.push(empty.help("add a line `[object.ball]`, and under it `shape = \"sphere\"`"));
    }
    loading.start()
}

impl Loading<'_> {
    /// First gives every name its meaning, and then compiles the keys that may read any of them.
    pub(super) fn build(&mut self, file: &Entries) {
        let top = file.of(&TOP).find(|top| top.home.part().is_none());
        top.into_iter().for_each(|top| self.read_up(top));
        self.read_fonts(top, file);
        self.reserve_names(file);
        self.declare_slides(file);
        let nodes = self.grow_tree(file);
        file.of(&POINTS).for_each(|list| self.declare_points(list));
        let paths: Vec<_> = file.of(&PATH).map(|path| (self.declare_path(path), path)).collect();
        self.define_values(file);
        paths.into_iter().for_each(|(index, path)| self.define_path(index, path));
        file.of(&POINTS).for_each(|list| self.bind_points(list));
        for (entry, node) in nodes {
            if *entry.section == OBJECT {
                self.fill_object(entry, node);
            } else {
                self.fit_widget_to_part(entry, node);
                self.bind_wording(entry, node);
            }
            self.bind_node_keys(entry, node);
            self.bind_parts(entry, node);
        }
        file.of(&NOTE).for_each(|note| self.add_note(note));
        file.of(&PLOT).for_each(|plot| self.add_plot(plot));
        file.of(&AXES).for_each(|axes| self.add_axes(axes, file.of(&CAMERA).next()));
        file.of(&SLIDE).enumerate().for_each(|(index, slide)| self.define_slide(index, slide));
        file.of(&LIGHT).enumerate().for_each(|(index, light)| self.add_light(index, light));
        top.into_iter().for_each(|top| self.read_top(top));
        top.into_iter().chain(file.of(&CAMERA)).chain(file.of(&INSPECT)).for_each(|entry| self.bind_scene_keys(entry));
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
        self.names.broken.extend(taken.into_keys().map(str::to_owned));
        self.names.lights.extend(file.of(&LIGHT).map(|light| light.name.to_owned()));
        let is_unread = |entry: &&Entry| {
            entry
                .text("scene")
                .is_some_and(|(name, _)| self.parts.library.get(&entry.home.path_of_part(name)).is_none())
        };
        self.names.broken.extend(file.of(&OBJECT).filter(is_unread).map(|part| part.name.to_owned()));
    }
}
