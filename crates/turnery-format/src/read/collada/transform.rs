//! The steps that place a COLLADA node.

use glam::{DAffine3, DMat4, DVec3};

use crate::read::{text::Parsed, xml::Element};

/// One of a node's transform elements, with its numbers.
#[derive(Clone)]
pub(super) struct Step<'a> {
    pub element: &'a Element<'a>,
    pub numbers: Vec<f64>,
}

pub(super) fn from_rows(numbers: &[f64]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_slice(numbers).transpose())
}

pub(super) fn steps_of<'a>(node: &'a Element<'a>) -> Parsed<Vec<Step<'a>>> {
    let step = |element: &'a Element<'a>| {
        let numbers = match element.name {
            "translate" | "scale" => element.array_in::<3>(&element.text).map(Vec::from),
            "rotate" => element.array_in::<4>(&element.text).map(Vec::from),
            "lookat" => element.array_in::<9>(&element.text).map(Vec::from),
            "matrix" => element.array_in::<16>(&element.text).map(Vec::from),
            _ => return None,
        };
        Some(numbers.map(|numbers| Step { element, numbers }))
    };
    node.children.iter().filter_map(step).collect()
}

pub(super) fn product(steps: &[Step]) -> DAffine3 {
    steps.iter().fold(DAffine3::IDENTITY, |product, step| product * step.matrix())
}

impl Step<'_> {
    fn matrix(&self) -> DAffine3 {
        let vector = |first: usize| DVec3::from_slice(&self.numbers[first..]);
        match self.element.name {
            "translate" => DAffine3::from_translation(vector(0)),
            "scale" => DAffine3::from_scale(vector(0)),
            "rotate" => match vector(0).try_normalize() {
                Some(axis) => DAffine3::from_axis_angle(axis, self.numbers[3].to_radians()),
                None => DAffine3::IDENTITY,
            },
            "lookat" => {
                let back = (vector(0) - vector(3)).normalize_or(DVec3::Z);
                let right = vector(6).cross(back).normalize_or(back.any_orthonormal_vector());
                DAffine3::from_cols(right, back.cross(right), back, vector(0))
            }
            _ => from_rows(&self.numbers),
        }
    }
}
