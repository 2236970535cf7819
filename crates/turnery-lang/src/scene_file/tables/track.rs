//! `[track.NAME]`.

use std::sync::Arc;

use glam::{DVec3, EulerRot};
use turnery_core::{
    color::Color,
    facade::FacadeMut,
    math::{Glam, Rotation},
    motion::{Interpolation, Keyframe, Playback, Track},
    scene::Curve,
};

use crate::{
    expr::Type,
    scene_file::{
        binding::Resource,
        compile::Context,
        entry::Entry,
        form::Numbers,
        key::{Key, Kind, Words, key, words},
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static TRACK: Section =
    Section::new("track", "Each table holds keyframes, which expressions read as NAME or NAME(seconds).", &[KEYS]);

const INTERPOLATIONS: Words<Interpolation> =
    words!["linear" => Interpolation::Linear, "smooth" => Interpolation::Smooth, "step" => Interpolation::Step];
const PLAYBACKS: Words<Playback> =
    words!["once" => Playback::Once, "loop" => Playback::Loop, "ping-pong" => Playback::PingPong];
const BLENDS: Words<Blend> = words![
    "numbers" => Blend { takes: None, make: |keys, width| keyframes(keys, width, parts) },
    "color" => Blend { takes: Some(Type::Triple), make: |keys, width| keyframes(keys, width, components) },
    "rotation" => Blend { takes: Some(Type::Triple), make: |keys, width| keyframes(keys, width, degrees) },
];

const KEYS: &[Key] = &[
    key(
        "keys",
        Kind::List(&Kind::Keyframe),
        "",
        "The track has these values at these times. All are numbers, or vectors of one size.",
    )
    .required(),
    key(
        "interpolation",
        Kind::Word(INTERPOLATIONS.names),
        "linear",
        "The track moves in this way from one key to the next.",
    ),
    key(
        "playback",
        Kind::Word(PLAYBACKS.names),
        "once",
        "After its last key the track stops, starts again, or runs back.",
    ),
    key(
        "blend",
        Kind::Word(BLENDS.names),
        "numbers",
        "Values blend part by part, as colours in linear light, or as rotations by quaternion.",
    ),
];

/// What a track's values are taken for.
#[derive(Clone, Copy)]
struct Blend {
    /// Their type, unless any will do.
    takes: Option<Type>,
    /// From the track's keys, and how many numbers each value has.
    make: fn(Numbers, usize) -> Option<Arc<dyn Curve>>,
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
    let interpolation = INTERPOLATIONS.chosen(numbers.of("interpolation"));
    let playback = PLAYBACKS.chosen(numbers.of("playback"));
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

fn parts(vector: [f32; 3]) -> [f64; 3] {
    vector.map(f64::from)
}

fn components(color: Color) -> [f64; 3] {
    color.to_rgb().map(f64::from)
}

impl Loading<'_> {
    pub(super) fn define_track(&mut self, entry: &Entry) {
        let wanted = entry.text("blend").and_then(|(word, _)| BLENDS.named(word)?.takes);
        let keys: Vec<_> = KEYS.iter().map(|key| key.name).collect();
        let Some(form) = self.form(entry, &keys, Context { wanted, ..Context::default() }) else { return };
        let width = form.kind.width();
        let index = self.declare_curve(entry.name, width, true);
        self.bind(Some(form), &[Resource::Curve(index)], move |scene, form| {
            if let Some(curve) = form.run(0).and_then(|keys| (BLENDS.chosen(keys.of("blend")).make)(keys, width)) {
                scene.data_mut().curves[index].curve = Some(curve);
            }
        });
    }
}
