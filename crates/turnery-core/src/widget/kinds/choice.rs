//! The choice.

use glam::Vec2;

use crate::{
    graph::Object,
    math::Rect,
    text::Align,
    values::Value,
    widget::{
        WidgetKind,
        behavior::{Behavior, Plan},
        body::{BodyBuilder, CAP, CAP_TRAVEL, COAT, Lettering, Outline, Posing, Stock},
        builder::widget_builder,
        keys::{self, Arrow},
        pose::Pose,
        settings::{Settings, numbers},
    },
};

/// A row of keys, of which one is down. It holds that one's index.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::Choice};
/// let mut scene = Scene::new();
/// let style = scene.add_widget(Choice::new(["Flat", "Smooth"]).label("Shading")).id();
/// assert_eq!(scene.value(style), 0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Choice {
    settings: Settings,
    behavior: ChoiceBehavior,
}
widget_builder!(Choice holds usize, with looks);

impl Choice {
    /// A key for each option, with the first one down.
    pub fn new(options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let options: Vec<String> = options.into_iter().map(Into::into).collect();
        let mut settings = Settings::ranged([0.0, options.len().saturating_sub(1) as f64]);
        settings.domain.step = Some(1.0);
        Self { settings, behavior: ChoiceBehavior { options } }
    }

    /// The index of the key that starts down.
    pub fn value(mut self, index: usize) -> Self {
        self.settings.value = Value::Number(index as f64);
        self
    }
}

#[derive(Clone, Debug)]
struct ChoiceBehavior {
    options: Vec<String>,
}

impl Behavior for ChoiceBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Choice { options: self.options.clone() }
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let options = &self.options;
        let lettering = Lettering {
            height: 0.054,
            ..Lettering::label(Vec2::new(0.0, 0.012), Align::Center, body.theme).worded(body.wording)
        };
        let widest = options.iter().map(|option| lettering.width(option)).fold(0.14, f32::max);
        let (pitch, corner) = ((widest + 0.12).max(body.least_target()), if body.is_round() { 0.04 } else { 0.01 });
        let half = Vec2::new(pitch * options.len().max(1) as f32 / 2.0 + 0.006, 0.102);
        body.well(Outline { half, corner: corner + 0.012 }, 0.009, 0.012, body.slot());
        let outline = Outline { half: Vec2::new(pitch / 2.0 - 0.006, 0.09), corner };
        let mesh = outline.solid(&[[0.0, 0.001, 0.0], [0.0, CAP, 0.014], [0.02, CAP, 0.0]]);
        let light = Outline { half: Vec2::new(pitch * 0.28, 0.007), corner }.face(COAT);
        for (index, option) in options.iter().enumerate() {
            let x = (index as f32 + 0.5 - options.len() as f32 / 2.0) * pitch;
            let key = body.graph.add_child(body.moving, Object::group()).set_position([x, 0.0, 0.0]).id();
            Stock::Key.add_part(body.graph, key, mesh.clone(), body.theme);
            body.lamp(key, light.clone()).set_position([0.0, -0.052, CAP]);
            let words = lettering.write(body.graph, key, option);
            body.graph[words].translate([0.0, 0.0, CAP]);
            body.parts.keys.push(key);
        }
        let width = body.label(Vec2::new(-half.x - 0.009, 0.185), Align::Left, 2.0 * half.x);
        let top = if width > 0.0 { 0.275 } else { 0.17 };
        Rect { min: Vec2::new(-half.x - 0.069, -0.17), max: Vec2::new(half.x.max(width - half.x) + 0.069, top) }
    }

    fn goal(&self, _settings: &Settings, value: Value, _is_held: bool) -> Pose {
        let depths = (0..self.options.len()).map(|index| f32::from(index as f64 == numbers(value)[0]));
        Pose { depths: depths.collect(), ..Pose::default() }
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        for (&key, depth) in parts.body.keys.iter().zip(&pose.depths) {
            parts.edit(key, |key| key.position.z = -CAP_TRAVEL * depth);
        }
        parts.light_lamps(|key| pose.depths[key]);
    }

    fn press(&self, value: Value, key: Option<usize>) -> Value {
        key.map_or(value, |index| Value::Number(index as f64))
    }

    fn key_down(&self, settings: &Settings, value: Value, key: &str, repeat: bool) -> Option<Value> {
        if keys::activates(key) {
            let next = (numbers(value)[0] + 1.0) % (settings.range()[1] + 1.0);
            return Some(if repeat { value } else { Value::Number(next) });
        }
        // As in a list of radio buttons, down is onward.
        keys::step_along(settings, value, key, |Arrow { axis, steps }| Arrow {
            axis: 0,
            steps: if axis == 1 { -steps } else { steps },
        })
    }

    fn plan(&self, _now: Value, goal: Value) -> Result<Plan, String> {
        let index = (0..self.options.len()).find(|&index| goal == Value::Number(index as f64));
        index.map(Plan::Key).ok_or_else(|| format!("takes an index from 0, or one of: {}", self.options.join(", ")))
    }
}
