//! Objects: their copies, models, materials and placement.

use std::hash::BuildHasher;

use glam::DAffine3;
use turnery_core::{
    color::Color,
    error::Result,
    facade::{Facade, FacadeMut},
    material::{Finish, Map, MapSlot, MaterialData, Shading},
    math::{Rotation, Vector},
    scene::{Object, ObjectData, ObjectId, Scene},
    texture::Texture,
};
use turnery_format::model::Model;

use super::{curve::spline, is_object, tree::Node};
use crate::{
    diagnostic::Problem,
    scene_file::{
        Loading,
        binding::Resource,
        compile::Context,
        document::Entry,
        keys::{Effect, MAPS, MAX_COPIES, SURFACE, truth},
    },
};

type BuiltIn = (&'static str, fn() -> Texture);
const BUILT_IN: [BuiltIn; 3] = [("brick", Texture::brick), ("checker", Texture::checker), ("grid", Texture::grid)];

/// What an object, or each of its copies, is given before any binding runs.
struct Outfit {
    model: Option<Model>,
    maps: Vec<(MapSlot, Texture)>,
    is_white: bool,
    is_pbr: bool,
}

impl Outfit {
    fn put_on(&self, scene: &mut Scene, id: ObjectId, cache: &mut FinishCache) {
        if let Some(model) = &self.model {
            // Its root is then moved to its origin, or so as to centre it, with no loss of precision either way.
            let root = model.data().instantiate(scene, DAffine3::from_translation(-model.data().origin));
            scene.reparent(root, Some(id)).expect("a new model is nobody's ancestor");
        }
        if !self.is_white && !self.is_pbr && self.maps.is_empty() {
            return;
        }
        each_surface(scene, id, self.model.is_some(), |object| {
            if self.is_white {
                object.material.data_mut().color = Color::WHITE;
            }
            cache.edit(object.material.data_mut(), 0, |finish| {
                finish.shading = if self.is_pbr { Shading::Pbr } else { finish.shading };
                for (slot, texture) in self.maps.iter().cloned() {
                    match slot {
                        MapSlot::Color => finish.set_color_texture(texture),
                        _ => finish.maps[slot as usize] = Some(Map::new(texture)),
                    }
                }
            });
        });
    }
}

/// The root of the model that an object holds. It comes after the children that the file gives the object.
fn model_root(scene: &Scene, id: ObjectId) -> Option<ObjectId> {
    scene[id].children().last().copied()
}

fn each_surface(scene: &mut Scene, id: ObjectId, has_model: bool, mut edit: impl FnMut(&mut ObjectData)) {
    match model_root(scene, id).filter(|_| has_model) {
        Some(root) => scene.data().family(root).into_iter().for_each(|part| edit(scene[part].data_mut())),
        None => edit(scene[id].data_mut()),
    }
}

/// Lets copies that get the same edit go on sharing one finish.
#[derive(Default)]
struct FinishCache(Option<((u64, u64), MaterialData)>);

impl FinishCache {
    /// `edit_key` tells one edit from another.
    fn edit(&mut self, material: &mut MaterialData, edit_key: u64, edit: impl FnOnce(&mut Finish)) {
        let (key, color, opacity) = ((material.finish_key(), edit_key), material.color, material.opacity);
        if self.0.as_ref().is_none_or(|(known, _)| *known != key) {
            material.edit_finish(edit);
            let same =
                self.0.take().map(|(_, edited)| edited).filter(|edited| edited.finish_key() == material.finish_key());
            self.0 = Some((key, same.unwrap_or_else(|| material.clone())));
        }
        self.0.iter().for_each(|(_, edited)| material.clone_from(edited));
        (material.color, material.opacity) = (color, opacity);
    }
}

impl Loading<'_> {
    pub(super) fn fill_node(&mut self, entry: &Entry, node: Node) {
        if is_object(entry) {
            let outfit = self.outfit(entry);
            let model = outfit.model.clone();
            self.bind_count(entry, node, outfit);
            self.bind_normalize(entry, node, model);
            self.bind_shape(entry, node);
            self.bind_follow(entry, node);
            self.bind_dragging(entry, node);
        }
        for key in entry.keys.iter().filter(|key| entry.has(key.name) && !matches!(key.effect, Effect::Joint)) {
            let writes = match key.name {
                "position" => vec![Resource::Position(node.id)],
                "rotation" | "facing" | "scale" => vec![Resource::Pose(node.id)],
                _ => vec![],
            };
            let (form, effect, has_model) =
                (self.form(entry, &[key.name], node.context()), key.effect, entry.has("model"));
            let name = key.name;
            self.bind(form, &writes, move |scene, form| match effect {
                Effect::Object(set) => {
                    node.each(scene, form, |scene, id, numbers| set(scene[id].data_mut(), numbers.all))
                }
                Effect::Surface(set) => node.each(scene, form, |scene, id, numbers| {
                    each_surface(scene, id, has_model, |object| set(object, numbers.all));
                }),
                Effect::Finish(set) => {
                    let mut cache = FinishCache::default();
                    node.each(scene, form, |scene, id, numbers| {
                        let edit_key =
                            rustc_hash::FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u64>(numbers.of(name)));
                        each_surface(scene, id, has_model, |object| {
                            cache.edit(object.material.data_mut(), edit_key, |finish| set(finish, numbers.all));
                        });
                    });
                }
                Effect::Joint | Effect::Scene(_) | Effect::Light(_) => {}
            });
        }
    }

    fn outfit(&mut self, entry: &Entry) -> Outfit {
        let is_group = entry.is_sound && !entry.has("shape") && !entry.has("model");
        if let Some(field) = SURFACE.iter().find_map(|key| entry.field(key.name)).filter(|_| is_group) {
            let problem =
                Problem::new(field.name_span.clone(), format!("`{}` has no effect on a group", field.key.name));
            self.warnings.push(problem.help("give it a `shape` or a `model`; children do not inherit a material"));
        }
        let model = entry.text("model").and_then(|(name, span)| {
            let is_new = !self.models.contains_key(name);
            let model = self.models.entry(name.to_owned()).or_insert_with(|| self.assets.model(name)).clone();
            let model = model.map_err(|error| self.problems.push(Problem::new(span, error.to_string()))).ok()?;
            self.scene.data_mut().session.warnings.extend(model.data().warnings.iter().filter(|_| is_new).cloned());
            let Some((animation, span)) = entry.text("animation") else { return Some(model) };
            model
                .with_animation(animation)
                .map_err(|error| self.problems.push(Problem::new(span, error.to_string())))
                .ok()
        });
        let maps = MAPS.into_iter().filter_map(|(key, slot)| {
            let (name, span) = entry.text(key)?;
            let missing =
                |error| Problem::new(span, format!("{error}")).suggest(name, BUILT_IN.map(|texture| texture.0));
            Some((slot, self.texture(name).map_err(|error| self.problems.push(missing(error))).ok()?))
        });
        Outfit {
            model,
            maps: maps.collect(),
            is_white: ["texture", "colors", "tint"].iter().any(|key| entry.has(key)),
            is_pbr: ["metallic", "roughness", "metal_rough_map"].iter().any(|key| entry.has(key)),
        }
    }

    fn texture(&mut self, name: &str) -> Result<Texture> {
        let built_in = BUILT_IN.iter().find(|texture| texture.0 == name);
        let load = || built_in.map_or_else(|| self.assets.texture(name), |(_, make)| Ok(make()));
        self.textures.entry(name.to_owned()).or_insert_with(load).clone()
    }

    fn bind_count(&mut self, entry: &Entry, node: Node, outfit: Outfit) {
        if !node.holds_copies {
            return outfit.put_on(&mut self.scene, node.id, &mut FinishCache::default());
        }
        let (form, name) = (self.form(entry, &["count"], Context::default()), entry.name.to_owned());
        let objects_each = outfit.model.as_ref().map_or(1, |model| model.data().nodes.len() + 2);
        self.bind(form, &[Resource::Copies(node.id)], move |scene, form| {
            let Some(wanted) = form.run(0).filter(|_| scene.get(node.id).is_some()).map(|count| count.all[0] as usize)
            else {
                return;
            };
            let had = node.count(scene);
            if scene.data().object_count() + wanted.saturating_sub(had) * objects_each > 2 * MAX_COPIES {
                return form.complain("count", &format!("would give the scene over {} objects", 2 * MAX_COPIES), true);
            }
            (wanted..had).rev().for_each(|index| scene.remove(node.instance(scene, index)));
            let mut cache = FinishCache::default();
            for index in had..wanted {
                let copy = scene.add_child(node.id, Object::group()).set_name(format!("{name}[{index}]")).id();
                outfit.put_on(scene, copy, &mut cache);
            }
        });
    }

    fn bind_normalize(&mut self, entry: &Entry, node: Node, model: Option<Model>) {
        let form = entry.has("model").then(|| self.form(entry, &["normalize"], node.context())).flatten();
        let Some(model) = model else { return };
        let (bounds, origin) = (model.data().bounds, model.data().origin);
        let factor =
            Some(bounds.size().max_element().recip()).filter(|&factor| (factor as f32).is_normal()).unwrap_or(1.0);
        self.bind(form, &[], move |scene, form| {
            node.each(scene, form, |scene, id, numbers| {
                let (position, scale) =
                    if truth(numbers.all) { ((origin - bounds.center()) * factor, factor) } else { (origin, 1.0) };
                if let Some(root) = model_root(scene, id) {
                    scene[root].set_position(position.as_vec3()).set_scaling([scale as f32; 3]);
                }
            });
        });
    }

    fn bind_follow(&mut self, entry: &Entry, node: Node) {
        let Some(path) = self.path_named(entry, "follow") else { return };
        let form = self.form(entry, &["along"], Context { path: Some(path), ..node.context() });
        self.bind(form, &[Resource::Position(node.id), Resource::Pose(node.id)], move |scene, form| {
            let Some(path) = spline(scene, path) else { return };
            node.each(scene, form, |scene, id, along| {
                let (point, ahead) = (path.data().sample(along.all[0]).0, path.data().direction(along.all[0]));
                scene[id].set_position(point.as_vec3()).set_rotation(Rotation::facing(ahead.as_vec3(), Vector::Y));
            });
        });
    }
}
