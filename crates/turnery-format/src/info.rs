//! Counts and measures a scene's content, in double precision and with no need of normals or a BVH.

use glam::{DAffine3, DMat3};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use turnery_core::{
    facade::Facade,
    material::MaterialData,
    math::{Extent, Glam, Up},
    mesh::Mesh,
    scene::{Animation, Joint, Layer, Object, ObjectId, Scene},
};

use crate::model::{Unit, extent_of};

/// How many triangles one thread takes at a time.
const BATCH: usize = 1 << 15;

/// What a scene shows, less its widgets, the viewer's own additions and whatever is pinned to the view.
///
/// A mesh counts once for each object that shows it. Lengths are in the units and coordinates of the scene's file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// Objects that have a mesh.
    pub objects: usize,
    /// Vertices. One that faces use with different normals or texture coordinates counts once for each.
    pub vertices: u64,
    /// Triangles, with those of no area; a polygon of n corners makes n - 2.
    pub triangles: u64,
    /// Line segments.
    pub lines: u64,
    /// Points.
    pub points: u64,
    /// Different materials.
    pub materials: usize,
    /// Different images in those materials.
    pub textures: usize,
    /// Lights, if the scene has its own.
    pub lights: usize,
    /// Whether anything moves as the clock runs.
    pub animated: bool,
    /// The lowest and the highest corner of the box around all vertices, if there are any.
    pub bounds: Option<[[f64; 3]; 2]>,
    /// The total area of the triangles.
    pub area: f64,
    /// The axis of the file that is shown pointing up.
    pub up: Up,
    /// The symbol of the file's unit of length, such as `mm`, if the file or its format says.
    pub unit: Option<&'static str>,
    /// The animations of its models.
    pub animations: Vec<Animation>,
    /// The joints of its robots.
    pub joints: Vec<Joint>,
    /// The names of the data on its meshes, by which they can be coloured.
    pub scalars: Vec<String>,
}

impl Info {
    /// Measures a scene as it is posed now.
    pub fn of(scene: &Scene) -> Self {
        let content = content_of(scene);
        let count = |of: fn(&Mesh) -> usize| content.iter().map(|shown| of(shown.mesh) as u64).sum();
        let (mut materials, mut textures) = (FxHashSet::default(), FxHashSet::default());
        for material in content.iter().map(|shown| shown.object.material().data()) {
            materials.insert(material_key(material));
            textures.extend(material.params().maps.iter().flatten().map(|map| map.texture.data().id));
        }
        let extents = content.par_iter().map(|shown| extent_of(shown.mesh, &shown.matrix));
        let bounds = extents.reduce(Extent::default, Extent::union);
        let areas: Vec<f64> = content.par_iter().map(|shown| area_of(shown.mesh, &shown.matrix.matrix3)).collect();
        let (provenance, mut seen) = (&scene.data().provenance, FxHashSet::default());
        let scalars = content.iter().filter_map(|shown| shown.object.mesh()).flat_map(|mesh| mesh.scalars());
        Self {
            up: provenance.up.unwrap_or(scene.data().look.upright.0),
            unit: provenance.unit.and_then(Unit::of).map(|unit| unit.symbol),
            animations: provenance.animations.clone(),
            joints: provenance.joints.clone(),
            scalars: scalars.filter(|(name, _)| seen.insert(*name)).map(|(name, _)| name.to_owned()).collect(),
            objects: content.len(),
            vertices: count(|mesh| mesh.data().arrays.positions.len()),
            triangles: count(Mesh::triangle_count),
            lines: count(|mesh| mesh.data().arrays.lines.len()),
            points: count(|mesh| mesh.data().arrays.points.len()),
            materials: materials.len(),
            textures: textures.len(),
            lights: scene.data().graph.lights().count(),
            animated: scene.data().drivers.iter().any(|driver| driver.is_animating(scene)),
            bounds: (!bounds.is_empty()).then(|| [bounds.min.into(), bounds.max.into()]),
            area: areas.iter().fold(0.0, |sum, area| sum + area),
        }
    }
}

/// The same for materials that look the same.
pub(crate) type MaterialKey = (u64, [u32; 4]);

pub(crate) fn material_key(material: &MaterialData) -> MaterialKey {
    (material.params_key(), material.color.glam().extend(material.opacity).to_array().map(f32::to_bits))
}

/// A mesh of a scene's content.
pub(crate) struct Shown<'a> {
    pub object: &'a Object,
    pub mesh: &'a Mesh,
    /// The object that stands for the part that it belongs to, and that part's name.
    pub solid: ObjectId,
    pub name: &'a str,
    /// From the mesh's space to the file's.
    pub matrix: DAffine3,
}

pub(crate) fn content_of(scene: &Scene) -> Vec<Shown<'_>> {
    let (mut content, controls) = (Vec::new(), scene.data().control_parts());
    scene.data().graph.for_each_mesh(|placement, mesh| {
        if placement.layer == Layer::World && !placement.furniture && !controls.contains(&placement.object.id()) {
            let matrix = scene.data().file_from_world * placement.world.as_daffine3();
            let (graph, object) = (&scene.data().graph, placement.object);
            // A cap is no object of the graph, and comes right after its solid.
            let (solid, name) = match content.last().filter(|_| !graph.contains(object.id())) {
                Some(&Shown { solid, name, .. }) => (solid, name),
                None => graph.holder_of(object.id()).map_or((object.id(), ""), |holder| (holder.id(), holder.name())),
            };
            content.push(Shown { object, mesh, solid, name, matrix });
        }
    });
    content
}

fn area_of(mesh: &Mesh, matrix: &DMat3) -> f64 {
    let arrays = &mesh.data().arrays;
    let cofactors = cofactors(matrix);
    let is_identity = cofactors == DMat3::IDENTITY;
    let twice_area = |batch: &[[u32; 3]]| {
        let mut sum = 0.0;
        for &[a, b, c] in batch {
            let position = |vertex: u32| arrays.positions[vertex as usize].as_dvec3();
            let normal = (position(b) - position(a)).cross(position(c) - position(a));
            sum += if is_identity { normal } else { cofactors * normal }.length();
        }
        sum
    };
    // Fixed batches, summed in order, give the same digits on any number of threads.
    let sums: Vec<f64> = arrays.triangles.par_chunks(BATCH).map(twice_area).collect();
    sums.iter().sum::<f64>() / 2.0
}

/// What a matrix does to cross products: its inverse transpose times its determinant, which even a singular one has.
pub(crate) fn cofactors(matrix: &DMat3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
}
