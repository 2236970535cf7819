//! The expression language of scene files and scripts: typed, with no recursion and bounded sums, so that every
//! expression ends.
//!
//! Text is parsed to postfix order and checked against a scope. Vectors, matrices, functions and derivatives are
//! written out as a graph of operations on single numbers, which is then put in order as a run of steps.

mod builder;
mod check;
mod compound;
mod derivative;
mod dual;
mod expansion;
mod field;
mod function;
mod graph;
mod hint;
mod input;
mod limits;
mod list;
mod matrix;
mod member;
mod noise;
mod operand;
mod operator;
mod painting;
mod parse;
mod program;
mod reference;
mod scope;
#[cfg(test)]
mod tests;
mod token;
mod trend;
mod types;

use turnery_core::{
    error::Result,
    scene::{Scene, Value},
};

use self::parse::Term;
pub(crate) use self::{
    builder::Builder,
    dual::{Differentiator, Dual},
    input::Input,
    limits::TOO_MUCH_WORK,
    operand::{Operand, expect_type, mismatch},
    painting::Painting,
    parse::Syntax,
    program::Program,
    reference::Reference,
    scope::{Names, Scope},
    types::{MAX_WIDTH, Type, numbers, written},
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
    let names = Names::of(scene);
    let run = |syntax: &Syntax| {
        let mut builder = Builder::default();
        let operand = syntax.compile(&Scope::global(scene, &names), &mut builder)?;
        builder.output(operand);
        let mut program = builder.finish();
        program.refresh(scene);
        let value = operand.kind.value(program.run(0));
        if program.is_overworked() {
            return Err(vec![Problem::too_large(syntax.span(), format!("this {TOO_MUCH_WORK}"))]);
        }
        Ok((value, !program.is_constant()))
    };
    let (value, _) = run(&syntax).map_err(refuse)?;
    let mut involved: Vec<(String, Value)> = Vec::new();
    syntax.visit(&mut Vec::new(), &mut |term, span| {
        let part = match term {
            Term::Path(words) => &text[words[0].1.start..words[words.len().min(2) - 1].1.end],
            Term::Call(name, _) if name == "key" || name == "len" => &text[span.clone()],
            _ => return,
        };
        if involved.iter().all(|(known, _)| known != part)
            && let Ok(Ok((value, true))) = Syntax::parse(part).map(|part| run(&part))
        {
            involved.push((part.to_owned(), value));
        }
    });
    Ok(Evaluation { value, involved })
}

/// What an expression comes to for a reader: it is undefined whenever a formula that it reads is.
///
/// # Errors
/// As [`evaluate`].
pub fn evaluate_shown(text: &str, scene: &Scene) -> Result<Value> {
    let refuse = |problems: Vec<Problem<Span>>| refusal(problems.iter().map(|problem| problem.within(text)));
    let syntax = Syntax::parse(text).map_err(|problem| refuse(vec![problem]))?;
    let (names, mut builder) = (Names::of(scene), Builder::default());
    let operand = syntax.compile_shown(&Scope::global(scene, &names), &mut builder).map_err(refuse)?;
    builder.output(operand);
    let mut program = builder.finish();
    program.refresh(scene);
    Ok(operand.kind.value(program.run(0)))
}

/// Reads a value as typed on a command line: `0.5`, `true`, `[1, 2]`, `1,2,3`, `#ff8800`, `teal`, `pi / 2`,
/// `[[1, 0], [0, 1]]` or `'words'`.
///
/// # Errors
/// If it is none of those, or not finite.
pub fn parse_value(text: &str) -> Result<Value> {
    let lower = text.trim().to_lowercase();
    let spellings = [text.to_owned(), lower.clone(), format!("[{lower}]")];
    let found = spellings.iter().find_map(|spelling| evaluate(spelling, &Scene::new()).ok());
    let usable = |found: &Evaluation| found.involved.is_empty() && numbers(&found.value).iter().all(|n| n.is_finite());
    found.filter(usable).map(|found| found.value).ok_or_else(|| {
        let problem = Problem::new(0..text.len(), format!("`{text}` is not a value"));
        refusal([problem
            .help("give a number, true, false, [x, y], [x, y, z], a colour, a list of rows or 'text'")
            .within(text)])
    })
}

/// Reads a list as typed on a command line: `[[0, 1], [2, 3, 4]]`, `[1, 2]` or `[]`. It gives each item's numbers.
///
/// # Errors
/// If an item is no number or vector.
pub fn parse_list(text: &str) -> Result<Vec<Vec<f64>>> {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let items = inside.split_inclusive(if inside.contains('[') { ']' } else { ',' });
    let items = items.map(|item| item.trim().trim_matches(',')).filter(|item| !item.is_empty());
    items.map(|item| Ok(numbers(&parse_value(item)?).into_owned())).collect()
}

/// A value as an expression would spell it.
pub fn show_value(value: Value) -> String {
    match value {
        Value::Text(words) if words.contains('\'') => format!("\"{words}\""),
        Value::Text(words) => format!("'{words}'"),
        _ => written(&value, &|number| number.to_string()),
    }
}
