//! The built-in environment: a grey room with soft boxes, bright enough that metals read as metal.

use glam::{FloatExt, Vec2, Vec3};

/// The direction of each soft box, its half width and height as tangents, and its radiance.
const SOFT_BOXES: [(Vec3, Vec2, f32); 5] = [
    (Vec3::new(-0.3, 0.75, 0.6), Vec2::new(0.42, 0.3), 3.2),
    (Vec3::new(0.9, 0.25, 0.35), Vec2::new(0.16, 0.5), 2.2),
    (Vec3::new(-0.9, 0.2, 0.1), Vec2::new(0.2, 0.45), 1.3),
    (Vec3::new(0.2, 0.5, -0.85), Vec2::new(0.55, 0.16), 2.0),
    (Vec3::new(0.3, 0.08, 0.95), Vec2::new(0.4, 0.22), 0.45),
];

fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let share = f32::inverse_lerp(from, to, at).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(super) fn radiance(direction: Vec3) -> Vec3 {
    let floor = Vec3::new(0.46, 0.45, 0.44) * (0.55 + 0.45 * ramp(0.0, -0.7, direction.y));
    let walls = Vec3::new(0.50, 0.52, 0.56) * (0.3 + 0.7 * ramp(-0.1, 0.8, direction.y));
    let room = floor.lerp(walls, ramp(-0.12, 0.02, direction.y));
    let soft_box = |(toward, half_size, radiance): (Vec3, Vec2, f32)| {
        let toward = toward.normalize();
        let across = Vec3::Y.cross(toward).normalize();
        let on_box = Vec2::new(direction.dot(across), direction.dot(toward.cross(across))).abs()
            / direction.dot(toward).max(1e-3);
        let outside = (on_box - half_size + 0.08).max(Vec2::ZERO).length();
        radiance * ramp(0.11, 0.05, outside)
    };
    room + SOFT_BOXES.map(soft_box).iter().sum::<f32>()
}
