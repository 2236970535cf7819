//! Whether a scene's surfaces close, and what they hold.

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::Facade,
    scene::Scene,
};

use crate::info::{Shown, content_of};

const MOST_TRIANGLES: u64 = 200_000_000;

/// What takes time to find out about a scene's content. Vertices that are at exactly one place count as one.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene};
/// # use turnery_format::solidity::Solidity;
/// let mut scene = Scene::new();
/// scene.add(Mesh::cuboid([1.0, 2.0, 3.0]));
/// assert_eq!(Solidity::of(&scene)?.volume, Some(6.0));
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solidity {
    /// Whether it has triangles, no open edges and no flipped ones.
    pub watertight: bool,
    /// What it encloses, in the file's units, if it is watertight. Where solids overlap, both count.
    pub volume: Option<f64>,
    /// The ends of each edge that an odd number of triangles meet at, as at the rim of a hole, in the file's coordinates.
    pub open_edges: Vec<[[f64; 3]; 2]>,
    /// Likewise, each other edge at which neighbouring triangles face opposite ways.
    pub flipped_edges: Vec<[[f64; 3]; 2]>,
    /// The number of pieces whose triangles hang together.
    pub shells: usize,
    /// The name of each part that shows.
    pub parts: Vec<String>,
}

/// All triangles, over one list of different positions.
#[derive(Default)]
struct Welded {
    positions: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

impl Welded {
    /// Meshes that are open are welded to one another. One that closes by itself stays a solid of its own.
    fn of(content: &[Shown]) -> Self {
        let (mut welded, mut shared) = (Self::default(), FxHashMap::default());
        for piece in content.iter().filter(|piece| piece.mesh.triangle_count() > 0) {
            let (arrays, mut own) = (&piece.mesh.data().arrays, FxHashMap::default());
            let known = if piece.mesh.data().is_closed() { &mut own } else { &mut shared };
            let number = |&position: &Vec3| {
                let position = piece.position(position) + 0.0;
                *known.entry(position.to_array().map(f64::to_bits)).or_insert_with(|| {
                    welded.positions.push(position);
                    welded.positions.len() as u32 - 1
                })
            };
            let numbers: Vec<u32> = arrays.positions.iter().map(number).collect();
            let triangles = piece.wound(arrays).map(|triangle| triangle.map(|vertex| numbers[vertex as usize]));
            welded.triangles.extend(triangles.filter(|[a, b, c]| a != b && b != c && c != a));
        }
        welded
    }

    /// The open edges, and the flipped ones.
    fn faulty_edges(&self) -> [Vec<[[f64; 3]; 2]>; 2] {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        // Its lower end, its higher end, and which way it runs.
        let mut sides: Vec<u64> =
            sides.map(|[a, b]| u64::from(a.min(b)) << 33 | u64::from(a.max(b)) << 1 | u64::from(a < b)).collect();
        sides.par_sort_unstable();
        let mut faulty = [Vec::new(), Vec::new()];
        for edge in sides.chunk_by(|a, b| a >> 1 == b >> 1) {
            if 2 * edge.iter().filter(|&side| side & 1 == 1).count() != edge.len() {
                let ends = [edge[0] >> 33, (edge[0] >> 1) & u64::from(u32::MAX)];
                faulty[usize::from(edge.len() % 2 == 0)].push(ends.map(|end| self.positions[end as usize].into()));
            }
        }
        faulty
    }

    fn shells(&self) -> usize {
        let mut leaders: Vec<u32> = (0..self.positions.len() as u32).collect();
        fn leader(leaders: &mut [u32], mut vertex: u32) -> u32 {
            while leaders[vertex as usize] != vertex {
                leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
                vertex = leaders[vertex as usize];
            }
            vertex
        }
        for triangle in &self.triangles {
            let joined = triangle.map(|vertex| leader(&mut leaders, vertex));
            joined.iter().for_each(|&other| leaders[other as usize] = joined[0].min(joined[1]).min(joined[2]));
        }
        let mut is_counted = vec![false; leaders.len()];
        let is_new = |triangle: &&[u32; 3]| {
            !std::mem::replace(&mut is_counted[leader(&mut leaders, triangle[0]) as usize], true)
        };
        self.triangles.iter().filter(is_new).count()
    }

    fn volume(&self) -> f64 {
        let cones = self.triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize] - self.positions[0]);
            a.dot(b.cross(c))
        });
        cones.sum::<f64>().abs() / 6.0
    }
}

impl Solidity {
    /// Examines what [`Info::of`](crate::info::Info::of) counts.
    ///
    /// # Errors
    /// If that is more than 200 million triangles, or three times as many vertices.
    pub fn of(scene: &Scene) -> Result<Self> {
        let content = content_of(scene);
        let sizes =
            content.iter().map(|piece| piece.mesh.triangle_count().max(piece.mesh.positions().len() / 3) as u64);
        if sizes.sum::<u64>() > MOST_TRIANGLES {
            let cause = format_args!("a scene of more than {MOST_TRIANGLES} triangles is too large to examine");
            return Err(Error::of(ErrorKind::TooLarge, cause));
        }
        let welded = Welded::of(&content);
        let ([open_edges, flipped_edges], shells) = rayon::join(|| welded.faulty_edges(), || welded.shells());
        let watertight = shells > 0 && open_edges.is_empty() && flipped_edges.is_empty();
        let mut seen = FxHashSet::default();
        let parts = content.iter().filter(|piece| !piece.name.is_empty() && seen.insert(piece.solid));
        let parts = parts.map(|piece| piece.name.to_owned()).collect();
        Ok(Self { watertight, volume: watertight.then(|| welded.volume()), open_edges, flipped_edges, shells, parts })
    }
}
