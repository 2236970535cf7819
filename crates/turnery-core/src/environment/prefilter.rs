//! Blurs a panorama by the GGX lobe, for the split-sum approximation (Karis, 2013).

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::{EnvironmentData, Panorama, panorama::sample_levels};

const SAMPLES: usize = 48;

/// `chain` holds plain halvings of the panorama.
pub(super) fn levels(chain: &[Panorama]) -> Vec<Panorama> {
    let level = |index: usize| {
        let roughness = (index as f32 / (EnvironmentData::LEVELS - 1) as f32).powf(1.5);
        // The first two lobes are narrower than their levels' pixels.
        if index < 2 { chain[index].clone() } else { blurred(chain, chain[index].width, roughness) }
    };
    (0..EnvironmentData::LEVELS).map(level).collect()
}

fn blurred(chain: &[Panorama], width: usize, roughness: f32) -> Panorama {
    let alpha_squared = roughness.powi(4);
    let pixel_solid_angle = (TAU / chain[0].width as f32).powi(2);
    // Each sample reads the level whose pixels are as wide as its share of the lobe (Colbert and Křivánek, 2007).
    let lobe = (0..SAMPLES).map(|index| {
        let share = (index as f32 + 0.5) / SAMPLES as f32;
        let cos_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let golden_turn = Vec2::from_angle(index as f32 * 2.399_963);
        let direction =
            (golden_turn * 2.0 * (cos_squared * (1.0 - cos_squared)).sqrt()).extend(2.0 * cos_squared - 1.0);
        let density = alpha_squared / (4.0 * PI * (cos_squared * (alpha_squared - 1.0) + 1.0).powi(2));
        (direction, 0.5 * (1.0 / (SAMPLES as f32 * density * pixel_solid_angle)).log2() + 0.5)
    });
    let lobe: Vec<_> = lobe.filter(|(direction, _)| direction.z > 0.0).collect();
    let total_weight: f32 = lobe.iter().map(|(direction, _)| direction.z).sum();
    Panorama::from_fn(width, |normal| {
        let across = Vec3::Y.cross(normal).normalize();
        let up = normal.cross(across);
        let read = |&(local, level): &(Vec3, f32)| {
            sample_levels(chain, across * local.x + up * local.y + normal * local.z, level) * local.z
        };
        lobe.iter().map(read).sum::<Vec3>() / total_weight
    })
}
