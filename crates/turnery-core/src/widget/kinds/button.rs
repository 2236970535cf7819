//! The button.

use glam::Vec3;

use crate::{
    math::Rect,
    values::Value,
    widget::{
        WidgetKind,
        behavior::{Behavior, Plan},
        body::{BodyBuilder, CAP_TRAVEL, Posing, Stock},
        builder::widget_builder,
        keys,
        pose::Pose,
        settings::Settings,
    },
};

/// A cap that sinks into its frame. It is true only while held.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::Button};
/// let mut scene = Scene::new();
/// let fire = scene.add_widget(Button::new("Fire")).id();
/// assert!(!scene.value(fire)); // True only while it is held.
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Button {
    settings: Settings,
    behavior: ButtonBehavior,
}
widget_builder!(Button holds bool, with looks);

impl Button {
    /// A button with this label.
    pub fn new(label: impl Into<String>) -> Self {
        Self { settings: Settings::new(Value::Bool(false)), behavior: ButtonBehavior }.label(label)
    }
}

#[derive(Clone, Debug)]
struct ButtonBehavior;

impl Behavior for ButtonBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Button
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let reach = body.framed_cap(Stock::Enamel);
        body.caption(reach, false)
    }

    fn goal(&self, _settings: &Settings, value: Value, _is_held: bool) -> Pose {
        let down = f32::from(value == Value::Bool(true));
        Pose { depths: vec![down], lamp: down, ..Pose::default() }
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        parts.move_carrier(Vec3::new(0.0, 0.0, -CAP_TRAVEL * pose.depths[0]));
        parts.light_lamps(|_| pose.lamp);
    }

    fn press(&self, _value: Value, _key: Option<usize>) -> Value {
        Value::Bool(true)
    }

    fn rest(&self) -> Option<Value> {
        Some(Value::Bool(false))
    }

    fn key_down(&self, _settings: &Settings, value: Value, key: &str, repeat: bool) -> Option<Value> {
        keys::activates(key).then_some(if repeat { value } else { Value::Bool(true) })
    }

    fn plan(&self, _now: Value, _goal: Value) -> Result<Plan, String> {
        Err("is a button, which cannot be dragged; use `click`".to_owned())
    }
}
