use turnery_core::math::Up;

use super::*;

/// A rectangle of 2 by 1 at the origin, and a red material with a texture to spare.
const LIBRARIES: &str = r##"<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="wood"><init_from>file:///C:/art/wood%20grain.png</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON>
<newparam sid="surface"><surface type="2D"><init_from>wood</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
<technique sid="common"><lambert><diffuse><color>1 0 0 1</color></diffuse></lambert></technique>
</profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="sheet"><mesh>
<source id="places"><float_array id="numbers" count="12">0 0 0 2 0 0 2 1 0 0 1 0</float_array>
<technique_common><accessor source="#numbers" count="4" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#places"/></vertices>
<polylist material="slot" count="1"><input semantic="VERTEX" source="#corners" offset="0"/>
<vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>"##;

const SHEET: &str = r##"<instance_geometry url="#sheet"><bind_material><technique_common>
<instance_material symbol="slot" target="#paint"/></technique_common></bind_material></instance_geometry>"##;

/// Its x goes from 0 to 8 in two seconds.
pub const MOVING: &str = r##"<library_animations><animation>
<source id="times"><float_array count="2">0 2</float_array></source>
<source id="values"><float_array count="2">0 8</float_array></source>
<sampler id="motion"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#values"/></sampler>
<channel source="#motion" target="door/place.X"/></animation></library_animations>
OPEN<node id="door"><translate sid="place">0 0 0</translate>SHEET</node>CLOSE"##;

/// The two corners at x = 2 hang on a bone that is 3 higher than where they were bound to it.
pub const SKINNED: &str = r##"<library_controllers><controller id="skin"><skin source="#sheet">
<source id="names"><Name_array count="2">hip knee</Name_array></source>
<source id="binds"><float_array count="32">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 -2 0 1 0 0 0 0 1 0 0 0 0 1</float_array></source>
<source id="weights"><float_array count="1">1</float_array></source>
<joints><input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
<vertex_weights count="4"><input semantic="JOINT" source="#names" offset="0"/>
<input semantic="WEIGHT" source="#weights" offset="1"/><vcount>1 1 1 1</vcount><v>0 0 1 0 1 0 0 0</v></vertex_weights>
</skin></controller></library_controllers>
OPEN<node id="hip" sid="hip" type="JOINT"><node sid="knee" type="JOINT"><translate>2 0 3</translate></node></node>
<node><instance_controller url="#skin"><skeleton>#hip</skeleton></instance_controller></node>CLOSE"##;

pub fn document(content: &str) -> String {
    let content = content
        .replace("OPEN", r#"<library_visual_scenes><visual_scene id="all">"#)
        .replace(
            "CLOSE",
            r##"</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#all"/></scene>"##,
        )
        .replace("SHEET", SHEET);
    format!(r#"<?xml version="1.0"?><COLLADA version="1.4.1">{LIBRARIES}{content}</COLLADA>"#)
}

#[test]
fn transforms_apply_from_the_last_to_the_first_and_matrices_are_in_rows() {
    for (transforms, expected) in [
        ("<translate>5 0 0</translate><rotate>0 0 1 90</rotate><scale>3 1 1</scale>", [4.0, 0.0, 0.0, 5.0, 6.0, 0.0]),
        ("<matrix>1 2 0 0 0 1 0 7 0 0 1 0 0 0 0 1</matrix>", [0.0, 7.0, 0.0, 4.0, 8.0, 0.0]),
    ] {
        let model = read("a.dae", document(&format!(r#"OPEN<node name="lid">{transforms}SHEET</node>CLOSE"#)));
        assert_near(corners(&scene_of(&model)), expected);
        assert_eq!((solidity(&model).parts, colors_of(&model)), (vec!["lid".to_owned()], vec!["#ff0000".to_owned()]));
        assert_eq!((model.data().up, model.data().unit), (Some(Up::Z), Some(0.01)));
    }
}

#[test]
fn a_node_of_the_library_counts_wherever_it_is_used() {
    let content = r##"<library_nodes><node id="leaf">SHEET</node></library_nodes>OPEN<node><instance_node url="#leaf"/></node>
        <node><translate>0 0 4</translate><instance_node url="#leaf"/></node>CLOSE"##;
    let model = read("a.dae", document(content));
    assert_eq!((info(&model).area, corners(&scene_of(&model))[5]), (4.0, 4.0));
    let circle = content.replace("SHEET", r##"SHEET<instance_node url="#leaf"/>"##);
    assert_refused("a.dae", document(&circle), &["a.dae:"]);
}

#[test]
fn a_texture_is_found_through_its_sampler_and_its_address() {
    let text =
        document("OPEN<node>SHEET</node>CLOSE").replace("<color>1 0 0 1</color>", r#"<texture texture="sampler"/>"#);
    let folder = Folder::with(&[("a.dae", text.as_bytes()), ("wood grain.png", &png(1, &[[9; 4]]))]);
    assert_eq!(info(&folder.load("a.dae")).textures, 1);
    assert_warned(&Folder::with(&[("a.dae", text.as_bytes())]).load("a.dae"), &["wood grain.png"]);
}

#[test]
fn channels_and_skins_move_the_mesh() {
    let mut scene = scene_of(&read("a.dae", document(MOVING)));
    scene.advance(0.5);
    assert_near(corners(&scene), [2.0, 0.0, 0.0, 4.0, 1.0, 0.0]);
    assert_eq!(Info::of(&scene).animations[0].duration, 2.0);

    let mut scene = scene_of(&read("a.dae", document(SKINNED)));
    scene.advance(0.0);
    assert_near([Info::of(&scene).area], [13f64.sqrt()]);
}

#[test]
fn faults_are_named() {
    let text = document("OPEN<node>SHEET</node>CLOSE");
    assert_refused("a.dae", text.replace("0 1 2 3</p>", "0 1 2 9</p>"), &["a.dae:1", "9"]);
    assert_refused("a.dae", text.replace("2 1 0 0 1 0<", "2 one 0 0 1 0<"), &["a.dae:10:", "one"]);
    assert_refused("a.dae", &text[..900], &["a.dae:"]);
    assert_refused("a.dae", "<robot/>", &["COLLADA"]);
}
