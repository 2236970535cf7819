//! What runs a scene file once it is loaded.

use turnery_core::{
    facade::FacadeMut,
    scene::{Driver, Scene},
};

use super::{
    binding::Binding,
    form::{Fault, Form},
    simulation::Simulation,
};

pub(super) struct FileDriver {
    /// Each comes after those that it needs.
    pub bindings: Vec<Binding>,
    pub simulation: Simulation,
}

impl FileDriver {
    /// The faults that have not yet been told.
    pub fn take_faults(&mut self) -> Vec<Fault> {
        let forms = self.bindings.iter_mut().map(|binding| &mut binding.form).chain(self.simulation.forms_mut());
        forms.filter_map(Form::take_fault).collect()
    }
}

impl Driver for FileDriver {
    fn update(&mut self, scene: &mut Scene, elapsed: f64) {
        self.simulation.advance(scene, elapsed, &mut self.bindings);
        self.bindings.iter_mut().for_each(|binding| binding.update(scene));
        for fault in self.take_faults() {
            scene.data_mut().session.warn(fault.problem.error());
        }
    }

    fn is_animating(&self, _scene: &Scene) -> bool {
        self.simulation.is_moving() || self.bindings.iter().any(|binding| binding.form.program.varies_with_time())
    }
}
