//! The readers of model files and images.

pub(crate) mod advice;
#[cfg(feature = "collada")]
pub(crate) mod collada;
#[cfg(feature = "further-formats")]
mod corners;
mod elements;
mod environment;
#[cfg(feature = "fbx")]
pub(crate) mod fbx;
mod font;
pub(crate) mod gltf;
#[cfg(feature = "further-formats")]
mod hierarchy;
pub(crate) mod image;
mod impostor;
#[cfg(feature = "ktx2")]
mod ktx;
mod mending;
mod mtl;
mod npy;
pub(crate) mod obj;
#[cfg(feature = "off")]
pub(crate) mod off;
mod phong;
pub(crate) mod ply;
mod polygon;
mod source;
pub(crate) mod stl;
mod stream;
mod text;
#[cfg(feature = "3mf")]
pub(crate) mod threemf;
mod twins;
#[cfg(feature = "urdf")]
pub(crate) mod urdf;
#[cfg(feature = "vtk")]
pub(crate) mod vtk;
#[cfg(feature = "xml")]
mod xml;

use turnery_core::{
    color::Color,
    error::{ErrorExt, ErrorKind, Result, printable_name},
    facade::{Facade, FacadeMut},
    material::{MapSlot, Material},
    mesh::MeshData,
    studio::reading_origin,
};

pub(crate) use self::source::Source;
pub use self::{
    environment::{load_environment, read_environment},
    font::{load_font, read_font},
    image::{load_texture, read_texture},
    npy::{Array, read_array},
    source::Progress,
};
use crate::model::{ModelData, Node};

/// The most objects that a file may make, counting every primitive of every instance.
const MAX_OBJECTS: usize = 4_000_000;
/// The most vertices and triangles in all instances together.
const MAX_SHOWN: u64 = 4_000_000_000;
/// The most properties of one mesh that are kept to colour it by.
const MAX_SCALARS: usize = 64;

pub(crate) type Reader = fn(&Source) -> Result<ModelData>;

/// Reads a model with this reader, and does what is the same for all formats.
pub(crate) fn model(reader: Reader, mut source: Source) -> Result<ModelData> {
    let outcome = read_recentred(reader, &mut source).map_err(|error| {
        let start = source.input.start(impostor::TELLING_BYTES).ok();
        start.and_then(|start| impostor::explain_model(&start, source.path)).unwrap_or(error)
    });
    // A file that changed explains any failure, and makes a success worthless.
    let outcome = source.input.check_unchanged().and(outcome);
    let mut model = outcome.map_err(|error| error.or_kind(ErrorKind::Invalid).in_file(source.path))?;
    if let Some(choice) = source.unheeded_choice() {
        let cause = format_args!("`#{}` chooses nothing: this format has no scenes", printable_name(choice));
        return Err(source.error(cause));
    }
    mending::mend(&mut model, &source);
    (source.progress)(1.0);
    model.name = source.name();
    model.warnings = source.into_warnings();
    model.warning_texts = model.warnings.iter().map(ToString::to_string).collect();
    Ok(model)
}

/// Only a first reading can tell where the model is. The rare one that is far away is read again, which spares all
/// others the cost of holding `f64` positions.
fn read_recentred(reader: Reader, source: &mut Source) -> Result<ModelData> {
    let model = read_once(reader, source)?;
    let Some(origin) = reading_origin(model.bounds) else { return Ok(model) };
    source.origin = origin;
    drop(model);
    read_once(reader, source)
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

/// A node for a mesh of a format in which a texture, else vertex colours, else the material gives the colour.
fn mesh_node(name: String, mut mesh: MeshData, material: Option<Material>) -> Node {
    let mut material = material.unwrap_or_default();
    // Scanners fill in white where they have no colour.
    let is_blank = mesh.colors.iter().all(|&color| color == [1.0; 4]);
    if is_blank || material.data().params().map(MapSlot::Color).is_some() {
        mesh.colors = Vec::new();
    } else {
        material.data_mut().color = Color::WHITE;
    }
    Node { material: sized_for_points(material, &mesh), mesh: Some(mesh.into()), ..Node::group(name, None) }
}

/// A mesh with its file's material, or else a plain one. Vertex colours take the place of the material's colour.
#[cfg(any(feature = "collada", feature = "fbx"))]
fn piece(mesh: turnery_core::mesh::Mesh, material: Option<Material>) -> hierarchy::Piece {
    let has_colors = mesh.data().arrays.colors.iter().any(|&color| color != [1.0; 4]);
    let mut material = material.unwrap_or_default();
    if has_colors {
        material.data_mut().color = Color::WHITE;
    }
    (mesh.clone(), sized_for_points(material, &mesh.data().arrays))
}

/// Gives points the size at which, spread over a surface that fills a picture, they just close its gaps.
fn sized_for_points(material: Material, mesh: &MeshData) -> Material {
    match mesh.points.len() {
        0 => material,
        count => material.point_size((900.0 / (count as f32).sqrt()).clamp(1.5, 10.0)),
    }
}
