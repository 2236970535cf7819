use super::*;
use crate::{
    input::{PointerButton::Right, TouchPhase},
    mesh::Mesh,
    stage::Frame,
    widget::{Button, Slider},
};

fn ball() -> Rig {
    let mut scene = flat_scene();
    scene.add(Mesh::sphere(0.5));
    Rig::new(scene)
}

#[test]
fn the_pointer_comes_in_pixels_and_from_minus_one_to_one_with_its_hit() {
    let mut rig = ball();
    rig.go([460.0, 240.0]);
    let [Event::Enter(entered), Event::Move(pointer)] = &rig.events[..] else { panic!("{:?}", rig.events) };
    assert!(Vec2::from(pointer.position()).abs_diff_eq(Vec2::new(0.15, 0.2), 1e-6));
    assert_eq!((pointer.pixel(), pointer.object()), ([460.0, 240.0], Some(*entered)));
    let point = pointer.hit().unwrap().point();
    assert!((point - [0.3, 0.3, 0.07f32.sqrt()].into()).length() < 5e-3, "{point:?}");
}

#[test]
fn a_click_never_drags_and_an_orbit_never_clicks() {
    let mut rig = ball();
    let camera = rig.scene().camera().clone();
    assert_eq!(rig.press([400.0, 300.0]).go([402.0, 301.0]).release().heard(), "Enter Press Release Click");
    assert_eq!(rig.scene().camera(), &camera);
    rig.press([400.0, 300.0]).go([550.0, 300.0]);
    // Half the arcball's radius is 30 degrees.
    assert!((rig.scene().camera().position().x + 2.5).abs() < 1e-4);
    assert_eq!(rig.go([400.0, 300.0]).release().heard(), "Press DragStart Drag Drag DragEnd Release");
    assert_eq!(rig.go([0.0, 0.0]).heard(), "Leave");
}

#[test]
fn a_double_click_is_quick_and_in_one_place() {
    for (pause, x, doubles) in [(0.2, 10.0, true), (0.6, 10.0, false), (0.2, 40.0, false)] {
        let mut rig = ball();
        rig.press([10.0, 10.0]).release().step(&[Input::Move(Vec2::new(x, 10.0)), Input::Press(Left)], pause);
        assert_eq!(rig.release().heard().ends_with("Click DoubleClick"), doubles);
    }
}

#[test]
fn the_right_button_and_shift_pan() {
    for inputs in [vec![Input::Press(Right)], vec![Input::KeyDown("Shift".into()), Input::Press(Left)]] {
        let mut rig = ball();
        rig.go([400.0, 300.0]).step(&inputs, 0.0).go([500.0, 300.0]);
        assert!((rig.scene().camera().target() - [-0.5, 0.0, 0.0].into()).length() < 1e-5);
    }
}

#[test]
fn a_program_can_claim_a_gesture_that_arrives_in_one_batch() {
    let mut stage = ball().stage;
    let (camera, mut drags) = (stage.scene().camera().clone(), 0);
    let inputs = [Input::Move(Vec2::ZERO), Input::Press(Left), Input::Move(Vec2::X * 90.0), Input::Release(Left)];
    stage.step(&inputs, 0.0, &mut |_, frame| {
        for event in frame.events() {
            match event {
                Event::Press(_) => frame.claim_gesture(),
                Event::Drag(_) => drags += 1,
                _ => {}
            }
        }
    });
    assert_eq!((stage.scene().camera(), drags), (&camera, 1));
}

#[test]
fn two_fingers_pinch_and_pan_and_never_click() {
    let mut rig = ball();
    let touch = |finger, phase, x| Input::Touch(finger, phase, Vec2::new(x, 300.0));
    rig.step(&[touch(1, TouchPhase::Start, 300.0), touch(2, TouchPhase::Start, 500.0)], 0.0);
    rig.step(&[touch(1, TouchPhase::Move, 250.0), touch(2, TouchPhase::Move, 650.0)], 0.0);
    // What was under each finger is under it still.
    for (x, pixel) in [(-0.5, 250.0), (0.5, 650.0)] {
        assert!(rig.pixel(Vec3::X * x).abs_diff_eq(Vec2::new(pixel, 300.0), 0.01));
    }
    rig.step(&[touch(1, TouchPhase::End, 250.0), touch(2, TouchPhase::End, 650.0)], 0.0);
    assert!(!rig.heard().contains("Click") && !rig.stage.has_gesture());
}

#[test]
fn keys_are_held_whatever_shift_does_and_a_blur_lets_them_go() {
    let mut rig = ball();
    let down = |name: &str| Input::KeyDown(name.into());
    rig.step(&[down("Shift"), down("W"), down("W"), down("?"), Input::KeyUp("Shift".into())], 0.0);
    assert_eq!(rig.heard(), "KeyDown KeyDown KeyRepeat KeyDown KeyUp KeyUp");
    assert_eq!(rig.scene().data().session.keys_down, ["w"]);
    assert_eq!(rig.send(Input::Blur).heard(), "KeyUp");
    assert!(rig.scene().data().session.keys_down.is_empty());
}

#[test]
fn the_stage_rests_unless_the_program_watches_the_clock_or_a_held_key() {
    let mut stage = ball().stage;
    let mut animates = |inputs: &[Input], read: fn(&Frame)| {
        stage.step(inputs, 0.01, &mut |_, frame| read(frame));
        stage.is_animating()
    };
    assert!(animates(&[], |frame| _ = frame.elapsed()));
    assert!(!animates(&[], |frame| _ = frame.is_key_down("w")));
    assert!(animates(&[Input::KeyDown("w".into())], |frame| _ = frame.is_key_down("w")));
    assert!(!animates(&[], |frame| _ = frame.events()));
}

#[test]
fn easing_ends_soon_and_then_nothing_is_touched() {
    let mut scene = flat_scene();
    scene.add_widget(Slider::new(0..=1).name("x").anchor(crate::widget::Anchor::Top));
    let mut stage = Stage::new(scene);
    stage.step(&[Input::KeyDown("Tab".into()), Input::KeyDown("End".into())], 0.0, &mut |_, _| {});
    let frames = (0..100).take_while(|_| {
        stage.step(&[], 1.0 / 60.0, &mut |_, _| {});
        stage.is_animating()
    });
    assert!((3..20).contains(&frames.count()));
    let revision = stage.scene().data().graph.revision();
    stage.step(&[], 1.0, &mut |_, _| {});
    assert_eq!(stage.scene().data().graph.revision(), revision);
}

#[test]
fn a_brief_press_after_sleep_is_seen_but_is_not_held_through_the_sleep() {
    let mut scene = flat_scene();
    let button = scene.add_widget(Button::new("Go")).id();
    let (mut stage, mut seen) = (Stage::new(scene), Vec::new());
    let inputs = [Input::Move(Vec2::new(400.0, 300.0)), Input::Press(Left), Input::Release(Left)];
    stage.step(&inputs, 60.0, &mut |scene, frame| {
        seen.push((scene.value(button), frame.changed(button), frame.elapsed()))
    });
    assert_eq!(seen, [(true, Some(true), 0.0), (false, Some(false), 0.0)]);
    assert_eq!(stage.scene().time(), 60.0);
}
