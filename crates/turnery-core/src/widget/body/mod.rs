//! A widget's objects: how they are built, and how they show its state.

mod builder;
mod lettering;
mod moulding;
mod posing;
pub(super) mod readout;
mod stock;

use glam::{Vec2, Vec3};

use self::{builder::plate_outline, stock::FACE};
pub(super) use self::{
    builder::{BodyBuilder, CAP, add_plate, stroke},
    lettering::{Lettering, Wording},
    moulding::{Outline, knurl, strokes},
    posing::Posing,
    stock::{COAT, Stock},
};
use super::{WidgetData, pose::Pose};
use crate::{
    facade::FacadeMut,
    graph::{Graph, Object},
    handle::ObjectId,
    math::{Bounds, Rect},
    text::Align,
    theme::Theme,
    values::Value,
};

/// How far a cap or a key sinks.
pub(super) const CAP_TRAVEL: f32 = 0.043;
/// How far from a slider's rail, or the middle of a row of keys, a press still works it.
pub(super) const RAIL_REACH: f32 = 0.1;
/// The same beyond the ends of a rail or the edges of a pad.
pub(super) const END_REACH: f32 = 0.09;
/// Logical pixels to a unit of length, below which an adaptive layout shrinks widgets only as a last resort.
pub(super) const TOUCH_SCALE: f32 = 140.0;
/// A length that is then a little over 44 pixels.
pub(super) const TOUCH_TARGET: f32 = 0.315;

/// What a widget stands on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mount {
    /// A plate of its own.
    Alone,
    /// A panel in the world.
    Panel,
    /// A panel pinned to the view.
    Pinned,
}

/// All that a body depends on, beside its widget's own settings.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fitting {
    pub mount: Mount,
    pub theme: Theme,
    pub is_adaptive: bool,
    /// The width that a sheet has given it.
    pub width: Option<f32>,
}

#[derive(Default)]
pub(super) struct Body {
    /// The group that moves with the value. It outlives rebuilding, for it may hold the user's parts.
    pub carrier: ObjectId,
    /// A choice's keys.
    pub keys: Vec<ObjectId>,
    /// The room that it takes, about its root.
    pub footprint: Rect,
    /// The room that it takes when it is not stretched.
    pub own_footprint: Rect,
    /// Set if it can stretch to any width from this on.
    pub least_width: Option<f32>,
    /// Paint that the pose lights up.
    pub lamps: Vec<ObjectId>,
    fitting: Option<Fitting>,
    /// The groups of its fixed and of its moving parts.
    groups: [ObjectId; 2],
    tinted: Vec<ObjectId>,
    focus_ring: ObjectId,
    readout: Option<Readout>,
    posed: Option<Posed>,
}

/// The value, in words.
struct Readout {
    lettering: Lettering,
    object: ObjectId,
    text: String,
}

/// What a body was last posed from.
#[derive(PartialEq)]
struct Posed {
    pose: Pose,
    value: Value,
    is_focused: bool,
    typed: Option<String>,
}

impl Body {
    pub fn unbuilt(carrier: ObjectId) -> Self {
        Self { carrier, ..Self::default() }
    }

    /// Has it built again.
    pub fn invalidate(&mut self) {
        self.fitting = None;
    }

    pub fn needs_building(&self, graph: &Graph, fitting: Fitting) -> bool {
        self.fitting != Some(fitting) || self.groups.iter().any(|&group| !graph.contains(group))
    }
}

impl WidgetData {
    /// Removes its parts, but for the program's own, and builds them anew.
    pub(super) fn build_body(&mut self, graph: &mut Graph, fitting: Fitting, wording: &Wording) {
        let key_room = if self.player.is_some() { TOUCH_TARGET } else { 0.0 };
        self.behavior.stretch(fitting.width.map(|width| width - key_room));
        let (settings, root, carrier) = (&self.settings, self.root, self.body.carrier);
        for group in self.body.groups {
            graph.remove(group);
        }
        let groups @ [fixed, moving] = [root, carrier].map(|parent| add_face(graph, parent));
        let parts = Body { fitting: Some(fitting), groups, ..Body::unbuilt(carrier) };
        let mut builder = BodyBuilder { graph, settings, wording, theme: fitting.theme, parts, root, fixed, moving };
        let footprint = self.behavior.build(&mut builder);
        let mut footprint = footprint.grown((builder.least_target() - footprint.size()).max(Vec2::ZERO) / 2.0);
        footprint.min.x -= key_room;
        builder.parts.least_width = builder.parts.least_width.map(|width| width + key_room);
        if let Some(key) = self.player.as_ref().and_then(|player| builder.graph.get_mut(player.key.object())) {
            key.set_position([footprint.min.x + 0.55 * key_room, footprint.middle().y, 2.0 * COAT]);
        }
        if self.behavior.has_body() {
            if fitting.mount == Mount::Alone && self.behavior.has_plate() {
                add_plate(builder.graph, fixed, footprint, settings.style, fitting.theme);
            } else {
                // Its share of the panel answers to the pointer, as a plate of its own would.
                let share = Bounds::new(footprint.min.extend(-COAT), footprint.max.extend(COAT / 2.0));
                builder.graph[fixed].set_pick_proxy(share);
            }
            let ring = plate_outline(footprint, settings.style).grown(-0.008).line(0.013, COAT);
            let ring = builder.fix(ring, Stock::Paint(0)).set_pickable(false).set_color(settings.color);
            builder.parts.focus_ring = ring.set_position(footprint.middle().extend(0.0)).id();
        }
        let own_footprint = if fitting.width.is_some() { self.body.own_footprint } else { footprint };
        self.body = Body { footprint, own_footprint, ..builder.parts };
    }

    /// Makes its objects show its pose, and its value or what is being typed, unless they do already.
    pub(super) fn show(&mut self, graph: &mut Graph, value: Value, is_focused: bool, typed: Option<String>) {
        let (body, Some(pose)) = (&mut self.body, &self.shown) else { return };
        let posed = Some(Posed { pose: pose.clone(), value, is_focused, typed: typed.clone() });
        if body.posed == posed {
            return;
        }
        body.posed = posed;
        let mut parts = Posing::new(graph, body, self.settings.color, pose.glow);
        parts.apply_tint();
        parts.edit(body.focus_ring, |ring| ring.visible = is_focused);
        self.behavior.show(pose, &mut parts);
        if let Some(readout) = &mut body.readout {
            readout.show(graph, body.groups[0], typed.unwrap_or_else(|| readout::text(&self.settings, value)));
        }
    }
}

impl Readout {
    fn new(lettering: Lettering) -> Self {
        Self { lettering, object: ObjectId::default(), text: String::new() }
    }

    fn show(&mut self, graph: &mut Graph, parent: ObjectId, text: String) {
        if text != self.text {
            match graph.get_mut(self.object) {
                Some(words) => _ = words.set_label(&self.lettering.of(&text)),
                None => self.object = self.lettering.write(graph, parent, &text),
            }
            self.text = text;
        }
    }
}

/// A group of a control's own parts, whose origin lies on the face of a plate.
pub(super) fn add_face(graph: &mut Graph, parent: ObjectId) -> ObjectId {
    let group = graph.add_child(parent, Object::group()).set_position([0.0, 0.0, FACE]);
    group.data_mut().is_control = true;
    group.id()
}

fn title_lettering(at: Vec2, wording: &Wording, theme: Theme) -> Lettering {
    Lettering { height: 0.068, ..Lettering::label(at, Align::Left, theme).worded(wording) }
}

/// The width that a panel needs for its title.
pub(super) fn title_width(title: &str, wording: &Wording) -> f32 {
    if title.is_empty() { 0.0 } else { title_lettering(Vec2::ZERO, wording, Theme::default()).width(title) + 0.12 }
}

/// Adds a title, and the rule under it, at the top of a part of a face.
pub(super) fn add_title(graph: &mut Graph, face: ObjectId, room: Rect, title: &str, wording: &Wording, theme: Theme) {
    let inner = room.grown(Vec2::X * -0.06);
    title_lettering(Vec2::new(inner.min.x, inner.max.y - 0.08), wording, theme).write(graph, face, title);
    let rule = stroke(Vec3::new(inner.middle().x, inner.max.y - 0.17, COAT), Vec2::new(inner.size().x / 2.0, 0.003));
    Stock::Paint(theme.palette().faint).add_part(graph, face, strokes([rule]), theme);
}
