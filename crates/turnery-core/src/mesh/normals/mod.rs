//! Vertex normals for meshes that lack them.
//!
//! One pass sums the faces at each welded vertex, and a second finds the vertices where some face strays from that
//! mean. Only those few are looked at face by face, and perhaps split.

mod face;
mod fan;
#[cfg(test)]
mod tests;
mod weld;

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use self::{
    face::{Faces, Style},
    fan::{Corner, Fan},
};
use super::MeshData;
use crate::math::Aabb;

/// The cosine of 0.1°. A vertex whose faces are all this near to their mean is flat.
const FLAT: f32 = 0.999_998_5;
/// The cosine of half of the smallest crease angle. Faces this near to their mean have no crease between them.
const SMOOTH: f32 = 0.953_7;
/// A mesh is sculpted if more than this share of its vertices are neither flat nor creased.
const SCULPTED_SHARE: f64 = 0.6;

/// What has been seen at a welded vertex.
const USED: u8 = 1;
const CURVED: u8 = 2;
const CREASED: u8 = 4;

/// A copy with a normal at every corner, or `None` if the mesh already has them.
pub(super) fn complete(mesh: &MeshData, bounds: Aabb) -> Option<MeshData> {
    if mesh.triangles.is_empty() || !(mesh.normals.is_empty() || mesh.normals.contains(&Vec3::ZERO)) {
        return None;
    }
    let faces = Faces::new(mesh, bounds);
    let mut normals = mean_normals(&faces, Style::Sculpted);
    let mut marks = mark_vertices(&faces, &normals);
    let count = |wanted: fn(u8) -> bool| marks.iter().filter(|&&mark| wanted(mark)).count() as f64;
    let is_sculpted = count(|mark| mark == USED | CURVED) > SCULPTED_SHARE * count(|mark| mark != 0);
    let style = if is_sculpted { Style::Sculpted } else { Style::Machined };
    if !is_sculpted {
        normals = mean_normals(&faces, style);
    }
    mark_group_borders(&faces, &mut marks);

    // A welded vertex's representative comes before it, so its normal is still there going backward.
    for (vertex, &welded) in faces.welded.iter().enumerate().rev() {
        normals[vertex] = faces.given_normal(vertex as u32).unwrap_or(normals[welded as usize]);
    }
    let creased = creased_corners(&faces, &marks, style);
    drop(faces);
    let mut shaded = MeshData { normals, scalars: Vec::new(), ..mesh.clone() };
    split_vertices(&mut shaded, &creased);
    Some(shaded)
}

/// About a thousand triangles from all over the mesh.
fn sample(mesh: &MeshData) -> impl Iterator<Item = usize> {
    (0..mesh.triangles.len()).step_by((mesh.triangles.len() / 1021) | 1)
}

fn percentile(numbers: impl Iterator<Item = f32>, percent: usize) -> Option<f32> {
    let mut numbers: Vec<f32> = numbers.collect();
    numbers.sort_unstable_by(f32::total_cmp);
    numbers.get(numbers.len() * percent / 100).copied()
}

/// The weighted mean of the faces at each welded vertex. Summing in order gives the same bits on any machine.
fn mean_normals(faces: &Faces, style: Style) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; faces.welded.len()];
    for triangle in 0..faces.mesh.triangles.len() {
        let Some(face) = faces.get(triangle) else { continue };
        for (vertex, weight) in face.vertices.into_iter().zip(faces.weights(&face, style).to_array()) {
            sums[vertex as usize] += Vec3::from(face.normal * weight);
        }
    }
    sums.par_iter_mut()
        .with_min_len(1 << 14)
        .for_each(|sum| *sum = sum.as_dvec3().normalize_or(glam::DVec3::Y).as_vec3());
    sums
}

fn mark_vertices(faces: &Faces, means: &[Vec3]) -> Vec<u8> {
    let marks: Vec<AtomicU8> = means.iter().map(|_| AtomicU8::new(0)).collect();
    (0..faces.mesh.triangles.len()).into_par_iter().with_min_len(1 << 12).for_each(|triangle| {
        let Some(face) = faces.get(triangle) else { return };
        for vertex in face.vertices.map(|vertex| vertex as usize) {
            let agreement = face.normal.dot(Vec3A::from(means[vertex]));
            let mark = USED | (u8::from(agreement < FLAT) * CURVED) | (u8::from(agreement < SMOOTH) * CREASED);
            // Reading first spares most of the locked writes.
            if mark & !marks[vertex].load(Relaxed) != 0 {
                marks[vertex].fetch_or(mark, Relaxed);
            }
        }
    });
    marks.into_iter().map(AtomicU8::into_inner).collect()
}

/// Marks the vertices of flat-shaded faces, and those where smoothing groups meet.
fn mark_group_borders(faces: &Faces, marks: &mut [u8]) {
    let mut last_group = vec![0; if faces.mesh.smoothing_groups.is_empty() { 0 } else { marks.len() }];
    for (triangle, &group) in faces.mesh.triangles.iter().zip(&faces.mesh.smoothing_groups) {
        for vertex in triangle.map(|vertex| faces.welded[vertex as usize] as usize) {
            let last = std::mem::replace(&mut last_group[vertex], group);
            if group == 0 || (last != 0 && last != group) {
                marks[vertex] |= CREASED;
            }
        }
    }
}

/// The corners at creased vertices with their normals, in order of vertex and then of normal.
fn creased_corners(faces: &Faces, marks: &[u8], style: Style) -> Vec<Corner> {
    let vertices = faces.mesh.triangles.as_flattened();
    let is_creased = |&(_, &vertex): &(usize, &u32)| marks[faces.welded[vertex as usize] as usize] & CREASED != 0;
    let creased = || vertices.iter().enumerate().filter(is_creased);
    // A counting sort by welded vertex.
    let mut starts = vec![0u32; marks.len() + 1];
    creased().for_each(|(_, &vertex)| starts[faces.welded[vertex as usize] as usize + 1] += 1);
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    let mut corners = vec![Corner::default(); starts[marks.len()] as usize];
    for (index, &vertex) in creased() {
        let next = &mut starts[faces.welded[vertex as usize] as usize];
        corners[*next as usize] = Corner { index: index as u32, vertex, normal: Vec3::Y };
        *next += 1;
    }
    let fans = corners.par_chunk_by_mut(|a, b| faces.welded[a.vertex as usize] == faces.welded[b.vertex as usize]);
    fans.for_each_init(Fan::default, |fan, corners| fan.shade(faces, style, corners));
    corners
}

/// Gives a vertex the first normal that its corners want, and copies it for each of the others.
fn split_vertices(mesh: &mut MeshData, corners: &[Corner]) {
    let mut copied = Vec::new();
    for at_vertex in corners.chunk_by(|a, b| a.vertex == b.vertex) {
        mesh.normals[at_vertex[0].vertex as usize] = at_vertex[0].normal;
        for alike in at_vertex.chunk_by(|a, b| a.normal == b.normal).skip(1) {
            let copy = mesh.normals.len() as u32;
            alike.iter().for_each(|corner| mesh.triangles.as_flattened_mut()[corner.index as usize] = copy);
            mesh.normals.push(alike[0].normal);
            copied.push(alike[0].vertex);
        }
    }
    fn append_copies<T: Copy>(attribute: &mut Vec<T>, vertices: &[u32]) {
        if !attribute.is_empty() {
            attribute.reserve_exact(vertices.len());
            vertices.iter().for_each(|&vertex| attribute.push(attribute[vertex as usize]));
        }
    }
    append_copies(&mut mesh.positions, &copied);
    append_copies(&mut mesh.tangents, &copied);
    append_copies(&mut mesh.uvs, &copied);
    append_copies(&mut mesh.second_uvs, &copied);
    append_copies(&mut mesh.colors, &copied);
}
