//! The viewer's tools: keys for views and aids, inspecting, measuring, help and messages.
//!
//! They run inside the stage, so that a window, a page and a script all have the same ones.

mod cards;
mod keys;
mod probe;

use self::{cards::Cards, probe::Probe};
use crate::{
    camera::Camera,
    facade::{Facade, FacadeMut},
    math::Glam,
    scene::{Inspection, Scene, SceneData},
    stage::Event,
};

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
    /// The camera and the aids as the scene began.
    home: Option<(Camera, Inspection)>,
    shows_help: bool,
    /// What the last key did.
    status: String,
    probe: Probe,
    cards: Cards,
}

impl Viewer {
    /// Whether clicks choose the ends of a measurement.
    pub fn is_measuring(&self) -> bool {
        self.probe.is_measuring
    }
}

impl Scene {
    /// Turns on the keys and clicks of the `turnery` command's window: standard views, aids, measuring, and `?` for a
    /// list. A scene that is loaded from a file has them already.
    pub fn set_viewer_tools(&mut self, on: bool) -> &mut Self {
        self.data_mut().viewer.is_on = on;
        self
    }

    pub(crate) fn run_viewer(&mut self, events: &[Event]) {
        let mut viewer = std::mem::take(&mut self.data_mut().viewer);
        viewer.home.get_or_insert_with(|| (self.camera().clone(), self.data().look.inspection));
        for event in events {
            if let Event::Click(pointer) = event {
                self.data_mut().session.last_pick = Some((pointer.ray(), pointer.hit().map(|hit| hit.distance())));
            }
            match event {
                _ if !viewer.is_on => {}
                Event::KeyDown(key) if !viewer.scene_keys.contains(&key.to_lowercase()) => viewer.press_key(key, self),
                Event::Press(_) => viewer.status.clear(),
                Event::Click(pointer) => viewer.probe.click(self, pointer.hit(), viewer.inspects),
                Event::DoubleClick(pointer) if self.camera().data().control != crate::camera::Control::None => {
                    pointer.hit().into_iter().for_each(|hit| self.camera_mut().data_mut().pivot_on(hit.point().glam()));
                }
                _ => {}
            }
        }
        viewer.probe.place_markers(self);
        let report = if viewer.status.is_empty() { &viewer.probe.report } else { &viewer.status };
        viewer.cards.show(self, &viewer.notice, report, viewer.shows_help);
        self.data_mut().viewer = viewer;
    }
}

impl SceneData {
    /// Takes over from an earlier version of the same scene: its clock, and whatever the user changed.
    ///
    /// The camera and the aids stay too, unless the edit was to them.
    pub fn carry_over(&mut self, old: &Self) {
        self.session.time = old.session.time;
        self.values.carry_over(&old.values);
        (self.viewer.inspects, self.viewer.shows_help) = (old.viewer.inspects, old.viewer.shows_help);
        let (camera, inspection) = self.viewer.home.get_or_insert_with(|| (self.camera.clone(), self.look.inspection));
        let Some((old_camera, old_inspection)) = &old.viewer.home else { return };
        if inspection == old_inspection {
            self.look.inspection = old.look.inspection;
        }
        if camera.data().is_set_up_like(old_camera.data()) {
            self.camera = old.camera.clone();
        }
    }
}

#[cfg(test)]
mod tests;
