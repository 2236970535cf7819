//! The slider.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use crate::{
    math::Rect,
    widget::{
        WidgetKind,
        behavior::{Behavior, Beside, Travel},
        body::{BodyBuilder, COAT, END_REACH, Outline, Posing, RAIL_REACH, Stock, stroke, strokes},
        builder::{buildable, ends, widget_builder},
        constraint::Freedom,
        pose::Pose,
        settings::Settings,
    },
};

/// How far the slot reaches past each end of the knob's travel, and the plate past that.
const OVERHANG: f32 = 0.044;
const MARGIN: f32 = 0.06;
/// A sheet shortens a rail to no less than this.
const SHORTEST_RAIL: f32 = 1.0;

/// A knob on a rail along X.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::{Anchor, Slider}};
/// let mut scene = Scene::new();
/// let gear = scene.add_widget(Slider::new(1..=6).step(1).value(3).label("Gear").anchor(Anchor::Bottom)).id();
/// assert_eq!(scene.value(gear), 3.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Slider {
    settings: Settings,
    behavior: SliderBehavior,
}
widget_builder!(Slider holds f32, with looks, number, step, play);

impl Slider {
    /// A slider whose value runs over `range` from left to right.
    pub fn new(range: RangeInclusive<impl Into<f64>>) -> Self {
        Self { settings: Settings::ranged(ends(range)), behavior: SliderBehavior { length: 1.5, stretched: None } }
    }

    /// How far the knob's centre travels; the default is 1.5.
    pub fn length(mut self, length: f32) -> Self {
        self.behavior.length = buildable(length);
        self
    }
}

#[derive(Clone, Debug)]
struct SliderBehavior {
    length: f32,
    /// The length that a sheet has given it instead.
    stretched: Option<f32>,
}

impl SliderBehavior {
    fn rail(&self) -> f32 {
        self.stretched.unwrap_or(self.length)
    }
}

impl Behavior for SliderBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Slider { length: self.length }
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let length = self.rail();
        let corner = if body.is_round() { 0.022 } else { 0.004 };
        body.well(Outline { half: Vec2::new(length / 2.0 + 0.035, 0.022), corner }, 0.009, 0.008, body.slot());
        body.bar_lamp();
        let (intervals, spacing) = body.intervals(length / 0.03, if length < 0.8 { 10 } else { 20 });
        let ticks = (0..=intervals).map(|tick| {
            let major = tick == 0 || tick == intervals || (intervals % 10 == 0 && tick % 5 == 0);
            let half = Vec2::new(0.003, if major { 0.021 } else { 0.012 });
            stroke(Vec3::new((tick as f32 * spacing - 0.5) * length, -0.056 - half.y, COAT), half)
        });
        body.fix(strokes(ticks), Stock::Paint(body.palette().marking));
        if body.is_round() {
            body.puck(Outline::disc(0.074));
        } else {
            body.puck(Outline { half: Vec2::new(0.052, 0.076), corner: 0.026 });
            body.carry(strokes([stroke(Vec3::Z * 0.074, Vec2::new(0.005, 0.045))]), Stock::Paint(0xffffff));
        }
        let least_header = body.header_width().max(self.length.min(SHORTEST_RAIL) + 2.0 * OVERHANG);
        body.parts.least_width = Some(least_header + 2.0 * MARGIN);
        let half = body.header(length / 2.0 + OVERHANG, 0.135) + MARGIN;
        Rect { min: Vec2::new(-half, -0.14), max: Vec2::new(half, 0.225) }
    }

    fn stretch(&mut self, width: Option<f32>) {
        self.stretched = width.map(|width| width - 2.0 * (OVERHANG + MARGIN));
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        let (start, knob) = (-self.rail() / 2.0 - 0.022, (pose.travel.x - 0.5) * self.rail());
        parts.move_carrier(Vec3::new(knob, 0.0, 0.0));
        parts.edit(parts.body.lamps[0], |fill| {
            fill.position = Vec3::new(start.midpoint(knob), 0.0, 2.0 * COAT);
            fill.scale = Vec3::new((knob - start) / 2.0, 0.011, 1.0);
        });
        parts.light_lamps(|_| 1.0);
    }

    fn travel(&self) -> Option<Travel> {
        Some(Travel { freedom: Freedom::Axis(Vec3::X), span: Vec2::splat(self.rail()) })
    }

    fn beside_knob(&self, place: Vec2) -> Option<Beside> {
        place.abs().cmple(Vec2::new(self.rail() / 2.0 + END_REACH, RAIL_REACH)).all().then_some(Beside::Jumps)
    }
}
