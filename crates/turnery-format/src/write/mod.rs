//! The writers of model files.

pub(crate) mod glb;
mod mtl;
pub(crate) mod obj;
pub(crate) mod ply;
pub(crate) mod stl;
mod surface;
#[cfg(feature = "3mf")]
pub(crate) mod threemf;

use std::{
    fmt,
    io::{self, Write},
    path::Path,
};

use glam::{DAffine3, DVec3};
use turnery_core::{
    error::{Diagnostic, Error, ErrorExt, ErrorKind, Result},
    facade::Facade,
    math::{Extent, Up, Upright},
    scene::Scene,
    studio::reading_origin,
    texture::Texture,
};

use crate::{
    info::{Shown, content_of},
    model::extent_of,
    output::{Gate, Transaction},
};

/// What a writer works from.
struct Export<'a> {
    path: &'a Path,
    /// At least one, and each has something to draw.
    pieces: Vec<Shown<'a>>,
    /// Whether `f32` would spoil the coordinates.
    needs_f64: bool,
    /// The middle of all the pieces.
    #[cfg(feature = "3mf")]
    middle: DVec3,
    /// The scene's unit of length in metres, if that is known.
    #[cfg(feature = "3mf")]
    unit: Option<f64>,
}

/// How a format is written, and what it can hold.
pub(crate) struct Writer {
    /// What messages call the format.
    name: &'static str,
    holds_lines_and_points: bool,
    pub holds_textures: bool,
    /// The axis that the format says points up, if any.
    up: Option<Up>,
    /// Adds the file, after any that it names.
    write: fn(&Export, &mut Transaction) -> Result<()>,
}

/// Writes what a scene shows, and gives a warning for what the format leaves out.
pub(crate) fn model(writer: &Writer, scene: &Scene, path: &Path, gate: &Gate) -> Result<Vec<Diagnostic>> {
    let (name, mut pieces) = (writer.name, content_of(scene));
    let provenance = &scene.data().provenance;
    let own_up = provenance.up.unwrap_or(scene.data().look.upright.0);
    if let Some(up) = writer.up.filter(|&up| up != own_up && !provenance.is_up_guessed) {
        let turn = DAffine3::from_mat3((Upright(up).matrix() * Upright(own_up).matrix().transpose()).as_dmat3());
        pieces.iter_mut().for_each(|piece| piece.matrix = turn * piece.matrix);
    }
    let has_lines_or_points = |piece: &Shown| {
        let arrays = &piece.mesh.data().arrays;
        !(arrays.lines.is_empty() && arrays.points.is_empty())
    };
    let has_textures = |piece: &Shown| piece.object.material().data().params().maps.iter().any(Option::is_some);
    let mut left_out = Vec::new();
    if !writer.holds_lines_and_points && pieces.iter().any(has_lines_or_points) {
        left_out.push(format!("{name} holds only triangles, so the lines and points are left out"));
    }
    if !writer.holds_textures && pieces.iter().any(has_textures) {
        left_out.push(format!("textures are left out of {name}; .glb and .obj keep them"));
    }
    if pieces.iter().any(|piece| piece.object.material().data().params().paint.is_some()) {
        left_out.push(format!("{name} cannot hold `paint`, so what is painted is white; `tint` colours vertices"));
    }
    pieces
        .retain(|piece| piece.mesh.triangle_count() > 0 || writer.holds_lines_and_points && has_lines_or_points(piece));

    let bounds = pieces.iter().map(|piece| extent_of(piece.mesh, &piece.matrix)).fold(Extent::default(), Extent::union);
    let refuse = |kind, cause: &str| Err(Error::of(kind, cause).in_file(path));
    if bounds.is_empty() && !writer.holds_lines_and_points {
        return refuse(ErrorKind::Unsupported, &format!("{name} holds only triangles, and there are none"));
    }
    if bounds.is_empty() {
        return refuse(ErrorKind::Invalid, "there is no geometry to write");
    }
    if !(bounds.min.as_vec3().is_finite() && bounds.max.as_vec3().is_finite()) {
        return refuse(ErrorKind::TooLarge, "the geometry reaches beyond 3e38");
    }
    gate.check(path)?;
    let mut transaction = gate.begin();
    let export = Export {
        path,
        pieces,
        needs_f64: reading_origin(bounds).is_some(),
        #[cfg(feature = "3mf")]
        middle: bounds.center(),
        #[cfg(feature = "3mf")]
        unit: provenance.unit,
    };
    (writer.write)(&export, &mut transaction)?;
    transaction.commit()?;
    let warning = |cause| Error::of(ErrorKind::Unsupported, cause).in_file(path).into_warnings();
    Ok(left_out.into_iter().flat_map(warning).collect())
}

impl Export<'_> {
    /// A number in the fewest digits that read back to the same.
    fn coordinate(&self, number: f64) -> impl fmt::Display {
        let (number, needs_f64) = (number + 0.0, self.needs_f64);
        fmt::from_fn(move |f| if needs_f64 { write!(f, "{number}") } else { write!(f, "{}", number as f32) })
    }

    /// Three of those.
    fn coordinates(&self, position: DVec3) -> impl fmt::Display {
        let [x, y, z] = position.to_array().map(|number| self.coordinate(number));
        fmt::from_fn(move |f| write!(f, "{x} {y} {z}"))
    }
}

/// The keyword and the text of the chunk by which we know a PNG file for our own.
const PNG_SIGNATURE: [&str; 2] = ["Software", "Turnery"];

fn write_png(texture: &Texture, file: &mut dyn Write) -> io::Result<()> {
    let texels = &texture.data().texels;
    let mut encoder = png::Encoder::new(file, texels.width, texels.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(PNG_SIGNATURE[0].to_owned(), PNG_SIGNATURE[1].to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(texels.rgba.as_flattened())?;
    Ok(writer.finish()?)
}
