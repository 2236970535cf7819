//! The default look: how a scene is placed, seen and lit wherever it does not say.

mod lights;
mod model;
mod panorama;
mod placement;
mod presentation;
mod samples;
mod subject;

use glam::{Quat, Vec3};

pub(crate) use lights::{Role, ambient, lights, reflections};
pub use model::ModelSetup;
pub use placement::{normalization, reading_origin, world_from_file};
pub use presentation::present;
pub(crate) use samples::mean_color;

use crate::{
    camera::CameraData,
    math::{Aabb, Upright},
};

/// The background at the top and at the bottom.
pub(crate) const BACKDROP: [u32; 2] = [0xf5f6f9, 0xe2e3e6];
/// The background for a model that would vanish against that.
const DARK_BACKDROP: u32 = 0x4a505a;
/// The background for a model that has large white parts.
const GREY_BACKDROP: u32 = 0x7b828e;
/// Shadows on the floor.
pub(crate) const SHADOW_COLOR: u32 = 0x0a0e18;
/// The lines of the ground grid.
pub(crate) const GRID_COLOR: u32 = 0x7d8490;

/// Where the studio's fixtures stand. They are placed once, so that they hold still while things move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Studio {
    /// The height of the floor and the grid, along the axis that points up.
    pub ground: f32,
    /// The unit direction toward the key light.
    pub key: Vec3,
    /// For a room, which the key light could not get into, what hangs in its place.
    pub lamp: Option<Lamp>,
    /// Things within this distance block the ambient light, unless the scene says otherwise.
    pub occlusion_distance: f32,
    /// The part of the content that the floor is laid out for, if not all of it.
    pub subject: Option<Aabb>,
}

/// A bulb in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Where it hangs.
    pub position: Vec3,
    /// How far it must shine.
    pub reach: f32,
}

impl Studio {
    /// The key light as seen from a camera on +Z: high, to the left and a little in front.
    const KEY: Vec3 = Vec3::new(-0.46, 0.74, 0.49);

    /// Puts the floor under the content, and the key light over the camera's left shoulder.
    pub fn new(content: Aabb, camera: &CameraData, upright: Upright) -> Self {
        let backward = upright.of_world(camera.position - camera.look_at);
        let key = Quat::from_rotation_y(backward.x.atan2(backward.z)) * Self::KEY.normalize();
        Self {
            ground: content.min.dot(upright.axis()),
            key: upright.in_world(key),
            lamp: None,
            occlusion_distance: 0.2 * content.size().length(),
            subject: None,
        }
    }
}
