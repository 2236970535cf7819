use turnery_core::widget::{Button, Slider};
use turnery_lang::script::{self, Script};

use super::*;

/// A program in which `distance` grows at `speed` while `go` is held.
fn cart() -> (Scene, impl FnMut(&mut Scene, &Frame)) {
    let mut scene = Scene::new();
    let go = scene.add_widget(Button::new("Go")).id();
    let speed = scene.add_widget(Slider::new(0..=4).label("Speed")).set_position([0.0, 0.7, 0.0]).id();
    let distance = scene.add_widget(Slider::new(0..=100).label("Distance")).set_position([0.0, -0.7, 0.0]).id();
    let update = move |scene: &mut Scene, frame: &Frame| {
        if scene.value(go) {
            scene.set_value(distance, scene.value(distance) + scene.value(speed) * frame.elapsed());
        }
    };
    (scene, update)
}

#[test]
fn a_program_runs_only_while_the_harness_waits() -> Result<()> {
    let (scene, update) = cart();
    let mut harness = Harness::with_update(scene, update);
    harness.drag("speed", 3.0)?.wait(5.0).click("go")?.expect("distance == 0")?;
    harness.hover("go")?.press(PointerButton::Left).wait(2.0).release().wait(5.0);
    harness.expect("abs(distance - 6) < 0.001 && abs(time - 12) < 1e-9").map(drop)
}

#[test]
fn a_recording_of_uneven_frames_replays_to_the_same_values() -> Result<()> {
    let (scene, mut update) = cart();
    let mut window = Stage::new(scene);
    window.start_recording();
    window.scene_mut().set_view_size(700.5, 500.0);
    let path = window.scene().data().aim().drag("speed", Value::Number(2.5))?;
    let (press, release) = (Input::Press(PointerButton::Left), Input::Release(PointerButton::Left));
    let frames = [
        (vec![Input::Move(path[0]), press.clone(), Input::Move(path[3])], 0.7),
        (vec![Input::Move(path[path.len() - 1]), release.clone()], 0.013),
        (vec![Input::Move(window.scene().data().aim().click("go")?), press], 3.0),
        (vec![], 0.41),
        (vec![Input::Wheel(1.0)], 0.029),
        (vec![release], 0.02),
    ];
    frames.iter().for_each(|(inputs, elapsed)| window.step(inputs, *elapsed, &mut update));
    let Some(Value::Number(distance @ 1.0..)) = window.scene().named_value("distance") else {
        panic!("it never moved")
    };

    let (scene, update) = cart();
    let mut harness = Harness::with_update(scene, update);
    harness.play(&Script::parse("recording", &script::write(window.recording()))?)?;
    assert_eq!(harness.scene().camera(), window.scene().camera());
    harness.expect(&format!("speed == 2.5 && abs(distance - {distance}) < 1e-4")).map(drop)
}

#[test]
fn a_picture_after_a_script_shows_no_message_of_the_viewers() -> Result<()> {
    let picture_after = |keys: &[&str]| {
        let mut scene = Scene::new();
        scene.add(crate::Mesh::cuboid([1.0; 3]));
        scene.set_viewer_tools(true).set_view_size(96.0, 64.0);
        let mut harness = Harness::new(scene);
        for key in keys {
            harness.key(key);
        }
        Ok::<_, Error>(Renderer::new(Backend::Cpu)?.render(harness.scene_mut(), 96, 64)?.to_png())
    };
    let plain = picture_after(&[])?;
    assert!(picture_after(&["?", "w", "w"])? == plain && picture_after(&["w"])? != plain);
    Ok(())
}
