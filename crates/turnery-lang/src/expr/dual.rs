//! Runs a program on dual numbers, which carry exact derivatives along, so that shapes get exact normals.

use turnery_core::math::Operation::{self, *};

use super::{
    graph::{Action, Register, Step},
    limits::Fuel,
    program::{Program, Tables},
};

/// A number, and its derivatives with respect to a shape's first `S` parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dual<const S: usize = 2> {
    pub value: f64,
    pub slopes: [f64; S],
}

impl<const S: usize> Dual<S> {
    fn flat(value: f64) -> Self {
        Self { value, slopes: [0.0; S] }
    }
}

#[inline(always)]
fn chain(outer: f64, inner: f64) -> f64 {
    Chain.apply([outer, inner, 0.0])
}

/// Works out `N` of a program's results, for one copy of a shape.
pub(crate) struct Differentiator<'a, const N: usize, const S: usize = 2> {
    tables: &'a Tables,
    /// Only those that the results need, and that depend on the place.
    steps: Vec<Step>,
    outputs: [Register; N],
    registers: Vec<Dual<S>>,
}

impl Program {
    /// Prepares to differentiate results from the one with index `first`, for the copy that was last run.
    pub fn differentiator<const N: usize>(&self, first: usize) -> Differentiator<'_, N> {
        self.differentiator_by(first)
    }

    /// The same with any number of derivatives. With none, it only works out the results.
    pub fn differentiator_by<const N: usize, const S: usize>(&self, first: usize) -> Differentiator<'_, N, S> {
        let outputs = std::array::from_fn(|part| self.outputs[first + part]);
        let [_, steps] = self.graph.schedule(&outputs, !1);
        let mut registers: Vec<_> = self.registers.iter().copied().map(Dual::flat).collect();
        (0..S).for_each(|parameter| registers[1 + parameter].slopes[parameter] = 1.0);
        Differentiator { tables: &self.tables, steps, outputs, registers }
    }
}

impl<const N: usize, const S: usize> Differentiator<'_, N, S> {
    /// The results at a place with one, two or three parameters.
    pub fn run(&mut self, place: &[f64]) -> [Dual<S>; N] {
        self.registers[1..].iter_mut().zip(place).for_each(|(register, &parameter)| register.value = parameter);
        match execute(&self.steps, self.tables, &mut self.registers, &mut Fuel::full()) {
            Some(()) => self.outputs.map(|output| self.registers[output]),
            None => [Dual::flat(f64::NAN); N],
        }
    }
}

fn execute<const S: usize>(
    mut steps: &[Step],
    tables: &Tables,
    registers: &mut [Dual<S>],
    fuel: &mut Fuel,
) -> Option<()> {
    while let [step, rest @ ..] = steps {
        steps = rest;
        let [a, b, c] = step.operands;
        let (a, b, c) = (registers[a], registers[b], registers[c]);
        match step.action {
            Action::Apply(operation) => {
                let operands = [a.value, b.value, c.value];
                let value = operation.apply(operands);
                let [by_a, by_b, by_c] = partials(operation, operands, value);
                let slope = |k: usize| chain(by_a, a.slopes[k]) + chain(by_b, b.slopes[k]) + chain(by_c, c.slopes[k]);
                registers[step.result] = Dual { value, slopes: std::array::from_fn(slope) };
            }
            Action::Sample { curve, order } => {
                let [point, tangent] = [order, order + 1].map(|order| tables.sample(curve, order, a.value));
                for part in 0..3 {
                    let slopes = a.slopes.map(|slope| chain(tangent[part], slope));
                    registers[step.result + part] = Dual { value: point[part], slopes };
                }
            }
            Action::Item(list) => {
                registers[step.result..][..3].copy_from_slice(&tables.item(list, a.value).map(Dual::flat));
            }
            Action::Sum(_) => {
                let total = &mut registers[step.result];
                total.value += c.value + 0.0 * b.value;
                total.slopes = std::array::from_fn(|k| total.slopes[k] + c.slopes[k]);
            }
            Action::Repeat(length) => {
                let body;
                (body, steps) = rest.split_at(length as usize);
                for turn in 0..fuel.turns(b.value, body.len())? {
                    registers[step.result] = Dual::flat(a.value + turn as f64);
                    execute(body, tables, registers, fuel)?;
                }
            }
        }
    }
    Some(())
}

/// The derivatives of `result` with respect to each operand.
#[inline(always)]
fn partials(operation: Operation, [a, b, _]: [f64; 3], result: f64) -> [f64; 3] {
    let one = |slope| [slope, 0.0, 0.0];
    match operation {
        Add => [1.0, 1.0, 0.0],
        Subtract => [1.0, -1.0, 0.0],
        Multiply | Chain => [b, a, 0.0],
        Divide => [1.0 / b, -result / b, 0.0],
        Modulo => [1.0, -(a / b).floor(), 0.0],
        Power => {
            let by_base = if b == 0.0 { 0.0 } else { b * Power.apply([a, b - 1.0, 0.0]) };
            [by_base, if a > 0.0 { result * a.ln() } else { 0.0 }, 0.0]
        }
        Min | Max => [f64::from(result == a), f64::from(result != a), 0.0],
        Select => [0.0, f64::from(a != 0.0), f64::from(a == 0.0)],
        Sin => one(a.cos()),
        Cos => one(-a.sin()),
        Tan => one(1.0 + result * result),
        Asin => one(1.0 / (1.0 - a * a).sqrt()),
        Acos => one(-1.0 / (1.0 - a * a).sqrt()),
        Atan => one(1.0 / (1.0 + a * a)),
        Atan2 => [b / (a * a + b * b), -a / (a * a + b * b), 0.0],
        Sinh => one(a.cosh()),
        Cosh => one(a.sinh()),
        Tanh => one(1.0 - result * result),
        Exp => one(result),
        Ln => one(1.0 / a),
        Sqrt => one(0.5 / result.abs()),
        Abs => one(Sign.apply([a; 3])),
        Less | LessOrEqual | Equal => [0.0; 3],
        Sign | Floor | Ceil | Round | Random | Hash | Digit => [0.0; 3],
    }
}
