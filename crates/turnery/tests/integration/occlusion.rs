//! Ambient occlusion, against the share of the sky that geometry gives.

use std::f64::consts::PI;

use turnery::{Backend, Color, Light, Loader, Material, Mesh, Picture, Scene};

use crate::pictures::{BACKENDS, draw, flat_scene, linear};

/// A white floor at y = 0 in even light of 1, seen from 45° above +Z, at 100 pixels a unit.
fn floor_scene(distance: f32) -> Scene {
    let mut scene = flat_scene();
    scene.camera_mut().set_position([0.0, 10.0, 10.0]);
    scene.set_ambient(1.0).set_occlusion(true).set_occlusion_distance(Some(distance));
    scene.add_light(Light::directional([0.0, 1.0, 0.0])).set_intensity(0.0).set_shadows(false);
    scene.add(Mesh::plane([40.0; 2])).set_material(chalk());
    scene
}

fn chalk() -> Material {
    Material::phong(Color::WHITE).specular(0.0)
}

fn light_at(picture: &Picture, x: f64, z: f64) -> f64 {
    linear(picture.pixel((200.0 + 100.0 * x) as u32, (200.0 + 100.0 * z * 0.5_f64.sqrt()) as u32)[0])
}

/// The GPU knows only what the picture shows, and finds it at a few places along each line.
fn tolerance(backend: Backend) -> f64 {
    if backend == Backend::Cpu { 0.045 } else { 0.09 }
}

#[test]
fn beside_a_long_wall_half_the_sky_is_left_and_more_as_the_wall_goes_out_of_reach() {
    for backend in BACKENDS {
        let mut scene = floor_scene(1.5);
        scene.add(Mesh::cuboid([40.0, 20.0, 2.0])).set_position([0.0, 0.0, -1.0]).set_material(chalk());
        let picture = draw(backend, &mut scene, 400, 400);
        for gap in [0.06, 0.3, 0.6, 0.9, 1.2, 1.6] {
            // The rays that meet it in time project onto a segment of the unit disc (Nusselt, 1928).
            let share = f64::min(gap / 1.5, 1.0);
            let expected = 1.0 - (share.acos() - share * (1.0 - share * share).sqrt()) / PI;
            let row: Vec<_> = (-40..40).map(|step| light_at(&picture, f64::from(step) / 100.0, gap)).collect();
            assert!(
                (row[40] - expected).abs() < tolerance(backend),
                "{backend:?} at {gap}: {} for {expected}",
                row[40]
            );
            assert!(row.iter().all(|light| (light - row[40]).abs() < 0.02), "{backend:?} at {gap} is noisy: {row:?}");
        }
    }
}

#[test]
fn a_ball_hides_as_much_of_the_sky_as_its_form_factor() {
    for backend in BACKENDS {
        let mut scene = floor_scene(4.0);
        scene.add(Mesh::sphere(0.8)).set_position([0.0, 0.8, 0.0]).set_material(chalk());
        let picture = draw(backend, &mut scene, 400, 400);
        for z in [0.5_f64, 0.8, 1.2, 2.0] {
            let (found, expected) = (light_at(&picture, 0.0, z), 1.0 - (0.8 / z.hypot(0.8)).powi(3));
            assert!((found - expected).abs() < 1.5 * tolerance(backend), "{backend:?} at {z}: {found} for {expected}");
        }
    }
}

#[test]
fn nothing_darkens_a_convex_shape_or_the_floor_far_behind_it() {
    for backend in BACKENDS {
        let mut scene = floor_scene(1.5);
        scene.add(Mesh::sphere(1.0)).set_position([0.0, 3.0, 3.0]).set_material(chalk());
        let picture = draw(backend, &mut scene, 400, 400);
        let darkest = (0..400 * 400).map(|index| picture.pixel(index % 400, index / 400)[0]).min().unwrap();
        assert!(darkest >= 250, "{backend:?}: {darkest}");
    }
}

#[test]
fn it_is_on_for_models_and_version_2_and_a_key_sets_it() {
    let state = |name: &str, text: &str| {
        let scene = Loader::new().file(name, text).load([name]).unwrap();
        (scene.occlusion(), scene.occlusion_distance())
    };
    assert_eq!(state("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"), (true, None));
    assert_eq!(state("a.toml", ""), (false, None));
    assert_eq!(state("a.toml", "version = 2"), (true, None));
    assert_eq!(state("a.toml", "version = 2\nocclusion = false"), (false, None));
    assert_eq!(state("a.toml", "occlusion = true"), (true, None));
    assert_eq!(state("a.toml", "occlusion = 'far / 2'\nvalue.far.start = 2"), (true, Some(1.0)));
    let error = Loader::new().file("a.toml", "occlusion = [1, 2]").load(["a.toml"]).err().unwrap();
    assert!(error.to_string().contains("true, false or a distance"), "{error}");
}
