//! The dial.

use std::ops::RangeInclusive;

use glam::{Quat, Vec2, Vec3};

use crate::{
    facade::FacadeMut,
    math::Rect,
    widget::{
        WidgetKind,
        behavior::{Behavior, Beside, Travel},
        body::{BodyBuilder, COAT, END_REACH, Outline, Posing, Stock, knurl},
        builder::{buildable, ends, widget_builder},
        constraint::Freedom,
        pose::Pose,
        settings::Settings,
    },
};

/// A knob that turns; clockwise raises its value.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::Dial};
/// let mut scene = Scene::new();
/// let hue = scene.add_widget(Dial::new(0..=360).value(200).label("Hue")).id();
/// assert_eq!(scene.value(hue), 200.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Dial {
    settings: Settings,
    behavior: DialBehavior,
}
widget_builder!(Dial holds f32, with looks, number, step, play);

impl Dial {
    /// A dial whose value runs over `range` clockwise.
    pub fn new(range: RangeInclusive<impl Into<f64>>) -> Self {
        Self { settings: Settings::ranged(ends(range)), behavior: DialBehavior { radius: 0.2, sweep: 270.0 } }
    }

    /// The knob's radius; the default is 0.2.
    pub fn radius(mut self, length: f32) -> Self {
        self.behavior.radius = buildable(length);
        self
    }

    /// The degrees that it turns over its whole range; the default is 270, and more than 360 is allowed.
    pub fn sweep(mut self, degrees: f32) -> Self {
        self.behavior.sweep = buildable(degrees);
        self
    }
}

#[derive(Clone, Debug)]
struct DialBehavior {
    radius: f32,
    sweep: f32,
}

impl Behavior for DialBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Dial { radius: self.radius, sweep: self.sweep }
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let Self { radius, sweep } = *self;
        let radius = if body.is_compact() { radius * 0.55 } else { radius };
        let height = (0.36 * radius).min(0.09);
        let skirt = [[0.0, 0.0, 0.0], [0.0, 0.14 * height, 0.1 * height], [0.16 * radius, 0.2 * height, 0.0]];
        body.carry(Outline::disc(radius).solid(&skirt), Stock::Rubber);
        body.carry(knurl(0.95 * radius, 0.78 * radius, 0.9 * height), Stock::Steel);
        let crown = [[0.0, 0.0, 0.0], [0.0, 1.02 * height, 0.04 * radius], [0.09 * radius, 1.02 * height, 0.0]];
        body.carry(Outline::disc(0.79 * radius).solid(&crown), Stock::Steel);
        let top =
            [[0.0, height, 0.0], [0.02 * radius, 1.1 * height, 0.02 * radius], [0.2 * radius, 1.12 * height, 0.0]];
        body.carry(Outline::disc(0.7 * radius).solid(&top), Stock::Key);
        let corner = if body.is_round() { radius } else { 0.0 };
        let pointer = Outline { half: Vec2::new(0.06, 0.22) * radius, corner };
        let pointer = pointer.solid(&[[0.0, height, 0.0], [0.0, 1.2 * height, 0.0]]);
        body.carry(pointer, Stock::Enamel).set_position([0.0, 0.42 * radius, 0.0]);

        let arc = sweep.min(360.0);
        let (intervals, spacing) = body.intervals(arc / 7.5, (arc / 13.5).round().max(2.0) as u32);
        for index in 0..=intervals - u32::from(arc == 360.0 && intervals > 1) {
            let turn = Quat::from_rotation_z((0.5 - index as f32 * spacing) * arc.to_radians());
            let tick = body.bar_lamp().set_scaling([0.006, 0.017, 1.0]);
            tick.set_position(turn * Vec3::new(0.0, radius + 0.034, COAT)).data_mut().rotation = turn;
        }
        // A scale that goes most of the way round leaves no gap for the readout.
        body.caption(radius + if arc > 290.0 && !body.is_compact() { 0.09 } else { 0.052 }, true)
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        let degrees = self.sweep.min(360.0) / 2.0 - pose.travel.x * self.sweep;
        parts.turn_carrier(Quat::from_rotation_z(degrees.to_radians()));
        let last_lit = pose.travel.x * (parts.body.lamps.len() - 1) as f32 + 0.01;
        parts.light_lamps_from(parts.palette().faint, |tick| f32::from(tick as f32 <= last_lit));
    }

    fn travel(&self) -> Option<Travel> {
        Some(Travel { freedom: Freedom::Hinge(Vec3::NEG_Z), span: Vec2::splat(self.sweep) })
    }

    fn beside_knob(&self, place: Vec2) -> Option<Beside> {
        (place.length() < self.radius + END_REACH).then_some(Beside::Grabs)
    }
}
