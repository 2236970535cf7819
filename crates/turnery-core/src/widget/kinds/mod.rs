//! The kinds of widget. Each has a file, with its builder and its [`Behavior`](super::behavior::Behavior), and is
//! registered here.

mod button;
mod choice;
mod dial;
mod grip;
mod icon_key;
mod pad;
mod slider;
mod toggle;

pub(crate) use self::icon_key::{Icon, IconKey};
pub use self::{button::Button, choice::Choice, dial::Dial, grip::Grip, pad::Pad, slider::Slider, toggle::Toggle};
use super::Constraint;

/// A kind of widget, with the settings that only it has.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WidgetKind {
    /// See [`Button`].
    Button,
    /// See [`Toggle`].
    Toggle,
    /// See [`Slider`].
    Slider {
        /// How far the knob travels.
        length: f32,
    },
    /// See [`Dial`].
    Dial {
        /// The radius of the knob.
        radius: f32,
        /// The degrees that it turns over the whole range.
        sweep: f32,
    },
    /// See [`Choice`].
    Choice {
        /// The labels of its keys.
        options: Vec<String>,
    },
    /// See [`Pad`].
    Pad {
        /// The width and height over which the puck travels.
        size: [f32; 2],
    },
    /// See [`Grip`]. The constraint has limits.
    Grip(Constraint),
}
