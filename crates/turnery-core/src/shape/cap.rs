//! The flat faces that close a solid where it was cut.

use glam::{DVec2, DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::{
    Builder, Vertex,
    fill::{fill_rings, twice_area},
};
use crate::mesh::MeshData;

/// Joins each loose end to the nearest loose start, as where a rim crosses a crack or a small hole.
fn bridges(edges: &[[Vec3; 2]]) -> Vec<[Vec3; 2]> {
    /// More would take too long to pair, and are no cracks.
    const MOST: usize = 4000;
    let mut balance: FxHashMap<_, (Vec3, i32)> = FxHashMap::default();
    for (end, change) in edges.iter().flat_map(|&[from, to]| [(from, -1), (to, 1)]) {
        balance.entry(end.to_array().map(f32::to_bits)).or_insert((end, 0)).1 += change;
    }
    let [ends, mut starts] = [1, -1].map(|sign| {
        let loose =
            balance.values().flat_map(|&(point, count)| std::iter::repeat_n(point, (sign * count).max(0) as usize));
        loose.collect::<Vec<_>>()
    });
    let bridge = |&end: &Vec3| {
        let gap = |&index: &usize| starts[index].distance_squared(end).to_bits();
        (0..starts.len()).min_by_key(gap).map(|nearest| [end, starts.swap_remove(nearest)])
    };
    ends.iter().filter(|_| ends.len() <= MOST).filter_map(bridge).collect()
}

/// Joins edges end to end. Those that make no ring are left out.
fn rings(edges: &[[Vec3; 2]]) -> Vec<Vec<Vec3>> {
    let key = |point: Vec3| point.to_array().map(f32::to_bits);
    let mut onward: FxHashMap<_, Vec<Vec3>> = FxHashMap::default();
    edges.iter().for_each(|&[from, to]| onward.entry(key(from)).or_default().push(to));
    let mut rings = Vec::new();
    for &[start, _] in edges {
        let mut ring = vec![start];
        while let Some(next) = ring.last().and_then(|&last| onward.get_mut(&key(last))?.pop()) {
            if next == start {
                rings.extend((ring.len() > 2).then_some(ring));
                break;
            }
            ring.push(next);
        }
    }
    rings
}

fn encloses(ring: &[DVec2], point: DVec2) -> bool {
    let crosses = |(from, to): &(&DVec2, &DVec2)| {
        (from.y > point.y) != (to.y > point.y) && ((**to - **from).perp_dot(point - **from) > 0.0) == (to.y > from.y)
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

/// Fills a rim that lies in a plane with this unit normal.
pub(crate) fn cap(rim: &[[Vec3; 2]], normal: DVec3) -> MeshData {
    let (across, rings) = (normal.any_orthonormal_vector(), rings(&[rim, &bridges(rim)].concat()));
    let flat = |point: &Vec3| DVec2::new(across.dot(point.as_dvec3()), normal.cross(across).dot(point.as_dvec3()));
    let flats: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().map(flat).collect()).collect();
    let areas: Vec<_> = flats.iter().map(|ring| twice_area(ring)).collect();
    // A solid that is inside out has its rings the other way round, and gets a cap to match.
    let is_reversed = areas.iter().sum::<f64>() < 0.0;
    let (mut outers, holes): (Vec<_>, Vec<_>) = (0..rings.len()).partition(|&ring| (areas[ring] < 0.0) == is_reversed);
    outers.sort_by(|&a, &b| areas[a].abs().total_cmp(&areas[b].abs()));
    let mut pieces: Vec<_> = outers.iter().map(|&outer| vec![outer]).collect();
    for hole in holes {
        let is_around =
            |&outer: &usize| areas[outer].abs() > areas[hole].abs() && encloses(&flats[outer], flats[hole][0]);
        if let Some(piece) = outers.iter().position(is_around) {
            pieces[piece].push(hole);
        }
    }

    let (mut builder, normal) = (Builder::default(), normal.as_vec3() * if is_reversed { -1.0 } else { 1.0 });
    for piece in pieces {
        let triangles = fill_rings(piece.iter().map(|&ring| &flats[ring][..]));
        let vertex = |position: &Vec3| Vertex { position: *position, normal, uv: flat(position).as_vec2() };
        builder.add_face(piece.iter().flat_map(|&ring| &rings[ring]).map(vertex), &triangles, is_reversed);
    }
    std::mem::take(builder.arrays_mut())
}
