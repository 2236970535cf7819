//! STL: binary, or text for coordinates that need more digits than binary has.

use std::io::{self, Write};

use turnery_core::facade::Facade;

use super::{Export, Writer};

pub(crate) const WRITER: Writer = Writer {
    name: "STL",
    holds_lines_and_points: false,
    holds_textures: false,
    up: None,
    write: |export, files| files.add(export.path, |file| write(export, file)),
};

fn write(export: &Export, file: &mut dyn Write) -> io::Result<()> {
    let facets = export.pieces.iter().flat_map(|piece| {
        let arrays = &piece.mesh.data().arrays;
        piece.wound(arrays).map(|triangle| {
            let [a, b, c] = triangle.map(|vertex| piece.position(arrays.positions[vertex as usize]));
            [(b - a).cross(c - a).normalize_or_zero(), a, b, c]
        })
    });
    if export.needs_f64 {
        writeln!(file, "solid turnery")?;
        for facet in facets {
            let [normal, a, b, c] = facet.map(|vector| export.coordinates(vector));
            writeln!(file, "facet normal {normal}\nouter loop\nvertex {a}\nvertex {b}\nvertex {c}\nendloop\nendfacet")?;
        }
        return writeln!(file, "endsolid turnery");
    }
    let count: u64 = export.pieces.iter().map(|piece| piece.mesh.triangle_count() as u64).sum();
    let count = u32::try_from(count).map_err(|_| io::Error::other("STL holds at most 4294967295 triangles"))?;
    write!(file, "{:80}", "Turnery")?;
    file.write_all(&count.to_le_bytes())?;
    for facet in facets {
        let numbers = facet.map(|vector| vector.as_vec3().to_array().map(f32::to_le_bytes));
        file.write_all(numbers.as_flattened().as_flattened())?;
        file.write_all(&[0; 2])?;
    }
    Ok(())
}
