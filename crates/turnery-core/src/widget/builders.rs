//! The kinds of widget, as a program describes them.

use std::ops::RangeInclusive;

use super::{Anchor, Constraint, Kind, Spec, Style, WidgetValue};
use crate::{
    color::Color,
    scene::{Domain, Value},
};

/// Something that [`Scene::add_widget`](crate::scene::Scene::add_widget) takes. To make your own, see [`Grip`].
pub trait Widget {
    /// What it holds.
    type Value: WidgetValue;
    #[doc(hidden)]
    fn into_spec(self) -> Spec;
}

macro_rules! widget {
    ($(#[$doc:meta])* $name:ident holds $value:ty) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(Spec);

        impl Widget for $name {
            type Value = $value;
            fn into_spec(self) -> Spec {
                self.0
            }
        }

        impl $name {
            /// Its name in scripts and expressions. The default is its label in lower case, with `_` for a space.
            pub fn name(mut self, name: impl Into<String>) -> Self {
                self.0.name = name.into();
                self
            }

            /// The words that it is known by. The default is its name.
            pub fn label(mut self, label: impl Into<String>) -> Self {
                self.0.label = Some(label.into());
                self
            }
        }
    };
}

/// The settings of widgets that bring their own geometry.
macro_rules! looks {
    ($($name:ident),*) => {$(
        impl $name {
            /// The tint of its moving parts and lamps.
            pub fn color(mut self, color: impl Into<Color>) -> Self {
                self.0.color = color.into();
                self
            }

            /// Round (the default) or square.
            pub fn style(mut self, style: Style) -> Self {
                self.0.style = style;
                self
            }

            /// Pins it to an edge or a corner of the view, beside any others there.
            pub fn anchor(mut self, anchor: Anchor) -> Self {
                self.0.anchor = Some(anchor);
                self
            }
        }
    )*};
}

/// The settings of widgets that hold one number.
macro_rules! one_number {
    ($($name:ident),*) => {$(
        impl $name {
            /// The value that it starts with. The default is the start of its range.
            pub fn value(mut self, value: impl Into<f64>) -> Self {
                self.0.value = Value::Number(value.into());
                self
            }

            /// Allows only values a whole number of steps from the start of its range.
            pub fn step(mut self, step: impl Into<f64>) -> Self {
                self.0.domain.step = positive_step(step.into());
                self
            }
        }
    )*};
}

widget!(
    /// A cap that sinks into its frame. It is true only while held.
    Button holds bool
);
widget!(
    /// A cap that latches and lights up. It flips on a press and a release over it.
    Toggle holds bool
);
widget!(
    /// A knob on a rail along X.
    Slider holds f32
);
widget!(
    /// A knob that turns; clockwise raises its value.
    Dial holds f32
);
widget!(
    /// A row of keys, of which one is down. It holds that one's index.
    Choice holds usize
);
widget!(
    /// A puck on a surface, for two numbers at once.
    Pad holds [f32; 2]
);
widget!(
    /// A widget of your own design. Meshes given to [`WidgetMut::add_part`](super::WidgetMut::add_part) slide or swing
    /// with its value, and it answers to the pointer, keys, scripts and screen readers as a slider does.
    Grip holds f32
);
looks!(Button, Toggle, Slider, Dial, Choice, Pad);
one_number!(Slider, Dial, Grip);

fn positive_step(step: f64) -> Option<f64> {
    (step.is_finite() && step > 0.0).then_some(step)
}

fn ends(range: RangeInclusive<impl Into<f64>>) -> [f64; 2] {
    let (start, end) = range.into_inner();
    Some([start.into(), end.into()]).filter(|[start, end]| (end - start).is_finite()).unwrap_or([0.0, 1.0])
}

fn ranged(kind: Kind, range: [f64; 2]) -> Spec {
    Spec { domain: Domain { range: Some(range), ..Domain::default() }, ..Spec::new(kind, Value::Number(range[0])) }
}

/// Keeps a length that geometry can be built from.
fn size(length: f32) -> f32 {
    if length.is_finite() { length.abs().max(1e-3) } else { 1.0 }
}

impl Button {
    /// A button with this label.
    pub fn new(label: impl Into<String>) -> Self {
        Self(Spec::new(Kind::Button, Value::Bool(false))).label(label)
    }
}

impl Toggle {
    /// A toggle with this label, off.
    pub fn new(label: impl Into<String>) -> Self {
        Self(Spec::new(Kind::Toggle, Value::Bool(false))).label(label)
    }

    /// Whether it starts on.
    pub fn value(mut self, on: bool) -> Self {
        self.0.value = Value::Bool(on);
        self
    }
}

impl Slider {
    /// A slider whose value runs over `range` from left to right.
    pub fn new(range: RangeInclusive<impl Into<f64>>) -> Self {
        Self(ranged(Kind::Slider { length: 1.5 }, ends(range)))
    }

    /// How far the knob's centre travels; the default is 1.5.
    pub fn length(mut self, length: f32) -> Self {
        self.0.kind = Kind::Slider { length: size(length) };
        self
    }
}

impl Dial {
    /// A dial whose value runs over `range` clockwise.
    pub fn new(range: RangeInclusive<impl Into<f64>>) -> Self {
        Self(ranged(Kind::Dial { radius: 0.2, sweep: 270.0 }, ends(range)))
    }

    /// The knob's radius; the default is 0.2.
    pub fn radius(mut self, length: f32) -> Self {
        if let Kind::Dial { radius, .. } = &mut self.0.kind {
            *radius = size(length);
        }
        self
    }

    /// The degrees that it turns over its whole range; the default is 270, and more than 360 is allowed.
    pub fn sweep(mut self, degrees: f32) -> Self {
        if let Kind::Dial { sweep, .. } = &mut self.0.kind {
            *sweep = size(degrees);
        }
        self
    }
}

impl Choice {
    /// A key for each option, with the first one down.
    pub fn new(options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let options: Vec<String> = options.into_iter().map(Into::into).collect();
        let last = options.len().saturating_sub(1) as f64;
        let mut spec = ranged(Kind::Choice { options }, [0.0, last]);
        spec.domain.step = Some(1.0);
        Self(spec)
    }

    /// The index of the key that starts down.
    pub fn value(mut self, index: usize) -> Self {
        self.0.value = Value::Number(index as f64);
        self
    }
}

impl Pad {
    /// A pad whose numbers both run over `range`, rightward and upward. It starts in the middle.
    pub fn new(range: RangeInclusive<impl Into<f64>>) -> Self {
        let range = ends(range);
        Self(ranged(Kind::Pad { size: [0.8; 2] }, range)).value([range[0].midpoint(range[1]); 2])
    }

    /// The two numbers that it starts with.
    pub fn value(mut self, value: [impl Into<f64>; 2]) -> Self {
        self.0.value = Value::Pair(value.map(Into::into));
        self
    }

    /// Allows only values a whole number of steps from the start of its range.
    pub fn step(mut self, step: impl Into<f64>) -> Self {
        self.0.domain.step = positive_step(step.into());
        self
    }

    /// The width and height over which the puck's centre travels; the default is 0.8 by 0.8.
    pub fn size(mut self, lengths: [f32; 2]) -> Self {
        self.0.kind = Kind::Pad { size: lengths.map(size) };
        self
    }
}

impl Grip {
    /// Parts that move between the [limits](Constraint::limits) of an axis or a hinge as the value runs over `range`.
    ///
    /// With no limits, the value is the distance or the angle itself.
    pub fn new(range: RangeInclusive<impl Into<f64>>, mut constraint: Constraint) -> Self {
        let range = ends(range);
        constraint.limits.get_or_insert(range.map(|end| end as f32));
        Self(ranged(Kind::Grip(constraint), range))
    }
}
