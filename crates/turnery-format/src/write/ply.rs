//! Binary PLY: one mesh, with each object's colour on its vertices. A point cloud keeps its normals.

use std::io::{self, Write};

use turnery_core::{facade::Facade, material::Material};

use super::{
    Export, Writer,
    surface::{Numbering, position_key},
};

pub(crate) const WRITER: Writer = Writer {
    name: "PLY",
    holds_lines_and_points: true,
    holds_textures: false,
    up: None,
    write: |export, files| files.add(export.path, |file| write(export, file)),
};

fn write(export: &Export, file: &mut dyn Write) -> io::Result<()> {
    let pieces = || export.pieces.iter().map(|piece| (piece, &piece.mesh.data().arrays));
    let plain = Material::default().data().color;
    let has_colors =
        pieces().any(|(piece, arrays)| !arrays.colors.is_empty() || piece.object.material().data().color != plain);
    let has_normals = pieces().all(|(_, arrays)| arrays.triangles.is_empty() && arrays.has_normals());

    let (mut vertices, mut faces, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let mut vertex_count = 0;
    for (piece, arrays) in pieces() {
        let (mut numbering, turn) = (Numbering::new(), piece.normal_turner());
        let mut add_vertex = |(vertex, &local): (usize, &glam::Vec3)| {
            let color = piece.color(arrays, vertex).map(|channel| (channel * 255.0).round() as u8);
            // Points that coincide are still so many points.
            let (number, is_new) =
                numbering.number((position_key(local), color, arrays.triangles.is_empty().then_some(vertex)));
            if is_new {
                match piece.position(local) {
                    position if export.needs_f64 => {
                        vertices.extend(position.to_array().map(f64::to_le_bytes).as_flattened())
                    }
                    position => vertices.extend(position.as_vec3().to_array().map(f32::to_le_bytes).as_flattened()),
                }
                if has_normals {
                    vertices.extend(turn(arrays.normals[vertex]).to_array().map(f32::to_le_bytes).as_flattened());
                }
                vertices.extend(color.iter().filter(|_| has_colors));
            }
            ((vertex_count + number as usize) as u32).to_le_bytes()
        };
        let numbers: Vec<_> = arrays.positions.iter().enumerate().map(&mut add_vertex).collect();
        faces.extend(piece.wound(arrays).map(|triangle| triangle.map(|vertex| numbers[vertex as usize])));
        edges.extend(arrays.lines.iter().map(|line| line.map(|vertex| numbers[vertex as usize])));
        vertex_count += numbering.count();
    }
    i32::try_from(vertex_count).map_err(|_| io::Error::other("PLY holds at most 2147483647 vertices"))?;

    let properties = |kind: &str, names: [&str; 3]| names.map(|name| format!("property {kind} {name}\n")).concat();
    let header = [
        (true, format!("ply\nformat binary_little_endian 1.0\ncomment Turnery\nelement vertex {vertex_count}\n")),
        (true, properties(if export.needs_f64 { "double" } else { "float" }, ["x", "y", "z"])),
        (has_normals, properties("float", ["nx", "ny", "nz"])),
        (has_colors, properties("uchar", ["red", "green", "blue"])),
        (!faces.is_empty(), format!("element face {}\nproperty list uchar int vertex_indices\n", faces.len())),
        (!edges.is_empty(), format!("element edge {}\nproperty int vertex1\nproperty int vertex2\n", edges.len())),
        (true, "end_header\n".to_owned()),
    ];
    header.iter().filter(|lines| lines.0).try_for_each(|lines| file.write_all(lines.1.as_bytes()))?;
    file.write_all(&vertices)?;
    for face in faces {
        file.write_all(&[3])?;
        file.write_all(face.as_flattened())?;
    }
    file.write_all(edges.as_flattened().as_flattened())
}
