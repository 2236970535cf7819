//! A widget's objects: how they are built, and how they show its state.

mod builder;
mod lettering;
mod moulding;
mod posing;
mod readout;
mod rect;
mod stock;

use glam::{Vec2, Vec3};

pub(super) use self::{
    builder::{BodyBuilder, CAP, stroke},
    lettering::Lettering,
    moulding::{Outline, knurl, strokes},
    posing::Posing,
    rect::Rect,
    stock::{COAT, FAINT, Stock, add_part},
};
use self::{
    builder::{add_plate, plate_outline},
    stock::FACE,
};
use super::{Style, WidgetData, pose::Pose};
use crate::{
    facade::FacadeMut,
    graph::{Graph, Object},
    handle::ObjectId,
    math::Bounds,
    text::{Align, Font},
    values::Value,
};

/// How far a cap or a key sinks.
pub(super) const CAP_TRAVEL: f32 = 0.043;
/// How far from a slider's rail, or the middle of a row of keys, a press still works it.
pub(super) const RAIL_REACH: f32 = 0.1;
/// The same beyond the ends of a rail or the edges of a pad.
pub(super) const END_REACH: f32 = 0.09;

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

#[derive(Default)]
pub(super) struct Body {
    /// The group that moves with the value. It outlives rebuilding, for it may hold the user's parts.
    pub carrier: ObjectId,
    /// A choice's keys.
    pub keys: Vec<ObjectId>,
    /// The room that it takes, about its root.
    pub footprint: Rect,
    /// Paint that the pose lights up.
    pub lamps: Vec<ObjectId>,
    mount: Option<Mount>,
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
struct Posed {
    pose: Pose,
    value: Value,
    is_focused: bool,
}

impl Body {
    pub fn unbuilt(carrier: ObjectId) -> Self {
        Self { carrier, ..Self::default() }
    }

    /// Has it built again.
    pub fn invalidate(&mut self) {
        self.mount = None;
    }

    pub fn needs_building(&self, graph: &Graph, mount: Mount) -> bool {
        self.mount != Some(mount) || self.groups.iter().any(|&group| !graph.contains(group))
    }
}

impl WidgetData {
    /// Removes its parts, but for the program's own, and builds them anew.
    pub(super) fn build_body(&self, graph: &mut Graph, mount: Mount, font: &Font) -> Body {
        let (settings, root, carrier) = (&self.settings, self.root, self.body.carrier);
        for group in self.body.groups {
            graph.remove(group);
        }
        let groups @ [fixed, moving] = [root, carrier].map(|parent| add_face(graph, parent));
        let parts = Body { mount: Some(mount), groups, ..Body::unbuilt(carrier) };
        let mut builder = BodyBuilder { graph, settings, font, parts, root, fixed, moving };
        let footprint = self.behavior.build(&mut builder);
        if !self.behavior.has_body() {
            return Body { footprint, ..builder.parts };
        }
        if mount == Mount::Alone {
            add_plate(builder.graph, fixed, footprint, settings.style);
        } else {
            // Its share of the panel answers to the pointer, as a plate of its own would.
            let share = Bounds::new(footprint.min.extend(-COAT), footprint.max.extend(COAT / 2.0));
            builder.graph[fixed].set_pick_proxy(share);
        }
        let ring = plate_outline(footprint, settings.style).grown(-0.01).line(0.008, COAT);
        let ring = builder.fix(ring, Stock::Paint(0)).set_pickable(false).set_color(settings.color);
        let focus_ring = ring.set_position(footprint.middle().extend(0.0)).id();
        Body { footprint, focus_ring, ..builder.parts }
    }

    /// Makes its objects show its pose and its value, unless they do already.
    pub(super) fn show(&mut self, graph: &mut Graph, value: Value, is_focused: bool) {
        let (body, Some(pose)) = (&mut self.body, &self.shown) else { return };
        if body
            .posed
            .as_ref()
            .is_some_and(|last| (&last.pose, last.value, last.is_focused) == (pose, value, is_focused))
        {
            return;
        }
        body.posed = Some(Posed { pose: pose.clone(), value, is_focused });
        let mut parts = Posing::new(graph, body, self.settings.color, pose.glow);
        parts.apply_tint();
        parts.edit(body.focus_ring, |ring| ring.visible = is_focused);
        self.behavior.show(pose, &mut parts);
        if let Some(readout) = &mut body.readout {
            readout.show(graph, body.groups[0], readout::text(&self.settings, value));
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
fn add_face(graph: &mut Graph, parent: ObjectId) -> ObjectId {
    let group = graph.add_child(parent, Object::group()).set_position([0.0, 0.0, FACE]);
    group.data_mut().is_control = true;
    group.id()
}

fn title_lettering(at: Vec2, font: &Font) -> Lettering {
    Lettering { height: 0.068, ..Lettering::label(at, Align::Left).font(font) }
}

/// The width that a panel needs for its title.
pub(super) fn title_width(title: &str, font: &Font) -> f32 {
    if title.is_empty() { 0.0 } else { title_lettering(Vec2::ZERO, font).width(title) + 0.12 }
}

/// Adds a panel's title, and its plate if it has a rim of `padding`. Returns their group.
pub(super) fn build_panel(
    graph: &mut Graph,
    root: ObjectId,
    size: Vec2,
    padding: Option<f32>,
    title: &str,
    font: &Font,
    style: Style,
) -> ObjectId {
    let group = add_face(graph, root);
    if padding.is_some() && size != Vec2::ZERO {
        add_plate(graph, group, Rect::centred(size / 2.0), style);
    }
    if !title.is_empty() {
        let inner = size / 2.0 - padding.unwrap_or(0.0) - Vec2::X * 0.06;
        title_lettering(Vec2::new(-inner.x, inner.y - 0.08), font).write(graph, group, title);
        let rule = stroke(Vec3::new(0.0, inner.y - 0.17, COAT), Vec2::new(inner.x, 0.003));
        add_part(graph, group, strokes([rule]), Stock::Paint(FAINT));
    }
    group
}
