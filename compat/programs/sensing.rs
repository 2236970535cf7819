use turnery::{Harness, Mesh, Result, Scene, Slider};

/// From 5 along z towards the origin, with the picture's y down.
const POSE: [[f64; 4]; 4] = [[1.0, 0.0, 0.0, 0.0], [0.0, -1.0, 0.0, 0.0], [0.0, 0.0, -1.0, 5.0], [0.0, 0.0, 0.0, 1.0]];
const K: [[f64; 3]; 3] = [[8.0, 0.0, 4.5], [0.0, 8.0, 4.5], [0.0, 0.0, 1.0]];

#[test]
fn a_camera_and_rays_find_a_card() -> Result<()> {
    let mut scene = Scene::new();
    let corners = [[-1.0, -1.0, 1.0], [1.0, -1.0, 1.0], [0.0, 1.0, 1.0]];
    scene.add(Mesh::from_triangles(corners, [[0, 1, 2]])?).set_name("card");
    scene.set_camera_pose(POSE)?.camera_mut().set_intrinsics(K)?;
    let (passes, middle) = (scene.passes(9, 9)?, 40);
    assert!((passes.depth()[middle] - 4.0).abs() < 1e-5 && passes.normal()[middle][2] > 0.999);
    assert_eq!((passes.names()[passes.id()[middle] as usize].as_str(), passes.id()[0]), ("card", 0));
    let camera = passes.calibration();
    assert!(camera == scene.calibration() && camera.intrinsics == K && !camera.is_orthographic);
    assert!((camera.pose[2][3] - 5.0).abs() < 1e-5);

    let hits = scene.cast_all(&[[[0.0, 0.0, 5.0], [0.0, 0.0, -1.0]], [[0.0, 0.0, 5.0], [0.0, 0.0, 1.0]]]);
    assert_eq!((hits.distances, hits.triangles), (vec![4.0, f64::INFINITY], vec![0, -1]));
    assert_eq!((hits.points[0], hits.normals[0]), ([0.0, 0.0, 1.0], [0.0, 0.0, 1.0]));
    assert_eq!(hits.names[hits.objects[0] as usize], "card");
    Ok(())
}

#[test]
fn a_harness_sets_the_state_and_tells_what_changed() -> Result<()> {
    let mut scene = Scene::new();
    scene.add_widget(Slider::new(0.0..=4.0).name("gain"));
    let mut harness = Harness::new(scene);
    assert_eq!(harness.set("gain", "3")?.changes(), [("gain".to_owned(), "3".to_owned())]);
    Ok(())
}
