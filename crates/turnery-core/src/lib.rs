//! Internal to `turnery`: the scene graph, geometry, rays, widgets and the draw list.
//!
//! Nothing here touches a GPU, a window, a clock or a file. Depend on `turnery`, not on this crate.

pub mod camera;
pub mod color;
pub mod curve;
pub mod draw;
pub mod environment;
pub mod error;
pub mod facade;
pub mod input;
pub mod light;
pub mod material;
pub mod math;
pub mod mesh;
pub mod motion;
pub mod ray;
pub mod scene;
pub mod shape;
pub mod stage;
pub mod text;
pub mod texture;
pub mod viewer;
pub mod widget;
