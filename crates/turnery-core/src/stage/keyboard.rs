//! Keys go to the gesture (Escape), else to the focused widget or object, else to the program.

use super::{Event, Stage, gesture::Gesture};
use crate::{
    facade::{Facade, FacadeMut},
    input::held_name,
    scene::{ObjectId, SceneData, Value},
};

impl Stage {
    /// Gives the keyboard focus to the widget with this root, to a movable object, or to none.
    pub fn focus(&mut self, widget: Option<ObjectId>) {
        if self.scene.data().controls.focus != widget {
            self.release_taken_keys();
            self.scene.data_mut().controls.set_focus(widget);
        }
    }

    /// Sets a widget's value as its user would, so that the program hears of it. For a page's native controls.
    pub fn operate(&mut self, widget: ObjectId, value: Value) {
        let SceneData { controls, values, .. } = self.scene.data_mut();
        controls.enter_value(values, widget, value);
    }

    pub(super) fn key_down(&mut self, key: &str) {
        if self.offer_to_controls(key) || self.offer_to_points(key) || self.offer_to_slides(key) {
            return;
        }
        let (name, keys_down) = (held_name(key), &mut self.scene.data_mut().session.keys_down);
        if keys_down.contains(&name) {
            self.events.push(Event::KeyRepeat(key.to_owned()));
        } else {
            keys_down.push(name);
            self.events.push(Event::KeyDown(key.to_owned()));
        }
        self.undo_or_redo(key);
    }

    fn offer_to_slides(&mut self, key: &str) -> bool {
        let data = self.scene.data_mut();
        let steps = match key {
            "ArrowLeft" | "PageUp" => -1.0,
            "ArrowRight" | "PageDown" => 1.0,
            _ => return false,
        };
        data.session.modifiers().is_plain() && !data.viewer.is_scene_key(key) && data.turn_slide(steps)
    }

    /// Ctrl+Z undoes, and Ctrl+Shift+Z or Ctrl+Y redoes. A page cannot be sure of its platform, so Cmd serves anywhere.
    fn undo_or_redo(&mut self, key: &str) {
        let SceneData { controls, graph, values, session, .. } = self.scene.data_mut();
        let (modifiers, is_busy) = (session.modifiers(), self.gesture.as_ref().is_some_and(Gesture::holds_something));
        if !modifiers.is_command() || controls.ignores_undo_keys || is_busy {
            return;
        }
        // Shift itself is asked, since Caps Lock changes the letter's case too.
        match (key, modifiers.shift) {
            ("z" | "Z", false) => controls.undo(graph, values),
            ("z" | "Z", true) | ("y" | "Y", false) => controls.redo(graph, values),
            _ => {}
        }
    }

    fn offer_to_controls(&mut self, key: &str) -> bool {
        let viewport = self.scene.data().viewport();
        let SceneData { controls, graph, values, session, viewer, .. } = self.scene.data_mut();
        let (focus, modifiers) = (controls.focus.filter(|&root| graph.is_shown(root)), session.modifiers());
        let may_type = modifiers.is_plain() && (key == "Escape" || !viewer.is_scene_key(key));
        match (key, focus) {
            ("Escape", _) if self.gesture.is_some() => self.cancel_gesture(),
            // One hand at a time: keys wait until the pointer lets go of a widget.
            (_, Some(root)) if session.pressed == Some(root) => return false,
            (_, Some(root)) if may_type && controls.type_key(values, root, key) => {}
            ("Escape", Some(_)) => {
                controls.deselect_point();
                self.focus(None);
            }
            ("Tab", _) if modifiers.is_plain() => match controls.stop_after(graph, focus, modifiers.shift) {
                None => return false,
                next => self.focus(next),
            },
            (_, Some(root)) => {
                let repeat = self.taken_keys.iter().any(|(taken, _)| taken == key);
                if !controls.key_down(values, root, key, repeat) && !controls.nudge(graph, &viewport, root, key) {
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
            let SceneData { controls, values, .. } = self.scene.data_mut();
            controls.key_up(values, root);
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
        // On macOS a key that comes up while Cmd is held is never reported.
        if key == "Meta" {
            self.release_keys(|held| held.chars().count() == 1);
        }
    }

    pub(super) fn release_keys(&mut self, which: impl Fn(&str) -> bool) {
        let released = self.scene.data_mut().session.keys_down.extract_if(.., |key| which(key));
        self.events.extend(released.map(Event::KeyUp));
    }

    pub(super) fn release_taken_keys(&mut self) {
        let SceneData { controls, values, .. } = self.scene.data_mut();
        for (_, root) in self.taken_keys.drain(..) {
            controls.key_up(values, root);
        }
    }
}
