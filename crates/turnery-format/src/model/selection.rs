//! Choosing among the parts of models by their names.

use std::sync::Arc;

use glam::DAffine3;
use rustc_hash::FxHashSet;
use turnery_core::{
    error::Error,
    facade::Facade,
    graph::Graph,
    scene::{ObjectId, Scene},
};

use super::ModelData;

/// Patterns for the parts to leave out.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Selection {
    /// These are left out.
    pub hide: Vec<String>,
    /// Unless it is empty, so are all but these.
    pub only: Vec<String>,
}

impl Selection {
    /// Whether it leaves all in.
    pub fn is_empty(&self) -> bool {
        self.hide.is_empty() && self.only.is_empty()
    }

    /// The objects under `roots` whose meshes are to be left out, and a warning for each pattern that matches nothing.
    pub fn left_out(&self, graph: &Graph, roots: &[ObjectId]) -> (FxHashSet<ObjectId>, Vec<Error>) {
        let mut warnings = Vec::new();
        let [hidden, kept] = [&self.hide, &self.only].map(|patterns| {
            let found =
                patterns.iter().filter_map(|it| graph.find_parts(roots, it).map_err(|error| warnings.push(error)).ok());
            found.flatten().collect::<FxHashSet<_>>()
        });
        let all = graph.parts(roots).into_iter().flat_map(|part| part.members);
        (all.filter(|id| hidden.contains(id) || !(self.only.is_empty() || kept.contains(id))).collect(), warnings)
    }

    /// Takes the meshes out of the models themselves, so that a page does not carry them.
    pub fn apply(&self, models: &mut [ModelData]) -> Vec<Error> {
        let mut scene = Scene::new();
        let added: Vec<_> = models.iter().map(|model| model.add_objects(&mut scene, DAffine3::IDENTITY)).collect();
        let (left_out, warnings) = self.left_out(&scene.data().graph, &Vec::from_iter(added.iter().map(|it| it.0)));
        for (model, (_, objects)) in models.iter_mut().zip(added) {
            for (node, _) in model.nodes.iter_mut().zip(&objects).filter(|(_, object)| left_out.contains(object)) {
                (node.mesh, node.material) = Default::default();
            }
            Arc::make_mut(&mut model.rig).deformers.retain(|deformer| !left_out.contains(&objects[deformer.node]));
            model.bounds = model.measure();
        }
        warnings
    }
}
