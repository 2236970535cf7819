//! Triangles that fill a flat outline.

use glam::DVec2;

/// Anticlockwise triangles that fill a ring of points, less the rings that begin at the indices in `holes`.
///
/// Every edge of every ring is the edge of a triangle, so walls raised on the rings leave no crack.
pub(crate) fn fill(points: &[DVec2], holes: &[u32]) -> Vec<[u32; 3]> {
    let reach = points.iter().map(|point| point.abs().max_element()).fold(0.0, f64::max);
    let (mut earcut, mut indices) = (earcut::Earcut::new(), Vec::new());
    // Ear clipping may skip a point that is in line with others. If it does, shake the points out of line.
    for shake in [0.0, reach * 1e-9] {
        let shaken = |(index, &point): (usize, &DVec2)| point + DVec2::from_angle((index as f64).powi(2)) * shake;
        earcut.earcut(points.iter().enumerate().map(shaken).map(Into::into), holes, &mut indices);
        if indices.len() / 3 + 2 == points.len() + 2 * holes.len() {
            break;
        }
    }
    let mut triangles = indices.as_chunks::<3>().0.to_vec();
    let corners = triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]));
    if corners.map(|[a, b, c]| (b - a).perp_dot(c - a)).sum::<f64>() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    triangles
}

/// The same for an outline and then its holes. The indices count through all of them.
pub(super) fn fill_rings<'a>(rings: impl Iterator<Item = &'a [DVec2]>) -> Vec<[u32; 3]> {
    let (mut points, mut holes) = (Vec::new(), Vec::new());
    for ring in rings {
        holes.extend((!points.is_empty()).then_some(points.len() as u32));
        points.extend(ring);
    }
    fill(&points, &holes)
}

/// It is positive for an anticlockwise ring.
pub(super) fn twice_area(ring: &[DVec2]) -> f64 {
    ring.array_windows().map(|[from, to]| (from - ring[0]).perp_dot(to - ring[0])).sum()
}
