use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;

/// A rectangle of 2 by 1 in two triangles, whose heat is ten times x.
pub const LEGACY: &str = "# vtk DataFile Version 3.0\na title\nASCII\nDATASET POLYDATA\nPOINTS 4 float\n0 0 0 2 0 0 2 1 0 0 1 0\n\
    POLYGONS 2 8\n3 0 1 2\n3 0 2 3\nPOINT_DATA 4\nSCALARS heat%20flux float 1\nLOOKUP_TABLE default\n0 20 20 0\n\
    VECTORS wind float\n0 0 0 3 4 0 0 3 4 0 0 0\n";
const POINTS: [f32; 12] = [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 2.0, 1.0, 0.0, 0.0, 1.0, 0.0];
const POLYGONS: &str = "POLYGONS 2 8\n3 0 1 2\n3 0 2 3\n";
pub const TEXT_POINTS: &str = r#"format="ascii">0 0 0 2 0 0 2 1 0 0 1 0"#;

pub fn binary() -> Vec<u8> {
    [
        &b"# vtk DataFile Version 3.0\n\nBINARY\nDATASET POLYDATA\nPOINTS 4 float\n"[..],
        &POINTS.map(f32::to_be_bytes).concat(),
        b"\nPOLYGONS 1 5\n",
        &[4, 0, 1, 2, 3].map(i32::to_be_bytes).concat(),
        b"\nPOINT_DATA 4\nFIELD data 1\nheat%20flux 1 4 double\n",
        &[0.0, 20.0, 20.0, 0.0].map(f64::to_be_bytes).concat(),
        b"\n",
    ]
    .concat()
}

pub fn polydata(attributes: &str, points: &str, appended: &str) -> String {
    format!(
        r#"<VTKFile type="PolyData" byte_order="LittleEndian" {attributes}><PolyData>
<Piece NumberOfPoints="4" NumberOfPolys="1">
<PointData><DataArray type="Float64" Name="heat flux" format="ascii">0 20 20 0</DataArray></PointData>
<Points><DataArray type="Float32" NumberOfComponents="3" {points}</DataArray></Points>
<Polys><DataArray type="Int64" Name="connectivity" format="ascii">0 1 2 3</DataArray>
<DataArray type="Int64" Name="offsets" format="ascii">4</DataArray></Polys></Piece></PolyData>{appended}</VTKFile>"#
    )
}

#[track_caller]
fn assert_is_the_rectangle(name: &str, bytes: impl AsRef<[u8]>) {
    let model = read(name, bytes);
    assert_eq!(areas_along(meshes(&model)[0], glam::Vec3::Z), [1.0, 1.0]);
    assert_eq!(property(&model, "heat flux"), [(0.0, 0.0), (2.0, 20.0)]);
}

#[test]
fn every_layout_of_the_legacy_format_gives_the_same() {
    assert_is_the_rectangle("a.vtk", LEGACY);
    assert_is_the_rectangle("a.vtk", LEGACY.replace('\n', "\r\n"));
    assert_is_the_rectangle("a.vtk", binary());
    assert_is_the_rectangle("a.vtk", LEGACY.replace(POLYGONS, "TRIANGLE_STRIPS 1 5\n4 0 1 3 2\n"));
    let offsets = "POLYGONS 2 4\nOFFSETS vtktypeint64\n0 4\nCONNECTIVITY vtktypeint64\n0 1 2 3\n";
    assert_is_the_rectangle("a.vtk", LEGACY.replace("3.0", "5.1").replace(POLYGONS, offsets));
    let grid = LEGACY.replace("POLYDATA", "UNSTRUCTURED_GRID");
    assert_is_the_rectangle("a.vtk", grid.replace(POLYGONS, "CELLS 1 5\n4 0 1 3 2\nCELL_TYPES 1\n8\n"));
    assert_refused("a.vtk", grid.replace(POLYGONS, "CELLS 1 5\n4 0 1 3 2\nCELL_TYPES 1\n10\n"), &["Extract Surface"]);
}

#[test]
fn a_vector_gives_its_length_and_a_cell_gives_its_number_to_its_corners() {
    let model = read("a.vtk", format!("{LEGACY}CELL_DATA 2\nSCALARS zone int\nLOOKUP_TABLE default\n7 9\n"));
    assert_eq!(property(&model, "wind"), [(0.0, 0.0), (2.0, 5.0)]);
    assert_eq!(property(&model, "zone"), [(0.0, 7.0), (0.0, 9.0), (2.0, 7.0), (2.0, 9.0)]);
}

#[test]
fn every_encoding_of_vtp_gives_the_same() {
    let (raw, base64) = (POINTS.map(f32::to_le_bytes).concat(), |bytes: &[u8]| BASE64_STANDARD.encode(bytes));
    let inline = |text: String| format!(r#"format="binary">{text}"#);
    let counted = [&48u32.to_le_bytes()[..], &raw].concat();
    assert_is_the_rectangle("a.vtp", polydata("", TEXT_POINTS, ""));
    assert_is_the_rectangle("a.vtp", polydata("", &inline(base64(&counted)), ""));

    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&raw).unwrap();
    let packed = packer.finish().unwrap();
    let header = |size: u64| [1, size, size, packed.len() as u64].map(u64::to_le_bytes).concat();
    let zlib = r#"header_type="UInt64" compressor="vtkZLibDataCompressor""#;
    assert_is_the_rectangle("a.vtp", polydata(zlib, &inline(base64(&header(48)) + &base64(&packed)), ""));
    // No memory is taken on the word of a header.
    assert_is_the_rectangle("a.vtp", polydata(zlib, &inline(base64(&header(1 << 50)) + &base64(&packed)), ""));

    for (encoding, data) in [("raw", counted.clone()), ("base64", base64(&counted).into())] {
        let appended = format!("<AppendedData encoding=\"{encoding}\">\n_DATA\n</AppendedData>");
        let text = polydata("", r#"format="appended" offset="0">"#, &appended);
        let (before, after) = text.split_once("DATA").unwrap();
        assert_is_the_rectangle("a.vtp", [before.as_bytes(), &data, after.as_bytes()].concat());
    }
}

#[test]
fn faults_are_named() {
    assert_refused("a.vtk", LEGACY.replace("3 0 2 3", "3 0 2 4"), &["vertex index 4"]);
    assert_refused("a.vtk", LEGACY.replace("POINTS 4", "POINTS 4000000000"), &["a.vtk:"]);
    assert_refused("a.vtk", LEGACY.replace("POLYDATA", "STRUCTURED_POINTS"), &["Extract Surface"]);
    assert_refused("a.vtp", polydata("", TEXT_POINTS, "").replace("0 20 20 0", "0 20"), &["heat flux"]);
}
