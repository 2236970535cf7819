//! Numbers as a reader sees them.

/// From here on, a number has an exponent.
const LARGE: f64 = 1e9;

/// What stands for a number that is not finite.
pub fn word_for(number: f64) -> Option<&'static str> {
    match number {
        f64::INFINITY => Some("∞"),
        f64::NEG_INFINITY => Some("−∞"),
        _ => number.is_nan().then_some("undefined"),
    }
}

/// With a true minus sign. Unless `decimals` says, a whole number has none, and any other has two.
pub fn shown_number(number: f64, decimals: Option<usize>) -> String {
    if let Some(word) = word_for(number) {
        return word.to_owned();
    }
    let (size, is_whole) = (number.abs(), (number - number.round()).abs() < 1e-9);
    let digits = match decimals {
        _ if size >= LARGE => format!("{size:.0$e}", decimals.unwrap_or(2)),
        None if is_whole => format!("{size:.0}"),
        _ => format!("{size:.0$}", decimals.unwrap_or(2)),
    };
    let is_zero = digits.chars().all(|digit| matches!(digit, '0' | '.'));
    if number < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_print() {
        let plain =
            [12.0, -0.5, -0.001, 0.1 + 0.2 - 0.3, 2.5e12, f64::NAN, -1.0 / 0.0].map(|it| shown_number(it, None));
        assert_eq!(plain, ["12", "−0.50", "0.00", "0", "2.50e12", "undefined", "−∞"]);
        assert_eq!([(1.0, 3), (-0.4, 0)].map(|(it, places)| shown_number(it, Some(places))), ["1.000", "0"]);
    }
}
