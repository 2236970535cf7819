//! Surfaces of revolution from a generator function or a profile of points.

use glam::{DVec2, Vec2, dvec2};

use super::{
    difference::{STEP, derivative},
    limited, magnitude,
    revolve::{Ring, Sweep, straight},
};
use crate::{
    curve::{Knots, SplineData},
    mesh::Mesh,
};

/// A surface of revolution about the Y axis. Add it to a scene, or turn it into a [`Mesh`] with `into`.
///
/// ```
/// # use turnery_core::{scene::Scene, shape::Lathe};
/// let cup = [[0.0, 0.0], [0.4, 0.0], [0.5, 0.8]];
/// Scene::new().add(Lathe::profile(cup).sweep(270.0).caps(true));
/// ```
#[must_use]
pub struct Lathe<'a>(LatheData<'a>);

/// What a lathe turns.
pub enum Outline<'a> {
    /// The radius at a height in -1..1, to be differentiated numerically.
    Radius(Box<dyn FnMut(f64) -> f64 + 'a>),
    /// The radius at a height in -1..1, and its derivative, which may be infinite.
    RadiusAndSlope(Box<dyn FnMut(f64) -> [f64; 2] + 'a>),
    /// Points as (radius, height).
    Profile(Vec<DVec2>),
}

/// A lathe's settings, which convert into a mesh.
pub struct LatheData<'a> {
    /// What it turns.
    pub outline: Outline<'a>,
    /// Whether a profile is joined by a spline.
    pub smooth: bool,
    /// Along the outline and around the axis.
    pub segments: [u32; 2],
    /// Whether open ends and cut faces are closed.
    pub caps: bool,
    /// Degrees from +X toward +Z.
    pub sweep: f64,
}

impl<'a> LatheData<'a> {
    /// The default settings: a whole turn with no caps.
    pub fn new(outline: Outline<'a>) -> Self {
        Self { outline, smooth: false, segments: [96, 96], caps: false, sweep: 360.0 }
    }
}

impl<'a> Lathe<'a> {
    /// Turns `radius(t)`, where the height `t` runs from -1 to 1. A radius that is not finite counts as 0.
    pub fn new(mut radius: impl FnMut(f32) -> f32 + 'a) -> Self {
        Self(LatheData::new(Outline::Radius(Box::new(move |t| radius(t as f32).into()))))
    }

    /// Turns straight lines between `[radius, height]` points, which may run up or down. End on the first point to
    /// make a ring. Points that are not finite are left out.
    pub fn profile(points: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self(LatheData::new(Outline::Profile(points.into_iter().map(|point| Vec2::from(point).into()).collect())))
    }

    /// Gives the derivative of the radius function, so that normals are exact and not from a central difference.
    pub fn derivative(mut self, mut slope: impl FnMut(f32) -> f32 + 'a) -> Self {
        if let Outline::Radius(mut radius) = self.0.outline {
            self.0.outline = Outline::RadiusAndSlope(Box::new(move |t| [radius(t), slope(t as f32).into()]));
        }
        self
    }

    /// Joins the points of a profile by a spline. A point given twice in a row stays a sharp corner.
    pub fn smooth(mut self, smooth: bool) -> Self {
        self.0.smooth = smooth;
        self
    }

    /// The segments along the outline and around the axis, 96 of each by default. A straight profile has one for
    /// each line. Counts are reduced to 65,536 each and a product of 4,194,304.
    pub fn segments(mut self, segments: [u32; 2]) -> Self {
        self.0.segments = segments;
        self
    }

    /// Closes the ends, and the cut faces of a partial sweep, to make a watertight solid. By default they are open.
    pub fn caps(mut self, caps: bool) -> Self {
        self.0.caps = caps;
        self
    }

    /// Turns only this many degrees, from +X toward +Z.
    pub fn sweep(mut self, degrees: f32) -> Self {
        self.0.sweep = degrees.into();
        self
    }
}

impl Mesh {
    /// The surface of revolution of `radius(t)` about Y, for heights `t` from -1 to 1. [`Lathe`] has the options.
    pub fn lathe(radius: impl FnMut(f32) -> f32) -> Self {
        Lathe::new(radius).into()
    }
}

super::builder_of_mesh!(Lathe);

#[doc(hidden)]
impl From<LatheData<'_>> for Mesh {
    fn from(lathe: LatheData<'_>) -> Self {
        let [along, around] = limited(lathe.segments, [1, 3]);
        let rings = match lathe.outline {
            Outline::Radius(mut radius) => generated(along, |t| with_slope(&mut radius, t)),
            Outline::RadiusAndSlope(generator) => generated(along, generator),
            Outline::Profile(mut points) => {
                points.retain(|point| point.as_vec2().is_finite());
                points.iter_mut().for_each(|point| point.x = point.x.abs());
                if lathe.smooth { smoothed(&points, along) } else { joined(&points) }
            }
        };
        // A long profile has more rows than were asked for.
        let around = around.min(2 * super::MAX_CELLS as usize / rings.len().max(1)).max(3);
        Sweep { around, degrees: magnitude(lathe.sweep).min(360.0), caps: lathe.caps }.revolve(rings).finish()
    }
}

fn with_slope(radius: &mut dyn FnMut(f64) -> f64, t: f64) -> [f64; 2] {
    let here = radius(t);
    if t.abs() == 1.0 && here == 0.0 {
        // A dome's radius grows as a square root from its pole, where no difference can follow the infinite slope.
        let [near, far] = [STEP, 4.0 * STEP].map(|step| radius(t - t * step));
        if far.abs() < 3.0 * near.abs() {
            return [here, f64::INFINITY];
        }
    }
    [here, derivative(radius, t, [-1.0, 1.0])]
}

fn generated(along: usize, mut generator: impl FnMut(f64) -> [f64; 2]) -> Vec<Ring> {
    let mut rings: Vec<Ring> = (0..=along)
        .map(|row| {
            let t = (2 * row) as f64 / along as f64 - 1.0;
            let [radius, slope] = generator(t);
            Ring { point: dvec2(magnitude(radius), t), tangent: dvec2(slope * radius.signum(), 1.0) }
        })
        .collect();
    let widest = rings.iter().map(|ring| ring.point.x).fold(0.0, f64::max);
    for row in 0..=along {
        // The chord stands in for a slope that is no number, and gives the sign where the radius has none.
        let chord = rings[(row + 1).min(along)].point - rings[row.saturating_sub(1)].point;
        let Ring { point, tangent } = &mut rings[row];
        if tangent.x.is_nan() {
            *tangent = chord;
        } else if tangent.x.is_infinite() {
            *tangent = dvec2(chord.x, 0.0);
        } else if point.x <= widest * 1e-6 {
            tangent.x = tangent.x.copysign(chord.x);
        }
    }
    rings
}

fn joined(points: &[DVec2]) -> Vec<Ring> {
    points.windows(2).filter(|pair| pair[0] != pair[1]).flat_map(|pair| straight(pair[0], pair[1], 1)).collect()
}

fn smoothed(points: &[DVec2], along: usize) -> Vec<Ring> {
    let rows_per_span = along.div_ceil(points.len().max(2) - 1);
    let mut rings = Vec::new();
    for run in points.chunk_by(|a, b| a != b).filter(|run| run.len() > 1) {
        let closed = run.len() == points.len() && run.first() == run.last();
        let spline = SplineData::new(run.iter().map(|point| point.extend(0.0)), closed, Knots::Centripetal, false);
        let rows = rows_per_span * (run.len() - 1);
        rings.extend((0..=rows).map(|row| {
            let u = row as f64 / rows as f64;
            let point = if row % rows_per_span == 0 { run[row / rows_per_span] } else { spline.sample(u).0.truncate() };
            Ring { point, tangent: spline.direction(u).truncate() }
        }));
    }
    rings
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use glam::DVec3;

    use super::{super::checks::*, *};

    fn vase(t: f32) -> f32 {
        0.5 + 0.2 * (4.0 * t).sin()
    }

    #[test]
    fn normals_point_outward_and_come_from_the_derivative() {
        let exact = |point: DVec3| point.with_y(0.0).normalize().with_y(-0.8 * (4.0 * point.y).cos());
        let coarse = || Lathe::new(vase).segments([5, 6]);
        assert!(normal_error(&coarse().into(), exact) < 1e-4);
        assert!(normal_error(&coarse().derivative(|t| 0.8 * (4.0 * t).cos()).into(), exact) < 1e-6);
        assert!(normal_error(&Mesh::lathe(|t| -vase(t)), exact) < 1e-4);
    }

    #[test]
    fn the_last_ring_is_never_dropped() {
        for along in [1, 3, 10, 49, 100] {
            let mesh = Mesh::from(Lathe::new(|_| 1.0).segments([along, 8]));
            assert_eq!(mesh.triangle_count(), 16 * along as usize);
            assert_eq!(mesh.bounds().unwrap().size().y, 2.0);
        }
    }

    #[test]
    fn a_catenoid_has_its_closed_form_area() {
        let mesh = Mesh::from(Lathe::new(f32::cosh).segments([256, 256]));
        assert_near(area(&mesh), PI * (2.0 + 2f64.sinh()), 1e-4);
    }

    #[test]
    fn poles_are_closed_and_smooth() {
        let dome = |t: f32| (1.0 - t * t).sqrt();
        for lathe in [Lathe::new(dome), Lathe::new(dome).derivative(|t| -t / dome(t)).caps(true)] {
            let sphere = lathe.into();
            assert_solid(&sphere);
            assert!(normal_error(&sphere, |point| point) < 1e-3);
        }
        // This ends a rounding error below zero, and the next is no number beyond its poles.
        assert_solid(&Mesh::lathe(|t| (t * std::f32::consts::FRAC_PI_2).cos()));
        let small = Mesh::lathe(|t| (0.25 - t * t).sqrt());
        assert_solid(&small);
        assert_eq!(small.bounds().unwrap().size().y, 1.0);
    }

    #[test]
    fn caps_close_whole_and_partial_sweeps() {
        for degrees in [360.0, 270.0, 45.0] {
            let share = f64::from(degrees) / 360.0;
            let cup = [[0.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.0, 3.0], [1.0, 1.0], [0.0, 1.0]];
            let washer = [[1.0, 0.0], [1.0, 1.0], [2.0, 1.0], [2.0, 0.0], [1.0, 0.0]];
            for (lathe, expected) in [
                (Lathe::new(|_| 1.0), 2.0 * PI),
                (Lathe::new(vase), PI * (0.54 - 0.005 * 8f64.sin())),
                (Lathe::profile(cup), 10.0 * PI),
                (Lathe::profile(cup.into_iter().rev()), 10.0 * PI),
                (Lathe::profile(washer), 3.0 * PI),
            ] {
                let mesh = lathe.caps(true).sweep(degrees).into();
                assert_solid(&mesh);
                assert_near(volume(&mesh), expected * share, 0.002);
            }
        }
    }

    #[test]
    fn a_smoothed_profile_follows_its_points_and_keeps_doubled_corners() {
        let circle = (0..=12).map(|step| Vec2::from_angle(((step % 12) as f32 * 30.0).to_radians()) + Vec2::X * 3.0);
        let torus = Lathe::profile(circle.map(Into::into)).smooth(true).into();
        assert_solid(&torus);
        assert_near(volume(&torus), 6.0 * PI * PI, 0.005);

        let cylinder = Lathe::profile([[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 2.0]]).smooth(true).caps(true).into();
        assert_solid(&cylinder);
        assert_near(area(&cylinder), 6.0 * PI, 0.001);
    }
}
