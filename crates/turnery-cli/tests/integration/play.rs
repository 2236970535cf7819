//! Scripts: played, rendered after, and recorded in a real window.

use serde_json::{Value, json};

use crate::folder::Folder;

/// In a view of 400 by 300, a unit is 100 pixels: the green slider runs from x = 100 to 300 at y = 150.
const DESK: &str = r##"version = 1
camera = { position = [0, 0, 5], look_at = [0, 0, 0], projection = "orthographic", height = 3 }
object.ball = { shape = "sphere", radius = 0.3, position = ["2 * level - 1", 1, 0], color = "#ff0000" }
object.wall = { shape = "box", size = [3, 1, 0.1], position = [0, 0, 1], visible = "shut" }
value.angle = { start = 0, rate = "90 * spin" }

[widget]
level = { kind = "slider", length = 2, value = 0.5, color = "#00ff00" }
spin = { kind = "button", position = [-1.5, -1, 0] }
shut = { kind = "toggle", position = [1.5, -1, 0] }
mode = { kind = "choice", position = [0, -1, 0], options = ["Low", "Very high"] }
"##;

fn desk(script: &str) -> Folder {
    Folder::with(&[("desk.toml", DESK), ("a.script", script)])
}

fn state(folder: &Folder, options: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("play desk.toml a.script --json {options}")).stdout).unwrap()
}

#[test]
fn the_final_state_is_printed_and_only_wait_moves_the_clock() {
    let script = "drag level to 0.25\ndrag mode to very high\npress 50 250\nwait 2\nrelease\nwait 1\nexpect !spin";
    let state = state(&desk(script), "--size 400x300");
    assert_eq!(state["time"], 3.0);
    assert!((state["values"]["angle"].as_f64().unwrap() - 180.0).abs() < 1e-6);
    assert_eq!(["level", "mode", "spin"].map(|name| &state["values"][name]), [&json!(0.25), &json!(1), &json!(false)]);
    let matrix = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -0.5, 1.0, 0.0, 1.0];
    assert_eq!(serde_json::from_value::<[f64; 16]>(state["objects"]["ball"]["matrix"].clone()).unwrap(), matrix);
    assert_eq!(state["camera"], json!({ "position": [0, 0, 5], "look_at": [0, 0, 0], "up": [0, 1, 0] }));
}

#[test]
fn a_step_that_fails_gives_its_line_and_cause_and_no_result() {
    for (script, message) in [
        ("\nexpect level > 0.6", "a.script:2: expected `level > 0.6`, but it is false (level = 0.5)"),
        ("click shut\ndrag level to 1", "a.script:2: `level` is hidden behind `wall`"),
        ("click levl", "a.script:1: there is no widget or object named `levl`"),
        ("drag mode to Medium", "it has Low, Very high"),
        ("drag level to true", "`level` takes a number"),
        ("expect level", "not true or false"),
        ("press 0 0\nclick spin", "`release` it first"),
        ("snapshot early.png\nwiat 1", "a.script:2: `wiat` is not a step"),
    ] {
        let folder = desk(script);
        let outcome = folder.run("play desk.toml a.script --json");
        assert!(outcome.status == Some(1) && outcome.stderr.contains(message), "{script}: {}", outcome.stderr);
        assert!(outcome.stdout.is_empty() && !folder.path("early.png").exists());
    }
}

#[test]
fn a_drag_past_the_end_stops_there_with_a_warning() {
    let outcome = desk("drag level to 7\nexpect level == 1").ok("play desk.toml a.script");
    assert!(outcome.stdout.contains("level = 1\n") && outcome.stderr.contains("only goes from 0 to 1"));
}

#[test]
fn a_script_from_a_windows_editor_reads_the_same() {
    let folder = desk("");
    let text = "\u{feff}# Réglage\r\ndrag level to 0.75\r\n";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        folder.write("a.script", bytes);
        assert_eq!(state(&folder, "")["values"]["level"], 0.75);
    }
}

#[test]
fn a_snapshot_and_render_both_show_the_final_pose() {
    let folder = desk("drag level to 1\nsnapshot shot.png");
    folder.ok("render desk.toml --play a.script -o after.png --size 200x150 --backend cpu");
    let after = folder.png("after.png");
    assert!(after == folder.png("shot.png"));
    let ([red, green, ..], [knob_red, knob_green, ..]) = (after.at(150, 25), after.at(150, 75));
    assert!(red > 150 && green < 100 && knob_green > 150 && knob_red < 150);
}

#[cfg(target_os = "linux")]
#[test]
fn a_slider_is_dragged_in_a_real_window_and_the_recording_replays() {
    let (folder, screen) = (desk(""), crate::screen::Screen::new(400, 300));
    let mut window = screen.start(&mut folder.command("view desk.toml --size 400x300 --record a.script"));
    let ball_is_at =
        |x| move |picture: &crate::folder::Image| matches!(picture.at(x, 50), [151..=255, 0..100, 0..100, _]);
    screen.wait_for("the ball in the middle", ball_is_at(200));
    // The value follows during the drag, wherever the pointer strays.
    screen.xdotool("mousemove 202 151 mousedown 1 mousemove 240 160 mousemove 282 290");
    screen.wait_for("the ball at the right", ball_is_at(280));
    screen.xdotool("mouseup 1");
    screen.focus();
    screen.xdotool("key Next key Next key Next key Next key Next key Next");
    screen.wait_for("the ball at the left", ball_is_at(160));
    screen.xdotool("key ctrl+q");
    assert!(window.0.wait().unwrap().success());

    let state = state(&folder, "");
    assert_eq!((&state["values"]["level"], &state["camera"]["position"]), (&json!(0.3), &json!([0, 0, 5])));
}
