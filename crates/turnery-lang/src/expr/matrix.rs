//! Matrices, written out entry by entry. Vectors are columns, so `A * B` applies `B` first.

use std::f64::consts::PI;

use turnery_core::math::Operation::*;

use super::{
    builder::Builder,
    graph::{Register, ZERO},
    operand::{Argument, Checked, Operand, expect_type, mismatch, operands},
    types::Type,
};
use crate::{diagnostic::Problem, source::Span};

/// The highest power of a matrix, either way.
const MAX_POWER: f64 = 1e6;

/// A matrix's entries.
#[derive(Clone, Copy)]
struct Square {
    operand: Operand,
    size: usize,
}

impl Square {
    fn of((operand, span): &Argument) -> Result<Self, Problem<Span>> {
        match operand.kind {
            Type::Matrix(size) => Ok(Self { operand: *operand, size }),
            _ => Err(mismatch("a matrix", *operand, span).help("make one with `rows(...)` or `columns(...)`")),
        }
    }

    fn row(&self, row: usize) -> &[Register] {
        &self.operand.parts[row * self.size..][..self.size]
    }

    fn transposed(&self) -> Self {
        Self { operand: Operand::matrix(self.size, |row, column| self.row(column)[row]), ..*self }
    }

    fn times(&self, builder: &mut Builder, other: &Self) -> Self {
        let columns = other.transposed();
        let entry = |row, column| sparse_dot(builder, self.row(row), columns.row(column));
        Self { operand: Operand::matrix(self.size, entry), ..*self }
    }

    /// A vector that is one short is a point in homogeneous coordinates.
    fn transform(&self, builder: &mut Builder, vector: Operand) -> Operand {
        let mut parts = vector.used().to_vec();
        parts.resize(self.size, builder.constant(1.0));
        let moved: Vec<_> = (0..self.size).map(|row| sparse_dot(builder, self.row(row), &parts)).collect();
        let w = moved.get(vector.kind.width());
        Operand::from_fn(vector.kind, |part| w.map_or(moved[part], |&w| builder.apply(Divide, &[moved[part], w])))
    }

    /// The determinant of some rows and columns, by Laplace's expansion. The builder shares repeated minors.
    fn minor(&self, builder: &mut Builder, rows: &[usize], columns: &[usize]) -> Register {
        let Some((&row, below)) = rows.split_first() else { return builder.constant(1.0) };
        let mut total = ZERO;
        for (place, &column) in columns.iter().enumerate() {
            let minor = self.minor(builder, below, &without(columns, column));
            let term = sparse_dot(builder, &[self.row(row)[column]], &[minor]);
            total = if place == 0 { term } else { builder.apply([Add, Subtract][place % 2], &[total, term]) };
        }
        total
    }

    fn indices(&self) -> &'static [usize] {
        &[0, 1, 2, 3][..self.size]
    }

    fn determinant(&self, builder: &mut Builder) -> Register {
        self.minor(builder, self.indices(), self.indices())
    }

    /// The adjugate over the determinant, which is not finite for a singular matrix.
    fn inverse(&self, builder: &mut Builder) -> Self {
        let determinant = self.determinant(builder);
        let entry = |row: usize, column: usize| {
            let minor = self.minor(builder, &without(self.indices(), column), &without(self.indices(), row));
            let cofactor = if (row + column).is_multiple_of(2) { minor } else { builder.taken_from(0.0, minor) };
            builder.apply(Divide, &[cofactor, determinant])
        };
        Self { operand: Operand::matrix(self.size, entry), ..*self }
    }
}

fn without(indices: &[usize], unwanted: usize) -> Vec<usize> {
    indices.iter().copied().filter(|&index| index != unwanted).collect()
}

/// Leaves out the terms that are always 0, as most of a transform's are.
fn sparse_dot(builder: &mut Builder, a: &[Register], b: &[Register]) -> Register {
    let (a, b): (Vec<_>, Vec<_>) = a.iter().zip(b).filter(|&(&a, &b)| a != ZERO && b != ZERO).unzip();
    if a.is_empty() { ZERO } else { builder.dot(&a, &b) }
}

/// The identity, but for the entries that are given.
fn amended_identity(
    builder: &mut Builder,
    size: usize,
    mut entry: impl FnMut(&mut Builder, usize, usize) -> Option<Register>,
) -> Operand {
    Operand::matrix(size, |row, column| {
        entry(builder, row, column).unwrap_or_else(|| builder.constant(f64::from(row == column)))
    })
}

/// `a * b`, where one is a matrix and neither is a number.
pub(super) fn product(builder: &mut Builder, sides: &[Argument], span: &Span) -> Checked {
    let (left, right) = (sides[0].0, sides[1].0);
    let fits = |vector: Operand, sizes: &[usize]| vector.kind.is_vector() && sizes.contains(&vector.kind.width());
    match (Square::of(&sides[0]), Square::of(&sides[1])) {
        (Ok(a), Ok(b)) if a.size == b.size => Ok(a.times(builder, &b).operand),
        (Ok(matrix), _) if fits(right, &[matrix.size, matrix.size - 1]) => Ok(matrix.transform(builder, right)),
        (_, Ok(matrix)) if fits(left, &[matrix.size]) => Ok(matrix.transposed().transform(builder, left)),
        _ => {
            let message = format!("{} cannot be multiplied by {}", left.kind.described(), right.kind.described());
            Err(Problem::new(span.clone(), message))
        }
    }
}

/// `matrix ^ exponent`, by repeated squaring.
pub(super) fn power(builder: &mut Builder, sides: &[Argument]) -> Checked {
    let (matrix, (exponent, span)) = (Square::of(&sides[0])?, &sides[1]);
    let exponent = builder.known_number(expect_type(*exponent, Type::Number, span)?.parts[0]);
    let exponent =
        exponent.filter(|exponent| exponent.fract() == 0.0 && exponent.abs() <= MAX_POWER).ok_or_else(|| {
            Problem::new(span.clone(), format!("the power of a matrix must be a whole constant, {MAX_POWER} at most"))
        })?;
    let mut base = if exponent < 0.0 { matrix.inverse(builder) } else { matrix };
    let mut result = Square { operand: amended_identity(builder, matrix.size, |_, _, _| None), ..matrix };
    let mut rest = exponent.abs() as u32;
    while rest > 0 {
        if rest % 2 == 1 {
            result = result.times(builder, &base);
        }
        (base, rest) = (base.times(builder, &base), rest / 2);
    }
    Ok(result.operand)
}

pub(super) fn rows(_: &mut Builder, vectors: &[Argument], span: &Span) -> Checked {
    Operand::of_rows(&operands(vectors)).ok_or_else(|| {
        let problem = Problem::new(span.clone(), "a matrix is square");
        problem.help("give two vectors of 2, three vectors of 3 or four vectors of 4")
    })
}

pub(super) fn columns(builder: &mut Builder, vectors: &[Argument], span: &Span) -> Checked {
    let rows = rows(builder, vectors, span)?;
    transpose(builder, &[(rows, span.clone())], span)
}

pub(super) fn identity(builder: &mut Builder, size: &[Argument], _: &Span) -> Checked {
    let (size, span) = &size[0];
    match builder.known_number(expect_type(*size, Type::Number, span)?.parts[0]) {
        Some(size @ (2.0 | 3.0 | 4.0)) => Ok(amended_identity(builder, size as usize, |_, _, _| None)),
        _ => Err(Problem::new(span.clone(), "the size of a matrix is written as 2, 3 or 4")),
    }
}

pub(super) fn transpose(_: &mut Builder, matrix: &[Argument], _: &Span) -> Checked {
    Ok(Square::of(&matrix[0])?.transposed().operand)
}

pub(super) fn determinant(builder: &mut Builder, matrix: &[Argument], _: &Span) -> Checked {
    Ok(Operand::number(Square::of(&matrix[0])?.determinant(builder)))
}

pub(super) fn inverse(builder: &mut Builder, matrix: &[Argument], _: &Span) -> Checked {
    Ok(Square::of(&matrix[0])?.inverse(builder).operand)
}

pub(super) fn translation(builder: &mut Builder, offset: &[Operand]) -> Operand {
    amended_identity(builder, 4, |_, row, column| (row < 3 && column == 3).then(|| offset[0].parts[row]))
}

pub(super) fn scaling(builder: &mut Builder, factors: &[Argument], _: &Span) -> Checked {
    let (factors, span) = &factors[0];
    let factors = if factors.kind.is_scalar() { *factors } else { expect_type(*factors, Type::Triple, span)? };
    Ok(amended_identity(builder, 4, |_, row, column| (row < 3 && row == column).then(|| factors.parts[row])))
}

/// Rodrigues' formula: anticlockwise, seen from the tip of the axis.
pub(super) fn rotation(builder: &mut Builder, arguments: &[Operand]) -> Operand {
    let squared = builder.dot(arguments[0].used(), arguments[0].used());
    let length = Operand::number(builder.apply(Sqrt, &[squared]));
    let axis = builder.each(Divide, Type::Triple, &[arguments[0], length]).parts;
    let angle = builder.by_constant(Multiply, arguments[1].parts[0], PI / 180.0);
    let (sine, cosine) = (builder.apply(Sin, &[angle]), builder.apply(Cos, &[angle]));
    let (versine, negated_sine) = (builder.taken_from(1.0, cosine), builder.taken_from(0.0, sine));
    amended_identity(builder, 4, |builder, row, column| {
        (row < 3 && column < 3).then(|| {
            let outer = builder.apply(Multiply, &[axis[row], axis[column]]);
            let [factor, part] = match (column + 3 - row) % 3 {
                0 => [cosine, builder.constant(1.0)],
                1 => [negated_sine, axis[3 - row - column]],
                _ => [sine, axis[3 - row - column]],
            };
            sparse_dot(builder, &[versine, factor], &[outer, part])
        })
    })
}
