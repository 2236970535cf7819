//! Physical controls. A widget is a few ordinary lit objects, posed from one entry of the value store.

mod aim;
mod behavior;
mod body;
mod builder;
mod changes;
mod constraint;
mod cues;
mod describe;
mod dock;
mod focus;
mod gizmo;
mod handle;
mod history;
mod hold;
mod keys;
mod kinds;
mod nudge;
mod panel;
mod playing;
mod points;
mod pose;
mod settings;
mod sheet;
mod state;
mod tracker;
mod typing;

use rustc_hash::{FxHashMap, FxHashSet};

pub use aim::Aim;
pub use builder::Widget;
pub use changes::{ChangedValue, MovedObject};
pub use constraint::Constraint;
pub use describe::{Description, Movable, WidgetInfo};
pub use dock::Anchor;
pub use gizmo::{Gizmo, GizmoKind};
pub(crate) use handle::widen;
pub use handle::{WidgetId, WidgetValue};
pub(crate) use hold::{Hold, Press};
pub use kinds::*;
pub use panel::Panel;
pub use points::{Adding, Contents, KeptValue, MAX_POINTS, PointList, PointListData, PointLists};
pub(crate) use points::{ListBeginnings, Touch, widened};
pub use settings::Style;
pub(crate) use state::Placements;

use self::{
    behavior::Behavior,
    body::{Body, Wording},
    builder::Spec,
    changes::Moves,
    cues::Cues,
    focus::ReadingOrder,
    gizmo::GizmoData,
    history::History,
    panel::PanelData,
    playing::Player,
    pose::Pose,
    settings::Settings,
    sheet::Sheet,
    typing::Typing,
};
use crate::{
    graph::{Graph, Object},
    handle::ObjectId,
    input::Cursor,
    math::Rect,
    session::Session,
    text::{Font, RichText},
    theme::Theme,
    values::{Value, ValueId, Values},
};

struct WidgetData {
    settings: Settings,
    behavior: Box<dyn Behavior>,
    root: ObjectId,
    value: ValueId,
    body: Body,
    /// The width that the sheet gives it, if it stretches.
    width: Option<f32>,
    /// The pose that it shows, on its way to what the value store says; `None` jumps there.
    shown: Option<Pose>,
    player: Option<Player>,
}

/// The pointer is over something that it could operate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hover {
    /// A widget's root, a gizmo's handle or a draggable object.
    pub target: ObjectId,
    pub cursor: Cursor,
}

/// Something that the user did with a control. Each becomes the program's event of the same name.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Change(ObjectId, Value),
    GizmoStart(ObjectId),
    Transform(ObjectId),
    GizmoEnd(ObjectId),
    Edit(ObjectId),
}

/// A scene's widgets, panels, gizmos and draggable objects, and what the user has done with them.
#[derive(Default)]
pub struct Controls {
    widgets: Vec<WidgetData>,
    panels: Vec<PanelData>,
    draggables: FxHashMap<ObjectId, Constraint>,
    gizmos: Vec<GizmoData>,
    /// The hinge that each object has or last had, from which its angle is read.
    hinges: FxHashMap<ObjectId, Constraint>,
    /// The lists of points that the user edits.
    pub points: PointLists,
    moves: Moves,
    history: History,
    /// The root of the widget, the gizmo's handle or the draggable object that the pointer holds.
    held: Option<ObjectId>,
    /// The share of the way to its goal that each eased quantity goes at the next pose.
    ease_share: f32,
    easing: bool,
    /// These two are the look's, as of the last pose.
    theme: Theme,
    is_adaptive: bool,
    sheet: Sheet,
    reading_order: ReadingOrder,
    typing: Option<Typing>,
    pub(crate) cues: Cues,
    /// The room that each dock takes, or the sheet, in the screen layer. The scene adds its insets.
    pub dock_rects: Vec<Rect>,
    pub(crate) hover: Option<Hover>,
    /// What the user did, until the stage tells the program.
    pub(crate) actions: Vec<Action>,
    /// Set if the program keeps the keys of undo and redo for itself.
    pub(crate) ignores_undo_keys: bool,
    /// For the words on widgets and panels.
    font: Font,
    /// How the words of some widgets and panels are set, where they are rich.
    rich: FxHashMap<ObjectId, Vec<RichText>>,
    /// The root of the widget, or the movable object, that keys go to.
    pub focus: Option<ObjectId>,
    /// Whether parts glide to a new pose, as they do only while someone is watching.
    pub eased: bool,
}

impl Controls {
    /// Adds a widget at the top of the tree or at its anchor, and declares its value.
    pub(crate) fn add_widget<W: Widget>(
        &mut self,
        graph: &mut Graph,
        values: &mut Values,
        session: &mut Session,
        widget: W,
    ) -> WidgetId<W::Value> {
        let Spec { mut settings, behavior } = widget.into_spec();
        if settings.name.is_empty() {
            settings.name = settings.label().to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
        }
        if let Some(problem) = behavior.warning(&settings.name) {
            session.warn(problem);
        }
        let root = graph.add(Object::group()).set_name(&settings.name).id();
        self.pin(graph, root, settings.anchor);
        // A start that is not a number is ignored, as it would be later.
        let value = values.declare(&settings.name, settings.value_at_end(0.0), settings.domain);
        values.start_at(value, settings.value);
        let body = Body::unbuilt(graph.add_child(root, Object::group()).id());
        self.widgets.push(WidgetData { settings, behavior, root, value, body, width: None, shown: None, player: None });
        self.add_player(graph, values, session);
        WidgetId::new(root, value)
    }

    pub(crate) fn font(&self) -> &Font {
        &self.font
    }

    /// Has every widget and panel lettered anew.
    pub(crate) fn set_font(&mut self, font: &Font) {
        self.font = font.clone();
        self.widgets.iter_mut().for_each(|widget| widget.body.invalidate());
        self.panels.iter_mut().for_each(PanelData::invalidate);
        self.sheet.invalidate();
    }

    /// Has those words of a widget or a panel that are this text's source shown as that text.
    pub fn enrich(&mut self, root: ObjectId, text: RichText) {
        let known = self.rich.entry(root).or_default();
        let old = known.extract_if(.., |old| old.source() == text.source()).next();
        let has_changed = old.is_none_or(|old| old.to_string() != text.to_string());
        known.push(text);
        if has_changed {
            self.widgets.iter_mut().filter(|it| it.root == root).for_each(|widget| widget.body.invalidate());
            for panel in self.panels.iter_mut().filter(|panel| panel.root == root) {
                panel.invalidate();
                self.sheet.invalidate();
            }
        }
    }

    /// Gives a widget another label, and tells whether there is such a widget.
    pub(crate) fn relabel(&mut self, root: ObjectId, text: &RichText) -> bool {
        let Some(widget) = self.widgets.iter_mut().find(|widget| widget.root == root) else { return false };
        let old = widget.settings.label.replace(text.source().to_owned()).filter(|old| old != text.source());
        self.rich.entry(root).or_default().retain(|known| Some(known.source()) != old.as_deref());
        self.enrich(root, text.clone());
        true
    }

    fn wording(&self, root: ObjectId) -> Wording {
        Wording { font: self.font.clone(), rich: self.rich.get(&root).cloned().unwrap_or_default() }
    }

    fn widget(&self, root: ObjectId) -> Option<&WidgetData> {
        self.widgets.iter().find(|widget| widget.root == root)
    }

    /// The widget that shows a value, if it holds a `T`.
    pub(crate) fn widget_showing<T: WidgetValue>(&self, value: ValueId) -> Option<WidgetId<T>> {
        let widget = self.widgets.iter().find(|widget| widget.value == value)?;
        T::from_value(widget.settings.value).map(|_| WidgetId::new(widget.root, value))
    }

    /// The group of a widget that moves with its value.
    pub(crate) fn carrier_of(&self, root: ObjectId) -> Option<ObjectId> {
        self.widget(root).map(|widget| widget.body.carrier)
    }

    /// The root of the widget that an object is part of.
    pub fn widget_of(&self, graph: &Graph, part: ObjectId) -> Option<ObjectId> {
        graph.lineage(part).map(Object::id).find(|&id| self.widget(id).is_some())
    }

    /// Every object of every widget and panel. What a grip carries is the user's own geometry, and is left out.
    pub fn parts(&self, graph: &Graph) -> FxHashSet<ObjectId> {
        let widgets = self.widgets.iter().filter(|widget| widget.behavior.has_body());
        let roots = widgets.map(|widget| widget.root).chain(self.panels.iter().map(|panel| panel.root));
        roots.flat_map(|root| graph.family(root)).collect()
    }

    /// Sets a widget's value on the user's behalf, and says whether that changed it.
    fn operate(&mut self, values: &mut Values, root: ObjectId, value: Value) -> bool {
        let Some(id) = self.widget(root).map(|widget| widget.value) else { return false };
        self.pause(values, id);
        let before = values.get(id);
        if std::mem::discriminant(&before) == std::mem::discriminant(&value) {
            values.set(id, value);
        }
        let has_changed = values.get(id) != before;
        if has_changed {
            self.actions.push(Action::Change(root, values.get(id)));
        }
        has_changed
    }
}
