//! Words on a plate.

use glam::Vec2;

use super::stock::COAT;
use crate::{
    color::Color,
    graph::Graph,
    handle::ObjectId,
    text::{Align, Font, Label, RichText},
    theme::Theme,
};

/// Long words shrink to no less than this share of their size; past that, the plate grows.
const SMALLEST: f32 = 0.8;

/// How the words of one widget or panel are set.
#[derive(Clone, Default, PartialEq)]
pub struct Wording {
    pub font: Font,
    /// Words that are the source of one of these show as that. Any others show as they are.
    pub rich: Vec<RichText>,
}

impl Wording {
    pub fn rich(&self, words: &str) -> Option<&RichText> {
        self.rich.iter().find(|rich| rich.source() == words)
    }

    /// With their values written in.
    pub fn shown(&self, words: &str) -> String {
        self.rich(words).map_or_else(|| words.to_owned(), RichText::to_string)
    }
}

/// Where and how a line is written.
#[derive(Clone)]
pub struct Lettering {
    /// `y` is half way up the capitals.
    pub at: Vec2,
    pub align: Align,
    /// Of the capitals.
    pub height: f32,
    pub color: Color,
    pub wording: Wording,
}

impl Lettering {
    pub fn label(at: Vec2, align: Align, theme: Theme) -> Self {
        Self { at, align, height: 0.06, color: Color::hex(theme.palette().text), wording: Wording::default() }
    }

    pub fn readout(at: Vec2, align: Align, theme: Theme) -> Self {
        Self { color: Color::hex(theme.palette().muted_text), ..Self::label(at, align, theme) }
    }

    pub fn worded(self, wording: &Wording) -> Self {
        Self { wording: wording.clone(), ..self }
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
        let plain = || Label::new(text.replace(['\n', '\r'], " "));
        let label = self.wording.rich(text).cloned().map_or_else(plain, Label::rich);
        label.font(&self.wording.font).height(self.height).color(self.color).align(self.align)
    }
}
