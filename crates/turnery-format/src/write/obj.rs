//! OBJ, with an MTL file and colour maps beside it.

use std::{
    fmt,
    io::{self, Write},
};

use glam::{Affine2, Vec2, Vec3};
use turnery_core::{error::Result, facade::Facade, material::MapSlot};

use super::{
    Export, Writer,
    mtl::{self, rgb, triple},
    surface::{Numbering, position_key},
};
use crate::{
    info::{Shown, material_key},
    output::Transaction,
};

pub(crate) const WRITER: Writer =
    Writer { name: "OBJ", holds_lines_and_points: true, holds_textures: true, up: None, write };

/// A name that stays one name on one line.
fn harmless(name: &str) -> String {
    name.trim().replace(|letter: char| letter.is_control() || matches!(letter, '#' | '\\'), "_")
}

fn write(export: &Export, files: &mut Transaction) -> Result<()> {
    let stem = harmless(&export.path.file_stem().unwrap_or_default().to_string_lossy());
    let (mut numbering, mut materials, mut numbers) = (Numbering::new(), Vec::new(), Vec::new());
    for piece in &export.pieces {
        let material = piece.object.material().data();
        let (number, is_new) = numbering.number(material_key(material));
        materials.extend(is_new.then_some(material));
        numbers.push(number);
    }
    mtl::write(&materials, export.path, &stem, files)?;
    files.add(export.path, |file| {
        writeln!(file, "mtllib {stem}.mtl")?;
        let mut counts = [0; 3];
        for (piece, number) in export.pieces.iter().zip(numbers) {
            let name = Some(harmless(piece.name)).filter(|name| !name.is_empty());
            writeln!(file, "o {}\nusemtl material{number}", name.as_deref().unwrap_or("object"))?;
            write_piece(export, piece, &mut counts, file)?;
        }
        Ok(())
    })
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
    let map = piece.object.material().data().params().map(MapSlot::Color);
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
