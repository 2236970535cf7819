//! OBJ, with an MTL file and PNG colour maps beside it.

use std::{
    fmt,
    io::{self, Write},
};

use glam::{Affine2, Vec2, Vec3};
use turnery_core::{
    color::{Color, decode_srgb, encode_srgb_byte},
    facade::Facade,
    material::{Alpha, MapSlot, MaterialData, Shading},
    math::Glam,
    texture::Texture,
};

use super::{
    Export,
    surface::{Numbering, position_key},
    write_png,
};
use crate::{
    info::{Shown, material_key},
    read::image::combine,
    whole_file,
};

/// A name that stays one name on one line.
fn harmless(name: &str) -> String {
    name.trim().replace(|letter: char| letter.is_control() || matches!(letter, '#' | '\\'), "_")
}

fn triple([x, y, z]: [f32; 3]) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{} {} {}", x + 0.0, y + 0.0, z + 0.0))
}

/// Colours go to four places, which is finer than a byte and hides the rounding of the way to linear and back.
fn rgb(srgb: [f32; 3]) -> impl fmt::Display {
    triple(srgb.map(|channel| (channel.clamp(0.0, 1.0) * 1e4).round() / 1e4))
}

/// The files beside it are written first, so that an OBJ file never names one that is missing.
pub(super) fn write(export: &Export, file: &mut dyn Write) -> io::Result<()> {
    let stem = harmless(&export.path.file_stem().unwrap_or_default().to_string_lossy());
    let beside = |name: &str, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        whole_file::write(&export.path.with_file_name(name), fill).map_err(io::Error::other)
    };
    writeln!(file, "mtllib {stem}.mtl")?;
    let (mut numbering, mut materials, mut counts) = (Numbering::new(), Vec::new(), [0; 3]);
    for piece in &export.pieces {
        let material = piece.object.material().data();
        let (number, is_new) = numbering.number(material_key(material));
        materials.extend(is_new.then_some(material));
        let name = Some(harmless(piece.object.name())).filter(|name| !name.is_empty());
        writeln!(file, "o {}\nusemtl material{number}", name.as_deref().unwrap_or("object"))?;
        write_piece(export, piece, &mut counts, file)?;
    }
    let (mut library, mut images) = (Vec::new(), Numbering::new());
    for (number, material) in materials.into_iter().enumerate() {
        writeln!(library, "newmtl material{number}")?;
        write_material(material, &mut library)?;
        if let Some(map) = material.finish().map(MapSlot::Color) {
            let is_opaque = material.finish().alpha == Alpha::Opaque;
            let (image, is_new) = images.number((map.texture.data().id, material.color.to_string(), is_opaque));
            let name = format!("{stem}-texture{image}.png");
            if is_new {
                beside(&name, &|file| write_png(&tinted(&map.texture, material.color, is_opaque), file))?;
            }
            // The folder keeps a name that starts with `-` from reading as an option.
            writeln!(library, "map_Kd ./{name}")?;
        }
    }
    beside(&format!("{stem}.mtl"), &|file| file.write_all(&library))
}

/// `counts` has the positions, texture coordinates and normals that are already in the file.
fn write_piece(export: &Export, piece: &Shown, counts: &mut [usize; 3], file: &mut dyn Write) -> io::Result<()> {
    let arrays = piece.dressed();
    let (mut numbering, mut positions) = (Numbering::new(), Vec::new());
    for (vertex, &local) in arrays.positions.iter().enumerate() {
        let color = (!arrays.colors.is_empty()).then(|| piece.color(&arrays, vertex));
        let (number, is_new) = numbering.number((position_key(local), color.map(|color| color.map(f32::to_bits))));
        positions.push(counts[0] + number as usize + 1);
        match color {
            _ if !is_new => {}
            Some(color) => writeln!(file, "v {} {}", export.coordinates(piece.position(local)), rgb(color))?,
            None => writeln!(file, "v {}", export.coordinates(piece.position(local)))?,
        }
    }
    // Only faces can name the other attributes.
    let (uvs, normals): (&[Vec2], &[Vec3]) =
        if arrays.triangles.is_empty() { (&[], &[]) } else { (&arrays.uvs, &arrays.normals) };
    let map = piece.object.material().data().finish().map(MapSlot::Color);
    let (transform, turn) = (map.map_or(Affine2::IDENTITY, |map| map.transform), piece.normal_turner());
    uvs.iter().map(|&uv| transform.transform_point2(uv)).try_for_each(|uv| writeln!(file, "vt {} {}", uv.x, uv.y))?;
    normals.iter().try_for_each(|&normal| writeln!(file, "vn {}", triple(turn(normal).into())))?;

    let position = |vertex: u32| positions[vertex as usize];
    let corner = |vertex: u32| {
        let (position, uv, normal) =
            (position(vertex), counts[1] + vertex as usize + 1, counts[2] + vertex as usize + 1);
        fmt::from_fn(move |f| {
            if uvs.is_empty() { write!(f, "{position}//{normal}") } else { write!(f, "{position}/{uv}/{normal}") }
        })
    };
    piece.wound(&arrays).try_for_each(|[a, b, c]| writeln!(file, "f {} {} {}", corner(a), corner(b), corner(c)))?;
    arrays.lines.iter().try_for_each(|&[a, b]| writeln!(file, "l {} {}", position(a), position(b)))?;
    arrays.points.iter().try_for_each(|&point| writeln!(file, "p {}", position(point)))?;
    *counts = [counts[0] + numbering.count(), counts[1] + uvs.len(), counts[2] + normals.len()];
    Ok(())
}

fn write_material(material: &MaterialData, library: &mut dyn Write) -> io::Result<()> {
    let finish = material.finish();
    let color = if finish.map(MapSlot::Color).is_some() { Color::WHITE } else { material.color };
    writeln!(library, "Kd {}\nKs {}\nNs {}", rgb(color.to_rgb()), rgb([finish.specular; 3]), finish.shininess)?;
    writeln!(library, "d {}\nillum 2", material.opacity.clamp(0.0, 1.0))?;
    // A factor means little without the map that it multiplies.
    if finish.emissive != Color::BLACK && finish.map(MapSlot::Emissive).is_none() {
        writeln!(library, "Ke {}", rgb(finish.emissive.to_rgb()))?;
    }
    if finish.shading == Shading::Pbr && finish.map(MapSlot::MetalRough).is_none() {
        writeln!(library, "Pr {}\nPm {}", finish.roughness, finish.metallic)?;
    }
    Ok(())
}

/// Readers disagree on whether `Kd` multiplies `map_Kd`, so the colour goes into the image.
fn tinted(texture: &Texture, color: Color, is_opaque: bool) -> Texture {
    let table = |factor: f32| {
        std::array::from_fn::<_, 256, _>(|byte| encode_srgb_byte(decode_srgb(byte as f32 / 255.0) * factor))
    };
    let tables = color.glam().to_array().map(table);
    let tint = |[texel, _]: [[u8; 4]; 2]| {
        let [red, green, blue] = [0, 1, 2].map(|channel| tables[channel][usize::from(texel[channel])]);
        [red, green, blue, if is_opaque { u8::MAX } else { texel[3] }]
    };
    combine([Some(texture), None], tint).unwrap_or_else(|| texture.clone())
}
