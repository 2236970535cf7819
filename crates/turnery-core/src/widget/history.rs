//! Undo and redo of what the user does with controls.

use std::collections::VecDeque;

use super::{Action, Controls, changes::Property, points::Contents};
use crate::{
    facade::Facade,
    graph::Graph,
    handle::ObjectId,
    values::{Value, Values},
};

/// How many steps can be undone.
const MOST_STEPS: usize = 1000;

/// What a step came from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Pointer,
    /// A run of these on one widget is one step, as holding an arrow key is one gesture.
    Keys,
}

#[derive(Clone, PartialEq)]
enum State {
    Widget(Value),
    Object(Property),
    Points(Contents),
}

#[derive(Clone)]
struct Step {
    /// A widget's root, or the object.
    target: ObjectId,
    /// Finds the target again after a reload.
    name: String,
    before: State,
    after: State,
    origin: Origin,
}

#[derive(Clone, Default)]
pub(super) struct History {
    /// Oldest first.
    done: VecDeque<Step>,
    /// The next to redo is last.
    undone: Vec<Step>,
    /// Whether the last thing to happen was a step from the keys, which the next may extend.
    is_in_run: bool,
}

impl History {
    fn record(&mut self, mut step: Step) {
        if step.before == step.after {
            return;
        }
        let extends = |last: &mut Step| self.is_in_run && step.origin == Origin::Keys && last.target == step.target;
        if let Some(last) = self.done.pop_back_if(extends) {
            step.before = last.before;
        }
        self.undone.clear();
        self.is_in_run = step.origin == Origin::Keys && step.before != step.after;
        if step.before != step.after {
            self.done.push_back(step);
        }
        if self.done.len() > MOST_STEPS {
            self.done.pop_front();
        }
    }

    /// Keeps the next step from the keys apart from the last.
    pub fn end_run(&mut self) {
        self.is_in_run = false;
    }

    /// The same steps, for the things of the same names in another version of the scene.
    pub fn retargeted(&self, controls: &Controls, graph: &Graph) -> Self {
        let mut history = Self { is_in_run: false, ..self.clone() };
        for step in history.done.iter_mut().chain(&mut history.undone).filter(|step| !step.name.is_empty()) {
            let target = match step.before {
                State::Widget(_) => controls.widgets.iter().rfind(|it| it.settings.name == step.name).map(|it| it.root),
                State::Object(_) => controls.movable_named(graph, &step.name),
                State::Points(_) => controls.points.find(&step.name).map(|list| controls.points[list].root),
            };
            step.target = target.unwrap_or_default();
        }
        history
    }
}

impl Controls {
    /// Makes a step of a widget's change from `before` to what it holds now.
    pub(super) fn record_value(&mut self, values: &Values, root: ObjectId, before: Value, origin: Origin) {
        let Some(widget) = self.widget(root).filter(|widget| widget.behavior.rest().is_none()) else { return };
        // While it stands for a selected point, the step is that point's, whichever is selected when it is undone.
        if let Some((list, contents)) = self.points.with_kept(widget.value, before) {
            self.points[list].contents =
                self.points[list].with_kept(widget.value, values.get(widget.value)).unwrap_or_default();
            return self.record_points(list, contents, origin);
        }
        let (before, after) = (State::Widget(before), State::Widget(values.get(widget.value)));
        self.history.record(Step { target: root, name: widget.settings.name.clone(), before, after, origin });
    }

    /// Makes a step of an object's change from `before` to how it is now.
    pub(super) fn record_move(&mut self, graph: &Graph, target: ObjectId, before: Property, origin: Origin) {
        let Some(object) = graph.get(target) else { return };
        let (before, after) = (State::Object(before), State::Object(before.of(object.data())));
        self.history.record(Step { target, name: object.name().to_owned(), before, after, origin });
    }

    pub(crate) fn forget_history(&mut self) {
        self.history = History::default();
    }

    /// Whether there is a step to take back.
    pub(crate) fn can_undo(&self) -> bool {
        !self.history.done.is_empty() && !self.ignores_undo_keys
    }

    /// Makes a step of a list's change from `before` to how it is now, unless only its selection changed.
    pub(super) fn record_points(&mut self, list: usize, before: Contents, origin: Origin) {
        let list = &self.points[list];
        if list.contents.differs_from(&before) {
            let (before, after) = (State::Points(before), State::Points(list.contents.clone()));
            self.history.record(Step { target: list.root, name: list.name.clone(), before, after, origin });
        }
    }

    /// Takes back the last step. It passes over those that would change nothing, such as a removed object's.
    pub(crate) fn undo(&mut self, graph: &mut Graph, values: &mut Values) {
        self.history.is_in_run = false;
        while let Some(step) = self.history.done.pop_back() {
            let has_changed = self.restore(graph, values, step.target, step.before.clone());
            self.history.undone.push(step);
            if has_changed {
                break;
            }
        }
    }

    /// Does again the step that was undone last.
    pub(crate) fn redo(&mut self, graph: &mut Graph, values: &mut Values) {
        while let Some(step) = self.history.undone.pop() {
            let has_changed = self.restore(graph, values, step.target, step.after.clone());
            self.history.done.push_back(step);
            if has_changed {
                break;
            }
        }
    }

    fn restore(&mut self, graph: &mut Graph, values: &mut Values, target: ObjectId, state: State) -> bool {
        match state {
            State::Widget(value) => self.operate(values, target, value),
            State::Points(contents) => self.restore_points(target, contents),
            State::Object(property) => {
                let has_changed = self.moves.set(graph, target, property);
                self.actions.extend(has_changed.then_some(Action::Transform(target)));
                has_changed
            }
        }
    }
}
