//! The state: what a link holds, what Reset puts back, and what a reload keeps.

use turnery::{Harness, Loader};
use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::Setting,
    stage::Stage,
};

use crate::playing::{flat, play};

const SCENE: &str = "value.clock = { rate = 1 }\n\
    object.lamp = { shape = 'sphere', position = [-3, 2, 0], draggable = true }\n\
    widget.size = { kind = 'slider', position = [0, -2.5, 0] }\nwidget.horn = { kind = 'button', position = [3, -2.5, 0] }\n\
    points.dots = { start = [[0, 0]], keep = [{ widget = 'size', start = [0.25] }] }";

const IS_CHANGED: &str = "expect lamp.position.x == -2 && len(dots) == 2 && dots[1] == [2, 1, 0] && dots.size[1] == 0.5 && camera.look_at.x != 0";

fn worked() -> Harness<'static> {
    let mut harness = flat(SCENE);
    play(&mut harness, "drag lamp to [-2, 2, 0]; press 600 200; release; drag size to 0.5; wait 3");
    play(&mut harness, &format!("press 700 400 right; move 650 400; release; {IS_CHANGED}"));
    harness
}

#[test]
fn a_link_holds_all_that_the_user_changed_and_nothing_that_changes_by_itself() {
    let mut link = worked().scene().data().changed_state();
    let names: Vec<_> = link.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["size", "lamp.position", "camera.position", "camera.look_at", "camera.up", "dots", "dots.size"]);
    link.push(("horn".into(), Setting::Value(turnery::Value::Bool(true))));
    let mut stage = Stage::new(flat(SCENE).into_scene());
    stage.restore_state(&link);
    play(&mut Harness::new(stage.into_scene()), &format!("{IS_CHANGED}; expect !horn && clock == 0"));
}

#[test]
fn reset_puts_all_of_it_back() {
    let mut harness = worked();
    play(
        &mut harness,
        "reset; expect lamp.position.x == -3 && len(dots) == 1 && size == 0 && camera.look_at.x == 0 && clock == 0",
    );
    assert_eq!(harness.scene().data().changed_state(), []);
}

#[test]
fn a_reload_keeps_it_unless_the_edit_was_to_that_very_thing() {
    for (text, expectation) in
        [(SCENE.to_owned(), IS_CHANGED), (SCENE.replace("[[0, 0]]", "[[1, 1]]"), "expect len(dots) == 1")]
    {
        let mut edited = flat(&text).into_scene();
        edited.data_mut().carry_over(worked().scene().data());
        play(&mut Harness::new(edited), expectation);
    }
}

#[test]
fn a_loader_sets_it_by_name_and_says_what_does_not_fit() {
    let load = |settings: &[(&str, &str)]| {
        let loader = settings.iter().fold(Loader::new(), |loader, (name, value)| loader.set(name, value));
        loader.file("scene.toml", SCENE).load(["scene.toml"])
    };
    let settings = [
        ("lamp.position", "-2,2,0"),
        ("dots", "[[0, 0], [2, 1, 0]]"),
        ("dots.size", "[0, 0.5]"),
        ("camera.look_at", "[1, 0, 0]"),
    ];
    play(&mut Harness::new(load(&settings).unwrap()), IS_CHANGED);
    for (setting, message) in
        [(("dots", "[[1, 2, 3, 4]]"), "takes 0 to 10000 points"), (("dots.size", "1,2"), "each of its 1 points")]
    {
        assert!(load(&[setting]).err().unwrap().to_string().contains(message));
    }
}
