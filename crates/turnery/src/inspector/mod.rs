//! The inspector: a panel of our own widgets by which a model is posed, measured, taken apart, cut, played and coloured.
//!
//! All that it does follows from values whose names start with `inspector.`, so scripts, links, undo and Reset work.

mod data;
mod facts;
mod list;
mod parts;
mod pose;
mod section;
mod timeline;

use glam::DAffine3;
use turnery_core::{
    facade::{Facade, FacadeMut},
    graph::ColorBy,
    scene::{Domain, Driver, ObjectId, Scene, Value, ValueId},
    text::RichText,
    viewer::INSPECTOR_OPEN,
    widget::{Anchor, Choice, Panel, Widget, WidgetId},
};
use turnery_format::model::ModelData;

pub(crate) use self::{
    data::{color, properties},
    section::{Section, cut},
};

/// A longer name would widen the panel.
const LONGEST_NAME: usize = 22;
/// The length of a slider's rail, by which all tabs come out equally wide.
const RAIL: f32 = 1.6;

/// A model in the scene.
#[derive(Clone, Copy)]
pub(crate) struct Exhibit {
    pub root: ObjectId,
    pub root_from_file: DAffine3,
}

/// A name that fits the panel. Its end is kept, since that is where the names of parts differ.
pub(crate) fn shortened(name: &str) -> String {
    let letters: Vec<char> = name.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if letters.len() <= LONGEST_NAME {
        return letters.into_iter().collect();
    }
    letters[..LONGEST_NAME / 2].iter().chain(&['…']).chain(&letters[letters.len() + 1 - LONGEST_NAME / 2..]).collect()
}

/// One page of the panel.
trait Tab: Send + Sync {
    /// Brings the scene up to date with its values. `is_shown` tells whether the user has it in view.
    fn update(&mut self, scene: &mut Scene, is_shown: bool);

    fn turn(&self) -> Turn {
        Turn::AfterModels
    }
}

/// When a tab is brought up to date, against the drivers that pose the models.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    BeforeModels,
    AfterModels,
    Last,
}

/// The panel on which a tab puts its widgets.
#[derive(Clone, Copy)]
struct Page(ObjectId);

impl Page {
    fn add<W: Widget>(self, scene: &mut Scene, widget: W) -> WidgetId<W::Value> {
        scene.add_widget(widget).set_parent(self.0).id()
    }

    fn add_row(self, scene: &mut Scene) -> Self {
        Self(scene.add_child(self.0, Panel::row()).id())
    }
}

/// Marks a widget as one that only shows other values, so that links and Reset pass over it.
fn mirror<T>(scene: &mut Scene, widget: WidgetId<T>) -> WidgetId<T> {
    let value = scene.data().values.find(scene[widget.object()].name());
    scene.data_mut().self_changing.extend(value);
    widget
}

fn declare(scene: &mut Scene, name: &str, value: Value) -> ValueId {
    scene.data_mut().values.declare(name, value, Domain::default())
}

/// These two touch the graph only for a change, since anything that does has the picture drawn anew.
fn show(scene: &mut Scene, object: ObjectId, is_shown: bool) {
    if scene.get(object).is_some_and(|object| object.is_visible() != is_shown) {
        scene[object].set_visible(is_shown);
    }
}

fn relabel(scene: &mut Scene, widget: ObjectId, label: &str) {
    let label = RichText::literal(label);
    if scene.widget(widget).is_some_and(|widget| widget.label() != label.source()) {
        scene.set_label(widget, label);
    }
}

/// Has a camera that frames the scene do so anew, now that its content has moved.
fn reframe(scene: &mut Scene) {
    if scene.camera().is_framing() {
        let backward = scene.camera().position() - scene.camera().target();
        scene.camera_mut().frame_from(backward);
    }
}

struct Inspector {
    open: ValueId,
    panel: ObjectId,
    choice: WidgetId<usize>,
    /// Each with its place in the choice.
    tabs: Vec<(usize, Page, Box<dyn Tab>)>,
}

/// Adds the panel, with those tabs that these models have a use for. It starts closed, unless there are joints to pose.
pub(crate) fn add(
    scene: &mut Scene,
    models: &[ModelData],
    exhibits: Vec<Exhibit>,
    section: Option<Section>,
    color_by: Option<ColorBy>,
) {
    type Maker<'a> = Box<dyn FnOnce(&mut Scene, Page) -> Box<dyn Tab> + 'a>;
    let (is_robot, roots) =
        (!scene.data().provenance.joints.is_empty(), Vec::from_iter(exhibits.iter().map(|it| it.root)));
    let (parts, exhibits) = (scene.data().graph.parts(&roots), &exhibits);
    // Facts about models that stand apart, at scales of their own, would mean nothing.
    let share_a_space = exhibits.iter().all(|it| it.root_from_file == exhibits[0].root_from_file);
    let is_animated = models.iter().any(|model| model.is_animated());
    let has_data = color_by.is_some() || data::is_worth_a_tab(models);
    let makers: [(&str, bool, Maker); 6] = [
        ("Pose", is_robot, Box::new(|scene, page| Box::new(pose::Pose::new(scene, page)))),
        ("Facts", share_a_space, Box::new(|scene, page| Box::new(facts::Facts::new(scene, page)))),
        ("Parts", parts.len() > 1, Box::new(|scene, page| Box::new(parts::Parts::new(scene, page, parts)))),
        ("Cut", true, Box::new(|scene, page| Box::new(section::Cutting::new(scene, page, models, exhibits, section)))),
        ("Play", is_animated, Box::new(|scene, page| Box::new(timeline::Timeline::new(scene, page, models, exhibits)))),
        ("Data", has_data, Box::new(|scene, page| Box::new(data::Data::new(scene, page, models, exhibits, color_by)))),
    ];
    let makers: Vec<_> = makers.into_iter().filter(|maker| maker.1).collect();
    let (open, panel) = (
        declare(scene, INSPECTOR_OPEN, Value::Bool(is_robot)),
        scene.add(Panel::column().anchor(Anchor::TopLeft)).id(),
    );
    let choice =
        Page(panel).add(scene, Choice::new(makers.iter().map(|maker| maker.0)).name("inspector.tab").label(""));
    let tab = |(index, (_, _, make)): (usize, (_, _, Maker))| {
        let page = Page(scene.add_child(panel, Panel::column()).id());
        (index, page, make(scene, page))
    };
    let mut tabs: Vec<_> = makers.into_iter().enumerate().map(tab).collect();
    tabs.sort_by_key(|(.., tab)| tab.turn());
    let [mut before, mut after] = [(); 2].map(|()| Inspector { open, panel, choice, tabs: Vec::new() });
    (before.tabs, after.tabs) = tabs.into_iter().partition(|(.., tab)| tab.turn() == Turn::BeforeModels);
    before.update(scene, 0.0);
    after.update(scene, 0.0);
    scene.data_mut().drivers.insert(0, Box::new(before));
    scene.data_mut().drivers.push(Box::new(after));
}

impl Driver for Inspector {
    fn update(&mut self, scene: &mut Scene, _elapsed: f64) {
        let (is_open, chosen) = (scene.data().values.get(self.open) == Value::Bool(true), scene.value(self.choice));
        show(scene, self.panel, is_open);
        // The model is to move aside for the panel, in a window as it does in a page.
        scene.data_mut().look.is_adaptive |= is_open;
        for &mut (index, page, ref mut tab) in &mut self.tabs {
            show(scene, page.0, index == chosen);
            tab.update(scene, is_open && index == chosen);
        }
    }

    fn is_animating(&self, _scene: &Scene) -> bool {
        false
    }
}
