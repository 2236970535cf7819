//! The expression language of scene files and scripts: typed, and with no loops, so that every expression ends.
//!
//! Text is parsed to postfix order, checked against a scope, and compiled to a run of steps on single numbers.

mod check;
mod dual;
mod function;
mod input;
mod operation;
mod parse;
mod program;
mod scope;
#[cfg(test)]
mod tests;
mod token;
mod trend;

use turnery_core::{
    error::Result,
    scene::{Scene, Value},
};

use self::parse::Term;
pub(crate) use self::{
    check::expect_type,
    dual::{Differentiator, Dual},
    input::{Input, Type, numbers},
    parse::Syntax,
    program::{Builder, Operand, Program},
    scope::{Names, Scope},
};
use crate::{
    diagnostic::{Problem, refusal},
    source::Span,
};

/// What an expression came to, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// The result, which may not be finite.
    pub value: Value,
    /// Each thing that it read from the scene, as it was written, with its value.
    pub involved: Vec<(String, Value)>,
}

impl Evaluation {
    /// `red = 0.25, debug = false`; empty if it read nothing.
    pub fn explain(&self) -> String {
        let each = self.involved.iter().map(|(name, value)| format!("{name} = {}", show_value(*value)));
        each.collect::<Vec<_>>().join(", ")
    }
}

/// Works out an expression from a scene as it is now.
///
/// # Errors
/// If it is malformed, names what is not there or mixes types. Each problem has its column in the expression.
pub fn evaluate(text: &str, scene: &Scene) -> Result<Evaluation> {
    let refuse = |problems: Vec<Problem<Span>>| refusal(problems.iter().map(|problem| problem.within(text)));
    let syntax = Syntax::parse(text).map_err(|problem| refuse(vec![problem]))?;
    let mut names = Names::default();
    for object in scene.objects().filter(|object| !object.name().is_empty()) {
        names.objects.entry(object.name().to_owned()).or_insert(object.id());
    }
    let run = |syntax: &Syntax| {
        let mut builder = Builder::default();
        let operand = syntax.compile(&Scope { scene, names: &names, copies: None, parameters: &[] }, &mut builder)?;
        builder.output(operand);
        let mut program = builder.finish();
        program.refresh(scene);
        let reads_scene = program.inputs().next().is_some() || program.curves().next().is_some();
        Ok::<_, Vec<Problem<Span>>>((operand.kind.value(program.run(0)), reads_scene))
    };
    let (value, _) = run(&syntax).map_err(refuse)?;
    let mut involved: Vec<(String, Value)> = Vec::new();
    for (_, span) in syntax.terms.iter().filter(|(term, _)| matches!(term, Term::Name(..) | Term::Call("key", _))) {
        let part = &text[span.clone()];
        if involved.iter().all(|(known, _)| known != part)
            && let Ok(Ok((value, true))) = Syntax::parse(part).map(|part| run(&part))
        {
            involved.push((part.to_owned(), value));
        }
    }
    Ok(Evaluation { value, involved })
}

/// Reads a value as typed on a command line: `0.5`, `true`, `[1, 2]`, `1,2,3`, `#ff8800` or `pi / 2`.
///
/// # Errors
/// If it is none of those, or not finite.
pub fn parse_value(text: &str) -> Result<Value> {
    let lower = text.trim().to_lowercase();
    let spellings = [lower.clone(), format!("[{lower}]")];
    let found = spellings.iter().find_map(|spelling| evaluate(spelling, &Scene::new()).ok());
    let usable = |found: &Evaluation| found.involved.is_empty() && numbers(found.value).iter().all(|n| n.is_finite());
    found.filter(usable).map(|found| found.value).ok_or_else(|| {
        let problem = Problem::new(0..text.len(), format!("`{text}` is not a value"));
        refusal([problem.help("give a number, true, false, [x, y], [x, y, z] or #rrggbb").within(text)])
    })
}

/// A value as an expression would spell it.
pub fn show_value(value: Value) -> String {
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        vector => {
            let parts = numbers(vector).map(|number| number.to_string());
            format!("[{}]", parts[..Type::of(vector).width()].join(", "))
        }
    }
}
