//! Internal to `turnery`: the scene graph, geometry, rays, widgets and the draw list.
//!
//! Nothing here touches a GPU, a window, a clock or a file; installed fonts come by way of `turnery-font`, if
//! `turnery` turns them on. Depend on `turnery`, not on this crate.
//!
//! Imports between these modules run one way, as `tests/layers.rs` checks. From the bottom: numbers and rays; meshes,
//! materials and cameras; the parts of a scene, each of which takes only the other parts that it needs; `scene`, which
//! holds the parts; and `draw` and `stage`, which show a scene and work it.

pub mod camera;
pub mod color;
pub mod curve;
pub mod draw;
pub mod environment;
pub mod error;
pub mod event;
pub mod facade;
pub mod figure;
pub mod graph;
pub mod handle;
pub mod input;
pub mod interruption;
mod layout;
pub mod light;
pub mod look;
pub mod material;
pub mod math;
pub mod mesh;
pub mod motion;
pub mod pick;
pub mod pointer;
pub mod ray;
pub mod scene;
pub mod sensing;
pub mod session;
pub mod shape;
pub mod stage;
pub mod studio;
pub mod text;
pub mod texture;
pub mod theme;
pub mod values;
pub mod viewer;
pub mod widget;
