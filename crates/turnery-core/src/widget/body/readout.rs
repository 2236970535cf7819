//! A value in few enough digits to read at a glance.

use crate::{
    values::Value,
    widget::settings::{Settings, numbers},
};

pub(in crate::widget) fn text(settings: &Settings, value: Value) -> String {
    let [x, y] = numbers(value);
    match value {
        Value::Bool(on) => if on { "On" } else { "Off" }.to_owned(),
        Value::Number(_) => number(settings, x),
        _ => format!("{}, {}", number(settings, x), number(settings, y)),
    }
}

/// Shows every step, or else about a hundredth of the range.
fn number(settings: &Settings, number: f64) -> String {
    let [first, last] = settings.range();
    let places = |number: f64| (number as f32).to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
    let fine = (2.0 - (last - first).abs().log10().floor()).clamp(0.0, 99.0) as usize;
    let decimals = match settings.domain.step {
        _ if first == last => places(first),
        Some(step) => places(step).max(places(first)).min(fine + 2),
        None => fine,
    };
    if decimals > 6 || first.abs().max(last.abs()) >= 1e7 {
        return format!("{number:.2e}");
    }
    let text = format!("{number:.decimals$}");
    if text.parse() == Ok(0.0) { text.replace('-', "") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::widget::{Slider, Widget};

    #[test]
    fn digits_suit_the_range_and_the_step() {
        for (slider, value, expected) in [
            (Slider::new(0..=360), 12.34, "12"),
            (Slider::new(0.0..=0.4), 0.2, "0.200"),
            (Slider::new(-1..=1), -0.001, "0.00"),
            (Slider::new(0..=10).step(0.25), 2.5, "2.50"),
            (Slider::new(1..=8).step(1), 3.0, "3"),
            (Slider::new(0.0..=1e12), 2.5e11, "2.50e11"),
        ] {
            assert_eq!(text(&slider.into_spec().settings, Value::Number(value)), expected);
        }
    }
}
