//! A scene that is being built. The modules of [`tables`](super::tables) each add one kind of table to it.

use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    error::Result,
    scene::{ObjectId, Scene},
    texture::Texture,
};
use turnery_format::{assets::Assets, model::Model};

use super::{
    binding::{Binding, Expense, Resource},
    budget::Budget,
    entry::Entry,
    form::Form,
    origin::Origin,
    section::Shape,
    simulation::Simulation,
};
use crate::{diagnostic::Problem, expr::Names, source::Place};

pub(super) struct Loading<'a> {
    pub assets: &'a dyn Assets,
    pub scene: Scene,
    pub origin: Origin,
    pub names: Names,
    /// The objects that hold copies.
    pub holders: FxHashSet<ObjectId>,
    pub models: FxHashMap<String, Result<Model>>,
    pub textures: FxHashMap<String, Result<Texture>>,
    /// Shapes that never change, by name and the bits of their numbers.
    pub shared_shapes: FxHashMap<(&'static str, Vec<u64>), SharedShape>,
    /// What has been charged for, but is made only once the whole scene is known to be within the budget.
    pub deferred: Vec<Deferred>,
    pub bindings: Vec<Binding>,
    pub simulation: Simulation,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    budget: Budget,
    is_over_budget: bool,
}

pub(super) type Deferred = Box<dyn FnOnce(&mut Scene)>;

/// One mesh, for objects whose shapes are equal, so that they are drawn together.
pub(super) struct SharedShape {
    pub shape: Shape,
    pub form: Form,
    pub objects: Vec<ObjectId>,
}

impl<'a> Loading<'a> {
    pub fn new(origin: Origin, assets: &'a dyn Assets, budget: Budget, problems: Vec<Problem>) -> Self {
        Self {
            assets,
            scene: Scene::new(),
            origin,
            names: Names::default(),
            holders: FxHashSet::default(),
            models: FxHashMap::default(),
            textures: FxHashMap::default(),
            shared_shapes: FxHashMap::default(),
            deferred: Vec::new(),
            bindings: Vec::new(),
            simulation: Simulation::default(),
            problems,
            warnings: Vec::new(),
            budget,
            is_over_budget: false,
        }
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
