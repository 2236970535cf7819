//! Splits the faces around one vertex into smooth sheets.

use glam::{Vec3, Vec3A};

use super::face::{Faces, Style};
use crate::mesh::MeshData;

/// Among the faces on one edge, each is compared with this many others.
const MAX_EDGE_MATES: usize = 4;

/// A corner of a triangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    /// Three times the triangle, plus the corner within it.
    pub index: u32,
    /// Not welded.
    pub vertex: u32,
    pub normal: Vec3,
}

/// A face at the vertex, as a node of a union-find forest whose trees are sheets.
#[derive(Clone, Copy)]
struct Blade {
    /// Its place among the vertex's corners.
    corner: usize,
    group: u32,
    normal: Vec3A,
    weight: f32,
    parent: usize,
    /// -1 if it is wound against its parent, else 1.
    winding: f32,
    /// For a root, the weighted sum of its sheet's normals.
    sum: Vec3A,
}

/// Working space, kept from one vertex to the next.
#[derive(Default)]
pub(super) struct Fan {
    blades: Vec<Blade>,
    /// For each edge of each blade: its far vertex, the blade, and whether the edge runs toward that vertex.
    spokes: Vec<(u32, u32, bool)>,
}

impl Fan {
    /// Sets the normals of the corners at one welded vertex, and sorts them by vertex and normal.
    pub fn shade(&mut self, faces: &Faces, style: Style, corners: &mut [Corner]) {
        self.gather(faces, style, corners);
        self.join_across_smooth_edges(style);
        for blade in 0..self.blades.len() {
            let ((root, winding), Blade { normal, weight, .. }) = (self.root(blade), self.blades[blade]);
            self.blades[root].sum += normal * (weight * winding);
        }
        for blade in 0..self.blades.len() {
            let ((root, winding), Blade { corner, group, normal, .. }) = (self.root(blade), self.blades[blade]);
            let mean = self.blades[root].sum.as_dvec3().normalize_or_zero().as_vec3a() * winding;
            // The faces at the tip of a cone are one sheet, but its mean says nothing about any of them.
            let least = if group == MeshData::BY_CREASE { style.crease() } else { 0.0 };
            corners[corner].normal = if mean.dot(normal) > least { mean } else { normal }.into();
            if blade == 0 {
                // Corners of triangles with no area take this one, and so need no vertex of their own.
                let first = corners[corner].normal;
                corners.iter_mut().for_each(|corner| corner.normal = first);
            }
        }
        corners
            .iter_mut()
            .for_each(|corner| corner.normal = faces.given_normal(corner.vertex).unwrap_or(corner.normal));
        corners.sort_unstable_by_key(|corner| (corner.vertex, corner.normal.to_array().map(f32::to_bits)));
    }

    fn gather(&mut self, faces: &Faces, style: Style, corners: &[Corner]) {
        self.blades.clear();
        self.spokes.clear();
        for (corner, Corner { index, .. }) in corners.iter().enumerate() {
            let (triangle, within, blade) = (*index as usize / 3, *index as usize % 3, self.blades.len());
            let Some(face) = faces.get(triangle) else { continue };
            let (group, normal, weight) = (faces.group(triangle), face.normal, faces.weights(&face, style)[within]);
            self.blades.push(Blade { corner, group, normal, weight, parent: blade, winding: 1.0, sum: Vec3A::ZERO });
            if group != 0 {
                self.spokes.push((face.vertices[(within + 1) % 3], blade as u32, true));
                self.spokes.push((face.vertices[(within + 2) % 3], blade as u32, false));
            }
        }
        self.spokes.sort_unstable();
    }

    fn join_across_smooth_edges(&mut self, style: Style) {
        for first in 0..self.spokes.len() {
            for second in first + 1..self.spokes.len().min(first + 1 + MAX_EDGE_MATES) {
                let ((end, a, a_outward), (other_end, b, b_outward)) = (self.spokes[first], self.spokes[second]);
                if end != other_end {
                    break;
                }
                // Faces that are wound alike run along their edge in opposite directions.
                let winding = if a_outward == b_outward { -1.0 } else { 1.0 };
                let (one, other) = (&self.blades[a as usize], &self.blades[b as usize]);
                let is_gentle = one.normal.dot(other.normal) * winding > style.crease();
                if one.group == other.group && (is_gentle || one.group != MeshData::BY_CREASE) {
                    let ((a, a_winding), (b, b_winding)) = (self.root(a as usize), self.root(b as usize));
                    if a != b {
                        let child = &mut self.blades[a.max(b)];
                        (child.parent, child.winding) = (a.min(b), winding * a_winding * b_winding);
                    }
                }
            }
        }
    }

    /// The root of a blade's sheet, and the blade's winding relative to it. Halves the path on the way.
    fn root(&mut self, mut blade: usize) -> (usize, f32) {
        let mut winding = 1.0;
        while self.blades[blade].parent != blade {
            let parent = self.blades[self.blades[blade].parent];
            let node = &mut self.blades[blade];
            (node.parent, node.winding) = (parent.parent, node.winding * parent.winding);
            (blade, winding) = (node.parent, winding * node.winding);
        }
        (blade, winding)
    }
}
