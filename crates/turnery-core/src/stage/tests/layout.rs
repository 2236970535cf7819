use super::*;
use crate::{
    math::Rect,
    widget::{Anchor, Button, Choice, Dial, Pad, Panel, Slider, Toggle},
};

fn assert_apart_and_in_view(scene: &Scene) {
    let rects: Vec<_> = scene.data().describe_widgets().into_iter().map(|it| (it.name, it.rect.unwrap())).collect();
    let size = scene.data().session.view_size;
    for (index, (name, Rect { min, max })) in rects.iter().enumerate() {
        assert!(min.cmpge(Vec2::ZERO).all() && max.cmple(size).all(), "{name} at {min}..{max} in {size}");
        for (other, Rect { min: other_min, max: other_max }) in &rects[..index] {
            assert!((max.min(*other_max) - min.max(*other_min)).min_element() < 0.01, "{name} and {other} in {size}");
        }
    }
}

#[test]
fn pinned_widgets_stay_apart_in_view_and_workable_at_any_size() {
    let mut scene = Scene::new();
    for index in 0..4 {
        scene.add_widget(Slider::new(0..=1).name(format!("s{index}")).anchor(Anchor::Bottom));
    }
    scene.add_widget(Dial::new(0..=1).name("dial").anchor(Anchor::TopLeft));
    scene.add_widget(Toggle::new("A very long label indeed").anchor(Anchor::TopLeft));
    scene.add_widget(Pad::new(0..=1).name("pad").anchor(Anchor::Right));
    let mut rig = Rig::new(scene);
    for (goal, [width, height]) in
        [(0.1, [1280.0, 720.0]), (0.5, [360.0, 740.0]), (0.7, [700.0, 220.0]), (0.9, [200.0; 2])]
    {
        rig.stage.scene_mut().set_view_size(width, height);
        assert_apart_and_in_view(rig.scene());
        assert_eq!(rig.drag("s3", Value::Number(goal)).number("s3"), goal);
    }
    assert_eq!(rig.scene().bounds(), None);
}

#[test]
fn nested_panels_place_widgets_in_order_and_close_up_when_one_is_hidden() {
    let mut scene = flat_scene();
    let column = scene.add(Panel::column().label("Desk")).id();
    let slider = scene.add_widget(Slider::new(0..=1).name("slider")).set_parent(column).id().object();
    let row = scene.add_child(column, Panel::row()).id();
    let [left, right] =
        ["Left", "Right"].map(|label| scene.add_widget(Button::new(label)).set_parent(row).id().object());
    let choice = scene.add_widget(Choice::new(["One", "Two"]).name("choice")).set_parent(column).id().object();
    scene.advance(0.0);
    assert_apart_and_in_view(&scene);
    let [slider, a, b, choice] = [slider, left, right, choice].map(|id| scene.world_matrix(id).point([0.0; 3]));
    assert!(slider.y > a.y && a.y == b.y && b.y > choice.y && a.x < 0.0 && a.x == -b.x);
    scene[right].set_visible(false);
    scene.advance(0.0);
    assert_eq!(scene.world_matrix(left).point([0.0; 3]).x, 0.0);
}

#[test]
fn free_standing_widgets_fit_on_a_grid_of_0_6_by_0_4() {
    let mut scene = flat_scene();
    for (name, y) in [("upper", 0.5), ("lower", 0.1)] {
        scene.add_widget(Slider::new(0..=1).name(name)).set_position([0.0, y, 0.0]);
    }
    scene.add_widget(Dial::new(0.0..=0.4).name("bulge")).set_position([-0.6, -0.5, 0.0]);
    scene.add_widget(Button::new("Hold to spin")).set_position([0.0, -0.5, 0.0]);
    scene.add_widget(Toggle::new("Light")).set_position([0.6, -0.5, 0.0]);
    scene.advance(0.0);
    assert_apart_and_in_view(&scene);
}
