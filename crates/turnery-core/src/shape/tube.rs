//! Tubes along a spline.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec2};

use super::{Builder, Vertex, limited, magnitude};
use crate::{curve::Spline, facade::Facade, mesh::Mesh};

/// A round tube along a spline, with no twist. Add it to a scene, or turn it into a [`Mesh`] with `into`.
#[must_use]
pub struct Tube<'a>(TubeData<'a>);

/// A tube's settings, which convert into a mesh.
pub struct TubeData<'a> {
    /// Its middle.
    pub path: Spline,
    /// The radius at the path's parameter.
    pub radius: Box<dyn FnMut(f64) -> f64 + 'a>,
    /// Along the path and around it.
    pub segments: [u32; 2],
    /// Whether the ends of an open path are closed.
    pub caps: bool,
}

impl<'a> TubeData<'a> {
    /// The default settings.
    pub fn new(path: &Spline, radius: impl FnMut(f64) -> f64 + 'a) -> Self {
        let segments = [path.data().segments_to_look_smooth() as u32, 24];
        Self { path: path.clone(), radius: Box::new(radius), segments, caps: true }
    }
}

impl<'a> Tube<'a> {
    /// A tube of one radius.
    pub fn new(path: &Spline, radius: f32) -> Self {
        Self::varying(path, move |_| radius)
    }

    /// A tube whose radius at `path.point(u)` is `radius(u)`.
    pub fn varying(path: &Spline, mut radius: impl FnMut(f32) -> f32 + 'a) -> Self {
        Self(TubeData::new(path, move |u| radius(u as f32).into()))
    }

    /// The segments along the path and around it; by default 32 between keys, and 24. They are reduced to 65,536
    /// each and a product of 4,194,304.
    pub fn segments(mut self, segments: [u32; 2]) -> Self {
        self.0.segments = segments;
        self
    }

    /// Whether the ends of an open path are closed, as they are by default.
    pub fn caps(mut self, caps: bool) -> Self {
        self.0.caps = caps;
        self
    }
}

impl Mesh {
    /// A closed tube along a spline. [`Tube`] has the options.
    pub fn tube(path: &Spline, radius: f32) -> Self {
        Tube::new(path, radius).into()
    }
}

super::builder_of_mesh!(Tube);

/// A cross-section.
#[derive(Clone, Copy)]
struct Section {
    center: DVec3,
    tangent: DVec3,
    /// The unit vector toward the seam.
    seam: DVec3,
    radius: f64,
}

impl Section {
    /// The unit vector that is turned from the seam by the angle with this cosine and sine.
    fn outward(&self, turn: DVec2) -> DVec3 {
        self.seam * turn.x + self.tangent.cross(self.seam) * turn.y
    }

    fn point(&self, turn: DVec2) -> DVec3 {
        self.center + self.outward(turn) * self.radius
    }
}

/// Turns each seam as little as it can from the last, by double reflection (Wang, Jüttler, Zheng and Liu, 2008).
fn minimize_rotation(sections: &mut [Section]) {
    for index in 1..sections.len() {
        let (last, next) = (sections[index - 1], &mut sections[index]);
        let chord = (next.center - last.center).try_normalize().unwrap_or(last.tangent);
        let (seam, tangent) = (last.seam.reflect(chord), last.tangent.reflect(chord));
        let seam = (next.tangent - tangent).try_normalize().map_or(seam, |mirror| seam.reflect(mirror));
        next.seam = seam.reject_from_normalized(next.tangent).normalize_or(next.seam);
    }
}

/// Spreads along a loop the angle by which its last seam misses its first.
fn close_loop(sections: &mut [Section]) {
    let rows = sections.len() - 1;
    let (first, last) = (sections[0], sections[rows]);
    let missed = last.seam.cross(first.seam).dot(first.tangent).atan2(last.seam.dot(first.seam));
    for (row, section) in sections.iter_mut().enumerate() {
        section.seam = section.outward(DVec2::from_angle(missed * row as f64 / rows as f64));
    }
    sections[rows] = first;
}

#[doc(hidden)]
impl From<TubeData<'_>> for Mesh {
    fn from(mut tube: TubeData<'_>) -> Self {
        let (mut builder, path) = (Builder::default(), tube.path.data());
        if path.direction(0.0) == DVec3::ZERO {
            return builder.finish();
        }
        let [along, around] = limited(tube.segments, [if path.is_closed() { 3 } else { 1 }, 3]);
        let section = |row| {
            let u = row as f64 / along as f64;
            let (tangent, radius) = (path.direction(u).normalize_or(DVec3::Y), magnitude((tube.radius)(u)));
            Section { center: path.sample(u).0, tangent, seam: tangent.any_orthonormal_vector(), radius }
        };
        let mut sections: Vec<Section> = (0..=along).map(section).collect();
        minimize_rotation(&mut sections);
        if path.is_closed() {
            close_loop(&mut sections);
        }
        let turn = |column| DVec2::from_angle(TAU * (column % around) as f64 / around as f64);
        let turns: Vec<DVec2> = (0..=around).map(turn).collect();

        builder.add_grid([around, along], |column, row| {
            let neighbours = match path.is_closed() {
                true => [(row + along - 1) % along, (row + 1) % along],
                false => [row.saturating_sub(1), (row + 1).min(along)],
            };
            let ([before, after], here, turn) = (neighbours.map(|row| &sections[row]), &sections[row], turns[column]);
            // The normal leans back by the growth of the radius over the distance travelled on this side of the bend.
            let travelled = (after.point(turn) - before.point(turn)).dot(here.tangent).abs();
            let normal = here.outward(turn) * travelled - here.tangent * (after.radius - before.radius);
            Vertex {
                position: here.point(turn).as_vec3(),
                normal: normal.normalize_or(here.outward(turn)).as_vec3(),
                uv: Vec2::new(column as f32 / around as f32, row as f32 / along as f32),
            }
        });
        if tube.caps && !path.is_closed() {
            for (end, facing, reach) in [(sections[0], -1.0, [0.0, 1.0]), (sections[along], 1.0, [1.0, 0.0])] {
                builder.add_grid([around, 1], |column, row| Vertex {
                    position: end.point(turns[column] * reach[row]).as_vec3(),
                    normal: (end.tangent * facing).as_vec3(),
                    uv: (0.5 + turns[column] * DVec2::new(0.5, 0.5 * facing) * reach[row]).as_vec2(),
                });
            }
        }
        builder.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::{super::checks::*, *};

    fn trefoil() -> Spline {
        let key = |step: u8| {
            let a = f32::from(step) / 24.0 * std::f32::consts::TAU;
            [a.sin() + 2.0 * (2.0 * a).sin(), a.cos() - 2.0 * (2.0 * a).cos(), -(3.0 * a).sin()]
        };
        Spline::new((0..24).map(key))
    }

    #[test]
    fn the_volume_is_the_section_times_the_length() {
        for path in [trefoil(), trefoil().closed(true)] {
            let tube = Tube::new(&path, 0.2).segments([400, 64]).into();
            assert_solid(&tube);
            assert_near(volume(&tube), PI * 0.04 * f64::from(path.length()), 0.004);
        }
    }

    #[test]
    fn a_loop_closes_with_no_sudden_twist() {
        let path = trefoil().closed(true);
        let tube = Mesh::from(Tube::new(&path, 0.2).segments([600, 4]));
        let seam: Vec<_> = tube.data().arrays.normals.iter().step_by(5).collect();
        for (row, pair) in seam.windows(2).enumerate() {
            let twist = path.tangent((row as f32 + 0.5) / 600.0).dot(pair[0].cross(*pair[1]));
            assert!(twist.abs() < std::f32::consts::PI / 600.0, "row {row} twists by {twist}");
        }
    }

    #[test]
    fn a_tapering_tube_is_a_cone() {
        let path = Spline::new([[0.0; 3], [0.0, 2.0, 0.0]]);
        assert_solid(&Tube::varying(&path, |u| 1.0 - u).into());
        let open = Tube::varying(&path, |u| 2.0 - u).caps(false).into();
        assert!(normal_error(&open, |point| point.with_y(0.0).normalize().with_y(0.5)) < 1e-5);
    }

    #[test]
    fn a_path_that_goes_nowhere_has_no_tube() {
        for count in 0..3 {
            assert_eq!(Mesh::tube(&Spline::new(vec![[1.0; 3]; count]), 1.0).triangle_count(), 0);
        }
    }
}
