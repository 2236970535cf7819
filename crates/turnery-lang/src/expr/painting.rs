//! Splits a program into what each pixel works out, and the uniforms that are worked out once for it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use turnery_core::{
    material::{Paint, PaintAction, PaintProgram, PaintRegister},
    math::Operation::{self, *},
};

use super::{
    graph::{Action, LOCALS, Register, Step, ZERO},
    program::Program,
};

/// The bits of the locals that hold the place. The one below them is a copy's index.
const PLACE: u32 = (1 << LOCALS) - 2;
/// How many steps a pixel's program may have, and how many it may carry out, with its sums.
const MAX_STEPS: usize = 8_000;
const MAX_WORK: f64 = 50_000.0;

/// Where a uniform comes from.
#[derive(Clone, Copy, PartialEq)]
enum Uniform {
    Register(Register),
    /// The index among the uniforms of the first number of the program's list with this index.
    ListStart(u32),
    /// The index of that list's last item.
    ListEnd(u32),
}

/// A program whose three results are a colour, made ready for the back ends.
pub(crate) struct Painting {
    program: Arc<PaintProgram>,
    /// The items of the lists that pixels read come after these.
    uniforms: Vec<Uniform>,
    pixel_steps: Vec<Step>,
}

impl Painting {
    /// Gives the reason, if a pixel cannot do what it asks.
    pub fn new(source: &Program) -> Result<Self, String> {
        let [_, pixel_steps] = source.graph.schedule(&source.outputs, PLACE);
        let too_long =
            || format!("may come to at most {MAX_STEPS} operations for a pixel, with its functions written out");
        let registers = (0..Paint::PLACE.len()).map(|part| (1 + part, part as PaintRegister)).collect();
        let mut lowering = Lowering {
            source,
            registers,
            setup: Vec::new(),
            steps: Vec::new(),
            uniforms: Vec::new(),
            size: Paint::PLACE.len(),
        };
        lowering.lower(&pixel_steps)?;
        let color = [0, 1, 2].map(|part| lowering.read(source.outputs[part]));
        let Lowering { setup, steps, uniforms, size, .. } = lowering;
        if size.max(setup.len() + steps.len()) > MAX_STEPS {
            return Err(too_long());
        }
        let program = PaintProgram::new([setup, steps].concat(), color, source.reads_local(Paint::PLACE.len()));
        Ok(Self { program: Arc::new(program), uniforms, pixel_steps })
    }

    /// The paint for the copy that `source` was last run for, or else why it is too large.
    pub fn paint(&self, source: &Program) -> Result<Paint, String> {
        let turns = self.pixel_steps.iter().filter(|step| matches!(step.action, Action::Repeat(_)));
        let is_too_long = turns.into_iter().any(|step| source.registers[step.operands[1]] > Paint::MAX_TURNS as f64);
        if is_too_long || source.cost(&self.pixel_steps, !PLACE & !1, Paint::MAX_TURNS) > MAX_WORK {
            let most = Paint::MAX_TURNS;
            return Err(format!(
                "may take {MAX_WORK} operations for a pixel, and each of its sums may have {most} terms"
            ));
        }
        let (mut uniforms, mut items) = (Vec::new(), Vec::new());
        for uniform in &self.uniforms {
            let list = |index: u32| &source.tables.lists[index as usize].1;
            uniforms.push(match *uniform {
                Uniform::Register(register) => source.registers[register] as f32,
                Uniform::ListEnd(index) => list(index).len().saturating_sub(1) as f32,
                Uniform::ListStart(index) => {
                    let start = self.uniforms.len() + items.len();
                    items.extend(list(index).iter().flat_map(|item| item.as_vec3().to_array()));
                    // An empty list reads as zeros.
                    items.extend(list(index).is_empty().then_some([0.0; 3]).into_iter().flatten());
                    start as f32
                }
            });
        }
        uniforms.append(&mut items);
        if uniforms.len() > Paint::MAX_UNIFORMS {
            return Err(format!("may read at most {} numbers, of which a list's item is three", Paint::MAX_UNIFORMS));
        }
        Ok(Paint { program: self.program.clone(), uniforms })
    }
}

struct Lowering<'a> {
    source: &'a Program,
    /// What stands for each of its registers that has been met.
    registers: FxHashMap<Register, PaintRegister>,
    /// The steps that fetch constants and uniforms, which come before any loop.
    setup: Vec<(PaintAction, PaintRegister)>,
    steps: Vec<(PaintAction, PaintRegister)>,
    uniforms: Vec<Uniform>,
    size: usize,
}

impl Lowering<'_> {
    /// Past the limit on steps the number wraps, but the program is then refused.
    fn fresh(&mut self) -> PaintRegister {
        self.size += 1;
        (self.size - 1) as PaintRegister
    }

    fn written(&mut self, register: Register) -> PaintRegister {
        let own = self.registers.get(&register).copied().unwrap_or_else(|| self.fresh());
        *self.registers.entry(register).or_insert(own)
    }

    fn set_up(&mut self, action: PaintAction) -> PaintRegister {
        let result = self.fresh();
        self.setup.push((action, result));
        result
    }

    fn constant(&mut self, number: f32) -> PaintRegister {
        self.set_up(PaintAction::Constant(number.to_bits()))
    }

    fn uniform(&mut self, uniform: Uniform) -> PaintRegister {
        let index = self.uniforms.iter().position(|&known| known == uniform).unwrap_or_else(|| {
            self.uniforms.push(uniform);
            self.uniforms.len() - 1
        });
        self.set_up(PaintAction::Uniform(index as u16))
    }

    /// A register that no step of the pixel's has written is the same for every pixel.
    fn read(&mut self, register: Register) -> PaintRegister {
        if let Some(&known) = self.registers.get(&register) {
            return known;
        }
        let Program { graph, registers, inputs, .. } = self.source;
        let is_input = inputs.iter().any(|&(_, first, width)| (first..first + width).contains(&register));
        let (is_constant, number) =
            (register >= ZERO && graph.makers[register].is_none() && !is_input, registers[register] as f32);
        let own = match is_constant && (number.is_normal() || number == 0.0) {
            true => self.constant(number),
            false => self.uniform(Uniform::Register(register)),
        };
        *self.registers.entry(register).or_insert(own)
    }

    fn apply(&mut self, operation: Operation, a: PaintRegister, b: PaintRegister) -> PaintRegister {
        let result = self.fresh();
        self.steps.push((PaintAction::Apply(operation, [a, b, b]), result));
        result
    }

    fn lower(&mut self, mut steps: &[Step]) -> Result<(), String> {
        while let [step, rest @ ..] = steps
            && self.size <= MAX_STEPS
        {
            steps = rest;
            let [a, b, c] = step.operands.map(|operand| self.read(operand));
            let result = self.written(step.result);
            match step.action {
                Action::Apply(operation) => self.steps.push((PaintAction::Apply(operation, [a, b, c]), result)),
                Action::Sum(_) => self.steps.push((PaintAction::Apply(Add, [result, c, c]), result)),
                Action::Item(list) => self.load_item(list, a, step.result),
                Action::Sample { .. } => {
                    return Err("cannot read a path or a track at a place that differs from pixel to pixel".into());
                }
                Action::Repeat(_) if self.source.graph.reads[step.operands[1]] & PLACE != 0 => {
                    return Err("cannot have a sum whose number of terms differs from pixel to pixel".into());
                }
                Action::Repeat(length) => {
                    let (start, body) = (self.steps.len(), &rest[..length as usize]);
                    self.lower(body)?;
                    let length = (self.steps.len() - start) as u16;
                    self.steps.insert(start, (PaintAction::Repeat { first: a, turns: b, length }, result));
                    steps = &rest[body.len()..];
                }
            }
        }
        Ok(())
    }

    fn load_item(&mut self, list: u32, index: PaintRegister, first_result: Register) {
        let [zero, one, three] = [0.0, 1.0, 3.0].map(|number| self.constant(number));
        let [start, end] = [Uniform::ListStart(list), Uniform::ListEnd(list)].map(|uniform| self.uniform(uniform));
        let to_address = [(Round, zero), (Max, zero), (Min, end), (Multiply, three), (Add, start)];
        let mut address = to_address.into_iter().fold(index, |at, (operation, by)| self.apply(operation, at, by));
        for part in 0..3 {
            let result = self.written(first_result + part);
            self.steps.push((PaintAction::Load(address), result));
            address = self.apply(Add, address, one);
        }
    }
}
