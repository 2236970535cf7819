//! The values that a track can hold.

use glam::{Quat, Vec3};

use crate::{
    color::Color,
    math::{Glam, Rotation, Vector},
};

/// A value that a [`Track`](super::Track) can hold: `f32`, [`Vector`], `[f32; 3]`, [`Color`] or [`Rotation`].
///
/// Colours blend in linear light. Rotations take the shorter way round, so keep their keys under 180° apart.
pub trait Keyframe: Space + Send + Sync + 'static {}

impl<T: Space + Send + Sync + 'static> Keyframe for T {}

/// Values between which there is a shortest way, told by up to three numbers. Other crates cannot name this trait.
pub trait Space: Copy {
    /// The step that leads from here to `other`.
    fn step_to(self, other: Self) -> Vec3;
    /// Where a step from here leads.
    fn stepped(self, step: Vec3) -> Self;
    /// Whether all its numbers are finite.
    fn is_finite(self) -> bool {
        self.step_to(self).is_finite()
    }
}

impl Space for f32 {
    fn step_to(self, other: Self) -> Vec3 {
        Vec3::new(other - self, 0.0, 0.0)
    }
    fn stepped(self, step: Vec3) -> Self {
        self + step.x
    }
}

impl Space for Vector {
    fn step_to(self, other: Self) -> Vec3 {
        (other - self).glam()
    }
    fn stepped(self, step: Vec3) -> Self {
        self + Self::from_glam(step)
    }
}

impl Space for [f32; 3] {
    fn step_to(self, other: Self) -> Vec3 {
        Vec3::from(other) - Vec3::from(self)
    }
    fn stepped(self, step: Vec3) -> Self {
        (Vec3::from(self) + step).into()
    }
}

impl Space for Color {
    fn step_to(self, other: Self) -> Vec3 {
        other.glam() - self.glam()
    }
    fn stepped(self, step: Vec3) -> Self {
        Self::from_glam((self.glam() + step).max(Vec3::ZERO))
    }
}

/// A step is an axis scaled by an angle, so that blending is spherical.
impl Space for Rotation {
    fn step_to(self, other: Self) -> Vec3 {
        let turn = other.glam() * self.glam().inverse();
        let half_angle = turn.xyz().length().atan2(turn.w.abs());
        turn.xyz().normalize_or_zero() * (2.0 * half_angle).copysign(turn.w)
    }
    fn stepped(self, step: Vec3) -> Self {
        Self::from_glam(Quat::from_scaled_axis(step)) * self
    }
}
