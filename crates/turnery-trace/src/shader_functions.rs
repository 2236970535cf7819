//! The shading language's own functions, where glam's differ or are missing.

use glam::{FloatExt, Vec3A};

#[inline]
pub(crate) fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let share = f32::inverse_lerp(from, to, at).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Normalises a vector whose squared length might leave the range of `f32`. Zero stays zero.
#[inline]
pub(crate) fn unit(vector: Vec3A) -> Vec3A {
    let squared = vector.length_squared();
    if (1e-30..1e30).contains(&squared) { vector * squared.sqrt().recip() } else { unit_by_doubles(vector) }
}

#[cold]
fn unit_by_doubles(vector: Vec3A) -> Vec3A {
    vector.as_dvec3().normalize_or_zero().as_vec3a()
}
