//! The toggle.

use glam::Vec3;

use crate::{
    math::Rect,
    values::Value,
    widget::{
        WidgetKind,
        behavior::{Behavior, Plan},
        body::{BodyBuilder, CAP, CAP_TRAVEL, COAT, Posing, Stock},
        builder::widget_builder,
        keys,
        pose::Pose,
        settings::{Settings, numbers},
    },
};

/// How far down the cap stays while it is on.
const LATCHED: f32 = 0.6;

/// A cap that latches and lights up. It flips on a press and a release over it.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::Toggle};
/// let mut scene = Scene::new();
/// let lamp = scene.add_widget(Toggle::new("Lamp")).id();
/// scene.set_value(lamp, true);
/// assert!(scene.value(lamp));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Toggle {
    settings: Settings,
    behavior: ToggleBehavior,
}
widget_builder!(Toggle holds bool, with looks);

impl Toggle {
    /// A toggle with this label, off.
    pub fn new(label: impl Into<String>) -> Self {
        Self { settings: Settings::new(Value::Bool(false)), behavior: ToggleBehavior }.label(label)
    }

    /// Whether it starts on.
    pub fn value(mut self, on: bool) -> Self {
        self.settings.value = Value::Bool(on);
        self
    }
}

#[derive(Clone, Debug)]
struct ToggleBehavior;

fn flipped(value: Value) -> Value {
    Value::Bool(value == Value::Bool(false))
}

impl Behavior for ToggleBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Toggle
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let reach = body.framed_cap(Stock::Key);
        body.lamp(body.moving, body.outline(0.22 * reach).face(CAP + COAT));
        body.caption(reach, !body.is_compact())
    }

    fn goal(&self, _settings: &Settings, value: Value, is_held: bool) -> Pose {
        let on = f32::from(value == Value::Bool(true));
        Pose { depths: vec![if is_held { 1.0 } else { LATCHED * on }], lamp: on, ..Pose::default() }
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        parts.move_carrier(Vec3::new(0.0, 0.0, -CAP_TRAVEL * pose.depths[0]));
        parts.light_lamps(|_| pose.lamp);
    }

    fn release(&self, value: Value, is_over: bool) -> Value {
        if is_over { flipped(value) } else { value }
    }

    fn key_down(&self, _settings: &Settings, value: Value, key: &str, repeat: bool) -> Option<Value> {
        keys::activates(key).then_some(if repeat { value } else { flipped(value) })
    }

    fn plan(&self, now: Value, goal: Value) -> Result<Plan, String> {
        match goal {
            Value::Bool(_) | Value::Number(0.0 | 1.0) if numbers(goal) == numbers(now) => Ok(Plan::Nothing),
            Value::Bool(_) | Value::Number(0.0 | 1.0) => Ok(Plan::Click),
            _ => Err("takes true or false".to_owned()),
        }
    }
}
