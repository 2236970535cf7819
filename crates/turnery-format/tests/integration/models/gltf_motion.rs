use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::json;

use super::{gltf::Gltf, *};

/// Adds an animation of one channel, with keys at 1 and 3 seconds.
fn animate<const N: usize>(gltf: &mut Gltf, node: usize, path: &str, interpolation: &str, values: &[[f32; N]]) {
    let input = gltf.floats("SCALAR", &[[1.0], [3.0]]);
    let output = gltf.floats(["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1], values);
    let mut animations = gltf.json["animations"].as_array().cloned().unwrap_or_default();
    animations.push(json!({
        "name": interpolation,
        "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
    }));
    gltf.json["animations"] = animations.into();
}

fn highest_corner(model: &Model, time: f64) -> [f64; 3] {
    let mut scene = scene_of(model);
    scene.advance(time);
    Info::of(&scene).bounds.unwrap()[1]
}

#[test]
fn keys_are_interpolated_in_three_ways_and_loop() {
    let mut gltf = Gltf::triangle();
    let along_z = |z: f32| [0.0, 0.0, z];
    animate(&mut gltf, 0, "translation", "LINEAR", &[2.0, 10.0].map(along_z));
    animate(&mut gltf, 0, "translation", "STEP", &[2.0, 10.0].map(along_z));
    // The cubic z = t³ has the slopes 3 and 27 at these keys.
    animate(&mut gltf, 0, "translation", "CUBICSPLINE", &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0].map(along_z));
    let model = gltf.read();
    let heights = |model: &Model| [0.0, 0.5, 1.5, 3.0, 4.5].map(|time| highest_corner(model, time)[2]);
    assert!(info(&model).animated && !info(&Gltf::triangle().read()).animated);
    assert_near(heights(&model), [0.0, 2.0, 4.0, 10.0, 4.0]);
    assert_near(heights(&model.with_animation("STEP").unwrap()), [0.0, 2.0, 2.0, 10.0, 2.0]);
    assert_near(heights(&model.with_animation("2").unwrap()), [0.0, 1.0, 3.375, 27.0, 3.375]);
}

#[test]
fn rotation_takes_the_short_way_at_an_even_pace_beside_other_clips() {
    let mut gltf = Gltf::triangle();
    // 120 degrees about Z, written with the sign that would go the long way round.
    animate(&mut gltf, 0, "rotation", "LINEAR", &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -(0.75f32.sqrt()), -0.5]]);
    animate(&mut gltf, 0, "scale", "STEP", &[[2.0; 3]; 2]);
    let (sin, cos) = 30f64.to_radians().sin_cos();
    assert_near(highest_corner(&gltf.read(), 1.5), [8.0 * cos, (8.0 * sin).max(6.0 * cos), 0.0]);
}

#[test]
fn morph_targets_start_at_their_default_weights() {
    let mut gltf = Gltf::triangle();
    let targets =
        [[8.0, 0.0, 0.0], [0.0, 0.0, 4.0]].map(|offset| json!({ "POSITION": gltf.floats("VEC3", &[offset; 3]) }));
    gltf.primitive()["targets"] = json!(targets);
    gltf.json["meshes"][0]["weights"] = json!([0.25, 0]);
    animate(&mut gltf, 0, "weights", "LINEAR", &[[0.0], [0.0], [1.0], [0.5]]);
    assert_near(highest_corner(&gltf.read(), 0.0), [6.0, 3.0, 0.0]);
    assert_near(highest_corner(&gltf.read(), 2.0), [8.0, 3.0, 1.0]);
}

/// The corner at x = 4 hangs half on a joint at x = 2 that turns a quarter about Y.
pub(super) fn skinned() -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.json["nodes"] = json!([
        { "name": "skin", "mesh": 0, "skin": 0, "translation": [50, 50, 50] },
        { "children": [2] },
        { "name": "elbow", "translation": [2, 0, 0] },
    ]);
    let bound = [0.0, -2.0].map(|x| glam::Mat4::from_translation([x, 0.0, 0.0].into()).to_cols_array());
    gltf.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": gltf.floats("MAT4", &bound) }]);
    gltf.primitive()["attributes"] = json!({
        "POSITION": 0,
        "JOINTS_0": gltf.accessor("VEC4", 5121, 3, &[0, 1, 9, 9].repeat(3)),
        "WEIGHTS_0": gltf.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0]]),
    });
    animate(&mut gltf, 2, "rotation", "LINEAR", &[[0.0, 0.0, 0.0, 1.0], [0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2]]);
    gltf
}

#[test]
fn joints_alone_place_a_skin_and_a_program_can_pose_them() {
    let model = skinned().read();
    assert_near(highest_corner(&model, 0.0), [4.0, 3.0, 0.0]);
    assert_near(highest_corner(&model, 3.0), [3.0, 3.0, 1.0]);
    let mut scene = scene_of(&model);
    let elbow = scene.find("elbow").unwrap();
    scene[elbow].translate([6.0, 0.0, 0.0]);
    scene.advance(0.0);
    assert_near(Info::of(&scene).bounds.unwrap()[1], [7.0, 3.0, 0.0]);
}

#[test]
fn a_broken_rig_is_refused() {
    let mut gltf = skinned();
    gltf.json["skins"][0]["joints"] = json!([1]);
    assert_refused("a.glb", gltf.glb(), &["nodes[0]", "joint index 1"]);
    let mut gltf = Gltf::triangle();
    animate(&mut gltf, 0, "scale", "CUBICSPLINE", &[[1.0; 3]; 2]);
    assert_refused("a.glb", gltf.glb(), &["animations[0]: channels[0]", "2 key times"]);
}
