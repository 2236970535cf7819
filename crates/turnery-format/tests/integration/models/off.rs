use super::*;

/// On a square of side 2, and 3 high.
pub const PYRAMID: &str = "OFF\n# counts\n5 5 8\n0 0 0\n2 0 0\n2 2 0\n0 2 0\n1 1 3\n\
    4 3 2 1 0 255 0 0\n3 0 1 4\n3 1 2 4\n3 2 3 4\n3 3 0 4\n";

#[test]
fn a_pyramid_has_its_volume_however_the_file_is_laid_out() {
    let layouts = [
        PYRAMID.to_owned(),
        PYRAMID.replace("OFF\n# counts\n", "OFF"),
        PYRAMID.replace("OFF\n", ""),
        format!("\u{feff}{}", PYRAMID.replace('\n', "\r\n\r\n")),
    ];
    for text in layouts {
        let model = read("a.off", &text);
        assert_eq!((info(&model).triangles, solidity(&model).volume), (6, Some(4.0)), "{text}");
    }
}

#[test]
fn faces_and_vertices_have_their_colours() {
    let reds = |model: &Model| meshes(model)[0].colors.iter().filter(|color| color[..3] == [1.0, 0.0, 0.0]).count();
    assert_eq!(reds(&read("a.off", PYRAMID)), 4);
    let text = "STCNOFF 3 1 0\n0 0 0 0 0 2 1 0 0 1 0 0\n1 0 0 0 0 2 1 0 0 1 1 0\n0 1 0 0 0 2 0 1 0 1 0 1\n3 0 1 2";
    let model = read("a.off", text);
    let mesh = meshes(&model)[0];
    assert_eq!((reds(&model), mesh.normals[0], mesh.uvs[1]), (2, glam::Vec3::Z, glam::Vec2::X));
}

#[test]
fn faults_are_named() {
    assert_refused("a.off", PYRAMID.replace("3 3 0 4", "3 3 0 5"), &[":13:", "vertex index 5"]);
    assert_refused("a.off", PYRAMID.replace("5 5 8", "4000000000 5 8"), &[":3:", "out of range"]);
    assert_refused("a.off", PYRAMID.replace("OFF", "4OFF"), &["three dimensions"]);
    assert_refused("a.off", PYRAMID.replace("OFF", "OFF BINARY"), &["binary"]);
    assert_warned(&read("a.off", PYRAMID.replace("5 5 8", "5 4 8")), &["more than its header"]);
}

#[test]
fn a_format_that_is_not_read_gets_a_way_to_convert_it() {
    for (name, tool) in [
        ("a.STEP", "FreeCAD"),
        ("a.usdz", "Blender"),
        ("a.blend", "Blender"),
        ("a.xacro", "xacro "),
        ("a.vti", "ParaView"),
    ] {
        assert_refused(name, "anything", &[tool]);
    }
}
