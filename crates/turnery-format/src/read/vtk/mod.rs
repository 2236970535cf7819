//! VTK's surfaces, lines and points, with the data on them: the legacy format, and VTP.

mod legacy;
mod polydata;
mod scalar;

use glam::{DVec3, Vec2};
use turnery_core::{
    error::printable_name,
    mesh::{MeshData, Scalars},
};

pub(crate) use self::{legacy::read as read_legacy, polydata::read as read_polydata};
use super::{
    MAX_SCALARS, Source,
    advice::VOLUME,
    corners::Corners,
    elements::{Kind, decode_colors, vertex_index},
    mesh_node,
};
use crate::model::Node;

/// VTK's numbers for the kinds of cell.
const POLY_VERTEX: u8 = 2;
const POLY_LINE: u8 = 4;
const STRIP: u8 = 6;
const POLYGON: u8 = 7;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Data,
    Normals,
    Uvs,
    Colors,
}

/// Equally many numbers for each point, or for each cell.
struct Array {
    name: String,
    role: Role,
    width: usize,
    numbers: Vec<f64>,
}

impl Array {
    fn item(&self, index: u32) -> &[f64] {
        &self.numbers[index as usize * self.width..][..self.width]
    }
}

/// Cells, with their corners end to end.
#[derive(Default)]
struct Cells {
    /// VTK's number for the kind of each, or of all.
    kinds: Vec<u8>,
    /// Where each one's corners end.
    ends: Vec<f64>,
    corners: Vec<f64>,
}

#[derive(Default)]
struct Dataset {
    points: Vec<f64>,
    /// In the order in which their data comes.
    cells: Vec<Cells>,
    point_data: Vec<Array>,
    cell_data: Vec<Array>,
}

impl Dataset {
    fn into_node(mut self, source: &Source) -> Result<Node, String> {
        let (point_count, cell_count) = (self.points.len() / 3, self.cells.iter().map(|cells| cells.ends.len()).sum());
        for (arrays, count, noun) in [(&self.point_data, point_count, "points"), (&self.cell_data, cell_count, "cells")]
        {
            if let Some(array) =
                arrays.iter().find(|it| it.width == 0 || it.width.checked_mul(count) != Some(it.numbers.len()))
            {
                let name = printable_name(&array.name);
                return Err(format!("the array `{name}` does not have one item for each of the {count} {noun}"));
            }
        }
        // Flat shading needs no normals, and would split every vertex for them.
        self.cell_data.retain(|array| array.role != Role::Normals && cell_count > 0);
        let position = |point: u32| (DVec3::from_slice(&self.points[3 * point as usize..]) - source.origin).as_vec3();
        let mut corners = self.corners()?;
        if corners.is_empty() {
            let finite: Vec<_> =
                (0..point_count as u32).filter(|&point| position(point).is_finite()).map(|it| [it, 0]).collect();
            corners.add(Kind::Points, &finite)?;
        }
        let (mut mesh, keys) = corners.into_mesh(|key| position(key[0]))?;
        for (owner, arrays) in [&self.point_data, &self.cell_data].into_iter().enumerate() {
            arrays.iter().for_each(|array| attach(&mut mesh, array, keys.iter().map(|key| array.item(key[owner]))));
        }
        Ok(mesh_node(source.name(), mesh, None))
    }

    /// A corner is a point, and its cell if cells have data.
    fn corners(&self) -> Result<Corners<[u32; 2]>, String> {
        let (mut all, mut corners, mut number) = (Corners::default(), Vec::new(), 0);
        for cells in &self.cells {
            let mut start = 0;
            for (index, &end) in cells.ends.iter().enumerate() {
                let listed =
                    cells.corners.get(start..end as usize).ok_or("the offsets of the cells are out of range")?;
                corners.clear();
                for &point in listed {
                    let point = vertex_index(point, (self.points.len() / 3) as u32)?;
                    corners.push([point, if self.cell_data.is_empty() { 0 } else { number }]);
                }
                let kind = cells.kinds.get(index).or(cells.kinds.last()).ok_or("the cells have no types")?;
                add_cell(&mut all, *kind, &corners)?;
                (start, number) = (end as usize, number + 1);
            }
        }
        Ok(all)
    }
}

/// A curved cell is drawn straight, between its corners.
fn add_cell(all: &mut Corners<[u32; 2]>, kind: u8, corners: &[[u32; 2]]) -> Result<(), String> {
    let first = |count: usize| &corners[..count.min(corners.len())];
    match (kind, corners) {
        (0, _) => Ok(()),
        (1 | POLY_VERTEX, _) => all.add(Kind::Points, corners),
        (3 | POLY_LINE, _) => all.add(Kind::Polyline, corners),
        (5 | POLYGON | 9, _) => all.add(Kind::Face, corners),
        (STRIP, _) => all.add_strip(corners),
        (8, &[a, b, c, d]) => all.add(Kind::Face, &[a, b, d, c]),
        (21 | 35 | 68 | 75, _) => all.add(Kind::Polyline, first(2)),
        (22 | 34 | 69 | 76, _) => all.add(Kind::Face, first(3)),
        (23 | 28 | 30 | 70 | 77, _) => all.add(Kind::Face, first(4)),
        _ => Err(format!("it has cells of type {kind}: {VOLUME}")),
    }
}

/// Gives each vertex its item of an array. A vector's data is its length.
fn attach<'a>(mesh: &mut MeshData, array: &Array, items: impl Iterator<Item = &'a [f64]>) {
    match (array.role, array.width) {
        (Role::Normals, 3) => {
            mesh.normals = items.map(|item| DVec3::from_slice(item).normalize_or_zero().as_vec3()).collect()
        }
        (Role::Uvs, 2..) => {
            let uvs = items.map(|item| Vec2::new(item[0] as f32, item[1] as f32));
            mesh.uvs = uvs.map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }).collect();
        }
        (Role::Colors, 3..) => {
            mesh.colors = items.map(|item| DVec3::from_slice(item).extend(1.0).as_vec4().into()).collect();
            decode_colors(&mut mesh.colors);
        }
        _ if mesh.scalars.len() == MAX_SCALARS => {}
        (_, width) => {
            let length = |item: &[f64]| item.iter().map(|number| number * number).sum::<f64>().sqrt();
            let values = items.map(|item| if width == 1 { item[0] } else { length(item) } as f32).collect();
            let is_taken = mesh.scalars.iter().any(|known| known.name == array.name);
            let name = if is_taken { format!("{} (cells)", array.name) } else { array.name.clone() };
            mesh.scalars.push(Scalars { name, values });
        }
    }
}

/// What an array is for, by the names that tools give to those which the file does not mark.
fn role_by_name(name: &str, scalar: scalar::Scalar) -> Role {
    match &*name.to_ascii_lowercase() {
        "rgb" | "rgba" | "color" | "colors" if scalar == scalar::Scalar::Unsigned(1) => Role::Colors,
        "normals" => Role::Normals,
        _ => Role::Data,
    }
}
