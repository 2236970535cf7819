use super::*;
use crate::demo::Demo;

fn demo(name: &str) -> Scene {
    scene(Demo::named(name).unwrap().source())
}

#[test]
fn every_demo_is_listed_and_runs_with_no_warning() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/demos")).unwrap();
    assert_eq!(folder.count(), Demo::all().len());
    for listed in Demo::all() {
        let mut scene = demo(listed.name());
        scene.advance(1.0);
        assert_eq!(scene.take_warnings(), [""; 0], "{}", listed.name());
        let moves = ["pearls", "walker", "pendulum"].contains(&listed.name());
        assert_eq!(is_animating(&scene), moves, "{}", listed.name());
    }
}

#[test]
fn the_walkers_feet_stay_on_the_ground() {
    let mut scene = demo("walker");
    for _ in 0..24 {
        scene.advance(0.05);
        let feet = ["left_foot", "right_foot"].map(|foot| scene.bounds_of(scene.find(foot).unwrap()).unwrap().min().y);
        assert!(feet[0].min(feet[1]).abs() < 0.035, "{feet:?} at {}", scene.time());
    }
}

#[test]
fn the_game_can_be_won_and_lost() {
    let mut scene = demo("bricks");
    let serve = |scene: &mut Scene| {
        for keys in [vec!["Space".to_owned()], vec![]] {
            scene.data_mut().session.keys_down = keys;
            scene.advance(0.01);
        }
    };
    for _ in 0..3 {
        serve(&mut scene);
        set(&mut scene, "bat", -3.2);
        scene.advance(12.0);
    }
    assert!(number(&scene, "lives") == 0.0 && object(&scene, "lost").visible && !is_animating(&scene));
    serve(&mut scene);
    assert_eq!([number(&scene, "lives"), number(&scene, "score")], [3.0, 0.0]);
    // Two bricks are left, and the bat follows the ball.
    set(&mut scene, "wall", f64::from(3u32 << 27));
    while number(&scene, "playing") == 1.0 && scene.time() < 150.0 {
        let under_ball = number(&scene, "ball.x + 0.5 * sin(time)");
        set(&mut scene, "bat", under_ball);
        scene.advance(0.04);
    }
    assert!(object(&scene, "won").visible && number(&scene, "score") == 20.0);
}

#[test]
fn the_editing_demos_fit_in_thirty_lines() {
    for name in ["necklace", "blocks"] {
        assert!(Demo::named(name).unwrap().source().lines().count() <= 30, "{name}");
    }
}
