//! Meshes in the device's memory, split to fit its buffers.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{Vec2, Vec3};
use half::f16;
use rustc_hash::FxHashMap;
use turnery_core::mesh::{MeshData, SharedMesh};

use crate::device::Gpu;

/// The attributes that most meshes lack, which share one buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extras {
    uvs: [Vec2; 2],
    color: [u16; 4],
    tangent: [u16; 4],
}

/// One end of a line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LineEnd {
    position: Vec3,
    color: [u16; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Point {
    center: LineEnd,
    normal: [i8; 4],
}

/// Triangles that fit one set of buffers.
pub(crate) struct Triangles {
    /// Positions, normals and perhaps extras.
    pub vertices: Vec<wgpu::Buffer>,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

/// A buffer of lines or points, with their number.
pub(crate) type Marks = (wgpu::Buffer, u32);

pub(crate) struct GpuMesh {
    pub triangles: Vec<Triangles>,
    pub lines: Vec<Marks>,
    pub points: Vec<Marks>,
}

pub(crate) fn has_extras(mesh: &MeshData) -> bool {
    !(mesh.uvs.is_empty() && mesh.second_uvs.is_empty() && mesh.colors.is_empty())
}

fn color_of(mesh: &MeshData, vertex: usize) -> [u16; 4] {
    mesh.colors.get(vertex).unwrap_or(&[1.0; 4]).map(|channel| f16::from_f32(channel).to_bits())
}

impl GpuMesh {
    pub fn upload(gpu: &Gpu, mesh: &SharedMesh) -> Self {
        let arrays = &mesh.arrays;
        let end = |vertex: u32| LineEnd {
            position: arrays.positions[vertex as usize],
            color: color_of(arrays, vertex as usize),
        };
        let point = |&vertex: &u32| {
            let normal = mesh.point_normals().get(vertex as usize).copied().unwrap_or_default();
            Point {
                center: end(vertex),
                normal: (normal * 127.0).round().extend(0.0).to_array().map(|part| part as i8),
            }
        };
        Self {
            triangles: split(mesh.shaded(), gpu.largest_buffer).map(|piece| upload_triangles(gpu, &piece)).collect(),
            lines: upload_marks(gpu, &arrays.lines, |line| line.map(end)),
            points: upload_marks(gpu, &arrays.points, point),
        }
    }

    pub fn byte_count(&self) -> usize {
        let triangles = self.triangles.iter().flat_map(|piece| piece.vertices.iter().chain([&piece.indices]));
        triangles
            .chain(self.lines.iter().chain(&self.points).map(|marks| &marks.0))
            .map(|buffer| buffer.size() as usize)
            .sum()
    }
}

fn upload_marks<T, Mark: Pod>(gpu: &Gpu, indices: &[T], mark: impl Fn(&T) -> Mark) -> Vec<Marks> {
    let upload = |chunk: &[T]| {
        let marks: Vec<Mark> = chunk.iter().map(&mark).collect();
        (gpu.buffer(cast_slice(&marks), wgpu::BufferUsages::VERTEX), chunk.len() as u32)
    };
    indices.chunks(gpu.largest_buffer / size_of::<Mark>()).map(upload).collect()
}

fn upload_triangles(gpu: &Gpu, mesh: &MeshData) -> Triangles {
    let vertex_buffer = |bytes: &[u8]| gpu.buffer(bytes, wgpu::BufferUsages::VERTEX);
    let mut vertices = vec![vertex_buffer(cast_slice(&mesh.positions)), vertex_buffer(cast_slice(&mesh.normals))];
    if has_extras(mesh) {
        let extras = |vertex: usize| {
            let uvs = [&mesh.uvs, &mesh.second_uvs].map(|set| set.get(vertex).copied().unwrap_or_default());
            let tangent = mesh.tangents.get(vertex).map_or([0; 4], |it| it.map(|part| f16::from_f32(part).to_bits()));
            Extras { uvs, color: color_of(mesh, vertex), tangent }
        };
        vertices.push(vertex_buffer(cast_slice(&(0..mesh.positions.len()).map(extras).collect::<Vec<_>>())));
    }
    let indices = gpu.buffer(cast_slice(&mesh.triangles), wgpu::BufferUsages::INDEX);
    Triangles { vertices, indices, index_count: 3 * mesh.triangles.len() as u32 }
}

/// The mesh's triangles, in pieces none of whose buffers exceeds `largest_buffer` bytes.
fn split(mesh: &MeshData, largest_buffer: usize) -> impl Iterator<Item = Cow<'_, MeshData>> {
    let most_vertices = largest_buffer / size_of::<Extras>();
    let fits = mesh.positions.len() <= most_vertices && size_of_val(&mesh.triangles[..]) <= largest_buffer;
    let piece_size = if fits { usize::MAX } else { most_vertices / 3 };
    mesh.triangles
        .chunks(piece_size)
        .map(move |triangles| if fits { Cow::Borrowed(mesh) } else { Cow::Owned(extract(mesh, triangles)) })
}

fn extract(mesh: &MeshData, triangles: &[[u32; 3]]) -> MeshData {
    fn gather<T: Copy>(attribute: &[T], used: &[u32]) -> Vec<T> {
        used.iter().filter_map(|&vertex| attribute.get(vertex as usize).copied()).collect()
    }
    let (mut used, mut new_index) = (Vec::new(), FxHashMap::default());
    let mut renumber = |vertex: u32| {
        *new_index.entry(vertex).or_insert_with(|| {
            used.push(vertex);
            used.len() as u32 - 1
        })
    };
    let triangles = triangles.iter().map(|triangle| triangle.map(&mut renumber)).collect();
    MeshData {
        positions: gather(&mesh.positions, &used),
        normals: gather(&mesh.normals, &used),
        tangents: gather(&mesh.tangents, &used),
        uvs: gather(&mesh.uvs, &used),
        second_uvs: gather(&mesh.second_uvs, &used),
        colors: gather(&mesh.colors, &used),
        triangles,
        ..MeshData::default()
    }
}
