//! Runs a program on dual numbers, which carry exact derivatives along, so that shapes get exact normals.

use super::program::{Action, Program, Register, Step};

/// A number, and its derivatives with respect to a shape's first two parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dual {
    pub value: f64,
    pub slopes: [f64; 2],
}

/// The chain rule's product, in which 0 beats infinity and NaN: what a result does not depend on cannot spoil it.
#[inline(always)]
fn chain(outer: f64, inner: f64) -> f64 {
    if outer == 0.0 || inner == 0.0 { 0.0 } else { outer * inner }
}

/// Works out `N` of a program's results, for one copy of a shape.
pub(crate) struct Differentiator<'a, const N: usize> {
    program: &'a Program,
    /// Only those that the results need.
    steps: Vec<Step>,
    outputs: [Register; N],
    registers: Vec<Dual>,
}

impl Program {
    /// Prepares to differentiate results from the one with index `first`, for the copy that was last run.
    pub fn differentiator<const N: usize>(&self, first: usize) -> Differentiator<'_, N> {
        let outputs = std::array::from_fn(|part| self.outputs[first + part]);
        let mut is_needed = vec![false; self.registers.len()];
        outputs.iter().for_each(|&output| is_needed[output] = true);
        let mut steps = Vec::new();
        for step in self.local_steps.iter().rev() {
            let width = if let Action::Sample(_) = step.action { 3 } else { 1 };
            if is_needed[step.result..][..width].contains(&true) {
                step.operands.iter().for_each(|&operand| is_needed[operand] = true);
                steps.push(*step);
            }
        }
        steps.reverse();
        let mut registers: Vec<_> = self.registers.iter().map(|&value| Dual { value, slopes: [0.0; 2] }).collect();
        (registers[1].slopes, registers[2].slopes) = ([1.0, 0.0], [0.0, 1.0]);
        Differentiator { program: self, steps, outputs, registers }
    }
}

impl<const N: usize> Differentiator<'_, N> {
    /// The results at a place with one, two or three parameters.
    pub fn run(&mut self, place: &[f64]) -> [Dual; N] {
        let registers = &mut self.registers[..];
        registers[1..].iter_mut().zip(place).for_each(|(register, &parameter)| register.value = parameter);
        for step in &self.steps {
            let [a, b, c] = step.operands;
            let (a, b, c) = (registers[a], registers[b], registers[c]);
            match step.action {
                Action::Apply(operation) => {
                    let operands = [a.value, b.value, c.value];
                    let value = operation.apply(operands);
                    let [by_a, by_b, by_c] = operation.partials(operands, value);
                    let slope =
                        |k: usize| chain(by_a, a.slopes[k]) + chain(by_b, b.slopes[k]) + chain(by_c, c.slopes[k]);
                    registers[step.result] = Dual { value, slopes: [slope(0), slope(1)] };
                }
                Action::Sample(index) => {
                    let curve = self.program.curves[index].1.as_ref().filter(|_| a.value.is_finite());
                    let (point, tangent) =
                        curve.map_or(([f64::NAN; 3], [0.0; 3]), |curve| (curve.sample(a.value), curve.slope(a.value)));
                    for part in 0..3 {
                        let slopes = a.slopes.map(|slope| chain(tangent[part], slope));
                        registers[step.result + part] = Dual { value: point[part], slopes };
                    }
                }
            }
        }
        self.outputs.map(|output| registers[output])
    }
}
