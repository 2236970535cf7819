//! 3MF, for printing: each object welded, in its colours, with Z up.

use std::io::{self, Cursor, Write};

use quick_xml::escape::escape;
use turnery_core::{facade::Facade, math::Up};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    Export, Writer,
    surface::{Numbering, position_key},
};
use crate::{info::Shown, model::Unit};

pub(crate) const WRITER: Writer = Writer {
    name: "3MF",
    holds_lines_and_points: false,
    holds_textures: false,
    up: Some(Up::Z),
    write: |export, files| files.add(export.path, |file| write(export, file)),
};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"#;
const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"#;
const NAMESPACES: &str = r#"xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02""#;

fn write(export: &Export, file: &mut dyn Write) -> io::Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        SimpleFileOptions::default().compression_method(CompressionMethod::Deflated).compression_level(Some(3));
    for (name, content) in [("[Content_Types].xml", CONTENT_TYPES), ("_rels/.rels", RELATIONSHIPS)] {
        archive.start_file(name, options)?;
        writeln!(archive, "{DECLARATION}\n{content}")?;
    }
    archive.start_file("3D/3dmodel.model", options)?;
    let mut model = io::BufWriter::new(&mut archive);
    write_model(export, &mut model)?;
    model.flush()?;
    drop(model);
    file.write_all(archive.finish()?.get_ref())
}

fn write_model(export: &Export, file: &mut dyn Write) -> io::Result<()> {
    // A unit that 3MF has no name for becomes millimetres, which is also what slicers assume where none is known.
    let named = export.unit.and_then(Unit::of);
    let (unit, scale) =
        named.map_or(("millimeter", export.unit.map_or(1.0, |metres| metres * 1e3)), |it| (it.name, 1.0));
    writeln!(file, "{DECLARATION}\n<model unit=\"{unit}\" {NAMESPACES}>")?;
    writeln!(file, "<metadata name=\"Application\">Turnery</metadata>\n<resources>")?;
    // A cap, or a solid's second material, shares its rim with the piece before, and must be welded to it.
    let solids: Vec<_> = export.pieces.chunk_by(|a, b| a.solid == b.solid).collect();
    for (index, pieces) in solids.iter().enumerate() {
        write_object(export, pieces, 2 * index + 1, scale, file)?;
    }
    // One object of components, so that a slicer keeps the parts together and does not drop each to the bed.
    let whole = 2 * solids.len() + 1;
    writeln!(file, "<object id=\"{whole}\" type=\"model\"><components>")?;
    (1..=solids.len()).try_for_each(|solid| writeln!(file, "<component objectid=\"{}\"/>", 2 * solid))?;
    writeln!(file, "</components></object>\n</resources>\n<build><item objectid=\"{whole}\"/></build>\n</model>")
}

/// Writes a group of colours with this id, and an object with the next.
fn write_object(export: &Export, pieces: &[Shown], id: usize, scale: f64, file: &mut dyn Write) -> io::Result<()> {
    let (mut vertices, mut palette) = (Numbering::new(), Numbering::new());
    let (mut positions, mut colors, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for piece in pieces {
        let arrays = &piece.mesh.data().arrays;
        triangles.extend(piece.wound(arrays).map(|triangle| {
            triangle.map(|vertex| {
                let position = piece.position(arrays.positions[vertex as usize]) * scale;
                let color = piece.color(arrays, vertex as usize).map(|channel| (channel * 255.0).round() as u8);
                let key = position_key((position - export.middle * scale).as_vec3());
                let ((vertex, is_new_vertex), (paint, is_new_color)) = (vertices.number(key), palette.number(color));
                positions.extend(is_new_vertex.then_some(position));
                colors.extend(is_new_color.then_some(color));
                (vertex, paint)
            })
        }));
    }
    writeln!(file, "<m:colorgroup id=\"{id}\">")?;
    for [red, green, blue] in &colors {
        writeln!(file, "<m:color color=\"#{red:02X}{green:02X}{blue:02X}\"/>")?;
    }
    let name =
        escape(pieces[0].name.replace(|sign: char| sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}'), " "));
    writeln!(
        file,
        "</m:colorgroup>\n<object id=\"{}\" type=\"model\" name=\"{name}\" pid=\"{id}\" pindex=\"0\">",
        id + 1
    )?;
    writeln!(file, "<mesh>\n<vertices>")?;
    for position in positions {
        let [x, y, z] = position.to_array().map(|coordinate| export.coordinate(coordinate));
        writeln!(file, "<vertex x=\"{x}\" y=\"{y}\" z=\"{z}\"/>")?;
    }
    writeln!(file, "</vertices>\n<triangles>")?;
    for [(a, p), (b, q), (c, r)] in triangles.into_iter().filter(|[a, b, c]| a.0 != b.0 && b.0 != c.0 && c.0 != a.0) {
        write!(file, "<triangle v1=\"{a}\" v2=\"{b}\" v3=\"{c}\"")?;
        if [p, q, r] != [0; 3] {
            write!(file, " pid=\"{id}\" p1=\"{p}\" p2=\"{q}\" p3=\"{r}\"")?;
        }
        writeln!(file, "/>")?;
    }
    writeln!(file, "</triangles>\n</mesh>\n</object>")
}
