//! What can be read of a widget: by a program, and by the native controls of a page.

use std::{fmt, ops::RangeInclusive};

use glam::Vec3;

use super::{Anchor, Contents, Controls, GizmoKind, Style, WidgetData, WidgetKind, body::readout};
use crate::{
    color::Color,
    facade::Facade,
    graph::{Graph, Viewport},
    handle::ObjectId,
    math::{Aabb, Rect},
    values::{Value, Values},
};

/// A widget of a scene, to read: what its builder was told, and what it holds.
#[derive(Clone, Copy)]
pub struct WidgetInfo<'a> {
    widget: &'a WidgetData,
    values: &'a Values,
}

impl<'a> WidgetInfo<'a> {
    /// The object at its root.
    pub fn object(&self) -> ObjectId {
        self.widget.root
    }

    /// Its name in scripts and expressions; it may be empty.
    pub fn name(&self) -> &'a str {
        &self.widget.settings.name
    }

    /// The words that it is known by.
    pub fn label(&self) -> &'a str {
        self.widget.settings.label()
    }

    /// Its kind, with the settings that only that kind has.
    pub fn kind(&self) -> WidgetKind {
        self.widget.behavior.kind()
    }

    /// What it holds.
    pub fn value(&self) -> Value {
        self.values.get(self.widget.value)
    }

    /// What it started with.
    pub fn start(&self) -> Value {
        self.values.initial(self.widget.value)
    }

    /// The ends of its range, in the order of travel. A button and a toggle have none.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        self.widget.settings.domain.range.map(|[first, last]| first..=last)
    }

    /// Its step, if it has one.
    pub fn step(&self) -> Option<f64> {
        self.widget.settings.domain.step
    }

    /// The tint of its moving parts and lamps.
    pub fn color(&self) -> Color {
        self.widget.settings.color
    }

    /// Round or square.
    pub fn style(&self) -> Style {
        self.widget.settings.style
    }

    /// The edge or the corner of the view that it was pinned to, if any.
    pub fn anchor(&self) -> Option<Anchor> {
        self.widget.settings.anchor
    }
}

impl fmt::Debug for WidgetInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("WidgetInfo");
        fields.field("name", &self.name()).field("kind", &self.kind()).field("value", &self.value());
        fields.finish_non_exhaustive()
    }
}

/// What a native control needs to stand for a widget. Drive the widget with
/// [`Stage::operate`](crate::stage::Stage::operate) and [`Stage::focus`](crate::stage::Stage::focus).
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    /// Its root object.
    pub root: ObjectId,
    /// Its name in the value store; it may be empty.
    pub name: String,
    /// What it is called on screen.
    pub label: String,
    /// Its kind, which holds a choice's options.
    pub kind: WidgetKind,
    /// The two ends, in the order of travel. A button and a toggle have none.
    pub range: Option<[f64; 2]>,
    /// The step, if it has one.
    pub step: Option<f64>,
    /// What it holds.
    pub value: Value,
    /// Its value as it is shown.
    pub readout: String,
    /// Whether keys go to it.
    pub focused: bool,
    /// Its face in logical pixels, unless it is behind the camera.
    pub rect: Option<Rect>,
}

/// The same for an object that keys can move.
#[derive(Clone, Debug, PartialEq)]
pub struct Movable {
    /// The object.
    pub object: ObjectId,
    /// It may be empty.
    pub name: String,
    /// Where it is, or how far it is turned, in a few digits.
    pub readout: String,
    /// Whether keys go to it.
    pub focused: bool,
    /// Its box in logical pixels, unless it is behind the camera.
    pub rect: Option<Rect>,
}

/// A box, in their layer's space, around the visible meshes of an object and its descendants. It is loose, but quick.
pub(super) fn loose_bounds(graph: &Graph, object: ObjectId) -> Aabb {
    let shown = graph.family(object).into_iter().filter(|&part| graph.is_shown(part));
    let boxes = shown.filter_map(|part| Some(graph[part].mesh()?.data().bounds.transformed(&graph.world_matrix(part))));
    boxes.reduce(Aabb::union).unwrap_or_else(|| Aabb::around([graph.world_matrix(object).translation.into()]))
}

fn in_few_digits(numbers: Vec3, unit: &str) -> String {
    let decimals = (2.0 - numbers.abs().max_element().max(1e-6).log10().floor()).clamp(0.0, 6.0) as usize;
    let rounded = |number: f32| format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0;
    numbers.to_array().map(|number| format!("{}{unit}", rounded(number))).join(", ")
}

impl Controls {
    /// Every widget that is still in the graph, in the order of adding.
    pub(crate) fn infos<'a>(&'a self, graph: &'a Graph, values: &'a Values) -> impl Iterator<Item = WidgetInfo<'a>> {
        self.widgets.iter().filter(|widget| graph.contains(widget.root)).map(|widget| WidgetInfo { widget, values })
    }

    /// Where a widget's face or an object's box shows, unless it is behind the camera.
    pub(super) fn pixels_of(&self, graph: &Graph, viewport: &Viewport, stop: ObjectId) -> Option<Rect> {
        let (view, world) = (viewport.view(graph.layer_of(stop)), graph.world_matrix(stop));
        let corners: Vec<Vec3> = match self.widget(stop).filter(|widget| widget.behavior.has_body()) {
            Some(widget) => widget.body.footprint.corners().map(|it| world.transform_point3(it.extend(0.0))).to_vec(),
            None if let Some(list) =
                self.points.at(stop).filter(|&list| self.points.all()[list].points().len() > 0) =>
            {
                self.points[list].contents.positions.iter().map(|it| world.transform_point3(it.as_vec3())).collect()
            }
            None => loose_bounds(graph, stop).corners().to_vec(),
        };
        corners.into_iter().map(|corner| view.project(corner)).collect::<Option<Vec<_>>>().map(Rect::around)
    }

    /// What the keys change of a movable object, in a few digits.
    pub(super) fn readout_of(&self, graph: &Graph, object: ObjectId) -> String {
        if let Some(list) = self.points.at(object) {
            let Contents { positions, selected, .. } = &self.points[list].contents;
            return match *selected {
                Some(index) => {
                    format!(
                        "point {} of {}: {}",
                        index + 1,
                        positions.len(),
                        in_few_digits(positions[index].as_vec3(), "")
                    )
                }
                None => format!("points: {}", positions.len()),
            };
        }
        let (hinge, data) = (self.draggable(object).and_then(|it| it.get_hinge()), &graph[object]);
        let gizmo = self.gizmo_on(object).filter(|_| self.draggable(object).is_none()).map(|gizmo| gizmo.kind());
        let (numbers, unit) = match gizmo {
            Some(GizmoKind::Scale) => (data.scaling().into(), ""),
            Some(GizmoKind::Rotate) => (data.rotation().angles(), "°"),
            _ if hinge.is_some() => (data.rotation().angles(), "°"),
            _ => (data.position().into(), ""),
        };
        in_few_digits(Vec3::from_array(numbers), unit)
    }

    /// Every visible widget, in the order of Tab.
    pub fn describe(&self, graph: &Graph, values: &Values, viewport: &Viewport) -> Vec<Description> {
        let widgets = self.stops(graph).into_iter().filter_map(|stop| self.widget(stop));
        let descriptions = widgets.map(|widget| Description {
            root: widget.root,
            name: widget.settings.name.clone(),
            label: self.wording(widget.root).shown(widget.settings.label()),
            kind: widget.behavior.kind(),
            range: widget.settings.domain.range,
            step: widget.settings.domain.step,
            value: values.get(widget.value),
            readout: readout::text(&widget.settings, values.get(widget.value)),
            focused: self.focus == Some(widget.root),
            rect: self.pixels_of(graph, viewport, widget.root),
        });
        descriptions.collect()
    }

    /// The objects at which Tab stops after those.
    pub fn describe_movables(&self, graph: &Graph, viewport: &Viewport) -> Vec<Movable> {
        let objects = self.stops(graph).into_iter().filter(|&stop| self.widget(stop).is_none());
        let descriptions = objects.map(|object| Movable {
            object,
            name: self.points.at(object).map_or(graph[object].name(), |list| &self.points[list].name).to_owned(),
            readout: self.readout_of(graph, object),
            focused: self.focus == Some(object),
            rect: self.pixels_of(graph, viewport, object),
        });
        descriptions.collect()
    }
}
