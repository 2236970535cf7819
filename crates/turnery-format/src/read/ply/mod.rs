//! PLY, as text and in both byte orders: meshes, with MeshLab's textures, and point clouds.

mod header;
mod rows;

use std::borrow::Cow;

use glam::{DVec2, DVec3, Vec2};
use rustc_hash::FxHashMap;
use turnery_core::{
    color::Color,
    error::{Error, Result},
    material::Material,
    mesh::{MeshData, Scalars},
    texture::Encoding,
};

use self::{
    header::{Element, Header},
    rows::{Body, Row},
};
use super::{
    MAX_SCALARS, Source,
    elements::{ABSENT, Attributes, Elements, Kind, NO_COLOR, Run, SHORT_FACES, decode_colors, vertex_index},
    mesh_node,
    stream::Stream,
    text::NOT_FINITE,
};
use crate::model::ModelData;

const INDEX_LISTS: [&str; 2] = ["vertex_indices", "vertex_index"];
const POSITION: [&str; 3] = ["x", "y", "z"];
const NORMALS: [[&str; 3]; 2] = [["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]];
const UVS: [[&str; 2]; 4] = [["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]];
const COLORS: [[&str; 3]; 3] =
    [["red", "green", "blue"], ["diffuse_red", "diffuse_green", "diffuse_blue"], ["r", "g", "b"]];
/// A Gaussian splat's colour is a half, plus these times the constant spherical harmonic.
const SPLAT_COLORS: [[&str; 3]; 1] = [["f_dc_0", "f_dc_1", "f_dc_2"]];
const FIRST_HARMONIC: f64 = 0.282_094_791_773_878_14;

/// The faces and edges that show one texture.
#[derive(Default)]
struct Part {
    elements: Elements,
    /// Empty, or the colour of each corner's face.
    corner_colors: Vec<[f32; 4]>,
}

#[derive(Default)]
struct Content {
    attributes: Attributes,
    vertex_count: u32,
    needs_finite: bool,
    has_invalid: bool,
    /// The texture coordinates that faces give, each with its index.
    face_uvs: FxHashMap<[u32; 2], u32>,
    parts: Vec<Part>,
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    read_checking(source, false)
}

/// A position that is not finite matters only if a face uses it. Then a second reading finds its place.
fn read_checking(source: &Source, needs_finite: bool) -> Result<ModelData> {
    let text = source.input.without_bom()?;
    let mut stream = Stream::new(&text, source.progress);
    let header = stream.next(|cursor| Header::read(cursor, text.size()));
    let header = header.map_err(|fault| fault.in_file(source.path, &text))?;
    let vertices = header.elements.iter().find(|element| element.name == "vertex");
    let vertices = vertices.ok_or_else(|| source.error("the header declares no `vertex` element"))?;
    let mut content = Content { vertex_count: vertices.count, needs_finite, ..Content::default() };
    content.parts.resize_with(header.textures.len().max(1), Part::default);
    let colors_faces = vertices.find_all(&COLORS).is_none() && header.textures.is_empty();

    let mut body = Body { stream, text: &text, encoding: header.encoding, source };
    for element in header.elements.iter().filter(|element| element.count > 0) {
        match &*element.name {
            _ if std::ptr::eq(element, vertices) => content.read_vertices(element, &mut body)?,
            "face" => content.read_faces(element, &mut body, colors_faces)?,
            "tristrips" => content.read_strips(element, &mut body)?,
            "edge" => content.read_edges(element, &mut body)?,
            _ => body.for_each_row(element, |_| Ok(()))?,
        }
    }
    if content.has_invalid && content.attributes.is_invalid_in(content.parts.iter().map(|part| &part.elements)) {
        drop(content);
        return read_checking(source, true);
    }
    if body.has_more()? {
        source.warn(Error::new("the file holds more than its header declares; the rest is skipped"));
    }
    let node = |(part, mesh): (usize, MeshData)| {
        let name = header.textures.get(part).filter(|_| !mesh.uvs.is_empty());
        let texture = name.and_then(|name| source.texture(name, source.path, Encoding::Srgb));
        mesh_node(
            source.name(),
            mesh,
            texture.map(|texture| Material::phong(Color::WHITE).specular(0.0).texture(texture)),
        )
    };
    Ok(ModelData { nodes: content.into_meshes(source).into_iter().map(node).collect(), ..ModelData::default() })
}

/// Reads a colour from each row, as typed, if the element has one.
fn color_reader(element: &Element) -> Option<impl Fn(&Row) -> [f32; 4]> {
    let plain = element.find_all(&COLORS);
    let channels = plain.or_else(|| element.find_all(&SPLAT_COLORS))?;
    let color =
        move |number: f64| if plain.is_some() { number } else { (0.5 + FIRST_HARMONIC * number).clamp(0.0, 1.0) };
    Some(move |row: &Row| DVec3::from(channels.map(|channel| color(row.numbers[channel]))).as_vec3().extend(1.0).into())
}

/// The properties of a vertex that say nothing of its shape or its look. A splat's many all do.
fn data_properties(element: &Element) -> impl Iterator<Item = usize> {
    let triples =
        [&[POSITION][..], &NORMALS, &COLORS].into_iter().filter_map(|names| element.find_all(names)).flatten();
    let known: Vec<_> =
        triples.chain(element.find_all(&UVS).into_iter().flatten()).chain(element.find(&["alpha"], false)).collect();
    let is_splat = element.find_all(&SPLAT_COLORS).is_some();
    let is_data =
        move |index: &usize| !is_splat && element.properties[*index].length.is_none() && !known.contains(index);
    (0..element.properties.len()).filter(is_data).take(MAX_SCALARS)
}

fn uv([u, v]: [f64; 2]) -> Vec2 {
    Some(DVec2::new(u, v).as_vec2()).filter(|uv| uv.is_finite()).unwrap_or_default()
}

fn index_list(element: &Element, body: &Body) -> Result<usize> {
    let missing = || body.source.error(format_args!("the `{}` element has no list `vertex_indices`", element.name));
    element.find(&INDEX_LISTS, true).ok_or_else(missing)
}

impl Content {
    fn read_vertices(&mut self, element: &Element, body: &mut Body) -> Result<()> {
        let missing = || body.source.error("the `vertex` element lacks the property x, y or z");
        let position = element.find_all(&[POSITION]).ok_or_else(missing)?;
        let normal = element.find_all(&NORMALS);
        let (texture_coordinates, color, origin) = (element.find_all(&UVS), color_reader(element), body.source.origin);
        if element.find_all(&SPLAT_COLORS).is_some() {
            body.source.warn(Error::new("these are Gaussian splats; their centres are shown as coloured points"));
        }
        let Attributes { positions, colors, scalars, uvs, normals } = &mut self.attributes;
        let mut data: Vec<_> = data_properties(element).map(|property| (property, Vec::new())).collect();
        body.for_each_row(element, |row| {
            let vector = |properties: [usize; 3]| DVec3::from(properties.map(|property| row.numbers[property]));
            let position = (vector(position) - origin).as_vec3();
            if !position.is_finite() {
                self.has_invalid = if self.needs_finite { return Err(NOT_FINITE.to_owned()) } else { true };
            }
            positions.push(position);
            normals.extend(normal.map(|normal| vector(normal).as_vec3().normalize_or_zero()));
            uvs.extend(texture_coordinates.map(|properties| uv(properties.map(|property| row.numbers[property]))));
            colors.extend(color.as_ref().map(|color| color(row)));
            data.iter_mut().for_each(|(property, values)| values.push(row.numbers[*property] as f32));
            Ok(())
        })?;
        let name = |property: usize| element.properties[property].written_name.clone();
        scalars
            .extend(data.into_iter().map(|(property, values)| Scalars { name: name(property), values: values.into() }));
        Ok(())
    }

    fn read_faces(&mut self, element: &Element, body: &mut Body, use_colors: bool) -> Result<()> {
        let (indices, color) = (index_list(element, body)?, color_reader(element).filter(|_| use_colors));
        let (uvs, texture) = (element.find(&["texcoord"], true), element.find(&["texnumber"], false));
        let (source, mut has_warned) = (body.source, false);
        body.for_each_row(element, |row| {
            if row.list(indices).len() < 3 {
                if !std::mem::replace(&mut has_warned, true) {
                    source.warn(Error::new(SHORT_FACES));
                }
                return Ok(());
            }
            let part = texture.map_or(0, |texture| row.numbers[texture] as usize).min(self.parts.len() - 1);
            let (Part { elements, corner_colors }, indices) = (&mut self.parts[part], row.list(indices));
            let first = elements.corners[0].len();
            elements.close(Run::one(Kind::Face, indices.len())?);
            for &index in indices {
                elements.corners[0].push(vertex_index(index, self.vertex_count)?);
            }
            if let Some(uvs) = uvs.map(|uvs| row.list(uvs).as_chunks().0).filter(|uvs| uvs.len() == indices.len()) {
                elements.corners[1].resize(first, ABSENT);
                elements.corners[1].extend(uvs.iter().map(|&numbers| {
                    let next = self.face_uvs.len() as u32;
                    *self.face_uvs.entry(uv(numbers).to_array().map(f32::to_bits)).or_insert(next)
                }));
            }
            if let Some(color) = &color {
                corner_colors.resize(first, NO_COLOR);
                corner_colors.resize(first + indices.len(), color(row));
            }
            Ok(())
        })
    }

    fn read_strips(&mut self, element: &Element, body: &mut Body) -> Result<()> {
        let (indices, elements) = (index_list(element, body)?, &mut self.parts[0].elements);
        body.for_each_row(element, |row| {
            let strips = row.list(indices).split(|&index| index == -1.0);
            for (step, &[a, b, c]) in strips.flat_map(|strip| strip.array_windows().enumerate()) {
                for index in if step % 2 == 0 { [a, b, c] } else { [b, a, c] } {
                    elements.corners[0].push(vertex_index(index, self.vertex_count)?);
                }
                elements.close(Run::one(Kind::Face, 3)?);
            }
            Ok(())
        })
    }

    fn read_edges(&mut self, element: &Element, body: &mut Body) -> Result<()> {
        let (ends, elements) = (element.find_all(&[["vertex1", "vertex2"]]), &mut self.parts[0].elements);
        body.for_each_row(element, |row| {
            if let Some(ends) = ends {
                for end in ends {
                    elements.corners[0].push(vertex_index(row.numbers[end], self.vertex_count)?);
                }
                elements.close(Run::one(Kind::Polyline, 2)?);
            }
            Ok(())
        })
    }

    /// The mesh of each part that has one, with the part's index.
    fn into_meshes(self, source: &Source) -> Vec<(usize, MeshData)> {
        let Self { mut attributes, face_uvs, parts, .. } = self;
        let mut parts: Vec<_> =
            parts.into_iter().enumerate().filter(|(_, part)| !part.elements.runs.is_empty()).collect();
        if !face_uvs.is_empty() {
            attributes.uvs = vec![Vec2::ZERO; face_uvs.len()];
            face_uvs.iter().for_each(|(bits, &index)| attributes.uvs[index as usize] = bits.map(f32::from_bits).into());
        }
        for (_, part) in &mut parts {
            let [positions, uvs, normals] = &mut part.elements.corners;
            if face_uvs.is_empty() && !attributes.uvs.is_empty() {
                uvs.clone_from(positions);
            }
            if !attributes.normals.is_empty() {
                normals.clone_from(positions);
            }
            if !part.corner_colors.is_empty() {
                split_by_color(positions, std::mem::take(&mut part.corner_colors), &mut attributes);
            }
        }
        decode_colors(&mut attributes.colors);
        match parts.len() {
            0 => vec![(0, attributes.into_point_cloud(source))],
            1 => parts
                .pop()
                .map(|(index, part)| (index, part.elements.into_mesh(Cow::Owned(attributes))))
                .into_iter()
                .collect(),
            _ => parts
                .into_iter()
                .map(|(index, part)| (index, part.elements.into_mesh(Cow::Borrowed(&attributes))))
                .collect(),
        }
    }
}

/// Replaces the positions with one for each colour that faces give it.
fn split_by_color(corners: &mut [u32], corner_colors: Vec<[f32; 4]>, attributes: &mut Attributes) {
    let (mut origins, mut vertices) = (Vec::new(), FxHashMap::default());
    for (corner, color) in corners.iter_mut().zip(corner_colors.into_iter().chain(std::iter::repeat(NO_COLOR))) {
        *corner = *vertices.entry((*corner, color.map(f32::to_bits))).or_insert_with(|| {
            origins.push(*corner as usize);
            attributes.colors.push(color);
            origins.len() as u32 - 1
        });
    }
    attributes.positions = origins.iter().map(|&origin| attributes.positions[origin]).collect();
    for scalars in &mut attributes.scalars {
        scalars.values = origins.iter().map(|&origin| scalars.values[origin]).collect();
    }
}
