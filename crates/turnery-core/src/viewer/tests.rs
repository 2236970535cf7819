use glam::{UVec2, Vec2, Vec3};

use crate::{
    camera::Projection,
    draw::{Composer, DrawList},
    facade::{Facade, FacadeMut},
    input::{Input, PointerButton},
    math::Glam,
    mesh::Mesh,
    scene::{Domain, Layer, Scene, Term, Value},
    stage::Stage,
};

/// A box 4 wide, seen from the front at 50 pixels a unit, with its middle at pixel (200, 100).
fn scene() -> Scene {
    let mut scene = Scene::new();
    scene.add(Mesh::cuboid([4.0, 2.0, 2.0])).set_name("brick");
    scene.camera_mut().set_position([0.0, 0.0, 9.0]).look_at([0.0; 3]).set_orthographic(4.0);
    scene.set_viewer_tools(true).set_view_size(400.0, 200.0);
    scene.data_mut().viewer.inspects = true;
    scene
}

fn send(stage: &mut Stage, inputs: &[Input]) {
    stage.step(inputs, 0.0, &mut |_, _| {});
}

fn key(stage: &mut Stage, name: &str) {
    send(stage, &[Input::KeyDown(name.into()), Input::KeyUp(name.into())]);
}

fn click(stage: &mut Stage, x: f32, y: f32) {
    send(
        stage,
        &[Input::Move(Vec2::new(x, y)), Input::Press(PointerButton::Left), Input::Release(PointerButton::Left)],
    );
}

fn report(stage: &Stage) -> &str {
    &stage.scene().data().viewer.probe.report
}

#[test]
fn a_click_tells_the_part_its_triangle_and_the_point() {
    let mut stage = Stage::new(scene());
    click(&mut stage, 250.0, 75.0);
    assert!(
        report(&stage).starts_with("brick\ntriangle ") && report(&stage).ends_with("at 1, 0.5, 1"),
        "{}",
        report(&stage)
    );
    assert_eq!(stage.scene().bounds().unwrap().size().glam(), Vec3::new(4.0, 2.0, 2.0));
    click(&mut stage, 5.0, 190.0);
    assert_eq!((report(&stage), stage.scene().objects().count()), ("", 1));
}

#[test]
fn measuring_gives_the_distance_between_two_clicks() {
    let mut stage = Stage::new(scene());
    key(&mut stage, "m");
    click(&mut stage, 180.0, 130.0);
    click(&mut stage, 260.0, 70.0);
    assert_eq!(report(&stage), "Distance 2\nx, y, z: 1.6, 1.2, 0");
}

#[test]
fn a_double_click_moves_the_pivot_and_r_brings_it_back() {
    let mut stage = Stage::new(scene());
    click(&mut stage, 250.0, 75.0);
    click(&mut stage, 250.0, 75.0);
    assert!(stage.scene().camera().target().glam().abs_diff_eq(Vec3::new(1.0, 0.5, 1.0), 1e-5));
    key(&mut stage, "r");
    assert_eq!(stage.scene().camera(), scene().camera());
}

#[test]
fn number_keys_look_along_the_axes() {
    let mut stage = Stage::new(scene());
    for (name, forward) in [("2", Vec3::Z), ("4", Vec3::NEG_X), ("5", Vec3::NEG_Y)] {
        key(&mut stage, name);
        assert!(stage.scene().data().view(Layer::World).forward().abs_diff_eq(forward, 1e-5), "{name}");
    }
}

#[test]
fn changing_the_projection_keeps_the_size_at_the_pivot() {
    let mut stage = Stage::new(scene());
    key(&mut stage, "p");
    assert!(matches!(stage.scene().camera().data().projection, Projection::Perspective { .. }));
    assert!((stage.scene().data().view(Layer::World).pixel_size(Vec3::ZERO) - 1.0 / 50.0).abs() < 1e-6);
}

#[test]
fn keys_that_the_scene_reads_are_left_to_it() {
    let mut stage = Stage::new(scene());
    stage.scene_mut().data_mut().viewer.scene_keys.push("w".into());
    key(&mut stage, "W");
    key(&mut stage, "t");
    let inspection = stage.scene().data().look.inspection;
    assert_eq!((inspection.wireframe, inspection.term), (false, Term::Ambient));
}

#[test]
fn a_reload_keeps_what_the_user_changed_and_takes_what_the_file_changed() {
    let version = |moved: f64, untouched: f64| {
        let mut scene = scene();
        for (name, start) in [("moved", moved), ("untouched", untouched)] {
            scene.data_mut().values.declare(name, Value::Number(start), Domain::default());
        }
        scene
    };
    let mut stage = Stage::new(version(1.0, 1.0));
    stage.step(&[], 2.5, &mut |_, _| {});
    key(&mut stage, "4");
    stage.scene_mut().data_mut().values.set_by_name("moved", Value::Number(7.0)).unwrap();

    let mut edited = version(1.0, 3.0);
    edited.data_mut().carry_over(stage.scene().data());
    let values = &edited.data().values;
    assert_eq!(values.named().map(|(_, id)| values.get(id)).collect::<Vec<_>>(), [7.0, 3.0].map(Value::Number));
    assert_eq!(edited.time(), 2.5);
    assert!((edited.camera().position() - stage.scene().camera().position()).length() < 1e-5);

    let mut camera_edited = version(1.0, 1.0);
    camera_edited.camera_mut().set_position([0.0, 5.0, 5.0]);
    camera_edited.data_mut().carry_over(stage.scene().data());
    assert_eq!(camera_edited.camera().position().glam(), Vec3::new(0.0, 5.0, 5.0));
}

#[test]
fn a_letter_is_a_shortcut_in_either_case_but_not_with_control_alt_or_meta() {
    for (modifier, is_shortcut) in
        [("Control", false), ("Alt", false), ("Meta", false), ("Shift", true), ("CapsLock", true)]
    {
        for letter in ["n", "N"] {
            let mut stage = Stage::new(scene());
            let [down, up] = [Input::KeyDown, Input::KeyUp];
            send(&mut stage, &[down(modifier.into()), down(letter.into()), up(letter.into()), up(modifier.into())]);
            assert_eq!(stage.scene().inspection().normals, is_shortcut, "{modifier}+{letter}");
            key(&mut stage, letter);
            assert_eq!(stage.scene().inspection().normals, !is_shortcut, "{letter} after {modifier}");
        }
    }
}

/// What a picture would show, and what a window would.
fn picture_and_screen(stage: &Stage) -> [DrawList; 2] {
    [Composer::default(), Composer::for_screen()]
        .map(|mut composer| composer.compose(stage.scene().data(), UVec2::new(400, 200)))
}

#[test]
fn messages_show_on_a_screen_and_not_in_a_picture() {
    let messages: [fn(&mut Stage); 5] = [
        |stage| key(stage, "?"),
        |stage| key(stage, "o"),
        |stage| stage.scene_mut().data_mut().viewer.notice = "Loading".into(),
        |stage| click(stage, 250.0, 75.0),
        |stage| {
            key(stage, "m");
            click(stage, 250.0, 75.0);
        },
    ];
    for show_message in messages {
        let mut stage = Stage::new(scene());
        let [plain, _] = picture_and_screen(&stage);
        show_message(&mut stage);
        send(&mut stage, &[]);
        let [picture, screen] = picture_and_screen(&stage);
        assert!(picture == plain && screen.layers.len() > plain.layers.len());
    }
}

#[test]
fn a_finished_measurement_shows_in_a_picture_whatever_the_screen_says_since() {
    let mut stage = Stage::new(scene());
    key(&mut stage, "m");
    click(&mut stage, 180.0, 130.0);
    click(&mut stage, 260.0, 70.0);
    let triangles = |list: &DrawList| -> Vec<Vec<usize>> {
        list.layers
            .iter()
            .map(|layer| layer.batches.iter().map(|batch| batch.mesh.triangle_count()).collect())
            .collect()
    };
    let [measured, screen] = picture_and_screen(&stage);
    assert_eq!((measured.layers.len(), triangles(&measured)), (3, triangles(&screen)));
    key(&mut stage, "o");
    let [picture, screen] = picture_and_screen(&stage);
    assert!(picture == measured && triangles(&screen) != triangles(&measured));
}
