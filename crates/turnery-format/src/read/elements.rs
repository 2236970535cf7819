//! Turns faces whose corners index positions, texture coordinates and normals separately into meshes.

use std::borrow::Cow;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use turnery_core::{
    color::decode_srgb,
    error::Error,
    mesh::{MeshData, Scalars},
};

use super::{
    Source,
    polygon::{MAX_CORNERS, Triangulator},
};

/// The index of an attribute that a corner lacks.
pub(super) const ABSENT: u32 = u32::MAX;

/// The colour of a vertex that has none.
pub(super) const NO_COLOR: [f32; 4] = [f32::NAN; 4];

/// What corners refer to.
#[derive(Clone, Default)]
pub(super) struct Attributes {
    pub positions: Vec<Vec3>,
    /// Empty, or one for each position.
    pub colors: Vec<[f32; 4]>,
    /// Likewise.
    pub scalars: Vec<Scalars>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
}

impl Attributes {
    /// Indexed as [`Elements::corners`] is.
    pub fn counts(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    /// Whether any of these elements has a corner whose position is not finite.
    pub fn is_invalid_in<'a>(&self, mut parts: impl Iterator<Item = &'a Elements>) -> bool {
        parts.any(|part| part.corners[0].iter().any(|&corner| !self.positions[corner as usize].is_finite()))
    }

    /// Every finite position as a point, with whatever attributes there is one of for each.
    pub fn into_point_cloud(self, source: &Source) -> MeshData {
        let (count, mut mesh) = (self.positions.len(), self.into_vertices());
        mesh.normals.truncate(if mesh.normals.len() == count { count } else { 0 });
        mesh.uvs.truncate(if mesh.uvs.len() == count { count } else { 0 });
        if mesh.positions.iter().any(|position| !position.is_finite()) {
            let is_invalid: Vec<_> = mesh.positions.iter().map(|position| !position.is_finite()).collect();
            mesh.drop_vertices(|vertex| is_invalid[vertex]);
            source.warn(invalid_points(count - mesh.positions.len()));
        }
        mesh.points = (0..mesh.positions.len() as u32).collect();
        mesh
    }

    fn into_vertices(self) -> MeshData {
        let Self { positions, colors, scalars, uvs, normals } = self;
        MeshData { positions, colors, scalars, uvs, normals, ..MeshData::default() }
    }
}

/// Depth cameras write NaN for each pixel in which they saw nothing.
pub(super) fn invalid_points(count: usize) -> Error {
    Error::new(format_args!("points whose positions are NaN or infinite are left out: {count}"))
}

pub(super) const SHORT_FACES: &str = "faces with fewer than 3 corners are left out";

/// Turns colours as typed into linear ones. The largest tells their range, since a declared type often does not.
pub(super) fn decode_colors(colors: &mut [[f32; 4]]) {
    let largest = colors.iter().flat_map(|color| &color[..3]).fold(0.0, |largest, channel| channel.max(largest));
    let scale = [1.0, 255.0, 1023.0, 4095.0].into_iter().find(|white| largest < 2.0 * white).unwrap_or(65535.0);
    colors.par_iter_mut().with_min_len(1 << 12).for_each(|color| {
        // NaN marks a vertex with no colour, and `min` makes that white.
        let [red, green, blue, _] = color.map(|channel| decode_srgb(1_f32.min(channel / scale).max(0.0)));
        *color = [red, green, blue, 1.0];
    });
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Face,
    Polyline,
    Points,
}

impl Kind {
    pub fn fewest_corners(self) -> usize {
        match self {
            Self::Face => 3,
            Self::Polyline => 2,
            Self::Points => 1,
        }
    }

    /// For a format whose faces may be too short to be faces.
    #[cfg(any(feature = "off", feature = "fbx"))]
    pub fn of_size(corners: usize) -> Self {
        [Self::Face, Self::Polyline].into_iter().find(|kind| corners >= kind.fewest_corners()).unwrap_or(Self::Points)
    }
}

#[inline]
pub(super) fn vertex_index(number: f64, count: u32) -> Result<u32, String> {
    let index = number as u32;
    if f64::from(index) == number && index < count {
        return Ok(index);
    }
    Err(format!("vertex index {number} is out of range: the file has {count}"))
}

/// Elements in a row that have the same kind, size and smoothing group.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub kind: Kind,
    /// The corners of each.
    pub size: u32,
    pub count: u32,
    pub smoothing: u32,
}

impl Run {
    /// One element with no smoothing group, or why it cannot have this many corners.
    #[inline]
    pub fn one(kind: Kind, size: usize) -> Result<Self, String> {
        let least = kind.fewest_corners();
        let (name, most) = match kind {
            Kind::Face => ("face", MAX_CORNERS),
            Kind::Polyline => ("line", u32::MAX as usize),
            Kind::Points => ("list of points", u32::MAX as usize),
        };
        match size {
            _ if size < least => Err(format!("a {name} needs at least {least} corners, and this has {size}")),
            _ if size > most => Err(format!("a {name} may have at most {most} corners, and this has {size}")),
            _ => Ok(Self { kind, size: size as u32, count: 1, smoothing: MeshData::BY_CREASE }),
        }
    }

    pub fn corner_count(&self) -> usize {
        self.size as usize * self.count as usize
    }
}

/// Faces, lines and points, with their corners end to end.
#[derive(Default)]
pub(super) struct Elements {
    /// Indices of positions, texture coordinates and normals. The last two stop at the last corner that has one.
    pub corners: [Vec<u32>; 3],
    pub runs: Vec<Run>,
}

impl Elements {
    /// Says what the latest corners make.
    #[inline]
    pub fn close(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(last) if (last.kind, last.size, last.smoothing) == (run.kind, run.size, run.smoothing) => {
                last.count += run.count;
            }
            _ => self.runs.push(run),
        }
    }

    /// The mesh, with only the vertices that it uses. Every index must be in range.
    pub fn into_mesh(mut self, attributes: Cow<Attributes>) -> MeshData {
        let mut mesh = match attributes {
            Cow::Owned(attributes) if self.uses_as_they_are(&attributes) => {
                let [_, uvs, normals] = self.corners.each_ref().map(|corners| !corners.is_empty());
                let Attributes { uvs: all_uvs, normals: all_normals, .. } = attributes;
                let (uvs, normals) =
                    (if uvs { all_uvs } else { Vec::new() }, if normals { all_normals } else { Vec::new() });
                Attributes { uvs, normals, ..attributes }.into_vertices()
            }
            attributes => self.gather_vertices(&attributes),
        };
        if self.runs.iter().any(|run| run.kind == Kind::Face && run.smoothing != MeshData::BY_CREASE) {
            let faces = self.runs.iter().filter(|run| run.kind == Kind::Face);
            let groups = |run: &Run| std::iter::repeat_n(run.smoothing, (run.size - 2) as usize * run.count as usize);
            mesh.smoothing_groups = faces.flat_map(groups).collect();
        }
        if self.runs.iter().any(|run| run.kind == Kind::Face && run.size > 3) {
            let faces = self.runs.iter().filter(|run| run.kind == Kind::Face);
            let sizes = faces.flat_map(|run| std::iter::repeat_n(run.size, run.count as usize));
            mesh.continues_polygon = sizes.flat_map(|size| (0..size - 2).map(|triangle| triangle > 0)).collect();
        }
        self.connect(&mut mesh);
        mesh
    }

    /// Whether one index serves all attributes, and none goes unused, as in most scans.
    fn uses_as_they_are(&self, attributes: &Attributes) -> bool {
        let ([positions, ..], counts) = (&self.corners, attributes.counts());
        let is_in_step = |other: usize| {
            self.corners[other].is_empty() || (counts[other] == counts[0] && self.corners[other] == *positions)
        };
        if !(is_in_step(1) && is_in_step(2)) {
            return false;
        }
        let mut used = vec![false; counts[0]];
        positions.iter().for_each(|&position| used[position as usize] = true);
        !used.contains(&false)
    }

    /// Makes a vertex of each different corner, and leaves its index in place of the position's.
    fn gather_vertices(&mut self, attributes: &Attributes) -> MeshData {
        let [positions, uvs, normals] = &mut self.corners;
        let (lowest, highest) = positions.iter().fold((u32::MAX, 0), |(low, high), &p| (low.min(p), high.max(p)));
        // A position's first vertex is found in a table, unless the mesh uses only a few of a wide range.
        let span = highest.saturating_sub(lowest) as usize + 1;
        let mut firsts = vec![ABSENT; if span <= 16 * positions.len() { span } else { 0 }];
        let mut others = FxHashMap::<[u32; 3], u32>::default();
        let mut vertices: Vec<[u32; 3]> = Vec::new();
        for (index, position) in positions.iter_mut().enumerate() {
            let corner = [*position, *uvs.get(index).unwrap_or(&ABSENT), *normals.get(index).unwrap_or(&ABSENT)];
            let vertex = match firsts.get_mut((*position - lowest) as usize) {
                Some(first) if vertices.get(*first as usize).is_none_or(|&vertex| vertex == corner) => first,
                _ => others.entry(corner).or_insert(ABSENT),
            };
            if *vertex == ABSENT {
                *vertex = vertices.len() as u32;
                vertices.push(corner);
            }
            *position = *vertex;
        }
        fn gather<T: Copy + Default>(values: &[T], vertices: &[[u32; 3]], attribute: usize) -> Vec<T> {
            if values.is_empty() || vertices.iter().all(|vertex| vertex[attribute] == ABSENT) {
                return Vec::new();
            }
            vertices.iter().map(|vertex| values.get(vertex[attribute] as usize).copied().unwrap_or_default()).collect()
        }
        MeshData {
            positions: gather(&attributes.positions, &vertices, 0),
            colors: gather(&attributes.colors, &vertices, 0),
            scalars: attributes
                .scalars
                .iter()
                .map(|it| Scalars { name: it.name.clone(), values: gather(&it.values, &vertices, 0).into() })
                .collect(),
            uvs: gather(&attributes.uvs, &vertices, 1),
            normals: gather(&attributes.normals, &vertices, 2),
            ..MeshData::default()
        }
    }

    fn connect(self, mesh: &mut MeshData) {
        let [mut corners, ..] = self.corners;
        let is_triangles = |run: &Run| run.kind == Kind::Face && run.size == 3;
        if self.runs.iter().all(is_triangles) {
            corners.shrink_to_fit();
            mesh.triangles = bytemuck::try_cast_vec(corners).unwrap_or_else(|(_, all)| all.as_chunks().0.to_vec());
            return;
        }
        let (mut triangulator, mut rest) = (Triangulator::default(), &corners[..]);
        for run in &self.runs {
            let corners;
            (corners, rest) = rest.split_at(run.corner_count());
            let elements = corners.chunks(run.size as usize);
            match run.kind {
                Kind::Face if run.size == 3 => mesh.triangles.extend_from_slice(corners.as_chunks().0),
                Kind::Face => elements.for_each(|face| triangulator.add(face, &mesh.positions, &mut mesh.triangles)),
                Kind::Polyline => mesh.lines.extend(elements.flat_map(<[u32]>::array_windows)),
                Kind::Points => mesh.points.extend_from_slice(corners),
            }
        }
    }
}
