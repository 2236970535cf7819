//! Cuts, held to the volumes of what is left.

use std::f64::consts::PI;

use turnery::{Backend, Cut, Mesh, Ray};

use crate::{
    pictures::{BACKENDS, draw},
    playing::{closed_volume, scene},
};

#[test]
fn what_is_left_is_closed_and_has_its_volume() {
    let cap = |height: f64| PI * height * height * (3.0 - height) / 3.0;
    for (text, expected, tolerance) in [
        ("a = { shape = 'sphere', radius = 1, cut = { normal = [0, 0, 2], at = -1 } }", cap(0.5), 0.01),
        ("a = { shape = 'sphere', radius = 1, cut.normal = [0, 1, 0] }", cap(1.0), 0.005),
        ("a = { shape = 'box', cut = { normal = [1, 1, 1], at = -0.5 } }", 1.0 / 6.0, 1e-6),
        ("a = { shape = 'box', cut = { normal = [1, 0, 0], at = 0.5 } }", 1.0, 1e-6),
        ("a = { shape = 'torus', radius = 2, thickness = 1, cut.normal = [0, 1, 0] }", PI * PI / 2.0, 0.01),
        ("a = { shape = 'torus', radius = 2, thickness = 1, cut.normal = [1, 0.3, 0.1] }", PI * PI / 2.0, 0.01),
        // The cut is in the parent's space, and the child has one of its own.
        (
            "a = { scale = 2, cut.normal = [1, 0, 0] }\nb = { parent = 'a', shape = 'box', position = [0.25, 0, 0], rotation = [0, 90, 0], cut.normal = [0, 1, 0] }",
            1.0,
            1e-6,
        ),
    ] {
        let volume = closed_volume(&scene(&format!("[object]\n{text}")));
        assert!((volume / expected - 1.0).abs() < tolerance, "{volume} for {text}");
    }
}

#[test]
fn rays_meet_the_cap_of_a_solid_and_pass_into_an_open_shape() {
    let down = Ray::new([0.1, 9.0, 0.1], [0.0, -1.0, 0.0]);
    let mut scene = scene("object.tube = { shape = 'lathe', cut = { normal = [0, 1, 0], at = 0.2 } }");
    assert!(scene.cast(down).nearest().is_none());
    let ball = scene.add(Mesh::sphere(2.0)).id();
    for (cut, height) in [(Some(0.75), 0.75), (Some(-1.0), -1.0), (None, 1.995)] {
        scene.set_cut(ball, cut.map(|at| Cut::new([0.0, 1.0, 0.0], at)));
        let hit = scene.cast(down).nearest().unwrap();
        assert!(hit.object() == ball && (hit.point().y - height).abs() < 0.005, "{hit:?}");
    }
}

#[test]
fn a_cut_solid_looks_and_casts_its_shadow_as_the_smaller_solid_does() {
    let setting = "camera.position = [3, 4, 6]\nlight.sun.position = [-2, 2, 1]\nobject.floor = { shape = 'plane', size = 9, position = [0, -1, 0] }\n\
        [object.a]\nshape = 'box'\nmaterial = 'unlit'\n";
    for backend in BACKENDS {
        let mut cut = scene(&format!("{setting}size = 2\ncut.normal = [0, 1, 0]"));
        let mut smaller = scene(&format!("{setting}size = [2, 1, 2]\nposition = [0, -0.5, 0]"));
        let [cut, smaller] = [&mut cut, &mut smaller].map(|scene| draw(backend, scene, 200, 150));
        let apart = cut.rgba().iter().zip(smaller.rgba()).filter(|(first, second)| first.abs_diff(**second) > 12);
        assert!(apart.count() < 40);
    }
    let mut red = scene(&format!("{setting}size = 2\ncut = {{ normal = [0, 1, 0], color = 'red' }}"));
    assert_eq!(draw(Backend::Cpu, &mut red, 200, 150).pixel(100, 75), [255, 0, 0, 255]);
}
