//! The moves with which a kind of widget shows its pose.

use glam::{Quat, Vec3};

use super::Body;
use crate::{
    color::Color,
    facade::FacadeMut,
    graph::{Graph, ObjectData},
    handle::ObjectId,
    math::Glam,
    theme::Palette,
};

/// One widget's objects, while they are being posed.
pub(in crate::widget) struct Posing<'a> {
    graph: &'a mut Graph,
    pub body: &'a Body,
    color: Color,
    glow: f32,
    /// The colour, brightened by the glow.
    tint: Color,
}

fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_glam(from.glam().lerp(to.glam(), share))
}

impl<'a> Posing<'a> {
    pub(super) fn new(graph: &'a mut Graph, body: &'a Body, color: Color, glow: f32) -> Self {
        let brightest = Color::from_glam((color.glam() * 1.45 + 0.03).min(Vec3::ONE));
        Self { graph, body, color, glow, tint: mix(color, brightest, glow) }
    }

    /// Changes an object, unless the program has removed it.
    pub fn edit(&mut self, part: ObjectId, change: impl FnOnce(&mut ObjectData)) {
        if let Some(object) = self.graph.get_mut(part) {
            change(object.data_mut());
        }
    }

    pub fn palette(&self) -> &'static Palette {
        self.body.fitting.map(|fitting| fitting.theme).unwrap_or_default().palette()
    }

    fn paint(&mut self, part: ObjectId, color: Color) {
        self.edit(part, |part| part.material.data_mut().color = color);
    }

    pub(super) fn apply_tint(&mut self) {
        for &part in &self.body.tinted {
            self.paint(part, self.tint);
        }
    }

    pub fn move_carrier(&mut self, position: Vec3) {
        self.edit(self.body.carrier, |carrier| carrier.position = position);
    }

    pub fn turn_carrier(&mut self, rotation: Quat) {
        self.edit(self.body.carrier, |carrier| carrier.rotation = rotation);
    }

    /// Gives each lamp, by its index, a brightness from 0 to 1.
    pub fn light_lamps(&mut self, brightness: impl Fn(usize) -> f32) {
        self.light_lamps_from(self.palette().unlit_lamp, brightness);
    }

    /// The same for lamps that have this colour when they are off.
    pub fn light_lamps_from(&mut self, off: u32, brightness: impl Fn(usize) -> f32) {
        let off = mix(Color::hex(off), self.color, 0.18 * self.glow);
        for (index, &lamp) in self.body.lamps.iter().enumerate() {
            self.paint(lamp, mix(off, self.tint, brightness(index)));
        }
    }
}
