//! From the DOM's events to ours.

use glam::Vec2;
use turnery_core::input::{Input, PointerButton, TouchPhase};
use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::Engine;
use crate::app::keyboard::{Keystroke, Modifiers};

/// What browsers report for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 100.0;
const LINES_PER_NOTCH: f64 = 3.0;
/// A touchpad's pinch comes as a wheel with Control held, in steps this much smaller.
const PINCH_GAIN: f64 = 7.0;

#[wasm_bindgen]
impl Engine {
    /// The place comes apart from the event, whose getters here would drop its fraction.
    pub fn pointer(&mut self, event: &PointerEvent, x: f32, y: f32) {
        let (kind, place) = (event.type_(), Vec2::new(x, y));
        if event.pointer_type() == "touch" {
            let phase = match kind.as_str() {
                "pointerdown" => TouchPhase::Start,
                "pointermove" => TouchPhase::Move,
                "pointerup" => TouchPhase::End,
                "pointercancel" => TouchPhase::Cancel,
                _ => return,
            };
            return self.session.push(Input::Touch(event.pointer_id() as u64, phase, place));
        }
        match kind.as_str() {
            "pointerout" => self.session.push(Input::Leave),
            "pointercancel" => self.session.push(Input::Blur),
            _ => [Some(Input::Move(place)), button(event)].into_iter().flatten().for_each(|it| self.session.push(it)),
        }
    }

    pub fn input(&mut self, event: &Event) {
        let inputs = match event.type_().as_str() {
            "wheel" => vec![Input::Wheel(notches(event.unchecked_ref()) as f32)],
            "keydown" => {
                with_keystroke(event.unchecked_ref(), |stroke| self.keyboard.press(stroke, self.session.scene_keys()))
            }
            "keyup" => with_keystroke(event.unchecked_ref(), |stroke| self.keyboard.release(stroke)),
            _ => vec![self.keyboard.blur()],
        };
        for input in inputs {
            self.session.push(input);
        }
    }
}

/// A second button goes down and up in a `pointermove`, so the event's type does not tell.
fn button(event: &PointerEvent) -> Option<Input> {
    let (button, bit) = match event.button() {
        0 => (PointerButton::Left, 1),
        1 => (PointerButton::Middle, 4),
        2 => (PointerButton::Right, 2),
        _ => return None,
    };
    Some(if event.buttons() & bit == 0 { Input::Release(button) } else { Input::Press(button) })
}

fn notches(event: &WheelEvent) -> f64 {
    let turned = -event.delta_y();
    match event.delta_mode() {
        WheelEvent::DOM_DELTA_PIXEL if event.ctrl_key() => (PINCH_GAIN * turned / PIXELS_PER_NOTCH).clamp(-1.0, 1.0),
        WheelEvent::DOM_DELTA_PIXEL => turned / PIXELS_PER_NOTCH,
        WheelEvent::DOM_DELTA_LINE => turned / LINES_PER_NOTCH,
        _ => turned,
    }
}

fn with_keystroke(event: &KeyboardEvent, translate: impl FnOnce(&Keystroke) -> Vec<Input>) -> Vec<Input> {
    let modifiers =
        Modifiers { shift: event.shift_key(), control: event.ctrl_key(), alt: event.alt_key(), meta: event.meta_key() };
    translate(&Keystroke { key: &event.key(), code: &event.code(), is_repeat: event.repeat(), modifiers })
}
