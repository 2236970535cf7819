use glam::{Affine3A, Mat4, Vec2, Vec3, camera::rh::proj::directx};

use super::{CameraData, Projection};
use crate::ray::Ray;

/// How the camera's picture is scaled and shifted within the view, which changes no perspective.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// At 1, the camera's field spans the view from bottom to top.
    pub zoom: f32,
    /// Where the line of sight shows, in -1..1 on both axes with y up.
    pub center: Vec2,
}

impl Default for Lens {
    fn default() -> Self {
        Self { zoom: 1.0, center: Vec2::ZERO }
    }
}

/// A camera's pose and lens for a view of a given size: converts between pixels and the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// A rigid transform from view space: x right, y up, z backward, the eye at the origin.
    pub world_from_view: Affine3A,
    /// Half the view's width and height: at unit depth if `perspective`, else at any depth.
    pub half_extent: Vec2,
    /// Where the line of sight shows, in -1..1 on both axes with y up.
    pub center: Vec2,
    /// Whether rays fan out from the eye.
    pub perspective: bool,
    /// In logical pixels.
    pub size: Vec2,
}

impl View {
    /// How far in front of the screen layer's z = 0 its eye is, in logical pixels.
    pub const SCREEN_DEPTH: f32 = 2000.0;

    /// What a camera sees in a view of this size.
    pub fn new(camera: &CameraData, size: Vec2) -> Self {
        let (perspective, half_height) = match camera.projection {
            Projection::Perspective { fov } => (true, (fov.clamp(0.01, 179.0).to_radians() / 2.0).tan()),
            Projection::Orthographic { height } => (false, (height / 2.0).max(f32::MIN_POSITIVE)),
        };
        let world_from_view = Affine3A::from_rotation_translation(camera.orientation(), camera.position);
        if let Some([fx, fy, cx, cy]) = camera.intrinsics {
            let center = (Vec2::new(cx, cy) / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
            let half_extent = size / (2.0 * Vec2::new(fx, fy));
            return Self { world_from_view, half_extent, center, perspective: true, size };
        }
        Self::through(camera.lens, world_from_view, half_height, perspective, size)
    }

    /// What an eye sees through a lens. `half_height` is that of its own field.
    pub fn through(lens: Lens, world_from_view: Affine3A, half_height: f32, perspective: bool, size: Vec2) -> Self {
        let half_extent = Vec2::new(size.x / size.y, 1.0) * half_height / lens.zoom;
        Self { world_from_view, half_extent, center: lens.center, perspective, size }
    }

    /// The view of the screen layer: one unit is a logical pixel, the origin is in the middle, and y is up.
    pub fn screen(size: Vec2) -> Self {
        let world_from_view = Affine3A::from_translation(Vec3::Z * Self::SCREEN_DEPTH);
        Self { world_from_view, half_extent: size / 2.0, center: Vec2::ZERO, perspective: false, size }
    }

    /// The eye.
    #[inline]
    pub fn eye(&self) -> Vec3 {
        self.world_from_view.translation.into()
    }

    /// The unit direction in which it looks.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        (-self.world_from_view.z_axis).into()
    }

    /// How far in front of the eye's plane a point is.
    #[inline]
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye()).dot(self.forward())
    }

    /// From pixels to -1..1 on both axes, y up.
    #[inline]
    pub fn normalized(&self, pixel: Vec2) -> Vec2 {
        (pixel / self.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
    }

    /// The pixel at which the line of sight shows.
    pub fn center_pixel(&self) -> Vec2 {
        self.pixel(self.center)
    }

    fn pixel(&self, normalized: Vec2) -> Vec2 {
        (normalized * Vec2::new(1.0, -1.0) + 1.0) * self.size / 2.0
    }

    /// The ray through a pixel position; the centre of the top left pixel is (0.5, 0.5).
    #[inline]
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let across = (self.normalized(pixel) - self.center) * self.half_extent;
        let across = self.world_from_view.transform_vector3(across.extend(0.0));
        if self.perspective {
            Ray::new(self.eye(), self.forward() + across)
        } else {
            Ray::new(self.eye() + across, self.forward())
        }
    }

    /// Where a point shows, unless it is behind a perspective eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.world_from_view.matrix3.transpose() * (point - self.eye());
        let divisor = if self.perspective { -local.z } else { 1.0 };
        (divisor > 0.0).then(|| self.pixel(local.truncate() / (self.half_extent * divisor) + self.center))
    }

    /// The length in the world that one logical pixel covers at a point.
    #[inline]
    pub fn pixel_size(&self, point: Vec3) -> f32 {
        2.0 * self.half_extent.y / self.size.y * if self.perspective { self.depth(point).abs() } else { 1.0 }
    }

    /// From view space to clip space, with depth from 0 at `near` to 1 at `far`.
    pub fn clip_from_view(&self, near: f32, far: f32) -> Mat4 {
        let [low, high] = [-1.0, 1.0].map(|side| (side - self.center) * self.half_extent);
        if self.perspective {
            directx::frustum(low.x * near, high.x * near, low.y * near, high.y * near, near, far)
        } else {
            directx::orthographic(low.x, high.x, low.y, high.y, near, far)
        }
    }

    /// From the world to view space.
    pub fn view_from_world(&self) -> Affine3A {
        self.world_from_view.inverse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Glam;

    fn view(projection: Projection) -> View {
        let camera = CameraData { position: Vec3::Z * 4.0, projection, ..CameraData::default() };
        View::new(&camera, Vec2::new(400.0, 200.0))
    }

    #[test]
    fn a_point_projects_where_similar_triangles_put_it() {
        // At 90 degrees the view is 8 units tall at the origin: 25 pixels a unit.
        let view = view(Projection::Perspective { fov: 90.0 });
        assert!(view.project(Vec3::new(2.0, 1.0, 0.0)).unwrap().abs_diff_eq(Vec2::new(250.0, 75.0), 1e-3));
        assert_eq!(view.project(Vec3::Z * 5.0), None);
    }

    #[test]
    fn a_lens_scales_and_shifts_pixels_rays_and_clip_space_alike() {
        for projection in [Projection::Perspective { fov: 90.0 }, Projection::Orthographic { height: 8.0 }] {
            let lens = Lens { zoom: 0.4, center: Vec2::new(0.5, -0.2) };
            let camera = CameraData { position: Vec3::Z * 4.0, projection, lens, ..CameraData::default() };
            // 10 pixels a unit, about the pixel (300, 120).
            let (view, point) = (View::new(&camera, Vec2::new(400.0, 200.0)), Vec3::new(2.0, 1.0, 0.0));
            let pixel = Vec2::new(320.0, 110.0);
            assert!(view.project(point).unwrap().abs_diff_eq(pixel, 1e-3));
            assert!(view.project(view.ray(pixel).at(3.0).glam()).unwrap().abs_diff_eq(pixel, 1e-3));
            let clip = view.clip_from_view(1.0, 9.0).project_point3(view.view_from_world().transform_point3(point));
            assert!(clip.truncate().abs_diff_eq(Vec2::new(0.6, -0.1), 1e-5), "{clip}");
        }
    }

    #[test]
    fn a_pixels_ray_projects_back_to_it() {
        for projection in [Projection::Perspective { fov: 50.0 }, Projection::Orthographic { height: 3.0 }] {
            let (view, pixel) = (view(projection), Vec2::new(31.0, 170.0));
            assert!(view.project(view.ray(pixel).at(2.5).glam()).unwrap().abs_diff_eq(pixel, 1e-3));
        }
    }

    #[test]
    fn y_is_normalized_by_the_height_and_points_up() {
        let view = view(Projection::Perspective { fov: 50.0 });
        assert_eq!(view.normalized(Vec2::new(300.0, 0.0)), Vec2::new(0.5, 1.0));
    }
}
