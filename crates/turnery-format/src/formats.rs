//! The table of model formats, and reading and writing by it.

use std::path::Path;

use turnery_core::{
    error::{Diagnostic, Error, ErrorKind, Result},
    facade::Facade,
    scene::Scene,
};

use crate::{
    files::{Files, Input},
    model::{Model, ModelData},
    output::Gate,
    read::{self, Progress, Reader},
    write::{self, Writer},
};

/// A model format. The commands, their help and their messages all go by this table.
struct Format {
    /// In lower case.
    extension: &'static str,
    reader: Reader,
    writer: Option<Writer>,
}

const FORMATS: &[Format] = &[
    Format { extension: "obj", reader: read::obj::read, writer: Some(write::obj::WRITER) },
    Format { extension: "gltf", reader: read::gltf::read, writer: None },
    Format { extension: "glb", reader: read::gltf::read, writer: Some(write::glb::WRITER) },
    Format { extension: "stl", reader: read::stl::read, writer: Some(write::stl::WRITER) },
    Format { extension: "ply", reader: read::ply::read, writer: Some(write::ply::WRITER) },
];

fn format_of(path: &Path) -> Option<&'static Format> {
    FORMATS.iter().find(|format| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(format.extension)))
}

/// ".a, .b or .c".
fn one_of(extensions: impl Iterator<Item = &'static str>) -> String {
    let mut extensions: Vec<_> = extensions.collect();
    let last = extensions.pop().unwrap_or_default();
    format!(".{} or .{last}", extensions.join(", ."))
}

fn reader_for(path: &Path) -> Result<Reader> {
    format_of(path).map(|format| format.reader).ok_or_else(|| {
        let known = one_of(Model::readable_extensions());
        let cause = format_args!("not a model file that Turnery reads; the name must end in {known}");
        Error::of(ErrorKind::Unsupported, cause).in_file(path)
    })
}

impl Model {
    /// The extensions of the files that can be read, in lower case and with no dot.
    pub fn readable_extensions() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|format| format.extension)
    }

    /// The extensions of the files that can be written, in lower case and with no dot.
    pub fn writable_extensions() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().filter(|format| format.writer.is_some()).map(|format| format.extension)
    }

    /// Reads a model file, with the materials and textures that it names. Its extension tells the format.
    ///
    /// # Errors
    /// If the file is missing or broken. A missing material or texture is only one of the [`Model::warnings`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        ModelData::load(&Files::on_disk(), path.as_ref(), &|_| {}).map(Self::from_data)
    }

    /// Reads a model from memory, and touches no file. The extension of `name` tells the format.
    ///
    /// # Errors
    /// If the bytes are broken, or are glTF that keeps its geometry in another file.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        let path = Path::new(name);
        read::model(reader_for(path)?, path, Input::in_memory(bytes), &Files::none(), &|_| {}).map(Self::from_data)
    }
}

impl ModelData {
    /// As [`Model::load`], from these files.
    pub fn load(files: &Files, path: &Path, progress: Progress) -> Result<Self> {
        let input = files.open(path)?;
        read::model(reader_for(path)?, path, input, files, progress)
    }
}

/// Writes a scene's geometry in the format that the extension tells, and gives a warning for what that leaves out.
pub fn save_model(scene: &Scene, path: &Path, gate: &Gate) -> Result<Vec<Diagnostic>> {
    let writer = format_of(path).and_then(|format| format.writer.as_ref()).ok_or_else(|| {
        let cause = format_args!("the name must end in {}", one_of(Model::writable_extensions()));
        Error::of(ErrorKind::Unsupported, cause).in_file(path)
    })?;
    write::model(writer, scene, path, gate)
}
