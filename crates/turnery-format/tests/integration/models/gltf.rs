use base64::{Engine, engine::general_purpose::STANDARD};
use glam::{DAffine3, Vec2, Vec3};
use serde_json::{Value, json};
use turnery_core::{
    camera::Projection,
    color::Color,
    material::{Alpha, MapSlot, Shading, Wrap},
};

use super::*;

/// A 4 by 4 square whose red rises to 255 along x and green to 51 along y, as Google's encoder compresses it.
const DRACO_SQUARE: &str = "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgECAgQAAQEBAQEAAwMBMAEQAwAkgkoEAAAAAP8/AAAAAAAAAAAAAAAAAAAAAIBADgEBAQECZwEsAQj/iwEEAQgFAGfsF44AAAAA/wAAAA==";

/// A glTF file in the making. It starts as one node with a right triangle of sides 4 and 3.
pub(super) struct Gltf {
    pub json: Value,
    binary: Vec<u8>,
}

impl Gltf {
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "name": "shape", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }], "accessors": [], "bufferViews": [],
        });
        let mut gltf = Self { json, binary: Vec::new() };
        gltf.floats("VEC3", &[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
        gltf
    }

    fn push(&mut self, array: &str, item: Value) -> usize {
        let array = self.json[array].as_array_mut().unwrap();
        array.push(item);
        array.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        self.binary.extend(bytes);
        self.push(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": self.binary.len() - bytes.len(), "byteLength": bytes.len() }),
        )
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "type": shape, "componentType": component, "count": count }))
    }

    pub fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(shape, 5126, elements.len(), &bytes)
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn text(&self, uri: Value) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.binary.len(), "uri": uri }]);
        json.to_string()
    }

    pub fn glb(&self) -> Vec<u8> {
        let chunk = |kind: &[u8], bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
        let chunks = [chunk(b"JSON", self.text(Value::Null).as_bytes()), chunk(b"BIN\0", &self.binary)].concat();
        [b"glTF\x02\0\0\0", &(12 + chunks.len() as u32).to_le_bytes()[..], &chunks].concat()
    }

    pub fn read(&self) -> Model {
        read("a.glb", self.glb())
    }
}

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_or_a_file() {
    let gltf = Gltf::triangle();
    let embedded = gltf.text(json!(format!("data:application/gltf-buffer;base64,{}", STANDARD.encode(&gltf.binary))));
    let external = format!("\u{feff}{}", gltf.text(json!("Data/caf%C3%A9%20wall.bin")));
    let folder = Folder::with(&[("a.gltf", external.as_bytes()), ("data/café wall.bin", &gltf.binary)]);
    for model in [gltf.read(), read("a.gltf", embedded), folder.load("a.gltf")] {
        assert_eq!(info(&model).area, 6.0);
    }
    assert_refused("a.gltf", &external, &["buffers[0]", "cannot find", "café wall.bin"]);
    fs::write(folder.path("data/café wall.bin"), "version https://git-lfs.github.com/spec/v1\n").unwrap();
    assert!(Model::load(folder.path("a.gltf")).unwrap_err().to_string().contains("Git LFS"));
}

#[test]
fn every_primitive_mode_is_drawn_and_wound_as_specified() {
    let with_mode = |mode: u32, indices: &[u8]| {
        let mut gltf = Gltf::triangle();
        let square =
            gltf.floats("VEC3", &[[9.0; 3], [0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 2.0, 0.0], [0.0, 2.0, 0.0]]);
        let indices = gltf.accessor("SCALAR", 5121, indices.len(), indices);
        *gltf.primitive() = json!({ "attributes": { "POSITION": square }, "indices": indices, "mode": mode });
        meshes(&gltf.read())[0].clone()
    };
    assert_eq!(with_mode(0, &[1, 3]).positions, [Vec3::ZERO, Vec3::new(2.0, 2.0, 0.0)]);
    assert_eq!(with_mode(1, &[1, 2, 3, 4]).lines, [[0, 1], [2, 3]]);
    assert_eq!(with_mode(2, &[1, 2, 3]).lines, [[0, 1], [1, 2], [2, 0]]);
    assert_eq!(with_mode(3, &[1, 2, 3]).lines, [[0, 1], [1, 2]]);
    for mesh in [with_mode(4, &[1, 2, 3, 1, 3, 4]), with_mode(5, &[1, 2, 4, 3]), with_mode(6, &[1, 2, 3, 4])] {
        assert_eq!((areas_along(&mesh, Vec3::Z), mesh.positions.len()), (vec![2.0; 2], 4));
    }
}

#[test]
fn accessors_may_be_interleaved_quantized_and_sparse() {
    let mut gltf = Gltf::triangle();
    let positions = gltf.accessor("VEC3", 5120, 3, &[0x80, 0, 0, 0, 51, 127, 0, 0, 255, 0, 0, 0, 0, 0, 0]);
    gltf.json["bufferViews"][1]["byteStride"] = json!(5.0);
    let uvs = gltf.push("accessors", json!({ "bufferView": 1, "byteOffset": 3, "type": "VEC2", "componentType": 5121, "count": 3, "normalized": true }));
    let (indices, values) = (gltf.view(&[2]), gltf.view(&[0, 127, 0]));
    gltf.json["accessors"][positions]["normalized"] = json!(true);
    gltf.json["accessors"][positions]["sparse"] = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    gltf.primitive()["attributes"] = json!({ "POSITION": positions, "TEXCOORD_0": uvs });
    let model = gltf.read();
    assert_eq!(meshes(&model)[0].positions, [Vec3::NEG_X, Vec3::X, Vec3::Y]);
    assert_eq!(meshes(&model)[0].uvs, [Vec2::new(0.0, 0.8), Vec2::ONE, Vec2::Y]);
}

pub(super) fn draco_square() -> Gltf {
    let mut gltf = Gltf::triangle();
    let view = gltf.view(&STANDARD.decode(DRACO_SQUARE).unwrap());
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    gltf.json["accessors"] = json!([
        { "type": "VEC3", "componentType": 5126, "count": 4 },
        { "type": "VEC4", "componentType": 5121, "count": 4, "normalized": true },
    ]);
    let attributes = json!({ "POSITION": 0, "COLOR_0": 1 });
    let draco = json!({ "KHR_draco_mesh_compression": { "bufferView": view, "attributes": attributes } });
    *gltf.primitive() = json!({ "attributes": attributes, "extensions": draco });
    gltf
}

#[test]
fn draco_is_decoded() {
    let mut gltf = draco_square();
    let model = gltf.read();
    let mesh = meshes(&model)[0];
    assert_eq!(areas_along(mesh, Vec3::Z), [8.0; 2]);
    for (position, &color) in mesh.positions.iter().map(|position| position.as_dvec3()).zip(&mesh.colors) {
        assert_near(color, [position.x / 4.0, position.y / 20.0, 0.0, 1.0]);
    }
    gltf.json["bufferViews"][1]["byteLength"] = json!(30);
    assert_refused("a.glb", gltf.glb(), &["meshes[0]: primitives[0]", "Draco"]);
}

#[test]
fn each_instance_in_the_default_scene_counts_where_its_ancestors_put_it() {
    let mut gltf = Gltf::triangle();
    let offsets = gltf.floats("VEC3", &[[0.0, 0.0, -1.0], [0.0, 0.0, 5.0]]);
    gltf.json["scene"] = json!(1);
    gltf.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1, 3] }]);
    gltf.json["nodes"] = json!([
        { "mesh": 0, "translation": [99, 99, 99] },
        { "children": [2], "rotation": [0, 0, 1, 1], "scale": [2, 2, 2] },
        // Mirrors x, and shears it by y.
        { "mesh": 0, "matrix": [-1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1] },
        { "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": offsets } } } },
    ]);
    let info = info(&gltf.read());
    assert_near([info.triangles as f64, info.area], [3.0, 36.0]);
    assert_near(info.bounds.unwrap()[0], [-8.0, -8.0, -1.0]);
    assert_near(info.bounds.unwrap()[1], [4.0, 6.0, 5.0]);
}

#[test]
fn map_coordinates_survive_in_a_nested_node() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([{ "children": [1], "rotation": [0, 0, 1, 0] }, { "mesh": 0, "translation": [700000.01, 6000000.02, 9] }]);
    assert_near(gltf.read().data().bounds.max.to_array(), [-700_000.01, -6_000_000.02, 9.0]);
}

#[test]
fn a_material_keeps_its_factors_sampler_and_texture_transform() {
    let mut gltf = Gltf::triangle();
    let image = gltf.view(&png(1, &[[1, 2, 3, 4]]));
    let transform = json!({ "KHR_texture_transform": { "offset": [0.5, 0.25], "scale": [2, 3], "rotation": std::f64::consts::FRAC_PI_2 } });
    gltf.json["images"] = json!([{ "bufferView": image }, { "uri": "gone.png" }]);
    gltf.json["samplers"] = json!([{ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 }]);
    gltf.json["textures"] = json!([{ "source": 0, "sampler": 0 }, { "source": 1 }]);
    gltf.json["materials"] = json!([{
        "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0, 1, 0.5], "roughnessFactor": 0.25, "baseColorTexture": { "index": 0, "extensions": transform } },
        "normalTexture": { "index": 1 }, "alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [1, 0, 0],
        "extensions": { "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": { "emissiveStrength": 3 } },
    }]);
    gltf.json["extensionsUsed"] = json!(["KHR_materials_unlit", "ACME_glitter"]);
    gltf.primitive()["material"] = json!(0);
    let model = gltf.read();
    let material = model.data().nodes[0].material.data();
    let (params, map) = (material.params(), material.params().map(MapSlot::Color).unwrap());
    assert_eq!((material.color, material.opacity, params.alpha), (Color::linear(0.5, 0.0, 1.0), 1.0, Alpha::Mask(0.5)));
    assert_eq!(
        (params.shading, params.metallic, params.roughness, params.two_sided),
        (Shading::Unlit, 1.0, 0.25, false)
    );
    assert_eq!(
        (params.emissive, map.wrap, map.nearest),
        (Color::linear(3.0, 0.0, 0.0), [Wrap::Clamp, Wrap::Mirror], true)
    );
    // glTF's (1, 1) scales to (2, 3), turns to (3, -2) and moves to (3.5, -1.75); our v is 1 minus glTF's.
    assert_near(map.transform.transform_point2(Vec2::X).to_array(), [3.5, 2.75]);
    assert!(
        matches!(model.warnings(), [image, extension] if image.contains("gone.png") && extension.contains("ACME_glitter"))
    );
}

#[test]
fn lights_and_a_chosen_camera_are_staged() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensions"] =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": 100.0 * std::f64::consts::PI }] } });
    gltf.json["cameras"] = json!([{ "type": "orthographic", "orthographic": { "ymag": 3 } }]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.push("nodes", json!({ "name": "front", "camera": 0, "translation": [2, 1.5, 10], "extensions": { "KHR_lights_punctual": { "light": 0 } } }));
    assert_eq!(info(&gltf.read()).lights, 0);

    let (mut model, mut scene) = (gltf.read().data().clone(), Scene::new());
    assert!(model.choose_camera("back").unwrap_err().to_string().contains("0 \"front\""));
    model.choose_camera("front").unwrap();
    model.stage(&mut scene, DAffine3::from_scale([2.0; 3].into()));
    let (light, camera) = (scene.data().graph.lights().next().unwrap().data(), scene.camera().data());
    // 100π candela give π lux at 10 units, which are 20 in the scene.
    assert_near([light.intensity / 400.0, light.angle], [1.0, 90.0]);
    assert_eq!((camera.position, camera.look_at), (Vec3::new(4.0, 3.0, 20.0), Vec3::new(4.0, 3.0, 0.0)));
    assert_eq!(camera.projection, Projection::Orthographic { height: 12.0 });
}

#[test]
fn a_broken_file_is_refused_with_the_place_and_the_cause() {
    let refused = |edit: fn(&mut Gltf), words: &[&str]| {
        let mut gltf = Gltf::triangle();
        edit(&mut gltf);
        assert_refused("a.glb", gltf.glb(), words);
    };
    refused(|g| g.json["extensionsRequired"] = json!(["ACME_mesh_folding"]), &["ACME_mesh_folding"]);
    refused(|g| g.json["asset"]["version"] = json!("1.0"), &["only glTF 2.0"]);
    refused(|g| g.json["nodes"] = json!([{ "children": [1] }, { "children": [0] }]), &["nodes[0]", "cycle"]);
    refused(|g| g.json["nodes"] = json!([{ "children": [1, 1] }, {}]), &["nodes[1]", "two parents"]);
    refused(|g| g.json["nodes"][0]["mesh"] = json!(7), &["nodes[0]: meshes[7] is out of range"]);
    refused(|g| g.json["nodes"][0]["mesh"] = json!(-1), &["-1 is not a whole number", "column"]);
    refused(|g| g.json["nodes"][0]["scale"] = json!([1e38, 1, 1]), &["3e38"]);
    refused(|g| g.json["scenes"][0]["nodes"] = json!([]), &["no faces"]);
    refused(|g| g.json["accessors"][0]["count"] = json!(4e9), &["accessors[0]", "4000000000"]);
    refused(|g| g.json["accessors"][0] = json!({ "type": "VEC3", "componentType": 5126, "count": 3e9 }), &["can hold"]);
    refused(|g| g.json["bufferViews"][0]["byteOffset"] = json!(4), &["bufferViews[0]", "do not fit"]);
    refused(
        |g| g.primitive()["indices"] = g.accessor("SCALAR", 5121, 3, &[0, 1, 3]).into(),
        &["index 3 is out of range"],
    );
    refused(|g| g.primitive()["attributes"]["NORMAL"] = g.floats("VEC3", &[[1.0; 3]]).into(), &["NORMAL has 1"]);
    refused(|g| g.binary[16..20].copy_from_slice(&f32::NAN.to_le_bytes()), &["vertex 1", "NaN"]);
    let whole = Gltf::triangle().glb();
    (4..whole.len()).for_each(|length| assert_refused("a.glb", &whole[..length], &["cut short"]));
}
