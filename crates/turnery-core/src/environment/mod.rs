//! Light that arrives from all around: what PBR surfaces mirror, and the ambient term.

mod irradiance;
mod panorama;
mod prefilter;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use glam::Vec3;
pub use irradiance::Irradiance;
pub use panorama::Panorama;

use crate::{
    error::{Error, ErrorKind, Result},
    facade::{Facade, unique_id},
    math::{Up, Upright},
};

/// A panorama that lights the scene and shows in PBR surfaces. Clones share their memory.
#[derive(Clone)]
pub struct Environment(Arc<EnvironmentData>);

/// An environment, filtered for both back ends.
pub struct EnvironmentData {
    /// Unique in this process.
    pub id: u64,
    /// Its diffuse light.
    pub irradiance: Irradiance,
    /// What ever rougher mirrors show; each level is half the size of the last.
    pub levels: Vec<Panorama>,
    /// The same surroundings with their zenith toward +Z, once a scene has needed them.
    with_z_up: OnceLock<Environment>,
}

impl EnvironmentData {
    /// How many levels there are.
    pub const LEVELS: usize = 6;
    /// The width of the first level.
    pub const WIDTH: usize = 512;

    /// From what has been filtered already.
    pub fn new(irradiance: Irradiance, levels: Vec<Panorama>) -> Self {
        Self { id: unique_id(), irradiance, levels, with_z_up: OnceLock::new() }
    }

    /// What a mirror of this roughness shows in a unit direction.
    pub fn reflection(&self, direction: Vec3, roughness: f32) -> Vec3 {
        panorama::sample_levels(
            &self.levels,
            direction,
            roughness.clamp(0.0, 1.0).powf(2.0 / 3.0) * (Self::LEVELS - 1) as f32,
        )
    }
}

#[doc(hidden)]
impl From<Panorama> for Environment {
    fn from(panorama: Panorama) -> Self {
        let mut chain = vec![panorama.resized(EnvironmentData::WIDTH)];
        while let Some(last) = chain.last().filter(|last| last.width > 8) {
            chain.push(last.resized(last.width / 2));
        }
        Self::from_data(EnvironmentData::new(Irradiance::of(&chain[3]), prefilter::levels(&chain)))
    }
}

impl Environment {
    /// The same surroundings, with their zenith where a scene's is. The back ends then need no rotation.
    pub(crate) fn standing(&self, upright: Upright) -> Self {
        let turn = || {
            let resample = |level: &Panorama| {
                let source = std::slice::from_ref(level);
                Panorama::from_fn(level.width, |toward| panorama::sample_levels(source, upright.of_world(toward), 0.0))
            };
            let levels: Vec<_> = self.0.levels.iter().map(resample).collect();
            let irradiance = Irradiance::of(&levels[0].resized(EnvironmentData::WIDTH / 8));
            Self::from_data(EnvironmentData::new(irradiance, levels))
        };
        match upright.0 {
            Up::Y => self.clone(),
            _ => self.0.with_z_up.get_or_init(turn).clone(),
        }
    }

    /// From an equirectangular picture in linear light: rows from the zenith down, with -Z in the middle.
    ///
    /// # Errors
    /// If a side is 0, or there are not `width * height` pixels.
    pub fn from_pixels(width: u32, height: u32, pixels: &[[f32; 3]]) -> Result<Self> {
        if pixels.is_empty() || pixels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::of(
                ErrorKind::Invalid,
                format_args!("{} pixels do not make a {width}x{height} panorama", pixels.len()),
            ));
        }
        // The limit is what a half-precision texture holds; `max` also drops NaN.
        let pixels =
            pixels.iter().map(|pixel| pixel.map(|channel| f32::max(channel, 0.0).min(60_000.0)).into()).collect();
        Ok(Panorama { width: width as usize, pixels }.into())
    }
}

impl Facade for Environment {
    type Data = EnvironmentData;
    fn from_data(data: EnvironmentData) -> Self {
        Self(Arc::new(data))
    }
    #[inline]
    fn data(&self) -> &EnvironmentData {
        &self.0
    }
}

/// Environments are equal when one is a clone of the other.
impl PartialEq for Environment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Environment")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_white_sky_over_black_ground_lights_by_the_cosine() {
        let half_lit = Environment::from_pixels(1, 2, &[[1.0; 3], [0.0; 3]]).unwrap();
        for normal in [Vec3::Y, Vec3::X, Vec3::NEG_Y, Vec3::new(0.0, 0.6, 0.8)] {
            assert!((half_lit.data().irradiance.toward(normal).x - (1.0 + normal.y) / 2.0).abs() < 0.01, "{normal}");
        }
        assert!(half_lit.data().reflection(Vec3::Y, 0.0).x > 0.999);
        assert!((half_lit.data().reflection(Vec3::X, 0.7).x - 0.5).abs() < 0.05);
    }

    #[test]
    fn with_z_up_the_sky_is_toward_z() {
        let half_lit = Environment::from_pixels(1, 2, &[[1.0; 3], [0.0; 3]]).unwrap().standing(Upright(Up::Z));
        for normal in [Vec3::Y, Vec3::Z, Vec3::NEG_Z, Vec3::new(0.0, 0.6, 0.8)] {
            assert!((half_lit.data().irradiance.toward(normal).x - (1.0 + normal.z) / 2.0).abs() < 0.01, "{normal}");
        }
        assert!(half_lit.data().reflection(Vec3::Z, 0.0).x > 0.999);
    }
}
