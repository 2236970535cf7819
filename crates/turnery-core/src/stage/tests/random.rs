//! Whatever arrives, in whatever order: no panic, no value out of range, and no stuck capture.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    input::{
        PointerButton::{Middle, Right},
        TouchPhase,
    },
    mesh::Mesh,
    widget::{Anchor, Button, Choice, Constraint, Dial, Gizmo, Pad, Slider, Toggle},
};

const KEYS: [&str; 10] = ["Tab", "Shift", "Space", "Enter", "Escape", "Home", "End", "ArrowUp", "ArrowLeft", "a"];
const PHASES: [TouchPhase; 4] = [TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::Cancel];

#[derive(Clone, Debug)]
enum Action {
    Send(Input),
    /// Presses on a widget, wherever the camera has gone.
    Grab(&'static str),
    Remove(usize),
    Flatten(usize),
    Step(f64),
}

fn action() -> impl Strategy<Value = Action> {
    let pixel = || {
        let coordinate = || prop_oneof![30 => -100f32..900.0, 1 => select(vec![f32::NAN, f32::INFINITY, 1e30, -1e30])];
        (coordinate(), coordinate()).prop_map(Vec2::from)
    };
    let button = || select(vec![Left, Left, Left, Right, Middle]);
    let input = prop_oneof![
        10 => pixel().prop_map(Input::Move),
        2 => button().prop_map(Input::Press),
        4 => button().prop_map(Input::Release),
        1 => (-3f32..3.0).prop_map(Input::Wheel),
        3 => select(&KEYS[..]).prop_map(|key| Input::KeyDown(key.into())),
        2 => select(&KEYS[..]).prop_map(|key| Input::KeyUp(key.into())),
        4 => (0..3u64, select(&PHASES[..]), pixel()).prop_map(|(finger, phase, pixel)| Input::Touch(finger, phase, pixel)),
        1 => select(vec![Input::Leave, Input::Blur]),
    ];
    prop_oneof![
        60 => input.prop_map(Action::Send),
        10 => select(vec!["slider", "dial", "pad", "choice", "go", "lamp", "ball"]).prop_map(Action::Grab),
        1 => (0..200usize).prop_map(Action::Remove),
        1 => (0..200usize).prop_map(Action::Flatten),
        20 => (0.0..0.3).prop_map(Action::Step),
    ]
}

fn desk() -> Scene {
    let mut scene = Scene::new();
    scene.add_widget(Slider::new(-2..=3).name("slider").step(0.7)).set_position([0.0, 1.0, 0.0]);
    scene.add_widget(Dial::new(3.0..=-2.0).name("dial")).set_position([-1.0, 0.0, 0.0]);
    scene.add_widget(Pad::new(-2..=3).name("pad")).set_rotation([0.0, 80.0, 0.0]);
    scene.add_widget(Choice::new(["A", "B", "C"]).name("choice").anchor(Anchor::Bottom));
    scene.add_widget(Button::new("Go")).set_position([1.0, 0.0, 0.0]);
    scene.add_widget(Toggle::new("Lamp").anchor(Anchor::Left));
    let ball = scene.add(Mesh::cuboid([0.6; 3])).set_name("ball").set_position([0.0, -1.0, 0.0]).id();
    scene.set_draggable(ball, Constraint::plane([0.0, 1.0, 0.0]));
    scene.set_gizmo(ball, Gizmo::scale());
    scene.set_view_size(800.0, 600.0);
    scene
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_input_leaves_everything_sound(actions in prop::collection::vec(action(), 0..300)) {
        let (mut rig, mut batch) = (Rig { stage: Stage::new(desk()), events: Vec::new() }, Vec::new());
        for action in actions {
            let nth = |index| rig.scene().objects().nth(index).map(|object| object.id());
            match action {
                Action::Send(input) => batch.push(input),
                Action::Grab(name) => {
                    let spot = rig.scene().data().aim().click(name);
                    batch.extend(spot.into_iter().flat_map(|pixel| [Input::Move(pixel), Input::Press(Left)]));
                }
                Action::Remove(index) => nth(index).into_iter().for_each(|id| rig.stage.scene_mut().remove(id)),
                Action::Flatten(index) => {
                    nth(index).into_iter().for_each(|id| _ = rig.stage.scene_mut()[id].set_scaling([0.0, 1.0, 1.0]));
                }
                Action::Step(elapsed) => _ = rig.step(&std::mem::take(&mut batch), elapsed),
            }
            let Value::Pair([x, y]) = rig.value("pad") else { panic!("the pad changed type") };
            prop_assert!([x, y, rig.number("slider"), rig.number("dial")].iter().all(|n| (-2.0..=3.0).contains(n)));
            prop_assert!([0.0, 1.0, 2.0].contains(&rig.number("choice")));
            let camera = rig.scene().camera().data();
            prop_assert!(camera.position.is_finite() && camera.look_at.is_finite() && camera.up.is_finite());
        }
        // The user lets go of everything, with no blur to tidy up.
        batch.extend([Left, Right, Middle].map(Input::Release));
        batch.extend(KEYS.map(|key| Input::KeyUp(key.into())));
        batch.extend((0..3).map(|finger| Input::Touch(finger, TouchPhase::End, Vec2::ZERO)));
        rig.step(&batch, 0.0).step(&[], 1.0).step(&[], 1.0);
        let data = rig.scene().data();
        prop_assert!(!rig.stage.has_gesture() && data.session.pressed.is_none() && data.session.keys_down.is_empty());
        prop_assert!(!rig.stage.is_animating());
        prop_assert_eq!(rig.value("go"), Value::Bool(false));
        let heard = rig.heard();
        let count = |kind| heard.split(' ').filter(|&word| word == kind).count();
        prop_assert_eq!(count("Press"), count("Release") + count("Cancel"));
    }
}
