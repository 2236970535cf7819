//! The viewer's tools: keys for views and aids, inspecting, measuring, help and messages.
//!
//! They run inside the stage, so that a window, a page and a script all have the same ones.

mod cards;
mod home;
mod keys;
mod probe;
#[cfg(test)]
mod tests;

use glam::{DAffine3, Vec2};

use self::{
    cards::{Card, Cards},
    home::{Handover, Setup},
    probe::Probe,
};
use crate::{
    camera::{Camera, Control},
    event::{Event, Frame},
    facade::{Facade, FacadeMut},
    graph::Graph,
    handle::ObjectId,
    look::Look,
    math::Glam,
    session::Session,
    text::Font,
};

/// The parts of a scene that the tools work on.
pub(crate) struct Parts<'a> {
    pub graph: &'a mut Graph,
    pub camera: &'a mut Camera,
    pub look: &'a mut Look,
    pub session: &'a mut Session,
    pub file_from_world: &'a DAffine3,
}

/// The state of the tools.
#[derive(Default)]
pub struct Viewer {
    /// Whether the keys and clicks work. The notice shows in any case.
    pub is_on: bool,
    /// Whether a click tells what it hit.
    pub inspects: bool,
    /// Keys that the scene itself reads, and the tools leave alone.
    pub scene_keys: Vec<String>,
    /// A message over the scene; empty for none.
    pub notice: String,
    /// For the names in its messages.
    pub(crate) font: Font,
    /// The camera and the aids as the scene began.
    home: Option<Setup>,
    /// What the version before left to an empty scene, such as a file that was saved half way.
    inherited: Option<Handover>,
    shows_help: bool,
    /// What the last key did.
    status: String,
    probe: Probe,
    screen_cards: Cards,
    picture_cards: Cards,
}

impl Viewer {
    /// Whether clicks choose the ends of a measurement.
    pub fn is_measuring(&self) -> bool {
        self.probe.is_measuring
    }

    pub(crate) fn run(&mut self, frame: &Frame, mut parts: Parts) {
        self.begin(parts.camera, parts.look);
        for event in frame.events() {
            if let Event::Click(pointer) = event {
                parts.session.last_pick = Some((pointer.ray(), pointer.hit().map(|hit| hit.distance())));
            }
            match event {
                _ if !self.is_on => {}
                Event::KeyDown(key) if frame.modifiers().is_plain() => self.press_key(&key.to_lowercase(), &mut parts),
                Event::Press(_) => self.status.clear(),
                Event::Click(pointer) => {
                    self.probe.click(parts.graph, parts.file_from_world, pointer.hit(), self.inspects)
                }
                Event::DoubleClick(pointer) if parts.camera.data().control != Control::None => {
                    if let Some(hit) = pointer.hit() {
                        parts.camera.data_mut().pivot_on(hit.point().glam());
                    }
                }
                _ => {}
            }
        }
        self.show(parts.graph, parts.session.view_size);
    }

    /// Brings its markers and cards up to date.
    pub(crate) fn show(&mut self, graph: &mut Graph, view_size: Vec2) {
        self.probe.place_markers(graph);
        let report = if self.status.is_empty() { &self.probe.report } else { &self.status };
        let cards = [
            (!report.is_empty()).then(|| Card::Report(report.clone())),
            self.shows_help.then_some(Card::Help),
            (!self.notice.is_empty()).then(|| Card::Notice(self.notice.clone())),
        ];
        self.screen_cards.show(graph, cards.into_iter().flatten().collect(), &self.font, view_size);
        let measurement = self.probe.has_measured().then(|| Card::Report(self.probe.report.clone()));
        self.picture_cards.show(graph, measurement.into_iter().collect(), &self.font, view_size);
    }

    /// The roots of those of its objects that are not to be drawn on a screen, or else in a picture.
    ///
    /// Messages are for whoever is at the controls, and so is what a click hit, since any click on a model tells that.
    /// A picture shows only a finished measurement, which someone has to ask for.
    pub(crate) fn left_out(&self, is_on_screen: bool) -> Vec<ObjectId> {
        let roots = if is_on_screen {
            [self.picture_cards.root, None]
        } else {
            [self.screen_cards.root, self.probe.markers.filter(|_| !self.probe.has_measured())]
        };
        roots.into_iter().flatten().collect()
    }
}
