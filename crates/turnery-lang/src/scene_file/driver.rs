//! What runs a scene file once it is loaded.

use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Driver, Scene},
};
use turnery_format::recorded_assets::PackedAssets;

use super::{
    binding::{Binding, Resource, Writers},
    form::Form,
    loading::{Loading, Paused},
    origin::Origin,
    simulation::Simulation,
};

pub(super) struct FileDriver {
    /// Each comes after those that it needs.
    pub bindings: Vec<Binding>,
    pub simulation: Simulation,
    /// If it has parts with a `count`.
    pub paused: Option<Paused>,
    /// The bindings that trails and histories need, and how many bindings and trails there were then.
    pub glimpsed: Option<([usize; 2], Vec<usize>)>,
}

impl FileDriver {
    /// Makes the copies of parts that are wanted now for the first time.
    fn copy_parts(&mut self, scene: &mut Scene) {
        let Some(paused) = self.paused.take_if(|paused| paused.parts.lacks_copies(scene)) else { return };
        let Some(Ok(origin)) = scene.data_mut().origin.take().map(|origin| origin.downcast::<Origin>()) else { return };
        // The first copy of each part was made at the start, so every asset is at hand.
        let no_assets = PackedAssets::default();
        let mut loading = Loading::resume(paused, std::mem::take(scene), *origin, &no_assets);
        (loading.settled, loading.bindings) = (self.bindings.len(), std::mem::take(&mut self.bindings));
        loading.simulation = std::mem::take(&mut self.simulation);
        while loading.problems.is_empty() && loading.copy_parts() {}
        loading.warnings.append(&mut loading.problems);
        loading.start_simulation();
        let paused;
        (*scene, self.bindings, self.simulation, paused) = loading.pause();
        self.paused = Some(paused);
    }
}

impl Driver for FileDriver {
    fn update(&mut self, scene: &mut Scene, elapsed: f64) {
        self.simulation.advance(scene, elapsed, &mut self.bindings);
        self.bindings.iter_mut().for_each(|binding| binding.update(scene));
        if self.paused.as_ref().is_some_and(|paused| paused.parts.seat_copies(scene)) {
            self.bindings.iter_mut().for_each(|binding| binding.update(scene));
        }
        self.copy_parts(scene);
        let forms = self.bindings.iter_mut().map(|binding| &mut binding.form).chain(self.simulation.forms_mut());
        for fault in forms.filter_map(Form::take_fault) {
            scene.data_mut().session.warn(fault.problem.error());
        }
    }

    fn glimpse(&mut self, scene: &mut Scene, elapsed: f64) {
        self.simulation.advance(scene, elapsed, &mut self.bindings);
        let (data, bindings) = (scene.data(), &mut self.bindings);
        let counts = [bindings.len(), data.figures.trails().len()];
        self.glimpsed.take_if(|(known, _)| *known != counts);
        let (_, needed) = self.glimpsed.get_or_insert_with(|| {
            let followed = data.figures.trails().flat_map(|(object, _)| data.graph.lineage(object)).map(|it| it.id());
            let resources =
                followed.flat_map(|id| [Resource::Position(id), Resource::Pose(id)]).chain([Resource::History]);
            let writers = Writers::new(bindings);
            (counts, writers.with_needs(writers.of(resources), bindings, scene))
        });
        needed.iter().for_each(|&index| bindings[index].update(scene));
    }

    fn is_animating(&self, _scene: &Scene) -> bool {
        self.simulation.is_moving() || self.bindings.iter().any(|binding| binding.form.program.varies_with_time())
    }
}
