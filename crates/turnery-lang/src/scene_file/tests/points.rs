//! Point lists: what they feed, what is refused, and what is saved. The view has 100 pixels to a unit.

use glam::Vec2;
use turnery_core::{
    input::{Input, PointerButton::Left},
    stage::Stage,
};

use super::*;

const CAMERA: &str = "camera = { position = [0, 0, 9], projection = 'orthographic', height = 7.2 }\n";

fn stage(text: &str) -> Stage {
    Stage::new(scene(&format!("{CAMERA}{text}")))
}

fn send(stage: &mut Stage, inputs: &[Input]) {
    stage.step(inputs, 0.0, &mut |_, _| {});
}

fn click(stage: &mut Stage, x: f32, y: f32) {
    send(
        stage,
        &[Input::Move(Vec2::new(640.0 + 100.0 * x, 360.0 - 100.0 * y)), Input::Press(Left), Input::Release(Left)],
    );
}

fn delete(stage: &mut Stage, x: f32, y: f32) {
    click(stage, x, y);
    send(stage, &[Input::KeyDown("Delete".into()), Input::KeyUp("Delete".into())]);
}

fn top_right(stage: &Stage, name: &str) -> Option<Vec3> {
    object(stage.scene(), name).mesh.as_ref().map(|mesh| mesh.data().bounds.max)
}

#[test]
fn a_list_feeds_paths_lathes_and_lines_from_empty_to_full_and_back_with_no_warning() {
    let mut stage = stage(
        "points.P = {}\npath.way = { keys = 'P', show = true }\n[object]\npipe = { shape = 'tube', path = 'way' }\n\
         pot = { shape = 'lathe', profile = 'P' }\nwire = { shape = 'polyline', points = 'P' }\n\
         dashes = { shape = 'lines', points = 'P' }",
    );
    assert!(["pipe", "pot", "wire"].iter().all(|name| top_right(&stage, name).is_none()));
    for [x, y] in [[1.0, 0.0], [2.0, 1.0], [0.5, 3.0]] {
        click(&mut stage, x, y);
    }
    for (name, corner) in [("pot", [2.0, 3.0, 2.0]), ("wire", [2.0, 3.0, 0.0]), ("dashes", [2.0, 1.0, 0.0])] {
        assert_near(top_right(&stage, name).unwrap(), corner);
    }
    assert!(number(stage.scene(), "length(way(0.5) - [2, 1, 0])") < 1e-9 && top_right(&stage, "pipe").is_some());
    delete(&mut stage, 2.0, 1.0);
    assert_near(top_right(&stage, "pot").unwrap(), [1.0, 3.0, 1.0]);
    delete(&mut stage, 1.0, 0.0);
    assert!(top_right(&stage, "pot").is_none() && top_right(&stage, "pipe").is_none());
    assert_eq!(stage.scene_mut().take_warnings(), [""; 0]);
}

#[test]
fn a_click_on_a_path_that_a_list_feeds_goes_between_its_keys() {
    // Half way along a side of this square, the loop bulges by an eighth of the side.
    let mut stage =
        stage("points.P.start = [[-2, -2], [2, -2], [2, 2], [-2, 2]]\npath.way = { keys = 'P', closed = true }");
    click(&mut stage, 2.5, 0.0);
    assert_eq!(stage.scene().point_lists().next().unwrap().selected(), Some(2));
}

#[test]
fn mistakes_are_refused_at_their_places() {
    for (text, message) in [
        ("points.P.start = [[1, 2], [1]]", "test.toml:1:27"),
        ("points.P.start = [['time', 2]]", "finite constants"),
        ("points.P.start = 'Q'", "expected a list of vectors"),
        ("points.P.add = 'drw'", "did you mean `draw`"),
        ("points.P.parent = 'nobody'", "no object named `nobody`"),
        ("points.P = {}\nvalue.P.start = 1", "names both"),
        ("points.knots = {}\npath.a.keys = 'knot'", "did you mean `knots`"),
        ("points.P.keep = [{ widget = 'hu' }]\nwidget.hue.kind = 'dial'", "did you mean `hue`"),
        ("points.P.keep = [{ widget = 'aim' }]\nwidget.aim.kind = 'pad'", "more than one number"),
        ("points.P.keep = [{ widget = 'a', start = [1] }]\nwidget.a.kind = 'dial'", "more values than"),
        (&format!("points.P.start = [{}]", "[0, 0],".repeat(10_001)), "at most 10000 points"),
    ] {
        let error = try_load(text).err().unwrap();
        assert!(error.diagnostics().len() == 1 && error.to_string().contains(message), "{error}");
    }
}

#[test]
fn saving_writes_the_points_and_their_values_as_the_file_spells_them() {
    let hue = "\nwidget.hue = { kind = 'dial', range = [0, 9], value = 4, anchor = 'top-left' }";
    for (before, after) in [
        ("start = [[0, 0]]", "start = [[0, 0], [1.5, -1]]"),
        ("start = [[0, 0, 0]]", "start = [[0, 0, 0], [1.5, -1, 0]]"),
        (
            "start = [[0, 0]], keep = [{ widget = \"hue\", start = [7] }]",
            "start = [[0, 0], [1.5, -1]], keep = [{ widget = \"hue\", start = [7, 4] }]",
        ),
    ] {
        let mut stage = stage(&format!("points.P = {{ {before} }} # Mine.{hue}"));
        click(&mut stage, 1.5, -1.0);
        let saved = WriteBack::of(stage.scene()).unwrap();
        assert_eq!(saved.document().to_toml(), format!("{CAMERA}points.P = {{ {after} }} # Mine.{hue}"));
        saved.commit(stage.scene_mut());
        assert_eq!(WriteBack::of(stage.scene()).unwrap().written(), [""; 0]);
        delete(&mut stage, 0.0, 0.0);
        delete(&mut stage, 1.5, -1.0);
        let emptied = scene(&WriteBack::of(stage.scene()).unwrap().document().to_toml());
        assert_eq!(emptied.point_lists().next().unwrap().points().len(), 0);
    }
}
