//! How a shape, or every part of a model, looks.

use turnery_core::{
    error::Result,
    facade::{Facade, FacadeMut},
    material::{Alpha, Map, MapSlot, Mapping, MaterialData, MaterialParams, Shading},
    scene::{ObjectData, ObjectId, Scene},
    texture::Texture,
};

use crate::{
    diagnostic::Problem,
    scene_file::{
        entry::Entry,
        home::Home,
        key::{Effect, Implies, Key, Kind::*, Words, color, key, number, pair, truth, words},
        loading::Loading,
    },
};

const SHADINGS: Words<Shading> = words!["phong" => Shading::Phong, "pbr" => Shading::Pbr, "unlit" => Shading::Unlit];
pub(super) const MAPPINGS: Words<Mapping> = words![
    "uv" => Mapping::Uv,
    "planar" => Mapping::Planar,
    "view" => Mapping::View,
    "triplanar" => Mapping::Triplanar,
    "cylindrical" => Mapping::Cylindrical,
    "spherical" => Mapping::Spherical,
];
const BUILT_IN: Words<fn() -> Texture> =
    words!["brick" => Texture::brick, "checker" => Texture::checker, "grid" => Texture::grid];

const fn map(name: &'static str, slot: MapSlot, doc: &'static str) -> Key {
    key(name, Text("a file"), "", doc).does(Effect::Map(slot))
}

pub(super) const MATERIAL: &[Key] = &[
    key(
        "material",
        Word(SHADINGS.names),
        "phong",
        "It is lit by this model, which is `pbr` if a key of that model is given.",
    )
    .does(Effect::Material(|params, x| params.shading = SHADINGS.chosen(x))),
    key(
        "color",
        Color,
        "#3f86c0",
        "It has this colour. With a `texture`, `tint` or `colors`, this multiplies them, and is white unless given.",
    )
    .does(Effect::Surface(|object, x| object.material.data_mut().color = color(x))),
    super::paint::PAINT,
    key("opacity", Number, "1", "It is clear at 0, and solid at 1.")
        .within(0.0, 1.0)
        .does(Effect::Surface(|object, x| object.material.data_mut().opacity = number(x))),
    key("specular", Number, "0.9", "This linear factor is the strength of Phong's white highlight.")
        .not_negative()
        .does(Effect::Material(|params, x| params.specular = number(x))),
    key("shininess", Number, "70", "This is Phong's exponent: the higher it is, the smaller the highlight.")
        .not_negative()
        .does(Effect::Material(|params, x| params.shininess = number(x))),
    key("metallic", Number, "0", "A PBR surface is plastic at 0, and metal at 1.")
        .within(0.0, 1.0)
        .implying(Implies::Pbr)
        .does(Effect::Material(|params, x| params.metallic = number(x))),
    key("roughness", Number, "0.4", "A PBR surface is a mirror at 0, and chalk at 1.")
        .within(0.0, 1.0)
        .implying(Implies::Pbr)
        .does(Effect::Material(|params, x| params.roughness = number(x))),
    key("transmission", Number, "0", "A PBR surface is opaque at 0, and at 1 is glass that tints what lies behind it.")
        .within(0.0, 1.0)
        .implying(Implies::Pbr)
        .does(Effect::Material(|params, x| params.finish.transmission = number(x))),
    key("clearcoat", Number, "0", "A PBR surface has a clear, smooth varnish of this strength.")
        .within(0.0, 1.0)
        .implying(Implies::Pbr)
        .does(Effect::Material(|params, x| params.finish.clearcoat = number(x))),
    key("emissive", Color, "#000000", "It glows with this colour, which lights nothing else.")
        .within(0.0, 100.0)
        .does(Effect::Material(|params, x| params.emissive = color(x))),
    map("texture", MapSlot::Color, "This image covers it; `brick`, `checker` and `grid` are built in.")
        .implying(Implies::White),
    map("normal_map", MapSlot::Normal, "This image holds normals in tangent space, with green up."),
    map("metal_rough_map", MapSlot::MetalRough, "This image's green multiplies `roughness`, and its blue `metallic`.")
        .implying(Implies::Pbr),
    map("occlusion_map", MapSlot::Occlusion, "This image's red multiplies the ambient light."),
    map("emissive_map", MapSlot::Emissive, "This image multiplies `emissive`."),
    key("repeat", Pair, "[1, 1]", "The images repeat this many times across the surface, each way.")
        .does(Effect::Material(|params, x| params.set_repeat(pair(x).into()))),
    key(
        "mapping",
        Either(MAPPINGS.names, &Whole),
        "uv",
        "The images are laid on by the mesh's own coordinates, or by this projection. A choice can set it: by its \
         options, if they are these words, or else by number, with `uv` as 0.",
    )
    .within(0.0, MAPPINGS.names.len() as f64 - 1.0),
    key("alpha_cutoff", Number, "", "Instead of being blended, it has holes where its opacity is below this.")
        .within(0.0, 1.0)
        .does(Effect::Material(|params, x| params.alpha = Alpha::Mask(number(x)))),
    key("two_sided", Bool, "true", "The backs of its faces are drawn too.")
        .does(Effect::Material(|params, x| params.two_sided = truth(x))),
    key("line_width", Number, "2", "Its lines are this many pixels wide.")
        .within(0.0, 1000.0)
        .does(Effect::Material(|params, x| params.line_width = number(x))),
    key("dash", Number, "0", "Its lines are broken into dashes of this many pixels, or at 0 are whole.")
        .within(0.0, 1000.0)
        .does(Effect::Material(|params, x| params.dash = number(x))),
    key("point_size", Number, "4", "Its points are this many pixels wide.")
        .within(0.0, 1000.0)
        .does(Effect::Material(|params, x| params.point_size = number(x))),
    key("casts_shadow", Bool, "true", "It casts shadows.")
        .does(Effect::Surface(|object, x| object.casts_shadow = truth(x))),
    key("receives_shadow", Bool, "true", "Shadows fall on it.")
        .does(Effect::Surface(|object, x| object.receives_shadow = truth(x))),
    key("wireframe", Bool, "false", "The edges of its faces are drawn over it.")
        .does(Effect::Surface(|object, x| object.aids.wireframe = truth(x))),
    key("show_normals", Bool, "false", "The normal of each of its vertices is drawn as a short line.")
        .does(Effect::Surface(|object, x| object.aids.normals = truth(x))),
];

/// What a material is given before any binding runs.
pub(super) struct BaseMaterial {
    maps: Vec<(MapSlot, Texture)>,
    is_white: bool,
    is_pbr: bool,
}

impl BaseMaterial {
    pub fn apply(&self, scene: &mut Scene, id: ObjectId, has_model: bool, cache: &mut ParamsCache) {
        if !self.is_white && !self.is_pbr && self.maps.is_empty() {
            return;
        }
        each_surface(scene, id, has_model, |object| {
            if self.is_white {
                object.material.data_mut().color = turnery_core::color::Color::WHITE;
            }
            cache.edit(object.material.data_mut(), 0, |params| {
                params.shading = if self.is_pbr { Shading::Pbr } else { params.shading };
                for (slot, texture) in self.maps.iter().cloned() {
                    match slot {
                        MapSlot::Color => params.set_color_texture(texture),
                        _ => params.maps[slot as usize] = Some(Map::new(texture)),
                    }
                }
            });
        });
    }
}

/// The root of the model that an object holds. It comes after the children that the file gives the object.
pub(super) fn model_root(scene: &Scene, id: ObjectId) -> Option<ObjectId> {
    scene[id].children().last().copied()
}

pub(super) fn each_surface(scene: &mut Scene, id: ObjectId, has_model: bool, mut edit: impl FnMut(&mut ObjectData)) {
    match model_root(scene, id).filter(|_| has_model) {
        Some(root) => scene.data().graph.family(root).into_iter().for_each(|part| edit(scene[part].data_mut())),
        None => edit(scene[id].data_mut()),
    }
}

/// Lets copies that get the same edit go on sharing their parameters.
#[derive(Default)]
pub(super) struct ParamsCache(Option<((u64, u64), MaterialData)>);

impl ParamsCache {
    /// `edit_key` tells one edit from another.
    pub fn edit(&mut self, material: &mut MaterialData, edit_key: u64, edit: impl FnOnce(&mut MaterialParams)) {
        let (key, color, opacity) = ((material.params_key(), edit_key), material.color, material.opacity);
        if self.0.as_ref().is_none_or(|(known, _)| *known != key) {
            material.edit_params(edit);
            let same =
                self.0.take().map(|(_, edited)| edited).filter(|edited| edited.params_key() == material.params_key());
            self.0 = Some((key, same.unwrap_or_else(|| material.clone())));
        }
        if let Some((_, edited)) = &self.0 {
            material.clone_from(edited);
        }
        (material.color, material.opacity) = (color, opacity);
    }
}

impl Loading<'_> {
    pub(super) fn base_material(&mut self, entry: &Entry) -> BaseMaterial {
        let is_group = entry.is_sound && !["shape", "model", "trail"].iter().any(|key| entry.has(key));
        if is_group && let Some(field) = MATERIAL.iter().find_map(|key| entry.field(key.name)) {
            let problem =
                Problem::new(field.key_place.clone(), format!("`{}` has no effect on a group", field.key.name));
            self.warnings.push(problem.help("give it a `shape` or a `model`; children do not inherit a material"));
        }
        let mut maps = Vec::new();
        for field in &entry.fields {
            let (Effect::Map(slot), Some(name)) = (field.key.effect, field.item.as_text()) else { continue };
            match self.texture(name, entry.home) {
                Ok(texture) => maps.push((slot, texture)),
                Err(error) => {
                    let problems = Problem::caused_by(&field.item.place, &error);
                    self.problems.extend(problems.map(|problem| problem.suggest(name, BUILT_IN.names.iter().copied())));
                }
            }
        }
        BaseMaterial { maps, is_white: entry.implies(Implies::White), is_pbr: entry.implies(Implies::Pbr) }
    }

    fn texture(&mut self, name: &str, home: &Home) -> Result<Texture> {
        let built_in = BUILT_IN.named(name);
        let path = if built_in.is_some() { name.to_owned() } else { home.path_of(name) };
        let load = |path: &String| built_in.map_or_else(|| self.assets.texture(path), |make| Ok(make()));
        self.textures.entry(path).or_insert_with_key(load).clone()
    }
}
