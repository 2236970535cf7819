//! An object's `scalars`, and the keys that say how those show.

use glam::{Affine3A, DAffine3};
use turnery_core::{
    color::Colormap,
    error::Result,
    facade::{Facade, FacadeMut},
    graph::ColorBy,
    mesh::Mesh,
    scene::{ObjectId, Scene},
};

use super::material::model_root;
use crate::{
    diagnostic::{Problem, one_of},
    scene_file::{
        entry::Entry,
        form::Numbers,
        key::{Key, Kind::*, key},
        loading::Loading,
        node::Node,
    },
};

/// What the numbers that a scene file gives are called on a mesh.
const NAME: &str = "scalars";

pub(super) const SCALARS: &[Key] = &[
    key(
        NAME,
        Numbers,
        "",
        "Colours show these: a number for each vertex, an expression of its `x`, `y` and `z`, or the name of a \
         property of the model.",
    )
    .of(&["x", "y", "z"])
    .or_array()
    .without(&["tint", "colors", "color", "texture", "paint", "scene"]),
    key("colormap", Word(Colormap::NAMES), "viridis", "The colours are this map's.").with(NAME),
    key("range", Pair, "", "These numbers are at the map's ends. The default is the least and the greatest.")
        .with(NAME),
    key(
        "legend",
        Text("a title, or `\"\"` for no legend"),
        "",
        "The legend has this title, or else the object's name.",
    )
    .with(NAME),
];

/// A mesh with the numbers of a form that has the key. `place` takes a vertex to where the expression reads it.
pub(super) fn with_scalars(mesh: Mesh, numbers: Numbers, place: Affine3A) -> Result<Mesh> {
    let values: Vec<f32> = match numbers.of(NAME) {
        [] => return Ok(mesh),
        [_] if numbers.array(NAME).is_none() => {
            let mut function = numbers.function::<1>(NAME);
            let at = |&position: &[f32; 3]| {
                function.run(&place.transform_point3(position.into()).as_dvec3().to_array())[0].value
            };
            mesh.positions().iter().map(at).map(|value| value as f32).collect()
        }
        listed => listed.iter().map(|&value| value as f32).collect(),
    };
    mesh.with_scalars(NAME, values)
}

fn give_to_model(scene: &mut Scene, root: ObjectId, numbers: Numbers) -> Result<()> {
    let from_world = scene.data().graph.world_matrix(root).inverse();
    for id in scene.data().graph.family(root) {
        if let Some(mesh) = scene[id].mesh().cloned() {
            let mesh = with_scalars(mesh, numbers, from_world * scene.data().graph.world_matrix(id))?;
            scene[id].set_mesh(mesh);
        }
    }
    Ok(())
}

impl Loading<'_> {
    /// A shape gets its numbers where its mesh is made.
    pub(super) fn bind_scalars(&mut self, entry: &Entry, node: Node) {
        let Some(item) = entry.item(NAME) else { return };
        let model = self.loaded_model(entry);
        let meshes = model.iter().flat_map(|model| &model.data().nodes).filter_map(|node| node.mesh.as_ref());
        let known: Vec<_> = meshes.flat_map(|mesh| mesh.scalars()).map(|(name, _)| name.to_owned()).collect();
        let axes = ["x", "y", "z"].into_iter().filter(|_| model.is_some());
        let property =
            item.as_text().filter(|&text| known.iter().map(String::as_str).chain(axes.clone()).any(|it| it == text));
        if entry.variant.is_none() && !entry.has("model") {
            return self
                .problems
                .push(Problem::new(item.place.clone(), "`scalars` means nothing without a `shape` or a `model`"));
        }
        if model.is_some() && property.is_none() {
            let reported = self.problems.len();
            let form = self.form(entry, &[NAME], node.context());
            if let (Some(problem), false) = (self.problems.get_mut(reported), known.is_empty()) {
                *problem = problem
                    .clone()
                    .help(format!("the model's properties are {}", one_of(known.iter().map(String::as_str))));
            }
            self.bind(form, &[], move |scene, form| {
                let mut outcome = Ok(());
                node.each(scene, form, |scene, id, numbers| {
                    outcome = model_root(scene, id).map_or(Ok(()), |root| give_to_model(scene, root, numbers));
                });
                if let Err(error) = outcome {
                    form.refuse(NAME, error.kind(), &format!("does not fit the model: {error}"));
                }
            });
        }
        let title = entry.text("legend").map_or(property.unwrap_or(entry.name), |(title, _)| title);
        let by = ColorBy::new(property.unwrap_or(NAME)).legend(Some(title).filter(|title| !title.is_empty()));
        let (form, origin) =
            (self.form(entry, &["colormap", "range"], node.context()), model.map(|it| it.data().origin));
        self.bind(form, &[], move |scene, form| {
            let Some(numbers) = form.run(0).filter(|_| node.count(scene) > 0) else { return };
            let by = by.clone().colormap(Colormap::ALL[numbers.of("colormap")[0] as usize]);
            let by = numbers.given("range").into_iter().fold(by, |by, ends| by.range(ends[0]..=ends[1]));
            let root = |index| {
                let id = node.instance(scene, index);
                let root = origin.and_then(|_| model_root(scene, id)).unwrap_or(id);
                (root, DAffine3::from_translation(origin.unwrap_or_default()))
            };
            let roots: Vec<_> = (0..node.count(scene)).map(root).collect();
            scene.data_mut().graph.set_coloring(&roots, Some(by));
        });
    }
}
