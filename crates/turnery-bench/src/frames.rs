//! What a frame costs.

use std::{cell::RefCell, rc::Rc, time::Instant};

use glam::{UVec2, Vec2};
use serde_json::json;
use turnery::{App, Backend, Color, Light, Mesh, Renderer, Result, Scene, Value};
use turnery_core::{
    draw::Composer,
    facade::{Facade, FacadeMut},
};
use turnery_gpu::Offscreen;

use crate::{
    Measured,
    timing::{median, seconds},
};

const FRAMES: u16 = 30;

/// Separate cubes that all move and turn, as in `bench/three_nodes.js`. The wait for the device is not timed.
pub fn moving_nodes(count: u32) -> Measured {
    let (mut scene, cube, side) = (Scene::new(), Mesh::cuboid([0.5; 3]), count.isqrt());
    let cubes: Vec<_> =
        (0..count).map(|index| scene.add(&cube).set_color(Color::hsv(index as f32, 0.6, 0.9)).id()).collect();
    scene.add_light(Light::directional([1.0, 2.0, 3.0])).set_shadows(false);
    scene.camera_mut().set_position([0.0, 0.0, 2.0 * side as f32]).look_at([0.0; 3]);
    scene.set_view_size(320.0, 180.0);
    let (mut gpu, mut composer) = (Offscreen::open(false)?, Composer::default());
    let mut frame = |time: f32| -> Result<f64> {
        let (taken, submitted) = seconds(|| {
            for (index, &cube) in (0..).zip(&cubes) {
                let [x, y] = [index % side, index / side].map(|step| step as f32 - side as f32 / 2.0);
                scene[cube].set_position([x, y, (time + x).sin()]).set_rotation([0.0, 10.0 * time + y, 0.0]);
            }
            scene.advance(1.0 / 60.0);
            gpu.submit(&composer.compose(scene.data(), UVec2::new(320, 180)))
        });
        submitted.and(gpu.wait()).map(|()| taken)
    };
    Ok(json!({ "seconds": median((0..FRAMES).map(|step| frame(step.into())).collect::<Result<_>>()?) }))
}

/// Whole frames of a model, as pixels in memory, while the camera turns about it as in a drag.
pub fn orbit(file: &str, backend: Backend) -> Measured {
    let (mut scene, mut renderer) = (turnery::load(file)?, Renderer::new(backend)?);
    let frame = |_| -> Result<f64> {
        scene.camera_mut().data_mut().orbit(Vec2::X * 2f32.to_radians());
        let (taken, picture) = seconds(|| renderer.render(&mut scene, 1280, 720));
        picture.map(|_| taken)
    };
    Ok(json!({ "seconds": median((0..FRAMES).map(frame).collect::<Result<_>>()?) }))
}

/// From one frame of a real window to the next, presenting included, while the camera turns as in a drag.
pub fn window(file: &str) -> Measured {
    let (app, starts) = (App::new("bench").backend(Backend::Cpu), Rc::new(RefCell::new(Vec::new())));
    let (remote, noted) = (app.remote(), starts.clone());
    app.run(turnery::load(file)?, move |scene, frame| {
        scene.camera_mut().data_mut().orbit(Vec2::X * 2f32.to_radians());
        // Reading the clock asks for another frame.
        frame.elapsed();
        noted.borrow_mut().push(Instant::now());
        if noted.borrow().len() > usize::from(3 * FRAMES) {
            remote.close();
        }
    })?;
    let times = starts.take().windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect();
    Ok(json!({ "seconds": median(times) }))
}

/// Bringing a scene file up to date after each change of its value `bulge`.
pub fn drag(file: &str) -> Measured {
    let mut scene = turnery::load(file)?;
    let step = |step: u16| -> Result<f64> {
        scene.data_mut().values.set_by_name("bulge", Value::Number(f64::from(step + 1) / 200.0))?;
        Ok(seconds(|| scene.advance(0.0)).0)
    };
    Ok(json!({ "seconds": median((0..FRAMES).map(step).collect::<Result<_>>()?) }))
}
