//! STL, as text and binary. Its facet normals are too often wrong to use; equal corners become one vertex.

use std::borrow::Cow;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use turnery_core::{
    error::{Error, Result},
    mesh::MeshData,
};

use super::{
    Source,
    elements::{Attributes, Elements, Kind, Run, SHORT_FACES, decode_colors},
    mesh_node,
    stream::Stream,
    text::{Cursor, NOT_FINITE, Parsed, quoted},
};
use crate::{
    files::Input,
    model::{ModelData, Node},
};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;
/// How much of a file tells whether it is text, and where its `solid` is.
const TELLING_BYTES: usize = 1024;
/// How many binary facets are read at a time.
const BATCH: usize = 1 << 12;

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

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let start = source.input.start(TELLING_BYTES)?;
    let nodes = if is_text(&start, source.input.size())? {
        let text = source.input.without_bom()?;
        let read = read_text(Stream::new(&text, source.progress), source);
        read.map_err(|fault| fault.in_file(source.path, &text))?
    } else {
        vec![read_binary(&start, source)?]
    };
    Ok(ModelData { nodes, is_often_z_up: true, ..ModelData::default() })
}

fn claimed_facets(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(HEADER_BYTES - 4..)?.first_chunk()?).into())
}

/// A binary file may start with `solid` too, but it has the size that it claims, or at least bytes that text lacks.
fn is_text(start: &[u8], size: usize) -> Result<bool> {
    let claimed_size = claimed_facets(start).map(|facets| HEADER_BYTES as u64 + FACET_BYTES as u64 * facets);
    let letters = Input::in_memory(start).without_bom()?.start(HEADER_BYTES + FACET_BYTES)?;
    Ok(claimed_size != Some(size as u64) && !letters.contains(&0))
}

fn read_binary(start: &[u8], source: &Source) -> Result<Node> {
    let claimed = claimed_facets(start).ok_or_else(|| source.error("the file is cut short within its header"))?;
    let header = &start[..HEADER_BYTES];
    let held = ((source.input.size() - HEADER_BYTES) / FACET_BYTES) as u64;
    if claimed > held {
        let cause =
            format_args!("byte 80: the header claims {claimed} triangles, but the file is cut short after {held}");
        return Err(source.error(cause));
    }
    // A program that streams its facets may never go back to count them.
    let count = if claimed == 0 { held } else { claimed } as usize;
    if claimed < held {
        let cause =
            format_args!("the header claims {claimed} triangles in a file with room for {held}; {count} are read");
        source.warn(Error::new(cause));
    }
    let default_color = header.windows(9).find_map(|bytes| bytes.strip_prefix(b"COLOR=")?.try_into().ok());
    let mut solid = Solid::default();
    // A closed surface has half as many vertices as triangles.
    solid.vertices.reserve(count / 2);
    let mut batch = Vec::new();
    for first in (0..count).step_by(BATCH) {
        let offset = HEADER_BYTES + first * FACET_BYTES;
        batch.clear();
        source.input.append(offset..offset + BATCH.min(count - first) * FACET_BYTES, &mut batch)?;
        for (index, facet) in batch.as_chunks::<FACET_BYTES>().0.iter().enumerate() {
            let color = facet_color(u16::from_le_bytes([facet[48], facet[49]]), default_color);
            for &corner in facet[12..48].as_chunks().0.as_chunks::<3>().0 {
                let position =
                    (DVec3::from(corner.map(|bytes| f32::from_le_bytes(bytes).into())) - source.origin).as_vec3();
                if !position.is_finite() {
                    let (triangle, byte) = (first + index, offset + index * FACET_BYTES);
                    return Err(source.error(format_args!("triangle {triangle}, at byte {byte}: {NOT_FINITE}")));
                }
                solid.add_corner(position, color);
            }
        }
        (source.progress)(first as f32 / count as f32);
    }
    solid.elements.close(Run { kind: Kind::Face, size: 3, count: count as u32, smoothing: MeshData::BY_CREASE });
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

/// How many bytes come before the first `solid`, in this start of a file.
fn junk_before_solid(start: &[u8]) -> usize {
    let mut cursor = Cursor::new(start);
    cursor.has_more_in_file();
    let rest = start.get(cursor.at..).unwrap_or_default();
    let is_solid = |word: &[u8]| word.eq_ignore_ascii_case(b"solid");
    rest.windows(5).position(is_solid).filter(|&at| at > 0).map_or(0, |at| cursor.at + at)
}

fn read_text(mut stream: Stream, source: &Source) -> Parsed<Vec<Node>> {
    let (mut nodes, mut corners) = (Vec::new(), Vec::new());
    let junk = stream.next(|cursor| {
        cursor.at = junk_before_solid(&cursor.text[..cursor.text.len().min(TELLING_BYTES)]);
        Ok(cursor.at)
    })?;
    if junk > 0 {
        source.warn(Error::new("what comes before `solid` is skipped"));
    }
    while nodes.is_empty() || stream.next(|cursor| Ok(cursor.has_more_in_file()))? {
        let name = stream.next(|cursor| {
            expect(cursor, &["solid"])?;
            Ok(String::from_utf8_lossy(cursor.name()).into_owned())
        })?;
        let mut solid = Solid::default();
        loop {
            match stream.next(|cursor| read_facet(cursor, &mut corners, source.origin))? {
                Facet::Face(face) => {
                    corners.iter().for_each(|&corner| solid.add_corner(corner, None));
                    solid.elements.close(face);
                }
                Facet::TooShort => source.warn(Error::new(SHORT_FACES)),
                Facet::EndOfSolid => break,
                Facet::EndOfFile => {
                    break source.warn(Error::new("it has no `endsolid`, so it may have been cut short"));
                }
            }
        }
        nodes.push(solid.into_node(if name.is_empty() { source.name() } else { name }));
    }
    Ok(nodes)
}

/// What stands where a facet may.
enum Facet {
    Face(Run),
    TooShort,
    EndOfSolid,
    EndOfFile,
}

/// Replaces `corners` with those of the next facet, unless the solid ends.
fn read_facet(cursor: &mut Cursor, corners: &mut Vec<Vec3>, origin: DVec3) -> Parsed<Facet> {
    if !cursor.has_more_in_file() {
        return Ok(Facet::EndOfFile);
    }
    if expect(cursor, &["facet", "endsolid", "end"])? != "facet" {
        cursor.next_line();
        return Ok(Facet::EndOfSolid);
    }
    if expect(cursor, &["normal", "outer"])? == "normal" {
        cursor.vector()?;
        expect(cursor, &["outer"])?;
    }
    expect(cursor, &["loop"])?;
    corners.clear();
    while expect(cursor, &["vertex", "endloop"])? == "vertex" {
        corners.push(cursor.position(origin)?);
    }
    let face = match corners.len() {
        0..3 => Facet::TooShort,
        count => Facet::Face(Run::one(Kind::Face, count).map_err(|cause| cursor.fault(cause))?),
    };
    expect(cursor, &["endfacet"]).map(|_| face)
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
