//! Point lists, worked by mouse, by finger and by keyboard. The view has 200 pixels to a unit.

use super::*;
use crate::{
    input::TouchPhase,
    mesh::Mesh,
    scene::{Object, ObjectId},
    widget::{Adding, Anchor, PointList, Slider},
};

const ELL: [[f32; 3]; 3] = [[-1.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

fn ell() -> PointList {
    PointList::new("P", ELL)
}

fn rig_with(list: PointList) -> Rig {
    let mut scene = flat_scene();
    scene.add(list);
    Rig::new(scene)
}

fn at(x: f32, y: f32) -> Vec2 {
    Vec2::new(400.0 + 200.0 * x, 300.0 - 200.0 * y)
}

impl Rig {
    fn list(&self) -> &PointList {
        self.scene().point_lists().next().unwrap()
    }

    fn points(&self) -> Vec<[f32; 3]> {
        self.list().points().map(Into::into).collect()
    }

    fn click_at(&mut self, pixel: Vec2) -> &mut Self {
        self.press(pixel).release()
    }

    fn stroke_finger(&mut self, path: &[Vec2]) -> &mut Self {
        self.send(Input::Touch(1, TouchPhase::Start, path[0]));
        for &pixel in &path[1..] {
            self.send(Input::Touch(1, TouchPhase::Move, pixel));
        }
        self.send(Input::Touch(1, TouchPhase::End, path[path.len() - 1]))
    }

    fn with_control(&mut self, key: &str) -> &mut Self {
        self.send(Input::KeyDown("Control".into())).key(key).send(Input::KeyUp("Control".into()))
    }
}

#[test]
fn a_click_near_the_line_goes_between_its_neighbours_and_any_other_at_the_end() {
    for (place, index) in [([-0.5, 0.04], 1), ([0.05, 0.5], 2), ([-0.5, 0.1], 3), ([1.0, -1.0], 3), ([-1.1, 0.0], 3)] {
        let (mut rig, mut expected) = (rig_with(ell()), ELL.to_vec());
        expected.insert(index, [place[0], place[1], 0.0]);
        assert_eq!(rig.click_at(at(place[0], place[1])).points(), expected);
        assert_eq!(rig.list().selected(), Some(index));
        assert_eq!(rig.with_control("z").points(), ELL);
        assert_eq!(rig.with_control("y").points(), expected);
    }
}

#[test]
fn the_line_of_a_smooth_list_is_its_spline() {
    // Half way along a side of this square, a Catmull-Rom loop bulges by an eighth of the side.
    let square = || PointList::new("P", [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]]);
    for (list, index) in [(square().smooth(true), 2), (square(), 4)] {
        assert_eq!(rig_with(list).click_at(at(1.25, 0.0)).list().selected(), Some(index));
    }
}

#[test]
fn a_handle_is_dragged_through_geometry_with_no_jump_and_the_camera_keeps_still() {
    let mut rig = rig_with(ell());
    rig.stage.scene_mut().add(Mesh::cuboid([1.0; 3])).set_position([0.0, 0.0, 2.0]);
    let beside = Vec2::new(6.0, 6.0);
    rig.press(at(0.0, 0.0) + beside).go(at(0.2, 0.2)).go(at(0.5, -0.25) + beside).release();
    assert_eq!((rig.points()[1], rig.list().selected()), ([0.5, -0.25, 0.0], Some(1)));
    assert_eq!(rig.scene().camera().data().position, Vec3::Z * 5.0);
    assert!(rig.heard().contains("Edit"));
    assert_eq!(rig.press(at(0.5, -0.25)).go([5000.0, 350.0]).points()[1], [2.0, -0.25, 0.0]);
    assert_eq!(rig.key("Escape").release().points()[1], [0.5, -0.25, 0.0]);
    assert_eq!(rig.with_control("z").points(), ELL);
}

#[test]
fn a_drag_on_the_background_still_turns_the_view_and_a_widget_keeps_its_clicks() {
    let mut rig = rig_with(ell());
    rig.stage.scene_mut().add_widget(Slider::new(0..=1).name("s").anchor(Anchor::Bottom));
    rig.step(&[], 0.0).drag("s", Value::Number(0.5)).press(at(1.0, 1.0)).go(at(1.5, 1.0)).release();
    assert!(rig.points() == ELL && rig.number("s") == 0.5 && rig.scene().camera().position().x != 0.0);
}

#[test]
fn points_keep_to_their_plane_in_their_parents_space() {
    let mut scene = flat_scene();
    scene.camera_mut().set_position([0.0, 4.0, 6.0]).set_perspective(40.0);
    let parent = scene.add(Object::group()).set_position([1.0, 0.0, 0.0]).set_scaling([2.0; 3]).id();
    scene.add_child(parent, PointList::new("P", [[0.0, 0.25, 0.0]]).plane([0.0, 1.0, 0.0]));
    let mut rig = Rig::new(scene);
    let [added, first, moved] = [[-1.0, 0.5, 1.0], [1.0, 0.5, 0.0], [2.0, 0.5, -1.0]].map(|at| rig.pixel(at.into()));
    let points = rig.click_at(added).press(first).go(moved).release().points();
    for (found, expected) in points.into_iter().zip([[0.5, 0.25, -0.5], [-1.0, 0.25, 0.5]]) {
        assert!(found[1] == 0.25 && Vec3::from(found).abs_diff_eq(expected.into(), 0.002), "{found:?}");
    }
}

#[test]
fn a_finger_reaches_further_and_deletes_by_the_button_beside_a_tapped_point() {
    let (beside, cross) = (at(0.0, 1.0) + Vec2::X * 20.0, at(0.0, 1.0) + Vec2::new(35.0, -35.0));
    assert_eq!(rig_with(ell()).click_at(beside).points().len(), 4);
    assert_eq!(rig_with(ell()).stroke_finger(&[cross]).points().len(), 4);
    let mut rig = rig_with(ell());
    assert_eq!(rig.stroke_finger(&[beside]).list().selected(), Some(2));
    assert_eq!(rig.stroke_finger(&[cross + Vec2::X * 20.0]).points(), ELL[..2]);
    assert_eq!(rig.stroke_finger(&[at(0.0, 0.0), at(1.0, 0.0)]).points(), [ELL[0], [1.0, 0.0, 0.0]]);
}

#[test]
fn a_drawing_is_one_step_which_extends_the_list_or_replaces_it() {
    let arc: Vec<_> =
        (0..=150).map(|step| Vec2::from_angle(-step as f32 / 50.0)).map(|on| at(on.x, on.y - 0.3)).collect();
    for (adding, kept) in [(Adding::Draw, 3), (Adding::Redraw, 0)] {
        let mut rig = rig_with(ell().adding(adding));
        let points = rig.stroke_finger(&arc).points();
        assert!(
            points[..kept] == ELL[..kept]
                && points[kept] == [1.0, -0.3, 0.0]
                && (8..14).contains(&(points.len() - kept))
        );
        assert!(points[kept..].iter().all(|[x, y, _]| (x.hypot(y + 0.3) - 1.0).abs() < 0.002), "{points:?}");
        assert_eq!(rig.scene().camera().data().position, Vec3::Z * 5.0);
        assert_eq!(rig.with_control("z").points(), ELL);
        assert_eq!(rig.click_at(at(1.0, 1.0)).points()[3], [1.0, 1.0, 0.0]);
    }
    assert_eq!(rig_with(ell().adding(Adding::Draw).limits(0..=5)).stroke_finger(&arc).points().len(), 5);
}

#[test]
fn the_limits_hold() {
    for list in [ell().limits(3..=3), ell().adding(Adding::None).limits(3..=9)] {
        let mut rig = rig_with(list);
        assert_eq!(rig.click_at(at(0.0, 0.0)).key("Delete").key("Enter").list().selected(), Some(1));
        assert!(rig.click_at(at(1.0, 1.0)).points() == ELL && rig.list().selected().is_none());
    }
}

#[test]
fn the_keyboard_selects_moves_adds_and_deletes() {
    let mut rig = rig_with(ell());
    rig.key("Tab").key("Home").key("PageDown").key("ArrowRight").key("ArrowRight").key("ArrowDown");
    assert_eq!(rig.points()[1], [0.04, -0.02, 0.0]);
    assert_eq!(rig.with_control("z").points(), ELL);
    assert_eq!(rig.key("Enter").points(), [ELL[0], ELL[1], [0.0, 0.5, 0.0], ELL[2]]);
    assert_eq!(rig.key("End").key("Enter").points()[4], [0.0, 1.3, 0.0]);
    assert_eq!(rig.key("Delete").key("PageUp").key("PageUp").key("Backspace").points(), ELL);
    assert_eq!(rig.key("Home").key("Escape").list().selected(), None);
    assert_eq!(rig_with(PointList::new("P", ELL[..0].to_vec())).key("Tab").key("Enter").points(), [[0.0; 3]]);
}

#[test]
fn each_point_keeps_its_own_value_of_a_widget_through_edits_and_undo() {
    let mut rig = rig_with(ell());
    let hue = rig.stage.scene_mut().add_widget(Slider::new(0..=9).step(1).name("hue").anchor(Anchor::Bottom)).id();
    let data = rig.stage.scene_mut().data_mut();
    data.controls.points[0].keep("hue", hue.value, &data.values, &[1.0, 2.0]);
    let hues = |rig: &mut Rig| rig.scene().data().controls.points[0].contents.columns[0].to_vec();
    assert_eq!(rig.click_at(at(0.0, 0.0)).number("hue"), 2.0);
    assert_eq!(hues(rig.drag("hue", Value::Number(7.0))), [1.0, 7.0, 0.0]);
    assert_eq!(hues(rig.click_at(at(-0.5, 0.0))), [1.0, 7.0, 7.0, 0.0]);
    assert_eq!(hues(rig.click_at(at(-1.0, 0.0)).key("Delete")), [7.0, 7.0, 0.0]);
    assert_eq!(hues(rig.with_control("z").with_control("z").click_at(at(0.0, 1.0)).with_control("z")), [1.0, 2.0, 0.0]);
    assert_eq!((rig.number("hue"), rig.list().selected()), (2.0, Some(1)));
}

#[test]
fn an_unplaced_camera_frames_the_points_and_a_hidden_list_has_no_handles() {
    let mut scene = Scene::new();
    scene.add(Mesh::sphere(0.1));
    let list: ObjectId = scene.add(PointList::new("P", [[-9.0, 4.0, 0.0], [7.0, -3.0, 0.0]])).id();
    let mut rig = Rig::new(scene);
    let pixels: Vec<_> = rig.points().into_iter().map(|point| rig.pixel(point.into())).collect();
    assert!(pixels.iter().all(|pixel| pixel.cmpgt(Vec2::ZERO).all() && pixel.cmplt(Vec2::new(1280.0, 720.0)).all()));
    let meshes = |rig: &mut Rig| rig.scene().objects().filter_map(Object::mesh).count();
    assert_eq!(meshes(&mut rig), 3);
    rig.stage.scene_mut()[list].set_visible(false);
    assert_eq!((meshes(rig.click_at(pixels[0])), rig.list().selected()), (1, None));
}
