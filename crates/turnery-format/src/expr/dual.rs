//! Runs a program on dual numbers, which carry exact derivatives along, so that shapes get exact normals.

use super::program::{Action, Program};

/// A number, and its derivatives with respect to a shape's two parameters.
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

/// The working memory for one copy of a shape.
#[derive(Clone)]
pub(crate) struct Differentiator<'a> {
    program: &'a Program,
    registers: Vec<Dual>,
}

impl Program {
    /// Prepares to differentiate the results for the copy that was last run.
    pub fn differentiator(&self) -> Differentiator<'_> {
        let registers = self.registers.iter().map(|&value| Dual { value, slopes: [0.0; 2] }).collect();
        Differentiator { program: self, registers }
    }
}

impl Differentiator<'_> {
    /// `N` results from the one with index `first`, at these two parameters.
    pub fn run<const N: usize>(&mut self, [u, v]: [f64; 2], first: usize) -> [Dual; N] {
        let registers = &mut self.registers[..];
        registers[1] = Dual { value: u, slopes: [1.0, 0.0] };
        registers[2] = Dual { value: v, slopes: [0.0, 1.0] };
        for step in &self.program.local_steps {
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
        std::array::from_fn(|part| registers[self.program.outputs[first + part]])
    }
}
