//! Matrices, held to glam's.

use glam::{DMat2, DMat3, DMat4, DVec3, DVec4};

use super::*;

const A: &str = "rows([2, -1, 0.5, 3], [0, größe, 1, -2], [1, 4, -3, 0.25], [0.1, 0.2, -0.3, 1])";
const B: &str = "translation([1, größe, -2]) * rotation([1, 2, 3], 40) * scaling([2, -1, 0.5])";

fn a() -> DMat4 {
    let rows = [[2.0, -1.0, 0.5, 3.0], [0.0, 3.0, 1.0, -2.0], [1.0, 4.0, -3.0, 0.25], [0.1, 0.2, -0.3, 1.0]];
    DMat4::from_cols_array_2d(&rows).transpose()
}

fn b() -> DMat4 {
    DMat4::from_translation(DVec3::new(1.0, 3.0, -2.0))
        * DMat4::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 40f64.to_radians())
        * DMat4::from_scale(DVec3::new(2.0, -1.0, 0.5))
}

fn by_rows(matrix: DMat4) -> [f64; 16] {
    matrix.transpose().to_cols_array()
}

#[test]
fn products_inverses_and_determinants_agree_with_glam() {
    let (point, quad) = (DVec3::new(1.0, -2.0, 0.5), DVec4::new(1.0, -2.0, 0.5, 2.0));
    let three = DMat3::from_cols_array(&[1.0, 2.0, 0.0, -1.0, 3.0, 4.0, 0.5, 0.0, 2.0]);
    let two = DMat2::from_cols_array(&[1.0, 3.0, 2.0, 4.0]);
    assert_numbers(&[
        (B, &by_rows(b())),
        (&format!("{A} * {B}"), &by_rows(a() * b())),
        (&format!("inverse({A})"), &by_rows(a().inverse())),
        (&format!("transpose({A}) - 2 * {B} / 4"), &by_rows(a().transpose() - b() * 0.5)),
        (&format!("mix({A}, -identity(4), 0.25)"), &by_rows(a() * 0.75 - DMat4::IDENTITY * 0.25)),
        (&format!("({B}) ^ -3"), &by_rows((b() * b() * b()).inverse())),
        (&format!("[det({A}), det({B})]"), &[a().determinant(), -1.0]),
        (&format!("{A} * [1, -2, 0.5]"), &a().project_point3(point).to_array()),
        (&format!("{A} * [1, -2, 0.5, 2]"), &(a() * quad).to_array()),
        (&format!("[1, -2, 0.5, 2] * {A}"), &(a().transpose() * quad).to_array()),
        ("inverse(columns([1, 2, 0], [-1, größe, 4], [0.5, 0, 2]))", &three.inverse().transpose().to_cols_array()),
        ("inverse([[1, 2], [größe, 4]])", &two.inverse().transpose().to_cols_array()),
    ]);
}

#[test]
fn entries_are_read_by_row_and_then_column() {
    assert_numbers(&[
        (&format!("[{A}[0][3], {A}[größe][1], {A}[2].w, {A}[9 * größe][-größe]]"), &[3.0, 0.2, 0.25, 0.1]),
        ("[[1, 1], [1, 0]] ^ 10", &[89.0, 55.0, 55.0, 34.0]),
        (&format!("sum(k, 0, 3, {A}[k][k])"), &[3.0]),
        ("rotation([0, 0, 2], 90) * [1, 0, 0]", &[0.0, 1.0, 0.0]),
        ("[pad, pad].wzyx", &[0.5, 0.25, 0.5, 0.25]),
        ("identity(2) == [[1, 0], [0, 1]] && identity(2) != [[1, 0], [1, 1]]", &[1.0]),
    ]);
    assert!(!first_number("inverse([[1, 2], [2, 4]])[0][0]").is_finite());
}

#[test]
fn what_has_no_meaning_for_a_matrix_is_refused() {
    assert_errors(&[
        ("identity(3) * [1, 2, 3, 4]", "a 3x3 matrix cannot be multiplied by a vector of 4"),
        ("identity(3) * identity(4)", "a 3x3 matrix cannot be multiplied by a 4x4 matrix"),
        ("identity(3) + 1", "multiply the number by `identity(n)`"),
        ("1 / identity(3)", "multiply by its `inverse`"),
        ("exp(identity(2))", "expected a number or a vector, found a 2x2 matrix"),
        ("identity(2) ^ 0.5", "a whole constant"),
        ("identity(5)", "2, 3 or 4"),
        ("identity(2)[2]", "its indices go from 0 to 1"),
        ("identity(2).x", "`[row][column]`"),
        ("rows([1, 2, 3], [4, 5, 6])", "a matrix is square"),
        ("det([1, 2])", "expected a matrix"),
        ("[1, 2, 3, 4, 5]", "two, three or four numbers"),
    ]);
}
