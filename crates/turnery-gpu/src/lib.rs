//! Internal to `turnery`: the wgpu back end, which stays within the limits of WebGL2.

mod adapter;
mod canvas;
mod device;
mod layouts;
mod meshes;
mod mirrored_buffer;
mod offscreen;
mod paint;
mod pipelines;
mod plan;
mod renderer;
mod shadow_maps;
mod shadow_mask;
mod textures;
mod uniforms;

pub use adapter::may_have_gpu;
pub use canvas::Canvas;
pub use offscreen::Offscreen;
pub use renderer::Work;
