//! Volumes, open edges and shells, held to closed forms.

use std::f64::consts::PI;

use turnery_core::mesh::Mesh;

use super::*;

const TETRAHEDRON: &str = "v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

#[test]
fn shapes_have_their_volumes_far_away_and_mirrored() {
    for (mesh, expected, tolerance) in [
        (Mesh::cuboid([1.0, 2.0, 3.0]), 6.0, 1e-9),
        (Mesh::sphere(1.0), 4.0 * PI / 3.0, 0.01),
        (Mesh::cylinder(1.0, 2.0), 2.0 * PI, 0.005),
        (Mesh::cone(1.0, 3.0), PI, 0.005),
    ] {
        let mut scene = Scene::new();
        scene.add(&mesh).set_position([1e5, 0.0, 0.0]);
        scene.add(&mesh).set_position([1e5, 9.0, 0.0]).scale([-2.0, 1.0, 1.0]);
        let solidity = Solidity::of(&scene).unwrap();
        assert!((solidity.volume.unwrap() / (3.0 * expected) - 1.0).abs() < tolerance, "{solidity:?}");
        assert_eq!(solidity.shells, 2);
    }
}

#[test]
fn a_hole_has_its_rim_and_a_turned_face_its_edges() {
    let holed = solidity(&read("a.obj", TETRAHEDRON.replace("f 1 3 2\n", "")));
    assert_eq!((holed.watertight, holed.volume, holed.open_edges.len(), holed.shells), (false, None, 3, 1));
    assert!(holed.open_edges.as_flattened().iter().all(|end| end[2] == 0.0));
    let turned = solidity(&read("a.obj", TETRAHEDRON.replace("f 1 3 2", "f 1 2 3")));
    assert_eq!((turned.volume, turned.open_edges.len(), turned.flipped_edges.len()), (None, 0, 3));
    assert!(!solidity(&read("a.obj", "v 0 0 0\nv 1 0 0")).watertight);
}

#[test]
fn a_solid_of_several_objects_is_closed_and_a_hollow_is_taken_off() {
    assert_eq!(solidity(&read("a.obj", TETRAHEDRON.replace("f 2 3 4", "o lid\nf 2 3 4"))).volume, Some(36.0));
    let hollow = "v 1 1 1\nv 2 1 1\nv 1 2 1\nv 1 1 2\nf 5 6 7\nf 5 8 6\nf 5 7 8\nf 6 8 7\n";
    let solidity = solidity(&read("a.obj", format!("{TETRAHEDRON}{hollow}")));
    assert_near([solidity.volume.unwrap(), solidity.shells as f64], [36.0 - 1.0 / 6.0, 2.0]);
}
