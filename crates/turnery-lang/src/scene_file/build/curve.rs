//! Paths and tracks, and what follows a path.

use std::{any::Any, sync::Arc};

use glam::{DVec3, EulerRot};
use turnery_core::{
    color::Color,
    curve::{Knots, Spline, SplineData},
    facade::{Facade, FacadeMut},
    math::{Glam, Rotation},
    mesh::Mesh,
    motion::{Interpolation, Keyframe, Playback, Track},
    scene::{Curve, NamedCurve, Scene},
};

use super::all_keys;
use crate::{
    diagnostic::Problem,
    expr::Type,
    scene_file::{
        Loading,
        binding::Resource,
        compile::Context,
        document::Entry,
        form::Numbers,
        keys::{chosen, truth},
    },
};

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

/// A track, whose values expressions see as three numbers.
struct Keyframes<T> {
    track: Track<T>,
    numbers_of: fn(T) -> [f64; 3],
    end: f64,
}

impl<T: Keyframe> Curve for Keyframes<T> {
    fn sample(&self, at: f64) -> [f64; 3] {
        (self.numbers_of)(self.track.sample(at))
    }

    fn slope(&self, at: f64) -> [f64; 3] {
        // A track holds single precision, which a shorter step would drown in.
        const STEP: f64 = 1e-3;
        ((DVec3::from(self.sample(at + STEP)) - DVec3::from(self.sample(at - STEP))) / (2.0 * STEP)).into()
    }

    fn has_ended(&self, at: f64) -> bool {
        at >= self.end
    }
}

fn keyframes<T: Keyframe + From<[f32; 3]>>(
    numbers: Numbers,
    width: usize,
    numbers_of: fn(T) -> [f64; 3],
) -> Option<Arc<dyn Curve>> {
    let keys = || numbers.of("keys").chunks(1 + width);
    let value = |key: &[f64]| std::array::from_fn(|part| key.get(1 + part).map_or(0.0, |&number| number as f32)).into();
    let interpolation =
        chosen(numbers.of("interpolation"), &[Interpolation::Linear, Interpolation::Smooth, Interpolation::Step]);
    let playback = chosen(numbers.of("playback"), &[Playback::Once, Playback::Loop, Playback::PingPong]);
    let track =
        Track::new(keys().map(|key| (key[0], value(key)))).ok()?.interpolation(interpolation).playback(playback);
    let end =
        if playback == Playback::Once { keys().map(|key| key[0]).fold(f64::MIN, f64::max) } else { f64::INFINITY };
    Some(Arc::new(Keyframes { track, numbers_of, end }))
}

/// The angles that the `rotation` key turns back into this rotation.
fn degrees(rotation: Rotation) -> [f64; 3] {
    let (z, y, x) = rotation.glam().as_dquat().normalize().to_euler(EulerRot::ZYX);
    [x, y, z].map(f64::to_degrees)
}

impl Loading<'_> {
    fn declare_curve(&mut self, name: &str, width: usize, is_track: bool) -> usize {
        self.names.broken.remove(name);
        let curves = &mut self.scene.data_mut().curves;
        curves.push(NamedCurve { name: name.to_owned(), width, is_track, curve: None });
        curves.len() - 1
    }

    /// Paths are declared before any track, so that each has the index of its table.
    pub(super) fn declare_path(&mut self, entry: &Entry) {
        self.declare_curve(entry.name, 3, false);
    }

    pub(super) fn define_path(&mut self, index: usize, entry: &Entry) {
        let form = self.form(entry, &["keys", "closed", "knots", "constant_speed"], Context::default());
        self.bind(form, &[Resource::Curve(index)], move |scene, form| {
            let Some(numbers) = form.run(0) else { return };
            let keys = numbers.of("keys").chunks(3).map(DVec3::from_slice);
            let knots = chosen(numbers.of("knots"), &[Knots::Centripetal, Knots::Uniform, Knots::Chordal]);
            let spline = SplineData::new(keys, truth(numbers.of("closed")), knots, truth(numbers.of("constant_speed")));
            scene.data_mut().curves[index].curve = Some(Arc::new(Path(Spline::from_data(spline))));
        });
        if entry.has("show") {
            let form = self.form(entry, &["show"], Context { path: Some(index), ..Context::default() });
            let picture = self.scene.add(&Spline::new([[0.0; 3]])).set_name(entry.name).set_visible(false).id();
            self.bind(form, &[], move |scene, form| {
                let shown = spline(scene, index).filter(|_| form.run(0).is_some_and(|numbers| truth(numbers.all)));
                if let Some(picture) = scene.get_mut(picture) {
                    shown.iter().for_each(|spline| _ = picture.set_mesh(Mesh::from(spline)));
                    picture.set_visible(shown.is_some());
                }
            });
        }
    }

    pub(super) fn define_track(&mut self, entry: &Entry) {
        let is_blended = entry.text("blend").is_some_and(|(word, _)| word != "numbers");
        let context = Context { wanted: is_blended.then_some(Type::Triple), ..Context::default() };
        let Some(form) = self.form(entry, &all_keys(entry), context) else { return };
        let width = form.kind.width();
        let index = self.declare_curve(entry.name, width, true);
        self.bind(Some(form), &[Resource::Curve(index)], move |scene, form| {
            let Some(numbers) = form.run(0) else { return };
            let curve = match numbers.of("blend")[0] as usize {
                0 => keyframes(numbers, width, |parts: [f32; 3]| parts.map(f64::from)),
                1 => keyframes(numbers, width, |color: Color| color.to_rgb().map(f64::from)),
                _ => keyframes(numbers, width, degrees),
            };
            curve.into_iter().for_each(|curve| scene.data_mut().curves[index].curve = Some(curve));
        });
    }

    /// The index of the path that a key names, if it is given.
    pub(super) fn path_named(&mut self, entry: &Entry, key: &str) -> Option<usize> {
        let (name, span) = entry.text(key)?;
        let paths =
            || self.scene.data().curves.iter().take_while(|curve| !curve.is_track).map(|curve| curve.name.as_str());
        let index = paths().position(|path| path == name);
        if index.is_none() {
            let problem = Problem::new(span, format!("there is no path named `{name}`")).suggest(name, paths());
            self.problems.push(problem.or_help(format!("add a table `[path.{name}]` with its `keys`")));
        }
        index
    }
}
