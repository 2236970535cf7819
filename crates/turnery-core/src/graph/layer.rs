//! The layers in which objects are drawn, and the view through which each is seen.

use glam::Vec2;

use crate::camera::{CameraData, View};

/// The layers are drawn in this order, each over the last, and picked in the opposite order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The scene itself.
    #[default]
    World,
    /// Seen through the same camera, but never hidden by the world: gizmos and markers.
    Front,
    /// Pinned to the view and lit by its own lights; see [`View::screen`].
    Screen,
}

/// What a camera shows of the layers at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    camera: View,
    /// The camera's own near and far planes, where it has them.
    pub depth_range: [Option<f32>; 2],
}

impl Viewport {
    /// `size` is in logical pixels.
    pub fn new(camera: &CameraData, size: Vec2) -> Self {
        Self { camera: View::new(camera, size), depth_range: [camera.near, camera.far] }
    }

    /// Through any view, with its own near and far planes if it has them.
    pub(crate) fn through(view: View, depth_range: [Option<f32>; 2]) -> Self {
        Self { camera: view, depth_range }
    }

    /// The view through which a layer is seen.
    pub fn view(&self, layer: Layer) -> View {
        match layer {
            Layer::World | Layer::Front => self.camera,
            Layer::Screen => View::screen(self.camera.size),
        }
    }
}
