//! Physical controls. Each is a few ordinary lit objects, posed from one entry of the value store.

mod aim;
mod body;
mod builders;
mod constraint;
mod controls;
mod describe;
mod dock;
mod gizmo;
mod handle;
mod hold;
mod keys;
mod panel;
mod pose;
mod track;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

pub use aim::Aim;
pub use builders::{Button, Choice, Dial, Grip, Pad, Slider, Toggle, Widget};
pub use constraint::Constraint;
pub use describe::Description;
pub use dock::Anchor;
pub use gizmo::Gizmo;
pub use handle::{WidgetId, WidgetMut, WidgetValue};
pub(crate) use hold::Hold;
pub use panel::Panel;

use self::{body::Body, constraint::Freedom, gizmo::GizmoData, panel::PanelData};
use crate::{
    color::Color,
    input::Cursor,
    scene::{Domain, Object, ObjectId, SceneData, Value, ValueId},
};

/// The outline of a widget's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Discs and soft corners.
    #[default]
    Round,
    /// Keys and fader caps.
    Square,
}

/// A kind of widget, with the settings that only it has.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// See [`Button`].
    Button,
    /// See [`Toggle`].
    Toggle,
    /// See [`Slider`].
    Slider {
        /// How far the knob travels.
        length: f32,
    },
    /// See [`Dial`].
    Dial {
        /// The knob's.
        radius: f32,
        /// Degrees for the whole range.
        sweep: f32,
    },
    /// See [`Choice`].
    Choice {
        /// The keys' labels.
        options: Vec<String>,
    },
    /// See [`Pad`].
    Pad {
        /// How far the puck travels.
        size: [f32; 2],
    },
    /// See [`Grip`]. The constraint has limits.
    Grip(Constraint),
}

impl Kind {
    /// How its knob can move, and how far that is over the whole range.
    fn travel(&self) -> Option<(Freedom, Vec2)> {
        match *self {
            Self::Slider { length } => Some((Freedom::Axis(Vec3::X), Vec2::splat(length))),
            Self::Dial { sweep, .. } => Some((Freedom::Hinge(Vec3::NEG_Z), Vec2::splat(sweep))),
            Self::Pad { size } => Some((Freedom::Plane(Vec3::Z), size.into())),
            Self::Grip(Constraint { freedom, limits, .. }) => {
                limits.map(|[from, to]| (freedom, Vec2::splat(to - from)))
            }
            Self::Button | Self::Toggle | Self::Choice { .. } => None,
        }
    }
}

/// All that a builder says about a widget.
#[derive(Clone, Debug)]
pub struct Spec {
    kind: Kind,
    name: String,
    label: Option<String>,
    value: Value,
    domain: Domain,
    color: Color,
    style: Style,
    anchor: Option<Anchor>,
}

impl Spec {
    fn new(kind: Kind, value: Value) -> Self {
        let (domain, color, style) = (Domain::default(), Color::hex(0xf59a2c), Style::default());
        Self { kind, name: String::new(), label: None, value, domain, color, style, anchor: None }
    }

    fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    fn range(&self) -> [f64; 2] {
        self.domain.range.unwrap_or([0.0, 1.0])
    }

    /// How far through the range each of a value's numbers is.
    fn fractions(&self, value: Value) -> [f64; 2] {
        let [first, last] = self.range();
        numbers(value).map(|number| if first == last { 0.0 } else { (number - first) / (last - first) })
    }

    /// The value that far through the range. It is rounded far below a pixel's worth, so that it prints briefly.
    fn value_at(&self, fractions: [f64; 2]) -> Value {
        let [first, last] = self.range();
        let unit = 10f64.powf((last - first).abs().log10().floor() - 4.0);
        let [x, y] = fractions.map(|fraction| match fraction {
            ..=0.000_005 => first,
            0.999_995.. => last,
            _ if !unit.is_normal() => first,
            _ if unit < 1.0 => ((first + fraction * (last - first)) / unit).round() / unit.recip().round(),
            _ => ((first + fraction * (last - first)) / unit).round() * unit,
        });
        if matches!(self.kind, Kind::Pad { .. }) { Value::Pair([x, y]) } else { Value::Number(x) }
    }
}

/// A value's first two numbers; a lone one is repeated.
fn numbers(value: Value) -> [f64; 2] {
    match value {
        Value::Bool(on) => [f64::from(u8::from(on)); 2],
        Value::Number(number) => [number; 2],
        Value::Pair([x, y]) | Value::Triple([x, y, _]) => [x, y],
    }
}

struct WidgetData {
    spec: Spec,
    root: ObjectId,
    value: ValueId,
    body: Body,
    /// The quantities that its pose shows, on their way to what the value store says.
    shown: Vec<f32>,
}

/// The pointer is over something that it could operate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hover {
    /// A widget's root, a gizmo's handle or a draggable object.
    pub target: ObjectId,
    pub cursor: Cursor,
}

/// A scene's controls.
#[derive(Default)]
pub struct Widgets {
    list: Vec<WidgetData>,
    panels: Vec<PanelData>,
    draggables: FxHashMap<ObjectId, Constraint>,
    gizmos: Vec<GizmoData>,
    /// The root of the widget, or the gizmo's handle, that the pointer or a key holds.
    held: Option<ObjectId>,
    /// The share of the way to its goal that each eased quantity goes at the next pose.
    ease_share: f32,
    easing: bool,
    /// The low and high corner of each dock, in the screen layer.
    pub(crate) dock_corners: Vec<[glam::Vec2; 2]>,
    pub(crate) hover: Option<Hover>,
    /// What the user changed, until the stage tells the program.
    pub(crate) changes: Vec<(ObjectId, Value)>,
    /// The root of the widget that keys go to.
    pub focus: Option<ObjectId>,
    /// Whether parts glide to a new pose, as they do only while someone is watching.
    pub eased: bool,
}

impl Widgets {
    fn get(&self, root: ObjectId) -> Option<&WidgetData> {
        self.list.iter().find(|widget| widget.root == root)
    }
}

impl SceneData {
    /// The root of the widget that an object is part of.
    pub fn widget_of(&self, part: ObjectId) -> Option<ObjectId> {
        self.lineage(part).map(Object::id).find(|&id| self.widgets.get(id).is_some())
    }

    /// Whether an object is `ancestor` or one of its descendants.
    fn is_within(&self, part: ObjectId, ancestor: ObjectId) -> bool {
        self.lineage(part).any(|object| object.id() == ancestor)
    }

    /// Sets a widget's value on the user's behalf.
    pub(crate) fn operate(&mut self, root: ObjectId, value: Value) {
        let Some(id) = self.widgets.get(root).map(|widget| widget.value) else { return };
        let before = self.values.get(id);
        if std::mem::discriminant(&before) == std::mem::discriminant(&value) {
            self.values.set(id, value);
        }
        if self.values.get(id) != before {
            self.widgets.changes.push((root, self.values.get(id)));
        }
    }
}
