//! What the builders of all kinds of widget share. Each is a struct of `settings` and a `behavior`.

use std::ops::RangeInclusive;

use super::{WidgetValue, behavior::Behavior, settings::Settings};

/// Something that [`Scene::add_widget`](crate::scene::Scene::add_widget) takes. To make your own, see
/// [`Grip`](super::Grip).
pub trait Widget {
    /// What it holds.
    type Value: WidgetValue;
    #[doc(hidden)]
    fn into_spec(self) -> Spec;
}

/// All that a builder says about a widget.
pub struct Spec {
    pub(super) settings: Settings,
    pub(super) behavior: Box<dyn Behavior>,
}

/// Makes a builder a [`Widget`] with a name and a label. After `with` come the other groups of methods that it has.
macro_rules! widget_builder {
    ($name:ident holds $value:ty $(, with $($group:ident),+)?) => {
        impl $crate::widget::Widget for $name {
            type Value = $value;
            fn into_spec(self) -> $crate::widget::builder::Spec {
                $crate::widget::builder::Spec { settings: self.settings, behavior: Box::new(self.behavior) }
            }
        }

        impl $name {
            /// Its name in scripts and expressions. The default is its label in lower case, with `_` for a space.
            pub fn name(mut self, name: impl Into<String>) -> Self {
                self.settings.name = name.into();
                self
            }

            /// The words that it is known by. The default is its name.
            pub fn label(mut self, label: impl Into<String>) -> Self {
                self.settings.label = Some(label.into());
                self
            }

            $($(widget_builder!(@$group);)+)?
        }
    };
    (@looks) => {
        /// The tint of its moving parts and lamps.
        pub fn color(mut self, color: impl Into<$crate::color::Color>) -> Self {
            self.settings.color = color.into();
            self
        }

        /// Round (the default) or square.
        pub fn style(mut self, style: $crate::widget::Style) -> Self {
            self.settings.style = style;
            self
        }

        /// Pins it to an edge or a corner of the view, beside any others there.
        pub fn anchor(mut self, anchor: $crate::widget::Anchor) -> Self {
            self.settings.anchor = Some(anchor);
            self
        }
    };
    (@number) => {
        /// The value that it starts with. The default is the start of its range.
        pub fn value(mut self, value: impl Into<f64>) -> Self {
            self.settings.value = $crate::values::Value::Number(value.into());
            self
        }
    };
    (@play) => {
        /// Makes it run over its range in this many seconds, again and again, until it is touched. It gets a key to
        /// pause and to play, which is a toggle with `.playing` after its own name.
        pub fn play(mut self, seconds: impl Into<f64>) -> Self {
            self.settings.play = Some(seconds.into()).filter(|seconds| seconds.is_normal() && *seconds > 0.0);
            self
        }
    };
    (@step) => {
        /// Allows only values a whole number of steps from the start of its range.
        pub fn step(mut self, step: impl Into<f64>) -> Self {
            self.settings.domain.step = Some(step.into()).filter(|&step| step.is_finite() && step > 0.0);
            self
        }
    };
}
pub(super) use widget_builder;

/// The ends of a range, unless they are not finite.
pub(super) fn ends(range: RangeInclusive<impl Into<f64>>) -> [f64; 2] {
    let (start, end) = range.into_inner();
    Some([start.into(), end.into()]).filter(|[start, end]| (end - start).is_finite()).unwrap_or([0.0, 1.0])
}

/// A length that geometry can be built from.
pub(super) fn buildable(length: f32) -> f32 {
    if length.is_finite() { length.abs().max(1e-3) } else { 1.0 }
}
