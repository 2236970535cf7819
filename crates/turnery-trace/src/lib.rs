//! Internal to `turnery`: the back end that needs no GPU. It draws the same list, with the shaders as its specification.
//!
//! The picture is made in tiles that know nothing of one another, so it is the same on any number of threads.
//! For each, `sight` sends the camera's rays through the meshes' trees as one beam, eight to a pixel; `shade` works
//! out one colour for each surface that a pixel sees; and `shadow` sends rays toward the lights.

mod layer;
mod lens;
mod shade;
mod shadow;
mod sight;
mod tile;
mod veil;

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use glam::UVec2;
use rayon::prelude::*;
use turnery_core::draw::DrawList;

use self::{
    layer::Layer,
    tile::{Painter, TILE},
};

/// Draws a frame on all cores, and returns its rows of sRGB bytes with straight alpha.
pub fn render(list: &DrawList) -> Vec<u8> {
    let (width, height) = (list.size.x as usize, list.size.y as usize);
    let mut rgba = vec![0; 4 * width * height];
    if rgba.is_empty() {
        return rgba;
    }
    let layers: Vec<_> = list.layers.iter().map(|layer| Layer::new(layer, list)).collect();
    let bands: Vec<_> = rgba.as_chunks_mut().0.chunks_mut(width * TILE).map(Mutex::new).collect();
    let columns = width.div_ceil(TILE);
    let (next, count) = (AtomicUsize::new(0), columns * bands.len());
    (0..rayon::current_num_threads().min(count)).into_par_iter().with_max_len(1).for_each(|_| {
        let mut painter = Painter::default();
        for index in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < count)
        {
            let (left, top) = (index % columns * TILE, index / columns * TILE);
            let tile = painter.paint(list, &layers, index, UVec2::new(left as u32, top as u32));
            let mut band = bands[index / columns].lock().unwrap_or_else(PoisonError::into_inner);
            let visible = TILE.min(width - left);
            for (row, painted) in band.chunks_mut(width).zip(tile) {
                row[left..][..visible].copy_from_slice(&painted[..visible]);
            }
        }
    });
    drop(bands);
    rgba
}
