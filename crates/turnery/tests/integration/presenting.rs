//! How a model that is opened by itself is framed, lit and set off, whatever came with it.

use std::fmt::Write;

use serde_json::{Value, json};
use turnery::{Backend, Background, Loader, Material, Mesh, Picture, Scene};

use crate::pictures::{BACKENDS, draw};

/// The statements of an OBJ file for a mesh, with each position moved.
fn obj(mesh: &Mesh, place: impl Fn([f32; 3]) -> [f32; 3], is_reversed: bool) -> String {
    let (mut text, count) = (String::new(), mesh.positions().len() as i64);
    mesh.positions().iter().map(|&it| place(it)).for_each(|[x, y, z]| writeln!(text, "v {x} {y} {z}").unwrap());
    for [a, b, c] in mesh.triangles().iter().map(|triangle| triangle.map(|vertex| i64::from(vertex) - count)) {
        if is_reversed { writeln!(text, "f {a} {c} {b}") } else { writeln!(text, "f {a} {b} {c}") }.unwrap();
    }
    text
}

fn ball() -> String {
    obj(&Mesh::sphere(1.0), |it| it, false)
}

fn open(text: &str) -> Scene {
    let library = "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nnewmtl white\nKd 1 1 1\nnewmtl soot\nKd .05 .05 .05";
    Loader::new().file("a.mtl", library).file("a.obj", format!("mtllib a.mtl\n{text}")).load(["a.obj"]).unwrap()
}

fn pixels(picture: &Picture) -> impl Iterator<Item = [u8; 4]> {
    (0..picture.width() * picture.height()).map(|index| picture.pixel(index % picture.width(), index / picture.width()))
}

fn share(picture: &Picture, counts: impl Fn([u8; 4]) -> bool) -> f64 {
    pixels(picture).filter(|&pixel| counts(pixel)).count() as f64 / pixels(picture).count() as f64
}

fn is_red([red, green, ..]: [u8; 4]) -> bool {
    red > green.saturating_add(60)
}

/// A scene as glTF, with changes to its JSON.
fn edited(scene: &Scene, edit: impl Fn(&mut Value)) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    turnery::save_model(scene, folder.path().join("a.glb")).unwrap();
    let bytes = std::fs::read(folder.path().join("a.glb")).unwrap();
    let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut file: Value = serde_json::from_slice(&bytes[20..end]).unwrap();
    file["buffers"][0]["uri"] = json!("a.bin");
    edit(&mut file);
    Loader::new().file("a.bin", &bytes[end + 8..]).file("a.gltf", file.to_string()).load(["a.gltf"]).unwrap()
}

fn red_ball() -> Scene {
    let mut scene = Scene::new();
    scene.add(Mesh::sphere(1.0)).set_material(Material::pbr([1.0, 0.0, 0.0]).roughness(1.0));
    scene
}

#[test]
fn stray_things_and_a_huge_ground_are_not_framed_but_a_second_model_is() {
    let red_share = |extra: &str| {
        let mut scene = open(&format!("usemtl red\n{}usemtl blue\n{extra}", ball()));
        let first = share(&draw(Backend::Cpu, &mut scene, 160, 120), is_red);
        scene.camera_mut().frame_from([1.0, 1.0, 0.0]);
        first.min(share(&draw(Backend::Cpu, &mut scene, 160, 120), is_red))
    };
    let alone = red_share("");
    let ground = obj(&Mesh::plane([200.0; 2]), |[x, _, z]| [x, -1.0, z], false);
    for extra in ["v 90 -50 0\nv -70 0 40\np -1 -2", "v 90 0 0\nv 90 .1 0\nv 90 0 .1\nf -1 -2 -3", &ground] {
        assert!(red_share(extra) > 0.9 * alone, "{extra}: {} for {alone}", red_share(extra));
    }
    assert!(red_share(&obj(&Mesh::cuboid([1.0; 3]), |[x, y, z]| [x + 30.0, y, z], false)) < 0.1 * alone);
}

#[test]
fn an_animation_stays_in_view_and_above_the_floor() {
    let mut scene = edited(&red_ball(), |file| {
        let keys = [0.0_f32, 1.0, 2.0, 0.0, 0.0, 0.0, 0.0, 6.0, 0.0, 3.0, -4.0, 0.0];
        let uri: String = keys.iter().flat_map(|key| key.to_le_bytes()).map(|byte| format!("%{byte:02x}")).collect();
        let mut push = |array: &str, item| {
            file[array].as_array_mut().unwrap().push(item);
            file[array].as_array().unwrap().len() - 1
        };
        let buffer = push("buffers", json!({ "uri": format!("data:,{uri}"), "byteLength": 48 }));
        let view = push("bufferViews", json!({ "buffer": buffer, "byteLength": 48 }));
        let [input, output] = [("SCALAR", 0), ("VEC3", 12)].map(|(shape, offset)| {
            push(
                "accessors",
                json!({ "bufferView": view, "byteOffset": offset, "type": shape, "componentType": 5126, "count": 3 }),
            )
        });
        let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
        file["animations"] = json!([{ "samplers": [{ "input": input, "output": output }], "channels": [channel] }]);
    });
    let at_rest = share(&draw(Backend::Cpu, &mut scene, 160, 120), is_red);
    for _ in 0..4 {
        scene.advance(0.5);
        let picture = draw(Backend::Cpu, &mut scene, 160, 120);
        assert!(share(&picture, is_red) > 0.7 * at_rest && at_rest > 0.005);
        assert!((0..160).all(|x| !is_red(picture.pixel(x, 0)) && !is_red(picture.pixel(x, 119))));
    }
}

#[test]
fn no_shadow_reaches_the_edge_of_the_picture() {
    for backend in BACKENDS {
        let mut scene = open(&obj(&Mesh::cuboid([1.0, 3.0, 1.0]), |it| it, false));
        let picture = draw(backend, scene.set_background(Background::Transparent), 120, 200);
        let rim = (0..120).flat_map(|x| [(x, 0), (x, 199)]).chain((0..200).flat_map(|y| [(0, y), (119, y)]));
        assert!(rim.map(|(x, y)| picture.pixel(x, y)[3]).max() <= Some(1), "{backend:?}");
        assert!(share(&picture, |pixel| (30..200).contains(&pixel[3])) > 0.02, "{backend:?}");
    }
}

#[test]
fn a_models_lights_leave_it_lit_from_inside_a_bulb_and_when_they_are_feeble() {
    let mut lamp = red_ball();
    lamp.add(Mesh::sphere(0.2)).set_position([0.0, 1.5, 2.0]);
    let brightness = |backend, intensity: Option<f64>| {
        let mut scene = edited(&lamp, |file| {
            if let Some(intensity) = intensity {
                file["extensions"]["KHR_lights_punctual"]["lights"] =
                    json!([{ "type": "point", "intensity": intensity }]);
                file["nodes"][1]["extensions"]["KHR_lights_punctual"]["light"] = json!(0);
            }
        });
        let reds: Vec<_> =
            pixels(&draw(backend, &mut scene, 160, 120)).filter(|&it| is_red(it)).map(|it| f64::from(it[0])).collect();
        reds.iter().sum::<f64>() / reds.len() as f64
    };
    for backend in BACKENDS {
        let [studio, bulb, diode] = [None, Some(100.0), Some(1e-4)].map(|intensity| brightness(backend, intensity));
        assert!(bulb > 0.9 * studio && (diode - studio).abs() < 5.0, "{backend:?}: {studio}, {bulb}, {diode}");
    }
}

#[test]
fn of_faces_that_are_back_to_back_the_one_that_faces_the_eye_shows() {
    let outside = format!("usemtl red\n{}", ball());
    let inside = format!("usemtl blue\n{}", obj(&Mesh::sphere(1.0), |it| it, true));
    for backend in BACKENDS {
        let alone = share(&draw(backend, &mut open(&outside), 160, 120), is_red);
        for text in [format!("{outside}{inside}"), format!("{inside}{outside}")] {
            assert!((share(&draw(backend, &mut open(&text), 160, 120), is_red) - alone).abs() < 0.002, "{backend:?}");
        }
    }
}

#[test]
fn an_outline_shell_casts_no_shadow_on_what_it_wraps() {
    for backend in BACKENDS {
        let mut scene = red_ball();
        scene.camera_mut().set_position([0.0, 0.0, 6.0]);
        let bare = draw(backend, &mut scene, 100, 100).pixel(45, 40);
        let shell = Mesh::sphere(1.1);
        let inward = Mesh::from_triangles(
            shell.positions().iter().copied(),
            shell.triangles().iter().map(|&[a, b, c]| [a, c, b]),
        );
        scene.add(inward.unwrap()).set_material(Material::unlit([0.0; 3]).two_sided(false));
        assert_eq!(draw(backend, &mut scene, 100, 100).pixel(45, 40), bare, "{backend:?}");
    }
}

#[test]
fn a_sheet_with_no_back_is_seen_from_its_front() {
    for rotation in [[180.0, 0.0, 0.0], [0.0, 0.0, 90.0], [-90.0, 0.0, 0.0]] {
        let mut sheet = Scene::new();
        sheet
            .add(Mesh::plane([2.0; 2]))
            .set_rotation(rotation)
            .set_material(Material::pbr([1.0, 0.0, 0.0]).two_sided(false));
        assert!(share(&draw(Backend::Cpu, &mut edited(&sheet, |_| {}), 80, 60), is_red) > 0.1, "{rotation:?}");
    }
}

#[test]
fn a_cloud_of_bare_points_is_shaded_by_its_shape() {
    let point = |index: u32| {
        let (height, angle) = (1.0 - (f64::from(index) + 0.5) / 10_000.0, f64::from(index) * 2.399_963);
        let radius = (1.0 - height * height).sqrt();
        format!("v {} {height} {}\n", radius * angle.cos(), radius * angle.sin())
    };
    let text: String = (0..20_000).map(point).collect();
    for backend in BACKENDS {
        let picture = draw(backend, &mut Loader::new().file("a.obj", &text).load(["a.obj"]).unwrap(), 200, 200);
        // At 0.9 of the radius a ball faces the eye by 0.44, and so has 0.55 of its colour.
        let [middle, rim] = [100, 177].map(|x| crate::pictures::linear(picture.pixel(x, 100)[2]));
        assert!((rim / middle - 0.55).abs() < 0.15, "{backend:?}: {rim} for {middle}");
    }
}

#[test]
fn white_stands_out_from_the_backdrop_and_other_colours_keep_the_studios() {
    let picture = draw(Backend::Cpu, &mut open(&format!("usemtl white\n{}", ball())), 100, 100);
    assert!(picture.pixel(35, 30)[1] > picture.pixel(2, 2)[1] + 80);
    assert_eq!(open(&format!("usemtl red\n{}", ball())).background(), Background::Studio);
}

#[test]
fn a_glossy_floor_does_not_throw_the_rim_light_at_the_eye() {
    for backend in BACKENDS {
        let mut scene = Scene::new();
        scene.add(Mesh::plane([99.0; 2])).set_material(Material::phong([0.0; 3]).specular(1.0).shininess(5.0));
        scene.camera_mut().set_position([0.0, 1.0, 4.0]).look_at([0.0; 3]).set_perspective(70.0);
        assert!(draw(backend, &mut scene, 100, 100).pixel(95, 55)[0] < 20, "{backend:?}");
    }
}

#[test]
fn a_wireframe_is_light_on_a_dark_model_and_has_no_diagonals() {
    for backend in BACKENDS {
        let mut scene =
            open("usemtl soot\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\nf 1 2 3 4\nf 2 5 6 3");
        scene.camera_mut().set_position([0.0, 0.0, 9.0]).look_at([0.0; 3]).set_orthographic(1.6);
        scene.inspection_mut().wireframe = true;
        let picture = draw(backend, &mut scene, 101, 101);
        assert_eq!((0..101).filter(|&x| picture.pixel(x, 50)[0] > 120).collect::<Vec<_>>(), [50], "{backend:?}");
    }
}
