//! The pad.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use crate::{
    math::Rect,
    values::Value,
    widget::{
        WidgetKind,
        behavior::{Behavior, Beside, Plan, Travel},
        body::{BodyBuilder, COAT, END_REACH, Outline, Posing, Stock, stroke, strokes},
        builder::{buildable, ends, widget_builder},
        constraint::Freedom,
        keys,
        pose::Pose,
        settings::Settings,
    },
};

/// A puck on a surface, for two numbers at once.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::Pad};
/// let mut scene = Scene::new();
/// let aim = scene.add_widget(Pad::new(-1..=1).label("Aim")).id();
/// scene.set_value(aim, [0.5, -1.0]);
/// assert_eq!(scene.value(aim), [0.5, -1.0]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pad {
    settings: Settings,
    behavior: PadBehavior,
}
widget_builder!(Pad holds [f32; 2], with looks, step);

impl Pad {
    /// A pad whose numbers both run over `range`, rightward and upward. It starts in the middle.
    pub fn new(range: RangeInclusive<impl Into<f64>>) -> Self {
        let range = ends(range);
        Self { settings: Settings::ranged(range), behavior: PadBehavior { size: [0.8; 2] } }
            .value([range[0].midpoint(range[1]); 2])
    }

    /// The two numbers that it starts with.
    pub fn value(mut self, value: [impl Into<f64>; 2]) -> Self {
        self.settings.value = Value::Pair(value.map(Into::into));
        self
    }

    /// The width and height over which the puck's centre travels; the default is 0.8 by 0.8.
    pub fn size(mut self, lengths: [f32; 2]) -> Self {
        self.behavior.size = lengths.map(buildable);
        self
    }
}

#[derive(Clone, Debug)]
struct PadBehavior {
    size: [f32; 2],
}

impl Behavior for PadBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Pad { size: self.size }
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let size = Vec2::from(self.size);
        let half = size / 2.0 + 0.075;
        body.well(Outline { half, corner: if body.is_round() { 0.07 } else { 0.02 } }, 0.009, 0.012, Stock::Rubber);
        let (intervals, spacing) = body.intervals(size.min_element() / 0.04, 4);
        let lines = (0..=intervals).flat_map(|line| {
            let at = (line as f32 * spacing - 0.5) * size;
            [
                stroke(Vec3::new(0.0, at.y, 2.0 * COAT), Vec2::new(size.x / 2.0, 0.003)),
                stroke(Vec3::new(at.x, 0.0, 2.0 * COAT), Vec2::new(0.003, size.y / 2.0)),
            ]
        });
        body.fix(strokes(lines), Stock::Paint(body.palette().grid));
        body.bar_lamp().set_scaling([0.004, half.y, 1.0]);
        body.bar_lamp().set_scaling([half.x, 0.004, 1.0]);
        body.puck(body.outline(0.068));
        let reach = body.header(half.x + 0.009, half.y + 0.085) + 0.06;
        Rect { min: Vec2::new(-reach, -half.y - 0.069), max: Vec2::new(reach, half.y + 0.175) }
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        let puck = ((pose.travel - 0.5) * Vec2::from(self.size)).extend(0.0);
        parts.move_carrier(puck);
        for (&hair, axis) in parts.body.lamps.iter().zip(Vec3::AXES) {
            parts.edit(hair, |hair| hair.position = puck * axis + Vec3::Z * 3.0 * COAT);
        }
        parts.light_lamps(|_| 1.0);
    }

    fn travel(&self) -> Option<Travel> {
        Some(Travel { freedom: Freedom::Plane(Vec3::Z), span: self.size.into() })
    }

    fn beside_knob(&self, place: Vec2) -> Option<Beside> {
        place.abs().cmple(Vec2::from(self.size) / 2.0 + END_REACH).all().then_some(Beside::Jumps)
    }

    fn key_down(&self, settings: &Settings, value: Value, key: &str, _repeat: bool) -> Option<Value> {
        keys::step_along(settings, value, key, |arrow| arrow)
    }

    fn plan(&self, _now: Value, goal: Value) -> Result<Plan, String> {
        if matches!(goal, Value::Pair(_)) { Ok(Plan::Slide) } else { Err("takes two numbers, as [x, y]".to_owned()) }
    }
}
