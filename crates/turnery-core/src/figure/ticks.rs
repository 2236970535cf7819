//! Round numbers along a range.

/// One, two or five times a power of ten: the least that cuts a length into at most this many parts.
pub(super) fn round_step(length: f64, most: f64) -> f64 {
    let power = 10f64.powf((length / most).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| step * most >= length * 0.999_999)
        .unwrap_or(10.0 * power)
}

/// A multiple of a step.
pub(super) struct Tick {
    /// How many steps it is from 0.
    pub index: i64,
    pub at: f64,
    pub text: String,
}

/// Those between two ends, the lesser first.
pub(super) fn ticks([low, high]: [f64; 2], step: f64) -> Vec<Tick> {
    let decimals = -(step * 1.000_001).log10().floor();
    let tick = |index: i64| {
        let at = index as f64 * step;
        let text = match low.abs().max(high.abs()) {
            _ if index == 0 => "0".to_owned(),
            1e-4..1e6 => format!("{at:.0$}", decimals.clamp(0.0, 17.0) as usize),
            _ => format!("{:e}", at as f32),
        };
        Tick { index, at, text: text.replace('-', "−") }
    };
    let indices = (low / step - 1e-6).ceil() as i64..=(high / step + 1e-6).floor() as i64;
    indices.take(if step.is_normal() { 100 } else { 0 }).map(tick).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_read_briefly() {
        let texts =
            |[low, high]: [f64; 2]| ticks([low, high], round_step(high - low, 6.0)).into_iter().map(|it| it.text);
        assert!(texts([-25.0, 25.0]).eq(["−20", "−10", "0", "10", "20"]));
        assert!(texts([0.0, 0.3]).eq(["0", "0.05", "0.10", "0.15", "0.20", "0.25", "0.30"]));
        assert!(texts([1e7, 2.1e7]).eq(["1e7", "1.2e7", "1.4e7", "1.6e7", "1.8e7", "2e7"]));
        assert_eq!(texts([1.0, 1.0]).count(), 0);
    }
}
