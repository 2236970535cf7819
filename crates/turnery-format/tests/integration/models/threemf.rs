use turnery_core::{color::Color, math::Up, mesh::Mesh};

use super::{
    archives::zip,
    writing::{round_trip, still_life},
    *,
};

/// The corner of a cube of side 6, whose volume is 36.
const MESH: &str = r#"<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="6" y="0" z="0"/><vertex x="0" y="6" z="0"/>
<vertex x="0" y="0" z="6"/></vertices><triangles><triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
<triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3" FACE/></triangles></mesh>"#;

/// That corner twice: once doubled along x, and once moved by 20 along y, in a holder that is moved by 5 along z.
pub const KIT: &str = r##"<resources><basematerials id="1"><base name="a" displaycolor="#FF0000"/>
<base name="b" displaycolor="#0000FFFF"/></basematerials>
<object id="2" name="foot &amp; toe" pid="1" pindex="1">MESH</object>
<object id="3"><components><component objectid="2" transform="1 0 0 0 1 0 0 0 1 0 20 0"/></components></object>
</resources><build><item objectid="2" transform="2 0 0 0 1 0 0 0 1 0 0 0"/>
<item objectid="3" transform="1 0 0 0 1 0 0 0 1 0 0 5"/></build>"##;

fn part(content: &str) -> String {
    let content = content.replace("MESH", &MESH.replace("FACE", ""));
    format!(r#"<?xml version="1.0"?><model unit="inch" xmlns:m="m" xmlns:p="p">{content}</model>"#)
}

pub fn package(content: &str, others: &[(&str, &[u8])]) -> Vec<u8> {
    let relationships = br#"<Relationships><Relationship Target="/3D/main.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;
    let main = part(content);
    zip(&[&[("_rels/.rels", &relationships[..]), ("3D/main.model", main.as_bytes())], others].concat())
}

#[test]
fn items_and_components_are_placed_named_and_coloured() {
    let model = read("a.3mf", package(KIT, &[]));
    assert_near(corners(&scene_of(&model)), [0.0, 0.0, 0.0, 12.0, 26.0, 11.0]);
    let solidity = solidity(&model);
    assert_eq!((solidity.volume, solidity.shells), (Some(108.0), 2));
    assert_eq!(solidity.parts, ["foot & toe"; 2]);
    assert_eq!(colors_of(&model), ["#0000ff"; 2]);
    assert_eq!((model.data().up, model.data().unit), (Some(Up::Z), Some(0.0254)));
}

#[test]
fn a_triangle_has_its_own_colour_or_texture() {
    let with = |face: &str| KIT.replace("MESH", &MESH.replace("FACE", face));
    let model = read("a.3mf", package(&with(r#"pid="1" p1="0""#), &[]));
    assert_eq!(meshes(&model)[0].colors.iter().filter(|color| color[..3] == [1.0, 0.0, 0.0]).count(), 3);

    let group = r#"<resources><m:texture2d id="8" path="/3D/skin.png"/><m:texture2dgroup id="9" texid="8">
        <m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0.5"/></m:texture2dgroup>"#;
    let content = with(r#"pid="9" p1="0" p2="1" p3="1""#).replace("<resources>", group);
    let model = read("a.3mf", package(&content, &[("3D/skin.png", &png(1, &[[9; 4]]))]));
    assert_eq!((info(&model).textures, info(&model).triangles), (1, 8));
    assert!(meshes(&model).iter().any(|mesh| mesh.uvs.contains(&glam::vec2(1.0, 0.5))));
}

#[test]
fn a_slicers_project_has_its_objects_in_other_parts_and_its_colours_beside_them() {
    let content = r#"<resources><object id="2"><components><component p:path="/3D/Objects/o.model" objectid="1"/>
        </components></object></resources><build><item objectid="2"/></build>"#;
    let other = part(r#"<resources><object id="1">MESH</object></resources>"#);
    let settings = br#"<config><object id="2"><metadata key="name" value="boat"/><metadata key="extruder" value="2"/>
        </object></config>"#;
    let files: [(&str, &[u8]); 3] = [
        ("3D/Objects/o.model", other.as_bytes()),
        ("Metadata/model_settings.config", settings),
        ("Metadata/project_settings.config", br##"{"filament_colour": ["#FFFFFF", "#00AE42"]}"##),
    ];
    let model = read("a.3mf", package(content, &files));
    assert_eq!((solidity(&model).volume, solidity(&model).parts), (Some(36.0), vec!["boat".to_owned()]));
    assert_eq!(colors_of(&model), ["#00ae42"]);
    assert_refused("a.3mf", package(content, &[]), &["lacks", "o.model"]);
}

#[test]
fn faults_are_named() {
    let refused = |content: &str, words| assert_refused("a.3mf", package(content, &[]), words);
    refused(&KIT.replace(r#"<component objectid="2""#, r#"<component objectid="3""#), &["holds itself"]);
    refused(&KIT.replace(r#"<item objectid="3""#, r#"<item objectid="7""#), &["no object 7"]);
    refused(
        &KIT.replace("MESH", &MESH.replace("FACE", "").replace(r#"v3="1""#, r#"v3="4""#)),
        &["main.model:4:", "vertex 4"],
    );
    refused(&KIT.replace("#FF0000", "red"), &["#RRGGBB"]);
    refused(&"<a>".repeat(100_000), &["512"]);
    assert_refused("a.3mf", zip(&[("other", b"")]), &["_rels/.rels"]);
}

#[test]
fn components_that_double_at_each_level_are_refused() {
    let level = |id: usize| {
        let component = format!(r#"<component objectid="{}"/>"#, id - 1);
        format!(r#"<object id="{id}"><components>{component}{component}</components></object>"#)
    };
    let levels: String = (2..=60).map(level).collect();
    let content =
        format!(r#"<resources><object id="1">MESH</object>{levels}</resources><build><item objectid="60"/></build>"#);
    assert_refused("a.3mf", package(&content, &[]), &["objects"]);
}

#[test]
fn what_is_written_is_closed_upright_and_keeps_names_colours_and_units() {
    let model = round_trip(&still_life(), "3mf");
    assert_near([solidity(&model).volume.unwrap()], [1.0]);
    assert_eq!(model.data().unit, Some(0.001));

    let mut scene = Scene::new();
    scene.add(Mesh::cuboid([2.0, 4.0, 6.0])).set_name("<a & \"b\">").set_color(Color::hex(0x336699));
    let model = round_trip(&scene, "3mf");
    assert_near(corners(&scene_of(&model)), [-1.0, -3.0, -2.0, 1.0, 3.0, 2.0]);
    assert_eq!((info(&model).vertices, solidity(&model).parts), (8, vec!["<a & \"b\">".to_owned()]));
    assert_eq!(colors_of(&model), ["#336699"]);
}
