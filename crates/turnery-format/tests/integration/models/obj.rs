use std::fmt::Write;

use glam::{DAffine3, Vec2, Vec3};

use super::*;

const CORNERS: &str = "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\n";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = format!("{CORNERS}f 1 2 3 4\n");
    let variants: [Vec<u8>; 12] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', " \\\r\n ").into(),
        clean.replace(' ', " +").into(),
        clean.replace('\n', " # 1 2 C:\\\n  ").into(),
        clean.replace("1 2 3 4", "-4 -3/ -2// -1").into(),
        clean.trim_end().to_uppercase().into(),
        format!("f 1 2 3 4\n{CORNERS}").into(),
        format!("\u{feff}{clean}").into(),
        utf16(&clean, u16::to_be_bytes),
        utf16(&clean, u16::to_le_bytes),
    ];
    let expected = read("a.obj", &clean);
    assert_eq!((info(&expected).triangles, info(&expected).area), (2, 12.0));
    for variant in variants {
        let model = read("a.OBJ", &variant);
        assert_eq!(meshes(&model), meshes(&expected), "{}", variant.escape_ascii());
        assert!(model.warnings().is_empty());
    }
}

#[test]
fn corners_take_their_own_texture_coordinates_and_normals() {
    let text = format!("{CORNERS}vt .5 1\nvn -nan(ind) 1.#QNAN nan\nvn 0 0 2\nf 1 2 3\nf 1/1/2 3//1 4/-1/-1\n");
    let model = read("a.obj", text);
    let mesh = meshes(&model)[0];
    assert_eq!(mesh.triangles[0].map(|v| mesh.normals[v as usize]), [Vec3::ZERO; 3]);
    assert_eq!(mesh.triangles[1].map(|v| mesh.normals[v as usize]), [Vec3::Z, Vec3::ZERO, Vec3::Z]);
    assert_eq!(mesh.triangles[1].map(|v| mesh.uvs[v as usize].y), [1.0, 0.0, 1.0]);
}

#[test]
fn indices_of_normals_that_were_all_stripped_are_a_warning() {
    let model = read("a.obj", format!("{CORNERS}f 1//1 2//2 3//3"));
    assert!(meshes(&model)[0].normals.is_empty() && model.warnings()[0].contains("no normals"));
}

#[test]
fn a_file_that_ends_before_its_faces_is_suspected() {
    assert!(read("a.obj", format!("{CORNERS}vt 0 0\n")).warnings()[0].contains("cut short"));
    assert!(read("a.obj", CORNERS).warnings().is_empty());
}

#[test]
fn a_concave_polygon_covers_its_own_area_from_any_corner_and_keeps_its_winding() {
    let u_shape = [[0, 0], [2, 0], [5, 0], [5, 4], [4, 4], [4, 1], [1, 1], [1, 4], [0, 4]];
    for (outline, area) in [(&u_shape[..], 11.0), (&[[0, 0], [2, 1], [4, 0], [2, 3]], 4.0)] {
        for (start, side) in (0..outline.len()).flat_map(|start| [(start, 1), (start, -1)]) {
            let mut text: String = outline.iter().map(|[y, z]| format!("v 7 {} {z}\n", y * side)).collect();
            text.push('f');
            (0..outline.len()).for_each(|corner| write!(text, " {}", (start + corner) % outline.len() + 1).unwrap());
            let model = read("a.obj", text);
            assert_eq!((info(&model).triangles, info(&model).area), (outline.len() as u64 - 2, area));
            assert!(areas_along(meshes(&model)[0], Vec3::X * side as f32).iter().all(|&area| area >= 0.0));
        }
    }
}

#[test]
fn parts_are_named_and_hold_only_the_vertices_they_use() {
    let text = format!(
        "{CORNERS}v 9 9 9\no door\nf 1 2 3\no car\ng hood #2\ns 3\nf 1 3 4\ns off\nf 1 4 3\ng aerial\nl 1 2 3\np 4\n"
    );
    let model = read("a.obj", text);
    let scene = scene_of(&model);
    assert_eq!(scene[scene.find("hood #2").unwrap()].parent(), scene.find("car"));
    assert_eq!(scene[scene.find("door").unwrap()].mesh().unwrap().data().arrays.positions.len(), 3);
    assert_eq!(meshes(&model)[1].smoothing_groups, [3, 0]);
    let info = info(&model);
    assert_eq!((info.objects, info.triangles, info.lines, info.points), (3, 3, 2, 1));
    assert_eq!(info.bounds, Some([[0.0; 3], [4.0, 3.0, 0.0]]));
}

#[test]
fn vertices_alone_are_a_point_cloud_with_srgb_colours() {
    for color in ["1 0.50196 0", "255 128 0"] {
        let model = read("a.obj", format!("v 0 0 0\nv 1 0 0 {color}\nv 0 1 0 1\n"));
        let mesh = meshes(&model)[0];
        assert_eq!((&mesh.points[..], mesh.colors[0], mesh.colors[2]), (&[0, 1, 2][..], [1.0; 4], [1.0; 4]));
        assert_near(mesh.colors[1], [1.0, 0.21586, 0.0, 1.0]);
    }
}

#[test]
fn map_coordinates_survive() {
    let model = read(
        "a.obj",
        "v 0 0 0\nv 700000.01 6000000.02 9\nv 700000.31 6000000.02 9\nv 700000.31 6000000.22 9\nf 2 3 4\n",
    );
    let mut centred = Scene::new();
    let center = model.data().bounds.center();
    model.data().instantiate(&mut centred, DAffine3::from_translation(-center));
    assert_near(centred.bounds().unwrap().max().into(), [0.15f64, 0.1, 0.0]);
    turnery_core::facade::FacadeMut::data_mut(&mut centred).file_from_world = DAffine3::from_translation(center);
    for info in [info(&model), Info::of(&centred)] {
        assert_near(info.bounds.unwrap()[0], [700_000.01, 6_000_000.02, 9.0]);
        assert_near([info.area * 100.0], [3.0]);
    }
}

#[test]
fn a_file_of_many_chunks_reads_as_one() {
    const COUNT: usize = 60_000;
    let mut text = String::new();
    for x in 0..COUNT {
        writeln!(
            text,
            "v {x} 0 0\nv {x} 1 \\\n0\nv {x} 0 2\nvt {x} 0\ng {}\nf -3/-1 -2/1 \\ \r\n{}/-1",
            x / 25_000,
            3 * x + 3
        )
        .unwrap();
    }
    let model = read("a.obj", &text);
    assert_eq!((info(&model).objects, info(&model).triangles, info(&model).area), (3, COUNT as u64, COUNT as f64));
    for mesh in meshes(&model) {
        assert!(mesh.triangles.iter().all(|&[a, ..]| mesh.uvs[a as usize] == Vec2::X * mesh.positions[a as usize].x));
    }
    assert_refused("a.obj", text + "f 1 2 180001\n", &[":480001:", "180001", "the file has 180000"]);
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_the_cause() {
    let many_corners = format!("f{}", " 1 2 3 4".repeat(250_000));
    for (line, cause) in [
        ("f 1 2 5\n", "index 5 is out of range"),
        ("f 1 2 0\n", "start at 1"),
        ("f 1 2 -5\n", "negative"),
        ("f 1 2 4294967297\n", "out of range"),
        ("f 1 2 3.5\n", "`3.5` is not an index"),
        ("f 1 2", "cut short"),
        ("v 1 2", "cut short"),
        ("v 1 2\nv 1 2 3\n", "line ends"),
        ("v 1,5 2,0 3,0\n", "decimal comma"),
        ("v 1 nan 3\nf 1 2 5", "NaN"),
        ("v 1 2 1.#INF\nl 1 5", "infinite"),
        ("v 1 1e39 3\np 5", "3e38"),
        ("v 1 2x 3\n", "`2x` is not a number"),
        ("\0\u{1}\u{2}", "binary"),
        (&many_corners, "at most"),
    ] {
        assert_refused("a.obj", format!("{CORNERS}{line}"), &["a.obj:5:", cause]);
    }
}

#[test]
fn what_is_not_a_model_is_named() {
    assert_refused("a.obj", "", &["empty"]);
    assert_refused("a.obj", "# nothing\n", &["no faces"]);
    assert_refused("a.obj", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", &["Git LFS"]);
    assert_refused("a.obj", "\n<!DOCTYPE html>\n<p>Not found", &["HTML"]);
    assert_refused("a.lwo", CORNERS, &[".obj"]);
}
