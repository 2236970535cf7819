//! What labels and trails cost.

use glam::{Vec2, Vec3};
use serde_json::json;
use turnery::{Backend, Mesh, Renderer, Result, Scene};
use turnery_core::facade::FacadeMut;

use crate::{
    Measured,
    timing::{median, seconds},
};

const FRAMES: usize = 90;

/// Bringing labelled points up to date after the camera has turned, which lays out every label.
pub fn labels(count: u16) -> Measured {
    let (mut scene, dot) = (Scene::new(), Mesh::sphere(0.02));
    for index in (0..count).map(f32::from) {
        let height = 2.0 * index / f32::from(count) - 1.0;
        let around = Vec2::from_angle(2.4 * index) * (1.0 - height * height).sqrt();
        let point = scene.add(&dot).set_position([around.x, height, around.y]).id();
        scene.set_label(point, format!("$p_{{{index}}}$"));
    }
    scene.camera_mut().set_position([0.0, 0.0, 3.6]).look_at([0.0; 3]);
    scene.advance(0.0);
    let step = |_| {
        scene.camera_mut().data_mut().orbit(Vec2::X * 2f32.to_radians());
        seconds(|| scene.advance(0.0)).0
    };
    Ok(json!({ "seconds": median((0..FRAMES).map(step).collect()), "shown": scene.screen_boxes().len() }))
}

/// Whole frames of a bead that moves along a knot of 10,000 points, which is its trail or else a fixed line.
pub fn line(is_trail: bool) -> Measured {
    const SECONDS: f32 = 10_000.0 / 240.0;
    let place = |time: f32| Vec3::new((3.1 * time).sin(), (2.3 * time).sin(), (1.7 * time).cos());
    let trail = if is_trail { SECONDS - 0.001 } else { 0.0 };
    let text = format!(
        "camera.position = [0, 0, 5]\n\
         object.bead = {{ shape = 'sphere', radius = 0.05, trail = {trail}, position = '[sin(3.1 * time), sin(2.3 * time), cos(1.7 * time)]' }}"
    );
    let mut scene = turnery::Loader::new().file("knot.toml", text).time(SECONDS.into()).load(["knot.toml"])?;
    if !is_trail {
        scene.add(Mesh::polyline((0..10_000u16).map(|step| place(f32::from(step) / 240.0)))?);
    }
    let mut renderer = Renderer::new(Backend::Cpu)?;
    let frame = |_| -> Result<f64> {
        let (taken, picture) = seconds(|| {
            scene.advance(1.0 / 60.0);
            renderer.render(&mut scene, 1280, 720)
        });
        picture.map(|_| taken)
    };
    Ok(json!({ "seconds": median((0..FRAMES).map(frame).collect::<Result<_>>()?) }))
}
