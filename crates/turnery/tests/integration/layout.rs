//! Every demo in views of every shape.

use glam::{Vec2, Vec3};
use turnery::{Demo, Harness, Scene};
use turnery_core::{facade::Facade, math::Rect, scene::Layer};

use crate::playing::{demo, play, scene};

const SIZES: [[f32; 2]; 4] = [[390.0, 844.0], [844.0, 390.0], [1024.0, 768.0], [390.0, 260.0]];

/// The vertices that the camera shows at 16:9, but for those of floors that run out of the picture.
fn what_the_author_saw(name: &str) -> Vec<Vec3> {
    let mut scene = demo(name);
    scene.set_adaptive_layout(false).set_view_size(1280.0, 720.0);
    let (view, mut seen) = (scene.data().view(Layer::World), Vec::new());
    let is_seen =
        |point: &Vec3| view.project(*point).is_some_and(|pixel| view.normalized(pixel).abs().max_element() < 1.0);
    scene.data().graph.for_each_mesh(|placement, mesh| {
        let points: Vec<_> =
            mesh.positions().iter().map(|&point| placement.world.transform_point3(point.into())).collect();
        if placement.is_content() && (mesh.triangle_count() > 12 || points.iter().all(is_seen)) {
            seen.extend(points.into_iter().filter(is_seen));
        }
    });
    seen
}

/// The panels, in pixels.
fn panels(scene: &Scene) -> Vec<Rect> {
    let view = scene.data().view(Layer::Screen);
    let docks = scene.data().controls.dock_rects.iter().filter(|dock| dock.size() != Vec2::ZERO);
    docks.map(|dock| Rect::around(dock.corners().map(|corner| view.project(corner.extend(0.0)).unwrap()))).collect()
}

#[test]
fn what_an_author_saw_stays_in_view_and_clear_of_the_panels() {
    for name in Demo::all().iter().map(Demo::name) {
        let points = what_the_author_saw(name);
        for [width, height] in SIZES {
            let mut scene = demo(name);
            scene.set_view_size(width, height);
            let (view, panels, whole) = (scene.data().view(Layer::World), panels(&scene), Vec2::new(width, height));
            let pixels: Vec<_> = points.iter().map(|&point| view.project(point).unwrap()).collect();
            let (subject, context) = (Rect::around(pixels.iter().copied()), format!("{name} at {width}x{height}"));
            assert!(
                Rect { min: Vec2::ZERO, max: whole }.grown(Vec2::splat(0.5)).holds(subject),
                "{context}: {subject:?}"
            );
            assert!(!panels.iter().any(|panel| panel.overlaps(subject)), "{context}: {subject:?} under {panels:?}");
            assert!((subject.size() / whole).max_element() > 0.35, "{context}: {subject:?} is tiny");
        }
    }
}

#[test]
fn on_a_phone_every_pinned_widget_can_be_worked_and_is_large_enough_for_a_finger() {
    let sliders: String = (0..12).map(|k| format!("widget.s{k} = {{ kind = 'slider', anchor = 'left' }}\n")).collect();
    for size in ["390 844", "390 260", "844 390"] {
        let mut harness = Harness::new(scene(&format!("version = 2\nobject.a.shape = 'box'\n{sliders}")));
        play(&mut harness, &format!("size {size}"));
        for k in 0..12 {
            play(&mut harness, &format!("drag s{k} to 0.75; expect abs(s{k} - 0.75) < 0.01"));
            let widgets = harness.scene().data().describe_widgets();
            let rect = widgets.iter().find(|widget| widget.name == format!("s{k}")).unwrap().rect.unwrap();
            assert!(rect.size().min_element() >= 43.9, "s{k} at {size} is {rect:?}");
        }
    }
}

#[test]
fn a_version_1_file_keeps_its_vertical_field_at_any_shape() {
    let mut scene =
        scene("camera = { position = [0, 0, 1], fov = 90 }\nobject.a = { shape = 'box', size = [3, 0.5, 0.01] }");
    scene.set_view_size(200.0, 800.0);
    assert!(scene.data().view(Layer::World).project(Vec3::Y).unwrap().abs_diff_eq(Vec2::new(100.0, 0.0), 1e-3));
}
