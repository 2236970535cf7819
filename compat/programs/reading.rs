//! Reading back what was set, matrices, handles from another scene, gizmo events, modifier keys and undo.

use turnery::{
    Anchor, Color, Constraint, Control, Event, Gizmo, GizmoKind, Harness, Label, Light, LightKind, MapSlot, Mapping,
    Material, MaterialKind, Matrix, Mesh, Modifiers, Object, Panel, PointerButton, Result, Rotation, Scene, Slider,
    Spline, Style, Texture, Track, Value, Vector, WidgetInfo, WidgetKind,
};

fn is_near(found: Vector, expected: [f32; 3]) -> bool {
    (found - expected.into()).length() < 1e-4
}

#[test]
fn settings_read_back() -> Result<()> {
    let image = Texture::from_rgba(1, 1, &[1, 2, 3, 255])?;
    assert_eq!((image.width(), image.height(), image.rgba()), (1, 1, &[1, 2, 3, 255][..]));
    let gold = Material::pbr(Color::WHITE).metallic(1.0).roughness(0.3).texture(image.clone()).repeat([2.0, 3.0]);
    assert_eq!((gold.kind(), gold.color(), gold.get_emissive()), (MaterialKind::Pbr, Color::WHITE, Color::BLACK));
    assert_eq!([gold.get_metallic(), gold.get_roughness(), gold.get_opacity()], [1.0, 0.3, 1.0]);
    assert_eq!((gold.get_texture(), gold.get_map(MapSlot::Normal)), (Some(&image), None));
    assert_eq!((gold.get_repeat(), gold.get_mapping(), gold.get_alpha_cutoff()), ([2.0, 3.0], Mapping::Uv, None));

    let mut scene = Scene::new();
    scene.set_title("Gold").set_floor(true).set_ambient(0.5);
    assert_eq!((scene.title(), scene.floor(), scene.grid(), scene.ambient()), ("Gold", true, false, Some(0.5)));
    let lamp = scene.add_light(Light::spot([0.0, 4.0, 0.0])).set_name("lamp").set_angle(30.0).id();
    let lamp = scene.light(lamp).unwrap();
    assert_eq!((lamp.name(), lamp.kind(), lamp.angle(), lamp.target()), ("lamp", LightKind::Spot, 30.0, Vector::ZERO));
    let camera = scene.camera_mut().set_position([0.0, 0.0, 5.0]).set_perspective(40.0);
    assert_eq!((camera.perspective(), camera.orthographic(), camera.control()), (Some(40.0), None, Control::Arcball));
    assert!(is_near(camera.matrix().point([0.0, 0.0, -5.0]), [0.0; 3]));

    let line = Mesh::polyline([Vector::X, Vector::Y])?.with_uvs([[0.5; 2]; 2])?.with_colors([Color::BLACK; 2])?;
    assert_eq!((line.uvs().len(), line.normals().len(), line.get_lines()), (2, 0, &[[0, 1]][..]));
    assert_eq!(line.colors().next(), Some(Color::BLACK));
    assert_eq!(Label::new("Au").height(2.0).get_height(), 2.0);
    assert_eq!(Spline::new([Vector::X, Vector::Y]).keys().last(), Some(Vector::Y));
    assert_eq!(Track::new([(1.0, 2.0)])?.keys(), [(1.0, 2.0)]);

    let desk = scene.add(Panel::row().label("Desk").anchor(Anchor::Top)).id();
    let carat =
        scene.add_widget(Slider::new(9..=24).label("Carat").step(1).value(18).length(2.0)).set_parent(desk).id();
    let info: WidgetInfo = scene.widget(carat.object()).unwrap();
    assert!(matches!(info.kind(), WidgetKind::Slider { length: 2.0 }));
    assert_eq!((info.name(), info.label(), info.range(), info.step()), ("carat", "Carat", Some(9.0..=24.0), Some(1.0)));
    assert_eq!((info.value(), info.start(), info.style()), (Value::Number(18.0), Value::Number(18.0), Style::Round));
    assert_eq!((scene.widgets().count(), scene.panel(desk).map(Panel::get_label)), (1, Some("Desk")));
    Ok(())
}

#[test]
fn rotations_and_matrices() {
    let turn = Rotation::from_quaternion([0.0, 0.0, 1.0, 1.0]);
    assert!(is_near(turn.angles().into(), [0.0, 0.0, 90.0]) && is_near(turn.get_about().0, [0.0, 0.0, 1.0]));
    assert_eq!(Rotation::IDENTITY.quaternion(), [0.0, 0.0, 0.0, 1.0]);
    let matrix = Matrix::translation(Vector::X) * Matrix::rotation(turn) * Matrix::scaling([2.0; 3]);
    assert!((matrix.determinant() - 8.0).abs() < 1e-4 && Matrix::from_columns(matrix.columns()) == Some(matrix));
    let mut object = Object::group();
    object.set_matrix(matrix * Matrix::IDENTITY);
    assert!(is_near(object.scaling(), [2.0; 3]) && is_near(object.matrix().point(Vector::X), [1.0, 2.0, 0.0]));
}

#[test]
fn handles_stay_with_their_scene_and_their_place() {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    let [size, other_size] = [&mut scene, &mut other].map(|scene| scene.add_widget(Slider::new(0..=1)).id());
    assert_eq!((scene.try_value(size), scene.try_value(other_size)), (Some(0.0), None));
    assert!(scene.get(other_size.object()).is_none());
    let ball = scene.add_child(size.object(), Mesh::sphere(1.0)).id();
    scene[ball] = Object::group();
    assert_eq!((scene[ball].id(), scene[ball].parent(), scene[ball].mesh()), (ball, Some(size.object()), None));
}

#[test]
fn a_gizmo_is_heard_and_undone() {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 0.0, 5.0]).set_orthographic(3.0);
    scene.set_view_size(800.0, 600.0);
    let ball = scene.add(Mesh::sphere(0.25)).id();
    scene.set_gizmo(ball, Gizmo::translate().snap(0.5));
    scene.set_draggable(ball, Constraint::axis(Vector::Y));
    assert_eq!(scene.gizmo(ball).map(|gizmo| gizmo.kind()), Some(GizmoKind::Translate));
    assert_eq!((scene.draggable(ball).and_then(|rail| rail.get_axis()), scene.undo_keys()), (Some(Vector::Y), true));

    let mut heard = Vec::new();
    let mut harness = Harness::with_update(scene, |scene, frame| {
        let modifiers: Modifiers = frame.modifiers();
        heard.extend(frame.events().iter().filter_map(|event| match event {
            Event::GizmoStart(_) => Some("start".to_owned()),
            Event::Transform(object) => Some(scene[*object].position().x.to_string()),
            Event::GizmoEnd(_) => Some("end".to_owned()),
            Event::KeyDown(key) if key == "s" && modifiers.is_command() && modifiers.control => Some("save".to_owned()),
            _ => None,
        }));
    });
    harness.move_to(460.0, 300.0).press(PointerButton::Left).move_to(560.0, 300.0).release();
    harness.key_down("Control").key("z").key("s").key_down("Shift").key("Z");
    drop(harness);
    assert_eq!(heard, ["start", "0.5", "end", "0", "save", "0.5"]);
}
