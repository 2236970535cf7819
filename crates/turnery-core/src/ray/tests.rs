//! The trees against brute force, and the queries against geometry.

use std::f32::consts::TAU;

use glam::{DAffine3, DQuat, DVec3, Vec2, Vec3};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{simd::run_portably, triangles::Cast, *};
use crate::{
    facade::{Facade, FacadeMut},
    mesh::{Mesh, MeshData},
    pick::Hit,
    scene::{Layer, Object, ObjectId, PickProxy, Scene},
};

/// A closed, bumpy torus about Y, with a tube of radius 0.25 to 0.35 around the unit circle.
fn torus(around: u32, across: u32, scale: f32) -> Mesh {
    let cells = || (0..around).flat_map(|i| (0..across).map(move |j| (i, j)));
    let position = |(i, j)| {
        let (u, v) = (TAU * i as f32 / around as f32, TAU * j as f32 / across as f32);
        let tube = Vec2::from_angle(v) * (0.3 + 0.05 * (7.0 * u).sin() * (5.0 * v).cos());
        Vec3::new((1.0 + tube.x) * u.cos(), tube.y, (1.0 + tube.x) * u.sin()) * scale
    };
    let at = |i, j| i % around * across + j % across;
    let quad = |(i, j)| [[at(i, j), at(i, j + 1), at(i + 1, j)], [at(i + 1, j), at(i, j + 1), at(i + 1, j + 1)]];
    let (positions, triangles) = (cells().map(position).collect(), cells().flat_map(quad).collect());
    MeshData { positions, triangles, ..MeshData::default() }.into()
}

/// From -1 to 1 in x and y, facing +Z.
fn square() -> Mesh {
    let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let positions = uvs.iter().map(|uv| (uv * 2.0 - 1.0).extend(0.0)).collect();
    MeshData { positions, uvs, triangles: vec![[0, 1, 2], [0, 2, 3]], ..MeshData::default() }.into()
}

fn down_from(x: f32, y: f32) -> Ray {
    Ray::new([x, y, 5.0], [0.0, 0.0, -1.0])
}

fn corners(mesh: &MeshData, triangle: usize) -> [DVec3; 3] {
    mesh.triangles[triangle].map(|vertex| mesh.positions[vertex as usize].as_dvec3())
}

/// Every triangle that the ray crosses, with no tree.
fn brute_force(mesh: &MeshData, ray: &PreciseRay) -> Vec<u32> {
    (0..mesh.triangles.len() as u32)
        .filter(|&index| ray.cross_triangle(corners(mesh, index as usize)).is_some())
        .collect()
}

fn assert_tree_matches_brute_force(mesh: &Mesh, ray: &PreciseRay) {
    let (mesh, mut fast, mut portable) = (mesh.data(), Vec::new(), Vec::new());
    let far = f64::INFINITY;
    mesh.cast(ray, far, |index, _| (fast.push(index), far).1);
    let visit = |index, _| (portable.push(index), far).1;
    run_portably(Cast { bvh: &mesh.tree().bvh, corners: mesh.corners(), ray, far, visit });
    fast.sort_unstable();
    portable.sort_unstable();
    assert_eq!(fast, brute_force(&mesh.arrays, ray), "{ray:?}");
    assert_eq!(portable, fast);
}

/// Often on a coarse lattice, so that triangles are degenerate, and rays run along axes and through edges.
fn point() -> impl Strategy<Value = Vec3> {
    let coordinate = || prop_oneof![(-2..=2).prop_map(|step| step as f32 / 2.0), -1.0_f32..1.0];
    [coordinate(), coordinate(), coordinate()].prop_map(Vec3::from)
}

fn soup() -> impl Strategy<Value = MeshData> {
    let (positions, triangles) =
        (prop::collection::vec(point(), 40), prop::collection::vec([0..40_u32, 0..40, 0..40], 1..150));
    (positions, triangles).prop_map(|(positions, triangles)| MeshData { positions, triangles, ..MeshData::default() })
}

/// A position, angles, and a scale that may be uneven and may mirror.
fn pose() -> impl Strategy<Value = [Vec3; 3]> {
    let uneven = |scale: Vec3| scale * 2.0 + scale.signum() * 0.2;
    [point(), point(), point()].prop_map(move |[position, turn, scale]| [position, turn * 180.0, uneven(scale)])
}

/// Möller and Trumbore's test on vertices moved into the world: the nearest hit with `slack` added around triangles.
fn nearest_in_world(scene: &Scene, ray: &PreciseRay, slack: f64) -> f64 {
    let mut nearest = f64::INFINITY;
    scene.data().graph.for_each_mesh(|placement, mesh| {
        for triangle in 0..mesh.triangle_count() {
            let [a, b, c] =
                corners(&mesh.data().arrays, triangle).map(|p| placement.world.as_daffine3().transform_point3(p));
            let (normal, turn) = ((b - a).cross(c - a), (ray.origin - a).cross(ray.direction));
            let shares = DVec3::new((c - a).dot(turn), -(b - a).dot(turn), (ray.origin - a).dot(normal));
            let [u, v, distance] = (shares / -ray.direction.dot(normal)).to_array();
            if u.min(v).min(1.0 - u - v) >= -slack && distance > 0.0 && normal.length() > 1e-9 * a.distance_squared(b) {
                nearest = nearest.min(distance);
            }
        }
    });
    nearest
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_tree_finds_what_brute_force_finds(
        mut mesh in soup(), power in -6..=6, rays in prop::collection::vec((point(), point(), 0..9), 40),
    ) {
        let scale = 10_f32.powi(power);
        mesh.positions.iter_mut().for_each(|position| *position *= scale);
        let mesh = Mesh::from(mesh);
        for (through, direction, remoteness) in rays {
            let direction = direction.as_dvec3();
            let origin = (through * scale).as_dvec3() - direction * f64::from(scale) * (10_f64.powi(remoteness) - 1.0);
            assert_tree_matches_brute_force(&mesh, &PreciseRay { origin, direction });
        }
    }

    #[test]
    fn a_scene_agrees_with_transformed_vertices_before_and_after_moving(
        mesh in soup(), power in -6..=6, poses in prop::collection::vec([pose(), pose()], 1..24),
        rays in prop::collection::vec([[-1.0_f32..1.0, -1.0..1.0, -1.0..1.0], [-1.0_f32..1.0, -1.0..1.0, -1.0..1.0]], 8),
    ) {
        let (mesh, scale, mut scene) = (Mesh::from(mesh), 10_f32.powi(power), Scene::new());
        let mut objects = vec![scene.add(Object::group()).scale([scale; 3]).id()];
        (0..poses.len()).for_each(|index| objects.push(scene.add_child(objects[index / 3], &mesh).id()));
        for frame in 0..2 {
            for (&object, poses) in objects[1..].iter().zip(&poses) {
                let [position, angles, scaling] = poses[frame];
                scene[object].set_position(position).set_rotation(angles.to_array()).set_scaling(scaling);
            }
            for &[origin, direction] in &rays {
                let ray = Ray::new(Vec3::from(origin) * 3.0 * scale, direction);
                let distance = scene.pick(ray).map_or(f64::INFINITY, |hit| hit.distance().into());
                let [least, most] = [1e-7, -1e-7].map(|slack| nearest_in_world(&scene, &ray.precise(), slack));
                prop_assert!(least * 0.99999 <= distance && distance <= most * 1.00001, "{least} {distance} {most}");
                prop_assert_eq!(scene.cast(ray).any(), distance.is_finite());
                prop_assert_eq!(scene.cast(ray).all().first().copied(), scene.pick(ray));
            }
        }
    }
}

#[test]
fn no_ray_aimed_at_a_vertex_or_an_edge_escapes_a_closed_mesh() {
    for (around, across, scale) in [(60, 30, 1e-6), (60, 30, 1e6), (400, 150, 1.0)] {
        let (mesh, mut scene) = (torus(around, across, scale), Scene::new());
        scene.add(&mesh);
        for triangle in (0..mesh.triangle_count()).step_by(mesh.triangle_count() / 3000) {
            let [a, b, _] = corners(&mesh.data().arrays, triangle);
            let inside = a.with_y(0.0).normalize() * f64::from(scale);
            for aim in [a, a.midpoint(b)] {
                let hit = scene.pick_in_file(inside.into(), (aim - inside).into()).expect("a leak");
                // A ray that slipped through could still hit the far side of the ring.
                assert!(hit.distance() <= inside.distance(aim) * (1.0 + 1e-9));
                let hit = scene.pick(Ray::new(inside.as_vec3(), (aim - inside).as_vec3())).expect("a leak");
                assert!(f64::from(hit.distance()) <= inside.distance(aim) * 1.0001);
            }
        }
    }
}

#[test]
fn a_big_tree_is_right_and_the_same_on_any_number_of_threads() {
    // A far triangle crowds the rest into one Morton cell, and many triangles coincide.
    let mut arrays = torus(400, 140, 1.0).data().arrays.clone();
    arrays.positions.push(Vec3::splat(1e5));
    arrays.triangles.splice(0..0, [[arrays.positions.len() as u32 - 1; 3]].into_iter().chain([[0, 1, 140]; 300]));
    let build = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| TriangleTree::new(&arrays.positions, &arrays.triangles))
    };
    assert!(build(1) == build(3));
    let mesh = Mesh::from(arrays);
    for aim in mesh.data().arrays.positions.iter().step_by(4001) {
        let origin = DVec3::new(0.3, 2.0, -0.4);
        assert_tree_matches_brute_force(&mesh, &PreciseRay { origin, direction: aim.as_dvec3() - origin });
    }
}

#[test]
fn a_hit_describes_the_place() {
    let mut scene = Scene::new();
    let object = scene.add(square()).scale([2.0, 1.0, 7.0]).translate([0.0, 0.0, 1.0]).id();
    let hit = scene.pick(down_from(-1.0, 0.5)).unwrap();
    assert_eq!((hit.object(), hit.triangle(), hit.distance()), (object, Some(1), 4.0));
    assert_eq!((hit.barycentrics(), hit.uv()), (Some([0.25, 0.25, 0.5]), Some([0.25, 0.75])));
    assert_eq!((hit.point(), hit.normal()), (Vector::new(-1.0, 0.5, 1.0), Vector::Z));
}

#[test]
fn normals_stay_square_to_a_stretched_surface_and_outward_in_a_mirror() {
    let mut scene = Scene::new();
    let stretch = scene.add(Object::group()).scale([-2.0, 1.0, 1.0]).id();
    scene.add_child(stretch, square()).rotate([0.0, 45.0, 0.0]);
    let normal = scene.pick(down_from(0.1, 0.2)).unwrap().normal();
    assert!((normal - Vector::new(-1.0, 0.0, 2.0).normalized()).length() < 1e-6);
}

#[test]
fn rays_pass_through_what_is_hidden_flattened_filtered_or_opted_out() {
    let mut scene = Scene::new();
    let group = scene.add(Object::group()).id();
    let stack: Vec<ObjectId> = (0..7).map(|z| scene.add(square()).translate([0.0, 0.0, -z as f32]).id()).collect();
    let ray = down_from(0.5, 0.0);
    assert_eq!(scene.cast(ray).all().iter().map(Hit::object).collect::<Vec<_>>(), stack);
    scene[stack[0]].set_visible(false);
    scene[stack[1]].set_scaling([1.0, 0.0, 1.0]);
    scene.reparent(stack[2], Some(group)).unwrap();
    scene[group].set_pickable(false);
    scene[stack[3]].data_mut().furniture = true;
    scene.remove(stack[4]);
    assert_eq!(scene.pick(ray).unwrap().object(), stack[5]);
    assert_eq!(scene.cast(ray).filter(|object| object.id() != stack[5]).nearest().unwrap().object(), stack[6]);
    assert!(scene.cast(ray).within(10.0).any() && !scene.cast(ray).within(9.9).any());
    for nonsense in [Ray::new([0.0; 3], [0.0; 3]), Ray::new([f32::NAN; 3], Vector::Z), down_from(f32::INFINITY, 0.0)] {
        assert_eq!(scene.pick(nonsense), None);
    }
}

#[test]
fn a_proxy_stands_in_for_a_mesh_or_gives_a_group_a_shape() {
    let mut scene = Scene::new();
    let object = scene.add(square()).scale([1.0, 1.0, 0.5]).set_pick_proxy(PickProxy::sphere([0.0; 3], 2.5)).id();
    let hit = scene.pick(down_from(1.5, 0.0)).unwrap();
    assert_eq!((hit.distance(), hit.triangle()), (4.0, None));
    assert!((hit.normal() - Vector::new(1.5, 0.0, 4.0).normalized()).length() < 1e-6);
    scene[object].set_pick_proxy(torus(12, 6, 1.0));
    assert!(scene.pick(down_from(0.9, 0.9)).is_none() && scene.pick(down_from(1.1, 0.0)).is_some());
    assert!(scene[object].clear_pick_proxy().mesh().is_some() && scene.pick(down_from(0.9, 0.9)).is_some());
    let group = scene.add(Object::group()).set_pick_proxy(Bounds::new([-1.0; 3], [1.0, 1.0, 3.0])).id();
    let hit = scene.pick(down_from(0.9, 0.9)).unwrap();
    assert_eq!((hit.object(), hit.distance(), hit.normal()), (group, 2.0, Vector::Z));
}

#[test]
fn the_pointer_tries_the_screen_then_the_front_then_the_world() {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 0.0, 5.0]);
    let middle = Vec2::new(640.0, 360.0);
    for (layer, z) in [(Layer::World, 0.0), (Layer::Front, -1.0), (Layer::Screen, -2.0)] {
        let object = scene.add(square()).translate([0.0, 0.0, z]);
        object.data_mut().layer = layer;
        let object = object.id();
        assert_eq!(scene.data().pick_pixel(middle).map(|(hit, layer)| (hit.object(), layer)), Some((object, layer)));
        assert_eq!(scene.pick(scene.ray_at(middle.into())).unwrap().distance(), 5.0);
    }
}

#[test]
fn what_the_camera_clips_is_not_under_the_pointer() {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 0.0, 5.0]).set_depth_range(Some(4.5), Some(5.5));
    let [_, middle, _] = [1.0, 0.0, -1.0].map(|z| scene.add(square()).translate([0.0, 0.0, z]).id());
    assert_eq!(scene.pick_at([650.0, 360.0]).unwrap().object(), middle);
    scene.remove(middle);
    assert_eq!(scene.pick_at([650.0, 360.0]), None);
}

#[test]
fn a_window_does_not_wait_for_a_big_tree() {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 0.0, 5.0]);
    scene.add(torus(300, 100, 1.0));
    scene.data_mut().picking.never_waits = true;
    let hover = || scene.data().pick_pixel(Vec2::new(640.0, 360.0));
    assert!(hover().is_none());
    let found_later =
        (0..3000).any(|_| (std::thread::sleep(std::time::Duration::from_millis(10)), hover().is_some()).1);
    assert!(found_later);
}

#[test]
fn survey_coordinates_and_far_origins_keep_their_precision() {
    let (mut scene, site) = (Scene::new(), DVec3::new(500_000.0, 4_600_000.0, 120.0));
    scene.add(square());
    scene.data_mut().file_from_world =
        DAffine3::from_scale_rotation_translation(DVec3::splat(10.0), DQuat::from_rotation_x(0.5), site);
    let aim = scene.data().file_from_world.transform_point3(DVec3::new(0.999_999, 0.123_456_789, 0.0));
    let direction = DVec3::new(3.0, -4.0, -12.0);
    let hit = scene.pick_in_file((aim - direction * 1e7).into(), direction.into()).unwrap();
    assert!(DVec3::from(hit.point()).distance(aim) < 1e-6 && (hit.distance() - 13e7).abs() < 1e-6);
    assert!(DVec3::from(hit.normal()).distance(DVec3::new(0.0, -0.5_f64.sin(), 0.5_f64.cos())) < 1e-12);
    assert_eq!(scene.pick_in_file((aim + DVec3::X * 2e-5 - direction * 1e7).into(), direction.into()), None);
}

#[test]
fn simple_shapes_are_met_from_outside_and_inside_but_never_behind() {
    let (ray, cube) = (down_from(0.0, 0.0), |z: f32| Bounds::new([0.0, -1.0, z - 1.0], [1.0, 1.0, z + 1.0]));
    assert_eq!([0.0, 5.0, 9.0].map(|z| ray.hit_sphere([0.0, 0.0, z], 1.0)), [Some(4.0), Some(1.0), None]);
    assert_eq!([0.0, 5.0, 9.0].map(|z| ray.hit_box(cube(z))), [Some(4.0), Some(1.0), None]);
    assert_eq!([0.0, 9.0].map(|z| ray.hit_plane([0.0, 0.0, z], [1.0, 0.0, 1.0])), [Some(5.0), None]);
    assert_eq!(ray.hit_plane(Vector::X, Vector::X), None);
    let triangle = |z| [[-1.0, -1.0, z], [0.0, 1.0, z], [1.0, -1.0, z]];
    assert_eq!([0.0, 5.0, 9.0].map(|z| ray.hit_triangle(triangle(z))), [Some(5.0), None, None]);
    assert_eq!([0.009, 0.011].map(|x| ray.hit_sphere([x, 0.0, -1e6], 0.01).is_some()), [true, false]);
}
