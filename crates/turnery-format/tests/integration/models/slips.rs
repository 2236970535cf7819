//! Files with a fault that leaves their geometry clear.

use super::{gltf::Gltf, *};

const CORNERS: &str = "v 0 0 0\nv 4 0 0\nv 0 3 0\n";
const FACET: &str = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 3 0\nendloop\nendfacet\n";

/// A PLY file in text, with these properties after x, y and z.
fn ply(kind: &str, properties: &str, rows: &[&str], faces: &[&str]) -> String {
    let more: String = properties.split_whitespace().map(|name| format!("property {kind} {name}\n")).collect();
    let vertices =
        format!("element vertex {}\nproperty float x\nproperty float y\nproperty float z\n{more}", rows.len());
    let list = format!("element face {}\nproperty list uchar int vertex_indices\n", faces.len());
    format!("ply\nformat ascii 1.0\n{vertices}{list}end_header\n{}\n", [rows, faces].concat().join("\n"))
}

#[test]
fn a_slip_is_a_warning_and_the_triangle_is_whole() {
    let short_facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nendloop\nendfacet\n";
    let doubled = String::from_utf8(Gltf::triangle().glb()).map_or_else(|it| it.into_bytes(), String::into_bytes);
    let at = doubled.windows(14).position(|it| it == br#""name":"shape""#).unwrap();
    let doubled = [&doubled[..at], br#""mesh":0      "#, &doubled[at + 14..]].concat();
    let cases: [(&str, Vec<u8>, &[&str]); 10] = [
        ("a.obj", format!("{CORNERS}vt 0 0\nf 1/0 2/1 3/1\n").into(), &["a.obj:5", "texture indices"]),
        ("a.obj", format!("{CORNERS}vt 0 0\nf 1/1 2/2 3/99999999999\n").into(), &["a.obj:5", "texture indices"]),
        ("a.obj", format!("{CORNERS}vn 0 0 1\nf 1//1 2//0 3//7\n").into(), &["a.obj:5", "normal indices"]),
        ("a.obj", format!("{CORNERS}vn 0 0 1\nf -1//-1 -2//1\nf 1 2 3\nf 2\n").into(), &["a.obj:5", "fewer than 3"]),
        ("a.stl", format!("Saved by CAD\n\u{1}solid a\n{FACET}endsolid").into(), &["before `solid`"]),
        ("a.stl", format!("solid a\n{FACET}").into(), &["no `endsolid`"]),
        ("a.stl", format!("solid a\n{short_facet}{FACET}endsolid").into(), &["fewer than 3"]),
        ("a.ply", ply("", "", &["0 0 0", "4 0 0", "0 3 0"], &["2 0 1", "3 0 1 2"]).into(), &["fewer than 3"]),
        (
            "a.ply",
            ply("uchar", "red green blue", &["0 0 0 0 0 0", "4 0 0 0 0 0", "0 3 0 0 0 0"], &["3 0 1 2"]).into(),
            &["black"],
        ),
        ("a.glb", doubled, &["duplicate field `mesh`"]),
    ];
    for (name, bytes, words) in cases {
        let model = read(name, bytes);
        assert_warned(&model, words);
        assert_eq!((info(&model).triangles, info(&model).area), (1, 6.0), "{words:?}");
    }
}

#[test]
fn invalid_points_are_left_out_unless_a_face_needs_one() {
    let mut gltf = Gltf::triangle();
    let positions = gltf.floats("VEC3", &[[1.0, 2.0, 3.0], [f32::NAN; 3], [4.0, 5.0, 6.0]]);
    *gltf.primitive() = serde_json::json!({ "attributes": { "POSITION": positions }, "mode": 0 });
    let rows = ["1 2 3", "nan nan nan", "4 5 6", "1 1 1"];
    for model in
        [read("a.obj", "v 1 2 3\nv inf 0 0\nv 4 5 6\n"), read("a.ply", ply("", "", &rows[..3], &[])), gltf.read()]
    {
        assert_warned(&model, &["NaN or infinite are left out: 1"]);
        assert_eq!((info(&model).points, info(&model).bounds), (2, Some([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])));
    }
    assert_eq!(info(&read("a.ply", ply("", "", &rows, &["3 0 2 3"]))).vertices, 3);
    assert_eq!(info(&read("a.obj", format!("{CORNERS}v nan 0 0\nf 1 2 3\n"))).vertices, 3);
    assert_refused("a.ply", ply("", "", &rows, &["3 0 1 3"]), &["a.ply:11", "NaN"]);
}

#[test]
fn colours_have_the_range_that_their_values_show_whatever_their_type() {
    // Each is a half, which is 0.214 in linear light.
    let cases = [
        ("uchar", "1 0.5"),
        ("float", "255 127.5"),
        ("ushort", "255 127.5"),
        ("ushort", "4095 2047.5"),
        ("float", "65535 32767.5"),
    ];
    for (kind, numbers) in cases {
        let model = read("a.ply", ply(kind, "red green blue", &[&format!("0 0 0 {numbers} 0")], &[]));
        assert_near(meshes(&model)[0].colors[0], [1.0, 0.214_04, 0.0, 1.0]);
    }
    let splats = read("a.ply", ply("float", "f_dc_0 f_dc_1 f_dc_2", &["0 0 0 9 0 -1.772454"], &[]));
    assert_warned(&splats, &["Gaussian splats"]);
    assert_near(meshes(&splats)[0].colors[0], [1.0, 0.214_04, 0.0, 1.0]);
}

#[test]
fn a_model_that_would_be_blank_or_black_says_so() {
    let with_color = |color: [f32; 4]| {
        let mut gltf = Gltf::triangle();
        gltf.json["materials"] =
            serde_json::json!([{ "pbrMetallicRoughness": { "baseColorFactor": color }, "alphaMode": "BLEND" }]);
        gltf.primitive()["material"] = 0.into();
        gltf.read()
    };
    let clear = with_color([1.0, 0.0, 0.0, 0.0]);
    assert_warned(&clear, &["wholly clear"]);
    assert_eq!(materials_of(&clear)[0].get_opacity(), 1.0);
    assert_warned(&with_color([0.0, 0.0, 0.0, 1.0]), &["every material is black"]);
    assert_warned(&read("a.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3"), &["nothing to see"]);
    assert_eq!(with_color([0.1, 0.0, 0.0, 0.1]).warnings(), [""; 0]);
}
