//! Labels, notes, plots and axes in the view.

use glam::{UVec2, Vec2, Vec3};
use turnery::{Harness, Scene, ScreenBox, Value};
use turnery_core::{draw::Composer, facade::Facade, math::Rect, scene::Layer};

use crate::playing::{flat, scene, shown};

const CROWD: &str = "version = 2\ncamera = { position = [0, 1, 9], control = 'orbit' }\n\
    object.p = { shape = 'sphere', radius = 0.05, count = 24, label = '$p_{{{i}}}$', position = '[2 * sin(i), i / 8 - 1.5, cos(i)]' }\n\
    note = { a = { text = 'A long note that has to wrap in a narrow view, and then takes more lines' }, b = { text = 'Beside it' }, c = { at = [0, 0, 0], text = 'The middle' } }\n\
    plot.sine = { y = 'sin(x)', anchor = 'right' }\nwidget.k = { kind = 'slider', anchor = 'top-left' }\n";

fn rect(shown: &ScreenBox) -> Rect {
    let [x, y, width, height] = shown.bounds;
    Rect { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
}

/// The opacity of each thing that is drawn over the scene.
fn opacities(scene: &Scene) -> Vec<f32> {
    let list = Composer::default().compose(scene.data(), UVec2::new(800, 600));
    list.layers.last().unwrap().instances.iter().map(|instance| instance.color.w).collect()
}

#[test]
fn all_stays_in_view_and_apart_in_any_view_and_from_any_side() {
    for [width, height] in [[1280.0, 720.0], [390.0, 844.0], [844.0, 390.0]] {
        let mut scene = scene(CROWD);
        scene.set_view_size(width, height);
        for _ in 0..24 {
            scene.camera_mut().circle(15.0);
            scene.advance(0.0);
            let boxes = scene.screen_boxes();
            assert!(boxes.len() >= 25, "only {} at {width}", boxes.len());
            for (index, first) in boxes.iter().enumerate() {
                assert!(Rect { min: Vec2::ZERO, max: Vec2::new(width, height) }.holds(rect(first)), "{first:?}");
                assert!(
                    boxes[..index].iter().all(|second| !rect(first).overlaps(rect(second))),
                    "{first:?} at {width}"
                );
            }
        }
    }
}

#[test]
fn an_arrows_label_stays_beyond_its_tip_as_it_turns() {
    let mut harness = flat("object.v = { shape = 'arrow', tip = '[2 * cos(time), 2 * sin(time), 0]', label = '$v$' }");
    for step in 1..=64 {
        harness.scene_mut().advance(0.1);
        // A unit is 100 pixels, and y runs down.
        let ahead = Vec2::from_angle(-0.1 * step as f32);
        let offset = rect(&shown(harness.scene(), "v")).middle() - (Vec2::new(400.0, 300.0) + 200.0 * ahead);
        assert!(offset.length() < 30.0 && offset.dot(ahead) > -2.0, "{offset} at step {step}");
    }
}

#[test]
fn a_label_keeps_its_size_and_its_side_while_the_view_turns_and_nears() {
    let mut scene = scene(
        "camera.position = [0, 2, 9]\nobject.a = { shape = 'sphere', radius = 0.02, position = [1, 0, 0], label = 'A' }\n\
        object.b = { shape = 'sphere', radius = 0.02, position = [-1, 1, 0], label = 'B' }",
    );
    let mut measure = |degrees: f32| {
        let nearer = scene.camera().position() * 0.995;
        scene.camera_mut().set_position(nearer).circle(degrees);
        scene.advance(0.0);
        let label = rect(&shown(&scene, "a"));
        (label.size(), label.middle() - scene.data().view(Layer::World).project(Vec3::X).unwrap())
    };
    let (size, offset) = measure(0.0);
    assert!(offset.length() < 30.0);
    for (new_size, new_offset) in (0..120).map(|_| measure(3.0)) {
        assert!(new_size.abs_diff_eq(size, 0.01) && new_offset.abs_diff_eq(offset, 4.0), "{offset} {new_offset}");
    }
}

#[test]
fn a_label_is_dimmed_behind_a_solid_and_gone_with_its_object() {
    let mut harness = flat(
        "value = { x = 0, clear = 1, on = true }\nobject.wall = { shape = 'box', position = ['x', 0, 2], opacity = 'clear' }\n\
        object.a = { shape = 'sphere', radius = 0.1, label = 'A', visible = 'on' }",
    );
    let ink = |harness: &Harness| *opacities(harness.scene()).last().unwrap();
    let set = |harness: &mut Harness, name, value| {
        harness.scene_mut().set_named_value(name, value).unwrap();
        harness.wait(0.1);
    };
    assert!(ink(&harness) < 0.5);
    for (x, clear) in [(2.0, 1.0), (0.0, 0.3)] {
        set(&mut harness, "x", Value::Number(x));
        set(&mut harness, "clear", Value::Number(clear));
        assert_eq!(ink(&harness), 1.0);
    }
    set(&mut harness, "on", Value::Bool(false));
    assert_eq!(harness.scene().screen_boxes(), []);
}

#[test]
fn two_axes_are_seen_squarely_with_a_tick_at_each_round_number() {
    let scene = scene("axes = { x = [-3.2, 5], y = [1, 6], grid = false }");
    assert!(scene.camera().orthographic().is_some() && scene.camera().position().x == scene.camera().target().x);
    let lines = scene.objects().filter_map(|object| object.mesh()).find(|mesh| !mesh.get_lines().is_empty()).unwrap();
    let is_tick = |[from, to]: &&[[f32; 3]; 2]| Vec3::from(*from).distance((*to).into()) < 0.2;
    let ticks = lines.positions().as_chunks::<2>().0.iter().filter(is_tick);
    let places: Vec<_> =
        ticks.map(|[from, to]| [0, 1].map(|axis| ((from[axis] + to[axis]) * 500.0).round() / 1000.0)).collect();
    let expected = (-3..=5i8).map(|x| [x.into(), 1.0]).chain((1..=6i8).map(|y| [0.0, y.into()]));
    assert_eq!(places, expected.collect::<Vec<[f32; 2]>>());
}

/// The points of a plot's first curve, from 0 to 1 across what they span.
fn curve(scene: &Scene) -> Vec<Vec2> {
    let list = Composer::default().compose(scene.data(), UVec2::new(1280, 720));
    let batches = list.layers.last().unwrap().batches.iter();
    let mesh = &batches.max_by_key(|batch| batch.mesh.get_lines().len()).unwrap().mesh;
    let points: Vec<_> = mesh.positions().iter().map(|&[x, y, _]| Vec2::new(x, y)).collect();
    let span = Rect::around(points.iter().copied());
    points.into_iter().map(|point| (point - span.min) / span.size()).collect()
}

#[test]
fn a_plot_draws_its_function_or_the_last_seconds_of_its_value() {
    let function = scene("plot.p = { y = 'x ^ 2', x = [0, 3] }");
    assert!(curve(&function).iter().all(|point| (point.y - point.x.powi(2)).abs() < 1e-4));
    let mut history = scene("value.x = { rate = '2 * time' }\nplot.p = { y = 'x', history = 2 }");
    history.advance(3.0);
    assert!(curve(&history).iter().all(|point| (1.0 + 8.0 * point.y - (1.0 + 2.0 * point.x).powi(2)).abs() < 1e-3));
}
