//! The operations on single numbers that every expression comes down to, and their derivatives.

/// Booleans are 0 and 1. An operation ignores the operands that it does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    Select,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Ln,
    Sqrt,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Random,
}

impl Operation {
    #[inline(always)]
    pub fn apply(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Modulo => match a % b {
                rest if rest * b < 0.0 => rest + b,
                rest => rest,
            },
            Self::Power => power(a, b),
            // Unlike `f64::min`, these pass a NaN on, so that it is reported.
            Self::Min => {
                if a <= b || a.is_nan() {
                    a
                } else {
                    b
                }
            }
            Self::Max => {
                if a >= b || a.is_nan() {
                    a
                } else {
                    b
                }
            }
            Self::Less => f64::from(a < b),
            Self::LessOrEqual => f64::from(a <= b),
            Self::Equal => f64::from(a == b),
            Self::Select => {
                if a == 0.0 {
                    c
                } else {
                    b
                }
            }
            Self::Sin => a.sin(),
            Self::Cos => a.cos(),
            Self::Tan => a.tan(),
            Self::Asin => a.asin(),
            Self::Acos => a.acos(),
            Self::Atan => a.atan(),
            Self::Atan2 => a.atan2(b),
            Self::Sinh => a.sinh(),
            Self::Cosh => a.cosh(),
            Self::Tanh => a.tanh(),
            Self::Exp => a.exp(),
            Self::Ln => a.ln(),
            Self::Sqrt => a.sqrt(),
            Self::Abs => a.abs(),
            Self::Sign => {
                if a == 0.0 {
                    0.0
                } else {
                    a.signum()
                }
            }
            Self::Floor => a.floor(),
            Self::Ceil => a.ceil(),
            Self::Round => a.round(),
            Self::Random => random(a),
        }
    }

    /// The derivatives of `result` with respect to each operand.
    #[inline(always)]
    pub fn partials(self, [a, b, _]: [f64; 3], result: f64) -> [f64; 3] {
        let one = |slope| [slope, 0.0, 0.0];
        match self {
            Self::Add => [1.0, 1.0, 0.0],
            Self::Subtract => [1.0, -1.0, 0.0],
            Self::Multiply => [b, a, 0.0],
            Self::Divide => [1.0 / b, -result / b, 0.0],
            Self::Modulo => [1.0, -(a / b).floor(), 0.0],
            Self::Power => {
                let by_base = if b == 0.0 { 0.0 } else { b * power(a, b - 1.0) };
                [by_base, if a > 0.0 { result * a.ln() } else { 0.0 }, 0.0]
            }
            Self::Min | Self::Max => [f64::from(result == a), f64::from(result != a), 0.0],
            Self::Select => [0.0, f64::from(a != 0.0), f64::from(a == 0.0)],
            Self::Sin => one(a.cos()),
            Self::Cos => one(-a.sin()),
            Self::Tan => one(1.0 + result * result),
            Self::Asin => one(1.0 / (1.0 - a * a).sqrt()),
            Self::Acos => one(-1.0 / (1.0 - a * a).sqrt()),
            Self::Atan => one(1.0 / (1.0 + a * a)),
            Self::Atan2 => [b / (a * a + b * b), -a / (a * a + b * b), 0.0],
            Self::Sinh => one(a.cosh()),
            Self::Cosh => one(a.sinh()),
            Self::Tanh => one(1.0 - result * result),
            Self::Exp => one(result),
            Self::Ln => one(1.0 / a),
            Self::Sqrt => one(0.5 / result.abs()),
            Self::Abs => one(Self::Sign.apply([a; 3])),
            Self::Less | Self::LessOrEqual | Self::Equal => [0.0; 3],
            Self::Sign | Self::Floor | Self::Ceil | Self::Round | Self::Random => [0.0; 3],
        }
    }
}

#[inline]
fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 {
        base * base
    } else if exponent == 1.0 {
        base
    } else {
        base.powf(exponent)
    }
}

/// A number in 0..1 that is always the same for one seed, by the SplitMix64 mixer.
fn random(seed: f64) -> f64 {
    // Adding zero makes -0 and 0 the same seed.
    let mut bits = (seed + 0.0).to_bits().wrapping_add(0x9e37_79b9_7f4a_7c15);
    for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
        bits = (bits ^ (bits >> shift)).wrapping_mul(factor);
    }
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
