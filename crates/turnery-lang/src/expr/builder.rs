//! Builds a program, working out constants at once and anything repeated only once.

use rustc_hash::FxHashMap;
use turnery_core::math::Operation::{self, *};

use super::{
    graph::{Action, Graph, LOCALS, Register, Step, ZERO},
    input::Input,
    operand::Operand,
    program::{Program, Tables},
    types::Type,
};

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Constant(u64),
    Input(Input),
    Step(Action, [Register; 3]),
}

pub(crate) struct Builder {
    pub(super) program: Program,
    is_constant: Vec<bool>,
    known: FxHashMap<Source, Register>,
    /// What stands for each input by which a derivative is being taken.
    pub(super) stand_ins: Vec<(Input, Operand)>,
}

impl Default for Builder {
    fn default() -> Self {
        let program = Program {
            graph: Graph { makers: vec![None; ZERO], reads: (0..ZERO).map(|local| 1 << local).collect() },
            registers: vec![0.0; ZERO],
            inputs: Vec::new(),
            tables: Tables::default(),
            shared_steps: Vec::new(),
            local_steps: Vec::new(),
            outputs: Vec::new(),
            results: Vec::new(),
            watched: Vec::new(),
            is_expanded: false,
            is_stale: true,
            overworked: [false; 2],
        };
        let mut builder =
            Self { program, is_constant: vec![false; ZERO], known: FxHashMap::default(), stand_ins: Vec::new() };
        builder.constant(0.0);
        builder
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
        [program.shared_steps, program.local_steps] = program.graph.schedule(&program.outputs, u32::MAX);
        let used = program.local_steps.iter().flat_map(|step| &step.operands).chain(&program.outputs);
        let shared = used.filter(|&&register| program.graph.reads[register] == 0 && !self.is_constant[register]);
        program.watched = shared.map(|&register| (register, 0)).collect();
        program.results = vec![0.0; program.outputs.len()];
        self.program
    }

    /// A number or a boolean that never changes.
    pub fn literal(&mut self, kind: Type, number: f64) -> Operand {
        Operand::number(self.constant(number)).spread(kind)
    }

    /// An operand's numbers, if they never change.
    pub fn constants(&self, operand: Operand) -> Option<Vec<f64>> {
        operand.used().iter().map(|&part| self.known_number(part)).collect()
    }

    /// Reads something from the scene.
    pub fn input(&mut self, input: Input, kind: Type) -> Operand {
        if let Some(stand_in) = self.stand_in(&input) {
            return stand_in;
        }
        let (first, is_new) = self.allocate(Source::Input(input.clone()), kind.width(), 0);
        if is_new {
            self.program.inputs.push((input, first, kind.width()));
        }
        Operand::consecutive(kind, first)
    }

    /// Makes the program count as changed whenever the scene's curve with this index does.
    pub fn watch_curve(&mut self, index: usize) -> u32 {
        watch(&mut self.program.tables.curves, index)
    }

    pub(super) fn stand_in(&self, input: &Input) -> Option<Operand> {
        self.stand_ins.iter().rfind(|(other, _)| other == input).map(|&(_, operand)| operand)
    }

    /// How many registers there are so far.
    pub(super) fn size(&self) -> usize {
        self.program.registers.len()
    }

    pub(super) fn known_number(&self, register: Register) -> Option<f64> {
        self.is_constant[register].then(|| self.program.registers[register])
    }

    pub(super) fn sample(&mut self, curve: usize, kind: Type, at: Register) -> Operand {
        let action = Action::Sample { curve: self.watch_curve(curve), order: 0 };
        Operand::consecutive(kind, self.step(action, [at; 3]))
    }

    pub(super) fn item(&mut self, list: usize, kind: Type, index: Register) -> Operand {
        let action = Action::Item(watch(&mut self.program.tables.lists, list));
        Operand::consecutive(kind, self.step(action, [index; 3]))
    }

    pub(super) fn constant(&mut self, number: f64) -> Register {
        let (register, _) = self.allocate(Source::Constant(number.to_bits()), 1, 0);
        (self.program.registers[register], self.is_constant[register]) = (number, true);
        register
    }

    pub(super) fn apply(&mut self, operation: Operation, operands: &[Register]) -> Register {
        let operands: [Register; 3] = std::array::from_fn(|index| *operands.get(index).unwrap_or(&operands[0]));
        match (operation, operands.map(|operand| self.known_number(operand))) {
            (_, [Some(a), Some(b), Some(c)]) => self.constant(operation.apply([a, b, c])),
            (Multiply | Chain, [Some(1.0), ..]) => operands[1],
            (Multiply | Chain | Divide | Power, [_, Some(1.0), _]) => operands[0],
            (Chain, [Some(0.0), ..] | [_, Some(0.0), _]) => ZERO,
            _ => self.step(Action::Apply(operation), operands),
        }
    }

    /// A copy of a register that nothing else can be taken for, so that a derivative can be taken by it alone.
    pub(super) fn variable(&mut self, register: Register) -> Register {
        let step = Step { action: Action::Apply(Add), operands: [register, ZERO, ZERO], result: self.size() };
        self.grow(1, self.program.graph.reads[register]);
        self.program.graph.makers[step.result] = Some(step);
        step.result
    }

    pub(super) fn step(&mut self, action: Action, operands: [Register; 3]) -> Register {
        let mut reads = operands.iter().fold(0, |reads, &operand| reads | self.program.graph.reads[operand]);
        if let Action::Sum(level) = action {
            reads &= !(1 << (LOCALS + usize::from(level)));
            self.program.is_expanded = true;
        }
        let step = Step { action, operands, result: self.size() };
        let (result, is_new) = self.allocate(Source::Step(action, operands), step.width(), reads);
        if is_new {
            self.program.graph.makers[result..].fill(Some(step));
        }
        result
    }

    fn allocate(&mut self, source: Source, width: usize, reads: u32) -> (Register, bool) {
        let end = self.size();
        let first = *self.known.entry(source).or_insert(end);
        if first == end {
            self.grow(width, reads);
        }
        (first, first == end)
    }

    fn grow(&mut self, width: usize, reads: u32) {
        let size = self.size() + width;
        self.program.registers.resize(size, 0.0);
        self.program.graph.makers.resize(size, None);
        self.program.graph.reads.resize(size, reads);
        self.is_constant.resize(size, false);
    }
}

/// Shorthands for common steps.
impl Builder {
    pub(super) fn by_constant(&mut self, operation: Operation, x: Register, constant: f64) -> Register {
        let constant = self.constant(constant);
        self.apply(operation, &[x, constant])
    }

    /// `constant - x`.
    pub(super) fn taken_from(&mut self, constant: f64, x: Register) -> Register {
        let constant = self.constant(constant);
        self.apply(Subtract, &[constant, x])
    }

    pub(super) fn fold(&mut self, operation: Operation, operands: &[Register]) -> Register {
        operands[1..].iter().fold(operands[0], |sum, &next| self.apply(operation, &[sum, next]))
    }

    pub(super) fn dot(&mut self, a: &[Register], b: &[Register]) -> Register {
        let products: Vec<_> = a.iter().zip(b).map(|(&a, &b)| self.apply(Multiply, &[a, b])).collect();
        self.fold(Add, &products)
    }

    /// Works out each part of the result from the same part of each operand.
    pub(super) fn partwise(
        &mut self,
        kind: Type,
        operands: &[Operand],
        part_of: impl Fn(&mut Self, &[Register]) -> Register,
    ) -> Operand {
        Operand::from_fn(kind, |index| {
            let parts: Vec<_> = operands.iter().map(|operand| operand.parts[index]).collect();
            part_of(self, &parts)
        })
    }

    /// The same for one operation.
    pub(super) fn each(&mut self, operation: Operation, kind: Type, operands: &[Operand]) -> Operand {
        self.partwise(kind, operands, |builder, parts| builder.apply(operation, parts))
    }
}

/// The place in a program's table of the scene's curve or list with this index.
fn watch<T: Default>(table: &mut Vec<(usize, T)>, index: usize) -> u32 {
    let place = table.iter().position(|&(other, _)| other == index).unwrap_or_else(|| {
        table.push((index, T::default()));
        table.len() - 1
    });
    place as u32
}
