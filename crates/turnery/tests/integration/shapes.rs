//! Implicit surfaces, extrusions and streamlines from scene files, held to closed forms.

use std::f64::consts::PI;

use glam::Vec3;
use turnery::{Mesh, Scene};

use crate::playing::{closed_volume, scene};

fn mesh(scene: &Scene) -> &Mesh {
    scene[scene.find("a").unwrap()].mesh().unwrap()
}

#[test]
fn an_implicit_ellipsoid_has_its_volume_and_exact_normals_however_it_is_written() {
    for field in ["x ^ 2 + (y / 1.5) ^ 2 + 4 * z * z - 1", "sum(k, 1, 1, length([x, y / 1.5, 2 * z]) - k)"] {
        let scene = scene(&format!("object.a = {{ shape = 'implicit', field = '{field}', size = [2.2, 3.2, 1.2] }}"));
        assert!((closed_volume(&scene) / PI - 1.0).abs() < 0.005);
        for (&point, &normal) in mesh(&scene).positions().iter().zip(mesh(&scene).normals()) {
            let gradient = Vec3::from(point) * Vec3::new(1.0, 1.0 / 2.25, 4.0);
            assert!(gradient.normalize().distance(normal.into()) < 1e-5);
        }
    }
}

#[test]
fn an_extrusion_has_the_volume_of_its_outline_less_its_holes() {
    let holes = "holes = ['0.5 * [cos(tau * u), sin(tau * u)]', [[1, 0], [1.5, 0], [1, 0.5]]]";
    for (outline, area) in [
        ("['2 * cos(tau * u)', 'sin(tau * u)']", 2.0 * PI),
        ("[[-2, -1], [-2, 1], [2, 1], [2, -1]]", 8.0),
        ("'P'", 8.0),
    ] {
        let scene = scene(&format!(
            "points.P.start = [[-2, -1], [2, -1], [2, 1], [-2, 1]]\nobject.a = {{ shape = 'extrude', outline = {outline}, {holes}, depth = 3 }}"
        ));
        assert!((closed_volume(&scene) - 3.0 * (area - PI / 4.0 - 0.125)).abs() < 1e-3, "{outline}");
    }
}

#[test]
fn a_streamline_ends_where_the_exact_solution_does() {
    let scene =
        scene("object.a = { shape = 'streamline', vector = '[x, -2 * y, 1]', from = [1, 1, 0], duration = -2 }");
    let end = Vec3::from(*mesh(&scene).positions().last().unwrap());
    assert!(end.abs_diff_eq(Vec3::new((-2f32).exp(), 4f32.exp(), -2.0), 1e-4), "{end}");
}
