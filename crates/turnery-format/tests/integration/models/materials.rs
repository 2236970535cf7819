use glam::Vec2;
use turnery_core::{
    color::Color,
    material::{Alpha, MapSlot, Material, MaterialData, Shading, Wrap},
};

use super::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
const GREEN: [u8; 4] = [0, 160, 0, 255];

fn load(statements: impl AsRef<[u8]>, images: &[(&str, &[u8])]) -> (MaterialData, Vec<String>) {
    let (obj, mtl) = (format!("mtllib a.mtl\n{TRIANGLE}"), [b"newmtl m\n", statements.as_ref()].concat());
    let model = Folder::with(&[&[("a.obj", obj.as_bytes()), ("a.mtl", &mtl)], images].concat()).load("a.obj");
    (model.data().nodes[0].material.data().clone(), model.warnings().to_vec())
}

fn texels(material: &MaterialData, slot: MapSlot) -> &[[u8; 4]] {
    &material.params().map(slot).unwrap().texture.data().texels.rgba
}

#[test]
fn statements_mean_what_exporters_mean_by_them() {
    let material = |statements| load(statements, &[]).0;
    assert_eq!(material("KD 0 0.5 0 # green").color, Color::rgb(0.0, 0.5, 0.0));
    assert_eq!(material("Ks 0.5 0 0\nNs 96").params().specular, 0.5);
    assert_eq!(material("Ks 1 1 1\nNs 0").params().specular, 0.0);
    assert_eq!(material("Pr 0.2\nPm 1").params().shading, Shading::Pbr);
    for (statements, opacity) in
        [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("Tr 1", 1.0), ("d 1\nTr 0.5", 1.0), ("d 0", 1.0)]
    {
        assert_eq!(material(statements).opacity, opacity, "{statements}");
    }
}

#[test]
fn a_map_takes_the_place_of_kd_and_keeps_its_options() {
    let statements = "Kd 1 0 0\nmap_Kd -s 2  3 -clamp on -o .5 my  paint 2.png -blendu off";
    let (material, warnings) = load(statements, &[("my  paint 2.png", &png(1, &[GREEN]))]);
    assert_eq!((material.color, texels(&material, MapSlot::Color), warnings), (Color::WHITE, &[GREEN][..], vec![]));
    let map = material.params().map(MapSlot::Color).unwrap();
    assert_eq!((map.transform.transform_point2(Vec2::ONE), map.wrap), (Vec2::new(2.5, 3.0), [Wrap::Clamp; 2]));
}

#[test]
fn a_texture_is_found_wherever_its_author_had_it() {
    for (written, on_disk) in [
        (&b".\\Maps2\\\\Wood.PNG"[..], "maps2/wood.png"),
        (b"C:\\Users\\me\\wood.png", "wood.png"),
        (b"/home/nobody/art/wood.png", "art/wood.png"),
        (b"\"wood.png\"", "Textures/wood.png"),
        (b"gr\xfcn.png", "grün.png"),
        ("gru\u{308}n.png".as_bytes(), "GRÜN.png"),
        (b"really a png.jpg", "really a png.jpg"),
    ] {
        let (material, warnings) = load([b"map_Kd ", written].concat(), &[(on_disk, &png(1, &[GREEN]))]);
        assert!(warnings.is_empty(), "{warnings:?}");
        assert_eq!(texels(&material, MapSlot::Color), [GREEN]);
    }
}

#[test]
fn what_is_missing_or_broken_is_a_warning_that_names_it() {
    let (material, warnings) =
        load("Kd 1 0 0\nmap_Kd gone.png\nbump cut.png\nKs 0,5", &[("cut.png", &png(1, &[GREEN])[..40])]);
    assert_eq!(material.color, Color::rgb(1.0, 0.0, 0.0));
    for cause in ["`gone.png`", "cut.png: the image is broken", "a.mtl:5: `0,5` has a decimal comma"] {
        assert_eq!(warnings.iter().filter(|warning| warning.contains(cause)).count(), 1, "{warnings:?}");
    }
    let folder = Folder::with(&[("a.obj", format!("mtllib gone.mtl\n{TRIANGLE}").as_bytes())]);
    let model = folder.load("a.obj");
    assert!(matches!(model.warnings(), [warning] if warning.contains("`gone.mtl`")));
    assert_eq!(model.data().nodes[0].material, Material::default());
}

#[test]
fn one_line_may_name_many_libraries_with_blanks_in_their_names() {
    let obj = format!("mtllib b 1.mtl b 2.mtl\n{TRIANGLE}");
    let folder = Folder::with(&[("a.obj", obj.as_bytes()), ("b 1.mtl", b"newmtl n"), ("b 2.mtl", b"newmtl m\nKd 0")]);
    assert_eq!(folder.load("a.obj").data().nodes[0].material.data().color, Color::BLACK);
}

#[test]
fn a_bump_map_may_hold_normals_or_heights() {
    let normals = [[100, 128, 250, 255]];
    assert_eq!(texels(&load("map_Bump n.png", &[("n.png", &png(1, &normals))]).0, MapSlot::Normal), normals);
    // Heights that rise by 1 over two texels to the right lean the normal 45 degrees to the left.
    let ramp = png(3, &[0, 128, 255].map(|level| [level, level, level, 255]));
    assert_eq!(texels(&load("bump h.png", &[("h.png", &ramp)]).0, MapSlot::Normal)[1], [37, 128, 218, 255]);
}

#[test]
fn an_opacity_map_cuts_out_the_colour_map() {
    let images = [("c.png", &png(1, &[GREEN])[..]), ("d.png", &png(2, &[[0, 0, 0, 255], [255; 4]]))];
    let material = load("map_Kd c.png\nmap_d d.png", &images).0;
    assert_eq!(texels(&material, MapSlot::Color), [[0, 160, 0, 0], GREEN]);
    assert_eq!(material.params().alpha, Alpha::Mask(0.5));
}
