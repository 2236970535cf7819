//! Operating widgets from the keyboard.

use super::{Controls, history::Origin, settings::Settings};
use crate::{
    handle::ObjectId,
    values::{Value, Values},
};

/// With no step of its own, an arrow key moves a widget by this share of its range.
const FINE_STEP: f64 = 0.01;

/// What an arrow key or a page key asks for.
#[derive(Clone, Copy)]
pub(super) struct Arrow {
    /// 0 is across, and 1 is up and down.
    pub axis: usize,
    /// Positive is rightward or upward.
    pub steps: f64,
}

impl Arrow {
    pub fn of(key: &str) -> Option<Self> {
        let (axis, steps) = match key {
            "ArrowRight" => (0, 1.0),
            "ArrowLeft" => (0, -1.0),
            "ArrowUp" => (1, 1.0),
            "ArrowDown" => (1, -1.0),
            "PageUp" => (1, 10.0),
            "PageDown" => (1, -10.0),
            _ => return None,
        };
        Some(Self { axis, steps })
    }

    pub fn on_axis(self, axis: usize) -> Self {
        Self { axis, ..self }
    }
}

/// Whether a key presses a button.
pub(super) fn activates(key: &str) -> bool {
    matches!(key, "Space" | "Enter")
}

/// The value after Home, End, an arrow key or a page key. `steer` says what an arrow means to this widget.
pub(super) fn step_along(settings: &Settings, value: Value, key: &str, steer: fn(Arrow) -> Arrow) -> Option<Value> {
    let Arrow { axis, steps } = match key {
        "Home" => return Some(settings.value_at([0.0; 2])),
        "End" => return Some(settings.value_at([1.0; 2])),
        _ => steer(Arrow::of(key)?),
    };
    let ([first, last], step) = (settings.range(), settings.domain.step);
    // Steps may be finer than the rounding of a drag.
    if let (Some(step), Value::Number(now)) = (step, value) {
        return Some(Value::Number(now + steps * step.copysign(last - first)));
    }
    let mut fractions = settings.fractions(value);
    fractions[axis] += steps * step.map_or(FINE_STEP, |step| step / (last - first).abs());
    Some(settings.value_at(fractions))
}

impl Controls {
    /// Offers a key to a widget, and says whether it took it.
    pub(crate) fn key_down(&mut self, values: &mut Values, root: ObjectId, key: &str, repeat: bool) -> bool {
        let Some(widget) = self.widget(root) else { return false };
        let Some(new) = widget.behavior.key_down(&widget.settings, values.get(widget.value), key, repeat) else {
            return false;
        };
        (self.typing, self.sheet.wanted) = (None, Some(root));
        self.enter_value(values, root, new);
        true
    }

    /// Tells a widget that a key which it took has come up.
    pub(crate) fn key_up(&mut self, values: &mut Values, root: ObjectId) {
        if let Some(rest) = self.widget(root).and_then(|widget| widget.behavior.rest())
            && self.held != Some(root)
        {
            self.operate(values, root, rest);
        }
    }

    /// Gives a widget a value from a key, or from the native control that stands for it in a page.
    pub(crate) fn enter_value(&mut self, values: &mut Values, root: ObjectId, value: Value) {
        let Some(before) = self.widget(root).map(|widget| values.get(widget.value)) else { return };
        self.operate(values, root, value);
        self.record_value(values, root, before, Origin::Keys);
    }
}
