//! What can be read of a widget: by a program, and by the native controls of a page.

use std::{fmt, ops::RangeInclusive};

use glam::Vec2;

use super::{Anchor, Controls, Style, WidgetData, WidgetKind, body::Rect};
use crate::{
    color::Color,
    graph::{Graph, Viewport},
    handle::ObjectId,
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
    /// Whether keys go to it.
    pub focused: bool,
    /// The top left and bottom right of its face in logical pixels, unless it is behind the camera.
    pub rect: Option<[Vec2; 2]>,
}

impl Controls {
    /// Every widget that is still in the graph, in the order of adding.
    pub(crate) fn infos<'a>(&'a self, graph: &'a Graph, values: &'a Values) -> impl Iterator<Item = WidgetInfo<'a>> {
        self.widgets.iter().filter(|widget| graph.contains(widget.root)).map(|widget| WidgetInfo { widget, values })
    }

    /// Every visible widget, in the order of Tab.
    pub fn describe(&self, graph: &Graph, values: &Values, viewport: &Viewport) -> Vec<Description> {
        let shown = self.widgets.iter().filter(|widget| graph.is_shown(widget.root));
        let descriptions = shown.map(|widget| {
            let (view, world) = (viewport.view(graph.layer_of(widget.root)), graph.world_matrix(widget.root));
            let corners = widget.body.footprint.corners().map(|corner| world.transform_point3(corner.extend(0.0)));
            let pixels: Option<Vec<_>> = corners.into_iter().map(|corner| view.project(corner)).collect();
            Description {
                root: widget.root,
                name: widget.settings.name.clone(),
                label: widget.settings.label().to_owned(),
                kind: widget.behavior.kind(),
                range: widget.settings.domain.range,
                step: widget.settings.domain.step,
                value: values.get(widget.value),
                focused: self.focus == Some(widget.root),
                rect: pixels.map(Rect::around).map(|rect| [rect.min, rect.max]),
            }
        });
        descriptions.collect()
    }
}
