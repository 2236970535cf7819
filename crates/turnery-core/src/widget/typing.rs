//! Typing a number into a slider, a dial or a grip.

use super::Controls;
use crate::{
    handle::ObjectId,
    values::{Value, Values},
};

/// More would run into the label.
const MOST_CHARACTERS: usize = 12;

/// A number that is being typed. The widget follows each key.
pub(super) struct Typing {
    widget: ObjectId,
    text: String,
    before: Value,
}

impl Typing {
    /// What a widget's readout shows in place of its value.
    pub fn shown_on(&self, widget: ObjectId) -> Option<String> {
        (widget == self.widget).then(|| format!("{}|", self.text))
    }
}

impl Controls {
    /// Offers a key as part of a number, and says whether it was one. Enter ends the number, and Escape takes it back.
    pub(crate) fn type_key(&mut self, values: &mut Values, root: ObjectId, key: &str) -> bool {
        let Some(widget) = self.widget(root).filter(|it| self.is_adaptive && it.behavior.travel().is_some()) else {
            return false;
        };
        let now = values.get(widget.value);
        let is_digit = key.len() == 1 && "0123456789.,-".contains(key);
        if is_digit && matches!(now, Value::Number(_)) {
            self.typing.get_or_insert(Typing { widget: root, text: String::new(), before: now });
        }
        let Some(mut typing) = self.typing.take() else { return false };
        match key {
            "Enter" => return true,
            "Escape" => typing.text.clear(),
            "Backspace" => _ = typing.text.pop(),
            _ if is_digit || matches!(key, "e" | "E" | "+") => {
                typing.text += &key.replace(',', ".");
                typing.text.truncate(MOST_CHARACTERS);
            }
            _ => {
                self.typing = Some(typing);
                return false;
            }
        }
        let typed =
            if typing.text.is_empty() { Some(typing.before) } else { typing.text.parse().ok().map(Value::Number) };
        self.enter_value(values, root, typed.unwrap_or(now));
        self.typing = (key != "Escape").then_some(typing);
        true
    }

    /// Makes the next digit begin another number.
    pub(crate) fn stop_typing(&mut self) {
        self.typing = None;
    }
}
