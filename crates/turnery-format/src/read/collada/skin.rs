//! COLLADA's skins.

use glam::DAffine3;

use super::{Document, Table, indices, names, transform::from_rows};
use crate::read::{text::Parsed, xml::Element};

pub(super) struct Skin<'a> {
    /// From the mesh's space to that in which it was bound.
    pub bind_shape: DAffine3,
    /// Each joint's name, with the matrix from the mesh's space to its own.
    pub joints: Vec<(&'a str, DAffine3)>,
    /// For each position, the joints that move it, each with its weight.
    pub weights: Vec<Vec<(usize, f32)>>,
}

impl<'a> Skin<'a> {
    pub fn read(document: &Document<'a>, skin: &'a Element<'a>) -> Parsed<Self> {
        let bind_shape = skin.child("bind_shape_matrix").map(|it| it.array_in::<16>(&it.text)).transpose()?;
        let bind_shape = bind_shape.map_or(DAffine3::IDENTITY, |rows| from_rows(&rows));
        let list = skin.need_child("joints")?;
        let matrices = Table::of(document.input(list, "INV_BIND_MATRIX")?, 16)?;
        let joint = |(index, name)| {
            let rows = matrices.item(index).ok_or_else(|| list.fault("it has fewer matrices than joints"))?;
            Ok((name, from_rows(rows) * bind_shape))
        };
        let joints: Vec<_> = names(document.input(list, "JOINT")?).enumerate().map(joint).collect::<Parsed<_>>()?;

        let list = skin.need_child("vertex_weights")?;
        let table = Table::of(document.input(list, "WEIGHT")?, 1)?;
        let joint_first =
            list.all("input").any(|it| it.get("semantic") == Some("JOINT") && it.get("offset") == Some("0"));
        let (counts, pairs) = (indices(list.need_child("vcount")?)?, indices(list.need_child("v")?)?);
        let mut rest = pairs.as_chunks::<2>().0;
        let influence = |&[a, b]: &[u32; 2]| {
            let (joint, weight) = if joint_first { (a as usize, b) } else { (b as usize, a) };
            Some((joint, table.item(weight as usize)?[0] as f32)).filter(|_| joint < joints.len())
        };
        let weights = counts.into_iter().map(|count| {
            let own = rest
                .split_off(..count as usize)
                .ok_or_else(|| list.fault("it has fewer weights than <vcount> says"))?;
            Ok(own.iter().filter_map(influence).collect())
        });
        Ok(Self { bind_shape, weights: weights.collect::<Parsed<_>>()?, joints })
    }
}
