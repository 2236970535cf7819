//! Ctrl+S in a window, and `play --save`.

use std::fs;

use crate::folder::Folder;

const SCENE: &str = "# A lamp.\r
background = '#ffffff'\r
[camera]\r
position = [0, 0, 6]  # in front\r
\r
[object.lamp]\r
shape = 'box'\r
material = 'unlit'\r
color = 'rgb(1 - level, level, 0)'\r
position   = [ 0, 0, 0 ]   # drag me\r
draggable = true\r
\r
[widget]\r
level = { kind = 'slider', step = 0.25, value = 0, anchor = 'bottom' }\r
fixed = { kind = 'slider', value = '1 / 4', anchor = 'top' }";

fn text(folder: &Folder) -> String {
    fs::read_to_string(folder.path("scene.toml")).unwrap()
}

#[test]
fn play_saves_what_the_script_changed_and_no_other_byte() {
    let script = "drag level to 0.75\ndrag lamp to [1, 0.5, 0]\ndrag fixed to 1";
    let folder = Folder::with(&[("scene.toml", SCENE), ("a.script", script), ("idle.script", "wait 1")]);
    folder.ok("play scene.toml a.script");
    assert!(folder.ok("play scene.toml idle.script --save").stderr.contains("Nothing to save"));
    assert_eq!(text(&folder), SCENE);

    let outcome = folder.ok("play scene.toml a.script --save");
    assert!(outcome.stderr.contains("warning") && outcome.stderr.contains("scene.toml:15"), "{}", outcome.stderr);
    assert_eq!(text(&folder), SCENE.replace("value = 0,", "value = 0.75,").replace("[ 0, 0, 0 ]", "[ 1, 0.5, 0 ]"));
}

#[test]
fn what_was_set_is_saved_too() {
    let folder = Folder::with(&[("scene.toml", SCENE), ("idle.script", "wait 1")]);
    folder.ok("play scene.toml idle.script --save --set level=0.5 --set camera.position=[1,2,5]");
    assert_eq!(text(&folder), SCENE.replace("value = 0,", "value = 0.5,").replace("[0, 0, 6]", "[1, 2, 5]"));
}

#[test]
fn a_failed_script_a_demo_and_a_model_save_nothing() {
    let folder = Folder::with_cube();
    folder.write("scene.toml", SCENE);
    folder.write("a.script", "drag level to 1\nexpect level < 1");
    for (file, cause) in [("scene.toml", "expected"), ("demo:desk", "--from desk"), ("cube.obj", "this is a model")] {
        let outcome = folder.run(&format!("play {file} a.script --save"));
        assert!(outcome.status == Some(1) && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
    assert_eq!(text(&folder), SCENE);
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_saves_undoes_and_leaves_a_file_that_changed() {
    use crate::screen::{RED, Screen, eventually};
    let (folder, screen) = (Folder::with(&[("scene.toml", SCENE)]), Screen::new(400, 300));
    let window = screen.start_quietly(&mut folder.command("scene.toml --size 400x300 --backend cpu"));
    screen.wait_for("the lamp", |picture| picture.count_of(RED) > 1000);
    screen.focus();
    let position = || {
        let line =
            text(&folder).lines().find_map(|line| line.strip_prefix("position   = ").map(str::to_owned)).unwrap();
        serde_json::from_str::<[f64; 3]>(line.strip_suffix("   # drag me").unwrap()).unwrap()
    };
    screen.xdotool("mousemove 200 150 mousedown 1 mousemove 250 150 mousemove 300 150 mouseup 1 key ctrl+s");
    let dragged = eventually("the first save", || Some(position()).filter(|position| position[0] > 1.0));
    screen.xdotool("key ctrl+z ctrl+s");
    eventually("the undone drag", || (position() == [0.0; 3]).then_some(()));
    assert_eq!(text(&folder), SCENE);

    // The broken edit leaves the last good scene in the window.
    let edited = format!("{SCENE}\r\nbroken");
    folder.write("scene.toml", &edited);
    screen.xdotool("key ctrl+shift+z ctrl+s");
    screen.wait_for(&format!("the lamp back at {dragged:?}"), |picture| picture.at(300, 185)[..3] == [255, 0, 0]);
    screen.xdotool("key ctrl+q");
    assert!(window.finish().stderr.contains("scene.toml: it has changed since it was loaded"));
    assert_eq!(text(&folder), edited);
}
