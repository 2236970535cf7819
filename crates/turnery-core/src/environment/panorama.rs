use std::f32::consts::{PI, TAU};

use glam::Vec3;
use rayon::prelude::*;

/// An equirectangular picture in linear light: rows from the zenith down, with -Z in the middle.
#[derive(Clone, Debug)]
pub struct Panorama {
    /// Pixels in a row.
    pub width: usize,
    /// Whole rows.
    pub pixels: Vec<Vec3>,
}

impl Panorama {
    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The unit direction through a pixel's centre, in a panorama twice as wide as tall.
    pub(super) fn direction(width: usize, index: usize) -> Vec3 {
        let angle = |pixel: usize| (pixel as f32 + 0.5) / width as f32 * TAU;
        let ((sin_around, cos_around), (sin_down, cos_down)) =
            ((angle(index % width) - PI).sin_cos(), angle(index / width).sin_cos());
        Vec3::new(sin_around * sin_down, cos_down, -cos_around * sin_down)
    }

    pub(crate) fn from_fn(width: usize, radiance: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        let pixels = (0..width * width / 2).into_par_iter().map(|index| radiance(Self::direction(width, index)));
        Self { width, pixels: pixels.collect() }
    }

    /// Each new pixel is the mean of those that it covers.
    pub(super) fn resized(&self, width: usize) -> Self {
        let covered = |index: usize, new: usize, old: usize| index * old / new..((index + 1) * old).div_ceil(new);
        let pixels = (0..width * width / 2).map(|index| {
            let (columns, rows) =
                (covered(index % width, width, self.width), covered(index / width, width / 2, self.height()));
            let count = (columns.len() * rows.len()) as f32;
            rows.flat_map(|row| &self.pixels[row * self.width..][columns.clone()]).sum::<Vec3>() / count
        });
        Self { width, pixels: pixels.collect() }
    }

    /// Bilinear, at a place in the unit square.
    fn sample(&self, u: f32, v: f32) -> Vec3 {
        let (x, y) = ((u + 1.0) * self.width as f32 - 0.5, (v * self.height() as f32 - 0.5).max(0.0));
        let row = |y: usize| {
            let row = &self.pixels[y.min(self.height() - 1) * self.width..];
            row[x as usize % self.width].lerp(row[(x as usize + 1) % self.width], x.fract())
        };
        row(y as usize).lerp(row(y as usize + 1), y.fract())
    }
}

/// Trilinear, in a unit direction.
pub(super) fn sample_levels(levels: &[Panorama], direction: Vec3, level: f32) -> Vec3 {
    let (u, v) = (direction.x.atan2(-direction.z) / TAU + 0.5, direction.y.clamp(-1.0, 1.0).acos() / PI);
    let level = level.clamp(0.0, (levels.len() - 1) as f32);
    levels[level as usize].sample(u, v).lerp(levels[level.ceil() as usize].sample(u, v), level.fract())
}
