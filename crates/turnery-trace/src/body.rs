//! One instance of a mesh, made ready for rays, and the places on it.

use glam::{Affine3A, DMat4, DVec2, Mat3A, Vec3, Vec3A, Vec4};
use turnery_core::{
    draw::{Batch, Instance, Traits},
    facade::Facade,
    material::{Alpha, MaterialParams},
    mesh::{MeshData, SharedMesh},
    ray::TriangleTree,
};

use crate::lens::Lens;

/// One instance, with all that its batch shares.
pub(crate) struct Body<'a> {
    pub mesh: &'a SharedMesh,
    /// The mesh's arrays with normals.
    pub shaded: &'a MeshData,
    pub tree: &'a TriangleTree,
    pub params: &'a MaterialParams,
    pub params_key: u64,
    pub traits: Traits,
    /// If not, it only hides what lies behind it.
    pub is_shaded: bool,
    pub color: Vec4,
    pub eye_from_mesh: Affine3A,
    pub picture_from_mesh: DMat4,
    /// The cofactor matrix: the inverse transpose up to a factor, and defined for a flattened object too.
    pub normal_matrix: Mat3A,
    /// More than the rounding error in a point of its surface.
    pub clearance: f32,
    /// Whether its colour can change within a triangle.
    pub is_patterned: bool,
    /// See [`MaterialParams::has_finish`].
    pub has_finish: bool,
    /// The cosine below which a Phong highlight is too faint to be worth a power.
    pub highlight_edge: f32,
    pub marks: MarkBins,
}

impl<'a> Body<'a> {
    pub fn new(batch: &'a Batch, instance: &Instance, lens: &Lens, eye: Vec3A) -> Self {
        let (mesh, params) = (batch.mesh.data(), &*batch.params);
        let mut precise = instance.world.as_daffine3();
        precise.translation -= eye.as_dvec3();
        let eye_from_mesh = precise.as_affine3a();
        let stretch = eye_from_mesh.matrix3.abs();
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } =
            eye_from_mesh.matrix3 * (stretch * Vec3A::ONE).max_element().recip();
        let reach =
            stretch * Vec3A::from(mesh.bounds.min.abs().max(mesh.bounds.max.abs())) + eye_from_mesh.translation.abs();
        Self {
            mesh,
            shaded: mesh.shaded(),
            tree: mesh.tree(),
            params,
            params_key: batch.params_key,
            traits: batch.traits,
            is_shaded: true,
            color: instance.color,
            eye_from_mesh,
            picture_from_mesh: lens.picture_from_eye * DMat4::from(precise),
            normal_matrix: Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)),
            clearance: 12.0 * f32::EPSILON * reach.max_element(),
            is_patterned: params.maps.iter().any(Option::is_some)
                || params.paint.is_some()
                || !mesh.arrays.colors.is_empty(),
            has_finish: params.has_finish(),
            highlight_edge: 1e-5_f32.powf(params.shininess.max(0.0).recip()),
            marks: MarkBins::default(),
        }
    }

    /// The alpha below which it casts no shadow, if it may have holes.
    #[inline]
    pub fn shadow_cutoff(&self) -> Option<f32> {
        match self.params.alpha {
            Alpha::Opaque => None,
            Alpha::Mask(cutoff) => Some(cutoff),
            Alpha::Blend | Alpha::DistanceField => Some(0.5),
        }
    }

    /// The corners of a rectangle of pixels that holds it, and its greatest nearness.
    pub fn outline(&self, lens: &Lens) -> ([DVec2; 2], f64) {
        let (mut low, mut high, mut nearest) = (DVec2::INFINITY, DVec2::NEG_INFINITY, 0.0_f64);
        for corner in self.mesh.bounds.corners().map(Vec3::as_dvec3) {
            let point = self.picture_from_mesh * corner.extend(1.0);
            if point.w <= 0.0 {
                return ([DVec2::NEG_INFINITY, DVec2::INFINITY], f64::INFINITY);
            }
            let point = point.truncate() * point.w.recip();
            (low, high, nearest) = (low.min(point.truncate()), high.max(point.truncate()), nearest.max(point.z));
        }
        let has_marks = !(self.mesh.arrays.lines.is_empty() && self.mesh.arrays.points.is_empty());
        let width = if has_marks { self.params.line_width.max(self.params.point_size) * lens.pixel_ratio } else { 0.0 };
        ([low - f64::from(width), high + f64::from(width)], nearest)
    }
}

/// For a body, each tile that a mark touches and the mark's number, in sorted runs. Lines count before points.
#[derive(Default)]
pub(crate) struct MarkBins(pub Vec<Vec<(u32, u32)>>);

/// Which part of a mesh it is.
#[derive(Clone, Copy)]
pub(crate) enum Element {
    Triangle { index: u32, is_front: bool },
    Line(u32),
    Point(u32),
}

/// A place on an element: the weights of its corners, and how they change from one pixel to the next.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub weights: Vec3A,
    pub dx: Vec3A,
    pub dy: Vec3A,
}

impl Spot {
    /// The weights of a place nearby that is certainly on the element.
    #[inline]
    pub fn inside(&self) -> Vec3A {
        let weights = self.weights.max(Vec3A::ZERO);
        weights / weights.element_sum()
    }
}
