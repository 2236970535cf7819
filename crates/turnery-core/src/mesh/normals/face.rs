//! The normal of a face, and how much it counts at each corner.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec3, Vec3A, Vec3Swizzles};

use super::{percentile, sample, weld::weld};
use crate::{math::Aabb, mesh::MeshData};

/// No one crease angle suits both a teapot's coarse rim and a bracket's 45° chamfer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// A scan or a freeform model, curved nearly everywhere.
    Sculpted,
    /// A part made of flats and simple curves, most of whose vertices lie on an edge or in a plane.
    Machined,
}

impl Style {
    /// The cosine of the angle between two faces, 80° or 35°, beyond which their edge stays sharp.
    pub fn crease(self) -> f32 {
        if self == Self::Sculpted { 0.173_6 } else { 0.819_2 }
    }
}

/// A mesh's triangles over its welded vertices.
pub(super) struct Faces<'a> {
    pub mesh: &'a MeshData,
    /// For each vertex, the first that coincides with it.
    pub welded: Vec<u32>,
    /// A power of two that makes the mesh about 1 across, so that squared areas stay within the range of `f32`.
    scale: f32,
    /// Twice the area beyond which a face is large for this mesh.
    large: f32,
}

pub(super) struct Face {
    /// Welded.
    pub vertices: [u32; 3],
    pub normal: Vec3A,
    twice_area: f32,
    /// The squared length of the side that leaves each corner.
    sides: Vec3A,
}

impl<'a> Faces<'a> {
    pub fn new(mesh: &'a MeshData, bounds: Aabb) -> Self {
        let extent = (bounds.max.as_dvec3() - bounds.min.as_dvec3()).max_element();
        let scale = if extent > 0.0 { (-extent.log2().ceil().clamp(-126.0, 126.0)).exp2() as f32 } else { 1.0 };
        let faces = Self { mesh, welded: weld(mesh, bounds.min, scale), scale, large: 0.0 };
        let areas = sample(mesh).filter_map(|triangle| Some(faces.get(triangle)?.twice_area));
        Self { large: 8.0 * percentile(areas, 50).unwrap_or(0.0), ..faces }
    }

    /// How much a face counts at each corner: by its angle there (Thürmer and Wüthrich, 1998). A large face, and any
    /// on a machined part, counts by area too, so that a narrow fillet does not bend the wide flat beside it.
    #[inline(always)]
    pub fn weights(&self, face: &Face, style: Style) -> Vec3A {
        face.angles() * if style == Style::Machined { face.twice_area } else { face.twice_area.max(self.large) }
    }

    pub fn given_normal(&self, vertex: u32) -> Option<Vec3> {
        self.mesh.normals.get(vertex as usize).copied().filter(|&normal| normal != Vec3::ZERO)
    }

    pub fn group(&self, triangle: usize) -> u32 {
        self.mesh.smoothing_groups.get(triangle).copied().unwrap_or(MeshData::BY_CREASE)
    }

    /// `None` for a triangle so thin that its normal would be rounding error.
    #[inline(always)]
    pub fn get(&self, triangle: usize) -> Option<Face> {
        let [a, b, c] = self.mesh.triangles[triangle];
        let vertices = [self.welded[a as usize], self.welded[b as usize], self.welded[c as usize]];
        let point = |corner: usize| Vec3A::from(self.mesh.positions[vertices[corner] as usize]) * self.scale;
        let (a, b, c) = (point(0), point(1), point(2));
        let (ab, bc, ca) = (b - a, c - b, a - c);
        let sides = Vec3A::new(ab.length_squared(), bc.length_squared(), ca.length_squared());
        let cross = ab.cross(bc);
        let twice_area = cross.length();
        (twice_area > 1e-6 * sides.max_element()).then(|| Face {
            vertices,
            normal: cross / twice_area,
            twice_area,
            sides,
        })
    }
}

impl Face {
    #[inline(always)]
    fn angles(&self) -> Vec3A {
        // The law of cosines gives the dot product at each corner, and the cross product is the same at all three.
        let (dots, cross) = ((self.sides + self.sides.zxy() - self.sides.yzx()) * 0.5, Vec3A::splat(self.twice_area));
        // This is atan2(cross, dots) to 1e-5, by the polynomial of Abramowitz and Stegun, 4.4.47.
        let x = (dots.abs() - cross) / (dots.abs() + cross);
        let square = x * x;
        let arctangent = x
            * (0.999_866
                + square * (-0.330_299_5 + square * (0.180_141 + square * (-0.085_133 + square * 0.020_835_1))));
        (FRAC_PI_2 - (FRAC_PI_4 + arctangent).copysign(dots)).max(Vec3A::splat(1e-6))
    }
}
