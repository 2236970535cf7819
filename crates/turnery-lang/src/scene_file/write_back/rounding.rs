//! Numbers that are short to read, and yet give the same picture.

use glam::{DQuat, EulerRot};
use turnery_core::{
    facade::Facade,
    scene::{Layer, Scene},
};

/// The share of a size by which it may be off: a fiftieth of a pixel, if it fills a view 800 pixels high.
pub(super) const SHARE: f64 = 2.5e-5;
/// About the same, for an angle in degrees.
pub(super) const DEGREES: f64 = 0.002;

/// How far a point of the world may be off: a fiftieth of a pixel, but no more than for a view of the whole scene.
pub(super) fn length_tolerance(scene: &Scene) -> f64 {
    let pixel = scene.data().view(Layer::World).pixel_size(scene.camera().data().look_at);
    let size = scene.bounds().map_or(f32::INFINITY, |bounds| bounds.size().length());
    (f64::from(pixel) / 50.0).min(f64::from(size) * SHARE)
}

/// A scene holds single precision, so no tolerance is finer than that.
pub(super) fn is_near(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= tolerance || a as f32 == b as f32
}

/// The number with the fewest decimals that is near enough.
pub(super) fn shortest(number: f64, tolerance: f64) -> f64 {
    let mut rounded = (0..60).filter_map(|decimals| format!("{number:.decimals$}").parse().ok());
    rounded.find(|&short| is_near(short, number, tolerance)).unwrap_or(number)
}

/// Of all the degrees about X, Y and Z that give a rotation, those that differ least from `old`.
pub(super) fn angles_nearest(rotation: DQuat, old: [f64; 3]) -> [f64; 3] {
    let (z, y, x) = rotation.normalize().to_euler(EulerRot::ZYX);
    let [mut x, y, mut z] = [x, y, z].map(f64::to_degrees);
    // At a quarter turn about Y the other two axes coincide, and only their sum or difference counts.
    if 90.0 - y.abs() < DEGREES / 2.0 {
        (x, z) = (old[0], z + (old[0] - x) * y.signum());
    }
    let wrapped = |angle: f64| 180.0 - (180.0 - angle).rem_euclid(360.0);
    let distance = |angles: [f64; 3]| (0..3).map(|axis| wrapped(angles[axis] - old[axis]).abs()).sum::<f64>();
    let (first, second) = ([x, y, z], [x + 180.0, 180.0 - y, z + 180.0]);
    let nearest = if distance(second) < distance(first) { second } else { first };
    let is_same = |axis: usize| wrapped(nearest[axis] - old[axis]).abs() <= DEGREES;
    std::array::from_fn(|axis| if is_same(axis) { old[axis] } else { wrapped(nearest[axis]) })
}

#[cfg(test)]
mod tests {
    use glam::Quat;
    use turnery_core::math::{Glam, Rotation};

    use super::*;

    #[test]
    fn a_number_keeps_only_the_digits_that_matter() {
        assert_eq!(shortest(f64::from(0.1f32 + 0.2f32), 1e-4), 0.3);
        assert_eq!(shortest(1.234_567_8, 1e-4), 1.2346);
        assert_eq!(shortest(f64::from(1.234_567_8e-9f32), 0.0), 1.234_567_8e-9);
    }

    #[test]
    fn angles_stay_as_near_as_they_can_to_those_in_the_file() {
        for (old, new) in [
            ([0.0, 0.0, 0.0], [0.0, 120.0, 0.0]),
            ([0.0, 0.0, 0.0], [0.0, 90.0, 0.0]),
            ([20.0, 90.0, 0.0], [20.0, 90.0, 35.0]),
            ([20.0, -90.0, 0.0], [20.0, -90.0, -35.0]),
            ([390.0, 170.0, 0.0], [390.0, -160.0, 0.0]),
        ] {
            let rotation: Quat = Rotation::from(new.map(|angle| angle as f32)).glam();
            assert_eq!(angles_nearest(rotation.as_dquat(), old).map(|angle| shortest(angle, DEGREES)), new);
        }
    }
}
