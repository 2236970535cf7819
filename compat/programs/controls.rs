//! Widgets, dragging, events and the harness.

use turnery::{
    Anchor, Button, Choice, Color, Constraint, Dial, Event, Gizmo, Grip, Harness, Mesh, Pad, Panel, PointerButton,
    Result, Scene, Script, Slider, Style, Toggle, Value, Vector,
};

/// A unit is 100 pixels, and the origin is at 400, 300.
fn flat_scene() -> Scene {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 0.0, 9.0]).look_at(Vector::ZERO).set_orthographic(6.0);
    scene.set_view_size(800.0, 600.0);
    scene.set_viewer_tools(false);
    scene
}

#[test]
fn widgets_hold_what_the_user_sets() -> Result<()> {
    let mut scene = flat_scene();
    let panel = scene.add(Panel::column().label("Desk").style(Style::Square).anchor(Anchor::TopLeft)).id();
    let row = scene.add_child(panel, Panel::row()).id();
    let horn = scene.add_widget(Button::new("Horn").name("horn").color(Color::WHITE)).set_parent(row).id();
    let power = scene.add_widget(Toggle::new("Power").name("power").value(false)).set_parent(row).id();
    let gear = scene.add_widget(Choice::new(["Low", "High"]).name("gear").value(0)).set_parent(panel).id();
    let level = scene.add_widget(Slider::new(0..=10).name("level").label("Level").step(0.5).value(1).length(2.0)).id();
    let dial = Dial::new(0.0..=1.0).name("turn").step(0.1).radius(0.3).sweep(180.0).style(Style::Round);
    let turn = scene.add_widget(dial).set_position([2.5, 0.0, 0.0]).set_rotation([10.0; 3]).set_scaling([1.0; 3]).id();
    let aim = Pad::new(-1..=1).name("aim").value([0, 0]).step(0.5).size([1.0; 2]).anchor(Anchor::BottomRight);
    let aim = scene.add_widget(aim).id();
    let mut lever = scene.add_widget(Grip::new(0..=1, Constraint::hinge(Vector::Z).limits(0.0..=90.0)).name("lever"));
    lever.set_position([0.0, -2.0, 0.0]).add_part(Mesh::sphere(0.2)).set_position(Vector::X);

    let mut changes = Vec::new();
    let mut harness = Harness::with_update(scene, |_, frame| changes.extend(frame.changed(power)));
    harness.click("power")?.drag("gear", 1_usize)?.drag("level", 7.5)?.drag("turn", 0.5)?.drag("aim", [0.5, -1.0])?;
    harness.drag("lever", 0.5)?.play(&Script::parse("check", "expect abs(lever - 0.5) < 0.01")?)?;
    harness.hover("horn")?.press(PointerButton::Left).wait(0.1).expect("horn")?.release();
    let mut scene = harness.into_scene();
    assert_eq!((scene.value(horn), scene.value(gear), scene.value(aim)), (false, 1, [0.5, -1.0]));
    assert_eq!((scene.value(level), scene.value(turn), changes), (7.5, 0.5, vec![true]));
    assert_eq!((scene.focused_widget(), scene.find_widget("level")), (Some(horn.object()), Some(level)));
    scene.set_value(level, 99.0);
    scene.set_named_value("power", Value::Bool(false))?;
    assert_eq!((scene.named_value("level"), scene.value(power)), (Some(Value::Number(10.0)), false));
    assert_eq!(scene.named_values().count(), 7);
    Ok(())
}

#[test]
fn objects_are_dragged_within_their_constraints() -> Result<()> {
    let mut harness = Harness::new(flat_scene());
    let bead = harness.scene_mut().add(Mesh::sphere(0.3)).set_name("bead").id();
    for (constraint, to, end) in [
        (Constraint::axis(Vector::X).limits(-1.0..=1.0), [2.0, 1.0, 0.0], [1.0, 0.0, 0.0]),
        (Constraint::plane(Vector::Z).snap(1.0), [1.9, 1.2, 0.0], [2.0, 1.0, 0.0]),
        (Constraint::view_plane(), [0.0; 3], [0.0; 3]),
    ] {
        harness.scene_mut().set_draggable(bead, constraint);
        harness.drag_object("bead", to)?.expect(&format!("distance(bead.position, {end:?}) < 0.01"))?;
    }
    for gizmo in [Some(Gizmo::translate().snap(0.5)), Some(Gizmo::rotate()), Some(Gizmo::scale()), None] {
        harness.scene_mut().set_gizmo(bead, gizmo);
    }
    Ok(())
}

#[test]
fn events_come_in_order() {
    let mut scene = flat_scene();
    let ball = scene.add(Mesh::sphere(1.0)).id();
    let mut log = Vec::new();
    let mut harness = Harness::with_update(scene, |_, frame| {
        for event in frame.events() {
            log.push(match event {
                Event::Press(pointer) => {
                    frame.claim_gesture();
                    assert_eq!((pointer.position(), pointer.pixel()), ([0.0; 2], [400.0, 300.0]));
                    assert_eq!((pointer.button(), pointer.object()), (Some(PointerButton::Left), Some(ball)));
                    assert!(pointer.hit().is_some() && pointer.ray().direction().z < 0.0 && frame.pointer().is_some());
                    "press"
                }
                Event::Enter(object) if *object == ball => "enter",
                Event::Click(_) => "click",
                Event::DragStart(_) => "drag",
                Event::DragEnd(_) => "drop",
                Event::Wheel(_, notches) if *notches == 1.0 => "wheel",
                Event::KeyDown(key) if key == "w" && frame.is_key_down("w") && frame.time() >= frame.elapsed() => "w",
                Event::Move(_) | Event::Drag(_) | Event::Release(_) | Event::DoubleClick(_) | Event::Cancel => continue,
                Event::Leave(_) | Event::KeyRepeat(_) | Event::KeyUp(_) | Event::Change(_, _) => continue,
                _ => continue,
            });
        }
    });
    harness.move_to(400.0, 300.0).press(PointerButton::Left).release().wait(1.0);
    harness.press(PointerButton::Left).move_to(420.0, 300.0).release().wheel(1.0).key_down("w").key_up("w").key("a");
    drop(harness);
    assert_eq!(log, ["enter", "press", "click", "press", "drag", "drop", "wheel", "w"]);
}
