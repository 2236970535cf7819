use turnery_core::{draw::Composer, ray::Ray};

use super::*;

fn vector(scene: &Scene, expression: &str) -> Vec3 {
    Vec3::from_array(["x", "y", "z"].map(|part| number(scene, &format!("({expression}).{part}")) as f32))
}

#[test]
fn a_small_matrix_acts_after_scale_and_rotation_and_a_large_one_in_place_of_all() {
    let scene = scene(
        "[object]\na = { matrix = [[1, 2, 0], [0, 1, 0], [0, 0, -1]], scale = 3, rotation = [0, 0, 90], position = [0, 0, 10] }\n\
         b = { matrix = '2 * translation([1, 2, 3]) * scaling([1, 5, 1])', parent = 'a' }\n\
         c = { matrix = [[0, 1], [1, 0]] }",
    );
    // (1, 0, 1) is scaled to (3, 0, 3), turned to (0, 3, 3), and sheared and mirrored to (6, 3, -3).
    assert_near(vector(&scene, "a.matrix * [1, 0, 1]"), [6.0, 3.0, 7.0]);
    assert_near(vector(&scene, "inverse(a.matrix) * b.matrix * [0, 1, 0]"), [1.0, 7.0, 3.0]);
    assert_near(vector(&scene, "c.matrix * [1, 2, 3]"), [2.0, 1.0, 3.0]);
}

#[test]
fn a_sheared_and_mirrored_box_is_picked_with_the_normal_of_its_slanted_face() {
    let scene = scene("object.a = { shape = 'box', matrix = [[-1, 1, 0], [0, 1, 0], [0, 0, 1]] }");
    // Its sides are the planes x - y = 0.5 and -0.5.
    let hit = scene.pick(Ray::new([5.0, 0.25, 0.0], [-1.0, 0.0, 0.0])).unwrap();
    assert_near(<[f32; 3]>::from(hit.point()).into(), [0.75, 0.25, 0.0]);
    assert_near(<[f32; 3]>::from(hit.normal()).into(), [0.5f32.sqrt(), -(0.5f32.sqrt()), 0.0]);
}

#[test]
fn what_a_matrix_cannot_do_is_said() {
    let mut scene =
        scene("object.a = { shape = 'box', matrix = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 1, 1]] }");
    assert!(scene.take_warnings()[0].contains("perspective part"));
    for (keys, message) in
        [("matrix = 'identity(4)', scale = 2", "cannot both be given"), ("matrix = [1, 2]", "expected a matrix")]
    {
        assert!(try_load(&format!("object.a = {{ {keys} }}")).err().unwrap().to_string().contains(message));
    }
}

#[test]
fn the_cameras_matrices_are_the_textbooks() {
    let mut scene = scene("camera = { position = [0, 0, 5], fov = 90, near = 1, far = 9 }\nobject.a.shape = 'box'");
    scene.set_view_size(200.0, 100.0);
    assert_near(vector(&scene, "camera.view * [1, 2, 3]"), [1.0, 2.0, -2.0]);
    assert_near(vector(&scene, "camera.projection * [2, 1, -1]"), [1.0, 1.0, -1.0]);
    assert_near(vector(&scene, "camera.projection * [-9, 0, -9]"), [-0.5, 0.0, 1.0]);
    assert_near(vector(&scene, "camera.up"), [0.0, 1.0, 0.0]);
}

#[test]
fn a_fitted_frustum_is_read_as_it_is_drawn_from_the_first_frame() {
    let mut scene = try_load(
        "light.sun = { position = [1, 4, 2] }\nobject.a = { shape = 'box', position = [3, 0, 0] }\n\
         value = { seen = 'camera.projection * camera.view * [3.5, 0.5, 0.5]', lit = 'sun.projection * sun.view * [3.5, 0.5, 0.5]' }",
    )
    .unwrap();
    scene.set_view_size(300.0, 400.0);
    let layer = Composer::default().compose(scene.data(), [300, 400].into()).layers.remove(0);
    for (name, frustum) in [("seen", layer.frustum), ("lit", layer.lights[0].shadow.as_ref().unwrap().maps[0].frustum)]
    {
        let expected = frustum.view.normalized(frustum.view.project(Vec3::new(3.5, 0.5, 0.5)).unwrap());
        assert!(vector(&scene, name).truncate().abs_diff_eq(expected, 1e-5), "{name}");
    }
}

#[test]
fn names_of_a_file_hide_the_pointer_and_the_newer_members() {
    let scene = scene(
        "value = { 'a.angle' = 3, 'pointer.pressed' = 4, 'sun.view' = 5, 'camera.up' = 6 }\nobject.a.shape = 'box'\nlight.sun = {}",
    );
    assert_eq!(
        ["a.angle", "pointer.pressed", "sun.view", "camera.up"].map(|it| number(&scene, it)),
        [3.0, 4.0, 5.0, 6.0]
    );
    assert_eq!(number(&super::scene("object.pointer.position = [0, 0, 8]"), "pointer.position.z"), 8.0);
}
