//! What the pointer does to the thing that it has pressed, until it lets go.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    Constraint, Hover, Kind, WidgetData,
    track::{Grab, Track},
};
use crate::{
    facade::{Facade, FacadeMut},
    input::Cursor,
    math::{Glam, Matrix},
    ray::Hit,
    scene::{Object, ObjectId, Scene, SceneData, Value},
};

/// How far from a slider's rail, or the middle of a row of keys, a press still works it.
const RAIL_REACH: f32 = 0.1;
/// The same beyond the ends of a rail or the edges of a pad.
const END_REACH: f32 = 0.09;

/// The pointer's hold on something.
pub(crate) enum Hold {
    /// On a part that does nothing, such as a plate.
    Nothing,
    Widget(WidgetHold),
    Object(ObjectHold),
}

pub(crate) struct WidgetHold {
    root: ObjectId,
    before: Value,
    slide: Option<Slide>,
}

/// A knob in the hand.
pub(super) struct Slide {
    pub track: Track,
    /// How far through the range the knob was at the press.
    pub start: [f64; 2],
    /// What the track measures over the whole range.
    pub span: Vec2,
}

pub(crate) struct ObjectHold {
    pub(super) object: ObjectId,
    pub(super) track: Track,
    constraint: Constraint,
    effect: Effect,
    before: (Vec3, Quat, Vec3),
    by_gizmo: bool,
}

/// What a drag does to an object.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// Moves it as its constraint says.
    Displace,
    /// Turns it about this axis by the track's angle.
    Turn(Vec3),
    /// Multiplies its scale on the axes where `mask` is 1; a drag of `reach` doubles it.
    Stretch { mask: Vec3, reach: f32 },
}

impl SceneData {
    /// What a press on this object would take hold of.
    pub(crate) fn hover_at(&self, part: ObjectId) -> Option<Hover> {
        if let Some(target) = self.gizmo_handle_of(part) {
            return Some(Hover { target, cursor: Cursor::Grab });
        }
        if let Some(widget) = self.widget_of(part).and_then(|root| self.widgets.get(root)) {
            let on_knob = widget.spec.kind.travel().is_some() && self.is_within(part, widget.body.carrier);
            return Some(Hover { target: widget.root, cursor: if on_knob { Cursor::Grab } else { Cursor::Pointer } });
        }
        let target = self.lineage(part).map(Object::id).find(|id| self.widgets.draggables.contains_key(id))?;
        Some(Hover { target, cursor: Cursor::Grab })
    }

    pub(super) fn grab(&self, hit: &Hit, pixel: Vec2) -> Grab {
        Grab { view: self.view(self.layer_of(hit.object())), pixel, point: hit.point().glam() }
    }

    /// From the space of an object's parent to its layer's.
    pub(super) fn parent_matrix(&self, object: &Object) -> Affine3A {
        object.parent().map_or(Affine3A::IDENTITY, |parent| self.world_matrix(parent))
    }

    /// Where a hit lies across a widget's face.
    fn on_face(&self, widget: &WidgetData, hit: &Hit) -> Option<Vec2> {
        Some(Matrix::from_glam(self.world_matrix(widget.root)).inverse()?.point(hit.point()).glam().truncate())
    }

    /// The key of a choice that a press is on, or else nearest to along their row: in a gap, or from behind.
    pub(super) fn key_at(&self, widget: &WidgetData, hit: &Hit) -> Option<usize> {
        let keys = &widget.body.keys;
        keys.iter().position(|&key| self.is_within(hit.object(), key)).or_else(|| {
            let local = self.on_face(widget, hit).filter(|local| local.y.abs() <= RAIL_REACH)?;
            let places = keys.iter().enumerate().filter_map(|(index, &key)| Some((index, self.lineage(key).next()?)));
            let distances = places.map(|(index, key)| (index, (key.data().position.x - local.x).abs()));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        })
    }

    /// The drag that a press on a widget would begin: from the knob's place, or from the rail under the pointer.
    pub(super) fn slide(&self, widget: &WidgetData, hit: &Hit, pixel: Vec2) -> Option<Slide> {
        let (freedom, span) = widget.spec.kind.travel()?;
        let (grab, frame) = (self.grab(hit, pixel), self.world_matrix(widget.root));
        let local = self.on_face(widget, hit)?;
        let within = |reach: Vec2| local.abs().cmple(reach).all();
        let here = (local / span + 0.5).as_dvec2().to_array();
        let start = match widget.spec.kind {
            _ if self.is_within(hit.object(), widget.body.carrier) => None,
            Kind::Slider { length } if within(Vec2::new(length / 2.0 + END_REACH, RAIL_REACH)) => Some(here),
            Kind::Pad { .. } if within(span / 2.0 + END_REACH) => Some(here),
            Kind::Dial { radius, .. } if local.length() < radius + END_REACH => None,
            _ => return None,
        };
        let start = start.unwrap_or_else(|| widget.spec.fractions(self.values.get(widget.value)));
        Some(Slide { track: Track::new(grab, frame, freedom, Vec3::ZERO)?, start, span })
    }

    /// The hold that a press would take on a draggable object.
    pub(super) fn object_hold(&self, object: &Object, hit: &Hit, pixel: Vec2) -> Option<ObjectHold> {
        let constraint = *self.widgets.draggables.get(&object.id())?;
        let frame = self.parent_matrix(object);
        let track = Track::new(self.grab(hit, pixel), frame, constraint.freedom, object.data().position)?;
        Some(ObjectHold { by_gizmo: false, ..ObjectHold::new(object, track, constraint, Effect::Displace) })
    }
}

impl ObjectHold {
    /// A gizmo's hold on its target.
    pub(super) fn new(object: &Object, track: Track, constraint: Constraint, effect: Effect) -> Self {
        let before = (object.data().position, object.data().rotation, object.data().scale);
        Self { object: object.id(), track, constraint, effect, before, by_gizmo: true }
    }

    /// Puts the object where it was at the press, moved on by `amount`.
    fn apply(&self, scene: &mut Scene, amount: Option<Vec2>) {
        let Some(object) = scene.get_mut(self.object).map(Object::data_mut) else { return };
        (object.position, object.rotation, object.scale) = self.before;
        let Some(amount) = amount else { return };
        match self.effect {
            Effect::Displace => self.constraint.displace(object, self.track.axes, amount),
            Effect::Turn(axis) => {
                let turn = Quat::from_axis_angle(axis, self.constraint.allow(amount.x).to_radians());
                object.rotation = (turn * object.rotation).normalize();
            }
            Effect::Stretch { mask, reach } => {
                let factor = (1.0 + self.constraint.allow(amount.x / reach)).max(0.01);
                object.scale *= Vec3::ONE + mask * (factor - 1.0);
            }
        }
    }
}

impl Hold {
    /// Takes hold of what was hit, if it is part of a gizmo, a widget or a draggable object.
    pub fn begin(scene: &mut Scene, hit: &Hit, pixel: Vec2) -> Option<Self> {
        let target = scene.data().hover_at(hit.object())?.target;
        let data = scene.data();
        let Some(widget) = data.widgets.get(target) else {
            let hold = match scene.gizmo_hold(target, hit, pixel) {
                Some(hold) => hold,
                None => data.object_hold(&scene[target], hit, pixel)?,
            };
            scene.data_mut().widgets.held = Some(target);
            return Some(Self::Object(hold));
        };
        let (before, slide) = (data.values.get(widget.value), data.slide(widget, hit, pixel));
        let value = match (&widget.spec.kind, &slide) {
            (Kind::Button, _) => Value::Bool(true),
            (Kind::Toggle, _) => before,
            (Kind::Choice { .. }, _) => data.key_at(widget, hit).map_or(before, |index| Value::Number(index as f64)),
            (_, Some(slide)) if slide.start == widget.spec.fractions(before) => before,
            (_, Some(slide)) => widget.spec.value_at(slide.start),
            (_, None) => return Some(Self::Nothing),
        };
        scene.data_mut().operate(target, value);
        scene.data_mut().widgets.held = Some(target);
        Some(Self::Widget(WidgetHold { root: target, before, slide }))
    }

    /// Whether the gesture is a control's own affair, of which the program hears nothing.
    pub fn is_control(&self) -> bool {
        !matches!(self, Self::Object(ObjectHold { by_gizmo: false, .. }))
    }

    pub fn cursor(&self) -> Cursor {
        match self {
            Self::Nothing => Cursor::Default,
            Self::Widget(WidgetHold { slide: None, .. }) => Cursor::Pointer,
            Self::Widget(_) | Self::Object(_) => Cursor::Grabbing,
        }
    }

    pub fn drag(&mut self, scene: &mut Scene, pixel: Vec2) {
        match self {
            Self::Widget(WidgetHold { root, slide: Some(Slide { track, start, span }), .. }) => {
                let (Some(amount), Some(widget)) = (track.follow(pixel), scene.data().widgets.get(*root)) else {
                    return;
                };
                let fractions = (amount / *span).as_dvec2() + glam::DVec2::from(*start);
                let value = widget.spec.value_at(fractions.into());
                scene.data_mut().operate(*root, value);
                scene.data_mut().widgets.stop_easing(*root);
            }
            Self::Object(hold) => {
                if let Some(amount) = hold.track.follow(pixel) {
                    hold.apply(scene, Some(amount));
                }
            }
            Self::Nothing | Self::Widget(_) => {}
        }
    }

    /// Lets go, with the pointer over this object.
    pub fn finish(self, scene: &mut Scene, over: Option<ObjectId>) {
        let data = scene.data_mut();
        data.widgets.held = None;
        let Self::Widget(WidgetHold { root, .. }) = self else { return };
        match data.widgets.get(root).map(|widget| (&widget.spec.kind, data.values.get(widget.value))) {
            Some((Kind::Button, _)) => data.operate(root, Value::Bool(false)),
            Some((Kind::Toggle, Value::Bool(on))) if over.and_then(|part| data.widget_of(part)) == Some(root) => {
                data.operate(root, Value::Bool(!on));
            }
            _ => {}
        }
    }

    /// Lets go, and undoes the gesture.
    pub fn cancel(self, scene: &mut Scene) {
        match &self {
            Self::Widget(hold) => scene.data_mut().operate(hold.root, hold.before),
            Self::Object(hold) => hold.apply(scene, None),
            Self::Nothing => {}
        }
        self.finish(scene, None);
    }
}
