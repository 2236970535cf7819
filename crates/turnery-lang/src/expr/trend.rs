//! Whether time alone would change a program's results, so that a window may sleep when it would not.

use turnery_core::math::Operation;

use super::{graph::Action, input::Input, program::Program};

/// What a number will do while only the clock moves.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    /// It stays at this.
    Fixed(f64),
    /// It stays, but differs between copies or vertices.
    Still,
    /// It is this now, and will never be less.
    Rising(f64),
    /// It may do anything.
    Moving,
}

impl Trend {
    fn is_still(self) -> bool {
        matches!(self, Self::Fixed(_) | Self::Still)
    }

    /// The trend of an operation's result, which is `now` at present.
    fn after(operation: Operation, [a, b, c]: [Self; 3], now: f64) -> Option<Self> {
        use {Operation::*, Trend::*};
        Some(match (operation, a, b) {
            (Select, Fixed(condition), _) => {
                if condition == 0.0 {
                    c
                } else {
                    b
                }
            }
            (Multiply | Chain, Fixed(0.0), _) | (Multiply | Chain, _, Fixed(0.0)) => Fixed(0.0),
            (Multiply | Divide, Rising(_), Fixed(factor)) | (Multiply, Fixed(factor), Rising(_)) if factor > 0.0 => {
                Rising(now)
            }
            (Add | Subtract | Max, Rising(_), Fixed(_)) | (Add | Max, Fixed(_), Rising(_)) => Rising(now),
            (Min | Less | LessOrEqual, Rising(rising), Fixed(limit))
            | (Min | Less | LessOrEqual, Fixed(limit), Rising(rising))
                if rising > limit =>
            {
                Fixed(now)
            }
            _ => return None,
        })
    }
}

impl Program {
    /// Whether its results may change while its other inputs stay as they were at the last [`Self::refresh`].
    pub fn varies_with_time(&self) -> bool {
        let Some(&(_, clock, _)) = self.inputs.iter().find(|(input, ..)| *input == Input::Time) else { return false };
        let resting = |register: usize| match self.graph.reads[register] {
            0 => Trend::Fixed(self.registers[register]),
            _ => Trend::Still,
        };
        let mut trends: Vec<_> = (0..self.registers.len()).map(resting).collect();
        trends[clock] = Trend::Rising(self.registers[clock]);
        for step in self.shared_steps.iter().chain(&self.local_steps) {
            let operands = step.operands.map(|operand| trends[operand]);
            if operands.iter().all(|trend| trend.is_still()) {
                // Sums share the registers of their indices and terms, so an earlier one may have left a trend there.
                if !matches!(step.action, Action::Sum(_)) {
                    (step.result..step.result + step.width()).for_each(|result| trends[result] = resting(result));
                }
                continue;
            }
            match step.action {
                Action::Apply(operation) => {
                    let trend = Trend::after(operation, operands, self.registers[step.result]);
                    // The registers of a local step hold one copy's numbers, which say nothing of the others'.
                    trends[step.result] = match trend {
                        Some(trend) if trend.is_still() => resting(step.result),
                        Some(trend) if self.graph.reads[step.result] == 0 => trend,
                        _ => Trend::Moving,
                    };
                }
                Action::Item(_) | Action::Sum(_) | Action::Repeat(_) => {
                    trends[step.result..][..step.width()].fill(Trend::Moving);
                }
                Action::Sample { curve, .. } => {
                    let curve = self.tables.curves[curve as usize].1.as_ref();
                    let has_ended = |at| curve.is_none_or(|curve| curve.has_ended(at));
                    if !matches!(operands[0], Trend::Rising(at) if has_ended(at)) {
                        trends[step.result..][..3].fill(Trend::Moving);
                    }
                }
            }
        }
        self.outputs.iter().any(|&output| !trends[output].is_still())
    }
}
