//! Wavefront OBJ.
//!
//! The text goes by in waves of chunks. While the threads parse one wave, one of them joins the wave before to the
//! document, so the only memory that grows with the file is the model itself.

mod chunk;
mod document;
mod plain;

use std::{borrow::Cow, ops::Range};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use turnery_core::{error::Result, mesh::MeshData};

use self::{
    chunk::{ATTRIBUTE_NAMES, Chunk, NO_COLOR, Settings},
    document::{Document, Names},
};
use super::{
    Source,
    elements::decode_colors,
    mesh_node, mtl,
    text::{Fault, Parsed, quoted, without_bom},
};
use crate::model::{ModelData, Node};

/// Small enough that what a chunk yields is still in the cache when it is joined.
const CHUNK_BYTES: usize = 256 << 10;
const CHUNKS_FOR_EACH_THREAD: usize = 8;

pub(super) fn read(source: &Source) -> Result<ModelData> {
    let text = without_bom(source.bytes);
    let document = parse_and_check(&text, source).map_err(|fault| fault.in_file(source.path, &text))?;
    for &(keyword, offset) in &document.skipped {
        let cause = match keyword {
            b"curv" | b"surf" => "free-form curves and surfaces are not shown; export them as a mesh".to_owned(),
            _ => format!("lines that start with the unknown statement {} are skipped", quoted(keyword)),
        };
        source.assets.warn(Fault::new(offset, cause).in_file(source.path, &text));
    }
    let Document { mut attributes, mut parts, libraries, .. } = document;
    if parts.is_empty() && !(libraries.is_empty() && attributes.uvs.is_empty()) {
        source.assets.warn(source.error("it has no faces, so it may have been cut short; its vertices are shown"));
    }
    if !attributes.colors.is_empty() {
        attributes.colors.resize(attributes.positions.len(), NO_COLOR);
        decode_colors(&mut attributes.colors);
    }
    let mut names: Vec<Names> = parts.iter().map(|part| part.0).collect();
    let build_meshes = || match parts.len() {
        0 => vec![attributes.into_point_cloud()],
        1 => vec![parts.remove(0).1.into_mesh(Cow::Owned(attributes))],
        _ => parts.into_par_iter().map(|part| part.1.into_mesh(Cow::Borrowed(&attributes))).collect(),
    };
    let load_materials = || mtl::load(source, &libraries, names.iter().map(|names| names.material).collect());
    let (meshes, materials) = rayon::join(build_meshes, load_materials);
    names.resize(meshes.len(), Names::default());
    Ok(ModelData { nodes: arrange(&names, meshes, &materials, source), ..ModelData::default() })
}

fn parse_and_check<'a>(text: &'a [u8], source: &Source) -> Parsed<Document<'a>> {
    let mut settings = Settings { origin: source.origin, limits: [u32::MAX; 3] };
    let mut document = parse(text, &settings, source)?;
    // Stripping every `vt` or `vn` line from a file, and not the indices, is a common way to make it smaller.
    for (attribute, count) in document.attributes.counts().into_iter().enumerate() {
        if attribute == 0 || count > 0 {
            settings.limits[attribute] = u32::try_from(count).unwrap_or(u32::MAX);
        } else if document.needed[attribute] > 0 {
            let name = ATTRIBUTE_NAMES[attribute];
            source.assets.warn(source.error(format_args!("faces give {name} indices, but the file has no {name}s")));
            document.parts.iter_mut().for_each(|part| part.1.corners[attribute] = Vec::new());
        }
    }
    if document.needed.iter().zip(&settings.limits).all(|(needed, limit)| needed <= limit) {
        return Ok(document);
    }
    // Now that the counts are known, a second pass stops at the line with the bad index.
    drop(document);
    parse(text, &settings, source)
}

fn parse<'a>(text: &'a [u8], settings: &Settings, source: &Source) -> Parsed<Document<'a>> {
    // A small file is not worth starting threads for.
    if text.len() <= CHUNK_BYTES {
        let (mut document, mut chunk) = (Document::default(), Chunk::default());
        chunk.parse(text, 0..text.len(), settings)?;
        return document.append(&mut chunk).map(|()| document);
    }
    let wave_size = CHUNKS_FOR_EACH_THREAD * rayon::current_num_threads();
    let (mut document, mut parsed, mut parsing) = (Document::default(), Vec::new(), Vec::<Chunk>::new());
    let (mut start, mut joined) = (0, 0);
    while start < text.len() || !parsed.is_empty() {
        let ranges: Vec<_> = (0..wave_size).map_while(|_| next_chunk(text, &mut start)).collect();
        let wave_start = ranges.first().map_or(start, |range| range.start);
        parsing.resize_with(ranges.len(), Chunk::default);
        let (appended, results): (Parsed, Vec<Parsed>) = rayon::join(
            || {
                source.finish_with(joined..wave_start);
                parsed.iter_mut().try_for_each(|chunk| document.append(chunk))
            },
            || {
                parsing
                    .par_iter_mut()
                    .zip(ranges)
                    .with_max_len(1)
                    .map(|(chunk, range)| chunk.parse(text, range, settings))
                    .collect()
            },
        );
        std::iter::once(appended).chain(results).collect::<Parsed>()?;
        joined = wave_start;
        std::mem::swap(&mut parsed, &mut parsing);
    }
    Ok(document)
}

/// The whole statements that follow `start`, which moves past them.
fn next_chunk(text: &[u8], start: &mut usize) -> Option<Range<usize>> {
    let least = (*start + CHUNK_BYTES).min(text.len());
    let is_continued = |ending: usize| {
        text[..ending].iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r')).is_some_and(|&last| last == b'\\')
    };
    let mut endings = memchr::memchr_iter(b'\n', &text[least..]).map(|offset| least + offset);
    let end = endings.find(|&ending| !is_continued(ending)).map_or(text.len(), |ending| ending + 1);
    Some(std::mem::replace(start, end)..end).filter(|range| !range.is_empty())
}

/// A node for each part, named for its object, else its group, else the file. An object of many parts is a group.
fn arrange(names: &[Names], meshes: Vec<MeshData>, materials: &mtl::Materials, source: &Source) -> Vec<Node> {
    let mut part_counts = FxHashMap::<&[u8], usize>::default();
    names.iter().for_each(|names| *part_counts.entry(names.object).or_default() += 1);
    let (mut nodes, mut groups) = (Vec::new(), FxHashMap::default());
    for (&Names { object, group, material }, mesh) in names.iter().zip(meshes) {
        let parent = (!object.is_empty() && part_counts[object] > 1).then(|| {
            *groups.entry(object).or_insert_with(|| {
                nodes.push(Node::group(String::from_utf8_lossy(object), None));
                nodes.len() - 1
            })
        });
        let candidates = if parent.is_some() { [group, object] } else { [object, group] };
        let name = candidates.into_iter().find(|name| !name.is_empty());
        let name = name.map_or_else(|| source.name(), |name| String::from_utf8_lossy(name).into_owned());
        nodes.push(Node { parent, ..mesh_node(name, mesh, materials.get(material).cloned()) });
    }
    nodes
}
