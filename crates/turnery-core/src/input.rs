//! Raw input, as a window, a page or a script delivers it.

use glam::Vec2;

/// A pointer button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// The main button, or one finger.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
}

/// The stage of one finger's contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It landed.
    Start,
    /// It slid.
    Move,
    /// It lifted.
    End,
    /// The system took it over.
    Cancel,
}

/// One input event. Positions are logical pixels from the view's top left, and may lie outside it during a drag.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The pointer moved.
    Move(Vec2),
    /// A button went down where the pointer is.
    Press(PointerButton),
    /// A button came up.
    Release(PointerButton),
    /// The wheel turned by this many notches; positive is away from the user, and zooms in.
    Wheel(f32),
    /// The pointer left the view.
    Leave,
    /// A key went down or repeated. Names are the DOM's `key` values, with `Space` for the space bar.
    KeyDown(String),
    /// A key came up.
    KeyUp(String),
    /// A finger, told from the others by its number.
    Touch(u64, TouchPhase, Vec2),
    /// The window lost the keyboard focus.
    Blur,
    /// The user asked for the scene as it began.
    Reset,
}

/// Which modifier keys are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub control: bool,
    /// Alt, which a Mac calls Option.
    pub alt: bool,
    /// Command on a Mac, and elsewhere the Windows or Super key.
    pub meta: bool,
}

impl Modifiers {
    const KEYS: [&str; 4] = ["Shift", "Control", "Alt", "Meta"];

    pub(crate) fn among(keys_down: &[String]) -> Self {
        let [shift, control, alt, meta] = Self::KEYS.map(|name| keys_down.iter().any(|key| key == name));
        Self { shift, control, alt, meta }
    }

    pub(crate) fn is_modifier(key: &str) -> bool {
        Self::KEYS.contains(&key)
    }

    /// Whether a key pressed now is a command such as Ctrl+S or Cmd+S: Control or Meta is held, and Alt is not. Windows
    /// gives AltGr, which types characters, as Control with Alt.
    pub fn is_command(self) -> bool {
        (self.control || self.meta) && !self.alt
    }

    /// Whether a key pressed now stands for itself: none is held, or only Shift.
    pub(crate) fn is_plain(self) -> bool {
        !(self.control || self.alt || self.meta)
    }
}

/// The name under which a key counts as held: Shift may change a letter's case between its press and its release.
pub(crate) fn held_name(key: &str) -> String {
    if key.chars().count() == 1 { key.to_lowercase() } else { key.to_owned() }
}

/// The pointer's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// The arrow.
    #[default]
    Default,
    /// Over something to click.
    Pointer,
    /// Over something to drag.
    Grab,
    /// While dragging.
    Grabbing,
    /// While choosing a point.
    Crosshair,
}
