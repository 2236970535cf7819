//! The keys of a scene file that reach into a model.

use turnery::{Color, Info, Loader, Result, Scene, Solidity, Value};

use crate::inspector::{ARM, HEAT, SLIDE, assert_near};

fn load(text: &str) -> Result<Scene> {
    let loader = Loader::new().file("arm.urdf", ARM).file("slide.gltf", SLIDE).file("heat.vtk", HEAT);
    loader.file("scene.toml", text).load(["scene.toml"])
}

fn set(scene: &mut Scene, name: &str, number: f64) {
    scene.set_named_value(name, Value::Number(number)).unwrap();
    scene.advance(0.0);
}

fn top(scene: &Scene) -> [f64; 3] {
    Info::of(scene).bounds.unwrap()[1]
}

#[test]
fn up_turns_an_axis_of_the_model_to_the_scenes() {
    for (scene_up, up, expected) in [
        ("y", "auto", [0.3, 1.7, 0.3]),
        ("y", "-z", [0.3, 0.0, 0.3]),
        ("z", "auto", [0.3, 0.3, 1.7]),
        ("z", "y", [0.3, 0.0, 0.3]),
    ] {
        assert_near(
            top(&load(&format!("up = '{scene_up}'\nobject.a = {{ model = 'arm.urdf', up = '{up}' }}")).unwrap()),
            expected,
        );
    }
}

#[test]
fn parts_follow_values_and_a_widget_poses_the_joint_of_its_name() {
    let text = "value.lift = 0\nwidget.shoulder = { kind = 'slider', range = [0, 90], value = 0 }\n[object.a]\nmodel = 'arm.urdf'\n\
        part.base = { visible = 'lift < 1', color = 'red', opacity = 0.5 }\npart.'*upper'.position = '[0, 0, lift]'";
    let mut scene = load(text).unwrap();
    assert_eq!(scene.take_warnings(), [""; 0]);
    let base = scene.find_parts(scene.find("a").unwrap(), "base").unwrap()[0];
    assert_eq!((scene[base].color(), scene[base].material().get_opacity()), (Color::hex(0xff0000), 0.5));
    set(&mut scene, "lift", 2.0);
    assert_near([top(&scene)[2], Solidity::of(&scene).unwrap().volume.unwrap()], [3.7, 0.045]);
    set(&mut scene, "lift", 0.0);
    set(&mut scene, "shoulder", 90.0);
    assert_near(top(&scene), [1.5, 0.3, 0.3]);
}

#[test]
fn a_pattern_that_fits_nothing_warns_and_names_the_parts() {
    let warnings = load("[object.a]\nmodel = 'arm.urdf'\npart.'leg*'.visible = false").unwrap().take_warnings();
    assert!(["scene.toml:3:", "leg*", "arm_lower"].iter().all(|word| warnings[0].contains(word)), "{warnings:?}");
}

#[test]
fn a_model_has_its_own_clock() {
    let mut scene = load("value.at = 0.5\nobject.a = { model = 'slide.gltf', time = 'at' }").unwrap();
    scene.advance(1.2);
    assert_near([top(&scene)[2]], [0.5]);
    set(&mut scene, "at", 1.75);
    assert_near([top(&scene)[2]], [1.75]);
}

#[test]
fn scalars_name_a_property_and_a_slip_is_told_the_others() {
    let scene = load("object.a = { model = 'heat.vtk', scalars = 'heat' }").unwrap();
    assert_eq!(scene.screen_boxes()[0].text, "heat");
    let error = load("object.a = { model = 'heat.vtk', scalars = 'warmth' }").err().unwrap().to_string();
    assert!(error.contains("warmth") && error.contains("`heat`"), "{error}");
}
