//! What makes one kind of widget differ from another.

use glam::Vec2;

use super::{
    WidgetKind,
    body::{BodyBuilder, Posing},
    constraint::Freedom,
    keys,
    pose::Pose,
    settings::Settings,
};
use crate::{error::Error, math::Rect, values::Value};

/// How a knob can move.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub freedom: Freedom,
    /// The length or the degrees of the whole range, on each axis.
    pub span: Vec2,
}

/// What a press beside a knob does, if anything.
pub(super) enum Beside {
    /// Takes the knob where it is.
    Grabs,
    /// Brings the knob under the pointer.
    Jumps,
}

/// What a script must do to give a widget a value.
pub(super) enum Plan {
    Nothing,
    Click,
    /// Click the key with this index.
    Key(usize),
    Slide,
}

/// A kind of widget, with the settings that only it has. The defaults suit a knob that holds one number.
pub(super) trait Behavior: Send + Sync {
    /// Its kind and those settings, as plain data.
    fn kind(&self) -> WidgetKind;

    /// What to warn of when it is added under this name.
    fn warning(&self, _name: &str) -> Option<Error> {
        None
    }

    /// Whether it brings a plate and parts of its own, as opposed to carrying only the program's.
    fn has_body(&self) -> bool {
        true
    }

    /// Whether that body has a plate of its own where it stands on no panel.
    fn has_plate(&self) -> bool {
        true
    }

    /// Adds its parts, and returns the room that they take.
    fn build(&self, body: &mut BodyBuilder) -> Rect;

    /// Makes its next body this wide, or for `None` as it was described. It is asked only if that body can stretch.
    fn stretch(&mut self, _width: Option<f32>) {}

    /// The pose toward which it eases. The glow of hovering is added to this.
    fn goal(&self, settings: &Settings, value: Value, _is_held: bool) -> Pose {
        Pose { travel: settings.fractions(value).map(|fraction| fraction as f32).into(), ..Pose::default() }
    }

    /// Moves its parts and lights its lamps.
    fn show(&self, pose: &Pose, parts: &mut Posing);

    /// How its knob moves, if it has one.
    fn travel(&self) -> Option<Travel> {
        None
    }

    /// What a press that misses the knob does, at this place on its face.
    fn beside_knob(&self, _place: Vec2) -> Option<Beside> {
        None
    }

    /// With no knob: its value after a press, which may be on one of its keys.
    fn press(&self, value: Value, _key: Option<usize>) -> Value {
        value
    }

    /// Its value once the pointer lets go, over it or elsewhere.
    fn release(&self, value: Value, _is_over: bool) -> Value {
        self.rest().unwrap_or(value)
    }

    /// The value to which it springs back when let go, if it does. Such a widget has nothing to undo or to save.
    fn rest(&self) -> Option<Value> {
        None
    }

    /// Its value after a key goes down or repeats; `None` if it has no use for that key.
    fn key_down(&self, settings: &Settings, value: Value, key: &str, _repeat: bool) -> Option<Value> {
        keys::step_along(settings, value, key, |arrow| arrow.on_axis(0))
    }

    /// How a script takes it from one value to another, or else why not, in words that follow its name.
    fn plan(&self, _now: Value, goal: Value) -> Result<Plan, String> {
        if matches!(goal, Value::Number(_)) { Ok(Plan::Slide) } else { Err("takes a number".to_owned()) }
    }
}
