//! Bringing a file's coordinates to where `f32` serves them well. All recentring is decided here.

use glam::{DAffine3, DMat3, DVec3};

use crate::math::Extent;

/// A model this many of its sizes from the origin would lose six bits of its detail in `f32`.
const TOO_FAR_TO_READ: f64 = 64.0;
/// From this many, it is centred for showing. That costs no second reading, and so is worth doing sooner.
const TOO_FAR_TO_SHOW: f64 = 16.0;

/// The point to take from each position of a file before it is rounded to `f32`, if the model is far away.
///
/// `f32` holds the point exactly, so it survives being an object's position.
pub fn reading_origin(bounds: Extent) -> Option<DVec3> {
    let is_far = bounds.center().abs().max_element() > TOO_FAR_TO_READ * bounds.size().max_element();
    is_far.then(|| bounds.center().as_vec3().into())
}

/// Centres, then scales, then turns models that are shown by themselves. It leaves alone what `f32` handles well, so
/// that such coordinates stay exact.
pub fn world_from_file(bounds: Extent, turn: DMat3) -> DAffine3 {
    let longest = bounds.size().max_element();
    let is_far = !bounds.is_empty() && bounds.center().length() > TOO_FAR_TO_SHOW * longest;
    let center = if is_far { bounds.center() } else { DVec3::ZERO };
    // A power of two changes no digit of any coordinate.
    let scale = if longest > 0.0 && !(1e-3..1e5).contains(&longest) { (-longest.log2().round()).exp2() } else { 1.0 };
    DAffine3::from_mat3(turn * scale) * DAffine3::from_translation(-center)
}

/// The position and the scale that centre a model, and make its longest side 1. Its positions were read less `origin`.
pub fn normalization(bounds: Extent, origin: DVec3) -> (DVec3, f64) {
    let scale = Some(bounds.size().max_element().recip()).filter(|&scale| (scale as f32).is_normal()).unwrap_or(1.0);
    ((origin - bounds.center()) * scale, scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAR: Extent =
        Extent { min: DVec3::new(500_000.0, 4_000_000.0, 10.0), max: DVec3::new(500_002.0, 4_000_002.0, 18.0) };

    #[test]
    fn a_far_model_is_centred_before_it_is_turned() {
        let placed = world_from_file(FAR, DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y));
        assert_eq!(placed.transform_point3(FAR.center()), DVec3::ZERO);
        assert_eq!(placed.transform_point3(FAR.max), DVec3::new(1.0, 4.0, -1.0));
        assert_eq!(reading_origin(FAR), Some(DVec3::new(500_001.0, 4_000_001.0, 14.0)));
    }

    #[test]
    fn an_ordinary_model_keeps_its_coordinates() {
        let near = Extent { min: DVec3::NEG_ONE, max: DVec3::splat(7.0) };
        assert_eq!((world_from_file(near, DMat3::IDENTITY), reading_origin(near)), (DAffine3::IDENTITY, None));
    }

    #[test]
    fn a_normalized_model_is_centred_and_one_long() {
        let (position, scale) = normalization(FAR, FAR.min);
        assert_eq!(position + (FAR.max - FAR.min) * scale, DVec3::new(0.125, 0.125, 0.5));
    }
}
