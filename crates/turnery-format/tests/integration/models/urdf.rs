use turnery_core::scene::{JointKind, Value};

use super::*;

/// An arm 2 long that turns about z at a height of 1, with a slide on its end, and a finger that turns back twice as far.
pub const ARM: &str = r#"<robot name="arm"><material name="red"><color rgba="1 0 0 1"/></material>
<link name="base"><visual><geometry><cylinder radius="0.5" length="1"/></geometry></visual></link>
<link name="upper"><visual><origin xyz="1 0 0"/><geometry><box size="2 0.2 0.2"/></geometry><material name="red"/></visual></link>
<link name="hand"/><link name="finger"/><link name="tip"/>
<joint name="shoulder" type="revolute"><parent link="base"/><child link="upper"/><origin xyz="0 0 1"/>
<axis xyz="0 0 2"/><limit lower="0" upper="1.5707963268"/></joint>
<joint name="slide" type="prismatic"><parent link="upper"/><child link="hand"/><origin xyz="2 0 0"/>
<limit lower="0.25" upper="1"/></joint>
<joint name="knuckle" type="continuous"><parent link="hand"/><child link="finger"/><axis xyz="0 0 1"/>
<mimic joint="shoulder" multiplier="-2" offset="1.5707963268"/></joint>
<joint name="nail" type="fixed"><parent link="finger"/><child link="tip"/><origin xyz="1 0 0"/></joint></robot>"#;

#[test]
fn joints_follow_their_values_within_their_limits_and_mimics_follow_them() {
    let mut scene = scene_of(&read("a.urdf", ARM));
    let joints: Vec<_> = Info::of(&scene).joints.into_iter().map(|it| (it.name, it.kind, it.range)).collect();
    let expected = [("shoulder", JointKind::Revolute, [0.0, 90.0]), ("slide", JointKind::Prismatic, [0.25, 1.0])];
    assert_eq!(joints, expected.map(|(name, kind, range)| (name.to_owned(), kind, range)));
    for (asked, turn, slide) in [(0.0, 0.0, 0.25), (30.0, 30.0, 0.5), (170.0, 90.0, 1.0f64)] {
        scene.set_named_value("shoulder", Value::Number(asked)).unwrap();
        scene.set_named_value("slide", Value::Number(slide)).unwrap();
        scene.advance(0.0);
        let along = |degrees: f64| glam::DVec2::from_angle(degrees.to_radians());
        let expected = along(turn) * (2.0 + slide) + along(turn - 2.0 * turn + 90.0);
        let tip = scene.data().graph.world_matrix(scene.find("tip").unwrap()).translation;
        assert_near(tip.to_array(), [expected.x, expected.y, 1.0]);
    }
}

#[test]
fn shapes_have_their_sizes_axes_and_materials() {
    let model = read("a.urdf", ARM);
    assert_near(corners(&scene_of(&model)), [-0.5, -0.5, -0.5, 2.0, 0.5, 1.1]);
    assert_eq!(
        (colors_of(&model)[1].as_str(), solidity(&model).parts),
        ("#ff0000", vec!["base".into(), "upper".into()])
    );
    // Roll comes first, and then yaw, both about the fixed axes: x goes to y, y to z, and z to x.
    let text = r#"<robot><link name="a"><visual><origin rpy="1.5707963 0 1.5707963"/>
        <geometry><box size="2 4 6"/></geometry></visual></link></robot>"#;
    assert_near(corners(&scene_of(&read("a.urdf", text))), [-3.0, -1.0, -2.0, 3.0, 1.0, 2.0]);
}

#[test]
fn a_mesh_is_found_in_its_package_and_scaled() {
    let robot = br#"<robot><link name="a"><visual><geometry>
        <mesh filename="package://arm/meshes/part.off" scale="1 2 0.5"/></geometry></visual></link></robot>"#;
    let (mesh, manifest) = (off::PYRAMID.as_bytes(), b"<package><name>arm</name></package>");
    let layouts: [&[(&str, &[u8])]; 2] = [
        &[("src/app/meshes/part.off", mesh), ("src/app/package.xml", manifest)],
        &[("src/arm/meshes/part.off", mesh), ("src/app/meshes/part.off", b"another package's")],
    ];
    for files in layouts {
        let folder = Folder::with(&[&[("src/app/urdf/a.urdf", &robot[..])], files].concat());
        assert_near(corners(&scene_of(&folder.load("src/app/urdf/a.urdf"))), [0.0, 0.0, 0.0, 2.0, 4.0, 1.5]);
    }
    assert_refused("a.urdf", robot, &["package://arm/meshes/part.off"]);
    let partial = ARM.replace(r#"<box size="2 0.2 0.2"/>"#, r#"<mesh filename="a.urdf"/>"#);
    assert_warned(&Folder::with(&[("a.urdf", partial.as_bytes())]).load("a.urdf"), &["plain model"]);
}

#[test]
fn faults_are_named() {
    let refused = |from: &str, to: &str, words| assert_refused("a.urdf", ARM.replace(from, to), words);
    refused(r#"<child link="tip"/>"#, r#"<child link="toe"/>"#, &["a.urdf:11:", "toe"]);
    refused(r#"<child link="tip"/>"#, r#"<child link="hand"/>"#, &["already has a parent"]);
    refused(r#"<child link="tip"/>"#, r#"<child link="base"/>"#, &["circle"]);
    refused(r#"<mimic joint="shoulder""#, r#"<mimic joint="knuckle""#, &["circle"]);
    refused("0 0 2", "0 0 0", &["no length"]);
    refused(r#"<link name="tip"/>"#, r#"<xacro:tip/>"#, &["xacro robot.xacro"]);
}
