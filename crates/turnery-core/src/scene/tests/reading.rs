//! Whatever can be set can be read back. No two settings get the same value, so a getter cannot pass for another.

use crate::{
    camera::Control,
    color::Color,
    curve::{Knots, Spline},
    environment::Environment,
    light::{Light, LightKind},
    material::{MapSlot, Mapping, Material, MaterialKind},
    math::Vector,
    mesh::Mesh,
    motion::{Interpolation, Playback, Track},
    scene::{Background, Object, PickProxy, Scene, ToneMap, Value},
    text::{Align, Label},
    texture::Texture,
    widget::*,
};

const RED: Color = Color::linear(1.0, 0.0, 0.0);
const BLUE: Color = Color::linear(0.0, 0.0, 1.0);

#[test]
fn materials() {
    let [image, bumps] = [1, 2].map(|byte| Texture::from_rgba(2, 1, &[byte, 0, 0, 255, 0, 0, 0, 255]).unwrap());
    assert_eq!((bumps.width(), bumps.height(), bumps.rgba()), (2, 1, &[2, 0, 0, 255, 0, 0, 0, 255][..]));
    let it = Material::pbr(RED).opacity(0.1).specular(0.2).shininess(3.0).metallic(0.4).roughness(0.5).emissive(BLUE);
    let it = it.texture(image.clone()).map(MapSlot::Normal, bumps.clone()).repeat([6.0, -7.0]).mapping(Mapping::View);
    let it = it.alpha_cutoff(0.8).two_sided(false).line_width(9.0).point_size(10.0);
    assert_eq!((it.kind(), it.color(), it.get_emissive()), (MaterialKind::Pbr, RED, BLUE));
    assert_eq!([it.get_opacity(), it.get_specular(), it.get_shininess()], [0.1, 0.2, 3.0]);
    assert_eq!(
        [it.get_metallic(), it.get_roughness(), it.get_line_width(), it.get_point_size()],
        [0.4, 0.5, 9.0, 10.0]
    );
    assert_eq!(
        [it.get_texture(), it.get_map(MapSlot::Normal), it.get_map(MapSlot::Emissive)],
        [Some(&image), Some(&bumps), None]
    );
    assert_eq!((it.get_repeat(), it.get_mapping()), ([6.0, -7.0], Mapping::View));
    assert_eq!((it.get_alpha_cutoff(), it.get_two_sided()), (Some(0.8), false));
    let plain = Material::unlit(RED);
    assert_eq!((plain.kind(), plain.get_alpha_cutoff(), plain.get_repeat()), (MaterialKind::Unlit, None, [1.0; 2]));
    assert_eq!((Material::default().kind(), plain.get_two_sided()), (MaterialKind::Phong, true));
}

#[test]
fn lights() {
    let mut scene = Scene::new();
    let arm = scene.add(Object::group()).id();
    let it = scene.add_light(Light::spot([1.0, 2.0, 3.0])).set_name("key").look_at(Vector::Y).set_parent(Some(arm));
    it.set_color(RED).set_intensity(4.0).set_angle(5.0).set_softness(0.6).set_bias(Some(0.7)).set_fov(Some(8.0));
    it.set_resolution(Some(9)).set_depth_range(Some(10.0), None);
    assert_eq!((it.name(), it.kind(), it.parent(), it.color()), ("key", LightKind::Spot, Some(arm), RED));
    assert_eq!((it.position(), it.target()), (Vector::new(1.0, 2.0, 3.0), Vector::Y));
    assert_eq!([it.intensity(), it.angle(), it.softness()], [4.0, 5.0, 0.6]);
    assert_eq!(
        (it.bias(), it.fov(), it.resolution(), it.depth_range()),
        (Some(0.7), Some(8.0), Some(9), (Some(10.0), None))
    );
    for on in 0..5 {
        let flags @ [falloff, shadows, axes, frustum, depth] = std::array::from_fn(|index| index == on);
        it.set_falloff(falloff).set_shadows(shadows).show_axes(axes).show_frustum(frustum).show_depth(depth);
        assert_eq!([it.falloff(), it.shadows(), it.get_show_axes(), it.get_show_frustum(), it.get_show_depth()], flags);
    }
}

#[test]
fn cameras() {
    let mut scene = Scene::new();
    assert!(scene.camera().is_framing());
    let it = scene.camera_mut().set_position([5.0, 1.0, 0.0]).look_at(Vector::Y).set_perspective(20.0);
    it.set_depth_range(None, Some(30.0)).set_control(Control::Orbit).set_fit(3.0).set_gain(4.0);
    assert_eq!((it.is_framing(), it.perspective(), it.orthographic()), (false, Some(20.0), None));
    assert_eq!((it.depth_range(), it.control(), it.fit(), it.gain()), ((None, Some(30.0)), Control::Orbit, 3.0, 4.0));
    assert_eq!((it.set_orthographic(6.0).orthographic(), it.perspective()), (Some(6.0), None));
    // Seen from +X, the world's -Z is to the right.
    assert!((it.rotation() * Vector::X + Vector::Z).length() < 1e-6);
    assert!((it.matrix().inverse().unwrap().point([0.0, 3.0, -1.0]) - Vector::new(1.0, 2.0, -5.0)).length() < 1e-5);
}

#[test]
fn objects_and_the_look() {
    let mut scene = Scene::new();
    let proxy = PickProxy::sphere([0.0; 3], 2.0);
    let it = scene.add(Object::group()).set_pick_proxy(proxy.clone());
    assert_eq!(it.pick_proxy(), Some(&proxy));
    for on in 0..3 {
        let flags @ [casts, receives, pickable] = std::array::from_fn(|index| index == on);
        it.set_casts_shadow(casts).set_receives_shadow(receives).set_pickable(pickable);
        assert_eq!([it.casts_shadow(), it.receives_shadow(), it.is_pickable()], flags);
    }
    assert_eq!((scene.title(), scene.ambient(), scene.environment()), ("", None, None));
    let sky = Environment::from_pixels(1, 1, &[[1.0; 3]]).unwrap();
    scene
        .set_title("Vase")
        .set_background(RED)
        .set_ambient(0.3)
        .set_tone_map(ToneMap::None)
        .set_environment(sky.clone());
    scene.set_view_size(30.0, 20.0);
    scene.inspection_mut().wireframe = true;
    assert_eq!((scene.title(), scene.background(), scene.ambient()), ("Vase", Background::Color(RED), Some(0.3)));
    assert_eq!((scene.tone_map(), scene.environment(), scene.view_size()), (ToneMap::None, Some(&sky), [30.0, 20.0]));
    assert!(scene.inspection().wireframe);
    for on in 0..4 {
        let flags @ [floor, grid, tools, undo] = std::array::from_fn(|index| index == on);
        scene.set_floor(floor).set_grid(grid).set_viewer_tools(tools).set_undo_keys(undo);
        assert_eq!([scene.floor(), scene.grid(), scene.viewer_tools(), scene.undo_keys()], flags);
    }
}

#[test]
fn meshes_labels_splines_and_tracks() {
    let (ends, uvs) = ([[0.0; 3], [1.0; 3]], [[0.1, 0.2], [0.3, 0.4]]);
    let line = Mesh::polyline(ends).unwrap();
    assert!(line.normals().is_empty() && line.uvs().is_empty() && line.colors().len() == 0);
    let line =
        line.with_normals([[0.0, 2.0, 0.0]; 2]).unwrap().with_uvs(uvs).unwrap().with_colors([RED, BLUE]).unwrap();
    assert_eq!((line.normals(), line.uvs(), line.get_lines()), (&[[0.0, 1.0, 0.0]; 2][..], &uvs[..], &[[0, 1]][..]));
    assert_eq!(line.colors().collect::<Vec<_>>(), [RED, BLUE]);
    assert_eq!(Mesh::points(ends).unwrap().get_points(), [0, 1]);

    let it = Label::new("Hi").height(2.0).color(RED).align(Align::Right).fixed_pitch(true).wrap(3.0);
    assert_eq!((it.text(), it.get_height(), it.get_color(), it.get_align()), ("Hi", 2.0, RED, Align::Right));
    assert_eq!((it.get_fixed_pitch(), it.get_wrap(), Label::new("").get_wrap()), (true, Some(3.0), None));

    let keys = [Vector::X, Vector::Y, Vector::Z];
    let it = Spline::new(keys).closed(true).knots(Knots::Chordal);
    assert_eq!((it.keys().collect(), it.get_closed(), it.get_knots()), (keys.to_vec(), true, Knots::Chordal));
    assert!(!it.get_constant_speed() && it.constant_speed(true).get_constant_speed());

    let it = Track::new([(2.0, 5.0), (1.0, 4.0)]).unwrap().interpolation(Interpolation::Step).playback(Playback::Loop);
    assert_eq!(it.keys(), [(1.0, 4.0), (2.0, 5.0)]);
    assert_eq!((it.get_interpolation(), it.get_playback()), (Interpolation::Step, Playback::Loop));
}

#[test]
fn widgets() {
    let mut scene = Scene::new();
    let slider = Slider::new(9.0..=1.0).label("Top speed").step(2).value(5).length(0.7).color(RED).style(Style::Square);
    let speed = scene.add_widget(slider.anchor(Anchor::Left)).id();
    scene.set_value(speed, 3.0);
    let it = scene.widget(speed.object()).unwrap();
    assert_eq!((it.object(), it.name(), it.label()), (speed.object(), "top_speed", "Top speed"));
    assert_eq!((it.value(), it.start()), (Value::Number(3.0), Value::Number(5.0)));
    assert_eq!((it.range().map(|range| range.into_inner()), it.step()), (Some((9.0, 1.0)), Some(2.0)));
    assert_eq!((it.color(), it.style(), it.anchor()), (RED, Style::Square, Some(Anchor::Left)));

    let button = scene.add_widget(Button::new("Go")).id().object();
    scene.add_widget(Toggle::new("Lamp"));
    scene.add_widget(Dial::new(0..=1).radius(0.3).sweep(90.0));
    scene.add_widget(Choice::new(["A", "B"]));
    scene.add_widget(Pad::new(0..=1).size([1.0, 2.0]));
    scene.add_widget(Grip::new(0..=40, Constraint::hinge(Vector::Y)));
    let kinds = [
        WidgetKind::Slider { length: 0.7 },
        WidgetKind::Button,
        WidgetKind::Toggle,
        WidgetKind::Dial { radius: 0.3, sweep: 90.0 },
        WidgetKind::Choice { options: vec!["A".into(), "B".into()] },
        WidgetKind::Pad { size: [1.0, 2.0] },
        WidgetKind::Grip(Constraint::hinge(Vector::Y).limits(0.0..=40.0)),
    ];
    assert_eq!(scene.widgets().map(|widget| widget.kind()).collect::<Vec<_>>(), kinds);
    assert_eq!(scene.widget(button).unwrap().range(), None);
    scene.remove(button);
    assert!(scene.widget(button).is_none() && scene.widgets().count() == 6);
}

#[test]
fn panels_constraints_and_gizmos() {
    let mut scene = Scene::new();
    let desk = scene.add(Panel::row().label("Motor").style(Style::Square).anchor(Anchor::Top)).id();
    let it = scene.panel(desk).unwrap();
    assert_eq!(
        (it.is_row(), it.get_label(), it.get_style(), it.get_anchor()),
        (true, "Motor", Style::Square, Some(Anchor::Top))
    );

    let ball = scene.add(Object::group()).id();
    scene.set_draggable(ball, Constraint::axis([0.0, 3.0, 0.0]).limits(1.0..=2.0).snap(0.5));
    scene.set_gizmo(ball, Gizmo::rotate().snap(15.0));
    let (rail, gizmo) = (scene.draggable(ball).unwrap(), scene.gizmo(ball).unwrap());
    assert_eq!((rail.get_limits(), rail.get_snap()), (Some(1.0..=2.0), Some(0.5)));
    assert_eq!((gizmo.kind(), gizmo.get_snap(), scene.panel(ball).is_none()), (GizmoKind::Rotate, 15.0, true));
    let directions = |it: Constraint| [it.get_axis(), it.get_plane(), it.get_hinge()];
    assert_eq!(directions(rail), [Some(Vector::Y), None, None]);
    assert_eq!(directions(Constraint::plane(Vector::X)), [None, Some(Vector::X), None]);
    assert_eq!(directions(Constraint::hinge(Vector::Z)), [None, None, Some(Vector::Z)]);
    assert_eq!(directions(Constraint::view_plane()), [None; 3]);
}
