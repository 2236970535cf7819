//! Slides.

use turnery::{Backend, Harness, Loader, Scene};
use turnery_core::{facade::Facade, stage::Stage};

use crate::{
    pictures::draw,
    playing::{number, play, refusal, scene, shown},
};

const SHOW: &str = "version = 2\nvalue.lid = 0\nwidget.size = { kind = 'slider', range = [1, 2], anchor = 'bottom' }\n\
    object.a = { shape = 'box', position = [0, 'lid', 0], scale = 'size' }\n\
    [[slide]]\ntext = 'Shut'\n[[slide]]\ntext = 'Open by {{lid:.1}}'\nset = { lid = 1 }\n\
    [[slide]]\nset = { size = 2 }\ncamera = { from = [0, 0, 1] }\n[[slide]]\ncamera = { position = [4, 4, 0] }";

#[test]
fn keys_and_buttons_ease_from_slide_to_slide() {
    let mut harness = Harness::new(scene(SHOW));
    play(
        &mut harness,
        "key ArrowLeft; expect slide == 0; key ArrowRight; wait 0.3; expect slide == 1 && lid > 0.1 && lid < 0.9",
    );
    play(&mut harness, "wait 1; expect lid == 1");
    assert_eq!(shown(harness.scene(), "slide").text, "Open by 1.0");
    play(
        &mut harness,
        "click slide.next; wait 1; expect slide == 2 && lid == 1 && size == 2 && abs(camera.position.x) < 1e-4",
    );
    play(&mut harness, "press 300 100; move 400 100; release; wait 1; expect abs(camera.position.x) > 0.1");
    play(&mut harness, "click slide.back; click slide.back; wait 1; expect slide == 0 && lid == 0 && size == 1");
    assert!(!Stage::new(harness.into_scene()).is_animating());
}

#[test]
fn a_slide_looks_the_same_however_it_is_reached() {
    let picture = |scene: &mut Scene| draw(Backend::Cpu, scene, 390, 500);
    for (index, steps) in [
        (2, "key ArrowRight; wait 0.2; key ArrowRight"),
        (2, "key PageDown; key PageDown; key PageDown; wait 1; press 100 200; move 200 250; release; key ArrowLeft"),
        (1, "drag size to 1.5; key Escape; key PageDown; key PageDown; wait 2; key PageUp"),
        (0, "key PageDown; key PageDown; key PageDown; wait 1; reset"),
    ] {
        let mut direct = Loader::new().file("a.toml", SHOW).set("slide", &index.to_string()).load(["a.toml"]).unwrap();
        let mut harness = Harness::new(scene(SHOW));
        play(&mut harness, &format!("size 390 500; {steps}; move 1 1; wait 2"));
        assert!(picture(harness.scene_mut()) == picture(&mut direct), "{steps}");
    }
}

#[test]
fn a_link_brings_back_the_slide_and_what_was_changed_on_it() {
    let mut harness = Harness::new(scene(SHOW));
    play(&mut harness, "key ArrowRight; key ArrowRight; wait 1; drag size to 1; press 300 100; move 400 100; release");
    let mut stage = Stage::new(scene(SHOW));
    stage.restore_state(&harness.scene().data().changed_state());
    assert_eq!(["slide", "lid", "size"].map(|name| number(stage.scene(), name)), [2.0, 1.0, 1.0]);
    assert!((stage.scene().camera().position() - harness.scene().camera().position()).length() < 1e-3);
}

#[test]
fn a_slide_that_cannot_be_shown_is_refused_at_its_place() {
    for (text, message, place) in [
        ("value.a = 1\n[[slide]]\nset.b = 2", "no widget or value named `b`", "b = 2"),
        ("value.a = 'time'\n[[slide]]\nset.a = 2", "comes from a formula", "a = 2"),
        ("value.a = 1\n[[slide]]\nset.a = 'time'", "finite constant", "'time'"),
        ("[slide]\ntext = 'a'", "a list of tables", "slide]"),
    ] {
        let found = refusal(text);
        assert!(found.0.contains(message) && found.1 == place, "{found:?}");
    }
    assert!(refusal("value.slide = 1\n[[slide]]").0.contains("nothing else may have that name"));
}
