use std::f32::consts::PI;

use turnery_core::mesh::{Mesh, MeshData};

use super::*;

fn mesh(scene: &Scene, name: &str) -> Mesh {
    object(scene, name).mesh.clone().unwrap()
}

fn area(mesh: &MeshData) -> f32 {
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize]));
    corners.map(|[a, b, c]| f64::from((b - a).cross(c - a).length()) / 2.0).sum::<f64>() as f32
}

#[test]
fn a_lathes_normals_are_exact_however_coarse_it_is() {
    let scene = scene("object.vase = { shape = 'lathe', radius = '0.6 + 0.2 * sin(4 * t)', segments = [5, 7] }");
    let vase = mesh(&scene, "vase");
    let vase = vase.data().shaded();
    assert_eq!(vase.triangles.len(), 70);
    for (position, normal) in vase.positions.iter().zip(&vase.normals) {
        let outward = position.with_y(0.0).normalize();
        assert_near(*normal, outward.with_y(-0.8 * (4.0 * position.y).cos()).normalize().into());
    }
}

#[test]
fn spheres_turned_or_parametric_have_a_spheres_area_and_normals() {
    let scene = scene(
        "object.turned = { shape = 'lathe', radius = 'sqrt(1 - t ^ 2)', segments = [400, 200] }\n\
         object.mapped = { shape = 'surface', point = '[sin(pi * v) * cos(tau * u), cos(pi * v), sin(pi * v) * sin(tau * u)]', segments = [200, 200] }",
    );
    for name in ["turned", "mapped"] {
        let ball = mesh(&scene, name);
        let ball = ball.data().shaded();
        assert!((area(ball) / (4.0 * PI) - 1.0).abs() < 1e-3, "{name}");
        assert!(
            ball.triangles
                .as_flattened()
                .iter()
                .all(|&at| ball.positions[at as usize].dot(ball.normals[at as usize]) > 0.9995),
            "{name}"
        );
    }
}

#[test]
fn a_shape_is_rebuilt_only_when_what_it_reads_changes_and_survives_a_nan() {
    let mut scene = scene(
        "value.k.start = 1\nvalue.other.start = 0\nobject.vase = { shape = 'lathe', radius = 'sqrt(k) + t / 9', position = ['other', 'time', 0] }",
    );
    let first = mesh(&scene, "vase");
    set(&mut scene, "other", 1.0);
    scene.advance(1.0);
    set(&mut scene, "k", -1.0);
    assert!(mesh(&scene, "vase") == first && scene.take_warnings().len() == 1);
    set(&mut scene, "k", 4.0);
    assert!((mesh(&scene, "vase").data().bounds.max.x - 19.0 / 9.0).abs() < 1e-5);
}

#[test]
fn a_path_follows_its_keys_and_is_followed() {
    let mut scene = scene(
        r#"
object.handle.position = [2, 2, 0]
path.arc = { keys = [[0, 0, 0], [1, 0, 0], "handle.position", [4, 2, 0]], knots = "uniform", show = true }
object.bead.position = "arc(0.5)"
object.train = { follow = "arc", along = "time" }
object.pipe = { shape = "tube", path = "arc", radius = "0.1 * u" }
"#,
    );
    // Halfway between its middle keys, the classic basis gives (-a + 9 b + 9 c - d) / 16.
    assert_near(object(&scene, "bead").position, [23.0 / 16.0, 1.0, 0.0]);
    let handle = scene.find("handle").unwrap();
    scene[handle].set_position([2.0, 2.0, 16.0]);
    scene.advance(1.0 / 3.0);
    assert_near(object(&scene, "bead").position, [23.0 / 16.0, 1.0, 9.0]);
    assert_near(object(&scene, "train").position, [1.0, 0.0, 0.0]);
    assert_near(object(&scene, "train").rotation * Vec3::Z, Vec3::new(2.0, 2.0, 16.0).normalize().into());
    assert!(["pipe", "arc"].iter().all(|name| mesh(&scene, name).data().bounds.max.z >= 16.0));
    assert_eq!(number(&scene, "arc(1).x"), 4.0);
}

#[test]
fn tracks_blend_numbers_colours_and_rotations_and_then_rest() {
    let mut scene = scene(
        r##"
track.height = { keys = [[0, 1], [2, "top"]], playback = "once" }
track.tint = { keys = [[0, "#000"], [2, "#fff"]], blend = "color" }
track.turn = { keys = [[0, [0, 170, 0]], [2, [0, -170, 0]]], blend = "rotation" }
value.top.formula = 5
object.ball = { position = ["height", "height(0.5)", "tint.r"], rotation = "turn" }
"##,
    );
    scene.advance(1.0);
    assert_near(object(&scene, "ball").position, [3.0, 2.0, 0.735_357]);
    assert_near(object(&scene, "ball").rotation * Vec3::X, [-1.0, 0.0, 0.0]);
    assert!(is_animating(&scene));
    scene.advance(1.0);
    assert!(!is_animating(&scene));
}

#[test]
fn listed_vertices_make_meshes_lines_and_points() {
    let scene = scene(
        r##"
[object]
face = { shape = "mesh", points = [[0, 0, 0], [3, 0, 0], [0, 2, 0]], triangles = [[0, 1, 2]], colors = ["#f00", "#0f0", "#00f"] }
wire = { shape = "polyline", points = [[0, 0, 0], [1, 0, 0], [1, 1, 0]] }
graph = { shape = "curve", point = "[u, u ^ 2, 0]", segments = 4 }
"##,
    );
    assert_eq!(area(&mesh(&scene, "face").data().arrays), 3.0);
    assert_eq!(mesh(&scene, "wire").data().arrays.lines.len(), 2);
    assert!(mesh(&scene, "graph").positions().contains(&[0.75, 0.5625, 0.0]));
}

#[test]
fn values_are_written_into_text_and_a_label_keeps_its_colour() {
    let mut scene = scene(
        "value.x.start = 1\nobject.sign = { shape = 'text', text = '{} m', values = ['x'], decimals = 1 }\n\
         object.tag = { shape = 'label', text = '{}', values = ['x'], color = '#ff0000' }\n\
         object.plain = { shape = 'text', text = '{}' }",
    );
    set(&mut scene, "x", -0.04);
    assert_eq!(mesh(&scene, "sign").positions(), Mesh::text("0.0 m", 0.5).positions());
    assert_eq!(mesh(&scene, "plain").positions(), Mesh::text("{}", 0.5).positions());
    assert_eq!(object(&scene, "tag").material.data().color.to_string(), "#ff0000");
}

#[test]
fn a_tint_colours_each_vertex_by_where_it_is() {
    let scene = scene(
        "object.a = { shape = 'surface', point = '[2 * v, u, 1]', tint = '[x, y, 0 / 0 * z]', segments = [1, 1] }",
    );
    let sheet = mesh(&scene, "a");
    for (position, color) in sheet.positions().iter().zip(&sheet.data().arrays.colors) {
        assert_near(Vec3::from_slice(color), [position[0] / 2.0, position[1], 0.0]);
    }
    assert_eq!(sheet.data().arrays.colors.len(), 4);
}

#[test]
fn equal_shapes_share_a_mesh() {
    let scene = scene(
        "object.a.shape = 'sphere'\nobject.b = { shape = 'sphere', radius = '1 / 2' }\nobject.c = { shape = 'sphere', radius = 1 }",
    );
    assert!(mesh(&scene, "a") == mesh(&scene, "b") && mesh(&scene, "c").data().bounds.max.y == 1.0);
}
