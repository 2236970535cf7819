//! From winit's events to ours.

use glam::Vec2;
use turnery_core::input::{Input, PointerButton, TouchPhase};
use winit::{
    dpi::PhysicalPosition,
    event::{self, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
};

use super::keyboard::{Keyboard, Keystroke, Modifiers};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;
/// Notches of the wheel that magnify as much as a touchpad's pinch of 1.
const NOTCHES_PER_PINCH: f64 = 7.0;

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    keyboard: Keyboard,
}

/// The DOM's `key`. winit's names are the DOM's, but for two.
fn dom_key(key: &Key) -> String {
    match key {
        Key::Named(NamedKey::Super) => "Meta".to_owned(),
        Key::Named(NamedKey::Space) => " ".to_owned(),
        Key::Named(named) => format!("{named:?}"),
        Key::Character(text) => text.to_string(),
        Key::Dead(_) => "Dead".to_owned(),
        Key::Unidentified(_) => "Unidentified".to_owned(),
    }
}

/// The DOM's `code`, or for a key that has none, a name that no other key has.
fn dom_code(key: PhysicalKey) -> String {
    match key {
        PhysicalKey::Code(KeyCode::SuperLeft) => "MetaLeft".to_owned(),
        PhysicalKey::Code(KeyCode::SuperRight) => "MetaRight".to_owned(),
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(native) => format!("{native:?}"),
    }
}

impl Translator {
    /// Whether this input, which was just translated, is Control or Command with Q or W.
    pub fn is_quit(&self, input: &Input) -> bool {
        matches!(input, Input::KeyDown(key) if key == "q" || key == "w")
            && (self.keyboard.holds("Control") || self.keyboard.holds("Meta"))
            && !self.keyboard.holds("Alt")
    }

    pub fn translate(&mut self, event: WindowEvent, scale_factor: f64, scene_keys: &[String]) -> Vec<Input> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                Vec::new()
            }
            WindowEvent::Focused(false) => vec![self.keyboard.blur()],
            // Keys that were already down when the window took the focus were meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event, scene_keys),
            event => pointer_input(event, scale_factor).into_iter().collect(),
        }
    }

    fn key(&mut self, event: &KeyEvent, scene_keys: &[String]) -> Vec<Input> {
        let modifiers = Modifiers {
            shift: self.modifiers.shift_key(),
            control: self.modifiers.control_key(),
            alt: self.modifiers.alt_key(),
            meta: self.modifiers.super_key(),
        };
        let (key, code) = (dom_key(&event.logical_key), dom_code(event.physical_key));
        let stroke = Keystroke { key: &key, code: &code, is_repeat: event.repeat, modifiers };
        if event.state.is_pressed() { self.keyboard.press(&stroke, scene_keys) } else { self.keyboard.release(&stroke) }
    }
}

fn pointer_input(event: WindowEvent, scale_factor: f64) -> Option<Input> {
    let logical =
        |position: PhysicalPosition<f64>| Vec2::from(<[f32; 2]>::from(position.to_logical::<f32>(scale_factor)));
    Some(match event {
        WindowEvent::CursorMoved { position, .. } => Input::Move(logical(position)),
        WindowEvent::CursorLeft { .. } => Input::Leave,
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                MouseButton::Left => PointerButton::Left,
                MouseButton::Right => PointerButton::Right,
                MouseButton::Middle => PointerButton::Middle,
                _ => return None,
            };
            if state.is_pressed() { Input::Press(button) } else { Input::Release(button) }
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => Input::Wheel(notches),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Input::Wheel((pixels.y / scale_factor / PIXELS_PER_NOTCH) as f32)
        }
        WindowEvent::PinchGesture { delta, .. } => Input::Wheel((delta * NOTCHES_PER_PINCH) as f32),
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                event::TouchPhase::Started => TouchPhase::Start,
                event::TouchPhase::Moved => TouchPhase::Move,
                event::TouchPhase::Ended => TouchPhase::End,
                event::TouchPhase::Cancelled => TouchPhase::Cancel,
            };
            Input::Touch(touch.id, phase, logical(touch.location))
        }
        _ => return None,
    })
}
