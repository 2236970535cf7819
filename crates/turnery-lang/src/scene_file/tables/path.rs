//! `[path.NAME]`, and finding a path for what follows it.

use std::{any::Any, sync::Arc};

use glam::DVec3;
use turnery_core::{
    curve::{Knots, Spline, SplineData},
    facade::{Facade, FacadeMut},
    mesh::Mesh,
    scene::{Curve, NamedCurve, Scene},
    widget::MAX_POINTS,
};

use crate::{
    diagnostic::Problem,
    scene_file::{
        binding::Resource,
        budget::{MeshSize, object_price},
        compile::Context,
        entry::Entry,
        key::{Key, Kind::*, Words, key, truth, words},
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static PATH: Section =
    Section::new("path", "Each table is a Catmull-Rom spline, which expressions call as NAME(u).", &[KEYS]);

const KNOTS: Words<Knots> =
    words!["centripetal" => Knots::Centripetal, "uniform" => Knots::Uniform, "chordal" => Knots::Chordal];

const KEYS: &[Key] = &[
    key("keys", List(&Vector), "", "The path passes through these points.").required(),
    key("closed", Bool, "false", "The path is a loop, around which `u` wraps."),
    key(
        "knots",
        Word(KNOTS.names),
        "centripetal",
        "This spacing of knots decides how the path bends between uneven keys.",
    ),
    key("constant_speed", Bool, "false", "The parameter `u` is a share of the path's length, rather than of its keys."),
    key("show", Bool, "false", "The path's keys and its curve are drawn."),
];

/// For the tables that can `follow` a path.
pub(super) const ALONG: Key =
    key("along", Number, "time / 10", "It is this far along the path that it follows, from 0 to 1.").with("follow");

struct Path(Spline);

impl Curve for Path {
    fn sample(&self, at: f64) -> [f64; 3] {
        self.0.data().sample(at).0.into()
    }

    fn slope(&self, at: f64) -> [f64; 3] {
        self.0.data().sample(at).1.into()
    }

    fn has_ended(&self, at: f64) -> bool {
        !self.0.data().is_closed() && at >= 1.0
    }
}

/// The scene's path with this index, once its keys are known.
pub(super) fn spline(scene: &Scene, index: usize) -> Option<Spline> {
    let curve: &dyn Any = scene.data().curves[index].curve.as_deref()?;
    curve.downcast_ref().map(|Path(spline)| spline.clone())
}

impl Loading<'_> {
    pub(super) fn declare_curve(&mut self, name: &str, width: usize, is_track: bool) -> usize {
        self.names.broken.remove(name);
        let curves = &mut self.scene.data_mut().curves;
        curves.push(NamedCurve { name: name.to_owned(), width, is_track, curve: None });
        curves.len() - 1
    }

    pub(in crate::scene_file) fn declare_path(&mut self, entry: &Entry) -> usize {
        self.declare_curve(entry.name, 3, false)
    }

    pub(in crate::scene_file) fn define_path(&mut self, index: usize, entry: &Entry) {
        let form = self.form(entry, &["keys", "closed", "knots", "constant_speed"], Context::default());
        self.bind(form, &[Resource::Curve(index)], move |scene, form| {
            let Some(numbers) = form.run(0) else { return };
            let keys = numbers.of("keys").chunks(3).map(DVec3::from_slice);
            let knots = KNOTS.chosen(numbers.of("knots"));
            let spline = SplineData::new(keys, truth(numbers.of("closed")), knots, truth(numbers.of("constant_speed")));
            if let Some(list) = numbers.list("keys") {
                let list = &mut scene.data_mut().controls.points[list.index];
                (list.is_smooth, list.is_closed) = (true, spline.is_closed());
            }
            scene.data_mut().curves[index].curve = Some(Arc::new(Path(Spline::from_data(spline))));
        });
        if entry.has("show") {
            self.show_path(index, entry);
        }
    }

    fn show_path(&mut self, index: usize, entry: &Entry) {
        let form = self.form(entry, &["show"], Context { path: Some(index), ..Context::default() });
        let picture = self.scene.add(&Spline::new([[0.0; 3]])).set_name(entry.name).set_visible(false).id();
        let part = entry.home.part().and_then(|part| self.names.objects.get(part).copied());
        self.scene.reparent(picture, part).expect("a new object is nobody's ancestor");
        // A key has a dot, and 32 lines to the next, or as few as 2 on a long path.
        let keys = if entry.text("keys").is_some() { MAX_POINTS } else { entry.list("keys").len() } as u64;
        let parts = keys + (32 * keys).min(8192).max(2 * keys);
        self.charge(entry, object_price(entry.name) + MeshSize { vertices: parts, elements: parts }.bytes(false));
        self.bind(form, &[], move |scene, form| {
            let shown = spline(scene, index)
                .filter(|spline| spline.keys().len() > 0)
                .filter(|_| form.run(0).is_some_and(|numbers| truth(numbers.all)));
            let Some(picture) = scene.get_mut(picture) else { return };
            if let Some(spline) = &shown {
                picture.set_mesh(Mesh::from(spline));
            }
            picture.set_visible(shown.is_some());
        });
    }

    /// The index of the path that a key names, if it is given.
    pub(super) fn path_named(&mut self, entry: &Entry, key: &str) -> Option<usize> {
        let (name, place) = entry.text(key)?;
        let (curves, full_name) = (&self.scene.data().curves, entry.home.full_name(name));
        let paths = || entry.home.own(curves.iter().filter(|curve| !curve.is_track).map(|curve| curve.name.as_str()));
        let index = curves.iter().position(|curve| !curve.is_track && curve.name == full_name);
        if index.is_none() {
            let problem =
                Problem::new(place.clone(), format!("there is no path named `{name}`")).suggest(name, paths());
            self.problems.push(problem.or_help(format!("add a table `[path.{name}]` with its `keys`")));
        }
        index
    }
}
