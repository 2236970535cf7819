//! The settings that widgets of every kind have.

use super::Anchor;
use crate::{
    color::Color,
    values::{Domain, Value},
};

/// The outline of a widget's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Discs and soft corners.
    #[default]
    Round,
    /// Keys and fader caps.
    Square,
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub name: String,
    pub label: Option<String>,
    /// The start that was asked for.
    pub value: Value,
    pub domain: Domain,
    pub color: Color,
    pub style: Style,
    pub anchor: Option<Anchor>,
    /// The seconds in which it runs over its range by itself, if it does.
    pub play: Option<f64>,
}

impl Settings {
    pub fn new(value: Value) -> Self {
        let (domain, color, style) = (Domain::default(), Color::hex(0xf59a2c), Style::default());
        Self { name: String::new(), label: None, value, domain, color, style, anchor: None, play: None }
    }

    /// For one number, which starts at the first end of its range.
    pub fn ranged(range: [f64; 2]) -> Self {
        Self { domain: Domain { range: Some(range), ..Domain::default() }, ..Self::new(Value::Number(range[0])) }
    }

    /// Its value at the first end of its range for 0, and at the last for 1. With no range, it is its start.
    pub fn value_at_end(&self, end: f64) -> Value {
        if self.domain.range.is_some() { self.value_at([end; 2]) } else { self.value }
    }

    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    pub fn range(&self) -> [f64; 2] {
        self.domain.range.unwrap_or([0.0, 1.0])
    }

    /// How far through the range each of a value's numbers is.
    pub fn fractions(&self, value: Value) -> [f64; 2] {
        let [first, last] = self.range();
        numbers(value).map(|number| if first == last { 0.0 } else { (number - first) / (last - first) })
    }

    /// The value that far through the range. It is rounded far below a pixel's worth, so that it prints briefly.
    pub fn value_at(&self, fractions: [f64; 2]) -> Value {
        let [first, last] = self.range();
        let unit = 10f64.powf((last - first).abs().log10().floor() - 4.0);
        let [x, y] = fractions.map(|fraction| match fraction {
            ..=0.000_005 => first,
            0.999_995.. => last,
            _ if !unit.is_normal() => first,
            _ if unit < 1.0 => ((first + fraction * (last - first)) / unit).round() / unit.recip().round(),
            _ => ((first + fraction * (last - first)) / unit).round() * unit,
        });
        if matches!(self.value, Value::Pair(_)) { Value::Pair([x, y]) } else { Value::Number(x) }
    }
}

/// A value's first two numbers; a lone one is repeated.
pub(super) fn numbers(value: Value) -> [f64; 2] {
    match value {
        Value::Bool(on) => [f64::from(u8::from(on)); 2],
        Value::Number(number) => [number; 2],
        Value::Pair([x, y]) | Value::Triple([x, y, _]) => [x, y],
        _ => [0.0; 2],
    }
}
