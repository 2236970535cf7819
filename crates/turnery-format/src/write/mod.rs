//! The writers of model files.

mod glb;
mod obj;
mod ply;
mod stl;
mod surface;

use std::{
    fmt,
    io::{self, Write},
    path::Path,
};

use glam::DVec3;
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use turnery_core::{
    error::{Error, Result},
    facade::Facade,
    scene::Scene,
    texture::Texture,
};

use crate::{
    info::{Extent, Shown, content_of, extent_of},
    whole_file,
};

/// What a writer works from.
struct Export<'a> {
    path: &'a Path,
    /// At least one, and each has something to draw.
    pieces: Vec<Shown<'a>>,
    /// Whether `f32` would spoil the coordinates.
    needs_f64: bool,
}

type Writer = fn(&Export, &mut dyn Write) -> io::Result<()>;

const WRITERS: [(&str, Writer); 4] =
    [("glb", glb::write), ("obj", obj::write), ("stl", stl::write), ("ply", ply::write)];

/// Writes what [`Info`](crate::info::Info) counts, as it is posed now, to a `.glb`, `.obj`, `.stl` or `.ply` file.
///
/// Widgets, lights and animation are left out. An OBJ file gets an MTL file and PNG textures beside it. The file is
/// written whole or not at all.
///
/// # Errors
/// If the extension is none of those, the scene holds nothing that the format can, or the file cannot be written.
pub fn save_model(scene: &Scene, path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let refuse = |cause| Error::new(cause).in_file(path);
    let known = WRITERS.iter().find(|(name, _)| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(name)));
    let &(format, writer) = known.ok_or_else(|| refuse("the name must end in .glb, .obj, .stl or .ply"))?;
    let mut pieces = content_of(scene);
    pieces.retain(|piece| {
        let arrays = &piece.mesh.data().arrays;
        !arrays.triangles.is_empty() || (format != "stl" && !(arrays.lines.is_empty() && arrays.points.is_empty()))
    });
    let bounds = pieces.iter().map(|piece| extent_of(piece.mesh, &piece.matrix)).fold(Extent::default(), Extent::union);
    if bounds.is_empty() {
        return Err(refuse(if format == "stl" {
            "STL holds only triangles, and there are none"
        } else {
            "there is no geometry to write"
        }));
    }
    if !(bounds.min.as_vec3().is_finite() && bounds.max.as_vec3().is_finite()) {
        return Err(refuse("the geometry reaches beyond 3e38"));
    }
    whole_file::write(path, |file| writer(&Export { path, pieces, needs_f64: bounds.is_far_away() }, file))
}

impl Export<'_> {
    /// Three numbers, in the fewest digits that read back to the same position.
    fn coordinates(&self, position: DVec3) -> impl fmt::Display {
        let (position, needs_f64) = (position + 0.0, self.needs_f64);
        fmt::from_fn(move |f| match position.as_vec3() {
            _ if needs_f64 => write!(f, "{} {} {}", position.x, position.y, position.z),
            rounded => write!(f, "{} {} {}", rounded.x, rounded.y, rounded.z),
        })
    }
}

fn write_png(texture: &Texture, file: &mut dyn Write) -> io::Result<()> {
    let texels = &texture.data().texels;
    let written = PngEncoder::new(file).write_image(
        texels.rgba.as_flattened(),
        texels.width,
        texels.height,
        ExtendedColorType::Rgba8,
    );
    written.map_err(io::Error::other)
}
