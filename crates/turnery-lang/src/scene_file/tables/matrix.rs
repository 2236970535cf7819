//! An object's `matrix`.

use glam::{Affine3A, Mat3A, Mat4, Vec4};
use turnery_core::{
    facade::Facade,
    math::{Glam, Matrix, Rotation},
};

use crate::{
    diagnostic::Problem,
    scene_file::{
        binding::Resource,
        entry::Entry,
        key::{Key, Kind, key, vector},
        loading::Loading,
        node::Node,
    },
};

pub(super) const MATRIX: Key = key(
    "matrix",
    Kind::Matrix,
    "",
    "A 3x3 matrix, or a 2x2 one in XY, acts on it after its `scale` and `rotation`. A 4x4 one takes the place of both, \
     and of `position`.",
)
.without(&["follow", "facing"]);

/// A matrix of any size, from its rows, in the corner of the identity.
fn embedded(rows: &[f64]) -> Mat4 {
    let (size, mut columns) = (rows.len().isqrt(), Mat4::IDENTITY.to_cols_array_2d());
    rows.iter().enumerate().for_each(|(index, &entry)| columns[index % size][index / size] = entry as f32);
    Mat4::from_cols_array_2d(&columns)
}

impl Loading<'_> {
    pub(super) fn bind_matrix(&mut self, entry: &Entry, node: Node) {
        let form = entry.has("matrix").then(|| self.form(entry, &["matrix", "rotation", "scale"], node.context()));
        let Some(form) = form.flatten() else { return };
        let is_whole = form.slots[0].range.len() == 16;
        if let Some(field) =
            ["position", "rotation", "scale"].iter().find_map(|key| entry.field(key)).filter(|_| is_whole)
        {
            let message = format!("`{}` and a 4x4 `matrix` cannot both be given", field.key.name);
            let help = "multiply the matrix by a `translation`, a `rotation` or a `scaling`";
            self.problems.push(Problem::new(field.key_place.clone(), message).help(help));
        }
        let writes = [Resource::Pose(node.id), Resource::Position(node.id)];
        self.bind(Some(form), &writes[..1 + usize::from(is_whole)], move |scene, form| {
            let mut is_projective = false;
            node.each(scene, form, |scene, id, numbers| {
                let matrix = embedded(numbers.of("matrix"));
                let whole = if is_whole {
                    let weight = if matrix.w_axis.w == 0.0 { 1.0 } else { matrix.w_axis.w };
                    is_projective |= !(matrix.row(3) / weight).abs_diff_eq(Vec4::W, 1e-6);
                    Affine3A::from_mat4(matrix / weight)
                } else {
                    let rotation = Mat3A::from_quat(Rotation::from(vector(numbers.of("rotation")).to_array()).glam());
                    let matrix3 =
                        Mat3A::from_mat4(matrix) * rotation * Mat3A::from_diagonal(vector(numbers.of("scale")));
                    Affine3A { matrix3, translation: scene[id].data().position.into() }
                };
                scene[id].set_matrix(Matrix::from_glam(whole));
            });
            if is_projective {
                form.warn(
                    "matrix",
                    "has a perspective part in its last row, which is left out; put it in a shape's `point`",
                );
            }
        });
    }
}
