//! Wavefront OBJ.
//!
//! The text goes by in waves of chunks. While the threads parse one wave, one of them joins the wave before to the
//! document, so the only memory that grows with the file is the model itself.

mod chunk;
mod document;
mod lines;
mod plain;

use std::{borrow::Cow, sync::Mutex};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use turnery_core::{
    error::{Error, Result},
    mesh::MeshData,
};

use self::{
    chunk::{ATTRIBUTE_NAMES, Chunk, Settings},
    document::{Document, Names},
    lines::{Lines, STRETCH_BYTES},
};
use super::{
    Source,
    elements::{NO_COLOR, SHORT_FACES, decode_colors},
    mesh_node, mtl,
    text::{Fault, Parsed, quoted},
};
use crate::{
    files::{Input, locked},
    model::{ModelData, Node},
};

const CHUNKS_FOR_EACH_THREAD: usize = 8;

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let text = source.input.without_bom()?;
    let document = parse_and_check(&text, source).map_err(|fault| fault.in_file(source.path, &text))?;
    for (keyword, offset) in &document.skipped {
        let cause = match &**keyword {
            b"curv" | b"surf" => "free-form curves and surfaces are not shown; export them as a mesh".to_owned(),
            _ => format!("lines that start with the unknown statement {} are skipped", quoted(keyword)),
        };
        source.warn(Fault::new(*offset, cause).in_file(source.path, &text));
    }
    let slips = [
        SHORT_FACES,
        "texture indices that are 0 or past the end are ignored",
        "normal indices that are 0 or past the end are ignored",
    ];
    for (offset, cause) in document.slips.iter().zip(slips).filter_map(|(offset, cause)| Some(((*offset)?, cause))) {
        source.warn(Fault::new(offset, cause).in_file(source.path, &text));
    }
    let Document { mut attributes, mut parts, libraries, .. } = document;
    if parts.is_empty() && !(libraries.is_empty() && attributes.uvs.is_empty()) {
        source.warn(Error::new("it has no faces, so it may have been cut short; its vertices are shown"));
    }
    if !attributes.colors.is_empty() {
        attributes.colors.resize(attributes.positions.len(), NO_COLOR);
        decode_colors(&mut attributes.colors);
    }
    let mut names: Vec<Names> = parts.iter().map(|part| part.0.clone()).collect();
    // A file with no parts becomes one cloud of points.
    names.resize(names.len().max(1), Names::default());
    let build_meshes = || match parts.len() {
        0 => vec![attributes.into_point_cloud(source)],
        1 => vec![parts.remove(0).1.into_mesh(Cow::Owned(attributes))],
        _ => parts.into_par_iter().map(|part| part.1.into_mesh(Cow::Borrowed(&attributes))).collect(),
    };
    let libraries: Vec<&[u8]> = libraries.iter().map(|library| &**library).collect();
    let load_materials = || mtl::load(source, &libraries, names.iter().map(|names| &*names.material).collect());
    let (meshes, materials) = rayon::join(build_meshes, load_materials);
    Ok(ModelData { nodes: arrange(&names, meshes, &materials, source), ..ModelData::default() })
}

fn parse_and_check(text: &Input, source: &Source) -> Parsed<Document> {
    let mut settings = Settings { origin: source.origin, limits: [u32::MAX; 3], needs_finite: false };
    let mut document = parse(text, &settings, source)?;
    let counts = document.attributes.counts();
    // Stripping every `vt` or `vn` line from a file, and not the indices, is a common way to make it smaller.
    let stripped =
        [1, 2].map(|attribute| (counts[attribute] == 0 && document.needed[attribute] > 0).then_some(attribute));
    for attribute in (0..3).filter(|&attribute| !stripped.contains(&Some(attribute))) {
        settings.limits[attribute] = u32::try_from(counts[attribute]).unwrap_or(u32::MAX);
    }
    // Now that the counts are known, a second pass finds the line with the bad index.
    if document.needed.iter().zip(&settings.limits).any(|(needed, limit)| needed > limit) {
        drop(document);
        document = parse(text, &settings, source)?;
    }
    if document.has_invalid && document.attributes.is_invalid_in(document.parts.iter().map(|part| &part.1)) {
        drop(document);
        return parse(text, &Settings { needs_finite: true, ..settings }, source);
    }
    for attribute in stripped.into_iter().flatten() {
        let name = ATTRIBUTE_NAMES[attribute];
        source.warn(Error::new(format_args!("faces give {name} indices, but the file has no {name}s")));
        document.parts.iter_mut().for_each(|part| part.1.corners[attribute] = Vec::new());
    }
    Ok(document)
}

fn parse(text: &Input, settings: &Settings, source: &Source) -> Parsed<Document> {
    let lines = Mutex::new(Lines::new(text));
    // The thread that parses a stretch has read it too, and so has it in its cache.
    let parse_next = |chunk: &mut Chunk| {
        let stretch = locked(&lines).next_stretch()?;
        let outcome = chunk.parse(&stretch, settings);
        locked(&lines).give_back(stretch);
        outcome
    };
    let mut document = Document::default();
    // A small file is not worth starting threads for.
    if text.size() <= STRETCH_BYTES {
        let mut chunk = Chunk::default();
        parse_next(&mut chunk)?;
        return document.append(&mut chunk).map(|()| document);
    }
    let wave_size = CHUNKS_FOR_EACH_THREAD * rayon::current_num_threads();
    let (mut parsed, mut parsing) = (Vec::new(), Vec::new());
    loop {
        let is_finished = locked(&lines).is_finished();
        parsing.resize_with(if is_finished { 0 } else { wave_size }, Chunk::default);
        let (appended, outcomes): (Parsed, Vec<Parsed>) = rayon::join(
            || parsed.iter_mut().try_for_each(|chunk| document.append(chunk)),
            || parsing.par_iter_mut().with_max_len(1).map(parse_next).collect(),
        );
        appended?;
        // Threads take stretches in any order.
        if let Some(first) = outcomes.into_iter().filter_map(Result::err).min_by_key(Fault::offset) {
            return Err(first);
        }
        if is_finished {
            return Ok(document);
        }
        parsing.sort_by_key(|chunk| chunk.offset);
        std::mem::swap(&mut parsed, &mut parsing);
        (source.progress)(parsed[0].offset as f32 / text.size() as f32);
    }
}

/// A node for each part, named for its object, else its group, else the file. An object of many parts is a group.
fn arrange(names: &[Names], meshes: Vec<MeshData>, materials: &mtl::Materials, source: &Source) -> Vec<Node> {
    let mut part_counts = FxHashMap::<&[u8], usize>::default();
    names.iter().for_each(|names| *part_counts.entry(&names.object).or_default() += 1);
    let (mut nodes, mut groups) = (Vec::new(), FxHashMap::default());
    for (names, mesh) in names.iter().zip(meshes) {
        let [object, group, material] = [&names.object, &names.group, &names.material].map(|name| &**name);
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
