//! STL, as text and binary. Its facet normals are too often wrong to use; equal corners become one vertex.

use std::borrow::Cow;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use turnery_core::{error::Result, mesh::MeshData};

use super::{
    Source,
    elements::{Attributes, Elements, Kind, Run, decode_colors},
    mesh_node,
    text::{Cursor, NOT_FINITE, Parsed, quoted, without_bom},
};
use crate::model::{ModelData, Node};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;
/// How many binary facets are read between reports of progress.
const BATCH: usize = 1 << 16;

type Rgb = [u8; 3];

/// The facets of one solid.
#[derive(Default)]
struct Solid {
    attributes: Attributes,
    elements: Elements,
    vertices: FxHashMap<([u32; 3], Option<Rgb>), u32>,
}

impl Solid {
    #[inline]
    fn add_corner(&mut self, position: Vec3, color: Option<Rgb>) {
        let Attributes { positions, colors, .. } = &mut self.attributes;
        // Adding zero makes -0 equal to 0.
        let vertex = self.vertices.entry(((position + 0.0).to_array().map(f32::to_bits), color)).or_insert_with(|| {
            if let Some([red, green, blue]) = color {
                colors.resize(positions.len(), [1.0; 4]);
                colors.push([red, green, blue, u8::MAX].map(|byte| f32::from(byte) / 255.0));
            }
            positions.push(position);
            positions.len() as u32 - 1
        });
        self.elements.corners[0].push(*vertex);
    }

    fn into_node(mut self, name: String) -> Node {
        drop(self.vertices);
        if !self.attributes.colors.is_empty() {
            self.attributes.colors.resize(self.attributes.positions.len(), [1.0; 4]);
            decode_colors(&mut self.attributes.colors);
        }
        mesh_node(name, self.elements.into_mesh(Cow::Owned(self.attributes)), None)
    }
}

pub(super) fn read(source: &Source) -> Result<ModelData> {
    let nodes = if is_text(source.bytes) {
        let text = without_bom(source.bytes);
        read_text(Cursor::new(&text), source).map_err(|fault| fault.in_file(source.path, &text))?
    } else {
        vec![read_binary(source)?]
    };
    Ok(ModelData { nodes, ..ModelData::default() })
}

fn claimed_facets(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(HEADER_BYTES - 4..)?.first_chunk()?).into())
}

/// A binary file may start with `solid` too, but it has the size that it claims, or at least bytes that text lacks.
fn is_text(bytes: &[u8]) -> bool {
    let start = without_bom(&bytes[..bytes.len().min(1024)]);
    let claimed_size = claimed_facets(bytes).map(|facets| HEADER_BYTES as u64 + FACET_BYTES as u64 * facets);
    claimed_size != Some(bytes.len() as u64) && !start.iter().take(HEADER_BYTES + FACET_BYTES).any(|&byte| byte == 0)
}

fn read_binary(source: &Source) -> Result<Node> {
    let claimed =
        claimed_facets(source.bytes).ok_or_else(|| source.error("the file is cut short within its header"))?;
    let (header, body) = source.bytes.split_at(HEADER_BYTES);
    let facets = body.as_chunks::<FACET_BYTES>().0;
    let held = facets.len() as u64;
    if claimed > held {
        let cause =
            format_args!("byte 80: the header claims {claimed} triangles, but the file is cut short after {held}");
        return Err(source.error(cause));
    }
    // A program that streams its facets may never go back to count them.
    let facets = if claimed == 0 { facets } else { &facets[..claimed as usize] };
    if claimed < held {
        let cause = format_args!(
            "the header claims {claimed} triangles in a file with room for {held}; {} are read",
            facets.len()
        );
        source.assets.warn(source.error(cause));
    }
    let default_color = header.windows(9).find_map(|bytes| bytes.strip_prefix(b"COLOR=")?.try_into().ok());
    let mut solid = Solid::default();
    // A closed surface has half as many vertices as triangles.
    solid.vertices.reserve(facets.len() / 2);
    for (batch_index, batch) in facets.chunks(BATCH).enumerate() {
        let offset = HEADER_BYTES + batch_index * BATCH * FACET_BYTES;
        for (index, facet) in batch.iter().enumerate() {
            let color = facet_color(u16::from_le_bytes([facet[48], facet[49]]), default_color);
            for &corner in facet[12..48].as_chunks().0.as_chunks::<3>().0 {
                let position =
                    (DVec3::from(corner.map(|bytes| f32::from_le_bytes(bytes).into())) - source.origin).as_vec3();
                if !position.is_finite() {
                    let (triangle, byte) = (batch_index * BATCH + index, offset + index * FACET_BYTES);
                    return Err(source.error(format_args!("triangle {triangle}, at byte {byte}: {NOT_FINITE}")));
                }
                solid.add_corner(position, color);
            }
        }
        source.finish_with(offset..offset + batch.as_flattened().len());
    }
    solid.elements.close(Run { kind: Kind::Face, size: 3, count: facets.len() as u32, smoothing: MeshData::BY_CREASE });
    Ok(solid.into_node(source.name()))
}

/// Materialise Magics names a default colour in the header, puts red lowest, and sets the top bit for the default.
/// VisCAM and SolidView put blue lowest, and set the top bit for a colour.
fn facet_color(bits: u16, default: Option<Rgb>) -> Option<Rgb> {
    let channels = |shifts: [u16; 3]| shifts.map(|shift| ((bits >> shift & 31) * 255 / 31) as u8);
    match (default, bits >> 15 == 1) {
        (Some(_), false) if bits != 0 => Some(channels([0, 5, 10])),
        (None, true) => Some(channels([10, 5, 0])),
        _ => default,
    }
}

fn read_text(mut cursor: Cursor, source: &Source) -> Parsed<Vec<Node>> {
    let mut nodes = Vec::new();
    while nodes.is_empty() || cursor.has_more_in_file() {
        expect(&mut cursor, &["solid"])?;
        let name = String::from_utf8_lossy(cursor.name());
        let (mut solid, mut finished) = (Solid::default(), cursor.at);
        while expect(&mut cursor, &["facet", "endsolid", "end"])? == "facet" {
            read_facet(&mut cursor, &mut solid, source.origin)?;
            if cursor.at - finished > BATCH * FACET_BYTES {
                source.finish_with(std::mem::replace(&mut finished, cursor.at)..cursor.at);
            }
        }
        cursor.next_line();
        nodes.push(solid.into_node(if name.is_empty() { source.name() } else { name.into_owned() }));
    }
    Ok(nodes)
}

fn read_facet(cursor: &mut Cursor, solid: &mut Solid, origin: DVec3) -> Parsed {
    if expect(cursor, &["normal", "outer"])? == "normal" {
        cursor.vector()?;
        expect(cursor, &["outer"])?;
    }
    expect(cursor, &["loop"])?;
    let mut corners = 0;
    while expect(cursor, &["vertex", "endloop"])? == "vertex" {
        solid.add_corner(cursor.position(origin)?, None);
        corners += 1;
    }
    solid.elements.close(Run::one(Kind::Face, corners).map_err(|cause| cursor.fault(cause))?);
    expect(cursor, &["endfacet"]).map(drop)
}

/// The next word, on whatever line, which must be one of these.
fn expect(cursor: &mut Cursor, keywords: &[&'static str]) -> Parsed<&'static str> {
    cursor.has_more_in_file();
    let word = cursor.word();
    keywords.iter().copied().find(|keyword| word.eq_ignore_ascii_case(keyword.as_bytes())).ok_or_else(|| {
        let wanted = keywords[..keywords.len().min(2)].join("` or `");
        if cursor.is_finished() {
            cursor.fault(format_args!("the file ends where `{wanted}` should be; it was cut short"))
        } else {
            cursor.fault(format_args!("found {} where an STL file has `{wanted}`", quoted(word)))
        }
    })
}
