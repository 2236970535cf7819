//! Cutting a mesh with a plane.

use glam::{DVec4, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::MeshData;

/// What a plane leaves of some arrays.
pub(crate) struct Clipped {
    pub kept: MeshData,
    /// The new edges, each running as the edge of a cap must: anticlockwise around it, as seen from outside.
    pub rim: Vec<[Vec3; 2]>,
}

/// Adds the attribute of a vertex between two others, if there is that attribute.
fn push_mixed<T: Copy>(items: &mut Vec<T>, [from, to]: [u32; 2], mix: impl Fn(T, T) -> T) {
    if !items.is_empty() {
        items.push(mix(items[from as usize], items[to as usize]));
    }
}

impl MeshData {
    /// Adds a vertex that is a share of the way from one to another, and returns its index.
    pub(crate) fn add_between(&mut self, ends: [u32; 2], share: f32) -> u32 {
        push_mixed(&mut self.positions, ends, |from, to| from + (to - from) * share + Vec3::ZERO);
        push_mixed(&mut self.normals, ends, |from, to| from.lerp(to, share).normalize_or(from));
        push_mixed(&mut self.tangents, ends, |from, to| Vec4::from(from).lerp(to.into(), share).into());
        push_mixed(&mut self.uvs, ends, |from, to| from.lerp(to, share));
        push_mixed(&mut self.second_uvs, ends, |from, to| from.lerp(to, share));
        push_mixed(&mut self.colors, ends, |from, to| Vec4::from(from).lerp(to.into(), share).into());
        self.positions.len() as u32 - 1
    }

    /// Leaves out all that is on the positive side of a plane. It must have a normal at each corner.
    pub(crate) fn clipped(&self, plane: DVec4) -> Clipped {
        let heights: Vec<_> = self.positions.iter().map(|point| plane.dot(point.as_dvec3().extend(1.0))).collect();
        let is_kept = |vertex: u32| heights[vertex as usize] <= 0.0;
        let (positions, normals, colors) = (self.positions.clone(), self.normals.clone(), self.colors.clone());
        let (tangents, uvs, second_uvs) = (self.tangents.clone(), self.uvs.clone(), self.second_uvs.clone());
        let mut kept = Self { positions, normals, tangents, uvs, second_uvs, colors, ..Self::default() };
        let (mut crossings, mut rim) = (FxHashMap::default(), Vec::new());
        // Always from the inside, so that vertices which coincide along a seam give crossings that do.
        let mut cross = |kept: &mut Self, inside: u32, outside: u32| {
            let [low, high] = [inside, outside].map(|vertex| heights[vertex as usize]);
            *crossings
                .entry([inside, outside])
                .or_insert_with(|| kept.add_between([inside, outside], (low / (low - high)) as f32))
        };
        for &triangle in &self.triangles {
            let count = triangle.iter().filter(|&&vertex| is_kept(vertex)).count();
            let Some(odd) =
                triangle.iter().position(|&vertex| is_kept(vertex) == (count == 1)).filter(|_| count % 3 != 0)
            else {
                kept.triangles.extend((count == 3).then_some(triangle));
                continue;
            };
            let [a, b, c] = [0, 1, 2].map(|step| triangle[(odd + step) % 3]);
            let (edge, pieces) = if count == 1 {
                let [ab, ac] = [b, c].map(|outside| cross(&mut kept, a, outside));
                ([ac, ab], [Some([a, ab, ac]), None])
            } else {
                let [ab, ac] = [b, c].map(|inside| cross(&mut kept, inside, a));
                ([ab, ac], [Some([ab, b, c]), Some([ab, c, ac])])
            };
            let place = |vertex: u32| kept.positions[vertex as usize];
            let has_area = |piece: &[u32; 3]| matches!(piece.map(place), [a, b, c] if a != b && b != c && c != a);
            let pieces = pieces.map(|piece| piece.filter(has_area));
            rim.extend(Some(edge.map(place)).filter(|[from, to]| from != to));
            kept.triangles.extend(pieces.into_iter().flatten());
        }
        for &[a, b] in &self.lines {
            let line = match (is_kept(a), is_kept(b)) {
                (true, true) => [a, b],
                (true, false) => [a, cross(&mut kept, a, b)],
                (false, true) => [cross(&mut kept, b, a), b],
                (false, false) => continue,
            };
            kept.lines.push(line);
        }
        kept.points = self.points.iter().copied().filter(|&vertex| is_kept(vertex)).collect();
        kept.drop_vertices(|vertex| heights.get(vertex).is_some_and(|&height| height > 0.0));
        Clipped { kept, rim }
    }

    /// Leaves out some vertices, which no element may use.
    pub fn drop_vertices(&mut self, is_dropped: impl Fn(usize) -> bool) {
        fn thin<T>(items: &mut Vec<T>, is_dropped: impl Fn(usize) -> bool) {
            let mut indices = 0..;
            items.retain(|_| !indices.next().is_some_and(&is_dropped));
        }
        let renumber = |next: &mut u32, vertex| Some(std::mem::replace(next, *next + u32::from(!is_dropped(vertex))));
        let numbers: Vec<u32> = (0..self.positions.len()).scan(0, renumber).collect();
        let used = self.triangles.as_flattened_mut().iter_mut().chain(self.lines.as_flattened_mut());
        used.chain(&mut self.points).for_each(|vertex| *vertex = numbers[*vertex as usize]);
        thin(&mut self.positions, &is_dropped);
        thin(&mut self.normals, &is_dropped);
        thin(&mut self.tangents, &is_dropped);
        thin(&mut self.uvs, &is_dropped);
        thin(&mut self.second_uvs, &is_dropped);
        thin(&mut self.colors, &is_dropped);
        for scalars in &mut self.scalars {
            let mut values = scalars.values.to_vec();
            thin(&mut values, &is_dropped);
            scalars.values = values.into();
        }
    }
}
