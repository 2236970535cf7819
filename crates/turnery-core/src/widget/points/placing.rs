//! A list's points as they show on screen, and where a new one goes.

use glam::{Affine3A, DVec3, Vec2, Vec3};

use super::PointListData;
use crate::{
    camera::View,
    curve::{Knots, SplineData},
    graph::{Graph, Layer, Viewport},
    math::{Glam, Matrix},
};

/// A plane that is foreshortened to less than this is edge-on, and a click finds no place on it.
const EDGE_ON: f32 = 0.02;
/// The straight pieces that stand for each span of a spline.
const PIECES: usize = 12;

/// Converts between a list's own space and pixels.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub view: View,
    pub world: Affine3A,
    inverse: Affine3A,
    plane: Option<Vec3>,
}

/// Where a click meets the line through a list's points.
pub(super) struct Gap {
    /// The index that a point there would have.
    pub index: usize,
    /// The nearest point of the line.
    pub foot: DVec3,
    /// In pixels.
    pub distance: f32,
}

impl Space {
    /// There is none while the list is hidden or flattened.
    pub fn of(list: &PointListData, graph: &Graph, viewport: &Viewport) -> Option<Self> {
        let world = graph.world_matrix(list.root);
        let inverse = Matrix::from_glam(world).inverse().filter(|_| graph.is_shown(list.root))?.glam();
        Some(Self { view: viewport.view(Layer::World), world, inverse, plane: list.plane })
    }

    pub fn in_world(&self, point: DVec3) -> Vec3 {
        self.world.transform_point3(point.as_vec3())
    }

    pub fn of_world(&self, point: Vec3) -> DVec3 {
        self.inverse.transform_point3(point).into()
    }

    /// Where a point shows, unless it is behind the eye.
    pub fn pixel(&self, point: DVec3) -> Option<Vec2> {
        self.view.project(self.in_world(point)).filter(|pixel| pixel.is_finite())
    }

    /// The length in the list's space that a pixel covers at a point.
    pub fn pixel_size(&self, point: DVec3) -> f64 {
        let stretch = self.world.matrix3.abs().to_cols_array().into_iter().fold(0.0, f32::max);
        f64::from(self.view.pixel_size(self.in_world(point)) / stretch)
    }

    /// What shows at a pixel, in the plane through a point that is already in the list.
    pub fn point_at(&self, pixel: Vec2, level_with: DVec3) -> Option<DVec3> {
        let in_world = |normal: Vec3| (self.inverse.matrix3.transpose() * normal).normalize_or_zero();
        let (ray, normal) = (self.view.ray(pixel), self.plane.map_or(self.view.forward(), in_world));
        let distance = ray.hit_plane(self.in_world(level_with), normal)?;
        let point = self.of_world(ray.at(distance).glam());
        let point = self.plane.map_or(point, |normal| level_with + (point - level_with).reject_from(normal.into()));
        let is_usable = ray.direction().glam().dot(normal).abs() > EDGE_ON && point.as_vec3().is_finite();
        is_usable.then(|| self.rounded(point, level_with))
    }

    /// A point with no more decimals than a pixel needs, which keeps addresses and saved files short. A coordinate
    /// that it shares with `original` stays as it is.
    pub fn rounded(&self, point: DVec3, original: DVec3) -> DVec3 {
        let decimals = (2.0 / self.pixel_size(point)).log10().ceil().clamp(0.0, 40.0) as usize;
        let round = |number: f64| format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0;
        DVec3::select(point.cmpeq(original), point, point.map(round))
    }

    /// The place between two neighbours that is nearest to a pixel, unless the pixel is beyond an end of the line.
    pub fn nearest_gap(&self, list: &PointListData, pixel: Vec2) -> Option<Gap> {
        let points = &list.contents.positions;
        let chords = points.array_windows::<2>().enumerate().map(|(index, &ends)| (index + 1, ends));
        let spline = (list.is_smooth && points.len() > 2)
            .then(|| SplineData::new(points.iter().copied(), list.is_closed, Knots::Centripetal, false));
        let arcs = spline.iter().flat_map(|spline| {
            let steps = spline.span_count() * PIECES;
            let point = move |step: usize| spline.sample(step as f64 / steps as f64).0;
            (0..steps).map(move |step| (step / PIECES + 1, [point(step), point(step + 1)]))
        });
        let gaps = chords.chain(arcs).filter_map(|(index, [from, to])| {
            let (start, end) = (self.pixel(from)?, self.pixel(to)?);
            let share = ((pixel - start).dot(end - start) / start.distance_squared(end).max(1e-12)).clamp(0.0, 1.0);
            let foot = if share == 1.0 { to } else { from + (to - from) * f64::from(share) };
            Some(Gap { index, foot, distance: pixel.distance(start.lerp(end, share)) })
        });
        let is_an_end = |gap: &Gap| {
            [points.first(), points.last()].into_iter().flatten().any(|end| end.abs_diff_eq(gap.foot, 1e-9))
        };
        gaps.min_by(|a, b| a.distance.total_cmp(&b.distance)).filter(|gap| !is_an_end(gap))
    }
}

impl PointListData {
    /// The point that one added at the end is level with.
    pub(super) fn last_level(&self) -> DVec3 {
        self.contents.positions.last().or(self.start.positions.first()).copied().unwrap_or_default()
    }
}
