//! Real windows under Xvfb.

use std::time::Duration;

use crate::{
    folder::{CUBE_OBJ, Folder, Image},
    screen::{BLUE, GREEN, RED, Running, Screen, alike, eventually},
};

/// Waits until the window shows what `render` draws.
#[track_caller]
fn finished_cube(what: &str, folder: &Folder, screen: &Screen) -> Image {
    folder.ok("render cube.obj -o cube.png --size 320x240 --backend gpu");
    let rendered = folder.png("cube.png");
    screen.wait_for(what, |picture| alike(picture, &rendered))
}

fn open_cube(folder: &Folder, screen: &Screen) -> (Running, Image) {
    let window = screen.start(&mut folder.command("cube.obj --size 320x240 --backend gpu"));
    let first = finished_cube("the cube", folder, screen);
    assert!(first.count_of(RED) > 5000);
    (window, first)
}

#[test]
fn a_drag_turns_the_model_and_r_resets_it() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(320, 240));
    let (mut window, first) = open_cube(&folder, &screen);

    // From the ball's middle to its rim is a quarter turn, which takes the red front out of sight.
    screen.xdotool("mousemove 160 120 mousedown 1 mousemove 100 120 mousemove 40 120 mouseup 1");
    screen.wait_for("the cube turned", |picture| picture.count_of(RED) == 0 && picture.count_of(BLUE) > 10_000);
    screen.focus();
    screen.xdotool("key r");
    screen.wait_for("the first view", |picture| alike(picture, &first));
    screen.xdotool("key ctrl+q");
    assert!(window.0.wait().unwrap().success());
}

#[test]
fn the_toolbar_resets_the_view_and_saves_a_picture_that_leaves_it_out() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(480, 320));
    let _window = screen.start(&mut folder.command("cube.obj --size 480x320"));
    screen.wait_for("the cube's red front", |picture| picture.count_of(RED) > 5000);
    screen.xdotool("mousemove 240 160 mousedown 1 mousemove 80 160 mouseup 1");
    screen.wait_for("the cube turned", |picture| picture.count_of(RED) == 0);
    // From the right, in steps of 44 pixels: Help, Full screen, Save picture and Reset.
    screen.xdotool("mousemove 324 24 click 1");
    let shown = screen.wait_for("the red front again", |picture| picture.count_of(RED) > 5000);
    screen.xdotool("mousemove 368 24 click 1");
    eventually("the picture", || folder.path("cube-obj-1.png").exists().then_some(()));
    folder.ok("render cube.obj -o cube.png --size 480x320 --backend cpu");
    assert!(alike(&folder.png("cube-obj-1.png"), &folder.png("cube.png")) && !alike(&shown, &folder.png("cube.png")));
}

#[test]
fn a_window_at_rest_never_wakes() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(320, 240));
    let (window, _) = open_cube(&folder, &screen);
    // The main thread's count of waits would rise with every timer or frame.
    let waits = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", window.0.id())).unwrap();
        status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>()
    };
    let slept_through = |_| {
        let before = waits();
        std::thread::sleep(Duration::from_millis(700));
        waits() == before
    };
    assert!((0..20).any(slept_through));
}

#[test]
fn resizing_and_hidpi_give_the_picture_of_that_size() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(240, 400));
    let _window =
        screen.start(folder.command("cube.obj --size 100x80 --backend gpu").env("WINIT_X11_SCALE_FACTOR", "2"));
    screen.wait_for("200 by 160 physical pixels", |picture| {
        picture.at(198, 158)[GREEN] > 200 && picture.at(202, 162)[GREEN] == 0
    });
    screen.xdotool("search --name Turnery windowsize 240 400");
    folder.ok("render cube.obj -o tall.png --size 240x400 --backend gpu");
    let tall = folder.png("tall.png");
    screen.wait_for("the tall picture", |picture| alike(picture, &tall));
}

#[test]
fn a_changed_material_file_reloads_and_a_broken_model_stays() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(320, 240));
    let (_window, first) = open_cube(&folder, &screen);
    folder.write("cube.mtl", "newmtl red\nKd 0 1 0\nnewmtl blue\nKd 0 0 1\n");
    let green = finished_cube("a green front", &folder, &screen);
    assert!(green.count_of(GREEN).abs_diff(first.count_of(RED)) < 300);
    folder.write("cube.obj", "v 0 0 oops\n");
    screen
        .wait_for("a message over the last good model", |picture| *picture != green && picture.count_of(GREEN) > 3000);
    folder.write("cube.obj", CUBE_OBJ);
    screen.wait_for("the mended model", |picture| *picture == green);
}

#[test]
fn a_scene_file_is_edited_broken_and_mended_under_a_running_window() {
    let scene = |color: &str| {
        format!(
            "background = '#ffffff'\n[object.box]\nshape = 'box'\nsize = [3, 1, 1]\nmaterial = 'unlit'\ncolor = '{color}'\n"
        )
    };
    let (folder, screen) = (Folder::with(&[("scene.toml", &scene("#ff0000"))]), Screen::new(400, 300));
    let _window = screen.start(&mut folder.command("scene.toml --size 400x300 --backend gpu"));
    let first = screen.wait_for("a red box", |picture| picture.count_of(RED) > 5000);
    screen.xdotool("mousemove 200 150 mousedown 1 mousemove 120 150 mouseup 1");
    folder.write("drag.script", "press 200 150\nmove 120 150\nrelease\n");
    folder.ok("render scene.toml --play drag.script -o turned.png --size 400x300 --backend gpu");
    let turned = folder.png("turned.png");
    assert!(turned.count_of(RED).abs_diff(first.count_of(RED)) > 2000);
    let is_turned = |picture: &Image, channel| picture.count_of(channel).abs_diff(turned.count_of(RED)) < 20;
    screen.wait_for("it turned", |picture| is_turned(picture, RED));

    // Many editors write another file, and rename it over the first.
    folder.write("scene.toml~", scene("#00ff00"));
    std::fs::rename(folder.path("scene.toml~"), folder.path("scene.toml")).unwrap();
    screen.wait_for("a green box, still turned", |picture| is_turned(picture, GREEN));
    folder.write("scene.toml", scene("no_such_name"));
    let has_message =
        |picture: &Image| picture.pixels.iter().filter(|pixel| pixel[..3].iter().all(|&part| part < 60)).count() > 5000;
    screen.wait_for("a message over the green box", |picture| has_message(picture) && picture.count_of(GREEN) > 1000);
    folder.write("scene.toml", scene("#0000ff"));
    screen.wait_for("a blue box and no message", |picture| is_turned(picture, BLUE) && !has_message(picture));
}

#[test]
fn with_no_graphics_driver_the_cpu_draws_the_window() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(320, 240));
    let _window = screen.start(folder.command("cube.obj --size 320x240").env("WGPU_BACKEND", "noop"));
    folder.ok("render cube.obj -o cube.png --size 320x240 --backend cpu");
    let traced = folder.png("cube.png");
    screen.wait_for("the traced cube", |picture| alike(picture, &traced));
    screen.xdotool("mousemove 160 120 mousedown 1 mousemove 40 120 mouseup 1");
    screen.wait_for("the cube turned", |picture| picture.count_of(RED) == 0 && picture.count_of(BLUE) > 10_000);
}

#[test]
fn with_no_display_it_suggests_render() {
    let outcome = Folder::with_cube().run("cube.obj");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("no display") && outcome.stderr.contains("turnery render"), "{}", outcome.stderr);
}
