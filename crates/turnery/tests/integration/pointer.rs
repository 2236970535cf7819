//! What expressions hear of a mouse and of a finger, and the lists that either edits.

use glam::Vec3;
use turnery::Harness;
use turnery_core::{facade::Facade, scene::Layer};

use crate::playing::{demo, flat, play, swipe};

fn pixel(harness: &Harness, point: [f32; 3]) -> [f32; 2] {
    harness.scene().data().view(Layer::World).project(Vec3::from(point)).unwrap().into()
}

fn on_a_phone(name: &str) -> Harness<'static> {
    let mut harness = Harness::new(demo(name));
    play(&mut harness, "size 390 844");
    harness
}

#[test]
fn a_mouse_and_a_finger_give_the_same_place_and_press() {
    for [down, up] in [["press 600 150", "release"], ["touch 1 start 600 150", "touch 1 end 600 150"]] {
        let mut harness = flat(
            "object.wall = { shape = 'box', size = [9, 9, 2] }\nobject.cursor = { shape = 'sphere', position = 'pointer.point' }",
        );
        play(&mut harness, &format!("expect !pointer.pressed; {down}; wait 0.1; wait 0.1"));
        play(&mut harness, "expect pointer.pressed && pointer.position == [0.5, 0.5]");
        play(&mut harness, "expect distance(cursor.position, [2, 1.5, 1]) < 1e-5");
        play(&mut harness, "expect distance(pointer.on_plane([0, 0, 1], [1, 0, 1]), [2, 1.5, -1]) < 1e-5");
        // A plane that the ray runs along is never met, but gives a point of itself.
        play(&mut harness, "expect abs(pointer.on_plane([0, 7, 0], [0, 1, 0]).y - 7) < 1e-5");
        play(&mut harness, &format!("{up}; expect !pointer.pressed && pointer.position == [0.5, 0.5]"));
    }
}

#[test]
fn a_click_counts_once_and_a_drag_does_not_and_a_hinge_tells_its_angle() {
    let mut harness = flat(
        "value.clicks = { on = [{ when = 'bell.clicked', set = 'clicks + 1' }] }\n\
         object.bell = { shape = 'sphere', position = [-2, 0, 0] }\n\
         object.door = { shape = 'box', size = [2, 0.4, 0.1], draggable = true, drag_hinge = [0, 0, 1] }",
    );
    play(&mut harness, &format!("click bell; wait 1; {}; wait 1; expect clicks == 2", swipe(&[[200.0, 300.0]])));
    play(&mut harness, "press 480 300; move 460 240; move 400 220; release; expect abs(door.angle - 90) < 0.01");
    play(&mut harness, "press 200 300; move 220 300; release; expect clicks == 2 && !bell.clicked");
}

#[test]
fn the_bat_follows_a_sliding_finger_and_then_the_keys() {
    let mut harness = on_a_phone("bricks");
    let stroke = swipe(&[0.0, -1.0, 2.0].map(|x| pixel(&harness, [x, 0.0, 3.0])));
    play(&mut harness, &format!("{stroke}expect abs(bat - 2) < 0.01 && playing"));
    play(&mut harness, "key-down ArrowLeft; wait 0.2; expect abs(bat - 0.2) < 0.01");
}

#[test]
fn a_finger_draws_a_line_and_pearls_are_strung_on_it() {
    let mut harness = on_a_phone("necklace");
    let places: Vec<_> = (0..=30u8).map(|step| pixel(&harness, [f32::from(step) / 10.0 - 1.5, 0.0, -0.4])).collect();
    play(&mut harness, &format!("{}expect abs(span - 3) < 0.05 && abs(line[0].z + 0.4) < 0.02", swipe(&places)));
    let scene = harness.scene();
    // Each takes 2.1 radii of 0.11.
    assert!((12..=13).contains(&scene[scene.find("pearl").unwrap()].children().len()));
}

#[test]
fn a_finger_makes_selects_moves_recolours_and_deletes_a_block() {
    let mut harness = on_a_phone("blocks");
    let [made, moved] = [[0.0, 0.0, 2.0], [-1.0, 0.0, 2.0]].map(|point| pixel(&harness, point));
    play(&mut harness, &format!("{}wait 1; expect len(spots) == 4 && spots.selected == 3", swipe(&[made])));
    play(&mut harness, &format!("{}wait 1; expect distance(spots[3], [-1, 0, 2]) < 0.03", swipe(&[made, moved])));
    play(&mut harness, "drag hue to 300; expect abs(spots.hue[3] - 300) < 2 && spots.hue[0] == 10");
    let first = pixel(&harness, [-1.2, 0.0, 0.6]);
    play(&mut harness, &format!("{}wait 1; expect spots.selected == 0 && hue == 10", swipe(&[first])));
    let cross = [first[0] + 35.0, first[1] - 35.0];
    play(&mut harness, &format!("{}expect len(spots) == 3 && spots.hue[0] == 140", swipe(&[cross])));
    play(&mut harness, "key Ctrl+Z; expect len(spots) == 4 && spots.hue[0] == 10");
}

#[test]
fn a_pinch_that_starts_on_a_draggable_object_leaves_it_and_zooms() {
    let mut harness = flat("object.ball = { shape = 'sphere', draggable = true }");
    let before = pixel(&harness, [1.0, 0.0, 0.0])[0] - pixel(&harness, [0.0; 3])[0];
    play(&mut harness, "touch 1 start 400 300; touch 1 move 385 300; touch 2 start 485 300; touch 1 move 335 300");
    play(
        &mut harness,
        "touch 2 move 535 300; touch 1 end 335 300; touch 2 end 535 300; expect ball.position == [0, 0, 0]",
    );
    let after = pixel(&harness, [1.0, 0.0, 0.0])[0] - pixel(&harness, [0.0; 3])[0];
    assert!((after / before - 2.0).abs() < 0.01, "{before} became {after}");
}

#[test]
fn while_a_light_is_looked_from_a_drag_leaves_the_camera_alone() {
    let mut harness = Harness::new(demo("shadow-lab"));
    let before = harness.scene().camera().position();
    play(&mut harness, "key l; press 640 60; move 700 90; release; wheel 2; key l");
    assert_eq!(harness.scene().camera().position(), before);
}

#[test]
fn measuring_snaps_to_the_corners_of_a_cube() {
    let mut harness = flat("object.cube = { shape = 'box', size = 20, scale = 0.1 }");
    play(&mut harness, "key m; press 304 204; release; wait 1; press 497 203; release");
    let report = harness.scene().data().viewer.report().to_owned();
    assert!(report.split_whitespace().any(|word| word.trim_end_matches([',', ';']).parse() == Ok(2.0)), "{report}");
}
