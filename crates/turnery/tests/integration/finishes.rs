//! Glass, coats and tangents, against Fresnel's equations and the conservation of energy.

use serde_json::{Value, json};
use turnery::{Color, Light, Loader, Material, Mesh, Model, Scene};

use crate::pictures::{BACKENDS, assert_pixel, draw, flat_scene, linear, srgb};

fn in_even_light(intensity: f32) -> Scene {
    let mut scene = flat_scene();
    scene.set_ambient(intensity).add_light(Light::directional([0.0, 0.0, 1.0])).set_intensity(0.0);
    scene
}

fn add_square(scene: &mut Scene, z: f32, material: Material) {
    scene.add(Mesh::plane([2.0; 2])).set_rotation([90.0, 0.0, 0.0]).set_position([0.0, 0.0, z]).set_material(material);
}

/// A smooth, white triangle that fills the view, with these changes to its material. Its UVs run along x and y, and its
/// tangents along y. Its one texture is the normal (0.6, 0, 0.8).
fn sheet(changes: Value) -> Model {
    let mut material = json!({ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0 } });
    material.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let arrays: [(&str, &[f32]); 4] = [
        ("VEC3", &[-9.0, -9.0, 0.0, 9.0, -9.0, 0.0, 0.0, 9.0, 0.0]),
        ("VEC3", &[0.0, 0.0, 1.0].repeat(3)),
        ("VEC2", &[0.0, 1.0, 1.0, 1.0, 0.5, 0.0]),
        ("VEC4", &[0.0, 1.0, 0.0, 1.0].repeat(3)),
    ];
    let uri = |bytes: &[u8]| format!("data:,{}", bytes.iter().map(|byte| format!("%{byte:02x}")).collect::<String>());
    let bytes = arrays.map(|(_, numbers)| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
    let bitmap =
        [&b"BM\x1e\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\x01\0\x01\0\x01\0\x18\0"[..], &[230, 128, 204, 0]].concat();
    let file = json!({
        "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }], "materials": [material],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TANGENT": 3 }, "material": 0 }] }],
        "buffers": bytes.iter().map(|bytes| json!({ "uri": uri(bytes), "byteLength": bytes.len() })).collect::<Value>(),
        "bufferViews": (0..4).map(|at| json!({ "buffer": at, "byteLength": bytes[at].len() })).collect::<Value>(),
        "accessors": (0..4).map(|at| json!({ "bufferView": at, "type": arrays[at].0, "componentType": 5126, "count": 3 })).collect::<Value>(),
        "textures": [{ "source": 0 }], "images": [{ "uri": uri(&bitmap) }],
    });
    Model::from_bytes("sheet.gltf", file.to_string().as_bytes()).unwrap()
}

#[test]
fn each_pane_of_glass_multiplies_what_is_behind_by_its_colour_less_what_it_reflects() {
    for backend in BACKENDS {
        let mut scene = in_even_light(0.0);
        add_square(&mut scene, 0.0, Material::unlit(Color::WHITE));
        for (z, color) in [(1.0, Color::linear(1.0, 0.5, 0.0)), (2.0, Color::linear(0.5, 1.0, 1.0))] {
            add_square(&mut scene, z, Material::pbr(color).roughness(0.0).transmission(1.0));
        }
        let picture = draw(backend, &mut scene, 100, 100);
        let expected = [0.5, 0.5, 0.0].map(|share| srgb(share * 0.96 * 0.96));
        (30..70).for_each(|x| assert_pixel(&picture, [x, 50], expected, backend));
    }
}

#[test]
fn a_volume_absorbs_by_beers_law_and_its_index_sets_what_it_reflects() {
    let volume = json!({ "thicknessFactor": 3, "attenuationDistance": 1.5, "attenuationColor": [1, 0.5, 0.8] });
    let extensions = json!({ "KHR_materials_transmission": { "transmissionFactor": 1 }, "KHR_materials_volume": volume, "KHR_materials_ior": { "ior": 3 } });
    for backend in BACKENDS {
        let mut scene = in_even_light(0.0);
        scene.set_background(Color::WHITE).add(&sheet(json!({ "extensions": extensions })));
        // ((3 - 1) / (3 + 1))² is reflected.
        assert_pixel(
            &draw(backend, &mut scene, 100, 100),
            [50, 50],
            [1.0, 0.25, 0.64].map(|share| srgb(0.75 * share)),
            backend,
        );
    }
}

#[test]
fn a_black_surface_returns_what_its_gloss_and_its_coats_reflect() {
    let cases = [
        (json!({ "KHR_materials_specular": { "specularFactor": 0 } }), [0.0; 3]),
        (json!({ "KHR_materials_specular": { "specularColorFactor": [10, 5, 1] } }), [0.4, 0.2, 0.04]),
        (json!({ "KHR_materials_clearcoat": { "clearcoatFactor": 1 } }), [0.04 + 0.96 * 0.04; 3]),
    ];
    let black = json!({ "baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0 });
    for (backend, (extensions, expected)) in
        BACKENDS.into_iter().flat_map(|it| cases.iter().map(move |case| (it, case)))
    {
        let mut scene = in_even_light(1.0);
        scene.add(&sheet(json!({ "pbrMetallicRoughness": black, "extensions": extensions })));
        let found = draw(backend, &mut scene, 100, 100).pixel(50, 50).map(linear);
        assert!((0..3).all(|at| (found[at] - expected[at]).abs() < 0.012), "{backend:?} {extensions}: {found:?}");
    }
}

#[test]
fn no_finish_makes_or_loses_light_and_sheen_shows_most_at_a_slant() {
    let sheen = json!({ "sheenColorFactor": [1, 1, 1], "sheenRoughnessFactor": 0.5 });
    let all = json!({ "KHR_materials_sheen": sheen, "KHR_materials_clearcoat": { "clearcoatFactor": 1 }, "KHR_materials_transmission": { "transmissionFactor": 0.6 } });
    let black = json!({ "baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0 });
    let velvet = json!({ "pbrMetallicRoughness": black, "extensions": { "KHR_materials_sheen": sheen } });
    for backend in BACKENDS {
        let seen = |changes: &Value, turn: f32, ambient: f32| {
            let mut scene = in_even_light(ambient);
            scene.add_light(Light::directional([0.0, 0.0, 1.0])).set_intensity(1.0 - 2.0 * ambient).set_shadows(false);
            scene
                .set_background(Color::linear(0.5, 0.5, 0.5))
                .add(&sheet(changes.clone()))
                .set_rotation([0.0, turn, 0.0]);
            linear(draw(backend, &mut scene, 100, 100).pixel(50, 50)[0])
        };
        for turn in [0.0, 45.0, 75.0] {
            let found = seen(&json!({ "extensions": all }), turn, 0.5);
            assert!((found - 0.5).abs() < 0.012, "{backend:?} at {turn}: {found}");
        }
        assert!(seen(&velvet, 70.0, 0.0) > 5.0 * seen(&velvet, 0.0, 0.0), "{backend:?}");
    }
}

#[test]
fn a_normal_map_follows_the_tangents_of_the_file_even_in_a_mirror() {
    let matt = json!({ "KHR_materials_specular": { "specularFactor": 0 } });
    for (backend, mirror) in BACKENDS.into_iter().flat_map(|backend| [(backend, 1.0), (backend, -1.0)]) {
        let mut scene = in_even_light(0.0);
        scene.add(&sheet(json!({ "normalTexture": { "index": 0 }, "extensions": matt }))).scale([1.0, mirror, 1.0]);
        scene.add_light(Light::directional([0.0, 0.6 * mirror, 0.8])).set_intensity(0.5);
        assert_pixel(&draw(backend, &mut scene, 100, 100), [50, 50], [srgb(0.5); 3], (backend, mirror));
    }
}

#[test]
fn glass_lets_the_light_reach_what_is_inside_it() {
    let text = "object.ball = { shape = 'sphere', radius = 0.5, color = 'red' }\n";
    let shell = "object.shell = { shape = 'sphere', color = 'white', transmission = 1, roughness = 0 }\n";
    for backend in BACKENDS {
        let [bare, within] = [text.to_owned(), format!("{text}{shell}")].map(|text| {
            let text = format!("camera.position = [0, 0, 6]\n{text}");
            draw(backend, &mut Loader::new().file("a.toml", text).load(["a.toml"]).unwrap(), 100, 100).pixel(47, 47)
        });
        assert!(within[0].abs_diff(bare[0]) < 12 && within[1] < 90, "{backend:?}: {within:?} for {bare:?}");
    }
}
