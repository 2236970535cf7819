use super::*;

pub(super) const FACET: &str =
    "facet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  vertex 4 0 0\n  vertex 0 3 0\n endloop\nendfacet\n";

pub(super) fn binary(header: &[u8], count: u32, attributes: &[u16]) -> Vec<u8> {
    let mut bytes = header.to_vec();
    bytes.resize(80, b' ');
    bytes.extend(count.to_le_bytes());
    for attribute in attributes {
        bytes.extend([0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 3.0, 0.0].map(f32::to_le_bytes).as_flattened());
        bytes.extend(attribute.to_le_bytes());
    }
    bytes
}

#[test]
fn text_and_binary_are_told_apart_by_their_content() {
    let text = format!("solid a\n{FACET}{FACET}endsolid a\n");
    for bytes in [
        text.clone().into_bytes(),
        format!("\u{feff}\n{}", text.to_uppercase().replace('\n', "\r\n")).into(),
        text.replace("0 0 1", "-1.#IND00 nan -nan(ind)").replace("4 0", "4.0E+000\t0").into(),
        binary(b"exported", 2, &[0, 0x2020]),
        binary(b"solid a\nfacet", 2, &[0, 0]),
        [binary(b"solid a", 2, &[0, 0]), b"\n".to_vec()].concat(),
        binary(b"uncounted", 0, &[0, 0]),
    ] {
        let info = info(&read("a.STL", &bytes));
        assert_eq!((info.triangles, info.vertices, info.area), (2, 3, 12.0), "{}", bytes.escape_ascii());
    }
}

#[test]
fn each_solid_is_an_object() {
    let scene = scene_of(&read("a.stl", format!("solid left arm\n{FACET}endsolid\nsolid\n{FACET}endsolid")));
    assert_eq!(Info::of(&scene).objects, 2);
    assert!(scene.find("left arm").is_some());
}

#[test]
fn both_conventions_for_colour_are_read() {
    let color = |header: &[u8], attribute| meshes(&read("a.stl", binary(header, 1, &[attribute])))[0].colors[0];
    assert_eq!(color(b"COLOR=\0\xff\0\xff", 31), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(color(b"COLOR=\0\xff\0\xff", 0x8000), [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(color(b"", 0x8000 | 31), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_broken_file_is_refused() {
    assert_refused("a.stl", binary(b"solid", u32::MAX, &[0]), &["byte 80", "4294967295", "cut short after 1"]);
    assert_refused("a.stl", binary(b"", 0, &[]), &["no faces"]);
    let mut not_a_number = binary(b"", 2, &[0, 0]);
    not_a_number[150..154].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused("a.stl", not_a_number, &["triangle 1", "NaN"]);
    assert_refused("a.stl", format!("solid\n{FACET}facet"), &["a.stl:9:", "cut short"]);
    assert_refused("a.stl", format!("solid\n{}", FACET.replace("4 0", "4,5 0")), &["a.stl:5:", "decimal comma"]);
    assert_refused("a.stl", "v 1 2 3\n", &["a.stl:1:", "`solid`"]);
}
