//! Which way is up, in files that do not say.

use turnery_core::{math::Up, mesh::Mesh};

use super::{writing::round_trip, *};

#[test]
fn a_shape_stands_on_its_base_and_one_with_none_follows_its_format() {
    let up = |mesh: &Mesh, tilt: f32, position: [f32; 3], format: &str| {
        let mut scene = Scene::new();
        scene.add(mesh).set_rotation([tilt, 0.0, 0.0]).set_position(position);
        round_trip(&scene, format).data().likely_up()
    };
    let (cone, ball) = (Mesh::cone(1.0, 2.0), Mesh::sphere(1.0));
    for format in ["obj", "stl", "ply"] {
        assert_eq!(up(&cone, 0.0, [0.0; 3], format), Up::Y, "{format}");
        assert_eq!(up(&cone, 90.0, [0.0; 3], format), Up::Z, "{format}");
        assert_eq!(up(&ball, 0.0, [0.0, 1.0, 0.0], format), Up::Y, "{format}");
        assert_eq!(up(&ball, 0.0, [0.0, 0.0, 1.0], format), Up::Z, "{format}");
        assert_eq!(up(&ball, 0.0, [5e5, 4e6, 30.0], format), Up::Z, "{format}");
    }
    assert_eq!([up(&ball, 0.0, [0.0; 3], "obj"), up(&ball, 0.0, [0.0; 3], "stl")], [Up::Y, Up::Z]);
    assert_eq!(up(&cone, 90.0, [0.0, 0.0, 1.0], "glb"), Up::Y);
}
