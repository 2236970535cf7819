//! OFF, Geomview's text format, with its normals, texture coordinates and colours.

use glam::{DVec3, Vec2, Vec3};
use turnery_core::{
    error::{Error, Result},
    mesh::MeshData,
};

use super::{
    Source,
    corners::Corners,
    elements::{Attributes, Kind, NO_COLOR, decode_colors},
    mesh_node,
    text::{Cursor, Parsed, quoted},
};
use crate::model::ModelData;

/// What the letters before `OFF` say that a vertex has, after its position and in this order.
#[derive(Default)]
struct Layout {
    has_normal: bool,
    has_uv: bool,
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let text = source.input.without_bom()?;
    let mesh = parse(&mut Cursor::new(&text.share().into_bytes()?), source);
    let mesh = mesh.map_err(|fault| fault.in_file(source.path, &text))?;
    Ok(ModelData { nodes: vec![mesh_node(source.name(), mesh, None)], ..ModelData::default() })
}

fn keyword(cursor: &mut Cursor) -> Parsed<Layout> {
    cursor.has_more_in_file();
    let (start, word) = (cursor.at, cursor.word());
    // The keyword is optional, and the first count may be joined to it.
    let Some(end) = word.windows(3).position(|part| part == b"OFF") else {
        cursor.at = start;
        return match word.first() {
            Some(b'0'..=b'9') => Ok(Layout::default()),
            _ => Err(cursor.fault(format_args!("found {} where an OFF file has `OFF`", quoted(word)))),
        };
    };
    cursor.at = start + end + 3;
    let letters = &word[..end];
    if !letters.iter().all(|letter| b"STCN".contains(letter)) {
        return Err(cursor.fault(format_args!("{} is not in three dimensions", quoted(word))));
    }
    if { *cursor }.word() == b"BINARY" {
        return Err(cursor.fault("binary OFF is not read; save it as text"));
    }
    Ok(Layout { has_normal: letters.contains(&b'N'), has_uv: letters.contains(&b'T') })
}

fn count(cursor: &mut Cursor, what: &str, limit: usize) -> Parsed<u32> {
    let number = cursor.number()?;
    match number as u32 {
        whole if f64::from(whole) == number && (whole as usize) < limit => Ok(whole),
        _ => Err(cursor.fault(format_args!("{what} {number} is out of range"))),
    }
}

/// The numbers that are left in the line, after which the cursor is at the next that holds any.
fn rest_of_line(cursor: &mut Cursor, numbers: &mut Vec<f32>) -> Parsed {
    numbers.clear();
    while cursor.has_more() {
        numbers.push(cursor.number()? as f32);
    }
    cursor.has_more_in_file();
    Ok(())
}

/// One number alone is an index into a palette that the file does not have.
fn color_of(numbers: &[f32]) -> Option<[f32; 4]> {
    numbers.first_chunk().map(|&[red, green, blue]| [red, green, blue, 1.0])
}

fn parse(cursor: &mut Cursor, source: &Source) -> Parsed<MeshData> {
    let (layout, size, mut numbers) = (keyword(cursor)?, cursor.text.len(), Vec::new());
    cursor.has_more_in_file();
    let vertex_count = count(cursor, "the number of vertices", size)?;
    let face_count = count(cursor, "the number of faces", size)?;
    rest_of_line(cursor, &mut numbers)?;

    let mut vertices = Attributes::default();
    for _ in 0..vertex_count {
        vertices.positions.push(cursor.position(source.origin)?);
        vertices.normals.extend(layout.has_normal.then(|| cursor.vector()).transpose()?.map(unit));
        rest_of_line(cursor, &mut numbers)?;
        let (color, uv) = numbers.split_at(numbers.len().saturating_sub(if layout.has_uv { 2 } else { 0 }));
        vertices.colors.push(color_of(color).unwrap_or(NO_COLOR));
        let uv = uv.first_chunk().copied().map(Vec2::from).filter(|uv| uv.is_finite());
        vertices.uvs.extend(layout.has_uv.then(|| uv.unwrap_or_default()));
    }
    decode_colors(&mut vertices.colors);
    if face_count == 0 {
        return Ok(vertices.into_point_cloud(source));
    }

    // A corner is a vertex, with its face's colour if that has one.
    let (mut faces, mut corners) = (Corners::default(), Vec::new());
    for _ in 0..face_count {
        corners.clear();
        for _ in 0..count(cursor, "the number of corners", size)? {
            corners.push((count(cursor, "vertex index", vertex_count as usize)?, None));
        }
        let place = *cursor;
        rest_of_line(cursor, &mut numbers)?;
        corners.iter_mut().for_each(|corner| corner.1 = color_of(&numbers).map(|color| color.map(f32::to_bits)));
        faces.add(Kind::of_size(corners.len()), &corners).map_err(|cause| place.fault(cause))?;
    }
    if !cursor.is_finished() {
        source.warn(Error::new("the file holds more than its header declares; the rest is skipped"));
    }
    let (mut mesh, keys) = faces.into_mesh(|key| vertices.positions[key.0 as usize]).map_err(|it| cursor.fault(it))?;
    mesh.colors = keys.iter().map(|key| key.1.map_or(NO_COLOR, |bits| bits.map(f32::from_bits))).collect();
    decode_colors(&mut mesh.colors);
    for (&(vertex, face_color), color) in keys.iter().zip(&mut mesh.colors) {
        *color = if face_color.is_some() { *color } else { vertices.colors[vertex as usize] };
        mesh.normals.extend(vertices.normals.get(vertex as usize));
        mesh.uvs.extend(vertices.uvs.get(vertex as usize));
    }
    Ok(mesh)
}

fn unit(normal: DVec3) -> Vec3 {
    normal.normalize_or_zero().as_vec3()
}
