//! The readers of model files and images.

mod assets;
mod bytes;
mod elements;
mod environment;
mod gltf;
pub(crate) mod image;
mod mtl;
mod obj;
mod ply;
mod polygon;
mod stl;
mod text;

use std::{ops::Range, path::Path};

use glam::DVec3;
use turnery_core::{
    color::Color,
    error::{Error, ErrorExt, Result},
    facade::{Facade, FacadeMut},
    material::{MapSlot, Material},
    mesh::MeshData,
    texture::Texture,
};

pub use self::environment::load_environment;
use self::{assets::Assets, bytes::Bytes};
use crate::model::{Model, ModelData, Node};

/// What a reader works from.
struct Source<'a> {
    /// The file, as messages name it.
    path: &'a Path,
    bytes: &'a Bytes<'a>,
    assets: &'a Assets,
    /// To be taken from each position before it is rounded to `f32`.
    origin: DVec3,
    progress: &'a (dyn Fn(f32) + Sync),
}

impl Source<'_> {
    fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Says that the reader is past these bytes.
    fn finish_with(&self, range: Range<usize>) {
        // Text that was converted from UTF-16 has other offsets than its file.
        let [start, end] = [range.start, range.end].map(|offset| offset.min(self.bytes.len()));
        self.bytes.release(start..end);
        (self.progress)(end as f32 / self.bytes.len() as f32);
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(message).in_file(self.path)
    }
}

type Reader = fn(&Source) -> Result<ModelData>;

const READERS: [(&str, Reader); 5] =
    [("obj", obj::read), ("gltf", gltf::read), ("glb", gltf::read), ("stl", stl::read), ("ply", ply::read)];

fn reader_for(path: &Path) -> Result<Reader> {
    let extension = path.extension().unwrap_or_default();
    let known = READERS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    let unknown = "not a model file that Turnery reads; the name must end in .obj, .gltf, .glb, .stl or .ply";
    known.map(|&(_, reader)| reader).ok_or_else(|| Error::new(unknown).in_file(path))
}

impl Model {
    /// Reads an `.obj`, `.gltf`, `.glb`, `.stl` or `.ply` file, with the materials and textures that it names.
    ///
    /// # Errors
    /// If the file is missing or broken. A missing material or texture is only one of the [`Model::warnings`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        ModelData::load(path.as_ref(), &|_| {}).map(Self::from_data)
    }

    /// Reads a model from memory, and touches no file. The extension of `name` tells the format.
    ///
    /// # Errors
    /// If the bytes are broken, or are glTF that keeps its geometry in another file.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        read(Path::new(name), &Bytes::Borrowed(bytes), Assets::none(), &|_| {}).map(Self::from_data)
    }
}

impl ModelData {
    /// As [`Model::load`], and calls `progress`, from any thread, with the share of the file read so far.
    pub fn load(path: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<Self> {
        read(path, &Bytes::open(path)?, Assets::beside(path), progress)
    }
}

fn read(path: &Path, bytes: &Bytes, assets: Assets, progress: &(dyn Fn(f32) + Sync)) -> Result<ModelData> {
    let reader = reader_for(path)?;
    let mut source = Source { path, bytes, assets: &assets, origin: DVec3::ZERO, progress };
    bytes::refuse_impostor(bytes).map_err(|error| error.in_file(path))?;
    let mut model = read_once(reader, &source)?;
    // Only a first reading can tell where the model is. The rare one that is far away is read again, which spares
    // all others the cost of holding `f64` positions.
    if model.bounds.is_far_away() {
        // An origin that `f32` can hold survives being an object's position.
        source.origin = model.bounds.center().as_vec3().into();
        drop(model);
        model = read_once(reader, &source)?;
    }
    progress(1.0);
    model.name = source.name();
    (model.files, model.warning_texts) = assets.into_files_and_warnings();
    model.warnings = model.warning_texts.iter().flat_map(|text| Error::new(text).into_warnings()).collect();
    Ok(model)
}

fn read_once(reader: Reader, source: &Source) -> Result<ModelData> {
    let mut model = ModelData { origin: source.origin, ..reader(source)? };
    model.bounds = model.measure();
    if model.bounds.is_empty() {
        return Err(source.error("the file holds no faces, lines or points"));
    }
    if !(model.bounds.size().as_vec3().is_finite() && model.bounds.center().as_vec3().is_finite()) {
        return Err(source.error("the model reaches beyond 3e38, the largest coordinate that can be drawn"));
    }
    Ok(model)
}

/// Reads a PNG, JPEG, GIF, BMP or TGA image, for [`Material::texture`].
///
/// # Errors
/// If the file is missing, broken, or more than 16384 pixels on a side.
pub fn load_texture(path: impl AsRef<Path>) -> Result<Texture> {
    let path = path.as_ref();
    image::decode(&Bytes::open(path)?, path).map_err(|error| error.in_file(path))
}

/// A node for a mesh of a format in which a texture, else vertex colours, else the material gives the colour.
fn mesh_node(name: String, mut mesh: MeshData, material: Option<Material>) -> Node {
    let mut material = material.unwrap_or_default();
    // Scanners fill in white where they have no colour.
    let is_blank = mesh.colors.iter().all(|&color| color == [1.0; 4]);
    if is_blank || material.data().finish().map(MapSlot::Color).is_some() {
        mesh.colors = Vec::new();
    } else {
        material.data_mut().color = Color::WHITE;
    }
    Node { material: sized_for_points(material, &mesh), mesh: Some(mesh.into()), ..Node::group(name, None) }
}

/// Gives points the size at which, spread over a surface that fills a picture, they just close its gaps.
fn sized_for_points(material: Material, mesh: &MeshData) -> Material {
    match mesh.points.len() {
        0 => material,
        count => material.point_size((900.0 / (count as f32).sqrt()).clamp(1.5, 10.0)),
    }
}
