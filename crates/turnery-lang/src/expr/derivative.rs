//! Exact derivatives, as further steps. They can be differentiated again, and run wherever other steps can.

use turnery_core::math::Operation::{self, *};

use super::{
    builder::Builder,
    graph::{Action, Register, Step, ZERO},
};

/// The highest derivative of a path or a track that differences of its slope still give well.
const MAX_CURVE_ORDER: u8 = 3;

impl Builder {
    /// The derivative of each of some registers by a [variable](Self::variable), in forward mode.
    pub(super) fn derivatives(&mut self, of: &[Register], by: Register) -> Result<Vec<Register>, &'static str> {
        // Only what is newer than the variable can depend on it.
        let mut is_needed = vec![false; self.size() - by];
        let mut pending = of.to_vec();
        while let Some(register) = pending.pop() {
            if register > by && !std::mem::replace(&mut is_needed[register - by], true) {
                pending.extend(self.program.graph.makers[register].iter().flat_map(|step| step.operands));
            }
        }
        let mut slopes = vec![ZERO; is_needed.len()];
        slopes[0] = self.constant(1.0);
        let slope_of = |slopes: &[Register], register: Register| register.checked_sub(by).map_or(ZERO, |at| slopes[at]);
        for register in (by..by + is_needed.len()).filter(|register| is_needed[register - by]) {
            let Some(step) = self.program.graph.makers[register] else { continue };
            let inner = step.operands.map(|operand| slope_of(&slopes, operand));
            if inner != [ZERO; 3] {
                slopes[register - by] = self.slope(step, register, inner)?;
            }
        }
        Ok(of.iter().map(|&register| slope_of(&slopes, register)).collect())
    }

    /// The derivative of a register that a step writes, from those of its operands.
    fn slope(&mut self, step: Step, register: Register, inner: [Register; 3]) -> Result<Register, &'static str> {
        let [a, b, _] = step.operands;
        Ok(match step.action {
            Action::Apply(operation) => self.rule(operation, [a, b], register, inner),
            Action::Sample { order: MAX_CURVE_ORDER, .. } => {
                return Err("a path or a track can be differentiated at most three times");
            }
            Action::Sample { curve, order } => {
                let tangent = self.step(Action::Sample { curve, order: order + 1 }, step.operands);
                self.apply(Chain, &[tangent + (register - step.result), inner[0]])
            }
            Action::Sum(_) if inner[2] != ZERO => self.step(step.action, [a, b, inner[2]]),
            Action::Sum(_) | Action::Item(_) | Action::Repeat(_) => ZERO,
        })
    }

    fn rule(
        &mut self,
        operation: Operation,
        [a, b]: [Register; 2],
        result: Register,
        inner: [Register; 3],
    ) -> Register {
        let [da, db, dc] = inner;
        let [by_a, by_b] = match operation {
            Select => return self.apply(Select, &[a, db, dc]),
            Min | Max => {
                let is_first = self.apply(Equal, &[result, a]);
                return self.apply(Select, &[is_first, da, db]);
            }
            Add => [self.constant(1.0); 2],
            Subtract => [self.constant(1.0), self.constant(-1.0)],
            Multiply | Chain => [b, a],
            Divide => {
                let negated = self.taken_from(0.0, result);
                [self.reciprocal(b), self.apply(Divide, &[negated, b])]
            }
            Modulo => {
                let periods = self.apply(Divide, &[a, b]);
                let periods = self.apply(Floor, &[periods]);
                [self.constant(1.0), self.taken_from(0.0, periods)]
            }
            Power => {
                let lowered = self.by_constant(Subtract, b, 1.0);
                let lowered = self.apply(Power, &[a, lowered]);
                let (is_positive, logarithm) = (self.apply(Less, &[ZERO, a]), self.apply(Ln, &[a]));
                let growth = self.apply(Multiply, &[result, logarithm]);
                [self.apply(Chain, &[b, lowered]), self.apply(Select, &[is_positive, growth, ZERO])]
            }
            Atan2 => {
                let (squared, negated) = (self.dot(&[a, b], &[a, b]), self.taken_from(0.0, a));
                [b, negated].map(|side| self.apply(Divide, &[side, squared]))
            }
            _ => [self.unary_slope(operation, a, result), ZERO],
        };
        match [self.apply(Chain, &[by_a, da]), self.apply(Chain, &[by_b, db])] {
            [term, ZERO] | [ZERO, term] => term,
            terms => self.apply(Add, &terms),
        }
    }

    fn unary_slope(&mut self, operation: Operation, x: Register, result: Register) -> Register {
        match operation {
            Sin => self.apply(Cos, &[x]),
            Cos => {
                let sine = self.apply(Sin, &[x]);
                self.taken_from(0.0, sine)
            }
            Tan => self.one_with_square(Add, result),
            Asin | Acos => {
                let squared = self.one_with_square(Subtract, x);
                let operands =
                    [self.constant(if operation == Asin { 1.0 } else { -1.0 }), self.apply(Sqrt, &[squared])];
                self.apply(Divide, &operands)
            }
            Atan => {
                let squared = self.one_with_square(Add, x);
                self.reciprocal(squared)
            }
            Sinh => self.apply(Cosh, &[x]),
            Cosh => self.apply(Sinh, &[x]),
            Tanh => self.one_with_square(Subtract, result),
            Exp => result,
            Ln => self.reciprocal(x),
            Sqrt => {
                let twice = self.apply(Add, &[result, result]);
                self.reciprocal(twice)
            }
            Abs => self.apply(Sign, &[x]),
            // The rest are flat between their jumps.
            _ => ZERO,
        }
    }

    fn reciprocal(&mut self, x: Register) -> Register {
        let one = self.constant(1.0);
        self.apply(Divide, &[one, x])
    }

    /// `1 + x ^ 2` or `1 - x ^ 2`.
    fn one_with_square(&mut self, operation: Operation, x: Register) -> Register {
        let operands = [self.constant(1.0), self.apply(Multiply, &[x, x])];
        self.apply(operation, &operands)
    }
}
