//! The viewer's panel, worked as a user would, and held to the sizes of simple models.

use turnery::{Harness, Info, Loader, Solidity};

use crate::playing::{number, play, shown, swipe};

/// Three boxes on top of each other: 0.6 x 0.6 x 0.2, 0.2 x 0.2 x 1, and 0.1 x 0.1 x 0.5.
pub const ARM: &str = include_str!("../../../../compat/files/arm.urdf");
/// A triangle that moves by 2 along z in two seconds.
pub const SLIDE: &str = include_str!("../../../../compat/files/slide.gltf");
/// A plate of 4 by 2 whose heat is 20 + 10 x.
pub const HEAT: &str = include_str!("../../../../compat/files/heat.vtk");

fn inspected(name: &str, text: &str) -> Harness<'static> {
    let mut scene = Loader::new().file(name, text).inspector(true).view(0.0, 0.0).load([name]).unwrap();
    scene.set_view_size(1000.0, 700.0);
    Harness::new(scene)
}

fn volume(harness: &Harness) -> f64 {
    Solidity::of(harness.scene()).unwrap().volume.unwrap()
}

fn top(harness: &Harness) -> [f64; 3] {
    Info::of(harness.scene()).bounds.unwrap()[1]
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} is not {expected:?}");
}

#[test]
fn a_robot_is_posed_by_mouse_and_keyboard_and_reset() {
    let mut harness = inspected("arm.urdf", ARM);
    play(&mut harness, "drag shoulder to 90; drag reach to -0.4");
    assert_near(top(&harness), [1.1, 0.3, 0.3]);
    play(&mut harness, "key End");
    assert_near(top(&harness), [1.5, 0.3, 0.3]);
    play(&mut harness, "reset");
    assert_near(top(&harness), [0.3, 0.3, 1.7]);
}

#[test]
fn the_facts_are_in_the_files_units() {
    let mut harness = inspected("arm.urdf", ARM);
    play(&mut harness, "drag inspector.tab to Facts");
    let facts = shown(harness.scene(), "facts").text;
    for fact in ["0.6 × 0.6 × 1.7 m", "Volume: 0.117 m³", "Watertight: yes", "Shells: 3", "Up: z"] {
        assert!(facts.contains(fact), "{facts}");
    }
    let mut harness = inspected("heat.vtk", HEAT);
    assert!(harness.scene().screen_boxes().is_empty());
    play(&mut harness, "key e");
    assert!(shown(harness.scene(), "facts").text.contains("Open edges: 4"));
}

#[test]
fn a_part_is_chosen_by_a_click_or_a_tap_then_hidden_or_shown_alone() {
    let mut harness = inspected("arm.urdf", ARM);
    play(&mut harness, "drag inspector.tab to Parts; wait 1; click arm_lower");
    assert_eq!(number(harness.scene(), "inspector.part"), 2.0);
    play(&mut harness, "click inspector.hide");
    assert_near([volume(&harness)], [0.077]);
    play(&mut harness, "click inspector.part.row1; click inspector.alone");
    assert_near([volume(&harness)], [0.072]);
    play(&mut harness, &format!("wait 1\n{}", swipe(&[[990.0, 300.0]])));
    assert_eq!(number(harness.scene(), "inspector.part"), 0.0);
    play(&mut harness, "click inspector.show_all");
    assert_near([volume(&harness)], [0.117]);
}

#[test]
fn parts_move_apart_and_come_back() {
    let mut harness = inspected("arm.urdf", ARM);
    play(&mut harness, "drag inspector.tab to Parts; drag inspector.explode to 1");
    // The top part's middle is 1.35 above the lowest's, which stays on the floor.
    assert_near([top(&harness)[2], volume(&harness)], [1.7 + 1.2 * 1.35, 0.117]);
    play(&mut harness, "drag inspector.explode to 0");
    assert_near(top(&harness), [0.3, 0.3, 1.7]);
}

#[test]
fn a_section_is_closed_and_follows_its_slider_and_its_handle() {
    let mut harness = inspected("arm.urdf", ARM);
    play(&mut harness, "drag inspector.tab to Cut; drag inspector.cut to Z");
    for steps in ["drag inspector.z to 0.5", "wait 1; drag inspector.z.handle to 1"] {
        play(&mut harness, steps);
        let at = number(harness.scene(), "inspector.z");
        assert!(steps.ends_with(&format!("{}", (at * 10.0).round() / 10.0)), "{at}");
        assert_near([volume(&harness)], [0.072 + 0.04 * (at - 0.2)]);
    }
    let kept = volume(&harness);
    play(&mut harness, "click inspector.flip");
    assert_near([volume(&harness)], [0.117 - kept]);
}

#[test]
fn a_clip_plays_on_when_the_panel_opens_and_is_paused_and_scrubbed() {
    let mut harness = inspected("slide.gltf", SLIDE);
    play(&mut harness, "wait 0.5; key e; drag inspector.tab to Play; wait 0.25");
    assert_near([top(&harness)[2]], [0.75]);
    play(&mut harness, "drag inspector.time to 1.5; wait 3");
    assert!((top(&harness)[2] - 1.5).abs() < 0.02);
    assert_near([top(&harness)[2]], [number(harness.scene(), "inspector.time")]);
}

#[test]
fn a_property_is_chosen_from_the_list() {
    let mut harness = inspected("heat.vtk", HEAT);
    play(&mut harness, "key e; drag inspector.tab to Data; click inspector.property.row1");
    assert_eq!(shown(harness.scene(), "legend").text, "heat");
    play(&mut harness, "click inspector.property.row1");
    assert!(harness.scene().screen_boxes().iter().all(|shown| shown.name != "legend"));
}
