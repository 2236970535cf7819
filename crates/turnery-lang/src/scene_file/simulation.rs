//! Integrates rates, and makes values jump when a condition turns true.
//!
//! Steps are of classical Runge-Kutta, on a fixed grid of the scene's clock. What a frame shows between two grid times
//! is a short step from the earlier, and is then thrown away, so results do not depend on when frames fall.

use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Scene, ValueId},
};

use super::{
    binding::{Binding, Writers},
    form::Form,
};
use crate::{
    diagnostic::Problem,
    expr::{Input, MAX_WIDTH, numbers},
};

const STEPS_PER_SECOND: f64 = 480.0;
/// The most seconds that are stepped through at once.
const LONGEST_JUMP: f64 = 10_000.0;

/// The numbers of each rate's value in turn.
type State = Vec<f64>;

pub(super) struct Rate {
    pub value: ValueId,
    pub form: Form,
}

pub(super) struct Trigger {
    pub value: ValueId,
    pub when: Form,
    pub set: Form,
    pub was_true: bool,
}

#[derive(Default)]
pub(super) struct Simulation {
    pub rates: Vec<Rate>,
    pub triggers: Vec<Trigger>,
    /// The bindings that rates and triggers read from, in order.
    needs: Vec<usize>,
    /// Whether the rates change only from outside, so that one step of any length is exact.
    is_steady: bool,
    is_moving: bool,
    /// The time and the state that the next step starts from.
    base: (f64, State),
    /// The time and the state that the scene was left with.
    shown: (f64, State),
    /// The slopes of a step, and their weighted sum.
    slopes: [State; 2],
}

impl Simulation {
    pub fn forms_mut(&mut self) -> impl Iterator<Item = &mut Form> {
        let triggers = self.triggers.iter_mut().flat_map(|trigger| [&mut trigger.when, &mut trigger.set]);
        self.rates.iter_mut().map(|rate| &mut rate.form).chain(triggers)
    }

    /// Takes the scene's values as the first state. The bindings are in order, and have run.
    pub fn start(&mut self, scene: &mut Scene, bindings: &mut [Binding]) {
        let writers = Writers::new(bindings);
        let direct = self.forms_mut().flat_map(|form| writers.needed_by(form, scene)).collect();
        self.needs = writers.with_needs(direct, bindings, scene);
        let forms =
            self.rates.iter().map(|rate| &rate.form).chain(self.needs.iter().map(|&index| &bindings[index].form));
        let moves =
            |input: &Input| *input == Input::Time || self.rates.iter().any(|rate| *input == Input::Value(rate.value));
        self.is_steady = self.triggers.is_empty() && !forms.flat_map(|form| form.program.inputs()).any(moves);
        self.slopes = [(); 2].map(|()| self.read(scene));
        self.fire(scene, false, bindings);
        self.rebase(scene);
        self.finish(scene, bindings);
    }

    /// Whether time alone would change a value.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Brings the values from `elapsed` seconds ago to the scene's time.
    pub fn advance(&mut self, scene: &mut Scene, elapsed: f64, bindings: &mut [Binding]) {
        if self.rates.is_empty() && self.triggers.is_empty() {
            return;
        }
        let now = scene.time();
        let is_same_clock = self.shown.0 + elapsed == now;
        self.settle(scene, if is_same_clock { self.shown.0 } else { now - elapsed }, bindings);
        let changes = self.forms_mut().map(|form| form.program.refresh(scene)).filter(|&changed| changed).count();
        if !is_same_clock || changes > 0 || self.read(scene) != self.shown.1 {
            // A clock set from outside is a reload, which should not set off again what already happened.
            self.fire(scene, is_same_clock, bindings);
            self.rebase(scene);
            self.finish(scene, bindings);
        }
        if elapsed > LONGEST_JUMP && self.is_moving && !self.is_steady {
            let refusal = format!("rates are not followed through a jump of more than {LONGEST_JUMP} seconds");
            if let Some(form) = self.forms_mut().next() {
                scene.data_mut().session.warn(Problem::too_large(form.label("").1, refusal).error());
            }
            self.is_moving = false;
        }
        if !self.is_moving {
            self.base.0 = now;
        } else if elapsed > 0.0 {
            self.run_until(now, scene, bindings);
        }
        scene.data_mut().session.time = now;
        self.finish(scene, bindings);
    }

    fn run_until(&mut self, now: f64, scene: &mut Scene, bindings: &mut [Binding]) {
        // The slack makes a time that is a rounding error short of the grid count as on it.
        let [first, last] = [self.base.0, now].map(|time| (time * STEPS_PER_SECOND + 1e-6).floor() as i64);
        for grid in first..if self.is_steady { first } else { last } {
            turnery_core::interruption::checkpoint();
            self.step_to((grid + 1) as f64 / STEPS_PER_SECOND, scene, bindings);
            self.fire(scene, true, bindings);
            self.rebase(scene);
        }
        if now > self.base.0 {
            self.step_to(now, scene, bindings);
        }
    }

    /// Leaves in the scene the state at `end`, by one step from the base.
    fn step_to(&mut self, end: f64, scene: &mut Scene, bindings: &mut [Binding]) {
        let (start, span) = (self.base.0, end - self.base.0);
        self.slopes[1].fill(0.0);
        for (share, weight) in [(0.0, 1.0), (0.5, 2.0), (0.5, 2.0), (1.0, 1.0)] {
            self.write(scene, 0, share * span);
            self.settle(scene, start + share * span, bindings);
            let [slopes, sums] = &mut self.slopes;
            slopes.clear();
            self.rates.iter_mut().for_each(|rate| slopes.extend_from_slice(slope_of(rate, scene)));
            sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += weight * *slope);
        }
        self.write(scene, 1, span / 6.0);
        self.settle(scene, end, bindings);
    }

    /// Gives the values the base state plus a multiple of one of the lists of slopes.
    fn write(&self, scene: &mut Scene, slopes: usize, factor: f64) {
        let mut moved = self.base.1.iter().zip(&self.slopes[slopes]).map(|(base, slope)| base + factor * slope);
        let mut parts = [0.0; MAX_WIDTH];
        for Rate { value, form } in &self.rates {
            parts[..form.kind.width()].iter_mut().zip(&mut moved).for_each(|(part, number)| *part = number);
            scene.data_mut().values.set(*value, form.kind.value(&parts));
        }
    }

    fn read(&self, scene: &Scene) -> State {
        let mut state = Vec::with_capacity(self.base.1.len());
        self.rates.iter().for_each(|rate| state.extend_from_slice(&numbers(&scene.data().values.get(rate.value))));
        state
    }

    fn rebase(&mut self, scene: &Scene) {
        self.base = (scene.time(), self.read(scene));
    }

    /// Sets the clock, and brings up to date all that rates and triggers read.
    fn settle(&self, scene: &mut Scene, time: f64, bindings: &mut [Binding]) {
        scene.data_mut().session.time = time;
        self.needs.iter().for_each(|&index| bindings[index].update(scene));
    }

    /// Notes which conditions hold. Those that have just turned true all read the old values, and then all write.
    fn fire(&mut self, scene: &mut Scene, is_armed: bool, bindings: &mut [Binding]) {
        let mut jumps = Vec::new();
        for trigger in &mut self.triggers {
            let is_true = holds(trigger, scene);
            if !std::mem::replace(&mut trigger.was_true, is_true) && is_true && is_armed {
                let kind = trigger.set.kind;
                jumps.extend(trigger.set.evaluate(scene).map(|set| (trigger.value, kind.value(set.all))));
            }
        }
        if !jumps.is_empty() {
            jumps.into_iter().for_each(|(id, value)| scene.data_mut().values.set(id, value));
            // A condition that its own jump has ended can turn true again at once.
            self.settle(scene, scene.time(), bindings);
            self.triggers.iter_mut().for_each(|trigger| trigger.was_true &= holds(trigger, scene));
        }
    }

    /// Remembers what the scene was left with, so that a change from outside can be told, and whether it will move.
    fn finish(&mut self, scene: &mut Scene, bindings: &mut [Binding]) {
        self.settle(scene, scene.time(), bindings);
        self.shown = (scene.time(), self.read(scene));
        let mut is_moving = self.needs.iter().any(|&index| bindings[index].form.program.varies_with_time());
        for rate in &mut self.rates {
            let (value, domain) = (scene.data().values.get(rate.value), scene.data().values.domain(rate.value));
            let moves = |(&slope, &part): (&f64, &f64)| slope != 0.0 && domain.constrain(slope * f64::INFINITY) != part;
            is_moving |= slope_of(rate, scene).iter().zip(&*numbers(&value)).any(moves);
            is_moving |= rate.form.program.varies_with_time();
        }
        for trigger in &mut self.triggers {
            trigger.set.program.refresh(scene);
            is_moving |= holds(trigger, scene) != trigger.was_true || trigger.when.program.varies_with_time();
        }
        self.is_moving = is_moving;
    }
}

/// A rate that is no number counts as 0, so that its value stays at the last good one.
fn slope_of<'a>(rate: &'a mut Rate, scene: &Scene) -> &'a [f64] {
    let still = &[0.0; MAX_WIDTH][..rate.form.kind.width()];
    rate.form.evaluate(scene).map_or(still, |slope| slope.all)
}

fn holds(trigger: &mut Trigger, scene: &Scene) -> bool {
    trigger.when.evaluate(scene).is_some_and(|when| when.all[0] != 0.0)
}
