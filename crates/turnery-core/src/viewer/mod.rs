//! The viewer's tools: keys for views and aids, inspecting, measuring, the toolbar, help and messages.
//!
//! They run inside the stage, so that a window, a page and a script all have the same ones.

mod cards;
pub mod help;
mod home;
mod keys;
mod probe;
mod snap;
#[cfg(test)]
mod tests;
pub mod toolbar;

use glam::{DAffine3, Vec2};

use self::{
    cards::{Card, Cards},
    help::Facts,
    home::{Handover, Setup},
    probe::Probe,
    toolbar::{Buttons, Tool, Toolbar},
};
use crate::{
    camera::{Camera, Control},
    event::{Event, Frame},
    facade::{Facade, FacadeMut},
    graph::{Graph, Viewport},
    handle::ObjectId,
    look::Look,
    math::{Glam, Rect},
    pick::Picking,
    session::Session,
    text::Font,
    theme::Theme,
};

/// The value that says whether the inspector's panel shows. A scene that has it gets a button and a key for it.
pub const INSPECTOR_OPEN: &str = "inspector.open";

/// The parts of a scene that the tools work on.
pub(crate) struct Parts<'a> {
    pub graph: &'a mut Graph,
    pub camera: &'a mut Camera,
    pub look: &'a mut Look,
    pub session: &'a mut Session,
    pub file_from_world: &'a DAffine3,
    pub picking: &'a Picking,
    pub viewport: Viewport,
}

/// What its cards and its toolbar must fit in with.
pub(crate) struct Surroundings<'a> {
    pub view_size: Vec2,
    pub theme: Theme,
    pub docks: &'a [Rect],
    pub facts: Facts,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum HelpPage {
    #[default]
    Closed,
    Basics,
    Aids,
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
    /// Whether it is in a window, which has no buttons of its own, and so is given the toolbar to draw.
    pub is_in_window: bool,
    /// The button of that toolbar that the pointer is over.
    pub hovered_tool: Option<Tool>,
    /// Rises at each click, and whenever a key moves the camera, since drivers may go by either.
    pub revision: u64,
    /// What the last click hit, until someone takes it.
    pub clicked: Option<Option<ObjectId>>,
    pub(crate) toggles_inspector: bool,
    toolbar: Toolbar,
    /// The camera and the aids as the scene began.
    home: Option<Setup>,
    /// What the version before left to an empty scene, such as a file that was saved half way.
    inherited: Option<Handover>,
    help: HelpPage,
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

    /// Whether the scene reads a key by its name.
    pub fn is_scene_key(&self, key: &str) -> bool {
        self.scene_keys.iter().any(|taken| taken.eq_ignore_ascii_case(key))
    }

    /// Opens the help, turns to its second page, or closes it.
    pub fn turn_help(&mut self) {
        self.help = match self.help {
            HelpPage::Closed => HelpPage::Basics,
            HelpPage::Basics => HelpPage::Aids,
            HelpPage::Aids => HelpPage::Closed,
        };
    }

    /// The toolbar's buttons, each with whether it is on.
    pub fn tools(&self, facts: Facts) -> Vec<(Tool, bool)> {
        let tools = [
            (facts.can_undo, Tool::Undo, false),
            (facts.inspector.is_some(), Tool::Inspect, facts.inspector == Some(true)),
            (facts.is_model, Tool::Measure, self.is_measuring()),
            (true, Tool::Reset, false),
            (!facts.is_window, Tool::Link, false),
            (true, Tool::Picture, false),
            (true, Tool::FullScreen, false),
            (true, Tool::Help, self.help != HelpPage::Closed),
        ];
        tools.into_iter().filter(|(applies, ..)| *applies).map(|(_, tool, is_on)| (tool, is_on)).collect()
    }

    /// The button of a window's toolbar at a pixel.
    pub fn tool_at(&self, pixel: Vec2) -> Option<Tool> {
        self.toolbar.tool_at(pixel)
    }

    pub(crate) fn run(&mut self, frame: &Frame, mut parts: Parts) {
        self.begin(parts.camera, parts.look);
        for event in frame.events() {
            if let Event::Click(pointer) = event {
                parts.session.last_pick = Some((pointer.ray(), pointer.hit().map(|hit| hit.distance())));
            }
            match event {
                _ if !self.is_on => {}
                Event::KeyDown(key) if frame.modifiers().is_plain() => {
                    self.press_key(&key.to_lowercase(), &mut parts);
                    self.steer(key, &mut parts);
                }
                Event::KeyRepeat(key) if frame.modifiers().is_plain() => self.steer(key, &mut parts),
                Event::Press(_) => (self.status, self.help) = (String::new(), HelpPage::Closed),
                Event::Click(pointer) => {
                    self.probe.click(&parts, pointer, self.inspects);
                    if self.inspects && !self.is_measuring() {
                        (self.clicked, self.revision) =
                            (Some(pointer.hit().map(|hit| hit.object())), self.revision + 1);
                    }
                }
                Event::DoubleClick(_) if parts.look.inspection.view_from_light.is_some() => {}
                Event::DoubleClick(pointer) if parts.camera.data().control != Control::None => {
                    if let Some(hit) = pointer.hit() {
                        parts.camera.data_mut().pivot_on(hit.point().glam());
                    }
                }
                _ => {}
            }
        }
    }

    /// Brings its markers, its toolbar and its cards up to date.
    pub(crate) fn show(&mut self, graph: &mut Graph, &Surroundings { view_size, theme, docks, facts }: &Surroundings) {
        self.probe.place_markers(graph);
        if self.is_in_window {
            let has_room = view_size.cmpge(toolbar::LEAST_WINDOW).all();
            let tools = if self.is_on && has_room { self.tools(facts) } else { Vec::new() };
            let corner = toolbar::place(tools.len(), view_size, docks);
            self.toolbar.show(graph, Buttons { tools, hovered: self.hovered_tool, corner, view_size, theme });
        }
        let help = match self.help {
            HelpPage::Closed => None,
            HelpPage::Basics => Some([&facts.basics()[..], &[("?", "keys for experts"), ("Escape", "close")]].concat()),
            HelpPage::Aids => Some([facts.aids(), &[("? or Escape", "close")]].concat()),
        };
        let cards = [
            (!self.report().is_empty()).then(|| Card::Report(self.report().to_owned())),
            help.map(Card::Help),
            (!self.notice.is_empty()).then(|| Card::Notice(self.notice.clone())),
            self.toolbar.tip(),
        ];
        self.screen_cards.show(graph, cards.into_iter().flatten().collect(), &self.font, view_size, theme);
        let measurement = self.probe.has_measured().then(|| Card::Report(self.probe.report.clone()));
        self.picture_cards.show(graph, measurement.into_iter().collect(), &self.font, view_size, theme);
    }

    /// What a key did or a click hit, for a screen reader.
    pub fn report(&self) -> &str {
        if self.status.is_empty() { &self.probe.report } else { &self.status }
    }

    /// The roots of those of its objects that are not to be drawn on a screen, or else in a picture.
    ///
    /// Messages are for whoever is at the controls, and so is what a click hit, since any click on a model tells that.
    /// A picture shows only a finished measurement, which someone has to ask for.
    pub(crate) fn left_out(&self, is_on_screen: bool) -> Vec<ObjectId> {
        let roots = if is_on_screen {
            [self.picture_cards.root, None, None]
        } else {
            [self.screen_cards.root, self.toolbar.root, self.probe.markers.filter(|_| !self.probe.has_measured())]
        };
        roots.into_iter().flatten().collect()
    }
}
