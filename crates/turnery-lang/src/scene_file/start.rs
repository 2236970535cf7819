//! Ends the loading of a scene: prices it, runs its bindings once, and hands it those that can change.

use rustc_hash::FxHashMap;
use turnery_core::{facade::FacadeMut, scene::Scene};

use super::{
    binding::{Binding, Resource, Writers},
    driver::FileDriver,
    loading::Loading,
    order,
    simulation::Simulation,
};
use crate::{
    diagnostic::{MAX_PROBLEMS, Problem},
    expr::Input,
};

impl Loading<'_> {
    pub(super) fn start(self) -> Result<Scene, Vec<Problem>> {
        let Self { mut scene, origin, mut bindings, simulation, mut problems, mut warnings, .. } = self;
        let writers = Writers::new(&bindings);
        let needs: Vec<_> = bindings.iter().map(|binding| writers.needed_by(&binding.form, &scene)).collect();
        let order = order::sort(&needs, "depends on", |index| bindings[index].form.label(""), &mut problems);
        if !problems.is_empty() {
            return Err(problems);
        }
        price(&mut scene, &mut bindings, &needs, &order).map_err(|problem| vec![problem])?;
        self.deferred.into_iter().for_each(|make| make(&mut scene));
        self.shared_shapes.into_values().for_each(|shared| shared.build(&mut scene));

        let mut unsorted: Vec<_> = bindings.into_iter().map(Some).collect();
        let bindings = order.into_iter().filter_map(|index| unsorted[index].take()).collect();
        let mut driver = FileDriver { bindings, simulation };
        driver.bindings.iter_mut().for_each(|binding| binding.update(&mut scene));
        for fault in driver.take_faults() {
            if fault.is_fatal { &mut problems } else { &mut warnings }.push(fault.problem);
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        driver.bindings.retain(|binding| !binding.form.is_constant());
        driver.simulation.start(&mut scene, &mut driver.bindings);
        warnings.extend(driver.take_faults().into_iter().map(|fault| fault.problem));
        let data = scene.data_mut();
        for warning in warnings.into_iter().take(MAX_PROBLEMS) {
            data.session.warn(warning.error());
        }
        let Simulation { rates, triggers, .. } = &driver.simulation;
        data.self_changing = rates.iter().map(|rate| rate.value).chain(triggers.iter().map(|it| it.value)).collect();
        // Whatever else drives the scene, such as a model's animation, goes by what the bindings set.
        data.drivers.insert(0, Box::new(driver));
        data.origin = Some(Box::new(origin));
        Ok(scene)
    }
}

/// Charges the budget for every copy and mesh before any is made, running only the bindings that their prices read.
fn price(scene: &mut Scene, bindings: &mut [Binding], needs: &[Vec<usize>], order: &[usize]) -> Result<(), Problem> {
    let mut is_needed: Vec<_> = bindings.iter().map(|binding| binding.expense.is_some()).collect();
    for &index in order.iter().rev() {
        if is_needed[index] {
            needs[index].iter().for_each(|&need| is_needed[need] = true);
        }
    }
    // How many copies each holder will have.
    let mut counts = FxHashMap::default();
    for &index in order.iter().filter(|&&index| is_needed[index]) {
        let binding = &mut bindings[index];
        if binding.expense.is_none() {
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
