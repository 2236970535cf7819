//! Derivatives of functions that give only values.

use std::ops::{Mul, Sub};

/// Balances the rounding of an `f32` function against the error of a second-order formula. As a power of two, it
/// moves an argument with next to no rounding of its own.
pub(super) const STEP: f64 = 1.0 / 1024.0;

/// The central difference, or a one-sided one of the same order where that would step outside `domain`.
pub(super) fn derivative<T>(mut function: impl FnMut(f64) -> T, at: f64, domain: [f64; 2]) -> T
where
    T: Copy + Sub<Output = T> + Mul<f64, Output = T>,
{
    if at - STEP >= domain[0] && at + STEP <= domain[1] {
        return (function(at + STEP) - function(at - STEP)) * (0.5 / STEP);
    }
    let (step, here) = (if at - STEP < domain[0] { STEP } else { -STEP }, function(at));
    ((function(at + step) - here) * 4.0 - (function(at + 2.0 * step) - here)) * (0.5 / step)
}
