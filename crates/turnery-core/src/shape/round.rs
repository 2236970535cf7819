//! The ready-made surfaces of revolution.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec2, DVec3, dvec2};

use super::{
    magnitude,
    revolve::{Ring, Sweep, straight},
};
use crate::{math::vec3, mesh::Mesh};

/// With one row, a cone's normals would be interpolated toward the apex along each triangle, and show as streaks.
const CONE_ROWS: u32 = 8;

fn on_circle(center: DVec2, radius: f64, angle: f64) -> Ring {
    let direction = DVec2::from_angle(angle);
    Ring { point: center + direction * radius, tangent: direction.perp() }
}

impl Mesh {
    /// A sphere about the origin, with its poles on the Y axis. Its UVs are longitude and latitude.
    pub fn sphere(radius: f32) -> Self {
        let ring = |row| on_circle(DVec2::ZERO, magnitude(radius), PI * (f64::from(row) / 32.0 - 0.5));
        Sweep::SOLID.revolve((0..=32).map(ring).collect()).finish()
    }

    /// A closed cylinder along Y, centred on the origin.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        let (radius, top) = (magnitude(radius), magnitude(height) / 2.0);
        Sweep::SOLID.revolve(straight(dvec2(radius, -top), dvec2(radius, top), 1).collect()).finish()
    }

    /// A closed cone that points up Y, with the origin halfway between its base and its apex.
    pub fn cone(radius: f32, height: f32) -> Self {
        let (radius, top) = (magnitude(radius), magnitude(height) / 2.0);
        Sweep::SOLID.revolve(straight(dvec2(radius, -top), dvec2(0.0, top), CONE_ROWS).collect()).finish()
    }

    /// A ring about the Y axis. `radius` reaches the middle of its tube, and `thickness` is the tube's diameter.
    pub fn torus(radius: f32, thickness: f32) -> Self {
        let center = dvec2(magnitude(radius), 0.0);
        let ring = |row| on_circle(center, magnitude(thickness) / 2.0, TAU * (f64::from(row % 32) / 32.0 - 0.5));
        Sweep { around: 96, ..Sweep::SOLID }.revolve((0..=32).map(ring).collect()).finish()
    }

    /// An arrow from the origin to `tip`, whose shaft has this radius. Its head is 2.5 times as wide.
    pub fn arrow(tip: impl Into<[f32; 3]>, radius: f32) -> Self {
        let tip = vec3(tip).as_dvec3();
        let (length, radius) = (magnitude(tip.length()), magnitude(radius));
        let neck = dvec2(radius, length - (7.0 * radius).min(length / 2.0));
        let barb = neck.with_x(2.5 * radius);
        let shaft = straight(neck.with_y(0.0), neck, 1).chain(straight(neck, barb, 1));
        let rings = shaft.chain(straight(barb, dvec2(0.0, length), CONE_ROWS));
        let mut builder = Sweep { around: 32, ..Sweep::SOLID }.revolve(rings.collect());
        let (arrays, turn) = (builder.arrays_mut(), DQuat::from_rotation_arc(DVec3::Y, tip.normalize_or(DVec3::Y)));
        for vector in arrays.positions.iter_mut().chain(&mut arrays.normals) {
            *vector = (turn * vector.as_dvec3()).as_vec3() + 0.0;
        }
        builder.finish().with_tip(tip.as_vec3())
    }
}

#[cfg(test)]
mod tests {
    use super::{super::checks::*, *};
    use crate::{facade::Facade, math::Vector};

    #[test]
    fn solids_are_closed_and_have_their_textbook_area_and_volume() {
        for (mesh, expected_area, expected_volume) in [
            (Mesh::sphere(2.0), 16.0 * PI, 32.0 / 3.0 * PI),
            (Mesh::cylinder(2.0, 3.0), 20.0 * PI, 12.0 * PI),
            (Mesh::cone(3.0, 4.0), 24.0 * PI, 12.0 * PI),
            (Mesh::torus(2.0, 1.0), 4.0 * PI * PI, PI * PI),
        ] {
            assert_solid(&mesh);
            assert_near(area(&mesh), expected_area, 0.005);
            assert_near(volume(&mesh), expected_volume, 0.01);
            assert!(mesh.bounds().unwrap().center().length() < 1e-6);
        }
    }

    #[test]
    fn normals_are_exact() {
        assert!(normal_error(&Mesh::sphere(3.0), |point| point) < 1e-6);
        assert!(normal_error(&Mesh::torus(2.0, 1.0), |point| point - point.with_y(0.0).normalize() * 2.0) < 1e-5);
    }

    #[test]
    fn an_image_on_a_sphere_is_centred_at_the_front_and_not_mirrored() {
        let sphere = Mesh::sphere(1.0);
        let arrays = &sphere.data().arrays;
        let uv_at = |point| arrays.uvs[arrays.positions.iter().position(|&position| position == point).unwrap()];
        assert_eq!([uv_at(glam::Vec3::Z), uv_at(glam::Vec3::X)].map(|uv| uv.to_array()), [[0.5, 0.5], [0.75, 0.5]]);
    }

    #[test]
    fn an_arrow_reaches_its_tip() {
        for tip in [Vector::new(1.0, 2.0, -3.0), -Vector::Y] {
            let arrow = Mesh::arrow(tip, 0.05);
            assert_solid(&arrow);
            assert!(arrow.positions().iter().any(|&position| (tip - position.into()).length() < 1e-6));
        }
    }
}
