//! Signs, indices and parts.

use turnery_core::math::Operation::*;

use super::{
    builder::Builder,
    graph::ZERO,
    matrix,
    operand::{Argument, Checked, Operand, common_type, common_vector, expect_all, expect_type, operands},
    types::Type,
};
use crate::{diagnostic::Problem, source::Span};

pub(super) fn prefix(builder: &mut Builder, sign: &str, operand: &[Argument], span: &Span) -> Checked {
    if sign == "!" {
        let truth = expect_all(operand, |_| Type::Bool)?[0];
        return Ok(Operand::boolean(builder.taken_from(1.0, truth.parts[0])));
    }
    let (kind, operand) = (common_type(operand, span)?, operand[0].0);
    Ok(if sign == "-" { builder.each(Subtract, kind, &[Operand::number(ZERO), operand]) } else { operand.spread(kind) })
}

pub(super) fn infix(builder: &mut Builder, sign: &str, sides: &[Argument], span: &Span) -> Checked {
    let mut truth = |operation, wanted, swap| {
        let sides = expect_all(sides, |_| wanted)?;
        let [a, b] = [sides[0].parts[0], sides[1].parts[0]];
        Ok(Operand::boolean(builder.apply(operation, &if swap { [b, a] } else { [a, b] })))
    };
    let [left, right] = [sides[0].0.kind, sides[1].0.kind];
    let is_matrix = |kind| matches!(kind, Type::Matrix(_));
    let (has_matrix, has_number) = (is_matrix(left) || is_matrix(right), left.is_scalar() || right.is_scalar());
    let (operation, kind) = match sign {
        // A product, so that a false side is known to hold the result still.
        "&&" => return truth(Multiply, Type::Bool, false),
        "||" => return truth(Max, Type::Bool, false),
        "<" | ">" => return truth(Less, Type::Number, sign == ">"),
        "<=" | ">=" => return truth(LessOrEqual, Type::Number, sign == ">="),
        "==" | "!=" => {
            let kind = if left == Type::Bool { Type::Number } else { left };
            let equal = builder.each(Equal, kind, &expect_all(sides, |_| kind)?);
            let all = builder.fold(Multiply, equal.used());
            return Ok(Operand::boolean(if sign == "==" { all } else { builder.taken_from(1.0, all) }));
        }
        "+" | "-" if has_matrix && has_number => {
            let problem = Problem::new(span.clone(), "a matrix and a number cannot be added or subtracted");
            return Err(problem.help("multiply the number by `identity(n)`"));
        }
        "*" if has_matrix && !has_number => return matrix::product(builder, sides, span),
        "/" if is_matrix(right) => {
            return Err(Problem::new(span.clone(), "nothing is divided by a matrix").help("multiply by its `inverse`"));
        }
        "^" if is_matrix(left) => return matrix::power(builder, sides),
        "+" => (Add, common_type(sides, span)?),
        "-" => (Subtract, common_type(sides, span)?),
        "*" => (Multiply, common_type(sides, span)?),
        "/" => (Divide, common_type(sides, span)?),
        "%" => (Modulo, common_vector(sides, span)?),
        _ => (Power, common_vector(sides, span)?),
    };
    Ok(builder.each(operation, kind, &operands(sides)))
}

/// The part of a vector that a letter names.
pub(super) fn part_named(letter: char) -> Option<usize> {
    "xyzw".find(letter).or("rgba".find(letter))
}

/// `.x`, or several parts at once, as in `.xz`.
pub(super) fn swizzle(vector: Operand, field: &str, span: Span) -> Checked {
    let part = |letter| vector.used().get(part_named(letter).filter(|_| vector.kind.is_vector())?).copied();
    let parts: Option<Vec<_>> = field.chars().map(part).collect();
    parts.and_then(|parts| Operand::of_parts(&parts)).ok_or_else(|| {
        let problem = Problem::new(span, format!("{} has no `{field}`", vector.kind.described()));
        if matches!(vector.kind, Type::Matrix(_)) { problem.help("read an entry as `[row][column]`") } else { problem }
    })
}

/// A row of a matrix or a part of a vector. An index that varies is rounded, and stops at the ends.
pub(super) fn index(builder: &mut Builder, (whole, whole_span): &Argument, (index, span): &Argument) -> Checked {
    let index = expect_type(*index, Type::Number, span)?.parts[0];
    let (count, kind) = match whole.kind {
        Type::Matrix(size) => (size, Type::with_width(size).unwrap_or(Type::Quad)),
        kind if kind.is_vector() => (kind.width(), Type::Number),
        kind => return Err(Problem::new(whole_span.clone(), format!("{} cannot be indexed", kind.described()))),
    };
    let member = |at: usize| Operand::from_fn(kind, |part| whole.parts[at * kind.width() + part]);
    match builder.known_number(index) {
        Some(at) if at.fract() == 0.0 && (0.0..count as f64).contains(&at) => Ok(member(at as usize)),
        Some(at) => {
            let message = format!("{} has no index {at}", whole.kind.described());
            Err(Problem::new(span.clone(), message).help(format!("its indices go from 0 to {}", count - 1)))
        }
        None => Ok((0..count - 1).rev().fold(member(count - 1), |later, at| {
            let is_here = Operand::boolean(builder.by_constant(Less, index, at as f64 + 0.5));
            builder.each(Select, kind, &[is_here, member(at), later])
        })),
    }
}
