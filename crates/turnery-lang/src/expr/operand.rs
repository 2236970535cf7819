//! Typed values in a program that is being built.

use super::{
    graph::Register,
    types::{MAX_WIDTH, Type},
};
use crate::{diagnostic::Problem, source::Span};

/// A number fills all the parts, so that it spreads over a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Operand {
    pub kind: Type,
    pub(super) parts: [Register; MAX_WIDTH],
}

/// An operand, and where it is written.
pub(super) type Argument = (Operand, Span);

/// An operand, or why there is none.
pub(super) type Checked = Result<Operand, Problem<Span>>;

impl Operand {
    pub(super) fn from_fn(kind: Type, mut part: impl FnMut(usize) -> Register) -> Self {
        let mut parts = [part(0); MAX_WIDTH];
        (1..kind.width()).for_each(|index| parts[index] = part(index));
        Self { kind, parts }
    }

    pub(super) fn number(register: Register) -> Self {
        Self::from_fn(Type::Number, |_| register)
    }

    pub(super) fn boolean(register: Register) -> Self {
        Self::from_fn(Type::Bool, |_| register)
    }

    pub(super) fn consecutive(kind: Type, first: Register) -> Self {
        Self::from_fn(kind, |part| first + part)
    }

    /// The number or the vector with these parts, if there are one to four.
    pub(super) fn of_parts(parts: &[Register]) -> Option<Self> {
        Some(Self::from_fn(Type::with_width(parts.len())?, |part| parts[part]))
    }

    pub(super) fn matrix(size: usize, mut entry: impl FnMut(usize, usize) -> Register) -> Self {
        Self::from_fn(Type::Matrix(size), |part| entry(part / size, part % size))
    }

    /// The matrix with these rows, if they are as many as each is long.
    pub(super) fn of_rows(rows: &[Self]) -> Option<Self> {
        let is_square = rows.len() > 1 && rows.iter().all(|row| Some(row.kind) == Type::with_width(rows.len()));
        is_square.then(|| Self::matrix(rows.len(), |row, column| rows[row].parts[column]))
    }

    /// What a list in square brackets stands for: the vector of all its numbers, or the matrix with these rows. Two
    /// vectors of 2 could be either, and are a matrix only if each `is_bracketed` itself.
    pub fn listed(items: &[Self], is_bracketed: bool) -> Result<Self, &'static str> {
        if let Some(matrix) = Self::of_rows(items).filter(|_| is_bracketed || items.len() > 2) {
            return Ok(matrix);
        }
        if !items.iter().all(|item| item.kind.is_scalar() || item.kind.is_vector()) {
            return Err("a vector holds only numbers");
        }
        let parts: Vec<_> = items.iter().flat_map(Self::used).copied().collect();
        Self::of_parts(&parts).filter(|vector| vector.kind.is_vector()).ok_or(match is_bracketed {
            true => "a matrix has two, three or four rows, each with as many numbers",
            false => "a vector has two, three or four numbers",
        })
    }

    /// A number as a vector that has it in every part.
    pub fn spread(self, kind: Type) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn used(&self) -> &[Register] {
        &self.parts[..self.kind.width()]
    }
}

/// Refuses an operand that cannot stand where `wanted` should; a boolean can stand for a number.
pub(crate) fn expect_type<At: Clone>(operand: Operand, wanted: Type, place: &At) -> Result<Operand, Problem<At>> {
    if operand.kind == wanted || (operand.kind, wanted) == (Type::Bool, Type::Number) {
        return Ok(operand.spread(wanted));
    }
    let problem = mismatch(wanted.described(), operand, place);
    Err(match (wanted, operand.kind) {
        (_, Type::Text) => problem.help("text in quotes can only be chosen with `if`, compared with `==`, and shown"),
        (Type::Bool, Type::Number) => problem.help("compare it with something, as in `x > 0`"),
        (Type::Number, Type::Matrix(_)) => problem.help("take one entry of it, as in `[0][1]`, or its `det(...)`"),
        (Type::Number, _) => problem.help("take one part of it, as in `.x`, or its `length(...)`"),
        (Type::Triple, Type::Quad) => problem.help("take its `.xyz`"),
        (Type::Pair, _) => problem.help("write it as `[x, y]`"),
        (Type::Triple, _) => problem.help("write it as `[x, y, z]`"),
        _ => problem,
    })
}

pub(crate) fn mismatch<At: Clone>(wanted: &str, found: Operand, place: &At) -> Problem<At> {
    Problem::new(place.clone(), format!("expected {wanted}, found {}", found.kind.described()))
}

pub(super) fn expect_all(
    arguments: &[Argument],
    wanted: impl Fn(usize) -> Type,
) -> Result<Vec<Operand>, Problem<Span>> {
    let each = arguments.iter().enumerate();
    each.map(|(index, (operand, span))| expect_type(*operand, wanted(index), span)).collect()
}

/// The type that results when numbers spread over the vectors or the matrices among them.
pub(super) fn common_type(arguments: &[Argument], span: &Span) -> Result<Type, Problem<Span>> {
    for (text, span) in arguments.iter().filter(|(operand, _)| operand.kind == Type::Text) {
        expect_type(*text, Type::Number, span)?;
    }
    let mut wide = arguments.iter().map(|(operand, _)| operand.kind).filter(|kind| !kind.is_scalar());
    let Some(first) = wide.next() else { return Ok(Type::Number) };
    match wide.find(|&other| other != first) {
        None => Ok(first),
        Some(other) => {
            let message = format!("{} and {} cannot be combined", first.described(), other.described());
            Err(Problem::new(span.clone(), message))
        }
    }
}

/// The same where a matrix has no place.
pub(super) fn common_vector(arguments: &[Argument], span: &Span) -> Result<Type, Problem<Span>> {
    match arguments.iter().find(|(operand, _)| matches!(operand.kind, Type::Matrix(_))) {
        Some((matrix, span)) => Err(mismatch("a number or a vector", *matrix, span)),
        None => common_type(arguments, span),
    }
}

pub(super) fn operands(arguments: &[Argument]) -> Vec<Operand> {
    arguments.iter().map(|argument| argument.0).collect()
}
