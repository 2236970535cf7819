//! From space to pixels.

use glam::{DMat4, DVec2, DVec4, UVec2, Vec3A};
use turnery_core::draw::Frustum;

use crate::shader_functions::unit;

/// A layer's camera. All positions in this crate are relative to its eye, which keeps far-off scenes precise.
pub(crate) struct Lens {
    /// To `w` times (pixel x, pixel y, nearness, 1). Nearness is linear across a triangle's picture.
    pub picture_from_eye: DMat4,
    /// The nearness of the far plane, and of the near one.
    pub nearness: [f32; 2],
    pub perspective: bool,
    /// Right, up and forward.
    pub axes: [Vec3A; 3],
    /// The length that a physical pixel covers; in perspective, at unit depth.
    pub pixel: f32,
    /// Physical pixels to a logical one.
    pub pixel_ratio: f32,

    far: f32,
}

impl Lens {
    pub fn new(&Frustum { view, near, far }: &Frustum, size: UVec2, pixel_ratio: f32) -> Self {
        let axes = [view.world_from_view.x_axis, view.world_from_view.y_axis, -view.world_from_view.z_axis];
        let [right, up, forward] = axes.map(|axis| axis.as_dvec3().extend(0.0));
        let (middle, depth) = (size.as_dvec2() / 2.0, forward / f64::from(far));
        let zoom = middle / view.half_extent.as_dvec2() / if view.perspective { f64::from(far) } else { 1.0 };
        let (z, w) = if view.perspective { (DVec4::W, depth) } else { (DVec4::W * 2.0 - depth, DVec4::W) };
        let center = middle * (1.0 + view.center.as_dvec2() * DVec2::new(1.0, -1.0));
        let rows = DMat4::from_cols(right * zoom.x + w * center.x, w * center.y - up * zoom.y, z, w);
        Self {
            picture_from_eye: rows.transpose(),
            nearness: [1.0, if view.perspective { far / near } else { 2.0 - near / far }],
            perspective: view.perspective,
            axes,
            pixel: 2.0 * view.half_extent.y / size.y as f32,
            pixel_ratio,
            far,
        }
    }

    /// The length that a physical pixel covers at a point.
    #[inline]
    pub fn pixel_at(&self, point: Vec3A) -> f32 {
        self.pixel * if self.perspective { point.dot(self.axes[2]) } else { 1.0 }
    }

    /// The change in nearness that goes with a step toward the eye as long as a pixel is wide.
    #[inline]
    pub fn nearness_of_a_pixel(&self, nearness: f32) -> f32 {
        if self.perspective { self.pixel * nearness } else { self.pixel / self.far }
    }

    /// The unit direction from a point to the viewer.
    #[inline]
    pub fn toward_viewer(&self, position: Vec3A) -> Vec3A {
        if self.perspective { unit(-position) } else { -self.axes[2] }
    }
}
