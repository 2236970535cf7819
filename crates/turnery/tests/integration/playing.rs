//! Loading scene files from text, and working them by scripts.

use turnery::{Harness, Loader, Scene, Script};

pub fn scene(text: &str) -> Scene {
    let mut scene =
        Loader::new().file("scene.toml", text).load(["scene.toml"]).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(scene.take_warnings(), [""; 0]);
    scene
}

pub fn demo(name: &str) -> Scene {
    turnery::load(format!("demo:{name}")).unwrap()
}

/// Runs steps, which may have `;` between them.
#[track_caller]
pub fn play(harness: &mut Harness, steps: &str) {
    let script = Script::parse("steps", &steps.replace("; ", "\n")).unwrap();
    if let Err(error) = harness.play(&script) {
        panic!("{error}");
    }
}

/// The steps of one finger through some places.
pub fn swipe(places: &[[f32; 2]]) -> String {
    let step = |phase: &str, [x, y]: [f32; 2]| format!("touch 1 {phase} {x} {y}\n");
    let moves: String = places[1..].iter().map(|&place| step("move", place)).collect();
    step("start", places[0]) + &moves + &step("end", places[places.len() - 1])
}

/// A view of 800 by 600 in which a unit is 100 pixels, with the origin in the middle.
pub fn flat(text: &str) -> Harness<'static> {
    let camera = "camera = { position = [0, 0, 10], projection = 'orthographic', height = 6 }";
    let mut scene = scene(&format!("{camera}\n{text}"));
    scene.set_view_size(800.0, 600.0);
    Harness::new(scene)
}
