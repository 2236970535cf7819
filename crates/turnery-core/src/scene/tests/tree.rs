//! The tree, and handles into it.

use crate::{
    math::Vector,
    scene::{Object, Scene},
};

#[test]
fn a_child_is_scaled_then_turned_then_moved_by_its_parent() {
    let mut scene = Scene::new();
    let arm = scene.add(Object::group()).translate((0.0, 1.0, 0.0)).rotate([0.0, 0.0, 90.0]).scale([2.0; 3]).id();
    let hand = scene.add_child(arm, Object::group()).translate(Vector::X).id();
    assert!((scene.world_matrix(hand).point(Vector::ZERO) - Vector::new(0.0, 3.0, 0.0)).length() < 1e-6);
    scene.reparent(hand, None).unwrap();
    assert_eq!(scene.world_matrix(hand).point(Vector::ZERO), Vector::X);
    assert!(scene[arm].children().is_empty());
}

#[test]
fn an_object_cannot_become_its_own_ancestor() {
    let mut scene = Scene::new();
    let parent = scene.add(Object::group()).id();
    let child = scene.add_child(parent, Object::group()).id();
    assert!(scene.reparent(parent, Some(child)).is_err() && scene.reparent(parent, Some(parent)).is_err());
}

#[test]
fn removal_takes_descendants_and_their_handles_stay_dead() {
    let mut scene = Scene::new();
    let root = scene.add(Object::group()).id();
    let leaf = (0..100_000).fold(root, |parent, _| scene.add_child(parent, Object::group()).id());
    assert_eq!(scene.bounds(), None);
    scene.remove(root);
    scene.add(Object::group());
    assert!(scene.get(root).is_none() && scene.get(leaf).is_none());
    assert_eq!(scene.objects().count(), 1);
}
