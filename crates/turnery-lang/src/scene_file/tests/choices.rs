//! Keys that take names, and follow a choice.

use turnery_core::material::Mapping;

use super::*;

#[test]
fn a_mapping_follows_a_choice_by_its_words_or_else_by_its_number() {
    for (options, key, expected) in [
        ("['Spherical', 'Triplanar']", "how", [Mapping::Spherical, Mapping::Triplanar]),
        ("['As made', 'Flat']", "how", [Mapping::Uv, Mapping::Planar]),
        ("['Spherical', 'Triplanar']", "how + 1", [Mapping::Planar, Mapping::View]),
    ] {
        let mut scene = scene(&format!(
            "widget.how = {{ kind = 'choice', options = {options} }}\nobject.a = {{ shape = 'box', mapping = '{key}' }}"
        ));
        for (index, expected) in expected.into_iter().enumerate() {
            set(&mut scene, "how", index as f64);
            assert_eq!(object(&scene, "a").material.data().params().mapping, expected, "{options} {key}");
        }
    }
}

/// The position and the scale of the node of each `moving.gltf`.
fn poses(scene: &Scene) -> Vec<[[f32; 3]; 2]> {
    let nodes = scene.objects().filter(|object| object.mesh().is_some_and(|mesh| mesh.triangle_count() == 1));
    nodes.map(|node| [node.position().into(), node.scaling().into()]).collect()
}

/// The file's second key, at 1 second, is [2, 1, 1].
const GONE: [[f32; 3]; 2] = [[2.0, 1.0, 1.0], [1.0; 3]];
const GROWN: [[f32; 3]; 2] = [[0.0; 3], [2.0, 1.0, 1.0]];

#[test]
fn an_animation_follows_a_choice_and_what_the_last_one_moved_goes_back() {
    for (options, expected) in [("['Grow', 'Go']", [GROWN, GONE]), ("['First', 'Second']", [GONE, GROWN])] {
        let mut scene = scene(&format!(
            "widget.act = {{ kind = 'choice', options = {options} }}\nobject.a = {{ model = 'moving.gltf', animation = 'act' }}"
        ));
        scene.advance(1.0);
        for index in [0, 1, 0] {
            set(&mut scene, "act", index as f64);
            assert_eq!(poses(&scene), [expected[index]], "{options}");
        }
    }
}

#[test]
fn each_copy_plays_its_own_animation_and_a_name_wins_over_a_value() {
    let mut copies = scene("object.a = { model = 'moving.gltf', count = 2, animation = 'i' }");
    let mut named = scene("value.grow.start = 0\nobject.a = { model = 'moving.gltf', animation = 'grow' }");
    copies.advance(1.0);
    named.advance(1.0);
    assert_eq!((poses(&copies), poses(&named)), (vec![GONE, GROWN], vec![GROWN]));
}

#[test]
fn a_wrong_animation_is_told_from_a_wrong_expression() {
    for (key, message) in [("'gro'", "no animation `gro`"), ("7", "no animation `7`"), ("'1 + nope'", "name `nope`")] {
        let error = try_load(&format!("object.a = {{ model = 'moving.gltf', animation = {key} }}")).err().unwrap();
        assert!(error.diagnostics().len() == 1 && error.to_string().contains(message), "{error}");
    }
}
