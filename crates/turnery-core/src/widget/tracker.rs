//! From the pointer's motion to a distance along a rail, an offset in a plane, or an angle about a hinge.
//!
//! Each is measured from the very point that was grabbed, so nothing jumps. Each has no answer when seen edge-on, and
//! then follows the pointer's motion across the screen instead.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat2, Mat3, Vec2, Vec3};

use super::constraint::{Freedom, plane_axes};
use crate::{
    camera::View,
    math::{Glam, Matrix},
};

/// A rail or a plane foreshortened to less than this is edge-on.
const EDGE_ON: f32 = 0.12;
/// The same for a hinge's plane, whose angles grow erratic sooner.
const HINGE_EDGE_ON: f32 = 0.3;
/// Within this many pixels of a hinge's axis, the pointer has no angle.
const HUB_PIXELS: f32 = 4.0;
const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);

/// Where a drag began.
#[derive(Clone, Copy)]
pub(super) struct Grab {
    pub view: View,
    pub pixel: Vec2,
    /// The point under the pixel, in the layer's space.
    pub point: Vec3,
}

/// Follows one drag. The frame is fixed at the press, so a thing that moves its own control does not run away.
pub(super) struct Tracker {
    way: Way,
    /// The directions of the two amounts, in the frame.
    pub axes: [Vec3; 2],
}

enum Way {
    Rail(Rail),
    Plane(Sheet),
    Hinge(Wheel),
}

impl Tracker {
    /// `frame` takes the freedom's directions to the layer's space, and a hinge passes through `pivot` in it. There is
    /// no tracker if the frame flattens space.
    pub fn new(grab: Grab, frame: Affine3A, freedom: Freedom, pivot: Vec3) -> Option<Self> {
        let inverse = Matrix::from_glam(frame).inverse()?.glam();
        let axes = match freedom {
            Freedom::ViewPlane => [Vec3::X, Vec3::Y]
                .map(|axis| inverse.transform_vector3(grab.view.world_from_view.transform_vector3(axis))),
            Freedom::Axis(axis) => [axis, Vec3::ZERO],
            Freedom::Plane(normal) | Freedom::Hinge(normal) => plane_axes(normal),
        };
        let [u, v] = axes.map(|axis| frame.transform_vector3(axis));
        let way = match freedom {
            Freedom::Axis(_) => Way::Rail(Rail::new(grab, u)),
            Freedom::ViewPlane | Freedom::Plane(_) => Way::Plane(Sheet::new(grab, u, v)),
            Freedom::Hinge(_) => {
                let in_plane = |vector: Vec3| Vec2::from(axes.map(|axis| axis.dot(vector)));
                let (sheet, arm) = (Sheet::new(grab, u, v), in_plane(inverse.transform_point3(grab.point) - pivot));
                let hub = HUB_PIXELS * grab.view.pixel_size(grab.point) / u.length().max(v.length());
                if sheet.facing() < HINGE_EDGE_ON {
                    // Like a thumbwheel: the side nearest to the eye follows the pointer.
                    let near = -in_plane(inverse.transform_vector3(sheet.sight())).normalize_or(Vec2::X);
                    let tangent = near.perp() * arm.length().max(10.0 * hub) * 1f32.to_radians();
                    Way::Rail(Rail::new(grab, u * tangent.x + v * tangent.y))
                } else {
                    let bearing = (arm.length() > hub).then(|| arm.to_angle());
                    Way::Hinge(Wheel { sheet, arm, hub, bearing, turned: 0.0 })
                }
            }
        };
        Some(Self { way, axes })
    }

    /// How far the grabbed point has gone: in the frame's units along each axis, or in degrees.
    pub fn follow(&mut self, pixel: Vec2) -> Option<Vec2> {
        let amount = match &mut self.way {
            Way::Rail(rail) => Vec2::X * rail.distance(pixel),
            Way::Plane(sheet) => sheet.offset(pixel)?,
            Way::Hinge(wheel) => Vec2::X * wheel.follow(pixel)?.to_degrees(),
        };
        amount.is_finite().then_some(amount)
    }

    /// Where the pointer must go for [`Self::follow`] to give an amount.
    pub fn pixel_for(&self, amount: Vec2) -> Option<Vec2> {
        match &self.way {
            Way::Rail(rail) => rail.pixel_for(amount.x),
            Way::Plane(sheet) => sheet.pixel_for(amount),
            Way::Hinge(Wheel { sheet, arm, .. }) => {
                sheet.pixel_for(Vec2::from_angle(amount.x.to_radians()).rotate(*arm) - *arm)
            }
        }
    }

    /// How many hub radii from a hinge's axis the grab was; a short arm gives a coarse angle.
    pub fn leverage(&self) -> f32 {
        if let Way::Hinge(wheel) = &self.way { wheel.arm.length() / wheel.hub } else { f32::INFINITY }
    }
}

/// The point of a line that shows nearest to the pointer. At distance t it shows `rate t / (1 + recession t)` pixels
/// along the line's image.
struct Rail {
    start: Vec2,
    along: Vec2,
    rate: f32,
    recession: f32,
}

impl Rail {
    fn new(Grab { view, pixel: start, point }: Grab, direction: Vec3) -> Self {
        let to_view = view.view_from_world();
        let (point_seen, direction_seen) = (to_view.transform_point3(point), to_view.transform_vector3(direction));
        let recession = if view.perspective { direction_seen.z / point_seen.z } else { 0.0 };
        let image = (direction_seen - point_seen * recession).truncate() * FLIP_Y / view.pixel_size(point);
        let face_on = direction.length() / view.pixel_size(point);
        if image.length() < EDGE_ON * face_on {
            // Rightward and upward both raise it.
            return Self { start, along: FLIP_Y, rate: face_on, recession: 0.0 };
        }
        Self { start, along: image.normalize(), rate: image.length(), recession }
    }

    fn distance(&self, pixel: Vec2) -> f32 {
        let pixels = (pixel - self.start).dot(self.along);
        // Past the vanishing point the divisor would change sign.
        pixels / (self.rate - pixels * self.recession).max(self.rate * 0.01)
    }

    fn pixel_for(&self, distance: f32) -> Option<Vec2> {
        let depth = 1.0 + self.recession * distance;
        (depth > 0.0).then(|| self.start + self.along / self.along.length_squared() * self.rate * distance / depth)
    }
}

/// The plane through the grabbed point along `u` and `v`.
struct Sheet {
    grab: Grab,
    u: Vec3,
    v: Vec3,
}

impl Sheet {
    fn new(grab: Grab, u: Vec3, v: Vec3) -> Self {
        Self { grab, u, v }
    }

    fn normal(&self) -> Vec3 {
        self.u.normalize_or_zero().cross(self.v.normalize_or_zero()).normalize_or(Vec3::Z)
    }

    fn sight(&self) -> Vec3 {
        self.grab.view.ray(self.grab.pixel).direction().glam()
    }

    /// 1 when seen square on, and 0 edge-on.
    fn facing(&self) -> f32 {
        self.normal().dot(self.sight()).abs()
    }

    /// From a vector in the plane to its amounts of `u` and `v`.
    fn coordinates(&self, vector: Vec3) -> Vec2 {
        let lengths = Vec2::new(self.u.length(), self.v.length());
        (Mat3::from_cols(self.u / lengths.x, self.v / lengths.y, self.normal()).inverse() * vector).truncate() / lengths
    }

    /// If it is edge-on, from pixels to offsets: motion along its edge slides, and motion up from it goes away.
    fn flat_map(&self) -> Option<Mat2> {
        if self.facing() >= EDGE_ON {
            return None;
        }
        let Grab { view, point, .. } = self.grab;
        let on_screen = |pixels: Vec2| view.world_from_view.transform_vector3((pixels * FLIP_Y).extend(0.0));
        let up = self.normal() * self.normal().dot(on_screen(Vec2::new(0.1, -1.0))).signum();
        let away = self.sight().reject_from_normalized(up).normalize();
        let across = away.cross(up);
        let [x, y] = Vec2::AXES.map(|pixels| {
            let motion = on_screen(pixels) * view.pixel_size(point);
            self.coordinates(across * motion.dot(across) + away * motion.dot(up))
        });
        Some(Mat2::from_cols(x, y))
    }

    fn offset(&self, pixel: Vec2) -> Option<Vec2> {
        if let Some(map) = self.flat_map() {
            return Some(map * (pixel - self.grab.pixel));
        }
        let (ray, normal) = (self.grab.view.ray(pixel), self.normal());
        let distance = (self.grab.point - ray.origin().glam()).dot(normal) / ray.direction().glam().dot(normal);
        // Beyond the plane's horizon the ray would meet it behind the eye.
        (distance > 0.0 || !self.grab.view.perspective)
            .then(|| self.coordinates(ray.at(distance).glam() - self.grab.point))
    }

    fn pixel_for(&self, offset: Vec2) -> Option<Vec2> {
        match self.flat_map() {
            Some(map) => Some(self.grab.pixel + map.inverse() * offset),
            None => self.grab.view.project(self.grab.point + self.u * offset.x + self.v * offset.y),
        }
    }
}

/// Sums the pointer's turns about an axis, so that the angle passes half a turn with no jump.
struct Wheel {
    sheet: Sheet,
    /// From the axis to the grabbed point.
    arm: Vec2,
    hub: f32,
    bearing: Option<f32>,
    turned: f32,
}

impl Wheel {
    fn follow(&mut self, pixel: Vec2) -> Option<f32> {
        let arm = self.arm + self.sheet.offset(pixel).filter(|offset| offset.is_finite())?;
        let bearing = (arm.length() > self.hub).then(|| arm.to_angle());
        if let (Some(before), Some(now)) = (std::mem::replace(&mut self.bearing, bearing), bearing) {
            self.turned += (now - before + PI).rem_euclid(TAU) - PI;
        }
        Some(self.turned)
    }
}
