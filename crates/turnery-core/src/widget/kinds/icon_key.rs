//! A small round key with a sign on it and no plate: Back and Next for slides, and Play for a slider.

use glam::{Affine3A, Vec2, Vec3};

use super::{Button, Toggle};
use crate::{
    math::Rect,
    mesh::{Mesh, MeshData},
    values::Value,
    widget::{
        Widget, WidgetKind,
        behavior::{Behavior, Plan},
        body::{BodyBuilder, COAT, Outline, Posing, Stock, TOUCH_SCALE, TOUCH_TARGET, stroke, strokes},
        builder::Spec,
        pose::Pose,
        settings::Settings,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Icon {
    Back,
    Next,
    /// It is a toggle, and shows a pause sign while it is on.
    Play,
}

pub(crate) struct IconKey {
    settings: Settings,
    behavior: IconBehavior,
}

impl IconKey {
    /// Logical pixels to a unit, at which a finger can hit it.
    pub const SCALE: f32 = TOUCH_SCALE;

    pub fn new(icon: Icon) -> Self {
        let Spec { settings, behavior: inner } =
            if icon == Icon::Play { Toggle::new("").value(true).into_spec() } else { Button::new("").into_spec() };
        Self { settings, behavior: IconBehavior { icon, inner } }
    }

    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.settings.name = name.into();
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.settings.label = Some(label.into());
        self
    }
}

impl Widget for IconKey {
    type Value = bool;
    fn into_spec(self) -> Spec {
        Spec { settings: self.settings, behavior: Box::new(self.behavior) }
    }
}

/// It works as a button or a toggle does.
struct IconBehavior {
    icon: Icon,
    inner: Box<dyn Behavior>,
}

fn triangle(pointing: f32) -> Mesh {
    let corners = [Vec2::new(0.058, 0.0), Vec2::new(-0.034, 0.053), Vec2::new(-0.034, -0.053)];
    let positions = corners.map(|corner| (corner * pointing).extend(3.0 * COAT)).to_vec();
    MeshData { positions, triangles: vec![[0, 1, 2]], ..MeshData::default() }.into()
}

impl Behavior for IconBehavior {
    fn kind(&self) -> WidgetKind {
        self.inner.kind()
    }

    fn has_plate(&self) -> bool {
        false
    }

    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let (disc, palette) = (Outline::disc(0.118), body.palette());
        body.carry(disc.face(COAT), Stock::Paint(palette.faint));
        body.carry(disc.grown(-0.008).face(2.0 * COAT), Stock::Paint(palette.rubber));
        body.lamp(body.moving, triangle(if self.icon == Icon::Back { -1.0 } else { 1.0 }));
        let bar = |x: f32| -> Affine3A { stroke(Vec3::new(x, 0.0, 3.0 * COAT), Vec2::new(0.014, 0.048)) };
        body.lamp(body.moving, strokes([bar(-0.027), bar(0.027)]));
        Rect::centred(Vec2::splat(TOUCH_TARGET / 2.0))
    }

    fn goal(&self, _settings: &Settings, value: Value, is_held: bool) -> Pose {
        let is_on = value == Value::Bool(true);
        let is_down = is_held || is_on && self.icon != Icon::Play;
        Pose { depths: vec![f32::from(is_down)], lamp: f32::from(is_on && self.icon == Icon::Play), ..Pose::default() }
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        parts.edit(parts.body.carrier, |key| key.scale = Vec2::splat(1.0 - 0.12 * pose.depths[0]).extend(1.0));
        for (index, is_shown) in [pose.lamp < 0.5, pose.lamp >= 0.5].into_iter().enumerate() {
            parts.edit(parts.body.lamps[index], |sign| sign.visible = is_shown);
        }
        parts.light_lamps(|_| 1.0);
    }

    fn press(&self, value: Value, key: Option<usize>) -> Value {
        self.inner.press(value, key)
    }

    fn release(&self, value: Value, is_over: bool) -> Value {
        self.inner.release(value, is_over)
    }

    fn rest(&self) -> Option<Value> {
        self.inner.rest()
    }

    fn key_down(&self, settings: &Settings, value: Value, key: &str, repeat: bool) -> Option<Value> {
        self.inner.key_down(settings, value, key, repeat)
    }

    fn plan(&self, now: Value, goal: Value) -> Result<Plan, String> {
        self.inner.plan(now, goal)
    }
}
