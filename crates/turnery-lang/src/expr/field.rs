//! Runs a program over a grid in space, a row at a time, for an implicit surface.

use glam::DVec3;
use rustc_hash::FxHashMap;
use turnery_core::{
    math::Operation::{self, *},
    shape::ScalarField,
};

use super::{
    dual::Differentiator,
    graph::{Action, Register},
    program::Program,
};

/// A longer program would not fit its rows in the cache, and is run a point at a time.
const MOST_STEPS: usize = 2000;
/// The bits of the locals `x`, and of `y` and `z`.
const X: u32 = 0b0010;
const YZ: u32 = 0b1100;

/// A step on rows. Its operands and its result are indices of rows.
struct RowStep {
    operation: Operation,
    operands: [usize; 3],
    result: usize,
    reads: u32,
}

pub(crate) struct Field<'a> {
    plain: Differentiator<'a, 1, 0>,
    with_gradient: Differentiator<'a, 1, 3>,
    /// `None` if the program has sums, curves or lists, or is long.
    steps: Option<Vec<RowStep>>,
    /// What each row starts as. The first three are those of x, y and z.
    starts: Vec<f64>,
    output: usize,
    /// Empty until the first row.
    rows: Vec<f64>,
}

impl Program {
    /// The result with this index, as a function of the first three parameters, for the copy that was last run.
    pub fn field(&self, result: usize) -> Field<'_> {
        let [_, steps] = self.graph.schedule(&[self.outputs[result]], !1);
        let (mut starts, mut known) = (Vec::new(), FxHashMap::default());
        let mut row_of = |register: Register| {
            *known.entry(register).or_insert_with(|| {
                starts.push(self.registers[register]);
                starts.len() - 1
            })
        };
        _ = [1, 2, 3].map(&mut row_of);
        let row_steps = steps.iter().map(|step| {
            let Action::Apply(operation) = step.action else { return None };
            let (operands, reads) = (step.operands.map(&mut row_of), self.graph.reads[step.result]);
            Some(RowStep { operation, operands, result: row_of(step.result), reads })
                .filter(|_| steps.len() <= MOST_STEPS)
        });
        let (steps, output) = (row_steps.collect(), row_of(self.outputs[result]));
        let (plain, with_gradient) = (self.differentiator_by(result), self.differentiator_by(result));
        Field { plain, with_gradient, steps, starts, output, rows: Vec::new() }
    }
}

#[inline(always)]
fn each(operation: Operation, results: &mut [f64], [a, b, c]: [&[f64]; 3]) {
    for (((result, &a), &b), &c) in results.iter_mut().zip(a).zip(b).zip(c) {
        *result = operation.apply([a, b, c]);
    }
}

impl ScalarField for Field<'_> {
    fn row(&mut self, xs: &[f64], y: f64, z: f64, values: &mut [f64]) {
        let Some(steps) = &self.steps else {
            return values.iter_mut().zip(xs).for_each(|(value, &x)| *value = self.plain.run(&[x, y, z])[0].value);
        };
        let (width, is_first) = (xs.len(), self.rows.is_empty());
        if is_first {
            self.rows = self.starts.iter().flat_map(|&start| std::iter::repeat_n(start, width)).collect();
            self.rows[..width].copy_from_slice(xs);
        }
        self.rows[width..2 * width].fill(y);
        self.rows[2 * width..3 * width].fill(z);
        // What reads only x is the same in every row, and what does not read x is the same all along one.
        for step in steps.iter().filter(|step| is_first || step.reads & YZ != 0) {
            let (earlier, later) = self.rows.split_at_mut(step.result * width);
            let (results, operands) = (&mut later[..width], step.operands.map(|row| &earlier[row * width..][..width]));
            // Each arm is a loop of its own, which the compiler turns into SIMD.
            match step.operation {
                operation if step.reads & X == 0 => results.fill(operation.apply(operands.map(|row| row[0]))),
                Add => each(Add, results, operands),
                Subtract => each(Subtract, results, operands),
                Multiply => each(Multiply, results, operands),
                Divide => each(Divide, results, operands),
                Power => each(Power, results, operands),
                Min => each(Min, results, operands),
                Max => each(Max, results, operands),
                Sqrt => each(Sqrt, results, operands),
                Abs => each(Abs, results, operands),
                operation => each(operation, results, operands),
            }
        }
        values.copy_from_slice(&self.rows[self.output * width..][..width]);
    }

    fn sample(&mut self, point: DVec3) -> (f64, DVec3) {
        let [result] = self.with_gradient.run(&point.to_array());
        (result.value, result.slopes.into())
    }
}
