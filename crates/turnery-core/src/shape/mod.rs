//! Meshes made from formulas, with UVs and outward normals.
//!
//! Vertices that meet along a seam have the very same bits, so a closed shape is watertight. No input makes a
//! constructor fail: what has no finite position is left out.

mod builder;
mod cap;
#[cfg(test)]
pub(crate) mod checks;
mod cube_cases;
mod cuboid;
mod difference;
mod extrusion;
mod fill;
mod flow;
mod implicit;
mod lathe;
mod revolve;
mod round;
mod surface;
mod tube;

pub(crate) use builder::{Builder, Vertex};
pub(crate) use cap::cap;
pub use extrusion::extrusion;
pub(crate) use fill::fill;
pub use flow::{ARROW_VERTICES, MAX_ARROWS, arrows, streamline};
pub use implicit::{MAX_IMPLICIT_SEGMENTS, ScalarField, implicit};
pub use lathe::{Lathe, LatheData, Outline};
pub use surface::{Patch, Surface, SurfaceData};
pub use tube::{Tube, TubeData};

/// The most segments that a shape has in one direction.
pub const MAX_SEGMENTS: u32 = 1 << 16;
/// The most that the product of a shape's two segment counts may be.
pub const MAX_CELLS: u32 = 1 << 22;

/// Lets a newtype over a shape's settings convert into a mesh.
macro_rules! builder_of_mesh {
    ($builder:ident) => {
        impl From<$builder<'_>> for $crate::mesh::Mesh {
            fn from(builder: $builder<'_>) -> Self {
                builder.0.into()
            }
        }
    };
}
use builder_of_mesh;

/// Segment counts that are at least `least` and within the limits, in about the proportion asked for.
fn limited(segments: [u32; 2], least: [u32; 2]) -> [usize; 2] {
    let counts = [0, 1].map(|axis| f64::from(segments[axis].clamp(least[axis], MAX_SEGMENTS)));
    let shrink = (f64::from(MAX_CELLS) / (counts[0] * counts[1])).sqrt().min(1.0);
    counts.map(|count| (count * shrink) as usize)
}

/// A size as a user gave it: its sign is ignored, and one that is not finite counts as 0.
pub(crate) fn magnitude(size: impl Into<f64>) -> f64 {
    Some(size.into().abs()).filter(|&size| size <= f64::from(f32::MAX)).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::{checks::assert_valid, *};
    use crate::{curve::Spline, mesh::Mesh};

    #[test]
    fn segment_counts_stay_within_the_limits() {
        assert_eq!(limited([0, 0], [1, 3]), [1, 3]);
        assert_eq!(limited([100, 7], [1, 3]), [100, 7]);
        assert_eq!(limited([u32::MAX, 3], [1, 3]), [65_536, 3]);
        assert_eq!(limited([u32::MAX; 2], [1, 3]), [2048, 2048]);
    }

    #[test]
    fn no_number_makes_an_invalid_mesh() {
        let awkward = [0.0, -1.0, 1e-40, 1e-20, f32::MAX, f32::INFINITY, f32::NAN];
        for (a, b) in awkward.into_iter().flat_map(|a| awkward.map(|b| (a, b))) {
            let profile = || Lathe::profile([[a, b], [b, 1.0], [1.0, a], [1.0, a]]).segments([4, 4]).caps(true);
            let path = Spline::new([[a, 0.0, b], [0.0; 3], [b, a, 1.0]]);
            let meshes = [
                Mesh::sphere(a),
                Mesh::cylinder(a, b),
                Mesh::cone(a, b),
                Mesh::torus(a, b),
                Mesh::arrow([a, b, 0.0], b),
                Mesh::plane([a, b]),
                Mesh::cuboid([a, b, 1.0]),
                Mesh::rounded_cuboid([a, 1.0, 1.0], b),
                Lathe::new(|t| a + b * t).segments([4, 4]).caps(true).sweep(b).into(),
                profile().sweep(90.0).into(),
                profile().smooth(true).into(),
                Surface::new(|u, v| [a * u, b * v, u]).segments([3, 3]).into(),
                Tube::new(&path, b).segments([6, 4]).into(),
                Tube::new(&path.closed(true), a).segments([6, 4]).into(),
            ];
            meshes.iter().for_each(assert_valid);
        }
    }
}
