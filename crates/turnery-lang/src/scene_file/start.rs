//! Ends the loading of a scene: prices it, runs its bindings once, and hands it those that can change.

use rustc_hash::FxHashMap;
use turnery_core::{facade::FacadeMut, scene::Scene};

use super::{
    binding::{Binding, Resource, Writers},
    driver::FileDriver,
    form::Form,
    loading::Loading,
    order,
    simulation::Simulation,
};
use crate::{diagnostic::Problem, expr::Input};

impl Loading<'_> {
    pub(super) fn start(mut self) -> Result<Scene, Vec<Problem>> {
        self.settle();
        while self.problems.is_empty() && self.copy_parts() {}
        if !self.problems.is_empty() {
            return Err(self.problems);
        }
        self.start_simulation();
        let (mut scene, bindings, simulation, paused) = self.pause();
        let paused = paused.parts.has_copies().then_some(paused);
        // Whatever else drives the scene, such as a model's animation, goes by what the bindings set.
        scene.data_mut().drivers.insert(0, Box::new(FileDriver { bindings, simulation, paused, glimpsed: None }));
        Ok(scene)
    }

    /// Puts the bindings in order, prices and makes what is new, and runs them; or else reports why not.
    pub(super) fn settle(&mut self) {
        let Self { scene, bindings, problems, .. } = self;
        let writers = Writers::new(bindings);
        let needs: Vec<_> = bindings.iter().map(|binding| writers.needed_by(&binding.form, scene)).collect();
        let order = order::sort(&needs, "depends on", |index| bindings[index].form.label(""), problems);
        if problems.is_empty() {
            problems.extend(price(scene, bindings, self.settled, &needs, &order).err());
        }
        if !problems.is_empty() {
            return bindings.truncate(self.settled);
        }
        self.deferred.drain(..).for_each(|make| make(scene));
        self.shared_shapes.drain().for_each(|(_, shared)| shared.build(scene));
        note_followers(scene, bindings, &needs, &order);

        let mut unsorted: Vec<_> = bindings.drain(..).map(Some).collect();
        bindings.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
        bindings.iter_mut().for_each(|binding| binding.update(scene));
        for fault in bindings.iter_mut().filter_map(|binding| binding.form.take_fault()) {
            if fault.is_fatal { &mut *problems } else { &mut self.warnings }.push(fault.problem);
        }
        bindings.retain(|binding| !binding.form.is_constant());
        self.settled = bindings.len();
    }

    pub(super) fn start_simulation(&mut self) {
        self.simulation.start(&mut self.scene, &mut self.bindings);
        let forms = self.bindings.iter_mut().map(|binding| &mut binding.form).chain(self.simulation.forms_mut());
        self.warnings.extend(forms.filter_map(Form::take_fault).map(|fault| fault.problem));
        let Simulation { rates, triggers, .. } = &self.simulation;
        self.scene.data_mut().self_changing =
            rates.iter().map(|rate| rate.value).chain(triggers.iter().map(|it| it.value)).collect();
    }
}

/// Tells the pointer which objects are placed by the point under it, by way of values too.
fn note_followers(scene: &mut Scene, bindings: &[Binding], needs: &[Vec<usize>], order: &[usize]) {
    let (mut follows, followers) = (vec![false; bindings.len()], &mut scene.data_mut().session.pointer_ties.followers);
    followers.clear();
    for &index in order {
        let Binding { form, writes, .. } = &bindings[index];
        follows[index] = form.program.inputs().any(|input| *input == Input::PointerPoint)
            || needs[index].iter().any(|&need| follows[need]);
        for written in writes.iter().filter(|_| follows[index]) {
            if let Resource::Position(id) = *written {
                followers.push(id);
            }
        }
    }
}

/// Charges the budget for every copy and mesh from `first` on before any is made, running only the bindings that their
/// prices read.
fn price(
    scene: &mut Scene,
    bindings: &mut [Binding],
    first: usize,
    needs: &[Vec<usize>],
    order: &[usize],
) -> Result<(), Problem> {
    let mut is_needed: Vec<_> =
        (0..bindings.len()).map(|index| index >= first && bindings[index].expense.is_some()).collect();
    for &index in order.iter().rev() {
        if is_needed[index] {
            needs[index].iter().for_each(|&need| is_needed[need] = true);
        }
    }
    // How many copies each holder will have.
    let mut counts = FxHashMap::default();
    for &index in order.iter().filter(|&&index| is_needed[index]) {
        let binding = &mut bindings[index];
        if binding.expense.is_none() || index < first {
            binding.update(scene);
            continue;
        }
        let count = binding.form.program.inputs().find_map(|input| match input {
            Input::Count(holder) => counts.get(holder).copied(),
            _ => None,
        });
        binding.form.program.foresee(scene, count.unwrap_or(0));
        binding.form.lists.iter_mut().for_each(|list| list.foresee(scene));
        binding.charge(scene)?;
        if let [Resource::Copies(holder)] = binding.writes[..] {
            counts.insert(holder, binding.form.run(0).map_or(0, |count| count.all[0] as usize));
        }
    }
    Ok(())
}
