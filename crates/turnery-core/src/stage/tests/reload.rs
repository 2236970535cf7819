//! What the user has changed, and what a reload keeps of it.

use glam::Quat;

use super::{
    undo::{desk, draggable},
    *,
};
use crate::{
    mesh::Mesh,
    scene::{Domain, MovedObject, UserChanges},
    widget::{Constraint, Gizmo, Slider},
};

impl Rig {
    /// As a window does it.
    fn reload(&mut self, mut scene: Scene) -> &mut Self {
        scene.set_viewer_tools(true);
        let old = self.stage.replace_scene(scene);
        self.stage.scene_mut().data_mut().carry_over(old.data());
        self.step(&[], 0.0)
    }

    fn changes(&self) -> UserChanges {
        self.scene().data().user_changes()
    }

    fn turn_camera(&mut self) -> &mut Self {
        self.press([5.0, 5.0]).go([90.0, 5.0])
    }

    /// How far the content reaches, where 1 is the edge of the view.
    fn reach(&self) -> f32 {
        let (view, corners) =
            (self.scene().data().view(Layer::World), self.scene().data().graph.content_bounds().corners());
        let reach =
            |corner| view.project(corner).map_or(f32::INFINITY, |pixel| view.normalized(pixel).abs().max_element());
        corners.into_iter().map(reach).fold(0.0, f32::max)
    }
}

fn model(size: f32, x: f32) -> Scene {
    let mut scene = Scene::new();
    scene.add(Mesh::cuboid([size; 3])).set_position([x, 0.0, 0.0]);
    scene.set_viewer_tools(true);
    scene
}

fn slider_at(start: f64) -> Scene {
    let mut scene = flat_scene();
    scene.add_widget(Slider::new(0..=10).name("size").step(1).value(start));
    scene
}

#[test]
fn a_camera_that_nobody_moved_frames_the_new_model() {
    let mut rig = Rig::new(model(1.0, 0.0));
    rig.step(&[], 1.0).press([5.0, 5.0]).release();
    for (size, x) in [(500.0, 9000.0), (0.01, -3.0)] {
        assert!((0.7..0.9).contains(&rig.reload(model(size, x)).reach()), "{}", rig.reach());
    }
    // A standard view is kept, and fitted anew.
    assert!((0.7..0.9).contains(&rig.key("4").reload(model(70.0, 0.0)).reach()), "{}", rig.reach());
    assert!(rig.scene().data().view(Layer::World).forward().abs_diff_eq(Vec3::NEG_X, 1e-5));
}

#[test]
fn a_camera_that_was_moved_stays_even_by_the_first_input_and_across_an_empty_file() {
    let mut rig = Rig::new(model(1.0, 0.0));
    let camera = rig.send(Input::Wheel(2.0)).key("w").scene().camera().clone();
    rig.reload(model(2.0, 0.0)).reload(Scene::new()).reload(Scene::new()).reload(model(3.0, 0.0));
    assert_eq!((rig.scene().camera(), rig.scene().inspection().wireframe, rig.changes().camera), (&camera, true, true));
    assert!((0.7..0.9).contains(&rig.key("r").reach()) && !rig.changes().camera);
}

#[test]
fn values_moves_and_history_outlast_versions_that_lack_their_names() {
    let mut rig = Rig::new(desk(draggable));
    rig.drag("size", Value::Number(7.0)).press([400.0, 300.0]).go([500.0, 300.0]).release();
    rig.reload(Scene::new()).reload(model(1.0, 0.0)).reload(desk(draggable)).reload(desk(draggable));
    assert_eq!((rig.number("size"), rig.ball().position.x), (7.0, 0.5));
    assert_eq!((rig.changes().values.len(), rig.changes().objects.len()), (1, 1));
    assert_eq!((rig.undo().ball().position.x, rig.undo().number("size")), (0.0, 0.0));
    assert_eq!(rig.reload(Scene::new()).reload(desk(draggable)).number("size"), 0.0);
    assert_eq!(rig.redo().number("size"), 7.0);
}

#[test]
fn an_edit_of_the_start_wins_over_the_users_choice() {
    let mut rig = Rig::new(slider_at(1.0));
    assert_eq!(rig.drag("size", Value::Number(7.0)).reload(slider_at(1.0)).number("size"), 7.0);
    assert_eq!(rig.reload(slider_at(3.0)).number("size"), 3.0);
    assert_eq!(rig.reload(slider_at(1.0)).number("size"), 1.0);
    assert_eq!(rig.drag("size", Value::Number(8.0)).reload(Scene::new()).reload(slider_at(2.0)).number("size"), 2.0);

    let mut rig = Rig::new(desk(draggable));
    rig.press([400.0, 300.0]).go([500.0, 300.0]).release().reload(desk(|scene, ball| {
        draggable(scene, ball);
        scene[ball].set_position([0.0, 0.25, 0.0]);
    }));
    assert_eq!((rig.ball().position, rig.changes()), (Vec3::Y * 0.25, UserChanges::default()));
}

#[test]
fn a_start_that_followed_another_value_is_not_taken_for_an_edit() {
    let version = || {
        let mut scene = Scene::new();
        let values = &mut scene.data_mut().values;
        let id = values.declare("angle", Value::Number(0.0), Domain::default());
        values.start_at(id, Value::Number(1.0));
        (scene, id)
    };
    let (mut old, id) = version();
    old.data_mut().values.start_at(id, Value::Number(2.0));
    old.data_mut().values.set(id, Value::Number(3.0));
    assert_eq!(Rig::new(old).reload(version().0).number("angle"), 3.0);
}

#[test]
fn the_changes_are_the_users_and_not_the_programs() {
    let mut rig = Rig::new(desk(|scene, ball| scene.set_draggable(ball, Constraint::hinge([0.0, 0.0, 1.0]))));
    let (ball, go) = (rig.scene().find("ball").unwrap(), rig.scene().data().aim().click("go").unwrap());
    rig.step(&[], 0.0).stage.scene_mut()[ball].set_scaling([1.5; 3]);
    rig.stage.scene_mut().camera_mut().set_position([0.0, 0.0, 6.0]);
    assert_eq!(rig.press(go).changes(), UserChanges::default());

    rig.release().drag("size", Value::Number(7.0)).press([440.0, 300.0]).go([400.0, 260.0]).release();
    let UserChanges { values, objects, camera: false } = rig.changes() else { panic!("nobody moved the camera") };
    assert!(matches!(&values[..], [size] if size.name == "size" && size.value == Value::Number(7.0)));
    let [MovedObject { object, position: None, rotation: Some(turn), scale: None }] = objects[..] else {
        panic!("{objects:?}")
    };
    assert!(object == ball && turn.abs_diff_eq(Quat::from_rotation_z(90f32.to_radians()), 1e-5));

    rig.stage.scene_mut().set_gizmo(ball, Gizmo::translate().snap(0.5));
    rig.step(&[], 0.0).press([460.0, 300.0]).go([560.0, 300.0]).release();
    assert_eq!(rig.changes().objects, [MovedObject { position: Some(Vec3::X * 0.5), ..objects[0] }]);
    assert!(rig.turn_camera().release().changes().camera);
}

#[test]
fn a_cancelled_turn_of_the_camera_is_no_change() {
    let mut rig = Rig::new(model(1.0, 0.0));
    assert!(rig.turn_camera().changes().camera);
    rig.key("Escape").stage.scene_mut().set_view_size(300.0, 700.0);
    assert!(!rig.changes().camera);
}
