//! glTF's lights and cameras. Both look along their node's -Z.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::Vec3;
use turnery_core::{
    camera::Projection,
    color::Color,
    error::{Error, Result},
    light::{LightData, LightKind},
    math::Glam,
};

use super::schema;
use crate::model::Viewpoint;

pub(super) fn light(light: &schema::Light) -> Result<LightData> {
    let kind = match &*light.kind {
        "directional" => LightKind::Directional,
        "point" => LightKind::Point,
        "spot" => LightKind::Spot,
        other => return Err(Error::new(format_args!("{other:?} is not a type of light"))),
    };
    Ok(LightData {
        name: light.name.clone(),
        look_at: Vec3::NEG_Z,
        color: Color::from_glam(light.color.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::ONE)),
        // A white, matt surface has a luminance of 1 under π lux.
        intensity: light.intensity.unwrap_or(1.0).clamp(0.0, 1e30) / PI,
        angle: (2.0 * light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).to_degrees()).clamp(0.1, 179.0),
        falloff: kind != LightKind::Directional,
        ..LightData::new(kind, Vec3::ZERO)
    })
}

pub(super) fn camera(camera: &schema::Camera, node_name: &str, node: usize) -> Viewpoint {
    let projection = match &camera.orthographic {
        Some(lens) => Projection::Orthographic { height: 2.0 * lens.ymag.abs() },
        None => Projection::Perspective { fov: camera.perspective.yfov.to_degrees() },
    };
    Viewpoint { name: if node_name.is_empty() { &camera.name } else { node_name }.to_owned(), node, projection }
}
