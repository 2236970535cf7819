use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::Panorama;

/// The colour that a white matte surface takes from its surroundings, as a quadratic in its normal
/// (Ramamoorthi and Hanrahan, 2001).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Irradiance(
    /// The factors of 1, x, y, z, xy, yz, zx, 3zz - 1 and xx - yy.
    pub [Vec3; 9],
);

fn basis(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    [1.0, x, y, z, x * y, y * z, z * x, 3.0 * z * z - 1.0, x * x - y * y]
}

impl Irradiance {
    /// An even sky, toward the unit vector `up`, over an even ground.
    pub fn hemisphere(up: Vec3, sky: Vec3, ground: Vec3) -> Self {
        let mut factors = [Vec3::ZERO; 9];
        factors[0] = (sky + ground) / 2.0;
        factors[1..4].copy_from_slice(&up.to_array().map(|share| share * (sky - ground) / 2.0));
        Self(factors)
    }

    pub(super) fn of(panorama: &Panorama) -> Self {
        // Each harmonic's squared norm, times its band's share of the cosine lobe: 1, 2/3 and 1/4.
        let weights = [1.0, 2.0, 2.0, 2.0, 15.0 / 4.0, 15.0 / 4.0, 15.0 / 4.0, 5.0 / 16.0, 15.0 / 16.0]
            .map(|weight| weight / (4.0 * PI));
        let step = TAU / panorama.width as f32;
        let mut factors = [Vec3::ZERO; 9];
        for (index, radiance) in panorama.pixels.iter().enumerate() {
            let direction = Panorama::direction(panorama.width, index);
            let solid_angle = 2.0 * step * (step / 2.0).sin() * direction.x.hypot(direction.z);
            for ((factor, term), weight) in factors.iter_mut().zip(basis(direction)).zip(weights) {
                *factor += radiance * (term * weight * solid_angle);
            }
        }
        Self(factors)
    }

    /// For a unit normal.
    #[inline]
    pub fn toward(&self, normal: Vec3) -> Vec3 {
        self.0.iter().zip(basis(normal)).map(|(factor, term)| factor * term).sum::<Vec3>().max(Vec3::ZERO)
    }
}
