//! The operations on single numbers that every expression comes down to.

/// Booleans are 0 and 1. An operation ignores the operands that it does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "most are named for the function that they are")]
pub enum Operation {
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
    /// The chain rule's product, in which 0 beats infinity and NaN: what a result does not depend on cannot spoil it.
    Chain,
    /// See [`lattice_hash`].
    Hash,
    /// See [`hash_digit`].
    Digit,
}

impl Operation {
    /// The result, in double precision.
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
            Self::Chain => {
                if a == 0.0 || b == 0.0 {
                    0.0
                } else {
                    a * b
                }
            }
            Self::Hash => f64::from(lattice_hash([a as i32, b as i32, c as i32])),
            Self::Digit => f64::from(hash_digit(a as i32, b as i32)),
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

/// 24 bits for a point of the whole-number lattice, which single precision holds exactly.
#[inline(always)]
pub fn lattice_hash([x, y, z]: [i32; 3]) -> i32 {
    let term = |part: i32, factor: u32| part.cast_unsigned().wrapping_mul(factor);
    let mut bits = term(x, 0x8da6_b343).wrapping_add(term(y, 0xd816_3841)).wrapping_add(term(z, 0xcb1a_b31f));
    bits = bits.wrapping_add(0x9e37_79b9);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    (bits >> 8).cast_signed()
}

/// The six bits of a hash from this one up, as a number from -1 to 1.
#[inline(always)]
pub fn hash_digit(hash: i32, lowest_bit: i32) -> f32 {
    ((hash >> (lowest_bit & 31)) & 63) as f32 * (2.0 / 63.0) - 1.0
}
