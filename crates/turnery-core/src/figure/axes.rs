//! Axes with round ticks, and a grid.

use std::ops::RangeInclusive;

use glam::{Quat, Vec2, Vec3};

use super::{
    Figures, Pen,
    caption::{Caption, Setting},
    mark::{Drawing, flat},
    outline::{is_hidden, place_of},
    tags::DIMMED,
    ticks::{Tick, round_step, ticks},
    vacancy::Vacancy,
};
use crate::{
    camera::View,
    color::Color,
    facade::FacadeMut,
    graph::{Graph, Object},
    handle::ObjectId,
    math::Rect,
    mesh::{Mesh, MeshData},
    pick::Picker,
    text::RichText,
};

/// It shows on a light background and on a dark one.
const GREY: u32 = 0x767f8d;
const NUMBER_HEIGHT: f32 = 9.0;
const NAME_HEIGHT: f32 = 12.5;
/// The most intervals along an axis in space. A flat figure is larger in the view, and so all that is on it is finer.
const MOST_INTERVALS: f64 = 7.5;
const FLAT_FINENESS: f32 = 1.7;
/// How far an axis runs on past its range, and how long a tick is, as shares of the longest range.
const OVERSHOOT: f32 = 0.07;
const TICK: f32 = 0.008;

/// Axes with round ticks and upright numbers. They cross at the origin, or as near to it as their ranges allow.
///
/// Give three ranges for space, or two for a plane. [`Scene::add`](crate::scene::Scene::add) gives the object that
/// holds them, which can be moved as any other.
///
/// ```
/// # use turnery_core::{figure::Axes, scene::Scene};
/// Scene::new().add(Axes::new().x(-2..=2).y(0..=4));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Axes {
    ranges: [Option<[f64; 2]>; 3],
    labels: [RichText; 3],
    has_grid: bool,
}

impl Default for Axes {
    fn default() -> Self {
        Self { ranges: [None; 3], labels: ["$x$", "$y$", "$z$"].map(RichText::new), has_grid: true }
    }
}

impl Axes {
    /// With no axis yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// With an axis along X.
    pub fn x(self, range: RangeInclusive<impl Into<f64>>) -> Self {
        self.with(0, range)
    }

    /// With an axis along Y.
    pub fn y(self, range: RangeInclusive<impl Into<f64>>) -> Self {
        self.with(1, range)
    }

    /// With an axis along Z.
    pub fn z(self, range: RangeInclusive<impl Into<f64>>) -> Self {
        self.with(2, range)
    }

    fn with(mut self, axis: usize, range: RangeInclusive<impl Into<f64>>) -> Self {
        let (first, last) = range.into_inner();
        let (first, last): (f64, f64) = (first.into(), last.into());
        let has_length = (last as f32 - first as f32).is_normal();
        self.ranges[axis] = has_length.then_some([first.min(last), first.max(last)]);
        self
    }

    /// The names at the ends of X, Y and Z.
    pub fn labels(self, labels: [impl Into<RichText>; 3]) -> Self {
        Self { labels: labels.map(Into::into), ..self }
    }

    /// Whether there is a grid, as there is by default. It lies in the plane of two axes, or level among three.
    pub fn grid(self, has_grid: bool) -> Self {
        Self { has_grid, ..self }
    }
}

/// The words along one axis, in the space of the root.
struct Scale {
    ends: [Vec3; 2],
    name: Caption,
    /// Each with how many steps it is from 0.
    numbers: Vec<(i64, Vec3, Caption)>,
}

pub(super) struct AxesData {
    pub root: ObjectId,
    /// The group of its lines.
    body: ObjectId,
    scales: Vec<Scale>,
}

fn add_part(graph: &mut Graph, parent: ObjectId, mesh: Mesh) -> &mut Object {
    graph.add_child(parent, Object::showing(mesh)).set_material(flat(Color::hex(GREY))).set_casts_shadow(false)
}

fn lines(ends: Vec<[Vec3; 2]>) -> Mesh {
    let lines = (0..ends.len() as u32).map(|line| [2 * line, 2 * line + 1]).collect();
    MeshData { positions: ends.into_flattened(), lines, ..MeshData::default() }.into()
}

impl Figures {
    /// Gives an object these axes, in place of any that it has. `up` is the index of the scene's upward axis.
    pub fn set_axes(&mut self, graph: &mut Graph, root: ObjectId, axes: Axes, up: usize) {
        self.axes.extract_if(.., |old| old.root == root).for_each(|old| graph.remove(old.body));
        let Axes { ranges, labels, has_grid } = axes;
        let given = || (0..3).filter_map(|axis| Some((axis, ranges[axis]?)));
        let origin = Vec3::from(ranges.map(|range| range.map_or(0.0, |[low, high]| 0f64.clamp(low, high) as f32)));
        let longest = given().map(|(_, [low, high])| high - low).fold(0.0, f64::max);
        let at = |axis: usize, place: f64| {
            Vec3::select(Vec3::AXES[axis].cmpgt(Vec3::ZERO), Vec3::splat(place as f32), origin)
        };
        let level: Vec<_> = given().filter(|&(axis, _)| axis != up || given().count() < 3).collect();

        let fineness = if given().count() < 3 { FLAT_FINENESS } else { 1.0 };
        let body = graph.add_child(root, Object::group()).set_pickable(false).id();
        let (mut strokes, mut grid, mut scales, size) = (Vec::new(), Vec::new(), Vec::new(), longest as f32 / fineness);
        for (axis, [low, high]) in given() {
            // Axes of about one length share their step, so that the grid is square.
            let step = round_step(
                if high - low > 0.4 * longest { longest } else { 2.0 * (high - low) },
                MOST_INTERVALS * f64::from(fineness),
            );
            let (ticks, ahead) = (ticks([low, high], step), Vec3::AXES[axis]);
            let across = level.iter().find(|other| other.0 != axis);
            let aside = Vec3::AXES[across.map_or((axis + 1) % 3, |other| other.0)] * TICK * size;
            let ends = [at(axis, low), at(axis, high) + ahead * OVERSHOOT * size];
            strokes.push([ends[0], ends[1] - ahead * 0.015 * size]);
            strokes.extend(ticks.iter().map(|tick| [-aside, aside].map(|side| at(axis, tick.at) + side)));
            if let Some(&(other, range)) = across.filter(|_| level.iter().any(|own| own.0 == axis)) {
                let places = ticks.iter().map(|tick| tick.at).chain([low, high]);
                let mut places: Vec<_> = places.map(|place| at(axis, place)).filter(|&place| place != origin).collect();
                places.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
                places.dedup();
                grid.extend(places.into_iter().map(|place| range.map(|end| place + at(other, end) - origin)));
            }
            let head = add_part(graph, body, Mesh::cone(0.007 * size, 0.028 * size));
            head.set_position(ends[1] - ahead * 0.014 * size).data_mut().rotation =
                Quat::from_rotation_arc(Vec3::Y, ahead);

            let number = |tick: Tick| (tick.index, at(axis, tick.at), Caption::new(RichText::literal(&tick.text)));
            let numbers = ticks.into_iter().map(number).filter(|it| it.1 != origin || given().count() == 1).collect();
            scales.push(Scale { ends, name: Caption::new(labels[axis].clone()), numbers });
        }
        let pen = flat(Color::hex(GREY));
        add_part(graph, body, lines(strokes)).set_material(pen.clone().line_width(1.5));
        if has_grid && !grid.is_empty() {
            add_part(graph, body, lines(grid)).set_material(pen.line_width(1.0).opacity(0.3));
        }
        self.axes.push(AxesData { root, body, scales });
        self.tags_for = None;
    }
}

impl AxesData {
    /// Writes the names and the numbers for which there is room.
    pub fn letter(&mut self, picker: &Picker, pen: &Pen, view: &View, vacancy: &mut Vacancy, drawing: &mut Drawing) {
        let (world, root) = (picker.graph.world_matrix(self.root), self.root);
        let place = |point: Vec3| place_of(view, world.transform_point3(point));
        let mut write = |caption: &mut Caption, height: f32, point: Vec3, way: Vec2| {
            let (words, Some(spot)) = (caption.set(Setting::bare(height), &pen.font), place(point)) else { return };
            let size = words.size - Vec2::Y * 0.5 * height;
            let rect = vacancy.inside(spot + way * (7.0 + way.abs().dot(size / 2.0)), size);
            if Rect::centred(view.size / 2.0).holds(Rect::around([spot]))
                && vacancy.is_free(rect.grown(Vec2::splat(1.5)))
            {
                // Numbers that showed through a surface would only clutter it.
                let is_hidden = is_hidden(picker, world.transform_point3(point), 0.0, root);
                if !is_hidden || height == NAME_HEIGHT {
                    vacancy.take(rect);
                    pen.write(words, rect.middle(), 1.0, (pen.ink(), if is_hidden { DIMMED } else { 0.85 }), drawing);
                }
            }
        };
        let course = |scale: &Scale| {
            let [start, end] = scale.ends;
            let near_end = start.lerp(end, 0.9);
            place(end)
                .zip(place(near_end))
                .or(place(near_end).zip(place(start)))
                .map(|(to, from)| (to - from).normalize_or(Vec2::Y))
        };
        for scale in &mut self.scales {
            if let Some(ahead) = course(scale) {
                write(&mut scale.name, NAME_HEIGHT, scale.ends[1], ahead);
            }
        }
        for scale in &mut self.scales {
            let Some(ahead) = course(scale) else { continue };
            // Below a level axis, and to the left of an upright one.
            let aside = ahead.perp() * ahead.perp().dot(Vec2::new(-0.6, -1.0)).signum();
            let steps = scale
                .numbers
                .array_windows()
                .filter_map(|[first, next]| Some(place(first.1)?.distance(place(next.1)?) / (next.0 - first.0) as f32));
            let spacing = steps.fold(f32::INFINITY, f32::min);
            let sizes = scale.numbers.iter_mut().map(|it| it.2.set(Setting::bare(NUMBER_HEIGHT), &pen.font).size);
            let needed = (sizes.fold(Vec2::ZERO, Vec2::max) / ahead.abs()).min_element() + 5.0;
            let Some(stride) = [1u8, 2, 4].into_iter().find(|&stride| f32::from(stride) * spacing >= needed) else {
                continue;
            };
            for (_, point, caption) in scale.numbers.iter_mut().filter(|it| it.0 % i64::from(stride) == 0) {
                write(caption, NUMBER_HEIGHT, *point, aside);
            }
        }
    }
}
