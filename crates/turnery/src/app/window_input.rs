//! From winit's events to ours.

use glam::Vec2;
use turnery_core::input::{Input, PointerButton, TouchPhase};
use winit::{
    dpi::PhysicalPosition,
    event::{self, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, ModifiersState, NamedKey},
};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;
/// Notches of the wheel that magnify as much as a touchpad's pinch of 1.
const NOTCHES_PER_PINCH: f64 = 7.0;

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
}

fn key_name(key: &Key) -> Option<String> {
    match key {
        Key::Named(NamedKey::Super) => Some("Meta".to_owned()),
        // winit names the rest as the DOM does, but for `Space`, which is our name too.
        Key::Named(named) => Some(format!("{named:?}")),
        Key::Character(text) => Some(text.to_string()),
        _ => None,
    }
}

impl Translator {
    /// Whether this is Control or Command with Q or W.
    pub fn is_quit(&self, event: &WindowEvent) -> bool {
        let is_command = self.modifiers.control_key() || self.modifiers.super_key();
        matches!(event, WindowEvent::KeyboardInput { event, .. }
            if is_command && event.state.is_pressed() && matches!(event.logical_key.as_ref(), Key::Character("q" | "w")))
    }

    pub fn translate(&mut self, event: WindowEvent, scale_factor: f64) -> Option<Input> {
        let logical =
            |position: PhysicalPosition<f64>| Vec2::from(<[f32; 2]>::from(position.to_logical::<f32>(scale_factor)));
        Some(match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::CursorMoved { position, .. } => Input::Move(logical(position)),
            WindowEvent::CursorLeft { .. } => Input::Leave,
            WindowEvent::Focused(false) => Input::Blur,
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
            // Keys that were already down when the window took the focus were meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let name = key_name(&event.logical_key)?;
                if event.state.is_pressed() { Input::KeyDown(name) } else { Input::KeyUp(name) }
            }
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
}
