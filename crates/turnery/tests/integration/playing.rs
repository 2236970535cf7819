//! Loading scene files from text, working them by scripts, and reading what they show.

use std::collections::HashMap;

use turnery::{Harness, Loader, Scene, ScreenBox, Script, Value};
use turnery_core::facade::Facade;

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

/// The label, the note or the pinned widget with this name.
#[track_caller]
pub fn shown(scene: &Scene, name: &str) -> ScreenBox {
    scene.screen_boxes().into_iter().find(|shown| shown.name == name).unwrap_or_else(|| panic!("`{name}` is not shown"))
}

pub fn number(scene: &Scene, name: &str) -> f64 {
    let Some(Value::Number(number)) = scene.named_value(name) else { panic!("`{name}` is no number") };
    number
}

/// The message of a file's first error, and the text that it points at.
pub fn refusal(text: &str) -> (String, String) {
    let error = Loader::new().file("scene.toml", text).load(["scene.toml"]).err().expect("it is refused");
    let first = &error.diagnostics()[0];
    let line = text.lines().nth(first.line().unwrap() - 1).unwrap();
    (first.message().to_owned(), line.chars().skip(first.column().unwrap() - 1).collect())
}

/// The volume of all that the scene shows, by the divergence theorem, after checking that it is closed.
pub fn closed_volume(scene: &Scene) -> f64 {
    let (mut edges, mut volume) = (HashMap::new(), 0.0);
    scene.data().graph.for_each_mesh(|placement, mesh| {
        for triangle in mesh.triangles().iter().filter(|_| placement.is_content()) {
            let own = triangle.map(|vertex| mesh.positions()[vertex as usize]);
            let bits = own.map(|corner| (placement.object.id(), corner.map(f32::to_bits)));
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                *edges.entry((bits[from], bits[to])).or_insert(0) += 1;
                *edges.entry((bits[to], bits[from])).or_insert(0) -= 1;
            }
            let [a, b, c] = own.map(|corner| placement.world.transform_point3(corner.into()).as_dvec3());
            volume += a.dot(b.cross(c)) / 6.0;
        }
    });
    assert_eq!(edges.values().filter(|&&count| count != 0).count(), 0, "edges are open");
    volume
}
