//! Widgets as plain data, for a web page's native controls.

use glam::Vec2;

use super::{Kind, body::Rect};
use crate::scene::{ObjectId, SceneData, Value};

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
    pub kind: Kind,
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

impl SceneData {
    /// Every visible widget, in the order of Tab.
    pub fn describe_widgets(&self) -> Vec<Description> {
        let shown = self.widgets.list.iter().filter(|widget| self.is_shown(widget.root));
        let descriptions = shown.map(|widget| {
            let (view, world) = (self.view(self.layer_of(widget.root)), self.world_matrix(widget.root));
            let corners = widget.body.footprint.corners().map(|corner| world.transform_point3(corner.extend(0.0)));
            let pixels: Option<Vec<_>> = corners.into_iter().map(|corner| view.project(corner)).collect();
            Description {
                root: widget.root,
                name: widget.spec.name.clone(),
                label: widget.spec.label().to_owned(),
                kind: widget.spec.kind.clone(),
                range: widget.spec.domain.range,
                step: widget.spec.domain.step,
                value: self.values.get(widget.value),
                focused: self.widgets.focus == Some(widget.root),
                rect: pixels.map(Rect::around).map(|rect| [rect.min, rect.max]),
            }
        });
        descriptions.collect()
    }
}
