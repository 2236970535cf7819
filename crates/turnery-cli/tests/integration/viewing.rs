//! The options that choose how a model is seen, and what of it.

use std::fs;

use serde_json::{Value, json};

use crate::folder::{CUBE_OBJ, Folder, Image};

const RED: usize = 0;
const BLUE: usize = 2;

fn render(folder: &Folder, arguments: &str) -> Image {
    folder.ok(&format!("render {arguments} -o out.png --size 160x120 --backend cpu"));
    folder.png("out.png")
}

fn info(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("info {arguments} --full --json")).stdout).unwrap()
}

#[test]
fn a_view_shows_its_side_about_the_axis_that_is_up() {
    let folder = Folder::with_cube();
    for (options, shows_front) in [
        ("--view front", true),
        ("--view 360,0", true),
        ("--view back", false),
        ("--view right", false),
        ("--view top", false),
        ("--view top --up z", true),
        ("--view bottom --up -z", true),
    ] {
        let picture = render(&folder, &format!("cube.obj --ortho --no-floor {options}"));
        let (seen, unseen) = if shows_front { (RED, BLUE) } else { (BLUE, RED) };
        assert!(picture.count_of(seen) > 3000 && picture.count_of(unseen) == 0, "{options}");
    }
    let plain = render(&folder, "cube.obj --color #00ff00");
    assert!(plain.count_of(1) > 3000 && plain.count_of(RED) + plain.count_of(BLUE) == 0);
    assert!(render(&folder, "cube.obj --color #00ff00 --edges") != plain);
}

#[test]
fn a_files_own_camera_is_looked_through() {
    let folder = Folder::with(&[]);
    let mut gltf: Value = serde_json::from_str(include_str!("../../../../compat/files/slide.gltf")).unwrap();
    gltf["cameras"] =
        json!([{ "type": "orthographic", "orthographic": { "xmag": 1, "ymag": 1, "znear": 0.1, "zfar": 9 } }]);
    gltf["nodes"].as_array_mut().unwrap().push(json!({ "name": "plan", "camera": 0, "translation": [0, 0, 5] }));
    gltf["scenes"][0]["nodes"] = json!([0, 1]);
    folder.write("a.gltf", gltf.to_string());
    for name in ["plan", "0"] {
        // The triangle is half of a unit square, at 60 pixels a unit.
        let picture = render(&folder, &format!("a.gltf --camera {name} --color #ff0000 --no-floor"));
        assert!(picture.count_of(RED).abs_diff(1800) < 90 && picture.at(85, 55)[RED] > picture.at(85, 55)[BLUE]);
    }
    assert!(folder.run("render a.gltf --camera other -o out.png").stderr.contains("plan"));
}

#[test]
fn a_section_and_a_choice_of_parts_go_into_what_is_measured_and_written() {
    let folder = Folder::with_cube();
    folder.write("cube.obj", format!("o block\n{}o flag\nf 1 2 3\n", CUBE_OBJ.replace("usemtl blue", "")));
    assert_eq!(info(&folder, "cube.obj")["parts"], json!(["block", "flag"]));
    for (options, volume) in
        [("--hide fl*", 8.0), ("--only block --section x=0.5", 6.0), ("--only b* --section -z=0.5 --up z", 2.0)]
    {
        folder.ok(&format!("export cube.obj {options} -o out.stl"));
        for found in [info(&folder, &format!("cube.obj {options}")), info(&folder, "out.stl")] {
            assert!((found["volume"].as_f64().unwrap() - volume).abs() < 1e-5, "{options}: {found}");
        }
    }
    let warning = folder.ok("info cube.obj --hide wheel").stderr;
    assert!(warning.contains("wheel") && warning.contains("block"), "{warning}");
}

#[test]
fn a_solid_of_two_materials_is_capped_even_where_only_one_is_cut() {
    let folder = Folder::with_cube();
    folder.ok("export cube.obj -o cube.glb");
    for name in ["cube.obj", "cube.glb"] {
        for (section, volume) in [("x=0.5", 6.0), ("z=-0.5", 2.0), ("-z=0", 4.0)] {
            let found = info(&folder, &format!("{name} --section {section}"));
            assert!(found["volume"].as_f64().is_some_and(|it| (it - volume).abs() < 1e-5), "{section}: {found}");
        }
    }
}

#[test]
fn models_at_one_place_stand_side_by_side() {
    let folder = Folder::with_cube();
    folder.write("green.obj", CUBE_OBJ.replace("cube.mtl", "green.mtl"));
    folder.write("green.mtl", "newmtl red\nKd 0 1 0\nnewmtl blue\nKd 0 1 0\n");
    for view in ["front", "60,10"] {
        let picture = render(&folder, &format!("cube.obj green.obj --side-by-side --view {view}"));
        let half = |first: usize| Image {
            width: 80,
            pixels: picture.pixels.chunks(80).skip(first).step_by(2).flatten().copied().collect(),
        };
        assert!(half(0).count_of(RED) > 300 && half(0).count_of(1) == 0 && half(1).count_of(1) > 300, "{view}");
    }
}

#[test]
fn jpeg_and_webp_hold_the_picture() {
    let folder = Folder::with_cube();
    for (name, signature) in [("a.JPG", &b"\xff\xd8\xff"[..]), ("a.webp", b"RIFF")] {
        folder.ok(&format!("render cube.obj -o {name} --size 160x120 --view front --background transparent"));
        assert!(fs::read(folder.path(name)).unwrap().starts_with(signature));
        assert!(
            render(&folder, &format!("cube.obj --texture {name} --mapping planar --view front")).count_of(RED) > 1000
        );
    }
}

#[test]
fn a_slip_in_an_option_is_told() {
    let folder = Folder::with_cube();
    for (options, status, words) in [
        ("--view 0,100", 2, "-90 to 90"),
        ("--section w=1", 2, "x=10"),
        ("--color-by x --range 1,1", 2, "different"),
        ("--color-by heat", 1, "x, y, z"),
        ("--animation walk", 1, "walk"),
    ] {
        let outcome = folder.run(&format!("render cube.obj -o out.png {options}"));
        assert!(outcome.status == Some(status) && outcome.stderr.contains(words), "{options}: {}", outcome.stderr);
    }
}
