//! Running scripts.

use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    scene::Value,
    widget::WidgetKind,
};
use turnery_lang::{
    expr::{evaluate, parse_value},
    script::{Line, Script, ScriptData, Step},
};

use super::Harness;

impl Harness<'_> {
    /// Runs a script's steps in order.
    ///
    /// # Errors
    /// At the first step that fails, with its line.
    pub fn play(&mut self, script: &Script) -> Result<&mut Self> {
        let script = script.data();
        if script.steps.is_empty() {
            let empty = Error::of(ErrorKind::Invalid, "the script has no steps").in_file(&script.name);
            self.scene_mut().data_mut().session.warn(empty);
        }
        for line in &script.steps {
            self.run(script, line).map_err(|error| script.blame(line, error))?;
        }
        Ok(self)
    }

    fn run(&mut self, script: &ScriptData, line: &Line) -> Result<&mut Self> {
        match &line.step {
            Step::Inputs(inputs) => Ok(inputs.iter().cloned().fold(self, Self::send)),
            Step::Release => Ok(self.release()),
            Step::Wait(seconds) => Ok(self.wait(*seconds)),
            Step::Size(size) => {
                self.scene_mut().set_view_size(size.x, size.y);
                Ok(self)
            }
            Step::Click(name) => self.click(name),
            Step::Drag(name, text) => {
                let (goal, beyond) = self.goal(name, text)?;
                self.drag_to_value(name, goal)?;
                if let Some([first, last]) = beyond {
                    let warning = Error::new(format_args!("`{name}` only goes from {first} to {last}"));
                    self.scene_mut().data_mut().session.warn(script.blame(line, warning));
                }
                Ok(self)
            }
            Step::Expect(expression) => self.expect(expression),
            Step::Snapshot(path) => self.snapshot(path),
        }
    }

    /// What a `drag` step asks for, and the widget's range if that is beyond it.
    fn goal(&self, name: &str, text: &str) -> Result<(Value, Option<[f64; 2]>)> {
        let widget = self.scene().data().describe_widgets().into_iter().rfind(|widget| widget.name == name);
        let plain = parse_value(text).or_else(|error| parse_value(&text.replace(' ', ",")).map_err(|_| error));
        if let Some(WidgetKind::Choice { options }) = widget.as_ref().map(|widget| &widget.kind) {
            // A number is always an index, even if the options are numbers.
            let option = options.iter().position(|option| option.to_lowercase() == text.to_lowercase());
            let goal = plain.ok().filter(|goal| matches!(goal, Value::Number(_)));
            let unknown = || Error::new(format_args!("`{name}` has no option `{text}`; it has {}", options.join(", ")));
            return Ok((goal.or(option.map(|index| Value::Number(index as f64))).ok_or_else(unknown)?, None));
        }
        let goal = plain.or_else(|error| evaluate(text, self.scene()).map(|found| found.value).map_err(|_| error))?;
        let numbers = match &goal {
            Value::Number(number) => std::slice::from_ref(number),
            Value::Pair(pair) => pair,
            Value::Triple(triple) => triple,
            _ => &[],
        };
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(Error::new(format_args!("`{text}` is not a finite number")));
        }
        let is_beyond = |&[a, b]: &[f64; 2]| numbers.iter().any(|number| !(a.min(b)..=a.max(b)).contains(number));
        Ok((goal, widget.and_then(|widget| widget.range).filter(is_beyond)))
    }
}
