//! Operating widgets from the keyboard.

use super::{Kind, numbers};
use crate::scene::{ObjectId, SceneData, Value};

/// With no step of its own, an arrow key moves a widget by this share of its range.
const FINE_STEP: f64 = 0.01;

impl SceneData {
    /// The visible widget that Tab reaches from another, in the order of adding.
    pub(crate) fn widget_after(&self, current: Option<ObjectId>, backward: bool) -> Option<ObjectId> {
        let mut roots: Vec<_> = self.widgets.list.iter().map(|widget| widget.root).collect();
        roots.retain(|&root| self.is_shown(root));
        if backward {
            roots.reverse();
        }
        let next = roots.iter().position(|&root| Some(root) == current).map_or(0, |index| index + 1);
        roots.get(next).or(roots.first()).copied()
    }

    /// Offers a key to a widget, and says whether it took it.
    pub(crate) fn widget_key_down(&mut self, root: ObjectId, key: &str, repeat: bool) -> bool {
        let Some(widget) = self.widgets.get(root) else { return false };
        let (spec, value) = (&widget.spec, self.values.get(widget.value));
        let [first, last] = spec.range();
        let presses = matches!(key, "Space" | "Enter");
        let new = match (&spec.kind, key) {
            (Kind::Button | Kind::Toggle | Kind::Choice { .. }, _) if presses && repeat => value,
            (Kind::Button, _) if presses => Value::Bool(true),
            (Kind::Toggle, _) if presses => Value::Bool(value == Value::Bool(false)),
            (Kind::Button | Kind::Toggle, _) => return false,
            (Kind::Choice { .. }, _) if presses => Value::Number((numbers(value)[0] + 1.0) % (last + 1.0)),
            (_, "Home") => spec.value_at([0.0; 2]),
            (_, "End") => spec.value_at([1.0; 2]),
            (kind, _) => {
                let (axis, steps) = match key {
                    "ArrowRight" => (0, 1.0),
                    "ArrowLeft" => (0, -1.0),
                    "ArrowUp" => (1, 1.0),
                    "ArrowDown" => (1, -1.0),
                    "PageUp" => (1, 10.0),
                    "PageDown" => (1, -10.0),
                    _ => return false,
                };
                // As in a list of radio buttons, down is onward in a choice.
                let steps = if axis == 1 && matches!(kind, Kind::Choice { .. }) { -steps } else { steps };
                let mut fractions = spec.fractions(value);
                let axis = if matches!(kind, Kind::Pad { .. }) { axis } else { 0 };
                fractions[axis] += steps * spec.domain.step.map_or(FINE_STEP, |step| step / (last - first).abs());
                match (spec.domain.step, value) {
                    // Steps may be finer than the rounding of a drag.
                    (Some(step), Value::Number(now)) => Value::Number(now + steps * step.copysign(last - first)),
                    _ => spec.value_at(fractions),
                }
            }
        };
        self.operate(root, new);
        true
    }

    /// Tells a widget that a key which it took has come up.
    pub(crate) fn widget_key_up(&mut self, root: ObjectId) {
        let is_button = self.widgets.get(root).is_some_and(|widget| widget.spec.kind == Kind::Button);
        if is_button && self.widgets.held != Some(root) {
            self.operate(root, Value::Bool(false));
        }
    }
}
