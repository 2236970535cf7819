//! The CPU back end against geometry. `turnery`'s tests hold it to the GPU's pictures and to the lighting formulas.

mod edges;
mod live;
mod shadows;

use glam::UVec2;
use turnery_core::{
    color::{Color, decode_srgb},
    draw::{Composer, DrawList},
    facade::Facade,
    material::Material,
    mesh::Mesh,
    scene::{ObjectId, Scene, ToneMap},
};

/// Pixels along each side of a picture, and to a unit of length.
const SIDE: usize = 200;
const ZOOM: f32 = 50.0;

/// Black, with no ambient light and no tone curve, looking straight down with +X to the right and +Z downward.
fn seen_from_above() -> Scene {
    let mut scene = Scene::new();
    scene.set_background(Color::BLACK).set_tone_map(ToneMap::None).set_ambient(0.0);
    scene.camera_mut().set_position([0.0, 20.0, 0.0]).look_at([0.0; 3]).set_orthographic(SIDE as f32 / ZOOM);
    scene
}

fn add_matte(scene: &mut Scene, mesh: Mesh, position: [f32; 3]) -> ObjectId {
    scene.add(mesh).set_position(position).set_material(Material::phong(Color::WHITE).specular(0.0)).id()
}

fn compose(scene: &mut Scene, width: usize, height: usize) -> DrawList {
    scene.set_view_size(width as f32, height as f32);
    Composer::default().compose(scene.data(), UVec2::new(width as u32, height as u32))
}

/// Rows of linear brightness.
fn brightness(scene: &mut Scene) -> Vec<Vec<f32>> {
    let rgba = turnery_trace::render(&compose(scene, SIDE, SIDE));
    rgba.chunks(4 * SIDE)
        .map(|row| row.chunks(4).map(|pixel| decode_srgb(f32::from(pixel[0]) / 255.0)).collect())
        .collect()
}
