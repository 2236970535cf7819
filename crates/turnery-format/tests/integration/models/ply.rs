use glam::{Vec2, Vec3};
use turnery_core::material::MapSlot;

use super::*;

const VERTICES: &str = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
const CORNERS: &str = "0 0 0\n4 0 0\n4 3 0\n0 3 0\n";
const FACE: &str = "element face 1\nproperty list uchar int vertex_indices\n";

fn text(header: &str, body: &str) -> String {
    format!("ply\nformat ascii 1.0\n{header}end_header\n{body}")
}

pub(super) fn clean_text() -> String {
    text(&format!("{VERTICES}{FACE}"), &format!("{CORNERS}4 0 1 2 3\n"))
}

pub(super) fn binary(order: &str, line_ending: &str) -> Vec<u8> {
    let header = format!(
        "ply\nformat binary_{order}_endian 1.0\nelement vertex 4\nproperty uchar flags\nproperty double x\n\
         property short y\nproperty list uint8 uint8 views\nproperty float32 z\n{FACE}end_header\n"
    );
    let mut bytes = header.replace('\n', line_ending).into_bytes();
    let mut put = |little: &[u8]| if order == "big" { bytes.extend(little.iter().rev()) } else { bytes.extend(little) };
    for (x, y) in [(0.0f64, 0i16), (4.0, 0), (4.0, 3), (0.0, 3)] {
        [b"\n", &x.to_le_bytes()[..], &y.to_le_bytes(), &[1], &[9], &[0; 4]].into_iter().for_each(&mut put);
    }
    put(&[4]);
    (0..4i32).for_each(|index| put(&index.to_le_bytes()));
    bytes
}

#[test]
fn every_encoding_gives_the_same_mesh() {
    let clean = clean_text();
    let expected = read("a.ply", &clean);
    assert_eq!(info(&expected).area, 12.0);
    for bytes in [
        binary("little", "\n"),
        binary("little", "\r"),
        binary("big", "\r\n"),
        format!("\u{feff}{}", clean.replace('\n', " \r\n\r\n").replace("indices", "index")).into(),
        text(&format!("{FACE}element note 1\nproperty int n\n{VERTICES}"), &format!("4 0 1 2 3 9 9\n7\n{CORNERS}"))
            .into(),
    ] {
        let model = read("a.PLY", &bytes);
        let shape = MeshData { scalars: Vec::new(), ..meshes(&model)[0].clone() };
        assert_eq!((vec![&shape], model.warnings()), (meshes(&expected), &[][..]), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_point_cloud_keeps_normals_and_colours_of_any_type() {
    for (kind, color) in [("uchar", "255 128 0"), ("ushort", "65535 32896 0"), ("float", "1 0.50196 0")] {
        let colors = ["red", "green", "blue"].map(|name| format!("property {kind} {name}\n")).concat();
        let normals = "property float nx\nproperty float ny\nproperty float nz\nelement face 0\n";
        let model = read(
            "a.ply",
            text(&format!("{VERTICES}{colors}{normals}"), &CORNERS.replace('\n', &format!(" {color} 0 2 0\n"))),
        );
        let mesh = meshes(&model)[0];
        assert_eq!((mesh.points.len(), mesh.normals[3]), (4, Vec3::Y));
        assert_near(mesh.colors[3], [1.0, 0.21586, 0.0, 1.0]);
    }
}

#[test]
fn white_on_every_vertex_is_no_colour() {
    let header = format!("{VERTICES}property uchar red\nproperty uchar green\nproperty uchar blue\n");
    assert!(meshes(&read("a.ply", text(&header, &CORNERS.replace('\n', " 255 255 255\n"))))[0].colors.is_empty());
}

#[test]
fn faces_may_carry_colours_or_texture_coordinates() {
    let header = format!(
        "{VERTICES}{}property list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n",
        FACE.replace('1', "2")
    );
    let body = format!("{CORNERS}3 0 1 2 6 0 0 1 0 1 1 255 0 0\n3 0 2 3 6 .5 .5 1 1 0 1 0 0 255\n");
    let model = read("a.ply", text(&header, &body));
    let mesh = meshes(&model)[0];
    assert_eq!(mesh.triangles[1].map(|vertex| mesh.colors[vertex as usize]), [[0.0, 0.0, 1.0, 1.0]; 3]);
    assert_eq!(mesh.triangles[1].map(|vertex| mesh.uvs[vertex as usize]), [Vec2::splat(0.5), Vec2::ONE, Vec2::Y]);

    let textured = text(&format!("comment TextureFile my skin.png\n{header}"), &body);
    let model = Folder::with(&[("a.ply", textured.as_bytes()), ("my skin.png", &png(1, &[[9; 4]]))]).load("a.ply");
    assert!(model.data().nodes[0].material.data().params().map(MapSlot::Color).is_some());
    assert!(meshes(&model)[0].colors.is_empty());
}

#[test]
fn strips_and_edges_are_read() {
    let others = "element tristrips 1\nproperty list int int vertex_indices\n\
        element edge 1\nproperty int vertex1\nproperty int vertex2\n";
    let model = read("a.ply", text(&format!("{VERTICES}{others}"), &format!("{CORNERS}8 0 1 3 2 -1 0 1 2\n0 2\n")));
    assert_eq!(areas_along(meshes(&model)[0], Vec3::Z), [6.0; 3]);
    assert_eq!(meshes(&model)[0].lines, [[0, 2]]);
}

#[test]
fn a_broken_file_is_refused() {
    let header = format!("{VERTICES}{FACE}");
    for (face, cause) in [("3 0 1 4\n", "index 4 is out of range"), ("3 0 1 -1\n", "index -1"), ("3 0 1", "cut short")]
    {
        assert_refused("a.ply", text(&header, &format!("{CORNERS}{face}")), &["a.ply:14:", cause]);
    }
    assert_refused(
        "a.ply",
        text(&VERTICES.replace('4', "4000000000"), CORNERS),
        &["a.ply:3:", "4000000000", "cut short"],
    );
    assert_refused("a.ply", text(&VERTICES.replace('4', "-4"), CORNERS), &["a.ply:3:", "not a count"]);
    assert_refused("a.ply", text(&VERTICES.replace(" z", " w"), CORNERS), &["x, y or z"]);
    assert_refused("a.ply", "ply\nformat ascii 1.0\n", &["end_header"]);
    let whole = binary("big", "\n");
    assert_refused("a.ply", &whole[..whole.len() - 1], &["face 0", "cut short"]);
}

#[test]
fn other_properties_of_vertices_are_data() {
    let header = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
        property float Quality\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nproperty short label\n";
    let vertices = "0 0 0 0.5 9 9 9 -3\n1 0 0 1.5 9 9 9 4\n2 1 0 2.5 9 9 9 5\n";
    for (element, faces) in [("", ""), ("element face 1\nproperty list uchar int vertex_indices\n", "3 2 0 1\n")] {
        let model = read("a.ply", format!("{header}{element}end_header\n{vertices}{faces}"));
        assert_eq!(info(&model).scalars, ["Quality", "label"]);
        assert_eq!(property(&model, "Quality"), [(0.0, 0.5), (1.0, 1.5), (2.0, 2.5)]);
        assert_eq!(property(&model, "label"), [(0.0, -3.0), (1.0, 4.0), (2.0, 5.0)]);
    }
}
