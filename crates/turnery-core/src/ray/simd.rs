//! Eight floats at a time, with the instructions chosen when the program runs.

use std::ops::{Add, Div, Mul, Sub};

use glam::{BVec4A, Mat4, Vec3A, Vec4};

/// Eight floats. Code that is generic over this must be `#[inline(always)]` all the way up to a [`Kernel`].
pub trait Lanes: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    /// The same number in every lane.
    fn splat(value: f32) -> Self;
    /// From an array.
    fn load(values: &[f32; 8]) -> Self;
    /// The x, y and z of eight points.
    fn transpose(points: [Vec3A; 8]) -> [Self; 3];
    /// To an array.
    fn to_array(self) -> [f32; 8];
    /// `self * factor + term`, rounded once or twice.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    /// The lesser of each pair.
    fn min(self, other: Self) -> Self;
    /// The greater of each pair.
    fn max(self, other: Self) -> Self;
    /// A bit for each lane that is less than the other's.
    fn less(self, other: Self) -> u32;
    /// Sets the bits of `flag` in each lane where `a` is less than `b`.
    fn flag_less(self, a: Self, b: Self, flag: u32) -> Self;
    /// Takes the lanes of `other` whose bits are set in `mask`.
    fn replace(self, mask: u32, other: Self) -> Self;
    /// Starts to fetch the cache line at any address, valid or not.
    #[inline(always)]
    fn prefetch(_address: *const u8) {}
}

/// Work that [`dispatch`] compiles once for each instruction set.
pub trait Kernel {
    /// Its result.
    type Output;
    /// Does the work; mark it `#[inline(always)]`.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs a kernel with the best instructions that this processor has.
#[inline]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        #[allow(unsafe_code)]
        // SAFETY: both features were just detected.
        return unsafe { avx2::run(kernel) };
    }
    run_portably(kernel)
}

// Out of line, so that its stack frame costs nothing where it is not used.
#[inline(never)]
pub(super) fn run_portably<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}

/// glam's vectors are SSE2, NEON or wasm SIMD, whichever the target always has.
#[derive(Clone, Copy)]
struct Portable(Vec4, Vec4);

macro_rules! portable_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    };
}
portable_operator!(Add, add);
portable_operator!(Sub, sub);
portable_operator!(Mul, mul);
portable_operator!(Div, div);

impl Lanes for Portable {
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(Vec4::splat(value), Vec4::splat(value))
    }
    #[inline(always)]
    fn load(values: &[f32; 8]) -> Self {
        Self(Vec4::from_slice(&values[..4]), Vec4::from_slice(&values[4..]))
    }
    #[inline(always)]
    fn transpose(points: [Vec3A; 8]) -> [Self; 3] {
        let [a, b, c, d, e, f, g, h] = points.map(|point| point.extend(0.0));
        let (low, high) = (Mat4::from_cols(a, b, c, d).transpose(), Mat4::from_cols(e, f, g, h).transpose());
        [Self(low.x_axis, high.x_axis), Self(low.y_axis, high.y_axis), Self(low.z_axis, high.z_axis)]
    }
    #[inline(always)]
    fn to_array(self) -> [f32; 8] {
        bytemuck::cast([self.0, self.1])
    }
    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }
    #[inline(always)]
    fn less(self, other: Self) -> u32 {
        self.0.cmplt(other.0).bitmask() | self.1.cmplt(other.1).bitmask() << 4
    }
    #[inline(always)]
    fn flag_less(self, a: Self, b: Self, flag: u32) -> Self {
        let (flags, a, b) = (self.to_array(), a.to_array(), b.to_array());
        Self::load(&std::array::from_fn(|lane| {
            f32::from_bits(flags[lane].to_bits() | if a[lane] < b[lane] { flag } else { 0 })
        }))
    }
    #[inline(always)]
    fn replace(self, mask: u32, other: Self) -> Self {
        let half = |bits: u32| BVec4A::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0, bits & 8 != 0);
        Self(Vec4::select(half(mask), other.0, self.0), Vec4::select(half(mask >> 4), other.1, self.1))
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::*;

    #[target_feature(enable = "avx2,fma")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256);

    macro_rules! with_avx2 {
        ($intrinsics:expr) => {
            // SAFETY: `Avx2` is private, and only `run`, which needs these features, hands it to other code.
            unsafe { $intrinsics }
        };
    }

    macro_rules! operator {
        ($operator:ident, $method:ident, $intrinsic:ident) => {
            impl $operator for Avx2 {
                type Output = Self;
                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(with_avx2!($intrinsic(self.0, other.0)))
                }
            }
        };
    }
    operator!(Add, add, _mm256_add_ps);
    operator!(Sub, sub, _mm256_sub_ps);
    operator!(Mul, mul, _mm256_mul_ps);
    operator!(Div, div, _mm256_div_ps);

    impl Lanes for Avx2 {
        #[inline(always)]
        fn splat(value: f32) -> Self {
            Self(with_avx2!(_mm256_set1_ps(value)))
        }
        #[inline(always)]
        fn load(values: &[f32; 8]) -> Self {
            Self(bytemuck::cast(*values))
        }
        #[inline(always)]
        fn transpose([a, b, c, d, e, f, g, h]: [Vec3A; 8]) -> [Self; 3] {
            with_avx2!({
                let (a, b) = (_mm256_set_m128(e.into(), a.into()), _mm256_set_m128(f.into(), b.into()));
                let (c, d) = (_mm256_set_m128(g.into(), c.into()), _mm256_set_m128(h.into(), d.into()));
                let (ab_xy, cd_xy) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                let (ab_z, cd_z) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
                [
                    Self(_mm256_shuffle_ps::<0x44>(ab_xy, cd_xy)),
                    Self(_mm256_shuffle_ps::<0xee>(ab_xy, cd_xy)),
                    Self(_mm256_shuffle_ps::<0x44>(ab_z, cd_z)),
                ]
            })
        }
        #[inline(always)]
        fn to_array(self) -> [f32; 8] {
            bytemuck::cast(self.0)
        }
        #[inline(always)]
        fn mul_add(self, factor: Self, term: Self) -> Self {
            Self(with_avx2!(_mm256_fmadd_ps(self.0, factor.0, term.0)))
        }
        #[inline(always)]
        fn min(self, other: Self) -> Self {
            Self(with_avx2!(_mm256_min_ps(self.0, other.0)))
        }
        #[inline(always)]
        fn max(self, other: Self) -> Self {
            Self(with_avx2!(_mm256_max_ps(self.0, other.0)))
        }
        #[inline(always)]
        fn less(self, other: Self) -> u32 {
            with_avx2!(_mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0))) as u32
        }
        #[inline(always)]
        fn flag_less(self, a: Self, b: Self, flag: u32) -> Self {
            let flag = Self::splat(f32::from_bits(flag));
            Self(with_avx2!(_mm256_or_ps(self.0, _mm256_and_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(a.0, b.0), flag.0))))
        }
        #[inline(always)]
        fn replace(self, mask: u32, other: Self) -> Self {
            with_avx2!({
                let signs =
                    _mm256_sllv_epi32(_mm256_set1_epi32(mask as i32), _mm256_set_epi32(24, 25, 26, 27, 28, 29, 30, 31));
                Self(_mm256_blendv_ps(self.0, other.0, _mm256_castsi256_ps(signs)))
            })
        }
        #[inline(always)]
        fn prefetch(address: *const u8) {
            with_avx2!(_mm_prefetch::<_MM_HINT_T0>(address.cast()))
        }
    }
}
