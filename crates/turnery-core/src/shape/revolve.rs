//! Sweeps a profile about the Y axis: S = (r cos a, y, r sin a).

use glam::{DVec2, Vec2, Vec3};

use super::{Builder, Vertex, fill};

/// A point of a profile, as (radius, height).
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub point: DVec2,
    /// Of any length; zero if unknown. The outside is to its right.
    pub tangent: DVec2,
}

/// The rings of a straight piece of profile. Two rings at one point make a sharp edge.
pub(super) fn straight(from: DVec2, to: DVec2, rows: u32) -> impl Iterator<Item = Ring> {
    let point = move |row| if row == rows { to } else { from + (to - from) * (f64::from(row) / f64::from(rows)) };
    (0..=rows).map(move |row| Ring { point: point(row), tangent: to - from })
}

/// How a profile is swept.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub around: usize,
    /// From +X toward +Z, in 0..=360.
    pub degrees: f64,
    pub caps: bool,
}

impl Sweep {
    /// A whole turn with caps, fine enough to look round when it fills the view.
    pub const SOLID: Self = Self { around: 64, degrees: 360.0, caps: true };

    /// (cos a, sin a) of each column, from left to right as seen from outside, which is against the angle.
    fn directions(self) -> Vec<Vec2> {
        // A whole turn has its seam at the back, and ends on the very direction that it began with.
        let step = |column| match self.degrees {
            360.0 => (self.around * 7 / 4 - column) % self.around,
            _ => self.around - column,
        };
        let angle = |column| (self.degrees * step(column) as f64 / self.around as f64).to_radians();
        let exact_on_axes = |component: f64| if component.abs() < 1e-12 { 0.0 } else { component };
        (0..=self.around).map(|column| DVec2::from_angle(angle(column)).map(exact_on_axes).as_vec2()).collect()
    }

    /// The surface, facing away from the space that it encloses whichever way the profile runs.
    pub fn revolve(self, mut rings: Vec<Ring>) -> Builder {
        let mut builder = Builder::default();
        tidy(&mut rings);
        let [first, .., last] = rings[..] else { return builder };
        let directions = self.directions();
        let heights = shares_of_length(&rings);
        let unit_tangents: Vec<Vec2> = rings.iter().map(|ring| ring.tangent.normalize_or_zero().as_vec2()).collect();
        builder.add_grid([self.around, rings.len() - 1], |column, row| Vertex {
            position: turned(rings[row].point.as_vec2(), directions[column]),
            normal: turned(-unit_tangents[row].perp(), directions[column]),
            uv: Vec2::new(column as f32 / self.around as f32, heights[row]),
        });
        if !self.caps {
            return builder;
        }
        let mut section: Vec<DVec2> = rings.iter().map(|ring| ring.point).collect();
        if first.point != last.point {
            add_disc(&mut builder, first.point, &directions, -1.0);
            add_disc(&mut builder, last.point, &directions, 1.0);
            section.extend([last, first].map(|ring| ring.point.with_x(0.0)));
        }
        if self.degrees < 360.0 {
            add_cut_faces(&mut builder, section, [directions[0], directions[self.around]]);
        }
        builder
    }
}

#[inline]
fn turned(profile: Vec2, direction: Vec2) -> Vec3 {
    Vec3::new(profile.x * direction.x, profile.y, profile.x * direction.y)
}

/// Closes poles that rounding left open, drops what runs along the axis, and puts the outside to the right.
fn tidy(rings: &mut Vec<Ring>) {
    let widest = rings.iter().map(|ring| ring.point.x).fold(0.0, f64::max);
    rings.iter_mut().filter(|ring| ring.point.x < widest * 1e-6).for_each(|ring| ring.point.x = 0.0);
    let off_axis = |ring: &Ring| ring.point.x > 0.0;
    rings.truncate(rings.iter().rposition(off_axis).map_or(0, |last| last + 2));
    rings.drain(..rings.iter().position(off_axis).map_or(0, |first| first.saturating_sub(1)));

    let frustum = |pair: &[Ring]| {
        let (a, b) = (pair[0].point, pair[1].point);
        (a.x * a.x + a.x * b.x + b.x * b.x) * (b.y - a.y)
    };
    let volume: f64 = rings.windows(2).map(frustum).sum();
    let flat_and_facing_down = volume == 0.0 && matches!(rings[..], [first, .., last] if first.point.x < last.point.x);
    if volume < 0.0 || flat_and_facing_down {
        rings.reverse();
        rings.iter_mut().for_each(|ring| ring.tangent = -ring.tangent);
    }
}

/// How far along the profile each ring is, from 0 to 1.
fn shares_of_length(rings: &[Ring]) -> Vec<f32> {
    let mut lengths = vec![0.0];
    for (index, pair) in rings.windows(2).enumerate() {
        lengths.push(lengths[index] + pair[0].point.distance(pair[1].point));
    }
    let total = lengths[rings.len() - 1].max(f64::MIN_POSITIVE);
    lengths.into_iter().map(|length| (length / total) as f32).collect()
}

/// A flat cap from a rim to the axis, which faces up if `facing` is 1 and down if it is -1.
fn add_disc(builder: &mut Builder, rim: DVec2, directions: &[Vec2], facing: f32) {
    if rim.x == 0.0 {
        return;
    }
    let reach = if facing > 0.0 { [1.0, 0.0] } else { [0.0, 1.0] };
    builder.add_grid([directions.len() - 1, 1], |column, row| Vertex {
        position: turned(rim.as_vec2() * Vec2::new(reach[row], 1.0), directions[column]),
        normal: Vec3::new(0.0, facing, 0.0),
        uv: 0.5 + directions[column] * Vec2::new(0.5, -0.5 * facing) * reach[row],
    });
}

/// The two flat faces that a partial sweep lays open.
fn add_cut_faces(builder: &mut Builder, mut section: Vec<DVec2>, [end, start]: [Vec2; 2]) {
    section.dedup();
    if section.first() == section.last() {
        section.pop();
    }
    let triangles = fill(&section, &[]);
    let lowest = section.iter().copied().fold(DVec2::INFINITY, DVec2::min);
    let extent = section.iter().map(|&point| (point - lowest).max_element()).fold(f64::MIN_POSITIVE, f64::max);
    for (direction, facing) in [(end, 1.0), (start, -1.0)] {
        let vertex = |point: &DVec2| Vertex {
            position: turned(point.as_vec2(), direction),
            normal: turned(Vec2::new(facing, 0.0), direction.perp()),
            uv: ((point - lowest) / extent).as_vec2(),
        };
        builder.add_face(section.iter().map(vertex), &triangles, facing < 0.0);
    }
}
