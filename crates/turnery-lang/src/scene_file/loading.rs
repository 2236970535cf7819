//! A scene that is being built. The modules of [`tables`](super::tables) each add one kind of table to it.

use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    error::Result,
    facade::FacadeMut,
    scene::{ObjectId, Scene},
    texture::Texture,
};
use turnery_format::{assets::Assets, model::Model};

use super::{
    array_file::SharedArray,
    binding::{Binding, Expense, Resource},
    budget::Budget,
    entry::Entry,
    form::Form,
    origin::Origin,
    part_copies::Parts,
    section::Shape,
    simulation::Simulation,
};
use crate::{
    diagnostic::{MAX_PROBLEMS, Problem},
    expr::Names,
    source::Place,
};

pub(super) struct Loading<'a> {
    pub assets: &'a dyn Assets,
    pub scene: Scene,
    pub origin: Origin,
    pub names: Names,
    /// The objects that hold copies.
    pub holders: FxHashSet<ObjectId>,
    pub models: FxHashMap<String, Result<Model>>,
    pub textures: FxHashMap<String, Result<Texture>>,
    pub arrays: FxHashMap<String, Result<SharedArray>>,
    pub parts: Parts,
    /// Shapes that never change, by name and the bits of their numbers.
    pub shared_shapes: FxHashMap<(&'static str, Vec<u64>), SharedShape>,
    /// What has been charged for, but is made only once the whole scene is known to be within the budget.
    pub deferred: Vec<Deferred>,
    pub bindings: Vec<Binding>,
    /// How many of them, which come first, are in order and have run.
    pub settled: usize,
    pub simulation: Simulation,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    budget: Budget,
    is_over_budget: bool,
}

/// What is kept of a loading, so that more copies of a part can be made as the scene runs.
pub(super) struct Paused {
    names: Names,
    holders: FxHashSet<ObjectId>,
    models: FxHashMap<String, Result<Model>>,
    textures: FxHashMap<String, Result<Texture>>,
    arrays: FxHashMap<String, Result<SharedArray>>,
    pub parts: Parts,
    budget: Budget,
}

pub(super) type Deferred = Box<dyn FnOnce(&mut Scene)>;

/// One mesh, for objects whose shapes are equal, so that they are drawn together.
pub(super) struct SharedShape {
    pub shape: Shape,
    pub form: Form,
    pub objects: Vec<ObjectId>,
}

impl<'a> Loading<'a> {
    pub fn new(scene: Scene, origin: Origin, assets: &'a dyn Assets, budget: Budget) -> Self {
        Self {
            assets,
            scene,
            parts: Parts::default(),
            settled: 0,
            origin,
            names: Names::default(),
            holders: FxHashSet::default(),
            models: FxHashMap::default(),
            textures: FxHashMap::default(),
            arrays: FxHashMap::default(),
            shared_shapes: FxHashMap::default(),
            deferred: Vec::new(),
            bindings: Vec::new(),
            simulation: Simulation::default(),
            problems: Vec::new(),
            warnings: Vec::new(),
            budget,
            is_over_budget: false,
        }
    }

    /// Goes on where a loading was paused.
    pub fn resume(paused: Paused, scene: Scene, origin: Origin, assets: &'a dyn Assets) -> Self {
        let Paused { names, holders, models, textures, arrays, parts, budget } = paused;
        Self { names, holders, models, textures, arrays, parts, ..Self::new(scene, origin, assets, budget) }
    }

    /// Gives the scene, with its origin and its warnings, and what runs it.
    pub fn pause(self) -> (Scene, Vec<Binding>, Simulation, Paused) {
        let Self { mut scene, origin, names, holders, models, textures, arrays, parts, budget, mut warnings, .. } =
            self;
        // The copies of a part all have the same warnings.
        let mut seen = FxHashSet::default();
        warnings.retain(|it| seen.insert((it.place.source().name.clone(), it.place.span(), it.help.clone())));
        let data = scene.data_mut();
        warnings.iter().take(MAX_PROBLEMS).for_each(|warning| data.session.warn(warning.error()));
        data.origin = Some(Box::new(origin));
        (scene, self.bindings, self.simulation, Paused { names, holders, models, textures, arrays, parts, budget })
    }

    /// Adds a binding, unless its form was refused.
    pub fn bind(
        &mut self,
        form: Option<Form>,
        writes: &[Resource],
        apply: impl FnMut(&mut Scene, &mut Form) + Send + Sync + 'static,
    ) -> Option<&mut Binding> {
        let (writes, apply) = (writes.to_vec(), Box::new(apply));
        self.bindings.push(Binding { form: form?, writes, apply, expense: None, is_start: false });
        self.bindings.last_mut()
    }

    /// Adds a binding that makes objects or meshes. Each time, it is applied only if the budget has its price.
    pub fn bind_priced(
        &mut self,
        form: Option<Form>,
        writes: &[Resource],
        price: impl Fn(&Scene, &mut Form) -> u64 + Send + Sync + 'static,
        apply: impl FnMut(&mut Scene, &mut Form) + Send + Sync + 'static,
    ) {
        let expense = Expense { price: Box::new(price), account: self.budget.account(), was_refused: false };
        if let Some(binding) = self.bind(form, writes, apply) {
            binding.expense = Some(expense);
        }
    }

    /// Charges the budget for something that a table makes once. Only the first that is refused is reported.
    pub fn charge(&mut self, entry: &Entry, bytes: u64) {
        if let Err(shortfall) = self.budget.account().hold(bytes)
            && !std::mem::replace(&mut self.is_over_budget, true)
        {
            self.problems.push(shortfall.problem(entry.name, &entry.place));
        }
    }

    /// What was asked of an asset, or else `None`, after reporting why at the key that asked.
    pub fn asset<T>(&mut self, result: Result<T>, place: &Place) -> Option<T> {
        result.map_err(|error| self.problems.extend(Problem::caused_by(place, &error))).ok()
    }
}
