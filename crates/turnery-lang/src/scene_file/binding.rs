//! Keeps a scene in step with its file's expressions.

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::Facade,
    scene::{ObjectId, Scene, ValueId},
};

use super::{
    budget::Account,
    form::{Fault, Form},
};
use crate::{diagnostic::Problem, expr::Input};

/// Something that one binding sets and another may read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Resource {
    Value(ValueId),
    Curve(usize),
    Eye,
    Target,
    Position(ObjectId),
    /// An object's rotation or scale, which move its children.
    Pose(ObjectId),
    Copies(ObjectId),
    /// The numbers of any plot that shows a history.
    History,
}

pub(super) type Apply = Box<dyn FnMut(&mut Scene, &mut Form) + Send + Sync>;

/// The bytes that applying a form would leave in the scene.
pub(super) type Price = Box<dyn Fn(&Scene, &mut Form) -> u64 + Send + Sync>;

/// A form, and what is done with it whenever its numbers change. What does not change is never written again, and so
/// does not undo an orbit or a drag.
pub(super) struct Binding {
    pub form: Form,
    pub writes: Vec<Resource>,
    pub apply: Apply,
    /// If it makes objects or meshes.
    pub expense: Option<Expense>,
    /// Whether it gives a value its start, and so does nothing once the clock runs.
    pub is_start: bool,
}

/// What a binding is charged before it is applied.
pub(super) struct Expense {
    pub price: Price,
    pub account: Account,
    pub was_refused: bool,
}

impl Binding {
    pub fn update(&mut self, scene: &mut Scene) {
        if !self.form.refresh(scene) {
            return;
        }
        match self.charge(scene) {
            Ok(()) => (self.apply)(scene, &mut self.form),
            Err(problem) => {
                if self.expense.as_mut().is_some_and(|expense| !std::mem::replace(&mut expense.was_refused, true)) {
                    self.form.report(Fault { problem, is_fatal: true });
                }
            }
        }
    }

    /// Charges the budget for the form's numbers as they are now, in place of what it was charged before.
    pub fn charge(&mut self, scene: &Scene) -> Result<(), Problem> {
        let Some(Expense { price, account, .. }) = &mut self.expense else { return Ok(()) };
        let bytes = price(scene, &mut self.form);
        account.hold(bytes).map_err(|shortfall| shortfall.problem(&self.form.table, &self.form.table_place))
    }
}

/// Which bindings set each resource.
pub(super) struct Writers(FxHashMap<Resource, Vec<usize>>);

impl Writers {
    pub fn new(bindings: &[Binding]) -> Self {
        let mut writers: FxHashMap<Resource, Vec<usize>> = FxHashMap::default();
        for (index, binding) in bindings.iter().enumerate() {
            binding.writes.iter().for_each(|&resource| writers.entry(resource).or_default().push(index));
        }
        Self(writers)
    }

    /// The bindings that must run before a form does.
    pub fn needed_by(&self, form: &Form, scene: &Scene) -> Vec<usize> {
        let mut reads: Vec<_> = form.program.curves().map(Resource::Curve).collect();
        for input in form.program.inputs() {
            match *input {
                Input::Value(id) => reads.push(Resource::Value(id)),
                Input::Eye => reads.push(Resource::Eye),
                Input::Target => reads.push(Resource::Target),
                Input::Count(id) => reads.push(Resource::Copies(id)),
                Input::Angle(id) => reads.push(Resource::Pose(id)),
                Input::Position(id) | Input::Matrix(id) => {
                    let ancestors = scene.data().graph.lineage(id).skip(1).map(|ancestor| ancestor.id());
                    reads.push(Resource::Position(id));
                    reads.extend(matches!(input, Input::Matrix(_)).then_some(Resource::Pose(id)));
                    reads.extend(ancestors.flat_map(|id| [Resource::Position(id), Resource::Pose(id)]));
                }
                _ => {}
            }
        }
        self.of(reads)
    }

    pub fn of(&self, resources: impl IntoIterator<Item = Resource>) -> Vec<usize> {
        resources.into_iter().filter_map(|resource| self.0.get(&resource)).flatten().copied().collect()
    }

    /// Some bindings and all that they need, in order, but for those that only give a start.
    pub fn with_needs(&self, mut pending: Vec<usize>, bindings: &[Binding], scene: &Scene) -> Vec<usize> {
        let mut is_needed = vec![false; bindings.len()];
        while let Some(index) = pending.pop() {
            let binding = &bindings[index];
            if !binding.is_start && !std::mem::replace(&mut is_needed[index], true) {
                pending.extend(self.needed_by(&binding.form, scene));
            }
        }
        (0..bindings.len()).filter(|&index| is_needed[index]).collect()
    }
}
