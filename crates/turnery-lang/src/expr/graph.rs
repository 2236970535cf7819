//! How each number of a program is made from others, and the order in which to work them out.

use rustc_hash::FxHashSet;
use turnery_core::math::Operation;

/// The index of one number in a program's working memory. What a number is made from has lower ones.
pub(super) type Register = usize;

/// The first registers hold a copy's index, and then the parameters of a place on a shape.
pub(super) const LOCALS: usize = 16;
/// How deep sums may nest. After the locals comes a register for the index of the sum at each level.
pub(super) const MAX_LEVELS: usize = 8;
/// This register holds 0.
pub(super) const ZERO: Register = LOCALS + MAX_LEVELS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Apply(Operation),
    /// Writes three registers: the derivative of this order of the program's curve with this index.
    Sample {
        curve: u32,
        order: u8,
    },
    /// Writes three registers, from the program's list with this index.
    Item(u32),
    /// Adds its third operand to its result. The others are the first index and the count of the sum at this level.
    Sum(u8),
    /// Runs this many of the following steps, as often as its second operand says. Its result counts up from its first.
    Repeat(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub action: Action,
    pub operands: [Register; 3],
    pub result: Register,
}

impl Step {
    /// How many registers it writes.
    pub fn width(&self) -> usize {
        if matches!(self.action, Action::Sample { .. } | Action::Item(_)) { 3 } else { 1 }
    }
}

/// Both lists have an item for each register.
#[derive(Clone)]
pub(super) struct Graph {
    /// The step that writes it, unless it is a local, a constant or an input.
    pub makers: Vec<Option<Step>>,
    /// A bit for each local, and for the index of each sum around it, that it depends on.
    pub reads: Vec<u32>,
}

impl Graph {
    /// The steps that some registers need: those that read none of the locals with these bits, and then the rest.
    pub fn schedule(&self, wanted: &[Register], locals: u32) -> [Vec<Step>; 2] {
        let (shared, local): (Vec<_>, Vec<_>) =
            self.needs(wanted, 0).into_iter().partition(|step| self.reads[step.result] & locals == 0);
        [shared, local].map(|steps| self.with_loops(&steps))
    }

    /// How many sums enclose the place where a register is worked out. It is outside all those that it can be.
    fn depth(&self, register: Register) -> u32 {
        u32::BITS - (self.reads[register] >> LOCALS).leading_zeros()
    }

    /// The steps at one depth that some registers need, in order.
    fn needs(&self, wanted: &[Register], depth: u32) -> Vec<Step> {
        let (mut pending, mut seen, mut steps) = (wanted.to_vec(), FxHashSet::default(), Vec::new());
        while let Some(register) = pending.pop() {
            if let Some(step) = self.makers[register]
                && self.depth(register) >= depth
                && seen.insert(step.result)
            {
                pending.extend(step.operands);
                steps.extend((self.depth(register) == depth).then_some(step));
            }
        }
        steps.sort_unstable_by_key(|step| step.result);
        steps
    }

    /// Puts each sum in a loop with the steps that make its terms. The parts of a vector share one.
    fn with_loops(&self, mut rest: &[Step]) -> Vec<Step> {
        let mut steps = Vec::with_capacity(rest.len());
        while let [first, others @ ..] = rest {
            let Action::Sum(level) = first.action else {
                steps.push(*first);
                rest = others;
                continue;
            };
            // A term that is older than the first sum cannot need it.
            let is_alongside = |step: &&Step| {
                (step.action, &step.operands[..2]) == (first.action, &first.operands[..2])
                    && step.operands[2] < first.result
            };
            let (sums, others) = rest.split_at(rest.iter().take_while(is_alongside).count());
            let terms: Vec<_> = sums.iter().map(|sum| sum.operands[2]).collect();
            let body = self.with_loops(&self.needs(&terms, u32::from(level) + 1));
            let clear = |sum: &Step| Step { action: Action::Apply(Operation::Add), operands: [ZERO; 3], ..*sum };
            steps.extend(sums.iter().map(clear));
            steps.push(Step {
                action: Action::Repeat((body.len() + sums.len()) as u32),
                operands: [first.operands[0], first.operands[1], ZERO],
                result: LOCALS + usize::from(level),
            });
            steps.extend(body.iter().chain(sums));
            rest = others;
        }
        steps
    }
}
