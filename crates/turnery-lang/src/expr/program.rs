//! Expressions as straight runs of steps on single numbers.
//!
//! Steps that depend only on the scene run once, when an input changes. Only the rest run for each copy or vertex.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use turnery_core::{
    facade::Facade,
    scene::{Curve, Scene, Value},
};

use super::{
    input::{Input, Type, numbers},
    operation::Operation,
};

/// The index of one number in a program's working memory.
pub(super) type Register = usize;

/// The first registers hold a copy's index and up to three parameters of a place on a shape.
const LOCALS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Apply(Operation),
    /// Writes three registers, from the program's curve with this index.
    Sample(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub action: Action,
    pub operands: [Register; 3],
    pub result: Register,
}

/// A list of numbers worked out from a scene and from the locals.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) registers: Vec<f64>,
    /// Each input, its first register and its width.
    pub(super) inputs: Vec<(Input, Register, usize)>,
    /// The index of each curve in the scene, and the curve as last seen.
    pub(super) curves: Vec<(usize, Option<Arc<dyn Curve>>)>,
    pub(super) shared_steps: Vec<Step>,
    pub(super) local_steps: Vec<Step>,
    pub(super) outputs: Vec<Register>,
    results: Vec<f64>,
    /// For each register, a bit for each local that it depends on.
    pub(super) locals_read: Vec<u8>,
    /// The shared registers that the results are made from, each with its bits as last seen.
    watched: Vec<(Register, u64)>,
    is_stale: bool,
}

impl Program {
    /// What it reads from the scene, curves apart.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().map(|(input, ..)| input)
    }

    /// The indices of the scene's curves that it reads.
    pub fn curves(&self) -> impl Iterator<Item = usize> {
        self.curves.iter().map(|&(index, _)| index)
    }

    /// Whether any result depends on the local with this index.
    pub fn reads_local(&self, local: usize) -> bool {
        self.outputs.iter().any(|&output| self.locals_read[output] >> local & 1 == 1)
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
        let mut changed = std::mem::take(&mut self.is_stale);
        let mut differs = changed;
        for (input, first, width) in &self.inputs {
            for (register, number) in self.registers[*first..][..*width].iter_mut().zip(numbers(read(input))) {
                changed |= register.to_bits() != number.to_bits();
                *register = number;
            }
        }
        for (index, seen) in &mut self.curves {
            let curve = &scene.data().curves[*index].curve;
            if curve.as_ref().is_some_and(|curve| !seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, curve))) {
                (*seen, changed, differs) = (curve.clone(), true, true);
            }
        }
        if changed {
            execute(&self.shared_steps, &self.curves, &mut self.registers);
            for (register, seen) in &mut self.watched {
                let bits = (self.registers[*register] + 0.0).to_bits();
                differs |= std::mem::replace(seen, bits) != bits;
            }
        }
        differs
    }

    /// The results for the copy with this index, as of the last [`Self::refresh`].
    #[inline]
    pub fn run(&mut self, copy: usize) -> &mut [f64] {
        self.registers[0] = copy as f64;
        execute(&self.local_steps, &self.curves, &mut self.registers);
        self.results.iter_mut().zip(&self.outputs).for_each(|(result, &output)| *result = self.registers[output]);
        &mut self.results
    }

    /// What the last [`Self::run`] gave.
    #[inline]
    pub fn results(&self) -> &[f64] {
        &self.results
    }
}

#[inline]
fn execute(steps: &[Step], curves: &[(usize, Option<Arc<dyn Curve>>)], registers: &mut [f64]) {
    for step in steps {
        let [a, b, c] = step.operands;
        let operands = [registers[a], registers[b], registers[c]];
        match step.action {
            Action::Apply(operation) => registers[step.result] = operation.apply(operands),
            Action::Sample(index) => {
                let curve = curves[index].1.as_ref().filter(|_| operands[0].is_finite());
                registers[step.result..][..3]
                    .copy_from_slice(&curve.map_or([f64::NAN; 3], |curve| curve.sample(operands[0])));
            }
        }
    }
}

/// A typed value in a program that is being built. A number fills all three parts, so that it spreads over a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Operand {
    pub kind: Type,
    pub(super) parts: [Register; 3],
}

impl Operand {
    pub(super) fn number(register: Register) -> Self {
        Self { kind: Type::Number, parts: [register; 3] }
    }

    pub(super) fn boolean(register: Register) -> Self {
        Self { kind: Type::Bool, parts: [register; 3] }
    }

    fn consecutive(kind: Type, first: Register) -> Self {
        Self { kind, parts: std::array::from_fn(|part| first + part.min(kind.width() - 1)) }
    }

    /// The vector of all the numbers in these, if there are one, two or three.
    pub fn joined(operands: &[Self]) -> Option<Self> {
        let parts: Vec<_> = operands.iter().flat_map(Self::used).copied().collect();
        let kind = Type::with_width(parts.len())?;
        Some(Self { kind, parts: std::array::from_fn(|part| parts[part.min(parts.len() - 1)]) })
    }

    /// A number as a vector that has it in every part.
    pub fn spread(self, kind: Type) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn used(&self) -> &[Register] {
        &self.parts[..self.kind.width()]
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Constant(u64),
    Input(Input),
    Step(Action, [Register; 3]),
}

/// Builds a program, working out constants at once and anything repeated only once.
pub(crate) struct Builder {
    program: Program,
    is_constant: Vec<bool>,
    known: FxHashMap<Source, Register>,
}

impl Default for Builder {
    fn default() -> Self {
        let program = Program {
            registers: vec![0.0; LOCALS],
            inputs: Vec::new(),
            curves: Vec::new(),
            shared_steps: Vec::new(),
            local_steps: Vec::new(),
            outputs: Vec::new(),
            results: Vec::new(),
            locals_read: (0..LOCALS).map(|local| 1 << local).collect(),
            watched: Vec::new(),
            is_stale: true,
        };
        Self { program, is_constant: vec![false; LOCALS], known: FxHashMap::default() }
    }
}

impl Builder {
    /// Makes an operand's numbers the next results.
    pub fn output(&mut self, operand: Operand) {
        self.program.outputs.extend(operand.used());
    }

    /// How many results there are so far.
    pub fn output_count(&self) -> usize {
        self.program.outputs.len()
    }

    pub fn finish(mut self) -> Program {
        let program = &mut self.program;
        let used = program.local_steps.iter().flat_map(|step| &step.operands).chain(&program.outputs);
        let shared = used.filter(|&&register| program.locals_read[register] == 0 && !self.is_constant[register]);
        program.watched = shared.map(|&register| (register, 0)).collect();
        program.results = vec![0.0; program.outputs.len()];
        self.program
    }

    /// A number or a boolean that never changes.
    pub fn literal(&mut self, kind: Type, number: f64) -> Operand {
        Operand { kind, parts: [self.constant(number); 3] }
    }

    /// An operand's numbers, if they never change.
    pub fn constants(&self, operand: Operand) -> Option<Vec<f64>> {
        operand.used().iter().map(|&part| self.is_constant[part].then(|| self.program.registers[part])).collect()
    }

    /// Reads something from the scene.
    pub fn input(&mut self, input: Input, kind: Type) -> Operand {
        let (first, is_new) = self.allocate(Source::Input(input.clone()), kind.width(), 0);
        if is_new {
            self.program.inputs.push((input, first, kind.width()));
        }
        Operand::consecutive(kind, first)
    }

    /// Makes the program count as changed whenever the scene's curve with this index does.
    pub fn watch_curve(&mut self, index: usize) -> usize {
        let curves = &mut self.program.curves;
        curves.iter().position(|&(other, _)| other == index).unwrap_or_else(|| {
            curves.push((index, None));
            curves.len() - 1
        })
    }

    pub(super) fn sample(&mut self, curve: usize, kind: Type, at: Register) -> Operand {
        let action = Action::Sample(self.watch_curve(curve));
        Operand::consecutive(kind, self.step(action, [at; 3], 3))
    }

    pub(super) fn constant(&mut self, number: f64) -> Register {
        let (register, _) = self.allocate(Source::Constant(number.to_bits()), 1, 0);
        (self.program.registers[register], self.is_constant[register]) = (number, true);
        register
    }

    pub(super) fn apply(&mut self, operation: Operation, operands: &[Register]) -> Register {
        let operands: [Register; 3] = std::array::from_fn(|index| *operands.get(index).unwrap_or(&operands[0]));
        if operands.iter().all(|&operand| self.is_constant[operand]) {
            return self.constant(operation.apply(operands.map(|operand| self.program.registers[operand])));
        }
        self.step(Action::Apply(operation), operands, 1)
    }

    fn step(&mut self, action: Action, operands: [Register; 3], width: usize) -> Register {
        let locals = operands.iter().fold(0, |locals, &operand| locals | self.program.locals_read[operand]);
        let (result, is_new) = self.allocate(Source::Step(action, operands), width, locals);
        if is_new {
            let steps = if locals == 0 { &mut self.program.shared_steps } else { &mut self.program.local_steps };
            steps.push(Step { action, operands, result });
        }
        result
    }

    fn allocate(&mut self, source: Source, width: usize, locals: u8) -> (Register, bool) {
        let end = self.program.registers.len();
        let first = *self.known.entry(source).or_insert(end);
        if first == end {
            self.program.registers.resize(end + width, 0.0);
            self.program.locals_read.resize(end + width, locals);
            self.is_constant.resize(end + width, false);
        }
        (first, first == end)
    }
}
