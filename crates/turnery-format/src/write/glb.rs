//! GLB: a node for each object. Objects that share a mesh, a material or a texture share it in the file too.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use turnery_core::{
    color::{Color, encode_srgb_byte},
    facade::Facade,
    material::{Alpha, Finish, Map, MapSlot, Mapping, MaterialData, MaterialParams, Shading, Wrap},
    math::Up,
    math::{Aabb, Glam},
    mesh::MeshData,
};

use super::{Export, Writer, write_png};
use crate::{
    info::{MaterialKey, Shown, material_key},
    jpeg,
    read::image::combine,
    transform::{FLIP_V, Transform},
};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

type GeometryKey = (u64, Option<Mapping>);

/// Items as text, since a tree of JSON values takes many times the memory.
#[derive(Default)]
struct Array {
    count: usize,
    /// With commas between them, and no brackets around them.
    text: String,
}

#[derive(Default)]
struct Builder {
    /// The file's top-level arrays.
    arrays: BTreeMap<&'static str, Array>,
    binary: Vec<u8>,
    extensions: BTreeSet<&'static str>,
    /// The members of each primitive, as yet with no material.
    geometries: FxHashMap<GeometryKey, Vec<String>>,
    meshes: FxHashMap<(GeometryKey, MaterialKey), usize>,
    materials: FxHashMap<(MaterialKey, bool), usize>,
    images: FxHashMap<u64, usize>,
}

pub(crate) const WRITER: Writer = Writer {
    name: "GLB",
    holds_lines_and_points: true,
    holds_textures: true,
    up: Some(Up::Y),
    write: |export, files| files.add(export.path, |file| write(export, file)),
};

fn write(export: &Export, file: &mut dyn Write) -> io::Result<()> {
    let mut builder = Builder::default();
    let nodes = export.pieces.iter().map(|piece| builder.node(piece)).collect::<io::Result<Vec<_>>>()?;
    let Builder { arrays, binary, extensions, .. } = builder;
    let mut root = json!({ "asset": { "version": "2.0", "generator": "Turnery" } });
    (root["scene"], root["scenes"]) = (json!(0), json!([{ "nodes": nodes }]));
    root["buffers"] = json!([{ "byteLength": binary.len() }]);
    if !extensions.is_empty() {
        root["extensionsUsed"] = json!(extensions);
    }
    let mut text = format!("{{{}", members(&root)).into_bytes();
    for (name, array) in arrays {
        write!(text, r#","{name}":[{}]"#, array.text)?;
    }
    text.push(b'}');
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| {
        u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| io::Error::other("GLB holds at most 4 GiB"))
    };
    let header = [*b"glTF", 2u32.to_le_bytes(), length(28 + text.len() + binary.len())?, length(text.len())?, *b"JSON"];
    [header.as_flattened(), &text, &length(binary.len())?, b"BIN\0", &binary]
        .iter()
        .try_for_each(|bytes| file.write_all(bytes))
}

/// The text of an object without its braces.
fn members(object: &Value) -> String {
    let text = object.to_string();
    text[1..text.len() - 1].to_owned()
}

impl Builder {
    fn push(&mut self, array: &'static str, item: impl ToString) -> usize {
        let array = self.arrays.entry(array).or_default();
        array.text.extend([if array.count > 0 { "," } else { "" }, &item.to_string()]);
        array.count += 1;
        array.count - 1
    }

    fn extend(&mut self, object: &mut Value, extension: &'static str, content: Value) {
        self.extensions.insert(extension);
        object["extensions"][extension] = content;
    }

    fn node(&mut self, piece: &Shown) -> io::Result<usize> {
        let mut node = json!({ "name": piece.name, "mesh": self.mesh(piece)? });
        let Transform { first, scale, rotation, translation } = Transform::from_matrix(piece.matrix);
        // A glTF node may not shear, but a turned child of a stretched parent does.
        if let Some(first) = first {
            node["rotation"] = json!(first.to_array());
            node = json!({ "children": [self.push("nodes", node)] });
        }
        (node["scale"], node["rotation"]) = (json!(scale.to_array()), json!(rotation.to_array()));
        node["translation"] = json!(translation.to_array());
        Ok(self.push("nodes", node))
    }

    fn mesh(&mut self, piece: &Shown) -> io::Result<usize> {
        let (mesh, material) = (piece.mesh.data(), piece.object.material().data());
        let key = ((mesh.id, piece.mapping_to_bake()), material_key(material));
        if let Some(&index) = self.meshes.get(&key) {
            return Ok(index);
        }
        if !self.geometries.contains_key(&key.0) {
            let primitives = self.primitives(&piece.dressed());
            self.geometries.insert(key.0, primitives);
        }
        let material = self.material(material, !mesh.arrays.second_uvs.is_empty())?;
        let primitives =
            self.geometries[&key.0].iter().map(|members| format!(r#"{{{members},"material":{material}}}"#));
        let index = self.push("meshes", format!(r#"{{"primitives":[{}]}}"#, primitives.collect::<Vec<_>>().join(",")));
        self.meshes.insert(key, index);
        Ok(index)
    }

    /// Makes a view of the bytes added since `start`.
    fn view(&mut self, start: usize, mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (json!(0), json!(start), json!(self.binary.len() - start));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn attribute<const N: usize>(
        &mut self,
        elements: impl ExactSizeIterator<Item = [f32; N]>,
        mut accessor: Value,
    ) -> usize {
        let (start, count) = (self.binary.len(), elements.len());
        self.binary.extend(elements.flatten().flat_map(f32::to_le_bytes));
        accessor["bufferView"] = json!(self.view(start, json!({ "target": VERTEX_BUFFER })));
        (accessor["componentType"], accessor["type"], accessor["count"]) =
            (json!(FLOAT), json!(format!("VEC{N}")), json!(count));
        self.push("accessors", accessor)
    }

    fn primitives(&mut self, mesh: &MeshData) -> Vec<String> {
        let Aabb { min, max } = Aabb::around(mesh.positions.iter().copied());
        let range = json!({ "min": min.to_array(), "max": max.to_array() });
        let mut attributes = json!({ "POSITION": self.attribute(mesh.positions.iter().map(Vec3::to_array), range) });
        if mesh.has_normals() {
            attributes["NORMAL"] = json!(
                self.attribute(mesh.normals.iter().map(|normal| normal.normalize_or(Vec3::Y).to_array()), json!({}))
            );
        }
        if !mesh.tangents.is_empty() {
            let tangents =
                mesh.tangents.iter().map(|&[x, y, z, side]| Vec3::new(x, y, z).normalize_or(Vec3::X).extend(side));
            attributes["TANGENT"] = json!(self.attribute(tangents.map(Into::into), json!({})));
        }
        let uv_sets = [("TEXCOORD_0", &mesh.uvs), ("TEXCOORD_1", &mesh.second_uvs)];
        for (name, uvs) in uv_sets.into_iter().take_while(|(_, uvs)| !uvs.is_empty()) {
            attributes[name] = json!(self.attribute(uvs.iter().map(|uv| [uv.x, 1.0 - uv.y]), json!({})));
        }
        if !mesh.colors.is_empty() {
            attributes["COLOR_0"] = json!(self.attribute(mesh.colors.iter().map(|color| color.map(unit)), json!({})));
        }
        let modes = [(4, mesh.triangles.as_flattened()), (1, mesh.lines.as_flattened()), (0, &mesh.points)];
        let primitive = |(mode, indices): (u32, &[u32])| {
            let start = self.binary.len();
            self.binary.extend(indices.iter().flat_map(|index| index.to_le_bytes()));
            let view = self.view(start, json!({ "target": INDEX_BUFFER }));
            let accessor =
                json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len() });
            members(&json!({ "attributes": attributes, "mode": mode, "indices": self.push("accessors", accessor) }))
        };
        modes.into_iter().filter(|(_, indices)| !indices.is_empty()).map(primitive).collect()
    }

    fn material(&mut self, material: &MaterialData, has_second_uvs: bool) -> io::Result<usize> {
        let (key, params) = ((material_key(material), has_second_uvs), material.params());
        if let Some(&index) = self.materials.get(&key) {
            return Ok(index);
        }
        let (metallic, roughness) = match params.shading {
            Shading::Pbr => (params.metallic, params.roughness),
            // The Beckmann slope that matches a Phong exponent (Walter et al., 2007); glTF takes its root.
            Shading::Phong if params.specular > 0.0 => (0.0, (2.0 / (params.shininess + 2.0)).powf(0.25)),
            _ => (0.0, 1.0),
        };
        // Light that has come through glass is tinted by its volume as it is by its colour.
        let tint = Vec3::ONE.lerp(params.finish.tint.glam(), params.finish.transmission);
        let color = (material.color.glam() * tint).extend(material.opacity).to_array().map(unit);
        let (glow, strength) = (params.emissive.glam(), params.emissive.glam().max_element().max(1.0));
        let mut object = json!({
            "pbrMetallicRoughness": { "baseColorFactor": color, "metallicFactor": unit(metallic), "roughnessFactor": unit(roughness) },
            "emissiveFactor": (glow / strength).to_array().map(unit),
            "doubleSided": params.two_sided,
        });
        match params.alpha {
            Alpha::Opaque if material.opacity >= 1.0 => {}
            Alpha::Opaque | Alpha::Blend => object["alphaMode"] = json!("BLEND"),
            Alpha::Mask(cutoff) => {
                (object["alphaMode"], object["alphaCutoff"]) = (json!("MASK"), json!(cutoff.max(0.0)))
            }
            Alpha::DistanceField => object["alphaMode"] = json!("MASK"),
        }
        if params.shading == Shading::Unlit {
            self.extend(&mut object, "KHR_materials_unlit", json!({}));
        } else if strength > 1.0 {
            self.extend(&mut object, "KHR_materials_emissive_strength", json!({ "emissiveStrength": strength }));
        }
        for (slot, path, factor) in [
            (MapSlot::Color, &["pbrMetallicRoughness", "baseColorTexture"][..], None),
            (MapSlot::MetalRough, &["pbrMetallicRoughness", "metallicRoughnessTexture"], None),
            (MapSlot::Normal, &["normalTexture"], Some(("scale", params.normal_scale))),
            (MapSlot::Occlusion, &["occlusionTexture"], Some(("strength", unit(params.occlusion_strength)))),
            (MapSlot::Emissive, &["emissiveTexture"], None),
        ] {
            if let Some(map) = params.map(slot) {
                let place = path.iter().fold(&mut object, |object, key| &mut object[key]);
                *place = self.map(map, has_second_uvs)?;
                factor.into_iter().for_each(|(name, factor)| place[name] = json!(factor));
            }
        }
        if params.shading == Shading::Pbr {
            self.finish(&mut object, params, has_second_uvs)?;
        }
        let index = self.push("materials", object);
        self.materials.insert(key, index);
        Ok(index)
    }

    /// Adds the extensions for whatever of a material's finish is not plain.
    fn finish(&mut self, material: &mut Value, params: &MaterialParams, has_second_uvs: bool) -> io::Result<()> {
        let (finish, plain, rgb) = (&params.finish, Finish::PLAIN, |color: Color| color.glam().to_array());
        let has_specular = (finish.specular, finish.specular_color) != (plain.specular, plain.specular_color);
        let extensions = [
            (
                "KHR_materials_transmission",
                (finish.transmission > 0.0).then(|| json!({ "transmissionFactor": unit(finish.transmission) })),
                Some(("transmissionTexture", 0)),
            ),
            (
                "KHR_materials_clearcoat",
                (finish.clearcoat > 0.0).then(|| {
                    json!({ "clearcoatFactor": unit(finish.clearcoat), "clearcoatRoughnessFactor": finish.clearcoat_roughness })
                }),
                Some(("clearcoatTexture", 1)),
            ),
            (
                "KHR_materials_sheen",
                (finish.sheen != plain.sheen)
                    .then(|| json!({ "sheenColorFactor": rgb(finish.sheen), "sheenRoughnessFactor": finish.sheen_roughness })),
                Some(("sheenColorTexture", 2)),
            ),
            (
                "KHR_materials_specular",
                (has_specular || params.map(MapSlot::Finish).is_some_and(|map| map.texture.data().has_alpha))
                    .then(|| json!({ "specularFactor": finish.specular, "specularColorFactor": rgb(finish.specular_color) })),
                Some(("specularTexture", 3)),
            ),
            ("KHR_materials_ior", (finish.ior != plain.ior).then(|| json!({ "ior": finish.ior })), None),
        ];
        for (name, content, texture) in extensions {
            let Some(mut content) = content else { continue };
            if let Some(((key, channel), map)) = texture.zip(params.map(MapSlot::Finish)) {
                content[key] = self.map(&channel_of(map, channel), has_second_uvs)?;
            }
            self.extend(material, name, content);
        }
        Ok(())
    }

    fn map(&mut self, map: &Map, has_second_uvs: bool) -> io::Result<Value> {
        let id = map.texture.data().id;
        if !self.images.contains_key(&id) {
            let start = self.binary.len();
            let kind = match jpeg::of(&map.texture) {
                Some(file) => self.binary.write_all(&file).map(|()| "image/jpeg"),
                None => write_png(&map.texture, &mut self.binary).map(|()| "image/png"),
            }?;
            let image = json!({ "bufferView": self.view(start, json!({})), "mimeType": kind });
            let image = self.push("images", image);
            self.images.insert(id, image);
        }
        let [wrap_s, wrap_t] = map.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let filter = if map.nearest { 9728 } else { 9729 };
        let sampler =
            self.push("samplers", json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": filter, "minFilter": 9987 }));
        let texture = self.push("textures", json!({ "source": self.images[&id], "sampler": sampler }));
        let mut object = json!({ "index": texture, "texCoord": u8::from(map.second_uvs && has_second_uvs) });
        let (scale, angle, offset) = (FLIP_V * map.transform * FLIP_V).to_scale_angle_translation();
        if (scale, angle, offset) != (Vec2::ONE, 0.0, Vec2::ZERO) && angle.is_finite() {
            let transform = json!({ "scale": scale.to_array(), "rotation": -angle, "offset": offset.to_array() });
            self.extend(&mut object, "KHR_texture_transform", transform);
        }
        Ok(object)
    }
}

/// One channel of the map of a finish, where glTF looks for it: sheen as an sRGB grey, specular as alpha, others as red.
fn channel_of(map: &Map, channel: usize) -> Map {
    let spread = |[texel]: [[u8; 4]; 1]| match (channel, texel[channel]) {
        (3, specular) => [255, 255, 255, specular],
        (_, byte) => {
            let grey = if channel == 2 { encode_srgb_byte(f32::from(byte) / 255.0) } else { byte };
            [grey, grey, grey, 255]
        }
    };
    Map { texture: combine([Some(&map.texture)], spread).unwrap_or_else(|| map.texture.clone()), ..map.clone() }
}

/// A number as glTF's factors must be: from 0 to 1, and never NaN.
fn unit(number: f32) -> f32 {
    if number > 0.0 { number.min(1.0) } else { 0.0 }
}
