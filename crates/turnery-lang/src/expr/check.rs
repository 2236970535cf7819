//! Checks the names and types of an expression while turning it into steps.

use super::{
    function::{Body, FUNCTIONS},
    input::{Input, Type},
    operation::Operation::*,
    parse::{Syntax, Term},
    program::{Builder, Operand},
    scope::Scope,
};
use crate::{
    diagnostic::{Problem, closest},
    source::Span,
};

/// The names of the keys that are not named by the character that they type.
const NAMED_KEYS: &str = "Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight \
    ArrowUp ArrowDown Shift Control Alt Meta CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

#[derive(Clone, Copy)]
enum Item<'a> {
    Operand(Operand),
    Text(&'a str),
    /// Its problem was reported; whatever uses it is passed over, so that one slip gives one error.
    Broken,
}

type Argument = (Operand, Span);

impl Syntax<'_> {
    /// Adds its steps to a program, or returns all its problems: none, if it only uses what was found broken before.
    pub fn compile(&self, scope: &Scope, builder: &mut Builder) -> Result<Operand, Vec<Problem<Span>>> {
        let mut checker = Checker { scope, builder, stack: Vec::new(), problems: Vec::new() };
        for (term, span) in &self.terms {
            let item = checker.term(term, span).unwrap_or_else(|problem| {
                checker.problems.push(problem);
                Item::Broken
            });
            checker.stack.push((item, span.clone()));
        }
        match checker.take(1) {
            Some(whole) => Ok(whole[0].0),
            None => Err(checker.problems),
        }
    }
}

/// Refuses an operand that cannot stand where `wanted` should; a boolean can stand for a number.
pub(crate) fn expect_type<At: Clone>(operand: Operand, wanted: Type, place: &At) -> Result<Operand, Problem<At>> {
    if operand.kind == wanted || (operand.kind, wanted) == (Type::Bool, Type::Number) {
        return Ok(operand.spread(wanted));
    }
    let problem =
        Problem::new(place.clone(), format!("expected {}, found {}", wanted.described(), operand.kind.described()));
    Err(match (wanted, operand.kind) {
        (Type::Bool, Type::Number) => problem.help("compare it with something, as in `x > 0`"),
        (Type::Number, _) => problem.help("take one part of it, as in `.x`, or its `length(...)`"),
        (Type::Pair, _) => problem.help("write it as `[x, y]`"),
        (Type::Triple, _) => problem.help("write it as `[x, y, z]`"),
        _ => problem,
    })
}

/// The type that results when numbers spread over the vectors among them.
fn common_type(arguments: &[Argument], span: &Span) -> Result<Type, Problem<Span>> {
    let mut vectors = arguments.iter().filter(|(operand, _)| operand.kind.width() > 1);
    let Some((first, _)) = vectors.next() else { return Ok(Type::Number) };
    if vectors.any(|(other, _)| other.kind != first.kind) {
        return Err(Problem::new(span.clone(), "a vector of 2 and a vector of 3 cannot be combined"));
    }
    Ok(first.kind)
}

fn expect_all(arguments: &[Argument], wanted: impl Fn(usize) -> Type) -> Result<Vec<Operand>, Problem<Span>> {
    let each = arguments.iter().enumerate();
    each.map(|(index, (operand, span))| expect_type(*operand, wanted(index), span)).collect()
}

/// `.x`, or several parts at once, as in `.xz`.
fn swizzle(vector: Operand, field: &str, span: Span) -> Result<Operand, Problem<Span>> {
    let part = |letter| {
        let index = "xyz".find(letter).or("rgb".find(letter)).filter(|_| vector.kind.width() > 1)?;
        vector.used().get(index).copied().map(Operand::number)
    };
    let parts: Option<Vec<_>> = field.chars().map(part).collect();
    let missing = || Problem::new(span, format!("{} has no `{field}`", vector.kind.described()));
    parts.and_then(|parts| Operand::joined(&parts)).ok_or_else(missing)
}

struct Checker<'a, 'text> {
    scope: &'a Scope<'a>,
    builder: &'a mut Builder,
    stack: Vec<(Item<'text>, Span)>,
    problems: Vec<Problem<Span>>,
}

impl<'text> Checker<'_, 'text> {
    /// Takes operands from the stack, unless one of them is broken.
    fn take(&mut self, count: usize) -> Option<Vec<Argument>> {
        let mut arguments = Vec::new();
        for (item, span) in self.stack.split_off(self.stack.len() - count) {
            match item {
                Item::Operand(operand) => arguments.push((operand, span)),
                Item::Text(_) => self.problems.push(Problem::new(span, "text in quotes belongs only in `key(...)`")),
                Item::Broken => {}
            }
        }
        (arguments.len() == count).then_some(arguments)
    }

    /// Applies `body` to operands from the stack.
    fn with(
        &mut self,
        count: usize,
        body: impl FnOnce(&mut Builder, &[Argument]) -> Result<Operand, Problem<Span>>,
    ) -> Result<Item<'text>, Problem<Span>> {
        self.take(count).map_or(Ok(Item::Broken), |arguments| body(self.builder, &arguments).map(Item::Operand))
    }

    fn term(&mut self, term: &Term<'text>, span: &Span) -> Result<Item<'text>, Problem<Span>> {
        match *term {
            Term::Number(number) => Ok(Item::Operand(self.builder.literal(Type::Number, number))),
            Term::Color(color) => {
                Ok(Item::Operand(Operand { kind: Type::Triple, parts: color.map(|part| self.builder.constant(part)) }))
            }
            Term::Text(text) => Ok(Item::Text(text)),
            Term::Name(name, ref field) => self.name(name, span.start..span.start + name.len(), field.clone()),
            Term::Field(field) => {
                self.with(1, |_, vector| swizzle(vector[0].0, field, span.end - field.len()..span.end))
            }
            Term::Call(name, count) => self.call(name, count, span),
            Term::Vector(count) => self.with(count, |_, parts| {
                let vector = Operand::joined(&parts.iter().map(|part| part.0).collect::<Vec<_>>());
                let vector = vector.filter(|vector| vector.kind != Type::Number);
                vector.ok_or_else(|| Problem::new(span.clone(), "a vector has two or three numbers"))
            }),
            Term::Prefix("!") => self.with(1, |builder, operand| {
                let truth = expect_all(operand, |_| Type::Bool)?[0];
                Ok(Operand::boolean(builder.taken_from(1.0, truth.parts[0])))
            }),
            Term::Prefix(sign) => self.with(1, |builder, operand| {
                let negate =
                    |builder: &mut Builder, x: &[_]| if sign == "-" { builder.taken_from(0.0, x[0]) } else { x[0] };
                Ok(builder.partwise(common_type(operand, span)?, &[operand[0].0], negate))
            }),
            Term::Infix(sign) => self.with(2, |builder, sides| infix(builder, sign, sides, span)),
        }
    }

    fn name(&mut self, name: &str, span: Span, field: Option<(&str, Span)>) -> Result<Item<'text>, Problem<Span>> {
        if let Some(operand) = field.as_ref().and_then(|(field, _)| self.scope.object_field(name, field, self.builder))
        {
            return Ok(Item::Operand(operand));
        }
        match (self.scope.value(name, self.builder), field) {
            (Some(operand), None) => Ok(Item::Operand(operand)),
            (Some(operand), Some((field, span))) => swizzle(operand, field, span).map(Item::Operand),
            (None, _) if self.scope.names.broken.contains(name) => Ok(Item::Broken),
            (None, field) => Err(self.scope.unknown_name(name, span, field)),
        }
    }

    fn call(&mut self, name: &str, count: usize, span: &Span) -> Result<Item<'text>, Problem<Span>> {
        let curve = self.scope.curve(name);
        let function = FUNCTIONS.iter().find(|function| function.0 == name).filter(|_| curve.is_none());
        let parameters = function.map_or(&["at"][..], |function| function.1);
        let fits = count == parameters.len() || (count > 2 && matches!(function, Some((.., Body::Fold(_)))));
        match (curve, function) {
            (Some((index, kind)), _) if fits => self
                .with(1, |builder, at| Ok(builder.sample(index, kind, expect_all(at, |_| Type::Number)?[0].parts[0]))),
            (_, Some((.., Body::Key))) if fits => self.key(),
            (_, Some(&(.., body))) if fits => {
                self.with(count, |builder, arguments| call(builder, body, arguments, span))
            }
            _ => {
                self.stack.truncate(self.stack.len() - count);
                if curve.is_some() || function.is_some() {
                    let wanted = ["one argument", "two arguments", "three arguments"][parameters.len() - 1];
                    let problem = Problem::new(span.clone(), format!("`{name}` takes {wanted}, not {count}"));
                    Err(problem.help(format!("call it as `{name}({})`", parameters.join(", "))))
                } else if self.scope.names.broken.contains(name) {
                    Ok(Item::Broken)
                } else {
                    Err(self.scope.unknown_function(name, span.start..span.start + name.len()))
                }
            }
        }
    }

    fn key(&mut self) -> Result<Item<'text>, Problem<Span>> {
        let (name, span) = match self.stack.pop() {
            Some((Item::Text(" "), span)) => ("Space", span),
            Some((Item::Text(name), span)) => (name, span),
            Some((Item::Operand(_), span)) => {
                return Err(Problem::new(span, "put the key's name in quotes: `key('w')`"));
            }
            _ => return Ok(Item::Broken),
        };
        if name.chars().count() != 1 && !NAMED_KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(name)) {
            let meant = closest(name, NAMED_KEYS.split(' '))
                .or_else(|| closest(&format!("arrow{name}"), NAMED_KEYS.split(' ')));
            let help = meant.map_or("give one character, or a name such as `ArrowLeft` or `Space`".into(), |meant| {
                format!("did you mean `{meant}`?")
            });
            return Err(Problem::new(span, format!("there is no key named `{name}`")).help(help));
        }
        Ok(Item::Operand(self.builder.input(Input::Key(name.to_lowercase()), Type::Bool)))
    }
}

fn infix(builder: &mut Builder, sign: &str, sides: &[Argument], span: &Span) -> Result<Operand, Problem<Span>> {
    let mut truth = |operation, wanted, swap| {
        let sides = expect_all(sides, |_| wanted)?;
        let [a, b] = [sides[0].parts[0], sides[1].parts[0]];
        Ok(Operand::boolean(builder.apply(operation, &if swap { [b, a] } else { [a, b] })))
    };
    let operation = match sign {
        // A product, so that a false side is known to hold the result still.
        "&&" => return truth(Multiply, Type::Bool, false),
        "||" => return truth(Max, Type::Bool, false),
        "<" | ">" => return truth(Less, Type::Number, sign == ">"),
        "<=" | ">=" => return truth(LessOrEqual, Type::Number, sign == ">="),
        "==" | "!=" => {
            let kind = common_type(&sides[..1], span)?;
            let equal =
                builder.partwise(kind, &expect_all(sides, |_| kind)?, |builder, parts| builder.apply(Equal, parts));
            let all = builder.fold(Multiply, equal.used());
            return Ok(Operand::boolean(if sign == "==" { all } else { builder.taken_from(1.0, all) }));
        }
        "+" => Add,
        "-" => Subtract,
        "*" => Multiply,
        "/" => Divide,
        "%" => Modulo,
        _ => Power,
    };
    call(builder, Body::Basic(operation), sides, span)
}

fn call(builder: &mut Builder, body: Body, arguments: &[Argument], span: &Span) -> Result<Operand, Problem<Span>> {
    let operands: Vec<_> = arguments.iter().map(|argument| argument.0).collect();
    let kind = common_type(arguments, span)?;
    Ok(match body {
        Body::Basic(operation) => builder.partwise(kind, &operands, |builder, parts| builder.apply(operation, parts)),
        Body::Fold(operation) => builder.partwise(kind, &operands, |builder, parts| builder.fold(operation, parts)),
        Body::Partwise(part_of) => builder.partwise(kind, &operands, part_of),
        Body::Whole(whole) => whole(builder, &expect_all(arguments, |_| kind)?),
        Body::Typed(types, whole) => whole(builder, &expect_all(arguments, |index| types[index])?),
        Body::Choose | Body::Key => {
            let kind = if operands.iter().all(|operand| operand.kind == Type::Bool) { Type::Bool } else { kind };
            let operands = expect_all(arguments, |index| if index == 0 { Type::Bool } else { kind })?;
            builder.partwise(kind, &operands, |builder, parts| builder.apply(Select, parts))
        }
    })
}
