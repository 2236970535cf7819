//! A camera that both the file's expressions and the user move.

use glam::{Quat, Vec2};
use turnery_core::{
    camera::Projection,
    input::{Input, PointerButton::Left},
    stage::Stage,
};

use super::*;

const MIDDLE: Vec2 = Vec2::new(640.0, 360.0);

fn stage(camera: &str) -> Stage {
    let mut scene =
        scene(&format!("object.a.shape = 'box'\nvalue.z.rate = '3 * (1 - z)'\n[camera]\ncontrol = 'orbit'\n{camera}"));
    scene.set_viewer_tools(true);
    Stage::new(scene)
}

fn step(stage: &mut Stage, inputs: &[Input], seconds: f64) {
    stage.step(inputs, 0.0, &mut |_, _| {});
    stage.step(&[], seconds, &mut |_, _| {});
}

/// Half the view's height is a quarter turn.
fn orbit_to_the_right_side(stage: &mut Stage) {
    let end = MIDDLE - Vec2::X * 360.0;
    step(stage, &[Input::Move(MIDDLE), Input::Press(Left), Input::Move(end), Input::Release(Left)], 0.0);
}

#[track_caller]
fn assert_eye(stage: &Stage, expected: Vec3) {
    let eye = stage.scene().camera().data().position;
    assert!(eye.abs_diff_eq(expected, 1e-3), "{eye} is not {expected}");
}

#[test]
fn an_eased_camera_keeps_the_users_orbit_and_zoom_and_goes_on_easing() {
    let mut stage = stage("position = '[0, 0, 5 + z]'");
    orbit_to_the_right_side(&mut stage);
    step(&mut stage, &[Input::Move(MIDDLE), Input::Wheel(1.0)], 0.0);
    for _ in 0..120 {
        step(&mut stage, &[], 1.0 / 60.0);
    }
    assert_eye(&stage, Vec3::X * (6.0 - (-6f32).exp()) / 1.15);
}

#[test]
fn the_angles_of_an_orbit_add_to_those_of_the_script() {
    let mut stage = stage("position = '5 * [sin(time) * cos(time / 2), sin(time / 2), cos(time) * cos(time / 2)]'");
    orbit_to_the_right_side(&mut stage);
    for _ in 0..4 {
        step(&mut stage, &[], 0.25);
    }
    let turn = Quat::from_rotation_y(1.0 + std::f32::consts::FRAC_PI_2) * Quat::from_rotation_x(-0.5);
    assert_eye(&stage, turn * Vec3::Z * 5.0);
}

#[test]
fn a_reset_goes_to_where_the_script_is_now() {
    let mut stage = stage("position = '[0, 0, 5 + min(time, 1)]'");
    orbit_to_the_right_side(&mut stage);
    step(&mut stage, &[], 2.0);
    assert_eye(&stage, Vec3::X * 6.0);
    step(&mut stage, &[Input::KeyDown("r".into())], 0.0);
    assert_eye(&stage, Vec3::Z * 6.0);
}

#[test]
fn a_zoom_multiplies_a_scripted_height_and_an_orbit_follows_a_scripted_target() {
    let mut stage =
        stage("position = '[time, 0, 5]'\nlook_at = '[time, 0, 0]'\nprojection = 'orthographic'\nheight = '2 + time'");
    orbit_to_the_right_side(&mut stage);
    step(&mut stage, &[Input::Move(MIDDLE), Input::Wheel(1.0)], 2.0);
    assert_eye(&stage, Vec3::X * 7.0);
    let Projection::Orthographic { height } = stage.scene().camera().data().projection else { panic!() };
    assert!((height - 4.0 / 1.15).abs() < 1e-4, "{height}");
}
