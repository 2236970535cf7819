//! The table of model formats, and reading and writing by it.

use std::{cmp::Reverse, path::Path};

use turnery_core::{
    error::{Diagnostic, Error, ErrorKind, Result, printable_name},
    facade::Facade,
    scene::Scene,
};

use crate::{
    files::{Archive, Files, Input, Packing},
    model::{Model, ModelData},
    output::Gate,
    read::{self, Progress, Reader, Source},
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
    #[cfg(feature = "3mf")]
    Format { extension: "3mf", reader: read::threemf::read, writer: Some(write::threemf::WRITER) },
    #[cfg(feature = "off")]
    Format { extension: "off", reader: read::off::read, writer: None },
    #[cfg(feature = "collada")]
    Format { extension: "dae", reader: read::collada::read, writer: None },
    #[cfg(feature = "fbx")]
    Format { extension: "fbx", reader: read::fbx::read, writer: None },
    #[cfg(feature = "vtk")]
    Format { extension: "vtk", reader: read::vtk::read_legacy, writer: None },
    #[cfg(feature = "vtk")]
    Format { extension: "vtp", reader: read::vtk::read_polydata, writer: None },
    #[cfg(feature = "urdf")]
    Format { extension: "urdf", reader: read::urdf::read, writer: None },
];

/// The formats that a build may lack, each with the cargo feature that brings it.
const OPTIONAL: [(&str, &str); 7] = [
    ("3mf", "3mf"),
    ("off", "off"),
    ("dae", "collada"),
    ("fbx", "fbx"),
    ("vtk", "vtk"),
    ("vtp", "vtk"),
    ("urdf", "urdf"),
];

fn is_robot(path: &Path) -> bool {
    format_of(path).is_some_and(|format| format.extension == "urdf")
}

/// Reads a mesh of a robot. It is no robot or archive itself, so there can be no circle.
fn read_part(files: &Files, path: &Path) -> Result<ModelData> {
    if is_robot(path) || Packing::of(path).is_some() {
        return Err(Error::of(ErrorKind::Unsupported, "a robot's mesh must be a plain model file").in_file(path));
    }
    ModelData::load(files, path, &|_| {})
}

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
    let name = Packing::unwrapped_name(path);
    format_of(&name).map(|format| format.reader).ok_or_else(|| {
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let cause = match (read::advice::for_extension(&extension), OPTIONAL.iter().find(|it| it.0 == extension)) {
            (Some(advice), _) => advice.to_owned(),
            (_, Some((_, feature))) => return crate::features::lacking(feature).in_file(path),
            _ => format!(
                "not a model file that Turnery reads; the name must end in {}",
                one_of(Model::readable_extensions())
            ),
        };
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
    /// It may be compressed, or in an archive. `FILE#NAME` chooses a model of an archive, or a scene of a glTF file.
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
        read_any(Path::new(name), None, Input::in_memory(bytes), &Files::none(), &|_| {}).map(Self::from_data)
    }
}

impl ModelData {
    /// As [`Model::load`], from these files.
    pub fn load(files: &Files, path: &Path, progress: Progress) -> Result<Self> {
        let (path, choice) = files.split_choice(path);
        read_any(path, choice, files.open(path)?, files, progress)
    }
}

/// Reads a model that may be compressed, or in an archive. `choice` names one of the things that the file holds.
fn read_any(path: &Path, choice: Option<&str>, input: Input, files: &Files, progress: Progress) -> Result<ModelData> {
    let read = |reader, input: Input| read::model(reader, Source::new(path, choice, input, files, progress, read_part));
    let Some(packing) = Packing::of(path) else { return read(reader_for(path)?, input) };
    let in_file = |error: Error| error.in_file(path);
    let packed = input.into_bytes().map_err(in_file)?;
    let archive = match packing {
        Packing::Compressed(compression) => {
            return read(reader_for(path)?, Input::in_memory(&compression.unpack(&packed).map_err(in_file)?));
        }
        Packing::Tar(compression) => Archive::from_tar(path, &packed, compression),
        Packing::Zip => Archive::from_zip(path, &packed),
    };
    drop(packed);
    read_member(path, choice, archive.map_err(in_file)?, progress)
}

/// Reads the chosen model of an archive, or else a robot, or else the largest, and names the others.
fn read_member(path: &Path, choice: Option<&str>, archive: Archive, progress: Progress) -> Result<ModelData> {
    const MOST_NAMED: usize = 8;
    let Archive { files, listed: mut models, .. } = archive;
    models.retain(|(name, _)| format_of(name).is_some());
    // A download often has one model in several formats, of which the largest may be the one without materials.
    let holds_textures = |name| format_of(name).is_some_and(|it| it.writer.as_ref().is_none_or(|it| it.holds_textures));
    let mut models: Vec<_> =
        models.iter().map(|(name, size)| (Reverse((is_robot(name), holds_textures(name), size)), name)).collect();
    models.sort();
    let named = |skipped: usize| {
        let names =
            models.iter().skip(skipped).take(MOST_NAMED).map(|it| format!("`{}`", printable_name(it.1.display())));
        let more = models.len().checked_sub(skipped + MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
        names.chain(more).collect::<Vec<_>>().join(", ")
    };
    let Some(&(_, first)) = models.first() else {
        let cause = format_args!("the archive holds no {} file", one_of(Model::readable_extensions()));
        return Err(Error::of(ErrorKind::NotFound, cause).in_file(path));
    };
    let (files, member) = (Files::only(files), path.join(choice.map_or(first.as_path(), Path::new)));
    let (member, inner_choice) = files.split_choice(&member);
    let input = files.open(member).map_err(|_| {
        let cause = format_args!("the archive has no such file; its models are {}", named(0));
        Error::of(ErrorKind::NotFound, cause).in_file(member)
    })?;
    let source = Source::new(member, inner_choice, input, &files, progress, read_part);
    // The other models beside a robot are its meshes.
    if choice.is_none() && models.get(1).is_some_and(|second| is_robot(second.1) == is_robot(first)) {
        let (shown, others) = (printable_name(first.display()), named(1));
        let cause = format_args!("`{shown}` is shown; add `#NAME` to the archive's name for another: {others}");
        source.warn(Error::new(cause).in_file(path));
    }
    read::model(reader_for(member)?, source)
}

/// Writes a scene's geometry in the format that the extension tells, and gives a warning for what that leaves out.
pub fn save_model(scene: &Scene, path: &Path, gate: &Gate) -> Result<Vec<Diagnostic>> {
    let writer = format_of(path).and_then(|format| format.writer.as_ref()).ok_or_else(|| {
        let cause = format_args!("the name must end in {}", one_of(Model::writable_extensions()));
        Error::of(ErrorKind::Unsupported, cause).in_file(path)
    })?;
    write::model(writer, scene, path, gate)
}
