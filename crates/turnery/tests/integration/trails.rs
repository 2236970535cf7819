//! Trails, and sliders that play.

use glam::Vec2;
use turnery::{Harness, Scene, Value};
use turnery_core::{facade::Facade, stage::Stage};

use crate::playing::{flat, number, play, scene};

fn trail(scene: &Scene) -> Vec<[f32; 3]> {
    let lines = scene.objects().filter_map(|object| object.mesh()).find(|mesh| !mesh.get_lines().is_empty());
    lines.map_or(Vec::new(), |mesh| mesh.positions().to_vec())
}

#[test]
fn a_trail_is_the_arc_of_its_last_seconds_at_any_frame_rate() {
    for mover in [
        "object.a = { shape = 'box', position = '[cos(time), sin(time), 0]', trail = 2 }",
        "value.p = { start = [1, 0], rate = '[-p.y, p.x]' }\nobject.a = { shape = 'box', position = '[p, 0]', trail = 2 }",
        "widget.w = { kind = 'dial', range = [0, 10], play = 10, anchor = 'top' }\n\
         object = { arm.rotation = [0, 0, 'degrees(w)'], a = { parent = 'arm', position = [1, 0, 0], trail = 2 } }",
    ] {
        for frames in [1, 7, 301] {
            let mut scene = scene(mover);
            (0..frames).for_each(|_| scene.advance(5.0 / f64::from(frames)));
            let points = trail(&scene);
            assert!((481..=483).contains(&points.len()), "{} points in {frames} frames of {mover}", points.len());
            for (step, [x, y, _]) in points.into_iter().enumerate().take(481) {
                assert!(Vec2::new(x, y).distance(Vec2::from_angle(3.0 + step as f32 / 240.0)) < 5e-3, "{mover}");
            }
        }
    }
}

#[test]
fn a_long_trail_is_bounded_and_a_still_one_fades_and_lets_the_scene_rest() {
    let mut long = scene("object.a = { shape = 'box', position = '[time, 0, 0]', trail = 3600 }");
    long.advance(5000.0);
    assert!((5000..=10_002).contains(&trail(&long).len()) && trail(&long)[0] == [1400.0, 0.0, 0.0]);

    let mut harness = flat("object.a = { shape = 'box', draggable = true, trail = 1 }");
    play(&mut harness, "wait 0.1; drag a to [2, 0, 0]; wait 0.1");
    assert!(matches!(trail(harness.scene())[..], [[0.0, ..], .., [last, ..]] if last > 1.9));
    play(&mut harness, "wait 1.1");
    assert!(trail(harness.scene()).is_empty() && !Stage::new(harness.into_scene()).is_animating());
}

#[test]
fn a_slider_plays_round_and_round_until_it_is_touched() {
    let mut harness = Harness::new(scene(
        "version = 2\nobject.a.shape = 'box'\nwidget.w = { kind = 'slider', range = [0, 80], play = 8, anchor = 'bottom' }",
    ));
    let value = |harness: &Harness| number(harness.scene(), "w");
    play(&mut harness, "wait 9");
    assert!((value(&harness) - 10.0).abs() < 0.01 && harness.scene().data().changed_state().is_empty());
    play(&mut harness, "drag w to 40; wait 1; expect abs(w - 40) < 0.5");
    let link: Vec<_> = harness.scene().data().changed_state().into_iter().map(|part| part.0).collect();
    assert_eq!(link, ["w", "w.playing"]);
    play(&mut harness, "click w.playing; wait 1; expect w > 49; click w.playing");
    assert_eq!(harness.scene().named_value("w.playing"), Some(Value::Bool(false)));
    harness.reset().wait(1.0);
    assert!((value(&harness) - 10.0).abs() < 0.5, "{}", value(&harness));
}

#[test]
fn each_step_of_a_playing_slider_has_an_equal_share() {
    let mut scene = scene("object.a.shape = 'box'\nwidget.w = { kind = 'slider', range = [3, 1], step = 1, play = 3 }");
    let seen = [0.5, 0.4, 0.2, 0.8, 0.2, 0.8, 0.2].map(|seconds| (scene.advance(seconds), number(&scene, "w")).1);
    assert_eq!(seen, [3.0, 3.0, 2.0, 2.0, 1.0, 1.0, 3.0]);
}
