use glam::Quat;

use super::*;
use crate::{
    mesh::Mesh,
    scene::{Object, ObjectData, ObjectId},
    widget::{Constraint, Gizmo},
};

/// A ball that shows 100 pixels in radius, in a group that doubles everything.
fn ball(prepare: impl FnOnce(&mut Scene, ObjectId)) -> (Rig, impl Fn(&Rig) -> ObjectData) {
    let mut scene = flat_scene();
    let group = scene.add(Object::group()).set_scaling([2.0; 3]).id();
    let ball = scene.add_child(group, Mesh::sphere(0.25)).set_name("ball").id();
    prepare(&mut scene, ball);
    (Rig::new(scene), move |rig: &Rig| rig.scene()[ball].data().clone())
}

#[test]
fn a_draggable_object_keeps_to_its_constraint_in_its_parents_space() {
    for (constraint, expected) in [
        (Constraint::view_plane(), [0.3, 0.2, 0.0]),
        (Constraint::axis([0.0, 1.0, 0.0]), [0.0, 0.2, 0.0]),
        (Constraint::axis([1.0, 0.0, 0.0]).limits(-0.1..=0.1), [0.1, 0.0, 0.0]),
        (Constraint::plane([0.0, 1.0, 1.0]), [0.3, 0.2, -0.2]),
        (Constraint::plane([0.0, 0.0, 1.0]).snap(0.25), [0.25, 0.25, 0.0]),
        // Edge-on, upward is away.
        (Constraint::plane([0.0, 1.0, 0.0]), [0.3, 0.0, -0.2]),
    ] {
        let (mut rig, ball) = ball(|scene, ball| scene.set_draggable(ball, constraint));
        rig.press([430.0, 310.0]).go([550.0, 230.0]);
        assert!(ball(&rig).position.abs_diff_eq(expected.into(), 1e-5), "{constraint:?}: {}", ball(&rig).position);
        assert!(rig.key("Escape").heard().starts_with("Enter Press DragStart Drag Cancel"));
        assert_eq!(ball(&rig).position, Vec3::ZERO);
    }
}

#[test]
fn a_hinged_object_stops_at_its_limit_across_drags() {
    let hinge = Constraint::hinge([0.0, 0.0, 1.0]).limits(0.0..=120.0);
    let (mut rig, ball) = ball(|scene, ball| scene.set_draggable(ball, hinge));
    for degrees in [90f32, 120.0] {
        rig.press([450.0, 300.0]).go([400.0, 250.0]).release();
        assert!(ball(&rig).rotation.abs_diff_eq(Quat::from_rotation_z(degrees.to_radians()), 1e-4));
    }
}

#[test]
fn a_script_can_take_an_object_to_a_point_of_the_world() {
    let (mut rig, ball) = ball(|scene, ball| scene.set_draggable(ball, Constraint::view_plane()));
    assert!(
        ball(rig.drag("ball", Value::Triple([1.0, 0.005, 0.0]))).position.abs_diff_eq([0.5, 0.0025, 0.0].into(), 1e-5)
    );
}

#[test]
fn gizmos_move_turn_and_scale_in_steps_through_the_object_itself() {
    let (mut rig, moved) = ball(|scene, ball| scene.set_gizmo(ball, Gizmo::translate().snap(0.25)));
    assert_eq!(moved(rig.press([460.0, 300.0]).go([570.0, 100.0]).release()).position, Vec3::X * 0.25);

    let (mut rig, turned) = ball(|scene, ball| scene.set_gizmo(ball, Gizmo::rotate().snap(15.0)));
    rig.press([468.0, 232.0]).go([340.0, 232.0]).release();
    assert!(turned(&rig).rotation.abs_diff_eq(Quat::from_rotation_z(90f32.to_radians()), 1e-5));

    let (mut rig, scaled) = ball(|scene, ball| scene.set_gizmo(ball, Gizmo::scale().snap(0.5)));
    assert_eq!(scaled(rig.press([400.0, 210.0]).go([400.0, 160.0]).release()).scale, Vec3::new(1.0, 1.5, 1.0));
    assert!(!rig.heard().contains("Press"));

    let ball = scaled(&rig).name;
    let scene = rig.stage.scene_mut();
    scene.remove(scene.find(&ball).unwrap());
    scene.advance(0.0);
    assert_eq!(scene.objects().count(), 1);
}
