use glam::{DVec3, Vec3};

use super::*;
use crate::{mesh::Mesh, scene::Scene, widget::Slider};

const K: [[f64; 3]; 3] = [[50.0, 0.0, 20.0], [0.0, 40.0, 31.0], [0.0, 0.0, 1.0]];
/// At z = 4, looking at the origin.
const POSE: [[f64; 4]; 4] = [[1.0, 0.0, 0.0, 0.0], [0.0, -1.0, 0.0, 0.0], [0.0, 0.0, -1.0, 4.0], [0.0, 0.0, 0.0, 1.0]];

fn quad(corners: [[f32; 3]; 4]) -> Mesh {
    Mesh::from_triangles(corners, [[0, 1, 2], [0, 2, 3]]).unwrap()
}

fn square() -> Mesh {
    quad([[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]])
}

fn calibrated() -> Scene {
    let mut scene = Scene::new();
    scene.set_floor(true).set_camera_pose(POSE).unwrap().camera_mut().set_intrinsics(K).unwrap();
    scene
}

/// The camera's ray at unit depth, for each pixel of 64 by 48.
fn sights() -> impl Iterator<Item = DVec3> {
    let sight = |x: f64, y: f64| DVec3::new((x - K[0][2]) / K[0][0], (y - K[1][2]) / K[1][1], 1.0);
    (0..48).flat_map(move |row| (0..64).map(move |column| sight(f64::from(column) + 0.5, f64::from(row) + 0.5)))
}

#[test]
fn a_square_covers_just_the_pixels_whose_centres_see_it() {
    let mut scene = calibrated();
    scene.add(square()).set_name("card").set_scaling([0.97, 0.97, 1.0]);
    scene.add_widget(Slider::new(0..=1)).set_position([0.0, 0.0, 1.0]);
    let passes = scene.passes(64, 48).unwrap();
    assert_eq!(passes.names(), ["", "card"]);
    assert_eq!((passes.calibration().intrinsics, passes.calibration().pose), (K, POSE));
    let found = passes.depth().into_iter().zip(passes.normal()).zip(passes.id());
    for (sight, found) in sights().zip(found) {
        let is_on = (4.0 * sight).truncate().abs().max_element() < 0.97;
        assert_eq!(found, if is_on { ((4.0, [0.0, 0.0, 1.0]), 1) } else { ((f32::INFINITY, [0.0; 3]), 0) });
    }
}

#[test]
fn ground_that_reaches_behind_the_eye_has_its_true_depth() {
    let mut scene = calibrated();
    scene.add(quad([[-1e3, -1.0, 1e3], [1e3, -1.0, 1e3], [1e3, -1.0, -1e3], [-1e3, -1.0, -1e3]]));
    for (sight, depth) in sights().zip(scene.passes(64, 48).unwrap().depth()) {
        assert!(if sight.y > 0.0 { (f64::from(depth) * sight.y - 1.0).abs() < 1e-6 } else { depth.is_infinite() });
    }
}

#[test]
fn no_pixel_falls_between_triangles_whose_edges_run_through_centres() {
    let mut scene = Scene::new();
    scene.add(square());
    scene.set_camera_pose(POSE).unwrap().camera_mut().set_orthographic(2.0);
    let passes = scene.passes(33, 33).unwrap();
    assert!(passes.calibration().is_orthographic && passes.calibration().intrinsics[0][0] == 16.5);
    assert_eq!(passes.depth(), [4.0; 33 * 33]);
}

#[test]
fn a_hidden_object_keeps_its_number_and_a_point_is_a_disc() {
    let mut scene = calibrated();
    scene.add(square()).set_name("hidden").set_visible(false);
    scene.add(Mesh::points([[0.0, 0.0, 1.0]]).unwrap()).set_name("dot");
    let passes = scene.passes(64, 48).unwrap();
    let pixel = 31 * 64 + 20;
    assert_eq!((passes.depth()[pixel], passes.id()[pixel], passes.id()[pixel + 9]), (3.0, 2, 0));
}

#[test]
fn rays_pass_through_widgets_and_tell_a_miss() {
    let mut scene = Scene::new();
    scene.add(square()).set_name("card");
    scene.add_widget(Slider::new(0..=1)).set_position([0.0, 0.0, 1.0]);
    scene.advance(0.0);
    let hits: Hits = scene.cast_all(&[[[0.02, 0.0, 3.0], [0.0, 0.0, -5.0]], [[0.0, 0.0, 3.0], [0.0, 0.0, 1.0]]]);
    assert_eq!((hits.distances, hits.triangles, hits.objects), (vec![3.0, f64::INFINITY], vec![0, -1], vec![1, 0]));
    assert_eq!(hits.normals, [[0.0, 0.0, 1.0], [0.0; 3]]);
    assert!(DVec3::from(hits.points[0]).abs_diff_eq(DVec3::X * 0.02, 1e-7) && hits.points[1][0].is_nan());
}

#[test]
fn a_pose_must_be_rigid_and_k_a_pinholes() {
    let mut scene = calibrated();
    for (row, column, number) in [(0, 0, 2.0), (0, 0, -1.0), (3, 2, 4.0), (1, 3, f64::NAN), (1, 1, f64::NAN)] {
        let mut pose = POSE;
        pose[row][column] = number;
        assert!(scene.set_camera_pose(pose).is_err(), "{pose:?}");
    }
    for (row, column, number) in [(0, 0, 0.0), (0, 1, 0.5), (2, 2, 2.0), (1, 2, f64::NAN), (1, 1, f64::NAN)] {
        let mut intrinsics = K;
        intrinsics[row][column] = number;
        assert!(scene.camera_mut().set_intrinsics(intrinsics).is_err(), "{intrinsics:?}");
    }
    assert_eq!(Vec3::from(<[f32; 3]>::from(scene.camera().position())), Vec3::Z * 4.0);
}

#[test]
fn casting_ends_on_threads_that_are_interrupted() {
    let scene = Scene::new();
    let ends_early = |is_requested: bool| {
        let heed = move |_| crate::interruption::interrupt_on(std::sync::Arc::new(is_requested.into()));
        let pool = rayon::ThreadPoolBuilder::new().start_handler(heed).build().unwrap();
        let cast = || pool.install(|| scene.cast_all(&[[[0.0; 3], [1.0; 3]]]));
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(cast)).is_err()
    };
    assert_eq!([true, false].map(ends_early), [true, false]);
}
