//! Working a window's toolbar, which takes its input before the scene does, and saving its pictures.

use std::path::{Path, PathBuf};

use glam::Vec2;
use turnery_core::{
    input::{Input, PointerButton, TouchPhase},
    viewer::{Viewer, toolbar::Tool},
};

/// What becomes of an input.
#[derive(Debug, PartialEq)]
pub(super) enum Routed {
    Scene(Input),
    Tool(Tool),
    Nowhere,
}

#[derive(Default)]
pub(super) struct Router {
    /// The tool on which the left button or a finger went down.
    pressed: Option<Tool>,
    /// The buttons that went down in the scene. Their drags may cross the toolbar.
    held: Vec<PointerButton>,
}

impl Router {
    pub fn route(&mut self, input: Input, viewer: &mut Viewer) -> Routed {
        match input {
            Input::Move(pixel) if self.held.is_empty() => {
                viewer.hovered_tool = viewer.tool_at(pixel);
                if viewer.hovered_tool.is_some() {
                    return Routed::Scene(Input::Leave);
                }
            }
            Input::Press(button) if viewer.hovered_tool.is_some() => {
                self.pressed = viewer.hovered_tool.filter(|_| button == PointerButton::Left);
                return Routed::Nowhere;
            }
            Input::Press(button) => self.held.push(button),
            Input::Release(PointerButton::Left) if self.pressed.is_some() => return self.release(viewer.hovered_tool),
            Input::Release(button) => self.held.retain(|&held| held != button),
            Input::Touch(_, phase, pixel) => return self.touch(phase, pixel, viewer).unwrap_or(Routed::Scene(input)),
            Input::Leave => viewer.hovered_tool = None,
            Input::Blur => *self = Self::default(),
            Input::KeyDown(ref key) if viewer.is_on && !viewer.is_scene_key(key) => match key.as_str() {
                "F5" => return Routed::Tool(Tool::Reset),
                "F11" => return Routed::Tool(Tool::FullScreen),
                "F12" => return Routed::Tool(Tool::Picture),
                _ => {}
            },
            _ => {}
        }
        Routed::Scene(input)
    }

    fn touch(&mut self, phase: TouchPhase, pixel: Vec2, viewer: &Viewer) -> Option<Routed> {
        match phase {
            TouchPhase::Start => self.pressed = Some(viewer.tool_at(pixel)?),
            _ if self.pressed.is_none() => return None,
            TouchPhase::End => return Some(self.release(viewer.tool_at(pixel))),
            TouchPhase::Cancel => self.pressed = None,
            TouchPhase::Move => {}
        }
        Some(Routed::Nowhere)
    }

    fn release(&mut self, over: Option<Tool>) -> Routed {
        self.pressed.take().filter(|&pressed| over == Some(pressed)).map_or(Routed::Nowhere, Routed::Tool)
    }
}

/// A name for a picture of a scene with this title, which no file in the folder has.
pub(super) fn unused_picture_path(folder: &Path, title: &str) -> PathBuf {
    let words: Vec<_> = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    let stem: String = if words.is_empty() { "picture".into() } else { words.join("-").chars().take(48).collect() };
    let mut paths = (1..).map(|number| folder.join(format!("{}-{number}.png", stem.to_lowercase())));
    paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers have no end")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_takes_the_first_free_number_and_no_part_of_a_path() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("my-vase-obj-1.png"), "").unwrap();
        assert_eq!(unused_picture_path(folder.path(), "../My vase.obj"), folder.path().join("my-vase-obj-2.png"));
        assert_eq!(unused_picture_path(folder.path(), "/"), folder.path().join("picture-1.png"));
    }
}
