//! What the pointer does to the thing that it has pressed, until it lets go.

use glam::{DVec2, Quat, Vec2, Vec3};

use super::{
    Action, Constraint, Controls, Hover, WidgetData,
    behavior::{Beside, Travel},
    body::RAIL_REACH,
    changes::Property,
    constraint::Freedom,
    history::Origin,
    points::PointHold,
    tracker::{Grab, Tracker},
};
use crate::{
    facade::Facade,
    graph::{Graph, Object, Viewport},
    handle::ObjectId,
    input::Cursor,
    math::{Glam, Matrix},
    pick::Hit,
    values::{Value, Values},
};

/// The pointer going down on something.
#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub hit: Hit,
    pub pixel: Vec2,
    pub viewport: Viewport,
}

impl Press {
    pub(super) fn grab(&self, graph: &Graph) -> Grab {
        let view = self.viewport.view(graph.layer_of(self.hit.object()));
        Grab { view, pixel: self.pixel, point: self.hit.point().glam() }
    }
}

/// The pointer's hold on something.
pub(crate) enum Hold {
    /// On a part that does nothing, such as a plate.
    Nothing,
    Widget(WidgetHold),
    Object(ObjectHold),
    Points(Box<PointHold>),
}

pub(crate) struct WidgetHold {
    root: ObjectId,
    before: Value,
    slide: Option<Slide>,
}

/// A knob in the hand.
pub(super) struct Slide {
    pub tracker: Tracker,
    /// How far through the range the knob was at the press.
    pub start: [f64; 2],
    /// What the tracker measures over the whole range.
    pub span: Vec2,
}

pub(crate) struct ObjectHold {
    object: ObjectId,
    pub(super) tracker: Tracker,
    constraint: Constraint,
    effect: Effect,
    /// What it changes, as that was at the press.
    before: Property,
    by_gizmo: bool,
}

/// What a drag does to an object.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// Moves it, or swings it on a hinge, as its constraint says.
    Displace,
    /// Turns it about this axis by the tracker's angle.
    Turn(Vec3),
    /// Multiplies its scale on the axes where `mask` is 1; a drag of `reach` doubles it.
    Stretch { mask: Vec3, reach: f32 },
}

impl WidgetData {
    /// Where a hit lies across its face.
    fn on_face(&self, graph: &Graph, hit: &Hit) -> Option<Vec2> {
        Some(Matrix::from_glam(graph.world_matrix(self.root)).inverse()?.point(hit.point()).glam().truncate())
    }

    /// The key that a press is on, or else nearest to along their row: in a gap, or from behind.
    pub(super) fn key_at(&self, graph: &Graph, hit: &Hit) -> Option<usize> {
        let keys = &self.body.keys;
        keys.iter().position(|&key| graph.is_within(hit.object(), key)).or_else(|| {
            let local = self.on_face(graph, hit).filter(|local| local.y.abs() <= RAIL_REACH)?;
            let places = keys.iter().enumerate().filter_map(|(index, &key)| Some((index, graph.get(key)?)));
            let distances = places.map(|(index, key)| (index, (key.data().position.x - local.x).abs()));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        })
    }

    /// The drag that a press would begin: from the knob's place, or from the rail under the pointer.
    pub(super) fn slide(&self, graph: &Graph, value: Value, press: &Press) -> Option<Slide> {
        let Travel { freedom, span } = self.behavior.travel()?;
        let place = self.on_face(graph, &press.hit)?;
        let is_on_knob = graph.is_within(press.hit.object(), self.body.carrier);
        let start = match if is_on_knob { Beside::Grabs } else { self.behavior.beside_knob(place)? } {
            Beside::Grabs => self.settings.fractions(value),
            Beside::Jumps => (place / span + 0.5).as_dvec2().to_array(),
        };
        let tracker = Tracker::new(press.grab(graph), graph.world_matrix(self.root), freedom, Vec3::ZERO)?;
        Some(Slide { tracker, start, span })
    }
}

impl ObjectHold {
    /// A gizmo's hold on its target.
    pub(super) fn new(object: &Object, tracker: Tracker, constraint: Constraint, effect: Effect) -> Self {
        let before = match (effect, constraint.freedom) {
            (Effect::Stretch { .. }, _) => Property::Scale(object.data().scale),
            (Effect::Turn(_), _) | (_, Freedom::Hinge(_)) => Property::Rotation(object.data().rotation),
            (Effect::Displace, _) => Property::Position(object.data().position),
        };
        Self { object: object.id(), tracker, constraint, effect, before, by_gizmo: true }
    }

    /// What it changes, once the tracker has measured `amount` since the press.
    fn after(&self, amount: Vec2) -> Property {
        match (self.effect, self.before) {
            (Effect::Turn(axis), Property::Rotation(rotation)) => {
                let turn = Quat::from_axis_angle(axis, self.constraint.allow(amount.x).to_radians());
                Property::Rotation((turn * rotation).normalize())
            }
            (Effect::Stretch { mask, reach }, Property::Scale(scale)) => {
                let factor = (1.0 + self.constraint.allow(amount.x / reach)).max(0.01);
                Property::Scale(scale * (Vec3::ONE + mask * (factor - 1.0)))
            }
            (_, before) => self.constraint.displace(before, self.tracker.axes, amount),
        }
    }
}

impl Hold {
    /// Whether the gesture is a control's own affair, of which the program hears only the results.
    pub fn is_control(&self) -> bool {
        !matches!(self, Self::Object(ObjectHold { by_gizmo: false, .. }))
    }

    pub fn cursor(&self) -> Cursor {
        match self {
            Self::Nothing => Cursor::Default,
            Self::Points(hold) => hold.cursor(),
            Self::Widget(WidgetHold { slide: None, .. }) => Cursor::Pointer,
            Self::Widget(_) | Self::Object(_) => Cursor::Grabbing,
        }
    }
}

impl Controls {
    /// What a press on this object would take hold of.
    pub(crate) fn hover_at(&self, graph: &Graph, part: ObjectId) -> Option<Hover> {
        if self.gizmo_with_handle(part).is_some() {
            return Some(Hover { target: part, cursor: Cursor::Grab });
        }
        if part == self.sheet.pager {
            return Some(Hover { target: part, cursor: Cursor::Pointer });
        }
        if let Some(widget) = self.widget_of(graph, part).and_then(|root| self.widget(root)) {
            let on_knob = widget.behavior.travel().is_some() && graph.is_within(part, widget.body.carrier);
            return Some(Hover { target: widget.root, cursor: if on_knob { Cursor::Grab } else { Cursor::Pointer } });
        }
        let target = graph.lineage(part).map(Object::id).find(|id| self.draggables.contains_key(id))?;
        Some(Hover { target, cursor: Cursor::Grab })
    }

    /// Whether a press would work a control, as opposed to landing on its plate or on scenery.
    pub(crate) fn would_work(&self, graph: &Graph, values: &Values, press: &Press) -> bool {
        let Some(Hover { target, .. }) = self.hover_at(graph, press.hit.object()) else { return false };
        self.widget(target).is_none_or(|widget| match widget.behavior.travel() {
            Some(_) => widget.slide(graph, values.get(widget.value), press).is_some(),
            None => widget.body.keys.is_empty() || widget.key_at(graph, &press.hit).is_some(),
        })
    }

    /// The hold that a press would take on a draggable object.
    pub(super) fn object_hold(&self, graph: &Graph, id: ObjectId, press: &Press) -> Option<ObjectHold> {
        let (constraint, object) = (*self.draggables.get(&id)?, graph.get(id)?);
        let tracker =
            Tracker::new(press.grab(graph), graph.parent_matrix(id), constraint.freedom, object.data().position)?;
        Some(ObjectHold { by_gizmo: false, ..ObjectHold::new(object, tracker, constraint, Effect::Displace) })
    }

    /// Takes hold of what was pressed, if it is part of a gizmo, a widget or a draggable object.
    pub(crate) fn take_hold(&mut self, graph: &Graph, values: &mut Values, press: &Press) -> Option<Hold> {
        let target = self.hover_at(graph, press.hit.object())?.target;
        if target == self.sheet.pager {
            self.sheet.turn_page();
            return Some(Hold::Nothing);
        }
        let Some(widget) = self.widget(target) else {
            let by_gizmo = self.gizmo_with_handle(target).and_then(|gizmo| gizmo.hold(graph, target, press));
            let hold = by_gizmo.or_else(|| self.object_hold(graph, target, press))?;
            self.actions.extend(hold.by_gizmo.then_some(Action::GizmoStart(hold.object)));
            self.held = Some(target);
            return Some(Hold::Object(hold));
        };
        let before = values.get(widget.value);
        let slide = widget.slide(graph, before, press);
        let value = match &slide {
            Some(slide) if slide.start == widget.settings.fractions(before) => before,
            Some(slide) => widget.settings.value_at(slide.start),
            None if widget.behavior.travel().is_some() => return Some(Hold::Nothing),
            None => widget.behavior.press(before, widget.key_at(graph, &press.hit)),
        };
        self.operate(values, target, value);
        self.held = Some(target);
        Some(Hold::Widget(WidgetHold { root: target, before, slide }))
    }

    /// Follows the pointer.
    pub(crate) fn drag(&mut self, graph: &mut Graph, values: &mut Values, hold: &mut Hold, pixel: Vec2) {
        match hold {
            Hold::Widget(WidgetHold { root, slide: Some(Slide { tracker, start, span }), .. }) => {
                let (Some(amount), Some(widget)) = (tracker.follow(pixel), self.widget(*root)) else { return };
                let fractions = (amount / *span).as_dvec2() + DVec2::from(*start);
                self.operate(values, *root, widget.settings.value_at(fractions.into()));
                self.stop_easing(*root);
            }
            Hold::Object(hold) => {
                if let Some(amount) = hold.tracker.follow(pixel) {
                    self.move_held(graph, hold, hold.after(amount));
                }
            }
            Hold::Points(hold) => self.drag_points(hold, pixel),
            Hold::Nothing | Hold::Widget(_) => {}
        }
    }

    fn move_held(&mut self, graph: &mut Graph, hold: &ObjectHold, property: Property) {
        if self.moves.set(graph, hold.object, property) && hold.by_gizmo {
            self.actions.push(Action::Transform(hold.object));
        }
    }

    /// Lets go, with the pointer over this object. Whatever the gesture changed is one step of the history.
    pub(crate) fn let_go(&mut self, graph: &Graph, values: &mut Values, hold: Hold, over: Option<ObjectId>) {
        self.held = None;
        match hold {
            Hold::Widget(WidgetHold { root, before, .. }) => {
                let Some(widget) = self.widget(root) else { return };
                let is_over = over.and_then(|part| self.widget_of(graph, part)) == Some(root);
                self.operate(values, root, widget.behavior.release(values.get(widget.value), is_over));
                self.record_value(values, root, before, Origin::Pointer);
            }
            Hold::Object(hold) => {
                self.record_move(graph, hold.object, hold.before, Origin::Pointer);
                self.actions.extend(hold.by_gizmo.then_some(Action::GizmoEnd(hold.object)));
            }
            Hold::Points(hold) => self.let_go_of_points(graph, *hold),
            Hold::Nothing => {}
        }
    }

    /// Puts back what the gesture changed, and lets go.
    pub(crate) fn cancel(&mut self, graph: &mut Graph, values: &mut Values, hold: Hold) {
        match &hold {
            Hold::Widget(hold) => _ = self.operate(values, hold.root, hold.before),
            Hold::Object(hold) => self.move_held(graph, hold, hold.before),
            Hold::Points(hold) => return self.cancel_points(hold),
            Hold::Nothing => {}
        }
        self.let_go(graph, values, hold, None);
    }
}
