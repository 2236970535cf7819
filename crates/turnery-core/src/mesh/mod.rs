//! Meshes: immutable, cheap to clone, and shared by every object that shows them.

mod clip;
mod closure;
mod cloud;
mod custom;
mod normals;
mod rays;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use glam::{DVec3, Vec2, Vec3};

use crate::{
    facade::{Facade, unique_id},
    math::{Aabb, Bounds},
};

/// Triangles, lines and points over one set of vertices. Clones share their memory.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene};
/// let card = Mesh::from_triangles([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], [[0, 1, 2]])?;
/// let mut scene = Scene::new();
/// scene.add(card);
/// scene.add(Mesh::torus(1.0, 0.2));
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone)]
pub struct Mesh(Arc<SharedMesh>);

/// The arrays of a mesh. Each vertex attribute is empty or as long as `positions`, and every index is in range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    /// Finite positions.
    pub positions: Vec<Vec3>,
    /// Unit normals; a zero stands for one that is to be worked out from the faces. If all of a cloud's are zero, they
    /// are worked out from the points nearby.
    pub normals: Vec<Vec3>,
    /// For a normal map, the direction of its x, and then 1 or -1: its y is that times the normal crossed with this.
    pub tangents: Vec<[f32; 4]>,
    /// Texture coordinates, with (0, 0) at the image's bottom left.
    pub uvs: Vec<Vec2>,
    /// A second set, for maps that ask for it.
    pub second_uvs: Vec<Vec2>,
    /// Linear colour and opacity, which multiply the material's.
    pub colors: Vec<[f32; 4]>,
    /// Data by which it can be coloured. Meshes that are worked out from this one do not have it.
    pub scalars: Vec<Scalars>,
    /// Corners anticlockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Empty, or for each triangle its smoothing group: 0 is flat, and [`MeshData::BY_CREASE`] has no group.
    pub smoothing_groups: Vec<u32>,
    /// Empty, or for each triangle whether it was cut from the same polygon as the one before.
    pub continues_polygon: Vec<bool>,
    /// Line segments.
    pub lines: Vec<[u32; 2]>,
    /// Points.
    pub points: Vec<u32>,
}

/// A named number for each vertex. NaN stands for none.
#[derive(Clone, Debug, PartialEq)]
pub struct Scalars {
    /// What they are.
    pub name: String,
    /// One for each vertex.
    pub values: Arc<[f32]>,
}

impl MeshData {
    /// The smoothing group of triangles for which the crease angle alone decides.
    pub const BY_CREASE: u32 = u32::MAX;

    /// Whether it is only points.
    pub fn is_cloud(&self) -> bool {
        self.triangles.is_empty() && self.lines.is_empty() && !self.points.is_empty()
    }

    /// Whether any of its normals is given.
    pub fn has_normals(&self) -> bool {
        self.normals.iter().any(|&normal| normal != Vec3::ZERO)
    }
}

/// A mesh's arrays, with what is worked out from them on first use.
pub struct SharedMesh {
    /// Unique in this process.
    pub id: u64,
    /// The arrays as given.
    pub arrays: MeshData,
    /// The box around all positions.
    pub bounds: Aabb,
    /// The text that it shows, if any.
    pub(crate) text: ShownText,
    /// Where it points, if it is an arrow. Its label goes there.
    pub(crate) tip: Option<Vec3>,
    with_normals: OnceLock<Option<MeshData>>,
    is_closed: OnceLock<bool>,
    flux: OnceLock<closure::Flux>,
    is_inside_out: OnceLock<bool>,
    tree: rays::LazyTree,
}

/// A text, and what of it could not be shown.
#[derive(Clone, Default)]
pub(crate) struct ShownText {
    pub words: String,
    /// Whether its end was left out.
    pub is_cut: bool,
    /// The characters that no font has.
    pub missing: Vec<char>,
    /// What is wrong with its LaTeX.
    pub fault: Option<String>,
}

impl SharedMesh {
    /// The arrays with a normal at every corner. Triangles keep their order; vertices may be split at creases.
    pub fn shaded(&self) -> &MeshData {
        let complete = || match self.arrays.is_cloud() {
            true => cloud::complete(&self.arrays),
            false => normals::complete(&self.arrays, self.bounds),
        };
        self.with_normals.get_or_init(complete).as_ref().unwrap_or(&self.arrays)
    }

    /// The normals by which its points are shaded; empty or zero where they are not.
    pub fn point_normals(&self) -> &[Vec3] {
        if self.arrays.is_cloud() { &self.shaded().normals } else { &self.arrays.normals }
    }

    /// Whether it is all but closed, and its faces look inward, as those of a cartoon's outline do.
    pub(crate) fn is_inside_out(&self) -> bool {
        *self.is_inside_out.get_or_init(|| {
            let place = |vertex: u32| (self.arrays.positions[vertex as usize] - self.bounds.center()).as_dvec3();
            let (mut area_vector, mut area, mut volume) = (DVec3::ZERO, 0.0, 0.0);
            for [a, b, c] in self.arrays.triangles.iter().map(|triangle| triangle.map(place)) {
                let normal = (b - a).cross(c - a);
                (area_vector, area, volume) = (area_vector + normal, area + normal.length(), volume + normal.dot(a));
            }
            area_vector.length() < 0.05 * area && volume < -1e-3 * area * f64::from(self.bounds.size().length())
        })
    }
}

/// Goes through the coordinates four positions at a time, which the compiler turns into SIMD.
fn bounds_of(positions: &[Vec3]) -> Aabb {
    let (fours, rest) = positions.as_chunks::<4>();
    let (mut low, mut high) = ([f32::INFINITY; 12], [f32::NEG_INFINITY; 12]);
    for four in bytemuck::cast_slice::<_, [f32; 12]>(fours) {
        for ((low, high), &coordinate) in low.iter_mut().zip(&mut high).zip(four) {
            *low = if coordinate < *low { coordinate } else { *low };
            *high = if coordinate > *high { coordinate } else { *high };
        }
    }
    let [low, high]: [[Vec3; 4]; 2] = bytemuck::cast([low, high]);
    low.into_iter().zip(high).map(|(min, max)| Aabb { min, max }).fold(Aabb::around(rest.iter().copied()), Aabb::union)
}

#[doc(hidden)]
impl From<MeshData> for Mesh {
    fn from(arrays: MeshData) -> Self {
        let bounds = bounds_of(&arrays.positions);
        Self::from_data(SharedMesh {
            id: unique_id(),
            arrays,
            bounds,
            text: ShownText::default(),
            tip: None,
            with_normals: OnceLock::new(),
            is_closed: OnceLock::new(),
            flux: OnceLock::new(),
            is_inside_out: OnceLock::new(),
            tree: Default::default(),
        })
    }
}

impl Facade for Mesh {
    type Data = SharedMesh;
    fn from_data(data: SharedMesh) -> Self {
        Self(Arc::new(data))
    }
    #[inline]
    fn data(&self) -> &SharedMesh {
        &self.0
    }
}

impl Mesh {
    /// For a mesh that has just been made. A mesh has no scene to warn, so the scene that gets it does that.
    pub(crate) fn with_text(mut self, text: ShownText) -> Self {
        Arc::get_mut(&mut self.0).expect("a new mesh is not shared").text = text;
        self
    }

    /// For a mesh that has just been made.
    pub(crate) fn with_tip(mut self, tip: Vec3) -> Self {
        Arc::get_mut(&mut self.0).expect("a new mesh is not shared").tip = Some(tip);
        self
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.0.arrays.triangles.len()
    }

    /// The box around its vertices, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.bounds.non_empty()
    }
}

/// Meshes are equal when one is a clone of the other.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("triangles", &self.triangle_count()).finish_non_exhaustive()
    }
}
