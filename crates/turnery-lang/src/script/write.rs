//! A recording, as a script that replays it.

use glam::Vec2;
use turnery_core::{input::Input, stage::Moment};

use super::{BUTTONS, PHASES, key_names};

/// The text of a script. Numbers keep every digit, so that the replay meets the same pixels at the same times.
pub fn write(recording: &[Moment]) -> String {
    let mut pointer = Vec2::ZERO;
    let mut lines = Vec::new();
    for moment in recording {
        lines.push(match moment {
            Moment::Wait(seconds) => format!("wait {seconds}"),
            Moment::Size(size) => format!("size {} {}", size.x, size.y),
            Moment::Input(input) => match input {
                Input::Move(pixel) => {
                    pointer = *pixel;
                    format!("move {} {}", pixel.x, pixel.y)
                }
                Input::Press(button) => format!("press {} {} {}", pointer.x, pointer.y, name(button, &BUTTONS)),
                Input::Release(button) => format!("release {}", name(button, &BUTTONS)),
                Input::Wheel(notches) => format!("wheel {notches}"),
                Input::Leave => "leave".to_owned(),
                Input::Reset => "reset".to_owned(),
                Input::Blur => "blur".to_owned(),
                Input::KeyDown(key) | Input::KeyUp(key) if key.trim() != key || key_names::key(key).is_err() => {
                    format!("# scripts have no name for the key {key:?}")
                }
                Input::KeyDown(key) => format!("key-down {key}"),
                Input::KeyUp(key) => format!("key-up {key}"),
                Input::Touch(finger, phase, pixel) => {
                    format!("touch {finger} {} {} {}", name(phase, &PHASES), pixel.x, pixel.y)
                }
            },
        });
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn name<T: PartialEq>(choice: &T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, other)| other == choice).unwrap_or(&choices[0]).0
}
