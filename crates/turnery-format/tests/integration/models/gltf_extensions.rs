use glam::Vec3;
use optimesh::{indexcodec, vertexcodec};
use serde_json::{Value, json};
use turnery_core::{
    material::{Finish, MapSlot},
    math::Up,
};
use turnery_format::{formats::save_model, output::Gate};

use super::{gltf::Gltf, *};

/// The triangle, with this material and these images as its textures.
fn dressed(material: Value, images: &[Vec<u8>]) -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json["images"] = images.iter().map(|image| json!({ "bufferView": gltf.view(image) })).collect();
    gltf.json["textures"] = (0..images.len()).map(|index| json!({ "source": index })).collect();
    (gltf.json["materials"], gltf.primitive()["material"]) = (json!([material]), json!(0));
    gltf
}

#[test]
fn meshopt_is_unpacked_and_filtered_and_its_fallback_is_not_needed() {
    // The exponential filter's words are a power of two in the top byte, and a mantissa.
    let words = [0, 0, 0, 1 << 24 | 2, 0, 0, 0, 0xff << 24 | 6_u32, 0].map(u32::to_le_bytes).concat();
    let (mut vertices, mut indices) = (vec![0; 999], vec![0; 999]);
    let length = vertexcodec::encode_vertex_buffer(&mut vertices, &words, 3, 12);
    vertices.truncate(length);
    let length = indexcodec::encode_index_buffer(&mut indices, &[0, 1, 2]);
    indices.truncate(length);
    let file = |vertices: &[u8]| {
        let view = |buffer, length: usize, stride: usize, mode, filter| {
            let packed = json!({ "buffer": buffer, "byteLength": length, "byteStride": stride, "count": 3, "mode": mode, "filter": filter });
            json!({ "buffer": 2, "byteLength": 3 * stride, "extensions": { "EXT_meshopt_compression": packed } })
        };
        let buffer = |bytes: &[u8]| json!({ "uri": format!("data:,{}", bytes.iter().map(|it| format!("%{it:02x}")).collect::<String>()), "byteLength": bytes.len() });
        let mut json = Gltf::triangle().json;
        json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
        json["buffers"] = json!([buffer(vertices), buffer(&indices), { "byteLength": 42 }]);
        json["bufferViews"] = json!([
            view(0, vertices.len(), 12, "ATTRIBUTES", "EXPONENTIAL"),
            view(1, indices.len(), 2, "TRIANGLES", "NONE")
        ]);
        json["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "bufferView": 1, "type": "SCALAR", "componentType": 5123, "count": 3 }));
        json["meshes"][0]["primitives"][0]["indices"] = json!(1);
        json.to_string()
    };
    assert_eq!(info(&read("a.gltf", file(&vertices))).bounds, Some([[0.0; 3], [4.0, 3.0, 0.0]]));
    assert_refused("a.gltf", file(&vertices[..9]), &["bufferViews[0]", "meshopt data is broken"]);
}

#[test]
fn an_image_may_come_from_an_extension_and_an_unknown_look_only_warns() {
    for name in ["EXT_texture_webp", "KHR_texture_basisu"] {
        let mut gltf =
            dressed(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }), &[png(1, &[[9; 4]])]);
        gltf.json["textures"] = json!([{ "extensions": { name: { "source": 0 } } }]);
        gltf.json["extensionsRequired"] = json!([name, "KHR_materials_iridescence"]);
        let model = gltf.read();
        assert_warned(&model, &["KHR_materials_iridescence is ignored"]);
        assert_eq!((model.warnings().len(), info(&model).textures), (1, 1));
    }
}

#[test]
fn a_specular_map_that_reflects_much_makes_metal_of_its_colour() {
    let glossy = json!({ "diffuseTexture": { "index": 0 }, "specularGlossinessTexture": { "index": 1 } });
    let images = [png(2, &[[0, 0, 0, 255], [10, 200, 10, 255]]), png(2, &[[255, 195, 86, 230], [56, 56, 56, 51]])];
    let model = dressed(json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": glossy } }), &images).read();
    let texels = |slot| materials_of(&model)[0].get_map(slot).unwrap().rgba();
    assert_eq!(texels(MapSlot::Color), [255, 195, 86, 255, 10, 200, 10, 255]);
    assert_eq!(texels(MapSlot::MetalRough), [255, 25, 255, 255, 255, 204, 0, 255]);
}

#[test]
fn a_finish_its_maps_and_tangents_survive_an_export() {
    let extensions = json!({
        "KHR_materials_transmission": { "transmissionFactor": 0.5, "transmissionTexture": { "index": 0 } },
        "KHR_materials_clearcoat": { "clearcoatFactor": 0.25, "clearcoatRoughnessFactor": 0.75, "clearcoatTexture": { "index": 1 } },
        "KHR_materials_sheen": { "sheenColorFactor": [1, 0, 0], "sheenColorTexture": { "index": 1 } },
        "KHR_materials_specular": { "specularTexture": { "index": 0 } },
        "KHR_materials_ior": { "ior": 2 },
    });
    let images = [png(1, &[[10, 20, 30, 40]]), png(1, &[[128, 0, 0, 255]])];
    let mut gltf = dressed(json!({ "extensions": extensions, "normalTexture": { "index": 0 } }), &images);
    let attributes = json!({
        "POSITION": 0, "NORMAL": gltf.floats("VEC3", &[[0.0, 0.0, 1.0]; 3]), "TEXCOORD_0": gltf.floats("VEC2", &[[0.0; 2]; 3]),
        "TANGENT": gltf.floats("VEC4", &[[0.0, 1.0, 0.0, -1.0]; 3]),
    });
    gltf.primitive()["attributes"] = attributes;
    let folder = Folder::with(&[]);
    save_model(&scene_of(&gltf.read()), &folder.path("a.glb"), &Gate::new(false)).unwrap();
    let sheen = turnery_core::color::Color::linear(1.0, 0.0, 0.0);
    let finish =
        Finish { transmission: 0.5, clearcoat: 0.25, clearcoat_roughness: 0.75, sheen, ior: 2.0, ..Finish::PLAIN };
    for model in [gltf.read(), folder.load("a.glb")] {
        let material = materials_of(&model)[0];
        assert_eq!((material.data().params().finish, model.warnings()), (finish, &[][..]));
        assert_eq!(material.get_map(MapSlot::Finish).unwrap().rgba(), [10, 128, 55, 40]);
        assert_eq!(meshes(&model)[0].tangents, [[0.0, 1.0, 0.0, -1.0]; 3]);
    }
}

#[test]
fn other_scenes_are_named_and_can_be_chosen() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "scale": [2, 2, 2] }]);
    gltf.json["scenes"] =
        json!([{ "name": "Empty" }, { "name": "Small", "nodes": [0] }, { "name": "Large", "nodes": [1] }]);
    let folder = Folder::with(&[("a.glb", &gltf.glb()), ("a.obj", b"v 0 0 0")]);
    assert_warned(&folder.load("a.glb"), &["scene 1 is shown", "2 \"Large\""]);
    assert_eq!(["a.glb", "a.glb#Large", "a.glb#2"].map(|name| info(&folder.load(name)).area), [6.0, 24.0, 24.0]);
    for (name, words) in [("a.glb#Huge", "no scene `Huge`"), ("a.obj#1", "has no scenes")] {
        assert!(Model::load(folder.path(name)).unwrap_err().to_string().contains(words), "{name}");
    }
}

#[test]
fn a_joint_that_mirrors_leaves_the_front_in_front() {
    let mut gltf = Gltf::triangle();
    let attributes = json!({ "POSITION": 0, "JOINTS_0": gltf.accessor("VEC4", 5121, 3, &[0; 12]), "WEIGHTS_0": gltf.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 3]) });
    gltf.primitive()["attributes"] = attributes;
    gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "scale": [-1, 1, 1] }]);
    gltf.json["skins"] = json!([{ "joints": [1] }]);
    assert_eq!(areas_along(meshes(&gltf.read())[0], Vec3::Z), [6.0]);
}

#[test]
fn a_glb_has_y_up_whichever_way_the_scene_has() {
    let (folder, mut scene) = (Folder::with(&[]), scene_of(&read("a.obj", "v 0 0 0\nv 1 2 0\nv 0 0 4\nf 1 2 3")));
    scene.set_up(Up::Z);
    for (name, bounds) in [("a.glb", [0.0, 0.0, -2.0, 1.0, 4.0, 0.0]), ("a.stl", [0.0, 0.0, 0.0, 1.0, 2.0, 4.0])] {
        save_model(&scene, &folder.path(name), &Gate::new(false)).unwrap();
        let [[a, b, c], [d, e, f]] = info(&folder.load(name)).bounds.unwrap();
        assert_near([a, b, c, d, e, f], bounds);
    }
}
