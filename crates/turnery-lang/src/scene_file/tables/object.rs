//! `[object.NAME]`: what an object holds, its copies, and the path that it follows.

use glam::DAffine3;
use turnery_core::{
    facade::{Facade, FacadeMut},
    math::{Glam, Rotation, Upright},
    scene::{Object, ObjectId, Scene},
    studio::normalization,
};
use turnery_format::model::Model;

use super::{
    dragging::DRAGGING,
    explaining::EXPLAINING,
    material::{BaseMaterial, MATERIAL, ParamsCache, model_root},
    matrix::MATRIX,
    model::{MODEL, up_of},
    path::{ALONG, spline},
    placement::PLACEMENT,
    scalars::SCALARS,
    shapes::SHAPES,
};
use crate::scene_file::{
    binding::Resource,
    budget::{model_price, object_price},
    compile::Context,
    entry::Entry,
    form::Form,
    key::{Key, Kind::*, key, truth, vector},
    loading::Loading,
    node::Node,
    section::Section,
};

pub(in crate::scene_file) static OBJECT: Section = Section {
    selector: "shape",
    variants: SHAPES,
    ..Section::new(
        "object",
        "Each table is a shape, a model, a part, or with none of those a group.",
        &[CONTENT, MODEL, PLACEMENT, MATERIAL, SCALARS, DRAGGING, EXPLAINING],
    )
};

/// The most copies of one object.
const MAX_COPIES: f64 = 1e6;

const CONTENT: &[Key] = &[
    key("shape", Variant, "", "The object is this shape, and takes that shape's keys."),
    key("model", Text("a file"), "", "The object shows this model file.").without(&["shape"]),
    key("normalize", Bool, "false", "The model is centred, and scaled so that its longest side is 1.").with("model"),
    key(
        "animation",
        Whole,
        "",
        "Only the animation with this name, or this number from 0, plays. A choice can set it: by its options, if \
         they are such names, or else by number.",
    )
    .not_negative()
    .with("model"),
    key("scene", Text("a file"), "", "The object is a part: it shows the objects of this other scene file.")
        .without(&["shape", "model"]),
    key("set", Settings, "", "The part's values and widgets with these names follow these expressions.").with("scene"),
    key("count", Whole, "", "There are this many copies. Their other keys can read the index `i`, and `count`.")
        .within(0.0, MAX_COPIES),
    key("follow", Text("a path's name"), "", "The object rides this path, upright and with its +Z forward.")
        .without(&["position", "rotation", "facing"]),
    ALONG,
    key("facing", Vector, "", "The object turns its +Z to this direction, and stays upright.").without(&["rotation"]),
    MATRIX,
];

/// What an object, or each of its copies, is given before any binding runs.
struct Contents {
    model: Option<Model>,
    material: BaseMaterial,
}

impl Contents {
    fn put_in(&self, scene: &mut Scene, id: ObjectId, cache: &mut ParamsCache) {
        if let Some(model) = &self.model {
            // Its root is then moved to its origin, or so as to centre it, with no loss of precision either way.
            let root = model.data().instantiate(scene, DAffine3::from_translation(-model.data().origin));
            scene.reparent(root, Some(id)).expect("a new model is nobody's ancestor");
        }
        self.material.apply(scene, id, self.model.is_some(), cache);
    }
}

impl Loading<'_> {
    pub(in crate::scene_file) fn fill_object(&mut self, entry: &Entry, node: Node) {
        let model = self.model(entry).and_then(|model| self.choose_animation(entry, node, model));
        let contents = Contents { model: model.clone(), material: self.base_material(entry) };
        match &model {
            _ if node.holds_copies => self.bind_count(entry, node, contents),
            Some(model) => {
                self.charge(entry, model_price(model.data()));
                self.deferred.push(Box::new(move |scene| contents.put_in(scene, node.id, &mut ParamsCache::default())));
            }
            None => contents.put_in(&mut self.scene, node.id, &mut ParamsCache::default()),
        }
        self.bind_normalize(entry, node, model);
        self.bind_shape(entry, node);
        self.bind_clock(entry, node);
        self.bind_scalars(entry, node);
        self.bind_mapping(entry, node);
        self.bind_paint(entry, node);
        self.bind_matrix(entry, node);
        self.bind_facing(entry, node);
        self.bind_follow(entry, node);
        self.bind_dragging(entry, node);
        self.bind_explaining(entry, node);
        self.note_bodies(entry, node);
    }

    fn model(&mut self, entry: &Entry) -> Option<Model> {
        let (name, place) = entry.text("model")?;
        let path = entry.home.path_of(name);
        let is_new = !self.models.contains_key(&path);
        let model = self.models.entry(path).or_insert_with_key(|path| self.assets.model(path)).clone();
        let model = self.asset(model, place)?;
        if is_new {
            self.scene.data_mut().session.warnings.extend_from_slice(&model.data().warnings);
        }
        Some(model)
    }

    /// The model of a table that has been filled, if it could be read.
    pub(super) fn loaded_model(&self, entry: &Entry) -> Option<Model> {
        self.models.get(&entry.home.path_of(entry.text("model")?.0))?.clone().ok()
    }

    fn bind_count(&mut self, entry: &Entry, node: Node, contents: Contents) {
        let (form, name) = (self.form(entry, &["count"], Context::default()), entry.name.to_owned());
        let shelf = self.note_counted_part(entry, node);
        let each = object_price(&name) + contents.model.as_ref().map_or(0, |model| model_price(model.data()));
        let wanted = move |scene: &Scene, form: &mut Form| {
            let count = form.run(0).filter(|_| scene.get(node.id).is_some());
            count.map_or(node.count(scene), |count| count.all[0] as usize)
        };
        let price = move |scene: &Scene, form: &mut Form| each * wanted(scene, form) as u64;
        self.bind_priced(form, &[Resource::Copies(node.id)], price, move |scene, form| {
            let (had, wanted) = (node.count(scene), wanted(scene, form));
            for index in (wanted..had).rev() {
                let copy = node.instance(scene, index);
                if let Some((shelf, &built)) = shelf.zip(scene[copy].children().first()) {
                    _ = scene.reparent(built, Some(shelf));
                }
                scene.remove(copy);
            }
            let mut cache = ParamsCache::default();
            for index in had..wanted {
                let copy = scene.add_child(node.id, Object::group()).set_name(format!("{name}[{index}]")).id();
                contents.put_in(scene, copy, &mut cache);
            }
        });
    }

    fn bind_normalize(&mut self, entry: &Entry, node: Node, model: Option<Model>) {
        let form = entry.has("model").then(|| self.form(entry, &["normalize"], node.context())).flatten();
        let Some(model) = model else { return };
        let (bounds, origin) = (model.data().bounds, model.data().origin);
        let normalized = normalization(bounds, origin);
        let turn =
            up_of(entry, &model).map(|up| self.scene.data().look.upright.matrix() * Upright(up).matrix().transpose());
        let turn = turn.unwrap_or_default();
        self.bind(form, &[], move |scene, form| {
            node.each(scene, form, |scene, id, numbers| {
                let (position, scale) = if truth(numbers.all) { normalized } else { (origin, 1.0) };
                if let Some(root) = model_root(scene, id) {
                    scene[root].set_position(turn * position.as_vec3()).set_scaling([scale as f32; 3]);
                    scene[root].set_rotation(Rotation::from_glam(glam::Quat::from_mat3(&turn)));
                }
            });
        });
    }

    fn bind_facing(&mut self, entry: &Entry, node: Node) {
        let form = entry.has("facing").then(|| self.form(entry, &["facing"], node.context())).flatten();
        self.bind(form, &[Resource::Pose(node.id)], move |scene, form| {
            let up = scene.data().look.upright.axis();
            node.each(scene, form, |scene, id, ahead| {
                _ = scene[id].set_rotation(Rotation::facing(vector(ahead.all), up))
            });
        });
    }

    fn bind_follow(&mut self, entry: &Entry, node: Node) {
        let Some(path) = self.path_named(entry, "follow") else { return };
        let form = self.form(entry, &["along"], Context { path: Some(path), ..node.context() });
        self.bind(form, &[Resource::Position(node.id), Resource::Pose(node.id)], move |scene, form| {
            let Some(path) = spline(scene, path) else { return };
            let up = scene.data().look.upright.axis();
            node.each(scene, form, |scene, id, along| {
                let (point, ahead) = (path.data().sample(along.all[0]).0, path.data().direction(along.all[0]));
                scene[id].set_position(point.as_vec3()).set_rotation(Rotation::facing(ahead.as_vec3(), up));
            });
        });
    }
}
