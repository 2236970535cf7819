use super::*;
use crate::{
    input::{Cursor, TouchPhase},
    mesh::Mesh,
    scene::Object,
    widget::{Button, Choice, Constraint, Dial, Grip, Pad, Slider, Toggle, Widget},
};

const MIDDLE: Vec2 = Vec2::new(400.0, 300.0);

fn alone(widget: impl Widget) -> Rig {
    let mut scene = flat_scene();
    scene.add_widget(widget);
    Rig::new(scene)
}

/// 400 pixels long, with its knob in the middle.
fn slider() -> Slider {
    Slider::new(0..=100).name("x").length(2.0).value(50)
}

#[test]
fn a_knob_follows_with_no_jump_and_keeps_the_pointer_outside_the_view() {
    let mut rig = alone(slider());
    let camera = rig.scene().camera().clone();
    assert_eq!(rig.go([408.0, 303.0]).stage.cursor(), Cursor::Grab);
    assert_eq!(rig.send(Input::Press(Left)).number("x"), 50.0);
    for (x, value) in [(410.0, 50.5), (5000.0, 100.0), (308.0, 25.0), (-70.0, 0.0)] {
        assert_eq!(rig.go([x, -40.0]).send(Input::Leave).send(Input::Wheel(1.0)).number("x"), value);
    }
    assert_eq!(rig.release().go(MIDDLE).number("x"), 0.0);
    assert_eq!(rig.scene().camera(), &camera);
    assert!(!rig.heard().contains("Drag"));
}

#[test]
fn a_press_on_the_rail_moves_the_knob_to_the_nearest_step_but_one_on_the_label_does_not() {
    let mut rig = alone(slider().step(10));
    assert_eq!(rig.press([220.0, 270.0]).release().number("x"), 50.0);
    assert_eq!(rig.press([530.0, 300.0]).number("x"), 80.0);
    assert_eq!(rig.go([550.0, 300.0]).number("x"), 90.0);
}

#[test]
fn escape_a_blur_and_a_new_scene_each_cancel() {
    for cancel in [Input::KeyDown("Escape".into()), Input::Blur] {
        let mut rig = alone(slider());
        assert_eq!(rig.press(MIDDLE).go([500.0, 300.0]).send(cancel).go([0.0, 0.0]).release().number("x"), 50.0);
    }
    let mut rig = alone(slider());
    let old = rig.press(MIDDLE).go([500.0, 300.0]).stage.replace_scene(Scene::new());
    assert!(old.named_value("x") == Some(Value::Number(50.0)) && !rig.stage.has_gesture());
}

#[test]
fn a_second_finger_leaves_a_held_knob_and_the_camera_alone() {
    let mut rig = alone(slider());
    let camera = rig.scene().camera().clone();
    for (finger, phase, x) in [
        (1, TouchPhase::Start, 400.0),
        (1, TouchPhase::Move, 430.0),
        (2, TouchPhase::Start, 9.0),
        (2, TouchPhase::Move, 99.0),
        (1, TouchPhase::Move, 440.0),
    ] {
        rig.send(Input::Touch(finger, phase, Vec2::new(x, 300.0)));
    }
    assert_eq!((rig.number("x"), rig.scene().camera()), (60.0, &camera));
}

#[test]
fn a_button_sinks_and_is_true_only_while_held() {
    let mut rig = alone(Button::new("Go"));
    let height = |rig: &Rig| rig.scene().data().pick_pixel(MIDDLE).unwrap().0.point().z;
    let up = height(&rig);
    assert_eq!(rig.press(MIDDLE).go([0.0, 0.0]).value("go"), Value::Bool(true));
    assert!(height(&rig) < up - 0.03);
    assert_eq!((rig.release().value("go"), height(&rig)), (Value::Bool(false), up));
}

#[test]
fn a_toggle_flips_only_on_a_release_over_it() {
    let mut rig = alone(Toggle::new("Lamp"));
    assert_eq!(rig.press(MIDDLE).go([0.0, 0.0]).release().value("lamp"), Value::Bool(false));
    assert_eq!(rig.press(MIDDLE).value("lamp"), Value::Bool(false));
    assert_eq!(rig.release().value("lamp"), Value::Bool(true));
}

#[test]
fn a_dial_rises_clockwise_through_any_number_of_turns_and_does_not_wrap() {
    let mut rig = alone(Dial::new(0..=720).name("x").sweep(720.0));
    let at = |degrees: i32| MIDDLE + Vec2::from_angle((degrees as f32).to_radians()) * 25.0;
    rig.press(at(0));
    for degrees in (30..=900).step_by(30) {
        assert!((rig.go(at(degrees)).number("x") - f64::from(degrees.min(720))).abs() < 0.05);
    }
}

#[test]
fn a_choice_holds_the_key_that_was_pressed_and_a_pad_two_numbers() {
    let mut rig = alone(Choice::new(["A", "B", "C"]).name("x"));
    assert_eq!(rig.press([450.0, 300.0]).release().number("x"), 2.0);
    assert_eq!(rig.press(MIDDLE).release().number("x"), 1.0);
    let mut rig = alone(Pad::new(-1..=1).name("x").size([2.0, 1.0]));
    assert_eq!(rig.press([500.0, 325.0]).value("x"), Value::Pair([0.5, -0.25]));
    assert_eq!(rig.go([900.0, 250.0]).value("x"), Value::Pair([1.0, 0.5]));
}

#[test]
fn a_page_can_describe_focus_and_operate_a_widget() {
    let mut rig = alone(slider().label("Level").step(10));
    let root = rig.scene().find("x").unwrap();
    rig.stage.focus(Some(root));
    [Value::Number(73.0), Value::Bool(true)].into_iter().for_each(|value| rig.stage.operate(root, value));
    assert_eq!(rig.step(&[], 0.0).heard(), "Change");
    let [twin] = &rig.scene().data().describe_widgets()[..] else { panic!("there is one widget") };
    assert_eq!(
        (&*twin.label, twin.range, twin.value, twin.focused),
        ("Level", Some([0.0, 100.0]), Value::Number(70.0), true)
    );
    let crate::math::Rect { min, max } = twin.rect.unwrap();
    assert!((170.0..200.0).contains(&min.x) && (600.0..630.0).contains(&max.x) && min.y < 300.0 && 300.0 < max.y);
}

#[test]
fn geometry_in_front_blocks_a_widget() {
    let mut scene = flat_scene();
    scene.add_widget(Button::new("Go"));
    scene.add(Mesh::cuboid([1.0, 1.0, 0.1])).set_name("wall").set_position([0.0, 0.0, 1.0]);
    let mut rig = Rig::new(scene);
    assert_eq!(rig.scene().data().aim().click("go").unwrap_err().to_string(), "`go` is hidden behind `wall`");
    assert_eq!(rig.press(MIDDLE).value("go"), Value::Bool(false));
}

#[test]
fn keys_reach_the_focused_widget_and_the_rest_reach_the_program() {
    let mut scene = flat_scene();
    scene.add_widget(Slider::new(1.0..=0.0).name("back"));
    scene.add_widget(Toggle::new("Lamp"));
    scene.add_widget(Button::new("Go"));
    scene.add_widget(Choice::new(["A", "B"]).name("pick"));
    let mut rig = Rig::new(scene);
    assert_eq!(rig.key("ArrowRight").heard(), "KeyDown KeyUp");
    assert_eq!(rig.key("Tab").key("ArrowRight").key("PageUp").number("back"), 0.89);
    assert_eq!(rig.key("End").key("q").heard(), "Change Change Change KeyDown KeyUp");
    assert_eq!(rig.key("Tab").send(Input::KeyDown("Enter".into())).key("Enter").value("lamp"), Value::Bool(true));
    assert_eq!(rig.key("Tab").send(Input::KeyDown("Space".into())).value("go"), Value::Bool(true));
    assert_eq!(rig.key("Tab").value("go"), Value::Bool(false));
    assert_eq!(rig.key("ArrowRight").key("ArrowRight").number("pick"), 1.0);
    assert_eq!(rig.key("Tab").key("Home").number("back"), 1.0);
}

/// One widget on a sheared, mirrored mount, seen in perspective from a direction.
fn mounted(widget: impl Widget, eye: [f32; 3], askew: bool) -> Rig {
    let mut scene = Scene::new();
    scene.camera_mut().set_position(eye).look_at([0.0; 3]);
    let mount = scene.add(Object::group()).id();
    let mut added = scene.add_widget(widget);
    added.set_parent(mount).add_part(Mesh::sphere(0.03)).set_position([0.0, 0.15, 0.09]);
    if askew {
        added.set_rotation([10.0, 0.0, 35.0]);
        scene[mount].set_scaling([-1.5, 0.7, 1.1]).set_rotation([0.0, 5.0, 20.0]);
    }
    Rig::new(scene)
}

#[test]
fn a_grabbed_knob_stays_under_the_pointer_in_perspective() {
    let mut rig = mounted(Slider::new(0..=1).name("x").value(0.5), [2.0, 1.0, 2.0], true);
    let start = rig.scene().data().aim().click("x").unwrap();
    let grabbed = rig.scene().data().pick_pixel(start).unwrap().0.point();
    let along = rig.scene().world_matrix(rig.scene().find("x").unwrap()).direction([1.5, 0.0, 0.0]);
    let end = rig.pixel(crate::math::vec3(grabbed + along * 0.3));
    assert!((rig.press(start).go(end).number("x") - 0.8).abs() < 1e-3);
}

#[test]
fn every_kind_can_be_dragged_from_every_side_and_edge_on() {
    for eye in [[0.0, 0.0, 4.0], [3.0, 2.0, 2.0], [4.0, 0.0, 0.06], [0.0, 4.0, 0.06], [-0.5, -4.0, 1.0]] {
        for askew in [false, true] {
            let eye = if askew { [eye[0], eye[1], eye[2] + 1.0] } else { eye };
            let lever = Grip::new(0..=1, Constraint::hinge([1.0, 0.0, 0.0]).limits(-40.0..=40.0)).name("x");
            let rigs = [
                mounted(Slider::new(0..=1).name("x"), eye, askew),
                mounted(Dial::new(0..=1).name("x"), eye, askew),
                mounted(lever, eye, askew),
            ];
            for (kind, mut rig) in rigs.into_iter().enumerate() {
                for goal in [0.85, 0.2] {
                    let reached = rig.drag("x", Value::Number(goal)).number("x");
                    assert!((reached - goal).abs() < 1e-3, "kind {kind} from {eye:?}, {askew}: {reached}");
                }
            }
            let mut rig = mounted(Pad::new(0..=1).name("x"), eye, askew);
            let Value::Pair([x, y]) = rig.drag("x", Value::Pair([0.9, 0.3])).value("x") else { panic!() };
            assert!((x - 0.9).abs() + (y - 0.3).abs() < 2e-3, "pad from {eye:?}, {askew}: {x}, {y}");
        }
    }
}

#[test]
fn free_standing_widgets_work_from_behind() {
    let eye = [1.0, 0.5, -4.0];
    for (mut rig, goal) in [
        (mounted(Slider::new(0..=1).name("x"), eye, false), Value::Number(0.75)),
        (mounted(Dial::new(0..=1).name("x"), eye, false), Value::Number(0.75)),
        (mounted(Pad::new(0..=1).name("x"), eye, false), Value::Pair([0.75, 0.25])),
        (mounted(Choice::new(["A", "B", "C"]).name("x"), eye, false), Value::Number(2.0)),
        (mounted(Toggle::new("X"), eye, false), Value::Bool(true)),
    ] {
        assert_eq!(rig.drag("x", goal).value("x"), goal);
    }
}

#[test]
fn seen_end_on_a_pixel_is_still_a_small_step() {
    for (widget, mut rig) in [
        ("slider", mounted(Slider::new(0..=1).name("x").value(0.5), [4.0, 0.0, 0.06], false)),
        ("dial", mounted(Dial::new(0..=1).name("x").value(0.5), [0.0, 4.0, 0.06], false)),
    ] {
        let start = rig.scene().data().aim().click("x").unwrap();
        let change = (rig.press(start).go(start + Vec2::X * 5.0).number("x") - 0.5).abs();
        assert!((0.005..0.05).contains(&change), "{widget}: {change}");
    }
}
