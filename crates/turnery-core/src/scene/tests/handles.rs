//! Assignment cannot break the tree, and a handle means nothing in another scene.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    error::ErrorKind,
    facade::Facade,
    light::Light,
    mesh::Mesh,
    ray::Ray,
    scene::{Object, ObjectId, Scene},
    widget::{Constraint, Gizmo, Slider},
};

fn panic_of<T>(action: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(action)).err().expect("it should panic").downcast().unwrap()
}

#[test]
fn assignment_replaces_an_objects_settings_and_keeps_its_place() {
    let mut scene = Scene::new();
    let arm = scene.add(Object::group()).set_position([5.0, 0.0, 0.0]).id();
    let hand = scene.add_child(arm, Object::group()).id();
    let finger = scene.add_child(hand, Object::group()).id();
    let ball = scene.add(Mesh::sphere(1.0)).set_name("ball").id();

    scene[hand] = scene[ball].clone();
    assert_eq!((scene[hand].id(), scene[hand].parent(), scene[hand].children()), (hand, Some(arm), &[finger][..]));
    assert_eq!(scene[hand].name(), "ball");
    assert_eq!(scene.pick(Ray::new([5.1, 0.1, 9.0], [0.0, 0.0, -1.0])).map(|hit| hit.object()), Some(hand));
    scene.remove(hand);
    assert!(scene.get(finger).is_none() && scene.get(ball).is_some() && scene[arm].children().is_empty());
}

#[test]
fn a_light_keeps_its_handle_through_assignment() {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    let [key, fill] = [1.0, 2.0].map(|x| scene.add_light(Light::point([x, 0.0, 0.0])).id());
    let stranger = other.add_light(Light::spot([3.0, 0.0, 0.0])).id();
    scene[key] = scene[fill].clone();
    std::mem::swap(&mut scene[fill], &mut other[stranger]);
    let seen: Vec<_> = scene.lights().chain(other.lights()).map(|light| (light.id(), light.position().x)).collect();
    assert_eq!(seen, [(key, 2.0), (fill, 3.0), (stranger, 2.0)]);
    assert_eq!(scene[fill].set_intensity(2.0).id(), fill);
}

#[test]
fn a_handle_from_a_twin_scene_finds_nothing() {
    let build = || {
        let mut scene = Scene::new();
        let (ball, lamp) = (scene.add(Mesh::sphere(1.0)).id(), scene.add_light(Light::point([0.0; 3])).id());
        let size = scene.add_widget(Slider::new(0..=9).name("size")).id();
        (scene, ball, lamp, size)
    };
    let ((_, ball, lamp, size), (mut scene, own_ball, _, own_size)) = (build(), build());
    let count = scene.objects().count();
    assert!(scene.get(ball).is_none() && scene.get_mut(ball).is_none() && scene.bounds_of(ball).is_none());
    assert!(scene.light(lamp).is_none() && scene.light_mut(lamp).is_none());
    assert!(scene.try_value(size).is_none() && scene.widget(size.object()).is_none());
    assert_eq!(scene.reparent(ball, Some(own_ball)).unwrap_err().kind(), ErrorKind::NotFound);
    for (noun, message) in [
        ("object", panic_of(|| scene[ball].id())),
        ("object", panic_of(|| scene[ball].set_visible(false).id())),
        ("object", panic_of(|| scene.add_child(ball, Object::group()).id())),
        ("light", panic_of(|| scene[lamp].id())),
        ("light", panic_of(|| scene[lamp].set_shadows(false).id())),
        ("widget", panic_of(|| scene.value(size))),
        ("widget", panic_of(|| scene.set_value(size, 3.0))),
    ] {
        assert!(message.starts_with(&format!("the {noun} belongs to another scene")), "{message}");
    }
    scene.remove(ball);
    scene.remove_light(lamp);
    scene.set_gizmo(ball, Gizmo::scale());
    scene.set_draggable(ball, Constraint::view_plane());
    assert_eq!((scene.objects().count(), scene.lights().count(), scene.value(own_size)), (count, 1, 0.0));
    assert_eq!((scene.gizmo(own_ball), scene.draggable(own_ball)), (None, None));

    scene.remove(own_ball);
    assert_eq!(panic_of(|| scene[own_ball].id()), "the object was removed");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    /// The tree is held to a plain list of each object's parent, in the order of linking.
    #[test]
    fn no_mix_of_edits_and_assignments_breaks_the_tree(
        edits in prop::collection::vec((0..9, any::<prop::sample::Index>(), any::<prop::sample::Index>()), 0..60),
    ) {
        let (mut scene, mut other, mut spare) = (Scene::new(), Scene::new(), Object::group());
        let stranger = other.add(Object::group()).id();
        other.add_child(stranger, Object::group());
        let mut model: Vec<(ObjectId, Option<ObjectId>)> = vec![(scene.add(Object::group()).id(), None)];
        for (edit, a, b) in edits {
            let (a, b) = (a.get(&model).0, b.get(&model).0);
            match edit {
                0 | 1 => model.push((scene.add_child(a, spare.clone()).id(), Some(a))),
                2 if scene.reparent(a, Some(b)).is_ok() => {
                    model.retain(|entry| entry.0 != a);
                    model.push((a, Some(b)));
                }
                3 => scene[a] = scene[b].clone(),
                4 => std::mem::swap(&mut scene[a], &mut spare),
                5 => std::mem::swap(&mut scene[a], &mut other[stranger]),
                6 => spare = scene[a].clone(),
                7 => scene[a] = spare.clone(),
                8 if model.iter().all(|entry| entry.1 != Some(a)) && model.len() > 1 => {
                    scene.remove(a);
                    model.retain(|entry| entry.0 != a);
                }
                _ => {}
            }
            let mut visited = Vec::new();
            scene.data().graph.for_each_object(|placement| visited.push(placement.object.id()));
            prop_assert_eq!((visited.len(), scene.objects().count()), (model.len(), model.len()));
            for &(id, parent) in &model {
                let children: Vec<_> = model.iter().filter(|entry| entry.1 == Some(id)).map(|entry| entry.0).collect();
                prop_assert_eq!((scene[id].id(), scene[id].parent(), scene[id].children()), (id, parent, &children[..]));
                prop_assert!(visited.contains(&id));
            }
            prop_assert_eq!((other[stranger].id(), other[stranger].children().len()), (stranger, 1));
        }
    }
}
