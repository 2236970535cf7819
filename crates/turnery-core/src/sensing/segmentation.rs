//! Numbering the objects that a sensor can tell apart.

use rustc_hash::FxHashMap;

use crate::{
    facade::Facade,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
};

/// Hidden objects are numbered too, so that showing one changes no other's number.
pub(super) struct Segmentation {
    /// The first is empty, and stands for nothing.
    pub names: Vec<String>,
    numbers: FxHashMap<ObjectId, u32>,
}

impl Segmentation {
    pub fn of(graph: &Graph) -> Self {
        let (mut names, mut numbers, mut owners) = (vec![String::new()], FxHashMap::default(), FxHashMap::default());
        let has_shape = |object: &&Object| object.mesh().is_some() || object.pick_proxy().is_some();
        let is_content = |object: &&Object| {
            let mut lineage = graph.lineage(object.id()).map(Object::data);
            lineage.all(|it| !it.furniture && !it.is_control && it.layer == Layer::World)
        };
        for object in graph.objects().filter(has_shape).filter(is_content) {
            let owner = owner_of(graph, object);
            let number = *owners.entry(owner.id()).or_insert_with(|| {
                names.push(owner.name().to_owned());
                names.len() as u32 - 1
            });
            numbers.insert(object.id(), number);
        }
        Self { names, numbers }
    }

    pub fn number(&self, object: ObjectId) -> u32 {
        self.numbers.get(&object).copied().unwrap_or(0)
    }
}

/// A model that is put in a named object counts as that object. Anything else goes by the nearest name.
fn owner_of<'a>(graph: &'a Graph, object: &'a Object) -> &'a Object {
    let is_named = |object: &&Object| !object.name().is_empty();
    let holder = graph.lineage(object.id()).skip_while(|it| !it.data().is_model).skip(1).find(is_named);
    holder.or_else(|| graph.lineage(object.id()).find(is_named)).unwrap_or(object)
}
