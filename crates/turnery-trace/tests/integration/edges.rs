use turnery_core::{
    color::{Color, encode_srgb_byte},
    light::Light,
    material::Material,
    mesh::Mesh,
    scene::Scene,
    shape::Surface,
};

use crate::{SIDE, ZOOM, add_matte, brightness, compose, seen_from_above};

#[test]
fn a_strip_thinner_than_a_pixel_is_unbroken_and_gives_its_share_of_light() {
    let mut scene = seen_from_above();
    scene
        .add(Mesh::plane([0.25 / ZOOM, 9.0]))
        .set_rotation([0.0, 3.0, 0.0])
        .set_material(Material::unlit(Color::WHITE));
    let sums: Vec<f32> = brightness(&mut scene).iter().map(|row| row.iter().sum()).collect();
    assert!(sums.iter().all(|&sum| sum > 0.1), "{sums:?}");
    assert!((sums.iter().sum::<f32>() / SIDE as f32 - 0.25).abs() < 0.01);
}

#[test]
fn no_sample_is_missed_or_blended_twice_where_triangles_meet() {
    // The second grid's edges pass exactly through samples.
    for (cells, shift) in [(37, 0.0), (400, 1.0 / 16.0 / 64.0)] {
        let mut scene = seen_from_above();
        scene.camera_mut().set_orthographic(SIDE as f32 / 64.0);
        let sheet = Surface::new(|u, v| [(u - 0.5) * 6.25 + shift, 0.0, (v - 0.5) * 6.25]).segments([cells; 2]);
        scene.add(Mesh::from(sheet)).set_material(Material::unlit(Color::WHITE).opacity(0.5));
        assert!(brightness(&mut scene).concat().iter().all(|light| (light - 0.5).abs() < 0.005));
    }
}

#[test]
fn translucent_surfaces_that_cross_are_ordered_in_each_pixel() {
    let mut scene = seen_from_above();
    for (color, tilt) in [(Color::WHITE, 20.0), (Color::BLACK, -20.0)] {
        scene
            .add(Mesh::plane([9.0; 2]))
            .set_rotation([0.0, 0.0, tilt])
            .set_material(Material::unlit(color).opacity(0.5));
    }
    let row = &brightness(&mut scene)[100];
    assert!((row[50] - 0.25).abs() < 0.005 && (row[150] - 0.5).abs() < 0.005);
}

#[test]
fn a_deep_pile_of_translucent_sheets_blends_in_the_order_of_depth() {
    const COUNT: u16 = 2000;
    let is_white = |level: u16| level % 400 < 150;
    // With the higher opacity, most of the pile is hidden.
    for opacity in [0.001, 0.02] {
        let (mut scene, sheet) = (seen_from_above(), Mesh::plane([9.0; 2]));
        for level in 0..COUNT {
            let color = if is_white(level) { Color::WHITE } else { Color::BLACK };
            let height = f32::from(level) / 1000.0;
            // The higher a sheet is in the middle of the picture, the lower its own centre is.
            scene
                .add(&sheet)
                .set_position([-2.0 * height, -height, 0.0])
                .set_rotation([0.0, 0.0, 45.0])
                .set_scaling([3.0; 3])
                .set_material(Material::unlit(color).opacity(opacity));
        }
        let expected = (0..COUNT).fold(0.0, |light, level| light + (f32::from(is_white(level)) - light) * opacity);
        let rgba = turnery_trace::render(&compose(&mut scene, 8, 8));
        assert!(rgba.chunks(4).all(|pixel| pixel[0].abs_diff(encode_srgb_byte(expected)) <= 1), "{expected} {rgba:?}");
    }
}

#[test]
fn any_size_has_the_same_bytes_on_any_number_of_threads() {
    let mut scene = Scene::new();
    scene.set_floor(true).set_grid(true).add(Mesh::torus(1.0, 0.3)).set_rotation([50.0, 0.0, 0.0]);
    add_matte(&mut scene, Mesh::sphere(0.4), [0.0; 3]);
    scene.add_light(Light::point([2.0, 4.0, 1.0])).set_softness(1.0);
    scene.add_light(Light::spot([-3.0, 4.0, 1.0])).set_resolution(Some(64));
    for (width, height) in [(1, 1), (33, 2), (211, 157)] {
        let list = compose(&mut scene, width, height);
        let [one, five] = [1, 5].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| turnery_trace::render(&list))
        });
        assert!(one == five && one.len() == 4 * width * height);
    }
}
