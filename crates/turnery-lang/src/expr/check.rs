//! Checks the names and types of an expression while turning it into steps.

use std::{rc::Rc, sync::atomic::Ordering};

use rustc_hash::FxHashMap;
use turnery_core::{
    scene::ValueId,
    values::text::{self, MAX_TEXT_BYTES},
};

use super::{
    builder::Builder,
    function::{self, Body},
    input::Input,
    limits::{MAX_OPERATIONS, MAX_SCENE_OPERATIONS},
    list,
    operand::{Argument, Checked, Operand, expect_all, mismatch},
    operator,
    parse::{Syntax, Term, Word},
    scope::Scope,
    types::Type,
};
use crate::{
    diagnostic::{MAX_PROBLEMS, Problem},
    source::Span,
};

/// A term may come to this many operations before the rest count as growth.
const OPERATIONS_PER_TERM: usize = 12;

/// What part of an expression stands for.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Operand(Operand),
    /// The scene's list with this index.
    List(usize),
    /// Its problem was reported; whatever uses it is passed over, so that one slip gives one error.
    Broken,
}

pub(super) type Outcome = Result<Item, Problem<Span>>;

impl Syntax<'_> {
    /// Adds its steps to a program, or returns all its problems: none, if it only uses what was found broken before.
    pub fn compile(&self, scope: &Scope, builder: &mut Builder) -> Result<Operand, Vec<Problem<Span>>> {
        Checker::new(*scope, builder).finish(self)
    }

    /// The same for what is shown to a reader, which is undefined whenever a formula that it reads is.
    pub fn compile_shown(&self, scope: &Scope, builder: &mut Builder) -> Result<Operand, Vec<Problem<Span>>> {
        // Following formulas must never take a scene past a limit that it would otherwise keep.
        let growth = scope.names.growth.load(Ordering::Relaxed);
        let followed =
            Checker { is_shown: growth < MAX_SCENE_OPERATIONS / 4, ..Checker::new(*scope, builder) }.finish(self);
        followed.or_else(|_| {
            scope.names.growth.store(growth, Ordering::Relaxed);
            self.compile(scope, builder)
        })
    }

    /// What is wrong with it as the body of a function, whatever its arguments may be.
    pub fn problems_as_body(&self, scope: &Scope, parameters: &[String]) -> Vec<Problem<Span>> {
        let mut builder = Builder::default();
        let mut checker = Checker::new(*scope, &mut builder);
        checker.bound = parameters.iter().map(|name| (name.as_str(), Item::Broken)).collect();
        checker.whole(self);
        checker.problems
    }
}

pub(super) struct Checker<'a> {
    pub scope: Scope<'a>,
    pub builder: &'a mut Builder,
    pub problems: Vec<Problem<Span>>,
    /// The parameters of the function at hand, and the names that sums and derivatives bind; the innermost last.
    pub bound: Vec<(&'a str, Item)>,
    /// The formulas that the derivative at hand has followed.
    pub followed: FxHashMap<ValueId, Item>,
    /// The functions and formulas that have been parsed, by the address of their text.
    pub parsed: FxHashMap<*const u8, Rc<Syntax<'a>>>,
    /// For each sum around the term at hand, how many terms it is known to have.
    pub sums: Vec<f64>,
    /// How many functions, formulas, sums and derivatives are around the term at hand.
    pub depth: usize,
    /// Whether a limit was passed, so that nothing more is done.
    pub has_stopped: bool,
    pub is_shown: bool,
    terms_seen: usize,
    first_register: usize,
}

impl<'a> Checker<'a> {
    fn new(scope: Scope<'a>, builder: &'a mut Builder) -> Self {
        Self {
            scope,
            first_register: builder.size(),
            builder,
            problems: Vec::new(),
            bound: Vec::new(),
            followed: FxHashMap::default(),
            parsed: FxHashMap::default(),
            sums: Vec::new(),
            depth: 0,
            has_stopped: false,
            is_shown: false,
            terms_seen: 0,
        }
    }

    fn finish(mut self, syntax: &Syntax<'a>) -> Result<Operand, Vec<Problem<Span>>> {
        let whole = self.whole(syntax);
        self.arguments(&[whole]).map(|whole| whole[0].0).ok_or(self.problems)
    }

    fn whole(&mut self, syntax: &Syntax<'a>) -> (Item, Span) {
        let (item, span) = self.expression(syntax);
        let growth = self.operations().saturating_sub(OPERATIONS_PER_TERM * syntax.terms.len());
        self.builder.program.is_expanded |= growth > 0;
        let total = self.scope.names.growth.fetch_add(growth, Ordering::Relaxed) + growth;
        if growth > 0 && !self.has_stopped && total > MAX_SCENE_OPERATIONS {
            let message = format!("written out, a scene's expressions may come to {MAX_SCENE_OPERATIONS} operations");
            self.problems.push(Problem::too_large(span.clone(), message));
        }
        (if self.problems.is_empty() { item } else { Item::Broken }, span)
    }

    fn operations(&self) -> usize {
        self.terms_seen + self.builder.size() - self.first_register
    }

    /// Whether there is room to go on. The first time that there is none, it is reported.
    pub fn has_room(&mut self, span: &Span) -> bool {
        if !self.has_stopped && self.operations() > MAX_OPERATIONS {
            let message = format!("written out, an expression may come to at most {MAX_OPERATIONS} operations");
            self.problems.push(Problem::too_large(span.clone(), message));
            self.has_stopped = true;
        }
        !self.has_stopped && self.problems.len() <= MAX_PROBLEMS
    }

    /// What an expression stands for, and its span.
    pub fn expression(&mut self, syntax: &Syntax<'a>) -> (Item, Span) {
        let mut stack = Vec::new();
        for (term, span) in &syntax.terms {
            self.terms_seen += 1;
            if !self.has_room(span) {
                return (Item::Broken, span.clone());
            }
            let items = stack.split_off(stack.len() - term.operand_count());
            let outcome = match term {
                Term::Path(words) => self.path(words),
                Term::Call(name, _) => self.call(name, &items, span),
                Term::Binder(name, arguments) => self.binder(name, arguments, span),
                _ => self.plain_term(term, &items, span),
            };
            stack.push((outcome.map_err(|problem| self.problems.push(problem)).unwrap_or(Item::Broken), span.clone()));
        }
        stack.pop().unwrap_or((Item::Broken, 0..0))
    }

    /// The items as operands, unless one of them is none.
    pub fn arguments(&mut self, items: &[(Item, Span)]) -> Option<Vec<Argument>> {
        let mut arguments = Vec::new();
        for (item, span) in items {
            match *item {
                Item::Operand(operand) => arguments.push((operand, span.clone())),
                Item::List(index) => {
                    let name = &list::of(self.scope.scene, index).name;
                    let problem = Problem::new(span.clone(), format!("`{name}` is a list, not a value"));
                    self.problems.push(problem.help(format!("take an item as `{name}[0]`, or its `len({name})`")));
                }
                Item::Broken => {}
            }
        }
        (arguments.len() == items.len()).then_some(arguments)
    }

    /// Applies `body` to some items, unless one of them is broken.
    fn with(&mut self, items: &[(Item, Span)], body: impl FnOnce(&mut Builder, &[Argument]) -> Checked) -> Outcome {
        self.arguments(items).map_or(Ok(Item::Broken), |arguments| body(self.builder, &arguments).map(Item::Operand))
    }

    /// A term that holds no other expression. It is kept out of line, to keep the frames of the recursion small.
    #[inline(never)]
    fn plain_term(&mut self, term: &Term, items: &[(Item, Span)], span: &Span) -> Outcome {
        if let (Term::Index, [(Item::List(index), _), at]) = (term, items) {
            let kind = Type::with_width(list::of(self.scope.scene, *index).width).unwrap_or(Type::Triple);
            return self.with(std::slice::from_ref(at), |builder, at| {
                Ok(builder.item(*index, kind, expect_all(at, |_| Type::Number)?[0].parts[0]))
            });
        }
        self.with(items, |builder, operands| match *term {
            Term::Number(number) => Ok(builder.literal(Type::Number, number)),
            Term::Color(color) => Ok(Operand::from_fn(Type::Triple, |part| builder.constant(color[part]))),
            Term::Text(words) => {
                let message = || format!("one process keeps at most {} MiB of different texts", MAX_TEXT_BYTES >> 20);
                let words = text::intern(words).ok_or_else(|| Problem::too_large(span.clone(), message()))?;
                Ok(builder.literal(Type::Text, text::number_of(words)))
            }
            Term::Field(field) => operator::swizzle(operands[0].0, field, span.end - field.len()..span.end),
            Term::Index => operator::index(builder, &operands[0], &operands[1]),
            Term::List { is_bracketed, .. } => Operand::listed(&super::operand::operands(operands), is_bracketed)
                .map_err(|message| Problem::new(span.clone(), message)),
            Term::Prefix(sign) => operator::prefix(builder, sign, operands, span),
            Term::Infix(sign) => operator::infix(builder, sign, operands, span),
            Term::Path(_) | Term::Call(..) | Term::Binder(..) => unreachable!("these are not plain"),
        })
    }

    /// Words joined by dots: the fewest that name something, and then its parts.
    fn path(&mut self, words: &[Word<'a>]) -> Outcome {
        let mut name = String::new();
        for (index, (word, _)) in words.iter().enumerate() {
            name += word;
            let rest = &words[index + 1..];
            let is_own = self.bound.iter().any(|(bound, _)| *bound == name);
            if let Some((input, kind)) = rest.first().and_then(|(field, _)| self.scope.member(&name, field))
                && !is_own
            {
                return parts(Item::Operand(self.builder.input(input, kind)), &rest[1..]);
            }
            // A list's columns have its name and a dot before theirs.
            match self.named(&name, &words[0].1) {
                Some(Item::List(_)) if !rest.is_empty() => name.push('.'),
                Some(item) => return parts(item, rest),
                None => name.push('.'),
            }
        }
        if self.scope.list(words[0].0).is_some() {
            return Err(Problem::new(words[1].1.clone(), format!("`{}` has no `{}`", words[0].0, words[1].0)));
        }
        let bound: Vec<_> = self.bound.iter().map(|(name, _)| *name).collect();
        Err(self.scope.unknown_name(words[0].clone(), words.get(1).cloned(), &bound))
    }

    /// What a name stands for: a local, else something of the user's, else a built-in.
    pub fn named(&mut self, name: &str, span: &Span) -> Option<Item> {
        let scope = self.scope;
        let bound = self.bound.iter().rfind(|(bound, _)| *bound == name).map(|&(_, item)| item);
        bound
            .or_else(|| scope.local(name).map(Item::Operand))
            .or_else(|| scope.list(name).map(Item::List))
            .or_else(|| scope.variable(name).map(|(input, kind)| self.read(name, input, kind, span)))
            .or_else(|| scope.other(name, self.builder).map(Item::Operand))
            .or_else(|| scope.is_broken(name).then_some(Item::Broken))
    }

    pub fn call(&mut self, name: &str, items: &[(Item, Span)], span: &Span) -> Outcome {
        let scope = self.scope;
        if scope.is_broken_function(name) {
            return Ok(Item::Broken);
        }
        match scope.parameters_of(name) {
            Some(parameters) => function::check_count(name, &parameters, items.len(), span)?,
            None if scope.is_broken(name) => return Ok(Item::Broken),
            None => return Err(scope.unknown_function(name, span.start..span.end.min(span.start + name.len()))),
        }
        match scope.function(name) {
            Some(function) => Ok(self.inline(name, function, items, span)),
            None => self.built_in_call(name, items, span),
        }
    }

    #[inline(never)]
    fn built_in_call(&mut self, name: &str, items: &[(Item, Span)], span: &Span) -> Outcome {
        match (self.scope.curve(name), function::find(name).map(|function| function.2), items) {
            (Some((index, kind)), ..) => self.with(items, |builder, at| {
                Ok(builder.sample(index, kind, expect_all(at, |_| Type::Number)?[0].parts[0]))
            }),
            (_, Some(Body::Length), [(Item::List(index), _)]) => {
                Ok(Item::Operand(self.builder.input(Input::Length(*index), Type::Number)))
            }
            (_, Some(Body::Length), [(Item::Operand(operand), span)]) => {
                Err(mismatch("a list", *operand, span).help("the length of a vector is `length(...)`"))
            }
            (_, Some(body), _) => self.with(items, |builder, arguments| body.apply(builder, arguments, span)),
            _ => Ok(Item::Broken),
        }
    }
}

/// Takes each of some fields in turn.
fn parts(item: Item, fields: &[Word]) -> Outcome {
    let Item::Operand(whole) = item else { return Ok(item) };
    let part = |whole, (field, span): &Word| operator::swizzle(whole, field, span.clone());
    fields.iter().try_fold(whole, part).map(Item::Operand)
}
