//! Seeded property tests: damaged files, and polygons of any shape.

use glam::Vec3;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

fn samples() -> [(&'static str, Vec<u8>); 16] {
    let obj = "v 0 0 0 1 0 0\nv 4 0 0\nv 4 3 0\nv 2 1 0\nvt 0 1\nvn 0 0 1\no a\ns 1\nf 1 2 3 4 1\ng b\nf -1/1/1 2//1 3\nl 1 2\np 3\n";
    [
        ("a.obj", obj.into()),
        ("a.stl", format!("solid\n{}endsolid\n", stl::FACET).into()),
        ("a.stl", stl::binary(b"COLOR=", 2, &[1, 2])),
        ("a.ply", ply::clean_text().into()),
        ("a.ply", ply::binary("big", "\n")),
        ("a.glb", gltf_motion::skinned().glb()),
        ("a.glb", gltf::draco_square().glb()),
        ("a.off", off::PYRAMID.into()),
        ("a.3mf", threemf::package(threemf::KIT, &[])),
        ("a.dae", collada::document(collada::MOVING).into()),
        ("a.dae", collada::document(collada::SKINNED).into()),
        ("a.fbx", fbx::SHEET.into()),
        ("a.vtk", vtk::LEGACY.into()),
        ("a.vtk", vtk::binary()),
        ("a.vtp", vtk::polydata("", vtk::TEXT_POINTS, "").into()),
        ("a.urdf", urdf::ARM.into()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_by_name_or_gives_sound_meshes(
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), b'-'..=b'9']), 0..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        for (name, mut bytes) in samples() {
            changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
            bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
            match Model::from_bytes(name, &bytes) {
                Err(error) => prop_assert!(error.to_string().starts_with(name) && (cut.is_some() || !changes.is_empty())),
                Ok(model) => {
                    let mut scene = scene_of(&model);
                    scene.advance(2.0);
                    prop_assert!(Info::of(&scene).area.is_finite());
                    for mesh in meshes(&model) {
                        let indices = [mesh.triangles.as_flattened(), mesh.lines.as_flattened(), &mesh.points].concat();
                        prop_assert!(indices.iter().all(|&index| (index as usize) < mesh.positions.len()));
                        prop_assert!(mesh.positions.iter().all(|position| position.is_finite()));
                    }
                }
            }
        }
    }

    /// Plain lines take a faster path, which a blank at their end turns off.
    #[test]
    fn plain_lines_read_as_any_others(
        vertices in prop::collection::vec(r"v( -?[0-9]{1,8}\.[0-9]{0,9}){3}\r?", 9),
        faces in prop::collection::vec("f( 0{0,8}[1-9]){3,4}\r?", 9),
    ) {
        let text = [vertices, faces].concat().join("\n");
        let general = text.replace('\r', "").replace('\n', " \n");
        let (plain, general) = (read("a.obj", text), read("a.obj", general));
        prop_assert_eq!(meshes(&plain), meshes(&general));
    }

    /// A star of any radii is a simple polygon, and its area is that of the triangles about its centre.
    #[test]
    fn a_polygon_in_any_plane_is_covered_once(radii in prop::collection::vec(1.0..9.0f32, 4..40), tilt in prop::array::uniform3(-3.0..3.0f32)) {
        let (count, turn) = (radii.len(), glam::Quat::from_scaled_axis(tilt.into()));
        let step = std::f32::consts::TAU / count as f32;
        let corners = (0..count).map(|corner| turn * (glam::Vec2::from_angle(step * corner as f32) * radii[corner]).extend(0.0));
        let vertices: String = corners.map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n")).collect();
        let face: String = (1..=count).map(|corner| format!(" {corner}")).collect();
        let areas = areas_along(meshes(&read("a.obj", format!("{vertices}f{face}")))[0], turn * Vec3::Z);
        let expected: f32 = (0..count).map(|corner| radii[corner] * radii[(corner + 1) % count] * step.sin() / 2.0).sum();
        prop_assert_eq!(areas.len(), count - 2);
        prop_assert!(areas.iter().all(|&area| area > -1e-3) && (areas.iter().sum::<f32>() - expected).abs() < 1e-3);
    }
}
