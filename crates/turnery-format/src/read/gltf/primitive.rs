//! A glTF primitive, plain or Draco, as a mesh with its morph targets and joint weights.

use draco_core::{DecoderBuffer, MeshDecoder};
use glam::{Vec2, Vec3, Vec4};
use turnery_core::{
    error::{Error, Result},
    mesh::MeshData,
};

use super::{Document, accessor::Array, schema};
use crate::{
    model::Shape,
    read::{elements::invalid_points, text::NOT_FINITE},
};

/// The attributes of a primitive.
struct Vertices<'a> {
    document: &'a Document<'a>,
    primitive: &'a schema::Primitive,
    compressed: Option<(&'a schema::Draco, draco_core::Mesh)>,
    /// How many elements each attribute has.
    count: usize,
    /// The elements that the indices name, in order.
    used: Vec<u32>,
}

impl<'a> Vertices<'a> {
    fn attribute(&self, name: &str, widths: &[usize]) -> Result<Option<Array<'a>>> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        let array = match self.compressed.as_ref().and_then(|(draco, mesh)| Some((draco.attributes.get(name)?, mesh))) {
            None => self.document.array(accessor, widths),
            Some((id, mesh)) => {
                let missing = || Error::new(format_args!("the Draco data lacks {name}"));
                let (attribute, count) =
                    (mesh.attribute_by_unique_id(id.0 as u32).ok_or_else(missing)?, mesh.num_points());
                let accessor = accessor.of(&self.document.root.accessors, "accessors")?;
                Array::decoded(accessor, count, |width| attribute.read_f32s(count, width))?.of_width(widths)
            }
        };
        array.map(Some).map_err(|error| error.at(name))
    }

    /// The elements of the used vertices; none if there is no array.
    fn gather<T, const N: usize>(
        &self,
        array: Option<Array>,
        name: &str,
        convert: impl Fn([f32; N]) -> T,
    ) -> Result<Vec<T>> {
        let Some(array) = array else { return Ok(Vec::new()) };
        if array.count < self.count {
            return Err(Error::new(format_args!("{name} has {} elements for {} vertices", array.count, self.count)));
        }
        self.document.spend(self.used.len())?;
        Ok(self.used.iter().map(|&vertex| convert(array.get(vertex as usize))).collect())
    }

    fn read<T, const N: usize>(&self, name: &str, widths: &[usize], convert: impl Fn([f32; N]) -> T) -> Result<Vec<T>> {
        self.gather(self.attribute(name, widths)?, name, convert)
    }

    fn indices(&self) -> Result<Vec<u32>> {
        let indices: Vec<u32> = match (&self.compressed, self.primitive.indices) {
            (Some((_, mesh)), _) if mesh.num_faces() > 0 => {
                mesh.faces().iter().flatten().map(|point| point.0).collect()
            }
            (None, Some(accessor)) => {
                let array = self.document.array(accessor, &[1])?;
                self.document.spend(array.count).map(|()| array.indices().collect())?
            }
            _ => self.document.spend(self.count).map(|()| (0..self.count as u32).collect())?,
        };
        match indices.iter().find(|&&index| index as usize >= self.count) {
            Some(index) => Err(Error::new(format_args!("vertex index {index} is out of range: it has {}", self.count))),
            None => Ok(indices),
        }
    }

    /// Finds the vertices that are used, and renumbers the indices to count only those.
    fn keep_used(&mut self, indices: &mut [u32]) {
        // Primitives may share one long accessor, so the work must follow the indices and not the count.
        if self.count <= indices.len() {
            let mut is_used = vec![false; self.count];
            indices.iter().for_each(|&index| is_used[index as usize] = true);
            self.used = (0..self.count as u32).filter(|&vertex| is_used[vertex as usize]).collect();
        } else {
            self.used = indices.to_vec();
            self.used.sort_unstable();
            self.used.dedup();
        }
        if self.used.len() < self.count {
            indices.iter_mut().for_each(|index| *index = self.used.partition_point(|used| used < index) as u32);
        }
    }

    fn morph_target(&self, target: &schema::Attributes) -> Result<[Vec<Vec3>; 2]> {
        let offsets = |name| {
            let array = target.get(name).map(|&accessor| self.document.array(accessor, &[3])).transpose()?;
            self.gather(array, "a morph target", Vec3::from)
        };
        Ok([offsets("POSITION")?, offsets("NORMAL")?])
    }

    fn influences(&self) -> Result<Vec<(u16, f32)>> {
        let mut sets = Vec::new();
        while self.primitive.attributes.contains_key(&format!("WEIGHTS_{}", sets.len())) {
            let read = |name| self.read(&format!("{name}_{}", sets.len()), &[4], Vec4::from);
            sets.push(read("JOINTS")?.into_iter().zip(read("WEIGHTS")?).collect::<Vec<_>>());
        }
        let mut influences = Vec::new();
        for vertex in 0..self.used.len() {
            let sets = sets.iter().filter_map(|set| set.get(vertex));
            let own =
                sets.flat_map(|(joints, weights)| (0..4).map(|slot| (joints[slot] as u16, weights[slot].max(0.0))));
            let sum = own.clone().map(|influence| influence.1).sum::<f32>().max(f32::MIN_POSITIVE);
            influences.extend(own.map(|(joint, weight)| (joint, weight / sum)));
        }
        Ok(influences)
    }
}

/// `None` if the primitive has no positions, which the specification says to skip.
pub(super) fn read(document: &Document, primitive: &schema::Primitive) -> Result<Option<Shape>> {
    let compressed =
        primitive.extensions.draco.as_ref().map(|draco| decompress(document, draco).map(|mesh| (draco, mesh)));
    let mut vertices =
        Vertices { document, primitive, compressed: compressed.transpose()?, count: 0, used: Vec::new() };
    let Some(positions) = vertices.attribute("POSITION", &[3])? else { return Ok(None) };
    vertices.count = positions.count;
    let mut indices = vertices.indices()?;
    if primitive.mode.is_some_and(|mode| mode.0 == 0) {
        let count = indices.len();
        indices.retain(|&index| Vec3::from(positions.get(index as usize)).is_finite());
        if indices.len() < count {
            document.source.warn(invalid_points(count - indices.len()));
        }
    }
    vertices.keep_used(&mut indices);

    let uv = |[u, v]: [f32; 2]| Some(Vec2::new(u, 1.0 - v)).filter(|uv| uv.is_finite()).unwrap_or_default();
    let mut mesh = MeshData {
        positions: vertices.gather(Some(positions), "POSITION", Vec3::from)?,
        normals: vertices.read("NORMAL", &[3], |normal: [f32; 3]| Vec3::from(normal).normalize_or_zero())?,
        uvs: vertices.read("TEXCOORD_0", &[2], uv)?,
        second_uvs: vertices.read("TEXCOORD_1", &[2], uv)?,
        colors: vertices
            .read("COLOR_0", &[3, 4], |color: [f32; 4]| color.map(|c| if c < 1.0 { c.max(0.0) } else { 1.0 }))?,
        ..MeshData::default()
    };
    let material = primitive.material.and_then(|index| document.root.materials.get(index.0));
    if !mesh.normals.is_empty() && material.is_some_and(|material| material.normal_texture.is_some()) {
        let tangent =
            |[x, y, z, side]: [f32; 4]| Vec3::new(x, y, z).normalize_or_zero().extend(1_f32.copysign(side)).into();
        mesh.tangents = vertices.read("TANGENT", &[4, 3], tangent)?;
    }
    if let Some(vertex) = mesh.positions.iter().position(|position| !position.is_finite()) {
        return Err(Error::new(format_args!("vertex {}: {NOT_FINITE}", vertices.used[vertex])));
    }
    // Draco gives back a list of triangles even for a strip.
    let has_faces = vertices.compressed.as_ref().is_some_and(|(_, mesh)| mesh.num_faces() > 0);
    connect(&mut mesh, primitive.mode.filter(|_| !has_faces).map_or(4, |mode| mode.0), indices)?;
    if mesh.normals.is_empty() {
        // The specification asks for flat shading.
        mesh.smoothing_groups = vec![0; mesh.triangles.len()];
    }
    let targets = primitive.targets.iter().map(|target| vertices.morph_target(target)).collect::<Result<_>>()?;
    let is_drawn = !(mesh.triangles.is_empty() && mesh.lines.is_empty() && mesh.points.is_empty());
    Ok(Some(Shape { targets, influences: vertices.influences()?, mesh: mesh.into() }).filter(|_| is_drawn))
}

fn decompress(document: &Document, draco: &schema::Draco) -> Result<draco_core::Mesh> {
    let mut mesh = draco_core::Mesh::new();
    let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(document.view(draco.buffer_view)?.0), &mut mesh);
    decoded.map(|()| mesh).map_err(|error| Error::new(format_args!("the Draco data is broken: {error}")))
}

fn connect(mesh: &mut MeshData, mode: usize, indices: Vec<u32>) -> Result<()> {
    let count = indices.len();
    match mode {
        0 => mesh.points = indices,
        1 if count.is_multiple_of(2) => mesh.lines = indices.as_chunks().0.to_vec(),
        2 | 3 => {
            mesh.lines = indices.array_windows().copied().collect();
            mesh.lines.extend((mode == 2 && count > 1).then(|| [indices[count - 1], indices[0]]));
        }
        4 if count.is_multiple_of(3) => mesh.triangles = indices.as_chunks().0.to_vec(),
        5 => {
            let wind = |(step, &[a, b, c]): (usize, &[u32; 3])| if step % 2 == 0 { [a, b, c] } else { [a, c, b] };
            mesh.triangles = indices.array_windows().enumerate().map(wind).collect();
        }
        6 => mesh.triangles = indices.array_windows().skip(1).map(|&[b, c]| [b, c, indices[0]]).collect(),
        1 | 4 => {
            return Err(Error::new(format_args!(
                "{count} corners do not make whole {}",
                if mode == 1 { "lines" } else { "triangles" }
            )));
        }
        _ => return Err(Error::new(format_args!("{mode} is not a primitive mode"))),
    }
    Ok(())
}
