//! Undo and redo, modifier keys, and the events of gizmos.

use super::*;
use crate::{
    input::Modifiers,
    mesh::Mesh,
    scene::{ObjectData, ObjectId},
    widget::{Button, Choice, Constraint, Gizmo, Slider, Toggle},
};

/// A ball that shows 50 pixels in radius in the middle of the view, and widgets around it.
pub(super) fn desk(prepare: impl FnOnce(&mut Scene, ObjectId)) -> Scene {
    let mut scene = flat_scene();
    scene.add_widget(Slider::new(0..=10).name("size").step(1)).set_position([0.0, 1.1, 0.0]);
    scene.add_widget(Choice::new(["A", "B", "C"]).name("mode")).set_position([0.0, -1.1, 0.0]);
    scene.add_widget(Toggle::new("Lamp")).set_position([-1.5, 0.0, 0.0]);
    scene.add_widget(Button::new("Go")).set_position([1.5, 0.0, 0.0]);
    let ball = scene.add(Mesh::sphere(0.25)).set_name("ball").id();
    prepare(&mut scene, ball);
    scene
}

pub(super) fn draggable(scene: &mut Scene, ball: ObjectId) {
    scene.set_draggable(ball, Constraint::view_plane().snap(0.25));
}

impl Rig {
    /// Presses the keys of a shortcut such as `Control+z` in turn, and lets them go.
    pub(super) fn chord(&mut self, keys: &str) -> &mut Self {
        let downs = keys.split('+').map(|key| Input::KeyDown(key.into()));
        let inputs: Vec<_> = downs.chain(keys.rsplit('+').map(|key| Input::KeyUp(key.into()))).collect();
        self.step(&inputs, 0.0)
    }

    pub(super) fn undo(&mut self) -> &mut Self {
        self.chord("Control+z")
    }

    pub(super) fn redo(&mut self) -> &mut Self {
        self.chord("Control+Shift+Z")
    }

    fn click(&mut self, name: &str) -> &mut Self {
        let pixel = self.scene().data().aim().click(name).unwrap();
        self.press(pixel).release()
    }

    pub(super) fn ball(&self) -> ObjectData {
        self.scene()[self.scene().find("ball").unwrap()].data().clone()
    }

    fn state(&self) -> (f64, f64, Value, Vec3) {
        (self.number("size"), self.number("mode"), self.value("lamp"), self.ball().position)
    }
}

#[test]
fn each_gesture_is_one_step_back_and_forth() {
    let mut rig = Rig::new(desk(draggable));
    let states = [
        rig.state(),
        rig.drag("size", Value::Number(7.0)).state(),
        rig.press([400.0, 300.0]).go([450.0, 300.0]).go([500.0, 250.0]).release().state(),
        rig.drag("mode", Value::Number(2.0)).click("go").state(),
        rig.click("lamp").click("size").state(),
        rig.drag("size", Value::Number(2.0)).state(),
    ];
    assert_eq!(states[5], (2.0, 2.0, Value::Bool(true), Vec3::new(0.5, 0.25, 0.0)));
    for expected in [4, 3, 2, 1, 0, 0] {
        assert_eq!(rig.undo().state(), states[expected]);
    }
    for expected in [1, 2, 3, 4, 5, 5] {
        assert_eq!(rig.redo().state(), states[expected]);
    }
}

#[test]
fn undo_tells_the_program_as_the_gesture_did_and_the_program_hears_the_key_too() {
    let mut rig = Rig::new(desk(draggable));
    rig.drag("size", Value::Number(7.0)).press([400.0, 300.0]).go([500.0, 300.0]).release().send(Input::Leave).heard();
    assert_eq!(rig.undo().heard(), "KeyDown KeyDown Transform KeyUp KeyUp");
    assert!(rig.undo().events.iter().any(|event| matches!(event, Event::Change(_, Value::Number(0.0)))));
}

#[test]
fn the_shortcuts_go_by_the_modifiers_and_not_by_the_letters_case() {
    let mut rig = Rig::new(desk(draggable));
    rig.drag("size", Value::Number(7.0));
    for (keys, expected) in [
        ("z", 7.0),
        ("Control+Alt+z", 7.0),
        ("Control+Z", 0.0),
        ("Shift+Z", 0.0),
        ("Control+Shift+z", 7.0),
        ("Meta+z", 0.0),
        ("Meta+Shift+z", 7.0),
        ("Control+z", 0.0),
        ("Control+y", 7.0),
    ] {
        assert_eq!(rig.chord(keys).number("size"), expected, "{keys}");
    }
    rig.stage.scene_mut().set_undo_keys(false);
    assert_eq!(rig.undo().number("size"), 7.0);
}

#[test]
fn a_new_gesture_ends_redo_and_a_cancelled_one_changes_nothing() {
    let mut rig = Rig::new(desk(draggable));
    rig.drag("size", Value::Number(7.0)).drag("size", Value::Number(3.0)).undo();
    assert_eq!(rig.press([400.0, 300.0]).go([500.0, 300.0]).undo().number("size"), 7.0, "a drag is under way");
    assert_eq!(rig.key("Escape").release().redo().number("size"), 3.0);
    assert_eq!(rig.undo().click("lamp").redo().number("size"), 7.0);
}

#[test]
fn a_run_of_keys_on_a_widget_is_one_step_as_is_its_native_control() {
    let mut rig = Rig::new(desk(draggable));
    rig.drag("size", Value::Number(2.0)).key("ArrowRight").key("ArrowRight");
    let size = rig.scene().find("size").unwrap();
    rig.stage.operate(size, Value::Number(5.0));
    assert_eq!([rig.number("size"), rig.undo().number("size"), rig.redo().number("size")], [5.0, 2.0, 5.0]);
    assert_eq!(rig.key("End").undo().number("size"), 5.0);
}

#[test]
fn only_the_last_thousand_steps_are_kept_and_removed_things_are_passed_over() {
    let mut rig = Rig::new(desk(draggable));
    let [size, lamp] = ["size", "lamp"].map(|name| rig.scene().find(name).unwrap());
    rig.drag("mode", Value::Number(1.0)).drag("mode", Value::Number(2.0));
    for step in 0..999 {
        let is_up = step % 4 < 2;
        match step % 2 {
            0 => rig.stage.operate(size, Value::Number(f64::from(is_up))),
            _ => rig.stage.operate(lamp, Value::Bool(is_up)),
        }
    }
    rig.stage.scene_mut().remove(size);
    rig.stage.scene_mut().remove(lamp);
    assert_eq!([rig.undo().number("mode"), rig.undo().number("mode")], [1.0, 1.0]);
}

#[test]
fn a_gizmo_reports_its_gesture_and_undo_restores_only_what_that_changed() {
    let transform = |ball: ObjectData| (ball.position, ball.rotation, ball.scale);
    for (gizmo, from, to) in [
        (Gizmo::translate(), [460.0, 300.0], [560.0, 300.0]),
        (Gizmo::rotate(), [468.0, 232.0], [340.0, 232.0]),
        (Gizmo::scale(), [400.0, 210.0], [400.0, 160.0]),
    ] {
        let mut rig = Rig::new(desk(|scene, ball| scene.set_gizmo(ball, gizmo)));
        let (ball, before) = (rig.scene().find("ball").unwrap(), transform(rig.ball()));
        rig.go(from).heard();
        assert_eq!(
            rig.press(from).go(to).key("Escape").heard().split(' ').take(4).collect::<Vec<_>>(),
            ["GizmoStart", "Transform", "Transform", "GizmoEnd"]
        );
        rig.release().go(from).heard();
        let after = transform(rig.press(from).go(to).release().ball());
        let events: Vec<_> = rig.events.iter().filter(|event| !matches!(event, Event::Move(_))).collect();
        assert!(
            matches!(events[..3], [&Event::GizmoStart(a), &Event::Transform(b), &Event::GizmoEnd(c)] if [a, b, c] == [ball; 3])
        );
        assert_ne!(after, before);
        assert_eq!([transform(rig.undo().ball()), transform(rig.redo().ball())], [before, after]);
    }
    let mut rig = Rig::new(desk(draggable));
    let ball = rig.press([400.0, 300.0]).go([500.0, 300.0]).release().scene().find("ball").unwrap();
    rig.stage.scene_mut()[ball].set_scaling([2.0; 3]);
    assert_eq!((rig.undo().ball().position, rig.ball().scale), (Vec3::ZERO, Vec3::splat(2.0)));
}

#[test]
fn a_frame_tells_the_modifiers_that_were_held_for_its_events() {
    let (mut stage, mut heard) = (Stage::new(flat_scene()), Vec::new());
    let (down, up) = (|key: &str| Input::KeyDown(key.into()), |key: &str| Input::KeyUp(key.into()));
    let click = [Input::Press(Left), Input::Release(Left)];
    let inputs =
        [&click[..], &[down("Shift")], &click, &[up("Shift"), down("Alt"), down("Control"), down("a")]].concat();
    let inputs = [inputs, vec![Input::Blur, down("Meta"), down("s"), up("Meta"), down("s"), down("Control")]].concat();
    stage.step(&inputs, 0.0, &mut |_, frame| {
        let Modifiers { shift, control, alt, meta } = frame.modifiers();
        let is_wanted =
            |event: &&Event| matches!(event, Event::Click(_)) || matches!(event, Event::KeyDown(key) if key.len() == 1);
        let held = ([shift, control, alt, meta].map(u8::from), frame.modifiers().is_command());
        heard.extend(frame.events().iter().filter(is_wanted).map(|_| held));
    });
    let expected =
        [([0, 0, 0, 0], false), ([1, 0, 0, 0], false), ([0, 1, 1, 0], false), ([0, 0, 0, 1], true), ([0; 4], false)];
    assert_eq!(heard, expected);
    assert!(!stage.is_animating());
}
