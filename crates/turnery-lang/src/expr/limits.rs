//! The limits that bound the work of any expression.

/// How many terms one sum may have.
pub(super) const MAX_TERMS: usize = 10_000;
/// How deep functions, sums, derivatives and the formulas that those follow may nest.
pub(super) const MAX_EXPANSION_DEPTH: usize = 100;
/// How many operations one expression may come to, with its functions and derivatives written out.
pub(super) const MAX_OPERATIONS: usize = 500_000;
/// How many operations writing out may add to a whole scene.
pub(super) const MAX_SCENE_OPERATIONS: usize = 5_000_000;
/// How many operations the sums of one evaluation may carry out.
pub(super) const MAX_SUM_WORK: usize = 10_000_000;
/// How many operations a key may carry out for all of its copies or vertices.
pub(super) const MAX_KEY_WORK: f64 = 1e9;

/// What a key that passes a limit as it runs is told.
pub(crate) const TOO_MUCH_WORK: &str = "is too much work: a sum may have 10000 terms, the sums of one evaluation may \
    take 10 million operations, and all copies or vertices together 1000 million";

/// What is left of [`MAX_SUM_WORK`].
pub(super) struct Fuel(usize);

impl Fuel {
    pub fn full() -> Self {
        Self(MAX_SUM_WORK)
    }

    /// How often a loop of this many steps turns, unless that is too often.
    pub fn turns(&mut self, count: f64, steps: usize) -> Option<usize> {
        let turns = Some(if count.is_nan() { 1 } else { count as usize }).filter(|&turns| turns <= MAX_TERMS)?;
        self.0 = self.0.checked_sub(turns.checked_mul(steps)?)?;
        Some(turns)
    }
}
