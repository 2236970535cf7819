//! The aids that show how a picture is made.

use turnery::{Color, Inspection, Light, Material, Mesh, Picture, Scene};

use crate::pictures::{BACKENDS, assert_pixel, draw, flat_scene};

/// A white unit cube, and a spot light at z = 5 whose map spans 90 degrees, and depths 1 to 9.
fn lamp_and_cube() -> (Scene, turnery::LightId) {
    let mut scene = flat_scene();
    scene.add(Mesh::cuboid([1.0; 3])).set_position([2.0, 2.0, 1.5]).set_material(Material::unlit(Color::WHITE));
    let lamp = scene.add_light(Light::spot([0.0, 0.0, 5.0])).set_angle(120.0);
    let lamp = lamp.set_fov(Some(90.0)).set_depth_range(Some(1.0), Some(9.0)).id();
    (scene, lamp)
}

#[test]
fn the_depth_map_covers_the_near_plane_and_is_linear_in_depth() {
    for backend in BACKENDS {
        let (mut scene, lamp) = lamp_and_cube();
        scene[lamp].show_depth(true);
        let picture = draw(backend, &mut scene, 100, 100);
        // The near plane spans -1 to 1. The cube's front is at depth 3, a quarter of the range, and 2/3 of the way out.
        for (place, grey) in [([67, 33], 64), ([26, 73], 255), ([73, 73], 255), ([23, 50], 0), ([50, 76], 0)] {
            assert_pixel(&picture, place, [grey; 3], backend);
        }
    }
}

#[test]
fn the_frustum_is_drawn_at_its_near_plane() {
    for backend in BACKENDS {
        let (mut scene, lamp) = lamp_and_cube();
        scene[lamp].show_frustum(true);
        let picture = draw(backend, &mut scene, 100, 100);
        let drawn: Vec<_> = (0..100).filter(|&x| picture.pixel(x, 50)[0] > 100).collect();
        assert_eq!(drawn, [24, 25, 74, 75], "{backend:?}");
    }
}

#[test]
fn the_view_from_a_light_is_its_frustum() {
    for backend in BACKENDS {
        let (mut scene, _) = lamp_and_cube();
        scene.inspection_mut().view_from_light = Some(0);
        let picture = draw(backend, &mut scene, 120, 120);
        // The cube's front spans 1.5 to 2.5 at depth 3, and its back starts at 1.5 at depth 4.
        for (place, grey) in [([108, 12], 255), ([112, 12], 0), ([84, 36], 255), ([80, 36], 0)] {
            assert_pixel(&picture, place, [grey; 3], backend);
        }
    }
}

#[test]
fn the_arcball_is_outlined_at_the_shorter_side_over_fit() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.camera_mut().set_perspective(60.0).set_fit(2.5);
        scene.inspection_mut().arcball = true;
        let picture = draw(backend, &mut scene, 200, 100);
        let leftmost = (0..200).find(|&x| picture.pixel(x, 50)[..3] != [0; 3]).unwrap();
        assert!(leftmost.abs_diff(60) <= 1, "{backend:?}: {leftmost}");
    }
}

#[test]
fn wireframe_normals_bounds_and_grid_draw_where_they_should() {
    let changed = |plain: &Picture, aided: &Picture, [x, y]: [u32; 2]| plain.pixel(x, y) != aided.pixel(x, y);
    type Switch = fn(&mut Inspection);
    // A diamond from 25 to 75, split along the x axis, whose normals lean to the right.
    let cases: [(Switch, [u32; 2]); 3] = [
        (|aids| aids.wireframe = true, [50, 50]),
        (|aids| aids.bounds = true, [25, 30]),
        (|aids| aids.normals = true, [75, 50]),
    ];
    let corners = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0]];
    let diamond =
        Mesh::from_triangles(corners, [[0, 1, 2], [1, 0, 3]]).unwrap().with_normals([[0.8, 0.0, 0.6]; 4]).unwrap();
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.add(&diamond).set_material(Material::unlit(Color::WHITE));
        let plain = draw(backend, &mut scene, 100, 100);
        for (index, (switch, place)) in cases.into_iter().enumerate() {
            *scene.inspection_mut() = Inspection::default();
            switch(scene.inspection_mut());
            let aided = draw(backend, &mut scene, 100, 100);
            assert!(changed(&plain, &aided, place) && !changed(&plain, &aided, [50, 40]), "{backend:?}: case {index}");
        }
        let gridded = draw(backend, scene.set_grid(true), 100, 100);
        assert!(changed(&plain, &gridded, [20, 75]) && !changed(&plain, &gridded, [20, 80]), "{backend:?}");
    }
}

#[test]
fn a_wireframe_and_normals_can_be_shown_for_one_object() {
    for backend in BACKENDS {
        let picture = |show: fn(&mut turnery::Object)| {
            let mut scene = flat_scene();
            scene.add(Mesh::sphere(0.9)).set_position([1.0, 0.0, 0.0]);
            show(scene.add(Mesh::sphere(0.9)).set_position([-1.0, 0.0, 0.0]));
            draw(backend, &mut scene, 200, 200)
        };
        let plain = picture(|_| {});
        for aided in [picture(|ball| _ = ball.show_wireframe(true)), picture(|ball| _ = ball.show_normals(true))] {
            let changes = |columns: std::ops::Range<u32>| {
                let pixels = columns.flat_map(|x| (0..200).map(move |y| (x, y)));
                pixels.filter(|&(x, y)| aided.pixel(x, y) != plain.pixel(x, y)).count()
            };
            assert!(changes(0..100) > 1000 && changes(102..200) == 0, "{backend:?}");
        }
    }
}
