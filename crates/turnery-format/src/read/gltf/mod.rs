//! glTF 2.0, as JSON and as GLB.

mod accessor;
mod animation;
mod extensions;
mod finish;
mod glossiness;
mod material;
mod meshopt;
mod primitive;
mod props;
mod schema;
mod tree;

use std::sync::{
    Arc,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use base64::Engine;
use rayon::prelude::*;
use turnery_core::math::Up;
use turnery_core::{
    color::Color,
    error::{Error, ErrorKind, Result, printable_name},
    facade::{Facade, FacadeMut},
    light::MAX_LIGHTS,
    material::Material,
};

use self::tree::{Primitives, Tree};
use super::{Source, impostor, sized_for_points};
use crate::{
    files::Bytes,
    model::{ModelData, Rig, Shape},
    text::decode,
};

/// Accessors can be used again and again, so a file may unpack to this many elements for each of its bytes...
const ELEMENTS_FOR_EACH_BYTE: u64 = 64;
/// ...and this many more.
const FREE_ELEMENTS: u64 = 1 << 24;

struct Document<'a> {
    source: &'a Source<'a>,
    root: schema::Root,
    buffers: Vec<Bytes<'a>>,
    /// For each buffer view that is compressed, what it holds.
    unpacked_views: Vec<Option<Vec<u8>>>,
    /// The bytes of the JSON and the buffers together.
    size: usize,
    elements_read: AtomicU64,
}

/// What a URI names.
enum Resource {
    Data(Vec<u8>),
    File(String),
}

impl Resource {
    fn at(uri: &str) -> Result<Self> {
        let unescaped = |text| percent_encoding::percent_decode_str(text);
        match uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            None => Ok(Self::File(unescaped(uri).decode_utf8_lossy().into_owned())),
            Some((kind, data)) if kind.ends_with("base64") => base64::engine::general_purpose::STANDARD_NO_PAD
                .decode(data.trim_end_matches('='))
                .map(Self::Data)
                .map_err(|error| Error::new(format_args!("its data URI is not base64: {error}"))),
            Some((_, data)) => Ok(Self::Data(unescaped(data).collect())),
        }
    }
}

/// Says in which item of an array an error is.
fn in_array(array: &str, index: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("{array}[{index}]"))
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    Document::open(&source.input.share().into_bytes()?, source)?.to_model()
}

/// The JSON, and the binary chunk if there is one. The content tells GLB from JSON, whatever the file's name.
fn split_chunks(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, &[]));
    }
    let cut_short = |claimed: usize| {
        Error::new(format_args!("the file is cut short: it has {} bytes and needs {claimed}", bytes.len()))
    };
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(|| cut_short(at + 4))?;
        Ok(u32::from_le_bytes(*word) as usize)
    };
    let (version, length) = (word(4)?, word(8)?);
    if version != 2 {
        return Err(Error::of(
            ErrorKind::Unsupported,
            format_args!("this is GLB version {version}; only glTF 2.0 is read"),
        ));
    }
    let (mut json, mut binary, mut at) = (None, None, 12);
    while at + 8 <= length {
        let (start, end) = (at + 8, word(at)?.saturating_add(at + 8));
        let chunk = bytes.get(start..end).ok_or_else(|| cut_short(end))?;
        match &bytes[at + 4..start] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        at = end;
    }
    let json = json.ok_or_else(|| Error::new("byte 12: the GLB file has no JSON chunk"))?;
    // The padding should be blanks, but some exporters use zeros.
    Ok((&json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)], binary.unwrap_or_default()))
}

fn parse<T: serde::de::DeserializeOwned>(json: &str, source: &Source) -> Result<T> {
    // A struct refuses a key that comes twice. A tree of values keeps the last, as JavaScript does.
    let with_last_keys = |error: serde_json::Error| {
        if !error.to_string().starts_with("duplicate field") {
            return Err(error);
        }
        source.warn(Error::new(format_args!("{error}; the last is used")));
        serde_json::from_str(json).and_then(serde_json::from_value)
    };
    serde_json::from_str(json).or_else(with_last_keys).map_err(|error| {
        let cause = if error.is_eof() { "the file is cut short" } else { "not valid glTF" };
        Error::new(format_args!("{cause}: {error}"))
    })
}

impl<'a> Document<'a> {
    fn open(bytes: &'a [u8], source: &'a Source) -> Result<Self> {
        let (json, binary) = split_chunks(bytes)?;
        let json = decode(json).text;
        extensions::check(&parse(&json, source)?, source)?;
        let root: schema::Root = parse(&json, source)?;
        let open = |(index, buffer): (usize, &schema::Buffer)| {
            // This stands in for what meshopt's views unpack to.
            let is_marked = buffer.extensions.meshopt.as_ref().is_some_and(|meshopt| meshopt.fallback);
            let mut views = root.buffer_views.iter().filter(|view| view.buffer.0 == index).peekable();
            if is_marked
                || buffer.uri.is_none()
                    && index > 0
                    && views.peek().is_some()
                    && views.all(|view| view.extensions.meshopt.is_some())
            {
                return Ok(Bytes::Plain(Vec::new().into()));
            }
            open_buffer(buffer, binary, source).map_err(in_array("buffers", index))
        };
        let buffers: Vec<Bytes> = root.buffers.iter().enumerate().map(open).collect::<Result<_>>()?;
        let separate = root.buffers.iter().zip(&buffers).filter(|(buffer, _)| buffer.uri.is_some());
        let size = bytes.len() + separate.map(|(_, bytes)| bytes.len()).sum::<usize>();
        let document =
            Self { source, root, buffers, unpacked_views: Vec::new(), size, elements_read: AtomicU64::new(0) };
        let unpack = |(index, view): (usize, &schema::BufferView)| {
            let unpacked = view.extensions.meshopt.as_ref().map(|packed| meshopt::decode(&document, packed));
            unpacked.transpose().map_err(in_array("bufferViews", index))
        };
        let unpacked: Vec<_> = document.root.buffer_views.par_iter().enumerate().map(unpack).collect();
        Ok(Self { unpacked_views: unpacked.into_iter().collect::<Result<_>>()?, ..document })
    }

    /// Fails before a small file can fill the memory.
    fn spend(&self, elements: usize) -> Result<()> {
        let spent = self.elements_read.fetch_add(elements as u64, Relaxed) + elements as u64;
        if spent > FREE_ELEMENTS + ELEMENTS_FOR_EACH_BYTE * self.size as u64 {
            return Err(Error::of(
                ErrorKind::TooLarge,
                format_args!("a file of {} bytes cannot hold {spent} elements", self.size),
            ));
        }
        Ok(())
    }

    fn to_model(&self) -> Result<ModelData> {
        let (shapes, materials) = rayon::join(|| self.shapes(), || material::read_all(self));
        let (shapes, materials) = (shapes?, materials?);
        let dress = |(index, (mesh, shapes)): (usize, (&schema::Mesh, Vec<Option<Shape>>))| {
            let shapes = mesh.primitives.iter().zip(shapes).filter_map(|(primitive, shape)| Some((primitive, shape?)));
            let dressed = shapes.map(|(primitive, shape)| Ok((material_of(primitive, &shape, &materials)?, shape)));
            dressed
                .map(|dressed| dressed.map(|(material, shape)| (Arc::new(shape), material)))
                .collect::<Result<_>>()
                .map_err(in_array("meshes", index))
        };
        let meshes: Vec<Primitives> =
            self.root.meshes.iter().zip(shapes).enumerate().map(dress).collect::<Result<_>>()?;
        let Tree { mut model, placed, deformers, .. } = Tree::build(self, &meshes)?;
        let clip =
            |(index, animation)| animation::read(self, animation, &placed).map_err(in_array("animations", index));
        let clips = self.root.animations.iter().enumerate().map(clip).collect::<Result<_>>()?;
        model.rig = Arc::new(Rig::new(clips, deformers));
        model.pose_at_rest();
        finish::scale_volumes(&mut model);
        if model.lights.len() > MAX_LIGHTS {
            self.source.warn(Error::new(format_args!("only its first {MAX_LIGHTS} lights shine")));
        }
        Ok(ModelData { up: Some(Up::Y), unit: Some(1.0), ..model })
    }

    /// Each primitive of each mesh.
    fn shapes(&self) -> Result<Vec<Vec<Option<Shape>>>> {
        let finished = AtomicUsize::new(0);
        let read_mesh = |(index, mesh): (usize, &schema::Mesh)| {
            let read = |(index, primitive)| primitive::read(self, primitive).map_err(in_array("primitives", index));
            let shapes: Vec<_> = mesh.primitives.par_iter().enumerate().map(read).collect();
            (self.source.progress)(finished.fetch_add(1, Relaxed) as f32 / self.root.meshes.len() as f32);
            shapes.into_iter().collect::<Result<_>>().map_err(in_array("meshes", index))
        };
        // Gathered first, so that the error reported is the first in the file and not the first in time.
        self.root.meshes.par_iter().enumerate().map(read_mesh).collect::<Vec<_>>().into_iter().collect()
    }
}

fn material_of(primitive: &schema::Primitive, shape: &Shape, materials: &[Material]) -> Result<Material> {
    let mesh = &shape.mesh.data().arrays;
    let mut material =
        primitive.material.map(|index| index.of(materials, "materials").cloned()).transpose()?.unwrap_or_default();
    if primitive.material.is_none() && !mesh.colors.is_empty() {
        material.data_mut().color = Color::WHITE;
    }
    Ok(sized_for_points(material, mesh))
}

fn open_buffer<'a>(buffer: &schema::Buffer, binary: &'a [u8], source: &Source<'a>) -> Result<Bytes<'a>> {
    let (bytes, name) = match buffer.uri.as_deref().map(Resource::at).transpose()? {
        None => (Bytes::Plain(binary.into()), "the binary chunk".to_owned()),
        Some(Resource::Data(bytes)) => (Bytes::Plain(bytes.into()), "its data URI".to_owned()),
        Some(Resource::File(name)) => {
            // Some exporters do not escape a `%` in a name.
            let path = [Some(&name), buffer.uri.as_ref()]
                .into_iter()
                .flatten()
                .find_map(|name| source.find(name, source.path));
            let name = format!("`{}`", printable_name(&name));
            let missing = || Error::of(ErrorKind::NotFound, format_args!("cannot find the file {name}"));
            (source.read(&path.ok_or_else(missing)?)?, name)
        }
    };
    let (held, needed) = (bytes.len(), buffer.byte_length.0);
    // Any bytes would pass for a buffer, so the wrong length is the only failure that there is to explain.
    if let Some(error) = impostor::explain(&bytes).filter(|_| held != needed && buffer.uri.is_some()) {
        return Err(error.at(&name));
    }
    if held < needed {
        return Err(Error::new(format_args!("{name} is cut short: it has {held} bytes and needs {needed}")));
    }
    Ok(bytes)
}
