use turnery_core::{
    camera::Projection,
    light::LightKind,
    material::{MapSlot, Shading},
    scene::Layer,
};

use super::*;

#[test]
fn tables_may_come_in_any_order() {
    let mut scene = scene(
        r#"
light.lamp = { kind = "spot", position = "hand.position + [0, lift, 0]", show_frustum = "lift > 3" }
object.hand = { parent = "arm", position = [1, 0, 0] }
object.arm = { rotation = [0, 0, "90 * time"], scale = 2 }
value.lift.formula = "2 * base"
value.base.formula = "1 + time"
"#,
    );
    scene.advance(1.0);
    let lamp = scene.data().graph.lights().next().unwrap().data();
    assert_near(lamp.position, [0.0, 6.0, 0.0]);
    assert!(lamp.show_frustum && lamp.kind == LightKind::Spot);
}

#[test]
fn copies_share_a_mesh_and_a_finish_and_follow_their_count() {
    let mut scene = scene(
        "value.n.start = 4\n[object.bead]\nshape = 'sphere'\ncount = 'n'\nposition = ['i / count', 0, 0]\nshininess = 9\nopacity = 'i / 9'",
    );
    assert_near(object(&scene, "bead[3]").position, [0.75, 0.0, 0.0]);
    set(&mut scene, "n", 10.0);
    let [first, last] = ["bead[0]", "bead[9]"].map(|name| object(&scene, name));
    assert!(first.mesh == last.mesh && first.mesh.is_some() && last.position.x == 0.9);
    assert!(std::sync::Arc::ptr_eq(first.material.data().params(), last.material.data().params()));
    assert_eq!([first, last].map(|bead| bead.material.data().opacity), [0.0, 1.0]);
    set(&mut scene, "n", -3.0);
    assert_eq!(scene.objects().count(), 1);
}

#[test]
fn what_has_not_changed_does_not_undo_a_drag_or_an_orbit() {
    let mut scene = scene(
        "camera.position = [0, 0, 5]\nvalue.speed.start = 0\nobject.a.position = [1, 2, 3]\n\
         object.b = { position = ['speed * time', 0, 0], rotation = [0, 'time', 0] }",
    );
    for name in ["a", "b"] {
        let id = scene.find(name).unwrap();
        scene[id].set_position([7.0; 3]);
    }
    scene.camera_mut().set_position([7.0; 3]);
    scene.advance(1.0);
    let kept = [object(&scene, "a").position, object(&scene, "b").position, scene.camera().data().position];
    assert_eq!(kept, [Vec3::splat(7.0); 3]);
}

#[test]
fn a_nan_keeps_the_last_good_value_and_warns_once() {
    let mut scene = scene("value.root.formula = 'sqrt(4 - time)'\nobject.ball.position = ['root', 'time', 0]");
    for seconds in [3.0, 2.0, 1.0] {
        scene.advance(seconds);
    }
    assert_near(object(&scene, "ball").position, [1.0, 6.0, 0.0]);
    let warnings = scene.take_warnings();
    assert!(
        warnings.len() == 1
            && warnings[0].contains("`root` is not a finite number")
            && warnings[0].contains("test.toml:1:22")
    );
}

#[test]
fn an_unplaced_camera_frames_the_scene_whatever_else_it_is_told() {
    for (camera, middle) in [
        ("", [10.0, 0.0, 0.0]),
        ("projection = 'orthographic'", [10.0, 0.0, 0.0]),
        ("look_at = [8, 1, 0]", [8.0, 1.0, 0.0]),
    ] {
        let mut scene =
            scene(&format!("object.block = {{ shape = 'box', position = [10, 0, 0] }}\n[camera]\n{camera}"));
        scene.set_view_size(300.0, 500.0);
        assert_near(scene.camera().data().look_at, middle);
        let view = scene.data().view(Layer::World);
        let reach = scene
            .data()
            .graph
            .content_bounds()
            .corners()
            .map(|corner| view.normalized(view.project(corner).unwrap()).abs().max_element());
        assert!((0.6..1.0).contains(&reach.into_iter().fold(0.0, f32::max)), "{camera}: {reach:?}");
    }
    let placed = scene("camera = { position = [0, 0, 9], projection = 'orthographic', height = 4 }");
    assert_eq!(placed.camera().data().projection, Projection::Orthographic { height: 4.0 });
    assert_eq!(placed.camera().data().position, Vec3::Z * 9.0);
}

#[test]
fn a_model_keeps_its_coordinates_or_is_normalized_and_takes_the_files_material() {
    let mut scene = scene(
        "value.fit.start = false\nobject.tag = { parent = 'wedge', shape = 'plane', visible = false }\n\
         object.wedge = { model = 'wedge.obj', normalize = 'fit', texture = 'red.png', roughness = 0.7 }",
    );
    assert_near(scene.data().graph.content_bounds().min, [1e6, 0.0, 0.0]);
    set(&mut scene, "fit", 1.0);
    assert_near(scene.data().graph.content_bounds().max, [0.5, 0.25, 0.0]);
    scene.data().graph.for_each_mesh(|placement, _| {
        let finish = placement.object.material().data().params();
        assert!(finish.shading == Shading::Pbr && finish.roughness == 0.7 && finish.map(MapSlot::Color).is_some());
    });
    assert_eq!(object(&scene, "tag").material, Default::default());
}

#[test]
fn widgets_hold_values_that_expressions_read() {
    let scene = scene(
        r#"
[widget]
box = { kind = "panel", anchor = "top_left" }
a = { kind = "slider", parent = "box", range = [-1, 3], step = 0.5, value = 1.4 }
b = { kind = "dial", range = [10, 20] }
c = { kind = "choice", options = ["x", "y", "z"], value = "z" }
d = { kind = "pad", range = [0, 8], size = 2 }
e = { kind = "toggle", value = true }
f = { kind = "button" }
g = { kind = "grip", hinge = [0, 0, 1], limits = [0, 90], value = 1 }
[object]
ball.position = ["a + b", "c + d.y", "e - f"]
knob = { parent = "g", position = [1, 0, 0] }
"#,
    );
    assert_near(object(&scene, "ball").position, [11.5, 6.0, 1.0]);
    assert!(number(&scene, "distance(knob.position, [0, 1, 0])") < 1e-6);
    assert_eq!(scene.data().graph.layer_of(scene.find("a").unwrap()), Layer::Screen);
    assert!(!is_animating(&scene));
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = "title = 'Größe'\n[value.'größe']\nstart = 2.0\n[object.'球']\ncount = 1.0\nposition = \"\"\"\n[größe,\n 1, 1.0]\"\"\"\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for source in [clean.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(), utf16] {
        let scene = load("test.toml", &source, &TestAssets).unwrap();
        assert!(scene.data().title == "Größe" && object(&scene, "球[0]").position == Vec3::new(2.0, 1.0, 1.0));
    }
}

#[test]
fn the_camera_can_ride_a_path_and_be_read() {
    let mut scene = scene(
        "object.sign.facing = 'camera.position'\npath.rail.keys = [[4, 0, 0], [0, 0, 4]]\n\
         camera = { follow = 'rail', along = 'time', look_at = [0, 1, 0] }",
    );
    scene.advance(0.5);
    assert_near(scene.camera().data().position, [2.0, 0.0, 2.0]);
    assert_near(object(&scene, "sign").rotation * Vec3::Z, [0.5f32.sqrt(), 0.0, 0.5f32.sqrt()]);
    assert_eq!(number(&scene, "camera.look_at.y"), 1.0);
}

#[test]
fn a_reload_keeps_what_was_moved_and_takes_the_new_start_of_what_was_not() {
    let text = |start| {
        format!(
            "value.a.start = {start}\nwidget.b = {{ kind = 'slider', value = {start} }}\nwidget.c = {{ kind = 'dial', value = 0.5 }}"
        )
    };
    let (mut old, mut new) = (scene(&text(0.5)), scene(&text(0.75)));
    set(&mut old, "c", 0.0);
    new.data_mut().carry_over(old.data());
    new.advance(0.0);
    assert_eq!(["a", "b", "c"].map(|name| number(&new, name)), [0.75, 0.75, 0.0]);
}
