use std::f32::consts::{FRAC_1_SQRT_2, PI};

use turnery_core::{light::Light, mesh::Mesh, scene::Scene, shape::Lathe};

use crate::{SIDE, ZOOM, add_matte, brightness, seen_from_above};

/// A white floor under a sun from -X at 45 degrees, so that it is as bright as the share of the sun that it sees.
fn sunlit_floor(softness: f32) -> Scene {
    let mut scene = seen_from_above();
    add_matte(&mut scene, Mesh::plane([9.0; 2]), [0.0; 3]);
    scene.add_light(Light::directional([-1.0, 1.0, 0.0])).set_softness(softness).set_intensity(1.0 / FRAC_1_SQRT_2);
    scene
}

#[test]
fn a_penumbra_follows_the_area_of_a_circular_segment() {
    for height in [3.0, 8.0] {
        let mut scene = sunlit_floor(1.0);
        add_matte(&mut scene, Mesh::plane([20.0; 2]), [-height - 10.0, height, 0.0]);
        for (column, light) in brightness(&mut scene).iter().flat_map(|row| row.iter().enumerate()) {
            let x = (column as f32 + 0.5) / ZOOM - 2.0;
            // The tangent of the angle from the sun's middle to the roof's edge, over the sun's radius.
            let edge = (x / (2.0 * height + x) / 0.1).clamp(-1.0, 1.0);
            let expected = 0.5 + (edge.asin() + edge * (1.0 - edge * edge).sqrt()) / PI;
            assert!((light - expected).abs() < 0.035, "{height} high, at {x}: {light}, not {expected}");
        }
    }
}

#[test]
fn the_shadow_of_a_wire_is_found_between_the_points_of_the_lattice() {
    for softness in [0.0, 0.1, 0.5] {
        let mut scene = sunlit_floor(softness);
        let wire = add_matte(&mut scene, Mesh::plane([2.0 / ZOOM, 9.0]), [-0.55, 0.6, 0.0]);
        scene[wire].set_rotation([0.0, 2.0, 0.0]);
        for row in brightness(&mut scene) {
            let darkness: f32 = row[85..].iter().map(|light| 1.0 - light).sum();
            assert!((darkness - 2.0).abs() < 0.7, "softness {softness}: {darkness}");
        }
    }
}

#[test]
fn a_hard_shadows_edge_is_anti_aliased() {
    let mut scene = sunlit_floor(0.0);
    let roof = add_matte(&mut scene, Mesh::plane([4.0, 20.0]), [-7.0, 5.0, 0.0]);
    scene[roof].set_rotation([0.0, 10.0, 0.0]);
    let sums: Vec<f32> = brightness(&mut scene).iter().map(|row| row.iter().sum()).collect();
    assert!(sums.windows(2).all(|pair| ((pair[0] - pair[1]) - 10_f32.to_radians().tan()).abs() < 0.15), "{sums:?}");
}

#[test]
fn a_coarse_smooth_ball_does_not_shadow_itself() {
    let outline = || (0..=8).map(|step| step as f32 * PI / 8.0).map(|angle| [1.8 * angle.sin(), -1.8 * angle.cos()]);
    for softness in [0.0, 1.3] {
        let [with, without] = [true, false].map(|shadows| {
            let mut scene = seen_from_above();
            let ball = Mesh::from(Lathe::profile(outline()).segments([8, 12]));
            let ball = ball.clone().with_normals(ball.positions().iter().copied()).unwrap();
            add_matte(&mut scene, ball, [0.0; 3]);
            scene.add_light(Light::directional([-1.0, 0.3, 0.4])).set_softness(softness).set_shadows(shadows);
            brightness(&mut scene).concat()
        });
        let darkened = with.iter().zip(without).filter(|(with, without)| without - *with > 0.02).count();
        assert!(darkened < SIDE / 10, "softness {softness}: {darkened}");
    }
}

#[test]
fn a_flat_face_of_slivers_does_not_shadow_itself() {
    let rim = |step: u32| [(step as f32 / 2000.0 * PI).cos() * 9.0, 0.0, (step as f32 / 2000.0 * PI).sin() * -9.0];
    let fan = Mesh::from_triangles((0..4000).map(rim), (1..3999).map(|step| [0, step, step + 1])).unwrap();
    let mut scene = seen_from_above();
    let disc = add_matte(&mut scene, fan, [0.0; 3]);
    scene[disc].set_rotation([0.0, 35.0, 0.0]);
    scene.add_light(Light::directional([-1.0, 1.0, 0.0])).set_softness(0.0).set_intensity(1.0 / FRAC_1_SQRT_2);
    assert_eq!(brightness(&mut scene).concat().into_iter().filter(|&light| light < 0.98).count(), 0);
}

#[test]
fn a_shadow_does_not_leak_along_slivers() {
    let rim = |step: u32| [(step as f32 / 200.0 * PI).cos() * 9.0, 0.0, (step as f32 / 200.0 * PI).sin() * -9.0];
    let corners = [[0.0; 3]].into_iter().chain((0..=400).map(rim));
    let mut scene = seen_from_above();
    add_matte(&mut scene, Mesh::from_triangles(corners, (1..=400).map(|step| [0, step, step + 1])).unwrap(), [0.0; 3]);
    // A roof out of sight, whose shadow covers all that is left of x = -1.
    add_matte(&mut scene, Mesh::plane([20.0; 2]), [-14.0, 3.0, 0.0]);
    scene.add_light(Light::directional([-1.0, 1.0, 0.0])).set_softness(0.0).set_intensity(1.0 / FRAC_1_SQRT_2);
    for (column, &light) in brightness(&mut scene).iter().flat_map(|row| row.iter().enumerate()) {
        let x = (column as f32 + 0.5) / ZOOM - 2.0;
        assert!((x + 1.0).abs() < 2.0 / ZOOM || (light - f32::from(x > -1.0)).abs() < 0.02, "at {x}: {light}");
    }
}
