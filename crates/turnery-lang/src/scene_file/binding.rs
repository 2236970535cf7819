//! Keeps a scene in step with its file's expressions.

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Driver, ObjectId, Scene, ValueId},
};

use super::{
    form::{Fault, Form},
    simulation::Simulation,
};
use crate::expr::Input;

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
}

pub(super) type Apply = Box<dyn FnMut(&mut Scene, &mut Form) + Send + Sync>;

/// A form, and what is done with it whenever its numbers change. What does not change is never written again, and so
/// does not undo an orbit or a drag.
pub(super) struct Binding {
    pub form: Form,
    pub writes: Vec<Resource>,
    pub apply: Apply,
}

impl Binding {
    pub fn update(&mut self, scene: &mut Scene) {
        if self.form.program.refresh(scene) {
            (self.apply)(scene, &mut self.form);
        }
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
                Input::Position(id) => {
                    let ancestors = scene.data().lineage(id).skip(1).map(|ancestor| ancestor.id());
                    reads.push(Resource::Position(id));
                    reads.extend(ancestors.flat_map(|id| [Resource::Position(id), Resource::Pose(id)]));
                }
                _ => {}
            }
        }
        reads.iter().filter_map(|resource| self.0.get(resource)).flatten().copied().collect()
    }
}

/// What runs a scene file.
pub(super) struct Bindings {
    /// The file's name and text, for warnings.
    pub file: (String, String),
    /// Each comes after those that it needs.
    pub bindings: Vec<Binding>,
    pub simulation: Simulation,
}

impl Bindings {
    /// The faults that have not yet been told.
    pub fn take_faults(&mut self) -> Vec<Fault> {
        let forms = self.bindings.iter_mut().map(|binding| &mut binding.form).chain(self.simulation.forms_mut());
        forms.filter_map(Form::take_fault).collect()
    }
}

impl Driver for Bindings {
    fn update(&mut self, scene: &mut Scene, elapsed: f64) {
        self.simulation.advance(scene, elapsed, &mut self.bindings);
        self.bindings.iter_mut().for_each(|binding| binding.update(scene));
        for fault in self.take_faults() {
            scene
                .data_mut()
                .session
                .warn(turnery_core::error::Error::new(fault.problem.render(&self.file.0, &self.file.1)));
        }
    }

    fn is_animating(&self, _scene: &Scene) -> bool {
        self.simulation.is_moving() || self.bindings.iter().any(|binding| binding.form.program.varies_with_time())
    }
}
