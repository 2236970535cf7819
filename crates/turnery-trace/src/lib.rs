//! Internal to `turnery`: the back end that needs no GPU. It draws the same list, with the shaders as its specification.
//!
//! The picture is made in tiles that know nothing of one another, so it is the same on any number of threads.
//! For each, `sight` sends the camera's rays through the meshes' trees as one beam, eight to a pixel; `shade` works
//! out one colour for each surface that a pixel sees; and `shadow` sends rays toward the lights.
//! For a window or a page, `live` makes quick drafts, and refines them a few tiles at a time.

mod body;
mod casters;
mod layer;
mod lens;
mod live;
mod maps;
mod marks;
mod painting;
mod shade;
mod shader_functions;
mod shadow;
mod sight;
mod srgb;
mod tile;
mod tiling;
mod veil;

use turnery_core::draw::DrawList;

pub use self::live::LivePicture;
use self::{layer::Layer, tiling::Tiling};

/// Draws a frame on all cores, and returns its rows of sRGB bytes with straight alpha.
pub fn render(list: &DrawList) -> Vec<u8> {
    let mut rgba = vec![0; 4 * list.size.x as usize * list.size.y as usize];
    if !rgba.is_empty() {
        let tiling = Tiling::new(list.size);
        tiling.paint(rgba.as_chunks_mut().0, &Layer::all_of(list), list.backdrop, 0..tiling.count());
    }
    rgba
}
