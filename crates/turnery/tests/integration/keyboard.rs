//! Working a scene by keys alone.

use turnery::{Backend, Demo, Harness};
use turnery_core::facade::Facade;

use crate::{
    pictures::draw,
    playing::{demo, flat, play},
};

#[test]
fn every_tab_stop_of_every_demo_changes_the_picture() {
    for name in Demo::all().iter().map(Demo::name) {
        let mut harness = Harness::new(demo(name));
        let mut pictures = vec![draw(Backend::Cpu, harness.scene_mut(), 320, 240)];
        let data = harness.scene().data();
        for stop in 0..data.describe_widgets().len() + data.describe_movables().len() {
            let picture = draw(Backend::Cpu, harness.key("Tab").scene_mut(), 320, 240);
            assert!(!pictures.contains(&picture), "stop {stop} of {name} shows nothing new");
            pictures.push(picture);
        }
    }
}

#[test]
fn tab_goes_in_reading_order_and_then_to_objects_and_numbers_can_be_typed() {
    let mut harness = flat(
        "version = 2\nobject.ball = { shape = 'sphere', position = [0, 2, 0], draggable = true, drag_axis = [1, 0, 0], snap = 0.5 }\n\
         widget.lower = { kind = 'toggle', position = [0, -1, 0] }\n\
         widget.upper = { kind = 'slider', range = [10, -10], value = 0 }",
    );
    play(
        &mut harness,
        "key Tab; key -; key 2; key .; key 5; key Enter; expect upper == -2.5; key Home; expect upper == 10",
    );
    play(&mut harness, "key Tab; key Enter; expect lower");
    play(&mut harness, "key Tab; key ArrowRight; key ArrowRight; expect ball.position == [1, 2, 0]");
    play(&mut harness, "key Ctrl+Z; expect ball.position.x == 0");
}
