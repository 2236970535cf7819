//! Planes and boxes.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3};

use super::{Builder, Vertex, magnitude};
use crate::{math::vec3, mesh::Mesh};

/// The right and up of each face of a box, as seen from outside.
const FACES: [[Vec3; 2]; 6] = [
    [Vec3::X, Vec3::Y],
    [Vec3::NEG_X, Vec3::Y],
    [Vec3::NEG_Z, Vec3::Y],
    [Vec3::Z, Vec3::Y],
    [Vec3::X, Vec3::NEG_Z],
    [Vec3::X, Vec3::Z],
];

/// The segments in each face's half of a rounded edge.
const ROUNDING_STEPS: usize = 4;

fn half_of(size: Vec3) -> Vec3 {
    size.map(|side| magnitude(side) as f32 / 2.0)
}

fn add_flat_face(builder: &mut Builder, [right, up]: [Vec3; 2], half: Vec3) {
    let normal = right.cross(up);
    builder.add_grid([1, 1], |column, row| {
        let uv = Vec2::new(column as f32, row as f32);
        Vertex { position: (normal + right * (2.0 * uv.x - 1.0) + up * (2.0 * uv.y - 1.0)) * half, normal, uv }
    });
}

impl Mesh {
    /// A rectangle in the XZ plane, centred on the origin and facing +Y. `size` is along X and Z.
    pub fn plane(size: [f32; 2]) -> Self {
        let mut builder = Builder::default();
        add_flat_face(&mut builder, [Vec3::X, Vec3::NEG_Z], half_of(Vec3::new(size[0], 0.0, size[1])));
        builder.finish()
    }

    /// A box centred on the origin. Each face shows the whole of a texture.
    pub fn cuboid(size: impl Into<[f32; 3]>) -> Self {
        let (mut builder, half) = (Builder::default(), half_of(vec3(size)));
        FACES.into_iter().for_each(|face| add_flat_face(&mut builder, face, half));
        builder.finish()
    }

    /// A box whose edges and corners are rounded off to `radius`, which is at most half its shortest side.
    pub fn rounded_cuboid(size: impl Into<[f32; 3]>, radius: f32) -> Self {
        let half = half_of(vec3(size));
        let radius = half.min_element().min(magnitude(radius) as f32);
        if radius <= half.max_element() * 1e-5 {
            return Self::cuboid(half * 2.0);
        }
        // Across a face: which side of the inner box a vertex grows from, and how far its normal leans that way.
        let lean =
            |step| if step == ROUNDING_STEPS { 1.0 } else { (FRAC_PI_4 * step as f32 / ROUNDING_STEPS as f32).tan() };
        let low_side = (0..=ROUNDING_STEPS).rev().map(|step| (-1.0, -lean(step)));
        let stations: Vec<(f32, f32)> = low_side.chain((0..=ROUNDING_STEPS).map(|step| (1.0, lean(step)))).collect();

        let mut builder = Builder::default();
        for [right, up] in FACES {
            builder.add_grid([stations.len() - 1; 2], |column, row| {
                let on_cube = |x: f32, y: f32| right.cross(up) + right * x + up * y;
                let ((x_side, x_lean), (y_side, y_lean)) = (stations[column], stations[row]);
                let normal = on_cube(x_lean, y_lean).normalize();
                let inner = on_cube(x_side, y_side) * (half - radius);
                let unrounded = (inner + on_cube(x_lean, y_lean) * radius) / half;
                let uv = 0.5 + 0.5 * Vec2::new(unrounded.dot(right), unrounded.dot(up));
                Vertex { position: inner + normal * radius, normal, uv }
            });
        }
        builder.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use glam::DVec3;

    use super::{super::checks::*, *};
    use crate::math::Bounds;

    #[test]
    fn a_box_is_twelve_triangles_and_a_plane_faces_up() {
        let (cuboid, plane) = (Mesh::cuboid([1.0, 2.0, 3.0]), Mesh::plane([2.0, 4.0]));
        assert_solid(&cuboid);
        assert_eq!((cuboid.triangle_count(), area(&cuboid)), (12, 22.0));
        assert_eq!(plane.bounds(), Some(Bounds::new([-1.0, 0.0, -2.0], [1.0, 0.0, 2.0])));
        assert_eq!(normal_error(&plane, |_| DVec3::Y), 0.0);
    }

    #[test]
    fn a_rounded_box_is_an_inner_box_grown_by_a_ball() {
        let mesh = Mesh::rounded_cuboid([2.0, 3.0, 4.0], 0.5);
        let inner = DVec3::new(0.5, 1.0, 1.5);
        assert_solid(&mesh);
        assert!(normal_error(&mesh, |point| point - point.clamp(-inner, inner)) < 1e-6);
        // Steiner's formula.
        assert_near(volume(&mesh), 6.0 + 22.0 * 0.5 + 6.0 * PI * 0.25 + PI / 6.0, 0.003);
        assert_solid(&Mesh::rounded_cuboid([1.0, 1.0, 3.0], 9.0));
    }
}
