//! Expressions as runs of steps on single numbers.
//!
//! Steps that depend only on the scene run once, when an input changes. Only the rest run for each copy or vertex.

use std::sync::Arc;

use glam::DVec3;
use turnery_core::{
    facade::Facade,
    scene::{Curve, Scene, Value},
};

use super::{
    graph::{Action, Graph, Register, Step},
    input::Input,
    limits::{Fuel, MAX_KEY_WORK, MAX_SUM_WORK, MAX_TERMS},
    list,
    types::numbers,
};

/// The curves and lists that a program reads, each with its index in the scene, as last seen.
#[derive(Clone, Default)]
pub(super) struct Tables {
    pub curves: Vec<(usize, Option<Arc<dyn Curve>>)>,
    pub lists: Vec<(usize, Arc<[DVec3]>)>,
}

impl Tables {
    /// A curve's derivative of some order. A curve knows its slope; higher orders are differences of that.
    #[inline]
    pub fn sample(&self, curve: u32, order: u8, at: f64) -> [f64; 3] {
        const STEP: f64 = 1e-4;
        match (self.curves[curve as usize].1.as_ref().filter(|_| at.is_finite()), order) {
            (None, _) => [f64::NAN; 3],
            (Some(curve), 0) => curve.sample(at),
            (Some(curve), 1) => curve.slope(at),
            _ => {
                let [before, after] = [at - STEP, at + STEP].map(|at| DVec3::from(self.sample(curve, order - 1, at)));
                ((after - before) / (2.0 * STEP)).into()
            }
        }
    }

    #[inline]
    pub fn item(&self, list: u32, index: f64) -> [f64; 3] {
        list::item(&self.lists[list as usize].1, index)
    }

    /// Tells whether any has changed.
    #[inline]
    fn refresh(&mut self, scene: &Scene) -> bool {
        let mut changed = false;
        for (index, seen) in &mut self.curves {
            let curve = &scene.data().curves[*index].curve;
            if curve.as_ref().is_some_and(|curve| !seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, curve))) {
                (*seen, changed) = (curve.clone(), true);
            }
        }
        for (index, seen) in &mut self.lists {
            let items = &list::of(scene, *index).items;
            if !Arc::ptr_eq(seen, items) {
                (*seen, changed) = (items.clone(), true);
            }
        }
        changed
    }
}

/// A list of numbers worked out from a scene and from the locals.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) graph: Graph,
    pub(super) registers: Vec<f64>,
    /// Each input, its first register and its width.
    pub(super) inputs: Vec<(Input, Register, usize)>,
    pub(super) tables: Tables,
    pub(super) shared_steps: Vec<Step>,
    pub(super) local_steps: Vec<Step>,
    pub(super) outputs: Vec<Register>,
    pub(super) results: Vec<f64>,
    /// The shared registers that the results are made from, each with its bits as last seen.
    pub(super) watched: Vec<(Register, u64)>,
    /// Whether it may take much longer than its text is, so that its work must be counted.
    pub(super) is_expanded: bool,
    pub(super) is_stale: bool,
    /// Whether the last refresh passed a limit on work, and whether the last run did.
    pub(super) overworked: [bool; 2],
}

impl Program {
    /// What it reads from the scene, curves and lists apart.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().map(|(input, ..)| input)
    }

    /// The indices of the scene's curves that it reads.
    pub fn curves(&self) -> impl Iterator<Item = usize> {
        self.tables.curves.iter().map(|&(index, _)| index)
    }

    /// Whether it reads nothing from the scene.
    pub fn is_constant(&self) -> bool {
        self.inputs.is_empty() && self.tables.curves.is_empty() && self.tables.lists.is_empty()
    }

    /// Whether any result depends on the local with this index.
    pub fn reads_local(&self, local: usize) -> bool {
        self.outputs.iter().any(|&output| self.graph.reads[output] >> local & 1 == 1)
    }

    /// Reads the scene, and tells whether the results may differ from those of the last time.
    pub fn refresh(&mut self, scene: &Scene) -> bool {
        self.refresh_from(scene, |input| input.read(scene))
    }

    /// Reads the scene as it will be once an object has this many copies. The next refresh counts as a change.
    pub fn foresee(&mut self, scene: &Scene, count: usize) {
        self.refresh_from(scene, |input| match input {
            Input::Count(_) => Value::Number(count as f64),
            _ => input.read(scene),
        });
        self.is_stale = true;
    }

    #[inline]
    fn refresh_from(&mut self, scene: &Scene, read: impl Fn(&Input) -> Value) -> bool {
        let mut differs = std::mem::take(&mut self.is_stale) | self.tables.refresh(scene);
        let mut changed = differs;
        for (input, first, width) in &self.inputs {
            for (register, number) in self.registers[*first..][..*width].iter_mut().zip(&*numbers(&read(input))) {
                changed |= register.to_bits() != number.to_bits();
                *register = *number;
            }
        }
        if changed {
            let has_ended = execute(&self.shared_steps, &self.tables, &mut self.registers, &mut Fuel::full()).is_some();
            let is_overworked = !has_ended || !self.affords(1);
            differs |= std::mem::replace(&mut self.overworked[0], is_overworked) != is_overworked;
            for (register, seen) in &mut self.watched {
                let bits = (self.registers[*register] + 0.0).to_bits();
                differs |= std::mem::replace(seen, bits) != bits;
            }
        }
        differs
    }

    /// The results for the copy with this index, as of the last [`Self::refresh`]. Past a limit on work they are NaN.
    #[inline]
    pub fn run(&mut self, copy: usize) -> &mut [f64] {
        self.registers[0] = copy as f64;
        self.overworked[1] = self.overworked[0]
            || execute(&self.local_steps, &self.tables, &mut self.registers, &mut Fuel::full()).is_none();
        self.results.iter_mut().zip(&self.outputs).for_each(|(result, &output)| *result = self.registers[output]);
        if self.overworked[1] {
            self.results.fill(f64::NAN);
        }
        &mut self.results
    }

    /// What the last [`Self::run`] gave.
    #[inline]
    pub fn results(&self) -> &[f64] {
        &self.results
    }

    /// Whether the last [`Self::run`] was stopped by a limit on work.
    pub fn is_overworked(&self) -> bool {
        self.overworked[1]
    }

    /// How many copies it is for, as of the last [`Self::refresh`].
    pub fn copies(&self) -> f64 {
        let count = self.inputs.iter().find(|(input, ..)| matches!(input, Input::Count(_)));
        count.map_or(1.0, |&(_, count, _)| self.registers[count])
    }

    /// Whether it may be run at this many places on each copy that differs, as of the last [`Self::refresh`].
    #[inline]
    pub fn affords(&self, places: u64) -> bool {
        !self.is_expanded || {
            let copies = if places == 1 || self.reads_local(0) { self.copies() } else { 1.0 };
            let each = self.cost(&self.local_steps, u32::MAX, MAX_TERMS).min(MAX_SUM_WORK as f64);
            each * places as f64 * copies <= MAX_KEY_WORK
        }
    }

    /// How many operations some steps come to. A sum whose count reads any of the bits `unknown` has `most` terms.
    pub(super) fn cost(&self, mut steps: &[Step], unknown: u32, most: usize) -> f64 {
        let mut cost = 0.0;
        while let [step, rest @ ..] = steps {
            (cost, steps) = (cost + 1.0, rest);
            if let Action::Repeat(length) = step.action {
                let (body, count) = (&rest[..length as usize], step.operands[1]);
                let turns = if self.graph.reads[count] & unknown == 0 { self.registers[count] } else { most as f64 };
                cost += turns.max(0.0) * self.cost(body, unknown, most);
                steps = &rest[body.len()..];
            }
        }
        cost
    }
}

/// Gives `None` if a sum is stopped.
#[inline]
pub(super) fn execute(mut steps: &[Step], tables: &Tables, registers: &mut [f64], fuel: &mut Fuel) -> Option<()> {
    while let [step, rest @ ..] = steps {
        steps = rest;
        let [a, b, c] = step.operands;
        let operands = [registers[a], registers[b], registers[c]];
        match step.action {
            Action::Apply(operation) => registers[step.result] = operation.apply(operands),
            Action::Sample { curve, order } => {
                registers[step.result..][..3].copy_from_slice(&tables.sample(curve, order, operands[0]));
            }
            Action::Item(list) => registers[step.result..][..3].copy_from_slice(&tables.item(list, operands[0])),
            // A sum with an undefined end turns once, and is undefined too.
            Action::Sum(_) => registers[step.result] += operands[2] + 0.0 * operands[1],
            Action::Repeat(length) => {
                let body;
                (body, steps) = rest.split_at(length as usize);
                for turn in 0..fuel.turns(operands[1], body.len())? {
                    registers[step.result] = operands[0] + turn as f64;
                    execute(body, tables, registers, fuel)?;
                }
            }
        }
    }
    Some(())
}
