use std::f64::consts::PI;

use super::*;

const PENDULUM: &str = r#"
value.gravity.start = 9.81
value.angle = { start = "pi / 2", rate = "speed" }
value.pull.formula = "-gravity * sin(angle)"
value.speed.rate = "pull"
"#;

#[test]
fn a_wide_pendulum_keeps_the_period_that_the_elliptic_integral_gives() {
    // The period is 2 pi sqrt(L / g) over the arithmetic-geometric mean of 1 and cos(amplitude / 2).
    let (mean, _) = (0..8).fold((1.0, (PI / 4.0).cos()), |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt()));
    let period = 2.0 * PI / 9.81f64.sqrt() / mean;
    let mut scene = scene(PENDULUM);
    scene.advance(10.25 * period);
    assert!(number(&scene, "angle").abs() < 1e-7);
    assert!((number(&scene, "speed") + (2.0 * 9.81f64).sqrt()).abs() < 1e-7);
}

#[test]
fn results_do_not_depend_on_when_frames_fall() {
    let run = |frames: &[f64]| {
        let mut scene = scene(PENDULUM);
        for (until, gravity) in [(1.2345, 3.0), (3.0, 0.0)] {
            for frame in frames.iter().cycle() {
                if scene.time() + frame >= until {
                    break;
                }
                scene.advance(*frame);
            }
            scene.advance(until - scene.time());
            set(&mut scene, "gravity", gravity);
        }
        number(&scene, "angle")
    };
    for frames in [&[1.0 / 60.0][..], &[1.0 / 144.0], &[0.0001, 0.37, 0.0, 0.0123]] {
        assert!((run(frames) - run(&[9.0])).abs() < 1e-12, "{frames:?}");
    }
}

#[test]
fn rates_may_read_the_clock_vectors_and_positions() {
    let mut scene = scene(
        r#"
value.wave.rate = "cos(time)"
value.spot = { start = [1, 0], rate = "[-spot.y, spot.x]" }
value.chase = { start = 1, rate = "-ball.position.x" }
object.ball.position = ["chase", 0, 0]
"#,
    );
    scene.advance(2.0);
    for error in ["wave - sin(2)", "distance(spot, [cos(2), sin(2)])", "chase - exp(-2)"] {
        assert!(number(&scene, error).abs() < 1e-6, "{error}");
    }
}

#[test]
fn a_change_of_speed_makes_no_jump_and_a_written_value_is_the_new_state() {
    let mut scene = scene("value.speed.start = 2\nvalue.angle = { start = 5, rate = 'speed' }");
    scene.advance(1e6);
    set(&mut scene, "speed", -1.0);
    scene.advance(0.5);
    assert_eq!(number(&scene, "angle"), 2_000_004.5);
    set(&mut scene, "angle", 10.0);
    scene.advance(3.0);
    assert_eq!(number(&scene, "angle"), 7.0);
}

#[test]
fn a_reload_carries_on_from_the_copied_clock_and_values() {
    let text = format!("{PENDULUM}value.laps.on = [{{ when = 'time > 1', set = 'laps + 1' }}]");
    let (mut old, mut new) = (scene(&text), try_load(&text).unwrap());
    old.advance(1.7);
    new.data_mut().session.time = old.time();
    for name in ["angle", "speed", "laps"] {
        set(&mut new, name, number(&old, name));
    }
    old.advance(1.0);
    new.advance(1.0);
    assert!((number(&old, "angle") - number(&new, "angle")).abs() < 1e-9);
    assert_eq!(number(&new, "laps"), 1.0);
}

#[test]
fn a_start_follows_a_setting_only_until_the_clock_runs() {
    let mut scene = scene("value.height.start = 1\nvalue.y = { start = '2 * height', rate = -1 }");
    set(&mut scene, "height", 5.0);
    scene.advance(1.0);
    set(&mut scene, "height", 7.0);
    assert_eq!(number(&scene, "y"), 9.0);
}

#[test]
fn a_scene_sleeps_whenever_its_rates_change_nothing() {
    let mut scene = scene("value.speed.start = 0\nvalue.x = { rate = 'speed * (1 + x)', range = [0, 1] }");
    assert!(!is_animating(&scene));
    scene.advance(1e9);
    set(&mut scene, "speed", 1.0);
    scene.advance(0.5);
    assert!(is_animating(&scene) && number(&scene, "abs(x - exp(0.5) + 1)") < 1e-6);
    scene.advance(1.0);
    assert!(!is_animating(&scene) && number(&scene, "x") == 1.0);
}

#[test]
fn a_ball_bounces_each_time_that_its_condition_turns_true() {
    let mut scene = scene(
        r#"
value.y = { start = 5, rate = "rise" }
value.rise = { rate = -10, on = [{ when = "y < 0", set = "abs(rise)" }] }
value.bounces.on = [{ when = "y < 0", set = "bounces + 1" }, { when = "key('r')", set = 0 }]
"#,
    );
    assert_eq!(scene.data().viewer.scene_keys, ["r"]);
    // It lands at 1, 3 and 5 seconds.
    scene.advance(6.0);
    assert!(number(&scene, "bounces") == 3.0 && (number(&scene, "y") - 5.0).abs() < 0.01);
    scene.data_mut().session.keys_down.push("r".into());
    scene.advance(0.0);
    assert_eq!(number(&scene, "bounces"), 0.0);
}

#[test]
fn jumps_at_one_moment_all_read_the_old_values() {
    let mut scene = scene(
        "value.go.start = false\nvalue.a = { start = 1, on = [{ when = 'go', set = 'b' }] }\n\
         value.b = { start = 2, on = [{ when = 'go', set = 'a' }] }",
    );
    set(&mut scene, "go", 1.0);
    scene.advance(1.0);
    assert_eq!([number(&scene, "a"), number(&scene, "b")], [2.0, 1.0]);
    assert!(!is_animating(&scene));
}

#[test]
fn an_endless_jump_is_refused_at_once() {
    let mut scene = scene(PENDULUM);
    scene.take_warnings();
    scene.advance(1e12);
    assert!(scene.take_warnings()[0].contains("more than 10000 seconds"));
}

#[test]
fn a_condition_that_its_jump_ends_is_ready_again_at_once() {
    let mut scene = scene("value.x.start = 0\nvalue.seen.on = [{ when = 'seen != x', set = 'x' }]");
    for x in [1.0, 2.0, 3.0] {
        set(&mut scene, "x", x);
        assert_eq!(number(&scene, "seen"), x);
    }
}
