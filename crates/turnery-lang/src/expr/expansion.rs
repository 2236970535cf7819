//! The terms that hold other expressions: the user's functions, sums and derivatives.

use std::rc::Rc;

use turnery_core::{
    facade::Facade,
    math::Operation::*,
    values::{Definition, Function},
};

use super::{
    check::{Checker, Item, Outcome},
    function,
    graph::{Action, LOCALS, MAX_LEVELS},
    input::Input,
    limits::{MAX_EXPANSION_DEPTH, MAX_SUM_WORK, MAX_TERMS},
    operand::{Argument, Operand, common_type, expect_all, mismatch},
    parse::Syntax,
    scope::Scope,
    types::Type,
};
use crate::{diagnostic::Problem, source::Span};

/// An end of a sum that is a rounding error short of a whole step counts as on it.
const SLACK: f64 = 1e-9;

impl<'a> Checker<'a> {
    /// A function's body, with its parameters standing for these items.
    pub(super) fn inline(&mut self, name: &str, function: &'a Function, items: &[(Item, Span)], span: &Span) -> Item {
        if items.iter().any(|(item, _)| matches!(item, Item::Broken)) {
            return Item::Broken;
        }
        let bound = function.parameters.iter().zip(items).map(|(name, (item, _))| (name.as_str(), *item));
        self.definition(name, &function.body, bound.collect(), span)
    }

    /// A value or the clock. Within a derivative a formula is written out, so that the chain rule runs through it; and
    /// so it is where it is shown, since its value keeps the last finite number.
    pub(super) fn read(&mut self, name: &str, input: Input, kind: Type, span: &Span) -> Item {
        if let Input::Value(id) = input
            && (self.is_shown || !self.builder.stand_ins.is_empty())
            && self.builder.stand_in(&input).is_none()
            && let Some(formula) = self.scope.scene.data().values.definitions.formulas.get(&id)
        {
            let item = self.followed.get(&id).copied();
            let item = item.unwrap_or_else(|| self.definition(name, formula, Vec::new(), span));
            self.followed.insert(id, item);
            return item;
        }
        Item::Operand(self.builder.input(input, kind))
    }

    /// An expression from elsewhere, which knows only the scene's names and `bound`. Its problems are put at `span`.
    fn definition(&mut self, name: &str, definition: &'a Definition, bound: Vec<(&'a str, Item)>, span: &Span) -> Item {
        let Definition { text, prefix } = definition;
        let reported = self.problems.len();
        let known = self.parsed.get(&text.as_ptr()).cloned();
        let item = match known.map_or_else(|| Syntax::parse(text).map(Rc::new), Ok) {
            Ok(syntax) => {
                self.parsed.insert(text.as_ptr(), syntax.clone());
                let outer = (self.scope, std::mem::replace(&mut self.bound, bound));
                self.scope = Scope { prefix, ..Scope::global(self.scope.scene, self.scope.names) };
                let (item, _) = self.nested(&syntax);
                (self.scope, self.bound) = outer;
                item
            }
            Err(problem) => {
                self.problems.push(problem);
                Item::Broken
            }
        };
        self.problems.truncate(reported + 1);
        if let Some(problem) = self.problems.get_mut(reported) {
            problem.place = span.clone();
            if !self.has_stopped && !problem.message.starts_with("in `") {
                problem.message = format!("in `{name}`: {}", problem.message);
            }
        }
        item
    }

    fn nested(&mut self, syntax: &Syntax<'a>) -> (Item, Span) {
        if self.depth == MAX_EXPANSION_DEPTH && !std::mem::replace(&mut self.has_stopped, true) {
            let message = format!("functions, sums and derivatives may nest at most {MAX_EXPANSION_DEPTH} deep");
            self.problems.push(Problem::too_large(syntax.span(), message));
        }
        self.depth += 1;
        let item = self.expression(syntax);
        self.depth -= 1;
        item
    }

    /// An expression in which a name stands for an item.
    fn binding(&mut self, name: &'a str, item: Item, syntax: &Syntax<'a>) -> Option<Argument> {
        self.bound.push((name, item));
        let body = self.nested(syntax);
        self.bound.pop();
        self.arguments(&[body])?.pop()
    }

    /// `sum` or `diff`, unless the user has given that name another meaning.
    pub(super) fn binder(&mut self, name: &str, arguments: &[Syntax<'a>], span: &Span) -> Outcome {
        let scope = self.scope;
        if scope.curve(name).is_some() || scope.function(name).is_some() || scope.is_broken_function(name) {
            let items: Vec<_> = arguments.iter().map(|argument| self.nested(argument)).collect();
            return self.call(name, &items, span);
        }
        function::check_count(name, &scope.parameters_of(name).unwrap_or_default(), arguments.len(), span)?;
        match arguments {
            [index, from, to, term] => self.sum(index, [from, to], term, span),
            _ => self.diff(&arguments[0], &arguments[1], span),
        }
    }

    fn sum(&mut self, index: &Syntax<'a>, ends: [&Syntax<'a>; 2], term: &Syntax<'a>, span: &Span) -> Outcome {
        let Some([(name, _)]) = index.as_path() else {
            let problem = Problem::new(index.span(), "expected a name for the sum's index");
            return Err(problem.help("as in `sum(k, 1, 10, k ^ 2)`"));
        };
        let level = self.sums.len();
        if level == MAX_LEVELS {
            return Err(Problem::too_large(span.clone(), format!("sums may nest at most {MAX_LEVELS} deep")));
        }
        let ends = ends.map(|end| self.nested(end));
        let Some(ends) = self.arguments(&ends) else {
            self.binding(name, Item::Broken, term);
            return Ok(Item::Broken);
        };
        let ends = expect_all(&ends, |_| Type::Number)?;
        let first = ends[0].parts[0];
        let count = self.builder.apply(Subtract, &[ends[1].parts[0], first]);
        let count = self.builder.by_constant(Add, count, 1.0 + SLACK);
        let count = self.builder.apply(Floor, &[count]);

        let known = self.builder.known_number(count).unwrap_or(1.0).max(0.0);
        if known > MAX_TERMS as f64 {
            let message = format!("a sum may have at most {MAX_TERMS} terms, but this has {known}");
            return Err(Problem::too_large(span.clone(), message));
        }
        if known * self.sums.iter().product::<f64>() > MAX_SUM_WORK as f64 {
            let message = format!("nested sums may take at most {MAX_SUM_WORK} operations");
            return Err(Problem::too_large(span.clone(), message));
        }
        self.sums.push(known);
        let term = self.binding(name, Item::Operand(Operand::number(LOCALS + level)), term);
        self.sums.pop();
        let Some(term) = term else { return Ok(Item::Broken) };
        let kind = common_type(std::slice::from_ref(&term), span)?;
        let total = |part: usize| self.builder.step(Action::Sum(level as u8), [first, count, term.0.parts[part]]);
        Ok(Item::Operand(Operand::from_fn(kind, total)))
    }

    fn diff(&mut self, of: &Syntax<'a>, by: &Syntax<'a>, span: &Span) -> Outcome {
        let words = by.as_path().unwrap_or_default();
        let name = words.iter().map(|word| word.0).collect::<Vec<_>>().join(".");
        let is_local = self.bound.iter().any(|(bound, _)| *bound == name) || self.scope.local(&name).is_some();
        let member = if let [(owner, _), (field, _)] = words { self.scope.member(owner, field) } else { None };
        let input = member.or_else(|| self.scope.variable(&name)).filter(|_| !is_local);
        let now = self.nested(by);
        let Some((now, by_span)) = self.arguments(&[now]).and_then(|mut now| now.pop()) else {
            self.nested(of);
            return Ok(Item::Broken);
        };
        if input.is_none() && !is_local {
            let problem = Problem::new(by_span, "a derivative is taken by the name of a parameter or a value");
            return Err(problem.help("as in `diff(x ^ 2, x)`; by the name of a vector, it is the gradient"));
        }
        if now.kind != Type::Number && !now.kind.is_vector() {
            return Err(mismatch("a number or a vector", now, &by_span));
        }

        let variable = Operand::from_fn(now.kind, |part| self.builder.variable(now.parts[part]));
        let result = match input {
            None => self.binding(words[0].0, Item::Operand(variable), of),
            Some((input, _)) => {
                self.builder.stand_ins.push((input, variable));
                let outer = std::mem::take(&mut self.followed);
                let result = self.nested(of);
                self.followed = outer;
                self.builder.stand_ins.pop();
                self.arguments(&[result]).and_then(|mut result| result.pop())
            }
        };
        result.map_or(Ok(Item::Broken), |result| self.differentiated(result, variable, span))
    }

    /// The derivative by a number; by a vector, the gradient of a number or the Jacobian matrix of a vector.
    #[inline(never)]
    fn differentiated(&mut self, of: Argument, by: Operand, span: &Span) -> Outcome {
        let kind = common_type(std::slice::from_ref(&of), span)?;
        let mut columns = Vec::new();
        for &part in by.used() {
            if !self.has_room(span) {
                return Ok(Item::Broken);
            }
            columns.push(self.builder.derivatives(of.0.used(), part).map_err(|why| Problem::new(span.clone(), why))?);
        }
        Ok(Item::Operand(match (kind, by.kind) {
            (_, Type::Number) => Operand::from_fn(kind, |part| columns[0][part]),
            (Type::Number, _) => Operand::from_fn(by.kind, |part| columns[part][0]),
            _ if kind == by.kind => Operand::matrix(columns.len(), |row, column| columns[column][row]),
            _ => {
                let message = format!("{} has no derivative by {}", kind.described(), by.kind.described());
                return Err(Problem::new(span.clone(), message).help("a matrix of derivatives must be square"));
            }
        }))
    }
}
