//! The meshes of a COLLADA `<geometry>`.

use std::collections::hash_map::Entry;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use turnery_core::{error::Error, mesh::MeshData};

use super::{Document, Table, indices};
use crate::read::{
    corners::Corners,
    elements::{ABSENT, Kind, decode_colors},
    text::Parsed,
    xml::Element,
};

/// The meanings of the inputs that are read, each with the numbers that its items need.
const INPUTS: [(&str, usize); 4] = [("POSITION", 3), ("NORMAL", 3), ("TEXCOORD", 2), ("COLOR", 3)];
const LISTS: [&str; 7] = ["triangles", "polylist", "polygons", "tristrips", "trifans", "lines", "linestrips"];

/// An index into each of those inputs.
type Corner = [u32; 4];

pub(super) struct Primitive<'a> {
    /// What an instance binds to a material.
    pub symbol: &'a str,
    pub mesh: MeshData,
    /// For each vertex, the index of its position in the file, by which a skin knows it.
    pub origins: Vec<u32>,
}

pub(super) fn read<'a>(document: &Document<'a>, geometry: &'a Element<'a>) -> Parsed<Vec<Primitive<'a>>> {
    let Some(mesh) = geometry.child("mesh") else {
        document.source.warn(Error::new("splines and boundary representations are not shown; export them as a mesh"));
        return Ok(Vec::new());
    };
    // By where their sources are, as many lists may share one.
    let (mut tables, mut primitives) = (FxHashMap::default(), Vec::new());
    for list in mesh.children.iter().filter(|child| LISTS.contains(&child.name)) {
        let (inputs, stride) = inputs_of(document, list)?;
        let key = |slot: usize| inputs[slot].map(|(source, _)| (source.offset, slot));
        for (slot, (source, _)) in inputs.iter().enumerate().filter_map(|(slot, input)| Some((slot, (*input)?))) {
            if let Entry::Vacant(entry) = tables.entry((source.offset, slot)) {
                entry.insert(Table::of(source, INPUTS[slot].1)?);
            }
        }
        let corners = corners_of(list, inputs.map(|input| input.map(|(_, offset)| offset)), stride)?;
        if !corners.is_empty() {
            primitives.push(primitive(list, corners, [0, 1, 2, 3].map(|slot| key(slot).map(|key| &tables[&key])))?);
        }
    }
    Ok(primitives)
}

/// For each meaning, its source and the place of its index among a corner's.
type Inputs<'a> = [Option<(&'a Element<'a>, usize)>; 4];

/// Also gives how many indices a corner has.
fn inputs_of<'a>(document: &Document<'a>, list: &'a Element<'a>) -> Parsed<(Inputs<'a>, usize)> {
    let (mut inputs, mut stride): (Inputs, _) = ([None; 4], 1);
    for outer in list.all("input") {
        let offset = outer.index("offset")?.unwrap_or(0) as usize;
        stride = stride.max(offset.saturating_add(1));
        let meant = match outer.need("semantic")? {
            "VERTEX" => document.follow(outer, "source", "vertices")?.all("input").collect(),
            _ => vec![outer],
        };
        for input in meant {
            let slot = INPUTS.iter().position(|known| input.get("semantic") == Some(known.0));
            if let Some(slot) = slot.filter(|&slot| inputs[slot].is_none()) {
                inputs[slot] = Some((document.follow(input, "source", "source")?, offset));
            }
        }
    }
    Ok((inputs, stride))
}

fn corners_of(list: &Element, offsets: [Option<usize>; 4], stride: usize) -> Parsed<Corners<Corner>> {
    let mut all = Corners::default();
    // The holes of a polygon are left filled.
    for run in list.all("p").chain(list.all("ph").filter_map(|polygon| polygon.child("p"))) {
        let corner = |indices: &[u32]| offsets.map(|offset| offset.map_or(ABSENT, |offset| indices[offset]));
        let corners: Vec<Corner> = indices(run)?.chunks_exact(stride).map(corner).collect();
        let added = match list.name {
            "triangles" => corners.chunks_exact(3).try_for_each(|face| all.add(Kind::Face, face)),
            "lines" => corners.chunks_exact(2).try_for_each(|line| all.add(Kind::Polyline, line)),
            "linestrips" => all.add(Kind::Polyline, &corners),
            "tristrips" => all.add_strip(&corners),
            "trifans" => {
                corners.windows(2).skip(1).try_for_each(|edge| all.add(Kind::Face, &[corners[0], edge[0], edge[1]]))
            }
            "polylist" if !corners.is_empty() => {
                let mut rest = &corners[..];
                indices(list.need_child("vcount")?)?.into_iter().try_for_each(|size| {
                    all.add(
                        Kind::Face,
                        rest.split_off(..size as usize).ok_or("it has fewer corners than <vcount> says")?,
                    )
                })
            }
            _ => all.add(Kind::Face, &corners),
        };
        added.map_err(|cause| list.fault(cause))?;
    }
    Ok(all)
}

fn primitive<'a>(list: &'a Element, corners: Corners<Corner>, tables: [Option<&Table>; 4]) -> Parsed<Primitive<'a>> {
    let item = |slot: usize, corner: &Corner| tables[slot]?.item(corner[slot] as usize);
    let vector = |slot: usize, corner: &Corner| item(slot, corner).map(DVec3::from_slice);
    let position = |corner: &Corner| vector(0, corner).unwrap_or_default().as_vec3();
    let (mut mesh, keys) = corners.into_mesh(position).map_err(|cause| list.fault(cause))?;
    if let Some(corner) = keys.iter().find(|corner| item(0, corner).is_none()) {
        let count = tables[0].map_or(0, Table::len);
        return Err(list.fault(format_args!("position {} is out of range: the mesh has {count}", corner[0])));
    }
    let having = |slot: usize| keys.iter().filter(move |_| tables[slot].is_some());
    mesh.normals = having(1).map(|it| vector(1, it).unwrap_or_default().normalize_or_zero().as_vec3()).collect();
    let uvs = having(2).map(|corner| item(2, corner).map(|uv| DVec2::from_slice(uv).as_vec2()));
    mesh.uvs = uvs.map(|uv| uv.filter(|uv| uv.is_finite()).unwrap_or_default()).collect();
    mesh.colors = having(3).map(|it| vector(3, it).unwrap_or(DVec3::NAN).extend(1.0).as_vec4().into()).collect();
    decode_colors(&mut mesh.colors);
    let origins = keys.iter().map(|corner| corner[0]).collect();
    Ok(Primitive { symbol: list.get("material").unwrap_or_default(), mesh, origins })
}
