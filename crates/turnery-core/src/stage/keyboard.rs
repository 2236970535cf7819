//! Keys go to the gesture (Escape), else to the focused widget, else to the program.

use super::{Event, Stage};
use crate::{
    facade::{Facade, FacadeMut},
    scene::{ObjectId, Value},
};

/// The name under which a key counts as held: Shift may change a letter's case between its press and its release.
pub(super) fn held_name(key: &str) -> String {
    if key.chars().count() == 1 { key.to_lowercase() } else { key.to_owned() }
}

impl Stage {
    /// Gives the keyboard focus to the widget with this root, or to none.
    pub fn focus(&mut self, widget: Option<ObjectId>) {
        if self.scene.data().widgets.focus != widget {
            self.release_taken_keys();
            self.scene.data_mut().widgets.focus = widget;
        }
    }

    /// Sets a widget's value as its user would, so that the program hears of it. For a page's native controls.
    pub fn operate(&mut self, widget: ObjectId, value: Value) {
        self.scene.data_mut().operate(widget, value);
    }

    pub(super) fn is_shift_down(&self) -> bool {
        self.scene.data().session.keys_down.iter().any(|key| key == "Shift")
    }

    pub(super) fn key_down(&mut self, key: &str) {
        if self.offer_to_controls(key) {
            return;
        }
        let (name, keys_down) = (held_name(key), &mut self.scene.data_mut().session.keys_down);
        if keys_down.contains(&name) {
            self.events.push(Event::KeyRepeat(key.to_owned()));
        } else {
            keys_down.push(name);
            self.events.push(Event::KeyDown(key.to_owned()));
        }
    }

    fn offer_to_controls(&mut self, key: &str) -> bool {
        let focus = self.scene.data().widgets.focus.filter(|&root| self.scene.data().is_shown(root));
        match (key, focus) {
            ("Escape", _) if self.gesture.is_some() => self.cancel_gesture(),
            // One hand at a time: keys wait until the pointer lets go of a widget.
            (_, Some(root)) if self.scene.data().session.pressed == Some(root) => return false,
            ("Escape", Some(_)) => self.focus(None),
            ("Tab", _) => match self.scene.data().widget_after(focus, self.is_shift_down()) {
                None => return false,
                next => self.focus(next),
            },
            (_, Some(root)) => {
                let repeat = self.taken_keys.iter().any(|(taken, _)| taken == key);
                if !self.scene.data_mut().widget_key_down(root, key, repeat) {
                    return false;
                }
                if !repeat {
                    self.taken_keys.push((key.to_owned(), root));
                }
            }
            (_, None) => return false,
        }
        true
    }

    pub(super) fn key_up(&mut self, key: &str) {
        if let Some(index) = self.taken_keys.iter().position(|(taken, _)| taken == key) {
            let (_, root) = self.taken_keys.remove(index);
            self.scene.data_mut().widget_key_up(root);
        }
        let (name, keys_down) = (held_name(key), &mut self.scene.data_mut().session.keys_down);
        if let Some(index) = keys_down.iter().position(|held| *held == name) {
            keys_down.remove(index);
            self.events.push(Event::KeyUp(key.to_owned()));
        }
        // `?` would come up as `/` now, and stay held for ever.
        if key == "Shift" {
            self.release_keys(|held| held.chars().count() == 1 && !held.chars().all(char::is_alphabetic));
        }
    }

    pub(super) fn release_keys(&mut self, which: impl Fn(&str) -> bool) {
        let released = self.scene.data_mut().session.keys_down.extract_if(.., |key| which(key));
        self.events.extend(released.map(Event::KeyUp));
    }

    pub(super) fn release_taken_keys(&mut self) {
        for (_, root) in self.taken_keys.drain(..) {
            self.scene.data_mut().widget_key_up(root);
        }
    }
}
