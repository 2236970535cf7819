//! A small graph on a plate: of functions, or of what some numbers have lately been.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, Vec2};

use super::{
    Figures, Pen,
    caption::{Caption, Setting},
    mark::{CURVE_DEPTH, Drawing, Plate, RULE_DEPTH, flat},
    recorder::Recorder,
    ticks::{Tick, round_step, ticks},
};
use crate::{
    color::Color,
    facade::Facade,
    handle::ObjectId,
    math::Rect,
    mesh::{Mesh, MeshData},
    text::{Align, RichText},
    widget::Anchor,
};

/// Of a function, and at most of a history.
const SAMPLES: usize = 513;
const MOST_READINGS: usize = 2000;
/// They show on a light plate and on a dark one.
const COLORS: [u32; 6] = [0xe8603c, 0x3a92e0, 0x35a85a, 0xb070e0, 0xd09a10, 0x20aeb0];
const NUMBER_HEIGHT: f32 = 8.0;
const TITLE_HEIGHT: f32 = 10.5;

/// A graph on a plate that is pinned to the view, with round ticks.
///
/// [`Scene::add`](crate::scene::Scene::add) gives an object that hides or removes it, and
/// [`Scene::set_plot`](crate::scene::Scene::set_plot) changes what it shows.
///
/// ```
/// # use turnery_core::{figure::Plot, scene::Scene};
/// Scene::new().add(Plot::over(0.0..=6.0).curve(f64::sin).label(r"$\sin x$"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Plot {
    /// Its range of x; for a history, from some seconds ago to 0.
    domain: [f64; 2],
    is_history: bool,
    /// The samples of each function, or each number as it is now.
    curves: Vec<Vec<f64>>,
    range: Option<[f64; 2]>,
    name: String,
    label: RichText,
    anchor: Anchor,
}

impl Plot {
    /// With no curve yet, over this range of x.
    pub fn over(x: RangeInclusive<impl Into<f64>>) -> Self {
        let (first, last) = x.into_inner();
        let (first, last): (f64, f64) = (first.into(), last.into());
        let domain = if (last - first).is_normal() { [first.min(last), first.max(last)] } else { [0.0, 1.0] };
        let (name, label) = Default::default();
        Self { domain, is_history: false, curves: Vec::new(), range: None, name, label, anchor: Anchor::TopRight }
    }

    /// Of what these numbers have been over the last `seconds`. Set it again whenever they change.
    pub fn history(seconds: f64, numbers: impl IntoIterator<Item = f64>) -> Self {
        let curves = numbers.into_iter().map(|number| vec![number]).collect();
        Self { is_history: true, curves, ..Self::over(-seconds.abs()..=0.0) }
    }

    /// With the graph of one more function. It has gaps where that is not finite.
    pub fn curve(mut self, mut y: impl FnMut(f64) -> f64) -> Self {
        let [first, last] = self.domain;
        self.curves
            .push((0..SAMPLES).map(|step| y(first + (last - first) * step as f64 / (SAMPLES - 1) as f64)).collect());
        self
    }

    /// The range of y. The default grows to hold all that it has shown.
    pub fn range(self, y: RangeInclusive<impl Into<f64>>) -> Self {
        Self { range: Some(Self::over(y).domain), ..self }
    }

    /// What [`Scene::screen_boxes`](crate::scene::Scene::screen_boxes) calls it.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// A heading.
    pub fn label(self, label: impl Into<RichText>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Where it is pinned. The default is the top right.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

pub(super) struct PlotData {
    pub root: ObjectId,
    plot: Plot,
    pub recorders: Vec<Recorder>,
    /// The least and the greatest y so far.
    seen: Option<[f64; 2]>,
    title: Caption,
    plate: Plate,
    numbers: Vec<Caption>,
    /// The lines of the last time, which stay the same meshes while they can.
    meshes: Vec<Mesh>,
}

/// The range of some numbers, less the few that a pole sends far away.
fn bulk(samples: &[f64]) -> impl Iterator<Item = f64> + use<> {
    let mut sorted: Vec<_> = samples.iter().copied().filter(|sample| sample.is_finite()).collect();
    sorted.sort_by(f64::total_cmp);
    let ends = |skipped: usize| Some([*sorted.get(skipped)?, sorted[sorted.len() - 1 - skipped]]);
    let has_pole = |&[low, high]: &[f64; 2]| {
        ends(2).zip(ends(0)).is_some_and(|(near, all)| {
            let length = |[low, high]: [f64; 2]| high - low;
            length(all) > 1.5 * length(near) && length(all) > 8.0 * (high - low) && low < high
        })
    };
    ends(sorted.len() / 25).filter(has_pole).or(ends(0)).into_iter().flatten()
}

/// The parts of a curve that lie between two heights. A leap across the whole range is a pole, and is left out.
fn clipped(points: impl Iterator<Item = DVec2>, [low, high]: [f64; 2]) -> Vec<[DVec2; 2]> {
    let points: Vec<_> = points.collect();
    let piece = |&[from, to]: &[DVec2; 2]| {
        let (least, most) = (from.y.min(to.y), from.y.max(to.y));
        let cut = |end: DVec2| {
            if (low..=high).contains(&end.y) {
                end
            } else {
                from.lerp(to, (end.y.clamp(low, high) - from.y) / (to.y - from.y))
            }
        };
        ((from + to).is_finite() && most >= low && least <= high && (least >= low || most <= high))
            .then(|| [from, to].map(cut))
    };
    points.array_windows().filter_map(piece).collect()
}

impl PlotData {
    pub fn anchor(&self) -> Anchor {
        self.plot.anchor
    }

    pub fn start_afresh(&mut self) {
        self.recorders.iter_mut().for_each(Recorder::clear);
        self.seen = None;
    }

    fn see(&mut self, y: f64) {
        if y.abs() < 1e100 {
            self.seen = Some(self.seen.map_or([y; 2], |[low, high]| [low.min(y), high.max(y)]));
        }
    }

    pub fn record(&mut self, time: f64) {
        for index in 0..self.recorders.len() {
            let reading = self.plot.curves[index][0];
            self.recorders[index].record(time, DVec3::X * reading);
        }
    }

    fn points(&self, curve: usize) -> Vec<DVec2> {
        let [first, last] = self.plot.domain;
        let x = |step: usize| first + (last - first) * step as f64 / (SAMPLES - 1) as f64;
        match self.recorders.get(curve) {
            Some(recorder) => recorder.past().map(|(age, reading)| DVec2::new(-age, reading.x)).collect(),
            None => self.plot.curves[curve].iter().enumerate().map(|(step, &y)| DVec2::new(x(step), y)).collect(),
        }
    }

    /// The range of y, and the step of its ticks.
    fn range(&mut self, curves: &[Vec<DVec2>]) -> ([f64; 2], f64) {
        if let Some(range @ [low, high]) = self.plot.range {
            return (range, round_step(high - low, 5.0));
        }
        match self.plot.is_history {
            true => curves.iter().flatten().for_each(|point| self.see(point.y)),
            false => {
                Vec::from_iter(self.plot.curves.iter().flat_map(|it| bulk(it))).into_iter().for_each(|y| self.see(y))
            }
        }
        let [low, high] = self.seen.unwrap_or_default();
        let margin = if high - low > 1e-6 * high.abs() { 0.0 } else { (0.1 * high.abs()).max(1.0) };
        let step = round_step(high - low + 2.0 * margin, 4.0);
        ([((low - margin) / step + 1e-6).floor() * step, ((high + margin) / step - 1e-6).ceil() * step], step)
    }

    pub fn draw(&mut self, rect: Rect, pen: &Pen, drawing: &mut Drawing) {
        let curves: Vec<_> = (0..self.plot.curves.len()).map(|curve| self.points(curve)).collect();
        let ((range, step), domain, palette) = (self.range(&curves), self.plot.domain, pen.palette());
        let (across, up) = (ticks(domain, round_step(domain[1] - domain[0], 5.0)), ticks(range, step));
        pen.plate(&mut self.plate, rect, 1.0, drawing);
        let title = self.title.set(Setting::plated(TITLE_HEIGHT, Align::Left, f32::INFINITY), &pen.font);
        let scale = ((rect.size().x - 24.0) / title.size.x).min(1.0);
        let start = Vec2::new(rect.min.x + 12.0, rect.max.y - 5.0 - title.size.y * scale / 2.0);
        pen.write(title, start, scale, (Color::hex(palette.text), 1.0), drawing);
        pen.report(&self.plot.name, rect, title.words(), drawing);

        let longest = up.iter().map(|tick| tick.text.chars().count()).max().unwrap_or(0) as f32;
        let top = rect.max.y - 13.0 - title.size.y * scale;
        let area =
            Rect { min: rect.min + Vec2::new(15.0 + 7.2 * longest, 24.0), max: Vec2::new(rect.max.x - 16.0, top) };
        let [least, most] = [0, 1].map(|end| DVec2::new(domain[end], range[end]));
        let place = |point: DVec2| area.min + ((point - least) / (most - least)).as_vec2() * area.size();

        let upright = across.iter().map(|tick| (tick, range.map(|y| DVec2::new(tick.at, y)), Align::Center));
        let rules: Vec<(&Tick, _, _)> =
            upright.chain(up.iter().map(|tick| (tick, domain.map(|x| DVec2::new(x, tick.at)), Align::Right))).collect();
        self.numbers.resize_with(rules.len(), Caption::default);
        for (&(tick, [start, _], align), caption) in rules.iter().zip(&mut self.numbers) {
            let unit = if self.plot.is_history && align == Align::Center && tick.index != 0 { " s" } else { "" };
            caption.replace(RichText::literal(&format!("{}{unit}", tick.text)));
            let offset = if align == Align::Center { Vec2::NEG_Y * 11.0 } else { Vec2::NEG_X * 6.0 };
            let words = caption.set(Setting::plated(NUMBER_HEIGHT, align, f32::INFINITY), &pen.font);
            pen.write(words, place(start) + offset, 1.0, (Color::hex(palette.muted_text), 1.0), drawing);
        }

        let rules = [(false, palette.grid, 0.7), (true, palette.marking, 1.0)].map(|(is_zero, color, width)| {
            let lines = rules.iter().filter(|rule| (rule.0.index == 0) == is_zero).map(|rule| rule.1).collect();
            (lines, color, width, RULE_DEPTH + f32::from(is_zero))
        });
        let curves = curves.into_iter().zip(COLORS.into_iter().cycle());
        let curves = curves.map(|(points, color)| (clipped(points.into_iter(), range), color, 1.8, CURVE_DEPTH));
        let mut old = std::mem::take(&mut self.meshes).into_iter();
        for (lines, color, width, depth) in rules.into_iter().chain(curves) {
            let positions: Vec<_> =
                Vec::into_flattened(lines).into_iter().map(|point| place(point).extend(0.0)).collect();
            let mesh = old.next().filter(|old| old.data().arrays.positions == positions).unwrap_or_else(|| {
                let lines = (0..positions.len() as u32 / 2).map(|line| [2 * line, 2 * line + 1]).collect();
                MeshData { positions, lines, ..MeshData::default() }.into()
            });
            let material = flat(Color::hex(color)).line_width(width * pen.zoom);
            drawing.marks.push(pen.mark(&mesh, material, Vec2::ZERO.extend(depth), 1.0));
            self.meshes.push(mesh);
        }
    }
}

impl Figures {
    /// Makes an object stand for this plot. If it stood for a history, that goes on.
    pub(crate) fn set_plot(&mut self, root: ObjectId, plot: Plot) {
        let index = self.plots.iter().position(|data| data.root == root).unwrap_or_else(|| {
            let (recorders, title, plate, numbers, meshes) = Default::default();
            self.plots.push(PlotData {
                root,
                plot: plot.clone(),
                recorders,
                seen: None,
                title,
                plate,
                numbers,
                meshes,
            });
            self.plots.len() - 1
        });
        let (data, seconds) = (&mut self.plots[index], -plot.domain[0]);
        let count = if plot.is_history { plot.curves.len() } else { 0 };
        data.recorders.resize_with(count, || Recorder::new(seconds, MOST_READINGS));
        data.recorders.iter_mut().for_each(|recorder| recorder.resize(seconds, MOST_READINGS));
        data.title.replace(plot.label.clone());
        data.plot = plot;
    }
}
