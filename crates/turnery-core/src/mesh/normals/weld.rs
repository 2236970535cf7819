//! Finds the vertices that coincide.

use glam::{IVec3, Vec3, Vec3A};

use super::{percentile, sample};
use crate::mesh::MeshData;

const EMPTY: u32 = u32::MAX;
/// The side of a hashed cell, in tolerances. Most points are then far enough inside one to need no other.
const CELL: f32 = 48.0;
/// A cell that is fuller than this holds detail far finer than the rest of the mesh, which stays unwelded.
const MAX_PROBES: usize = 256;
/// Slots are looked up this many at a time, so that their cache misses overlap.
const BATCH: usize = 64;

/// A hundred-thousandth of the mesh, or less where that would swallow its shorter edges.
fn tolerance(mesh: &MeshData, scale: f32) -> f32 {
    let corners =
        sample(mesh).map(|triangle| mesh.triangles[triangle].map(|vertex| mesh.positions[vertex as usize] * scale));
    let lengths = corners.map(|[a, b, _]| a.distance(b)).filter(|&length| length > 0.0);
    percentile(lengths, 10).map_or(1.0, |short| short / 64.0).clamp(1e-10, 1e-5)
}

/// For each vertex, an earlier one within the tolerance that stands for itself, or else the vertex itself.
pub(super) fn weld(mesh: &MeshData, lowest: Vec3, scale: f32) -> Vec<u32> {
    let tolerance = tolerance(mesh, scale);
    let point = |vertex: usize| Vec3A::from(mesh.positions[vertex]) * scale;
    // The odd offset keeps the planes of a part, which lie at round numbers, off the walls of the cells.
    let (origin, density) = (Vec3A::from(lowest) * scale - 0.618 * CELL * tolerance, (CELL * tolerance).recip());
    let cell = |point: Vec3A| ((point - origin) * density).as_ivec3();

    let count = mesh.positions.len();
    let mut table = vec![EMPTY; (2 * count).next_power_of_two()];
    let mask = table.len() - 1;
    let slot = |cell: IVec3| {
        let mix = |hash: u64, part: i32| (hash.rotate_left(29) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(mix(mix(0, cell.x), cell.y), cell.z) >> 32) as usize & mask
    };
    let mut welded = Vec::with_capacity(count);
    let mut homes = Vec::with_capacity(BATCH);
    for batch in (0..count).step_by(BATCH).map(|first| first..count.min(first + BATCH)) {
        homes.clear();
        homes.extend(batch.clone().map(|vertex| slot(cell(point(vertex)))));
        let occupants = homes.iter().filter_map(|&home| mesh.positions.get(table[home] as usize));
        std::hint::black_box(occupants.map(|position| position.x).sum::<f32>());

        for (vertex, &home) in batch.zip(&homes) {
            let here = point(vertex);
            // Gives the vertex found, or else the free slot at which the search ended.
            let search = |first: usize| {
                for slot in (first..first + MAX_PROBES).map(|slot| slot & mask) {
                    match table[slot] {
                        EMPTY => return Err(Some(slot)),
                        other if point(other as usize).abs_diff_eq(here, tolerance) => return Ok(other),
                        _ => {}
                    }
                }
                Err(None)
            };
            let found = search(home).or_else(|free| {
                let (low, high) = (cell(here - tolerance), cell(here + tolerance));
                if low == high {
                    return Err(free);
                }
                let corner = |bits: u8| IVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), high, low);
                let straddled = low.cmpne(high).bitmask() as u8;
                let mut cells = (0..8).filter(|bits| bits & !straddled == 0).map(corner);
                cells.find_map(|cell| search(slot(cell)).ok()).ok_or(free)
            });
            if let Err(Some(free)) = found {
                table[free] = vertex as u32;
            }
            welded.push(found.unwrap_or(vertex as u32));
        }
    }
    welded
}
