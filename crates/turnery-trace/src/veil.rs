//! What translucent surfaces leave of the light from behind them.

use glam::Vec4;

/// Less than this of even a white surface is under a fifth of a level of 255, in the darkest place.
const UNSEEN: f32 = 1.0 / 16_384.0;

/// For each of a pixel's eight samples, how much of what lies behind still shows.
#[derive(Clone, Copy)]
pub(crate) struct Veil([Vec4; 2]);

impl Veil {
    pub const NONE: Self = Self([Vec4::ONE; 2]);

    /// Those of the samples whose bits are set, and zero for the rest.
    #[inline]
    fn at(&self, samples: u8) -> [Vec4; 2] {
        static BITS: [Vec4; 16] = {
            let (mut table, mut bits) = ([Vec4::ZERO; 16], 0);
            while bits < 16 {
                table[bits] =
                    Vec4::new((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2 & 1) as f32, (bits >> 3) as f32);
                bits += 1;
            }
            table
        };
        [self.0[0] * BITS[usize::from(samples & 15)], self.0[1] * BITS[usize::from(samples >> 4)]]
    }

    /// Puts a surface behind some samples, and returns the share of the pixel in which it shows.
    #[inline]
    pub fn thicken(&mut self, samples: u8, alpha: f32) -> f32 {
        let [low, high] = self.at(samples);
        self.0 = [self.0[0] - low * alpha, self.0[1] - high * alpha];
        (low + high).element_sum() / 8.0
    }

    /// Whether a surface behind these samples would make no difference.
    #[inline]
    pub fn hides(&self, samples: u8) -> bool {
        let [low, high] = self.at(samples);
        low.max(high).cmplt(Vec4::splat(UNSEEN)).all()
    }
}
