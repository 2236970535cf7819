//! Drafts, and their refinement.

use std::sync::Arc;

use glam::UVec2;
use turnery_core::{
    color::Color,
    draw::{Composer, DrawList},
    facade::Facade,
    light::Light,
    material::Material,
    mesh::Mesh,
    scene::{ObjectId, Scene},
    text::Label,
    widget::{Anchor, Slider, WidgetId},
};
use turnery_trace::{LivePicture, render};

use crate::{add_matte, seen_from_above};

const WIDTH: usize = 900;
const HEIGHT: usize = 610;

/// Makes one list after another, as a window does.
fn lists() -> impl FnMut(&mut Scene) -> Arc<DrawList> {
    let mut composer = Composer::default();
    move |scene| {
        scene.advance(0.0);
        Arc::new(composer.compose(scene.data(), UVec2::new(WIDTH as u32, HEIGHT as u32)))
    }
}

/// A white label that faces up.
fn add_label(scene: &mut Scene, text: &str, position: [f32; 3]) -> ObjectId {
    let label = Label::new(text).height(0.3).color(Color::WHITE);
    scene.add(label).set_position(position).set_rotation([-90.0, 0.0, 0.0]).id()
}

fn count_bright(pixels: &[[u8; 4]]) -> usize {
    pixels.iter().filter(|pixel| pixel[0] > 128).count()
}

fn draft(picture: &mut LivePicture, list: &Arc<DrawList>) {
    picture.begin(list);
    picture.draft_scenery(4.0);
    picture.draft_controls();
}

fn draft_of(list: &Arc<DrawList>) -> LivePicture {
    let mut picture = LivePicture::default();
    draft(&mut picture, list);
    picture
}

/// How many pixels are more than `levels` from those of the finished picture.
fn count_off(picture: &LivePicture, list: &DrawList, levels: u8) -> usize {
    let is_off = |(a, b): &(&[u8; 4], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > levels);
    picture.pixels().iter().zip(render(list).chunks(4)).filter(is_off).count()
}

/// A ring with a shadow and a grid, and a slider in a corner.
fn ring_and_slider() -> (Scene, WidgetId<f32>) {
    let mut scene = Scene::new();
    scene.set_floor(true).set_grid(true).add(Mesh::torus(1.0, 0.3)).set_rotation([50.0, 0.0, 0.0]);
    let slider = scene.add_widget(Slider::new(0.0..=1.0).label("Size").anchor(Anchor::TopLeft)).id();
    scene.set_view_size(WIDTH as f32, HEIGHT as f32);
    (scene, slider)
}

#[test]
fn a_draft_is_close_and_refines_a_tile_at_a_time_into_the_bytes_of_a_render() {
    let list = lists()(&mut ring_and_slider().0);
    let mut picture = draft_of(&list);
    assert!((1..WIDTH * HEIGHT / 25).contains(&count_off(&picture, &list, 24)));
    let mut steps = 0;
    while !picture.is_finished() {
        picture.refine(|| false);
        steps += 1;
    }
    assert_eq!(steps, WIDTH.div_ceil(32) * HEIGHT.div_ceil(32));
    assert_eq!(count_off(&picture, &list, 0), 0);
}

#[test]
fn text_and_controls_are_sharp_in_a_draft_and_scenery_is_not() {
    let (mut scene, mut list_of) = (seen_from_above(), lists());
    scene.set_view_size(WIDTH as f32, HEIGHT as f32);
    scene.add_light(Light::directional([0.0, 1.0, 0.0])).set_shadows(false);
    add_label(&mut scene, "Quartz glyph", [0.0, 0.0, -1.0]);
    scene.add_widget(Slider::new(0.0..=1.0).label("In the world")).set_rotation([-90.0, 0.0, 10.0]);
    scene.add_widget(Slider::new(0.0..=1.0).label("Pinned").anchor(Anchor::BottomLeft));
    let list = list_of(&mut scene);
    assert!(count_bright(render(&list).as_chunks().0) > 2000);
    assert_eq!(count_off(&draft_of(&list), &list, 24), 0);

    add_matte(&mut scene, Mesh::sphere(0.4), [2.0, 0.0, 1.0]);
    let list = list_of(&mut scene);
    assert!(count_off(&draft_of(&list), &list, 24) > 300);
}

#[test]
fn scenery_hides_text_in_a_draft() {
    let (mut scene, mut list_of) = (seen_from_above(), lists());
    scene.set_view_size(WIDTH as f32, HEIGHT as f32);
    add_label(&mut scene, "Hidden", [0.0; 3]);
    assert!(count_bright(draft_of(&list_of(&mut scene)).pixels()) > 500);
    scene.add(Mesh::plane([9.0; 2])).set_position([0.0, 3.0, 0.0]).set_material(Material::unlit(Color::BLACK));
    assert_eq!(count_bright(draft_of(&list_of(&mut scene)).pixels()), 0);
}

#[test]
fn a_moved_knob_is_touched_up_and_a_moved_camera_is_not() {
    let (mut scene, slider) = ring_and_slider();
    let mut list_of = lists();
    let mut picture = LivePicture::default();
    picture.begin(&list_of(&mut scene));
    picture.refine(|| true);

    scene.set_value(slider, 0.8);
    let list = list_of(&mut scene);
    assert!(count_off(&picture, &list, 24) > 100);
    assert!(picture.touch_up(&list));
    assert_eq!(count_off(&picture, &list, 8), 0);
    picture.refine(|| true);
    assert_eq!(count_off(&picture, &list, 0), 0);

    scene.camera_mut().set_position([3.0, 4.0, 5.0]);
    assert!(!picture.touch_up(&list_of(&mut scene)));
}

#[test]
fn refinement_reaches_all_the_scenery_while_a_label_keeps_changing() {
    let (mut scene, _) = ring_and_slider();
    let mut list_of = lists();
    let label = add_label(&mut scene, "0", [0.0; 3]);
    let mut picture = draft_of(&list_of(&mut scene));
    for step in 0..8 {
        scene[label].set_color(Color::hsv(40.0 * step as f32, 1.0, 0.5));
        assert!(picture.touch_up(&list_of(&mut scene)));
        for _ in 0..80 {
            picture.refine(|| false);
        }
    }
    assert_eq!(count_off(&picture, &list_of(&mut scene), 0), 0);
}

#[test]
fn what_a_draft_keeps_of_the_last_one_is_never_stale() {
    let (mut scene, slider) = ring_and_slider();
    let mut list_of = lists();
    add_label(&mut scene, "Ring", [0.0; 3]);
    let mut picture = draft_of(&list_of(&mut scene));
    let changes: [&dyn Fn(&mut Scene); 3] = [
        &|scene| scene.set_value(slider, 0.8),
        &|scene| _ = scene.camera_mut().set_position([3.0, 4.0, 5.0]),
        &|scene| _ = scene.add(Mesh::sphere(0.5)),
    ];
    for change in changes {
        change(&mut scene);
        let list = list_of(&mut scene);
        draft(&mut picture, &list);
        assert!(picture.pixels() == draft_of(&list).pixels());
    }
}
