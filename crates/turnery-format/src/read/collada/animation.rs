//! COLLADA's animation of nodes. Each of its curves moves some numbers of one step of a node's transform.

use std::collections::BTreeMap;

use glam::Quat;
use rustc_hash::FxHashMap;

use super::{
    Document, Table,
    transform::{product, steps_of},
};
use crate::{
    model::{Channel, Clip, Interpolation, Property},
    read::{text::Parsed, xml::Element},
    transform::Transform,
};

/// An angle's curve is sampled this often between two keys, as a rotation alone cannot tell whole turns.
const TURN_SAMPLES: usize = 8;
/// In all clips together.
const MOST_KEYS: usize = 20_000_000;

/// Its keys are joined by straight lines.
struct Curve<'a> {
    /// The `sid` of its step, and the first of that step's numbers that it sets.
    step: &'a str,
    first: usize,
    times: Vec<f64>,
    values: Table,
}

impl<'a> Curve<'a> {
    fn read(document: &Document<'a>, channel: &'a Element<'a>, address: &'a str) -> Parsed<Self> {
        let sampler = document.follow(channel, "source", "sampler")?;
        let (step, member) = address.split_at(address.find(['.', '(']).unwrap_or(address.len()));
        let subscripts: Vec<usize> = member.split(['(', ')']).filter_map(|digits| digits.parse().ok()).collect();
        let first = match (member, &subscripts[..]) {
            (".Y", _) => 1,
            (".Z", _) => 2,
            (".ANGLE", _) => 3,
            (_, &[index]) => index,
            (_, &[column, row]) => row.min(4) * 4 + column.min(16),
            _ => 0,
        };
        let (times, values) =
            (Table::of(document.input(sampler, "INPUT")?, 1)?.numbers, document.input(sampler, "OUTPUT")?);
        let values = Table::of(values, 1)?;
        let is_sound = times.is_sorted() && times.iter().chain(&values.numbers).all(|it| (*it as f32).is_finite());
        if !is_sound || values.len() < times.len() {
            return Err(sampler.fault("it needs rising times, and a finite value for each"));
        }
        Ok(Self { step, first, times, values })
    }

    fn apply(&self, time: f64, numbers: &mut [f64]) {
        let next = self.times.partition_point(|&key| key <= time).min(self.times.len() - 1);
        let last = next.saturating_sub(1);
        let span = self.times[next] - self.times[last];
        let share = if span > 0.0 { ((time - self.times[last]) / span).clamp(0.0, 1.0) } else { 1.0 };
        let [from, to] = [last, next].map(|key| self.values.item(key).unwrap_or_default());
        for (number, (from, to)) in numbers.iter_mut().skip(self.first).zip(from.iter().zip(to)) {
            *number = from + (to - from) * share;
        }
    }
}

/// The file's clips, or all its animation as one. `placed` has each node with its index in the model.
pub(super) fn clips<'a>(document: &Document<'a>, placed: &[(&'a Element<'a>, usize)]) -> Parsed<Vec<Clip>> {
    let named = document.root.all("library_animation_clips").flat_map(|library| library.all("animation_clip"));
    let mut plans = Vec::new();
    for clip in named {
        let animations = clip.all("instance_animation").filter_map(|it| document.find("animation", it.get("url")?));
        let span = [clip.number("start")?.unwrap_or(0.0), clip.number("end")?.unwrap_or(f64::INFINITY)];
        plans.push((clip.get("name").or(clip.get("id")).unwrap_or_default(), animations.collect(), span));
    }
    if plans.is_empty() {
        plans.push(("", Vec::from_iter(document.root.all("library_animations")), [0.0, f64::INFINITY]));
    }
    let (mut clips, mut budget) = (Vec::new(), MOST_KEYS);
    for (name, animations, span) in plans {
        let mut curves = FxHashMap::<&str, Vec<Curve>>::default();
        for channel in animations.into_iter().flat_map(Element::family).filter(|it| it.name == "channel") {
            let target = channel.need("target")?.split_once('/').filter(|(id, _)| document.find("node", id).is_some());
            if let Some((id, address)) = target {
                let curve = Curve::read(document, channel, address)?;
                spend(&mut budget, curve.values.numbers.len() / 16 + 1, channel)?;
                curves.entry(id).or_default().extend(Some(curve).filter(|curve| !curve.times.is_empty()));
            }
        }
        let mut channels = Vec::new();
        for &(element, node) in placed {
            if let Some(curves) = element.get("id").and_then(|id| curves.get(id)) {
                channels.extend(bake(element, node, curves, span, &mut budget)?);
            }
        }
        clips.extend((!channels.is_empty()).then(|| Clip { name: name.to_owned(), channels }));
    }
    Ok(clips)
}

fn spend(budget: &mut usize, keys: usize, place: &Element) -> Parsed {
    let left = budget.checked_sub(keys);
    left.map(|left| *budget = left)
        .ok_or_else(|| place.fault(format_args!("the animation has more than {MOST_KEYS} keys")))
}

/// A node's position, rotation and scale at each key of any of its curves, from the first to the last of `span`.
fn bake<'a>(
    element: &'a Element<'a>,
    node: usize,
    curves: &[Curve],
    span: [f64; 2],
    budget: &mut usize,
) -> Parsed<Vec<Channel>> {
    let mut steps = steps_of(element)?;
    let step_of = |curve: &Curve| steps.iter().position(|step| step.element.get("sid") == Some(curve.step));
    let curves: Vec<_> = curves.iter().filter_map(|curve| Some((step_of(curve)?, curve))).collect();
    let mut moments = BTreeMap::new();
    for &(step, curve) in &curves {
        let samples = if steps[step].element.name == "rotate" { TURN_SAMPLES } else { 1 };
        let between = curve.times.array_windows().flat_map(|&[from, to]| {
            (1..samples).map(move |sample| from + (to - from) * sample as f64 / samples as f64)
        });
        for time in curve.times.iter().copied().chain(between).map(|time| time.max(span[0]).min(span[1])) {
            moments.insert((((time - span[0]) as f32).max(0.0) + 0.0).to_bits(), time);
        }
    }
    spend(budget, moments.len().saturating_mul(1 + (curves.len() + steps.len()) / 16), element)?;
    let (mut values, mut last): ([Vec<f32>; 3], _) = (Default::default(), Quat::IDENTITY);
    for &time in moments.values() {
        curves.iter().for_each(|&(step, curve)| curve.apply(time, &mut steps[step].numbers));
        let Transform { translation, rotation, scale, first } = Transform::from_matrix(product(&steps));
        // A shear that moves cannot be kept; rounding leaves a slight one in most baked matrices.
        let (rotation, scale) = match first {
            Some(_) => {
                let (scale, rotation, _) = product(&steps).to_scale_rotation_translation();
                (rotation.as_quat().normalize(), scale)
            }
            None => (rotation.as_quat(), scale),
        };
        last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
        values[0].extend(translation.as_vec3().to_array());
        values[1].extend(last.to_array());
        values[2].extend(scale.as_vec3().to_array());
    }
    let times: Vec<f32> = moments.into_keys().map(f32::from_bits).collect();
    if !values.iter().flatten().chain(&times).all(|number| number.is_finite()) {
        return Err(element.fault("its animation goes beyond 3e38"));
    }
    let channels = [Property::Position, Property::Rotation, Property::Scale].into_iter().zip(values);
    let channel = |(property, values)| Channel {
        node,
        property,
        interpolation: Interpolation::Linear,
        times: times.clone(),
        values,
    };
    Ok(channels.filter(|_| !times.is_empty()).map(channel).collect())
}
