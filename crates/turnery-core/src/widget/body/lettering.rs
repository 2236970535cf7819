//! Words on a plate.

use glam::Vec2;

use super::stock::COAT;
use crate::{
    color::Color,
    graph::Graph,
    handle::ObjectId,
    text::{Align, Label},
};

/// Long words shrink to no less than this share of their size; past that, the plate grows.
const SMALLEST: f32 = 0.8;

/// Where and how a line is written.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// `y` is half way up the capitals.
    pub at: Vec2,
    pub align: Align,
    /// Of the capitals.
    pub height: f32,
    pub color: Color,
}

impl Lettering {
    pub fn label(at: Vec2, align: Align) -> Self {
        Self { at, align, height: 0.06, color: Color::hex(0xeef1f5) }
    }

    pub fn readout(at: Vec2, align: Align) -> Self {
        Self { color: Color::hex(0xc3cad4), ..Self::label(at, align) }
    }

    pub fn width(&self, text: &str) -> f32 {
        self.of(text).size()[0]
    }

    pub fn squeezed(self, text: &str, room: f32) -> Self {
        Self { height: self.height * (room / self.width(text).max(1e-6)).clamp(SMALLEST, 1.0), ..self }
    }

    pub fn write(&self, graph: &mut Graph, parent: ObjectId, text: &str) -> ObjectId {
        graph.add_child(parent, self.of(text).to_object()).set_position(self.at.extend(2.0 * COAT)).id()
    }

    /// Plates have room for one line.
    pub fn of(&self, text: &str) -> Label {
        Label::new(text.replace(['\n', '\r'], " ")).height(self.height).color(self.color).align(self.align)
    }
}
