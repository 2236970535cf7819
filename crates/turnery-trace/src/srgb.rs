//! Between linear light and sRGB bytes, by tables.

use std::sync::LazyLock;

use glam::Vec4;
use turnery_core::color::{decode_srgb, encode_srgb_byte};

const STEPS: usize = 1 << 14;

pub(crate) struct Srgb {
    encoded: [u8; STEPS],
    decoded: [f32; 256],
}

pub(crate) static SRGB: LazyLock<Srgb> = LazyLock::new(|| Srgb {
    encoded: std::array::from_fn(|step| encode_srgb_byte(step as f32 / (STEPS - 1) as f32)),
    decoded: std::array::from_fn(|byte| decode_srgb(byte as f32 / 255.0)),
});

impl Srgb {
    /// From premultiplied linear light to bytes with straight alpha.
    #[inline]
    pub fn encode(&self, color: Vec4) -> [u8; 4] {
        if color.w < 0.5 / 255.0 {
            return [0; 4];
        }
        let straight = (color / color.w).with_w(color.w).max(Vec4::ZERO).min(Vec4::ONE);
        // Adding 2^23 leaves a small number's nearest integer in the low bits.
        let steps = straight * Vec4::splat((STEPS - 1) as f32).with_w(255.0) + 8_388_608.0;
        let [red, green, blue, alpha] = steps.to_array().map(|step| step.to_bits() as usize % STEPS);
        [self.encoded[red], self.encoded[green], self.encoded[blue], alpha as u8]
    }

    #[inline]
    fn decode(&self, [red, green, blue, alpha]: [u8; 4]) -> Vec4 {
        let linear = |byte| self.decoded[usize::from(byte)];
        Vec4::new(linear(red), linear(green), linear(blue), 1.0) * (f32::from(alpha) / 255.0)
    }

    /// One pixel over another, blended in linear light.
    #[inline]
    pub fn over(&self, front: [u8; 4], back: [u8; 4]) -> [u8; 4] {
        match front[3] {
            0 => back,
            u8::MAX => front,
            _ => {
                let front = self.decode(front);
                self.encode(front + self.decode(back) * (1.0 - front.w))
            }
        }
    }
}
