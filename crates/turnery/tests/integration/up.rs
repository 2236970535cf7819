//! A scene with Z up looks as the same scene does with Y up.

use turnery::{Document, Harness, Loader, Picture, Scene, Up, Vector};

use crate::pictures::{BACKENDS, difference, draw};

/// `place` takes a point with Y up to the scene's own axes.
fn still_life(up: &str, place: fn([f32; 3]) -> [f32; 3], edit: fn(&mut Document)) -> Scene {
    let mut document = Document::new("still-life.toml");
    document.set("up", up).set("floor", true).set("grid", true);
    document.camera().set("position", place([2.0, 2.5, 5.0]));
    document.object("ball").set("shape", "sphere").set("position", place([-0.8, 0.2, 0.0])).set("metallic", 1);
    document.object("block").set("shape", "box").set("size", [0.5, 1.0, 1.5]).set("position", place([0.8, 0.2, 0.3]));
    document.object("block").set("facing", place([1.0, 0.0, 2.0]));
    edit(&mut document);
    Loader::new().load_document(&document).unwrap()
}

fn share_that_differs(a: &Picture, b: &Picture) -> f32 {
    let pixels = (0..160).flat_map(|x| (0..120).map(move |y| (a.pixel(x, y), b.pixel(x, y))));
    pixels.filter(|&(a, [red, green, blue, _])| difference(a, [red, green, blue]) > 12).count() as f32 / (160.0 * 120.0)
}

#[test]
fn the_floor_the_grid_the_lights_and_the_reflections_follow_it() {
    let edits: [fn(&mut Document); 3] = [
        |_| {},
        |document| _ = document.light("sun"),
        |document| _ = document.light("lamp").set("kind", "spot").set("look_through", true),
    ];
    for (backend, (index, edit)) in
        BACKENDS.into_iter().flat_map(|it| edits.into_iter().enumerate().map(move |edit| (it, edit)))
    {
        let turned = |[x, y, z]: [f32; 3]| [x, -z, y];
        let scenes =
            [still_life("y", |point| point, edit), still_life("z", turned, edit), still_life("y", turned, edit)];
        let [with_y, with_z, fallen] = scenes.map(|mut scene| draw(backend, &mut scene, 160, 120));
        assert!(
            share_that_differs(&with_y, &with_z) < 0.005,
            "{backend:?} {index}: {}",
            share_that_differs(&with_y, &with_z)
        );
        assert!(share_that_differs(&with_y, &fallen) > 0.03, "{backend:?} {index}");
    }
}

#[test]
fn an_unplaced_camera_and_the_standard_views_follow_it() {
    let mut scene = Scene::new();
    scene.set_up(Up::Z).set_viewer_tools(true).add(turnery::Mesh::cuboid([1.0; 3]));
    let mut harness = Harness::new(scene);
    let axes = |harness: &Harness| [Vector::Y, Vector::Z].map(|axis| harness.scene().camera().rotation() * axis);
    let [top, backward] = axes(&harness);
    assert!(top.z > 0.9 && backward.x > 0.0 && backward.y < 0.0 && backward.z > 0.0);
    for (key, expected) in
        [("1", [Vector::Z, -Vector::Y]), ("4", [Vector::Z, Vector::X]), ("5", [Vector::Y, Vector::Z])]
    {
        let found = axes(harness.key(key));
        assert!((found[0] - expected[0]).length() + (found[1] - expected[1]).length() < 1e-4, "{key}: {found:?}");
    }
}
