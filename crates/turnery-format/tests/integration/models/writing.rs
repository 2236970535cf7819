use std::process::Command;

use glam::{Vec2, Vec3};
use turnery_core::{
    color::Color,
    facade::FacadeMut,
    material::{MapSlot, Mapping, Material},
    mesh::Mesh,
    scene::Object,
    texture::Texture,
    widget::{Panel, Slider},
};
use turnery_format::{formats::save_model, output::Gate};

use super::*;

const FORMATS: [&str; 4] = ["glb", "obj", "stl", "ply"];

/// The corner of a unit cube: its volume is 1/6.
fn tetrahedron() -> Mesh {
    let (positions, triangles) =
        (vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
    MeshData { positions, triangles, ..MeshData::default() }.into()
}

/// A plain, a mirrored and a sheared tetrahedron, of volumes 1/6, 2/6 and 3/6, and controls that must not be written.
pub fn still_life() -> Scene {
    let (mut scene, mesh) = (Scene::new(), tetrahedron());
    let texture = Texture::from_rgba(2, 1, &[255, 255, 255, 255, 0, 0, 0, 128]).unwrap();
    let glowing = Material::pbr(Color::hex(0x804020)).emissive(Color::linear(3.0, 0.0, 0.0)).opacity(0.5);
    let wrapped = Material::phong(Color::hex(0xff8000)).texture(texture.clone()).map(MapSlot::Normal, texture);
    scene
        .add(&mesh)
        .set_name("plain\nv 99 99 99\\")
        .set_material(wrapped.repeat([2.0, 3.0]).mapping(Mapping::Spherical));
    scene.add(&mesh).set_name("mirrored").set_material(glowing).set_position([-1.0, 0.0, 0.0]).scale([-2.0, 1.0, 1.0]);
    let stretched = scene.add(Object::group()).set_position([0.0, 0.0, 2.0]).scale([1.0, 3.0, 1.0]).id();
    scene.add_child(stretched, &mesh).set_material(Material::unlit(Color::WHITE)).rotate([0.0, 0.0, 30.0]);
    scene.add(&mesh).set_visible(false);
    let panel = scene.add(Panel::column()).id();
    scene.add_widget(Slider::new(0.0..=1.0)).set_parent(panel);
    scene.add_widget(Slider::new(0.0..=1.0));
    scene.advance(0.0);
    scene
}

fn volume(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> f32 {
    triangles.into_iter().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

pub fn saved(scene: &Scene, format: &str) -> (Folder, String) {
    let (folder, name) = (Folder::with(&[]), format!("still life.{format}"));
    save_model(scene, &folder.path(&name), &Gate::new(false)).unwrap();
    (folder, name)
}

pub fn round_trip(scene: &Scene, format: &str) -> Model {
    let (folder, name) = saved(scene, format);
    let model = folder.load(&name);
    assert_eq!(model.warnings(), [""; 0]);
    model
}

#[test]
fn every_format_keeps_the_geometry_facing_outward() {
    for format in FORMATS {
        let scene = scene_of(&round_trip(&still_life(), format));
        let (info, mut enclosed) = (Info::of(&scene), 0.0);
        assert_eq!(info.triangles, 12, "{format}");
        assert_near(info.bounds.unwrap()[0], [-3.0, 0.0, 0.0]);
        assert_near(info.bounds.unwrap()[1], [1.0, 3.0 * 0.75f64.sqrt(), 3.0]);
        scene.data().graph.for_each_mesh(|placement, mesh| {
            let (arrays, world) = (&mesh.data().arrays, placement.world);
            let corners =
                arrays.triangles.iter().map(|t| t.map(|v| world.transform_point3(arrays.positions[v as usize])));
            enclosed += volume(corners) * world.matrix3.determinant().signum();
        });
        assert_near([enclosed], [1.0]);
    }
}

#[test]
fn assimp_reads_the_same_solids() {
    for format in FORMATS.into_iter().chain(["3mf"]) {
        let (folder, name) = saved(&still_life(), format);
        let run = Command::new("assimp").arg("export").args([&name, "out.stl"]).current_dir(folder.path("")).output();
        assert!(run.expect("this test needs `assimp`, from Debian's assimp-utils").status.success(), "{format}");
        let text = fs::read_to_string(folder.path("out.stl")).unwrap();
        let vertices = text.lines().filter_map(|line| line.trim().strip_prefix("vertex"));
        let numbers: Vec<f32> =
            vertices.flat_map(str::split_whitespace).map(|number| number.parse().unwrap()).collect();
        let triangles = numbers.as_chunks::<3>().0.as_chunks::<3>().0.iter().map(|corners| corners.map(Vec3::from));
        assert_eq!(triangles.len(), 12, "{format}");
        // assimp keeps the winding of a mirrored node, so each solid is taken by itself.
        let solids: Vec<_> = triangles.collect();
        assert_near([solids.chunks(4).map(|solid| volume(solid.to_vec()).abs()).sum::<f32>()], [1.0]);
    }
}

#[test]
fn khronos_finds_no_error() {
    const SCRIPT: &str = "require('gltf-validator').validateBytes(new Uint8Array(fs.readFileSync(process.argv[1])))
        .then(report => console.log(JSON.stringify(report.issues)))";
    let mut scene = still_life();
    scene.add(&read("a.obj", "v 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 1 1\nl 1 4\np 4"));
    scene.add(tetrahedron()).scale([0.0; 3]);
    let (folder, name) = saved(&scene, "glb");
    let modules = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/web/node_modules");
    let run = Command::new("node").args(["-e", SCRIPT]).arg(folder.path(&name)).env("NODE_PATH", modules).output();
    let run = run.expect("this test needs Node.js");
    assert!(run.status.success(), "has scripts/setup been run?\n{}", String::from_utf8_lossy(&run.stderr));
    let issues: serde_json::Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(issues["numErrors"], 0, "{issues:#}");
}

#[test]
fn colours_and_textures_stay_where_they_were() {
    for format in ["glb", "obj"] {
        let mut scene = still_life();
        let flat = scene.add(tetrahedron()).set_name("flat").id();
        let wrapped = scene.objects().next().unwrap().material().clone();
        scene[flat].set_material(wrapped.mapping(Mapping::Planar));
        let scene = scene_of(&round_trip(&scene, format));
        let [mirrored, flat] = ["mirrored", "flat"].map(|name| &scene[scene.find(name).unwrap()]);
        let material = mirrored.material().data();
        assert_eq!((material.color.to_string(), material.opacity), ("#804020".to_owned(), 0.5));

        let (material, arrays) = (flat.material().data(), &flat.mesh().unwrap().data().arrays);
        let map = material.params().map(MapSlot::Color).unwrap();
        let shown = (material.color.to_string(), map.texture.data().texels.rgba[0]);
        assert_eq!(
            shown,
            if format == "glb" { ("#ff8000".into(), [255; 4]) } else { ("#ffffff".into(), [255, 128, 0, 255]) }
        );
        for (position, &uv) in arrays.positions.iter().zip(&arrays.uvs) {
            assert!(map.transform.transform_point2(uv).abs_diff_eq(position.truncate() * Vec2::new(2.0, 3.0), 1e-5));
        }
    }
    assert_near(meshes(&round_trip(&still_life(), "ply"))[0].colors[0], [1.0, 0.21586, 0.0, 1.0]);
}

#[test]
fn creases_do_not_open_a_solid() {
    let mut scene = Scene::new();
    scene.add(Mesh::from(tetrahedron().data().shaded().clone()));
    let (folder, name) = saved(&scene, "obj");
    assert_eq!(fs::read_to_string(folder.path(&name)).unwrap().matches("\nv ").count(), 4);
    assert_eq!(info(&round_trip(&scene, "ply")).vertices, 4);
}

#[test]
fn map_coordinates_survive() {
    let mut scene = Scene::new();
    scene.add(tetrahedron());
    scene.data_mut().file_from_world.translation = [700_000.01, 6_000_000.02, 0.0].into();
    for format in FORMATS {
        assert_near(round_trip(&scene, format).data().bounds.max.to_array(), [700_001.01, 6_000_001.02, 1.0]);
    }
}

#[test]
fn lines_and_points_are_written_where_the_format_has_them() {
    let (lines, points) =
        ["l 1 2 3", ""].map(|last| scene_of(&read("a.obj", format!("v 0 0 0\nv 1 0 0\nv 1 0 0\n{last}")))).into();
    for format in ["glb", "obj", "ply"] {
        assert_eq!(
            (info(&round_trip(&lines, format)).lines, info(&round_trip(&points, format)).points),
            (2, 3),
            "{format}"
        );
    }
}

#[test]
fn a_failure_leaves_what_was_there() {
    let folder = Folder::with(&[("a.stl", b"old"), ("a.obj", b"old"), ("a.mtl/in the way", b"")]);
    let cloud = scene_of(&read("a.obj", "v 0 0 0"));
    for (name, cause) in [("a.stl", "only triangles"), ("a.obj", "a.mtl: cannot write"), ("a.fbx", "must end in")] {
        assert!(
            save_model(&cloud, &folder.path(name), &Gate::new(false)).unwrap_err().to_string().contains(cause),
            "{name}"
        );
    }
    assert_eq!(["a.stl", "a.obj"].map(|name| fs::read(folder.path(name)).unwrap()), [b"old"; 2]);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn what_assimp_writes_has_the_same_solids() {
    for (kind, extension) in [("collada", "dae"), ("fbx", "fbx"), ("fbxa", "fbx")] {
        let ((folder, name), output) = (saved(&still_life(), "obj"), format!("out.{extension}"));
        let mut assimp = Command::new("assimp");
        let run = assimp.args(["export", &name, &output, &format!("-f{kind}")]).current_dir(folder.path("")).output();
        assert!(run.unwrap().status.success(), "{kind}");
        let model = folder.load(&output);
        assert_near([solidity(&model).volume.unwrap()], [1.0]);
        assert_near(corners(&scene_of(&model)), corners(&still_life()));
        assert!(colors_of(&model).contains(&"#804020".to_owned()), "{kind}: {:?}", colors_of(&model));
    }
}
