//! Textures, alpha, sides, lines and points, against values worked out by hand.

use turnery::{Color, Light, MapSlot, Material, Mesh, ObjectId, Scene, Texture};

use crate::pictures::{BACKENDS, assert_pixel, draw, flat_scene, srgb};

const RED: [u8; 3] = [255, 0, 0];
const BLACK: [u8; 3] = [0; 3];

/// A square that faces the camera, and covers pixels 25 to 75.
fn add_square(scene: &mut Scene, z: f32, material: Material) -> ObjectId {
    scene
        .add(Mesh::plane([2.0; 2]))
        .set_rotation([90.0, 0.0, 0.0])
        .set_position([0.0, 0.0, z])
        .set_material(material)
        .id()
}

fn texture(side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let texels: Vec<_> = (0..side * side).map(|index| texel(index % side, index / side)).collect();
    Texture::from_rgba(side, side, texels.as_flattened()).unwrap()
}

#[test]
fn a_point_lands_where_perspective_puts_it() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.camera_mut().set_perspective(90.0);
        scene.add(Mesh::sphere(0.3)).set_position([4.0, 2.0, 2.0]).set_material(Material::unlit(Color::WHITE));
        let picture = draw(backend, &mut scene, 300, 200);
        let bright = (0..300 * 200).filter(|index| picture.pixel(index % 300, index / 300)[0] > 187);
        let [count, x, y] = bright.fold([0.0; 3], |[count, x, y], index| {
            [count + 1.0, x + f64::from(index % 300) + 0.5, y + f64::from(index / 300) + 0.5]
        });
        // At depth 8, a unit is 100 / 8 pixels.
        assert!(
            (x / count - 200.0).abs() < 0.3 && (y / count - 75.0).abs() < 0.3,
            "{backend:?}: {}, {}",
            x / count,
            y / count
        );
    }
}

#[test]
fn an_edge_through_a_pixels_middle_gives_half_the_light() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        let square = add_square(&mut scene, 0.0, Material::unlit(Color::WHITE));
        scene[square].translate([0.02, 0.0, 0.0]);
        assert_pixel(&draw(backend, &mut scene, 100, 100), [75, 50], [srgb(0.5); 3], backend);
    }
}

#[test]
fn a_texture_is_upright_and_takes_the_place_of_the_colour_but_not_of_the_highlight() {
    let flag = texture(16, |x, y| if x < 8 && y < 8 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    for backend in BACKENDS {
        let mut scene = flat_scene();
        add_square(&mut scene, 0.0, Material::phong(Color::WHITE).specular(0.2).texture(flag.clone()));
        scene.set_ambient(0.1).add_light(Light::directional([0.0, 0.0, 1.0])).set_intensity(0.5);
        let picture = draw(backend, &mut scene, 100, 100);
        assert_pixel(&picture, [37, 37], [0.7, 0.1, 0.1].map(srgb), backend);
        assert_pixel(&picture, [37, 62], [0.1, 0.1, 0.7].map(srgb), backend);
    }
}

#[test]
fn a_fine_checker_averages_in_linear_light() {
    let checker = texture(1024, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    for backend in BACKENDS {
        let mut scene = flat_scene();
        add_square(&mut scene, 0.0, Material::unlit(Color::WHITE).texture(checker.clone()));
        let picture = draw(backend, &mut scene, 100, 100);
        (30..70).for_each(|x| assert_pixel(&picture, [x, x], [srgb(0.5); 3], backend));
    }
}

#[test]
fn a_normal_map_tilts_the_surface_toward_its_green_and_red() {
    // (0, 0.6, 0.8) and (0.6, 0, 0.8), each lit from exactly there.
    for (backend, (texel, light)) in BACKENDS.into_iter().flat_map(|backend| {
        [([128, 204, 230, 255], [0.0, 0.6, 0.8]), ([204, 128, 230, 255], [0.6, 0.0, 0.8])].map(|case| (backend, case))
    }) {
        let mut scene = flat_scene();
        add_square(
            &mut scene,
            0.0,
            Material::phong(Color::WHITE).specular(0.0).map(MapSlot::Normal, texture(1, |_, _| texel)),
        );
        scene.set_ambient(0.0).add_light(Light::directional(light)).set_intensity(0.5);
        assert_pixel(&draw(backend, &mut scene, 100, 100), [50, 50], [srgb(0.5); 3], (backend, light));
    }
}

#[test]
fn occlusion_dims_the_ambient_light_and_emission_adds_to_it() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        let material = Material::phong(Color::WHITE).emissive(Color::linear(0.0, 0.5, 0.5));
        let material = material.map(MapSlot::Occlusion, texture(1, |_, _| [51, 0, 0, 255]));
        add_square(&mut scene, 0.0, material.map(MapSlot::Emissive, texture(1, |_, _| [255, 255, 0, 255])));
        scene.set_ambient(1.0).add_light(Light::directional([0.0, 0.0, 1.0])).set_intensity(0.0);
        assert_pixel(&draw(backend, &mut scene, 100, 100), [50, 50], [0.2, 0.7, 0.2].map(srgb), backend);
    }
}

#[test]
fn blending_goes_by_depth_and_not_by_the_order_of_adding() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        add_square(&mut scene, 1.0, Material::unlit([1.0, 0.0, 0.0]).opacity(0.5));
        add_square(&mut scene, 0.0, Material::unlit([0.0, 1.0, 0.0]).opacity(0.5));
        assert_pixel(&draw(backend, &mut scene, 100, 100), [40, 55], [0.5, 0.25, 0.0].map(srgb), backend);
    }
}

#[test]
fn a_mask_cuts_holes_in_a_surface_and_in_its_shadow() {
    let upper_half = texture(16, |_, y| [255, 0, 0, if y < 8 { 200 } else { 50 }]);
    for backend in BACKENDS {
        let mut scene = flat_scene();
        add_square(&mut scene, 2.0, Material::unlit(Color::WHITE).texture(upper_half.clone()).alpha_cutoff(0.5));
        let wall = add_square(&mut scene, 0.0, Material::phong(Color::WHITE).specular(0.0));
        scene[wall].scale([2.0; 3]);
        scene.set_ambient(0.0).add_light(Light::directional([1.0, 0.0, 1.0])).set_softness(0.0);
        let (picture, lit) = (draw(backend, &mut scene, 100, 100), [srgb(0.5f64.sqrt()); 3]);
        for (place, expected) in [([50, 37], RED), ([50, 62], lit), ([12, 37], BLACK), ([12, 62], lit)] {
            assert_pixel(&picture, place, expected, backend);
        }
    }
}

#[test]
fn only_a_two_sided_surface_shows_from_behind_and_mirroring_does_not_swap_the_sides() {
    let cases =
        [(true, 180.0, 1.0, RED), (false, 180.0, 1.0, BLACK), (false, 0.0, -1.0, RED), (false, 180.0, -1.0, BLACK)];
    for (backend, (two_sided, turn, mirror, expected)) in
        BACKENDS.into_iter().flat_map(|backend| cases.map(|case| (backend, case)))
    {
        let mut scene = flat_scene();
        let square = add_square(&mut scene, 0.0, Material::phong([1.0, 0.0, 0.0]).specular(0.0).two_sided(two_sided));
        scene[square].rotate([0.0, turn, 0.0]).scale([mirror, 1.0, 1.0]);
        scene.set_ambient(0.0).add_light(Light::directional([0.0, 0.0, 1.0]));
        assert_pixel(&draw(backend, &mut scene, 100, 100), [40, 55], expected, (backend, two_sided, turn, mirror));
    }
}

#[test]
fn normals_stay_square_to_a_stretched_surface() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.add(Mesh::sphere(1.0)).scale([2.0, 1.0, 1.0]).set_material(Material::phong(Color::WHITE).specular(0.0));
        scene.set_ambient(0.0).add_light(Light::directional([1.0, 0.0, 0.0]));
        // On x²/4 + z² = 1 the normal is along (x/4, z).
        let x = 30.5f64 / 25.0;
        let facing = (x / 4.0) / (x / 4.0).hypot((1.0 - x * x / 4.0).sqrt());
        assert_pixel(&draw(backend, &mut scene, 100, 100), [80, 50], [srgb(facing); 3], backend);
    }
}

#[test]
fn vertex_colours_blend_in_linear_light() {
    let corners = [[-2.0, -2.0, 0.0], [2.0, -2.0, 0.0], [2.0, 2.0, 0.0], [-2.0, 2.0, 0.0]];
    let colors = corners.map(|[x, ..]| if x < 0.0 { [1.0, 0.0, 0.0] } else { [0.0, 0.0, 1.0] });
    let mesh = Mesh::from_triangles(corners, [[0, 1, 2], [0, 2, 3]]).unwrap().with_colors(colors).unwrap();
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.add(&mesh).set_material(Material::unlit(Color::WHITE));
        assert_pixel(&draw(backend, &mut scene, 100, 100), [24, 40], [0.755, 0.0, 0.245].map(srgb), backend);
    }
}

#[test]
fn lines_and_points_keep_their_size_in_pixels_at_any_depth_and_hide_behind_surfaces() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.camera_mut().set_perspective(90.0);
        let material = Material::unlit([1.0, 0.0, 0.0]).line_width(6.0).point_size(20.0);
        // It starts behind the eye, and runs to the middle of the picture from the left.
        scene.add(Mesh::lines([[[-3.0, 0.0, 20.0], [-3.0, 0.0, -900.0]]]).unwrap()).set_material(material.clone());
        scene.add(Mesh::points([[25.0, 25.0, -40.0]]).unwrap()).set_material(material);
        add_square(&mut scene, 0.0, Material::unlit(Color::WHITE));
        let picture = draw(backend, &mut scene, 100, 100);
        for x in [2, 40] {
            let width: f64 = (40..60).map(|y| (f64::from(picture.pixel(x, y)[0]) / 255.0).powf(2.2)).sum();
            assert!((width - 6.0).abs() < 0.3, "{backend:?}: {width}");
        }
        assert_pixel(&picture, [47, 50], [255; 3], backend);
        let disc =
            (60..90).flat_map(|x| (10..40).map(move |y| (x, y))).filter(|&(x, y)| picture.pixel(x, y)[0] > 187).count();
        assert!(disc.abs_diff(314) < 20, "{backend:?}: {disc}");
    }
}
