//! Showing a number for each vertex as colour.
//!
//! The number becomes a texture coordinate into a ramp, so that it is the number and not the colour that is blended
//! across a triangle, and cuts, rays and both back ends need know nothing of it.

use std::{ops::RangeInclusive, sync::Arc};

use glam::{DAffine3, Vec2};
use rustc_hash::FxHashMap;

use super::Graph;
use crate::{
    color::{Color, Colormap},
    facade::{Facade, FacadeMut},
    handle::ObjectId,
    material::{Map, MapSlot, Material, Shading, Wrap},
    math::Glam,
    mesh::{Mesh, MeshData},
    texture::Texture,
};

const RAMP_STEPS: usize = 256;
const AXES: [&str; 3] = ["x", "y", "z"];
/// What a vertex with no number has its colour multiplied by.
const UNKNOWN: [f32; 4] = [0.2, 0.2, 0.2, 1.0];

/// Which numbers colour an object and its descendants, and how.
///
/// ```
/// # use turnery_core::{color::Colormap, graph::ColorBy, mesh::Mesh, scene::Scene};
/// let mesh = Mesh::points([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0]])?.with_scalars("heat", [20.0, 90.0])?;
/// let mut scene = Scene::new();
/// let cloud = scene.add(mesh).id();
/// scene.set_color_by(cloud, ColorBy::new("heat").colormap(Colormap::Inferno).range(0.0..=100.0));
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ColorBy {
    name: String,
    colormap: Colormap,
    range: Option<[f64; 2]>,
    legend: Option<String>,
}

impl ColorBy {
    /// By the meshes' [scalars](Mesh::with_scalars) of this name, or else by the coordinate `x`, `y` or `z` in the
    /// object's own space. A mesh that has neither keeps its look.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { legend: Some(name.clone()), name, colormap: Colormap::default(), range: None }
    }

    /// The default is viridis.
    pub fn colormap(self, colormap: Colormap) -> Self {
        Self { colormap, ..self }
    }

    /// The numbers at the two ends of the colour map. The default is the least and the greatest.
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        Self {
            range: Some(range.into_inner().into()).filter(|[low, high]: &[f64; 2]| (high - low).is_normal()),
            ..self
        }
    }

    /// The title of its legend, or `None` for no legend. The default is its name.
    pub fn legend(self, title: Option<&str>) -> Self {
        Self { legend: title.map(str::to_owned), ..self }
    }

    /// The name of its numbers.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its colour map.
    pub fn get_colormap(&self) -> Colormap {
        self.colormap
    }

    /// Its range, if one was given.
    pub fn get_range(&self) -> Option<RangeInclusive<f64>> {
        self.range.map(|[low, high]| low..=high)
    }

    /// The title of its legend, if it has one.
    pub fn get_legend(&self) -> Option<&str> {
        self.legend.as_deref()
    }
}

/// One colouring, of one or more objects that share its range.
pub(crate) struct Coloring {
    pub by: ColorBy,
    /// Each with the matrix from its own space to that in which `x`, `y` and `z` are meant.
    pub roots: Vec<(ObjectId, DAffine3)>,
    /// As it is in use.
    pub range: [f64; 2],
    ramp: Texture,
    members: FxHashMap<ObjectId, Member>,
}

struct Member {
    /// What it had, and gets back.
    plain: (Mesh, Material),
    /// Less `base`, which keeps the digits of map coordinates.
    numbers: Arc<[f32]>,
    base: f64,
    colored: Option<Mesh>,
}

#[derive(Default)]
pub(super) struct Colorings {
    all: Vec<Coloring>,
    /// The graph's, when they were last brought up to date.
    revision: u64,
}

fn ramp(colormap: Colormap) -> Texture {
    let texel = |step: usize| {
        let [red, green, blue] = colormap.bytes((step as f64 + 0.5) / RAMP_STEPS as f64);
        [red, green, blue, u8::MAX]
    };
    let rgba: Vec<u8> = (0..RAMP_STEPS).flat_map(texel).collect();
    Texture::from_rgba(RAMP_STEPS as u32, 1, &rgba).expect("the bytes match the size")
}

impl Member {
    /// `matrix` takes the mesh to where its coordinates are meant.
    fn new(name: &str, mesh: &Mesh, material: Material, matrix: DAffine3) -> Option<Self> {
        let arrays = &mesh.data().arrays;
        let (numbers, base) = match arrays.scalars.iter().find(|scalars| scalars.name == name) {
            Some(scalars) => (scalars.values.clone(), 0.0),
            None => {
                let axis = AXES.iter().position(|axis| *axis == name)?;
                let row = matrix.matrix3.row(axis);
                (
                    arrays.positions.iter().map(|position| row.dot(position.as_dvec3()) as f32).collect(),
                    matrix.translation[axis],
                )
            }
        };
        Some(Self { plain: (mesh.clone(), material), numbers, base, colored: None })
    }

    fn finite(&self) -> impl Iterator<Item = f64> {
        self.numbers.iter().filter(|number| number.is_finite()).map(|&number| self.base + f64::from(number))
    }

    /// Lines and points take no texture, so a mesh of only those gets vertex colours.
    fn paint(&self, colormap: Colormap, [low, high]: [f64; 2]) -> Mesh {
        let shares = self.numbers.iter().map(|&number| (self.base + f64::from(number) - low) / (high - low));
        let mut arrays = MeshData { colors: Vec::new(), tangents: Vec::new(), ..self.plain.0.data().arrays.clone() };
        if arrays.triangles.is_empty() {
            let colors: Vec<_> =
                (0..RAMP_STEPS).map(|step| colormap.color(step as f64 / (RAMP_STEPS - 1) as f64)).collect();
            let color =
                |share: f64| colors[((share * RAMP_STEPS as f64) as usize).min(RAMP_STEPS - 1)].glam().extend(1.0);
            arrays.colors = shares.map(|share| if share.is_nan() { UNKNOWN } else { color(share).into() }).collect();
        } else {
            let uv = |share: f64| Vec2::new(if share.is_nan() { 0.0 } else { share.clamp(-1e6, 1e6) as f32 }, 0.5);
            arrays.uvs = shares.map(uv).collect();
            if self.numbers.iter().any(|number| number.is_nan()) {
                arrays.colors =
                    self.numbers.iter().map(|number| if number.is_nan() { UNKNOWN } else { [1.0; 4] }).collect();
            }
        }
        arrays.into()
    }
}

impl Coloring {
    /// White and all but matt, so that the colours read true. It keeps its opacity and the size of its marks.
    fn dress(&self, material: &mut Material, has_surface: bool) {
        let old = material.data().params();
        let is_unlit = old.shading == Shading::Unlit;
        let plain = if is_unlit { Material::unlit(Color::WHITE) } else { Material::phong(Color::WHITE).specular(0.12) };
        let plain = plain.opacity(material.get_opacity());
        let mut new = plain.point_size(old.point_size).line_width(old.line_width).dash(old.dash);
        let map = has_surface.then(|| Map { wrap: [Wrap::Clamp; 2], ..Map::new(self.ramp.clone()) });
        new.data_mut().edit_params(|params| params.maps[MapSlot::Color as usize] = map);
        *material = new;
    }

    /// Takes in each mesh that is new, and paints those anew for which that or the range has changed.
    fn refresh(&mut self, graph: &mut Graph) {
        let (mut old, mut has_news) = (std::mem::take(&mut self.members), false);
        for &(root, from_root) in &self.roots {
            let from_world = from_root * graph.world_matrix(root).as_daffine3().inverse();
            for id in graph.family(root) {
                let (object, known) = (&graph[id], old.remove(&id));
                let Some(mesh) = object.mesh().or(graph.hidden_mesh(id)).filter(|_| !object.data().is_control) else {
                    continue;
                };
                let member = match known {
                    Some(known) if known.colored.as_ref() == Some(mesh) => Some(known),
                    known => {
                        let material = known.map_or_else(|| object.material().clone(), |known| known.plain.1);
                        let matrix = from_world * graph.world_matrix(id).as_daffine3();
                        Member::new(&self.by.name, mesh, material, matrix).inspect(|_| has_news = true)
                    }
                };
                self.members.extend(member.map(|member| (id, member)));
            }
        }
        if !has_news {
            return;
        }
        let (before, numbers) = (self.range, self.members.values().flat_map(Member::finite));
        self.range = self.by.range.unwrap_or_else(|| {
            match numbers.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)]) {
                [low, high] if (high - low).is_normal() => [low, high],
                [only, _] if only.is_finite() => [only - only.abs().max(1.0), only + only.abs().max(1.0)],
                _ => [0.0, 1.0],
            }
        });
        let mut members = std::mem::take(&mut self.members);
        for (&id, member) in members.iter_mut().filter(|(_, member)| member.colored.is_none() || self.range != before) {
            let mesh = member.colored.insert(member.paint(self.by.colormap, self.range)).clone();
            if graph[id].material().get_texture() != Some(&self.ramp) {
                self.dress(&mut graph[id].data_mut().material, mesh.triangle_count() > 0);
            }
            graph.replace_mesh(id, mesh);
        }
        self.members = members;
    }

    fn undo(self, graph: &mut Graph) {
        for (id, Member { plain: (mesh, material), colored, .. }) in self.members {
            let Some(object) = graph.get_mut(id) else { continue };
            object.set_material(material);
            if graph[id].mesh().or(graph.hidden_mesh(id)) == colored.as_ref() {
                graph.replace_mesh(id, mesh);
            }
        }
    }

    /// The number at a place of a member's surface that has these texture coordinates.
    pub fn number_at(&self, member: ObjectId, [share, _]: [f32; 2]) -> Option<f64> {
        let [low, high] = self.range;
        self.members.contains_key(&member).then(|| low + f64::from(share) * (high - low))
    }

    /// Each member that is a cloud, with the number of any of its vertices.
    pub fn clouds(&self) -> impl Iterator<Item = (ObjectId, &MeshData, impl Fn(usize) -> f64)> {
        let clouds = self.members.iter().filter(|(_, member)| member.plain.0.data().arrays.is_cloud());
        clouds.map(|(&id, it)| (id, &it.plain.0.data().arrays, |vertex: usize| it.base + f64::from(it.numbers[vertex])))
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }
}

impl Graph {
    pub(crate) fn colorings(&self) -> &[Coloring] {
        &self.colorings.all
    }

    /// Colours some objects with one range, in place of any colouring that the first of them leads. Each comes with the
    /// matrix from its own space to that in which `x`, `y` and `z` are meant. It takes effect when next applied.
    pub fn set_coloring(&mut self, roots: &[(ObjectId, DAffine3)], by: Option<ColorBy>) {
        let Some(&(first, _)) = roots.first() else { return };
        if let Some(index) = self.colorings.all.iter().position(|known| known.roots[0].0 == first) {
            if Some(&self.colorings.all[index].by) == by.as_ref() && self.colorings.all[index].roots == roots {
                return;
            }
            self.colorings.all.remove(index).undo(self);
        }
        let new = by.map(|by| Coloring {
            ramp: ramp(by.colormap),
            by,
            roots: roots.into(),
            range: [0.0; 2],
            members: FxHashMap::default(),
        });
        self.colorings.all.extend(new);
        self.revision += 1;
    }

    /// Brings the colourings up to date with the meshes.
    pub fn apply_colorings(&mut self) {
        if self.colorings.all.is_empty() || self.colorings.revision == self.revision {
            return;
        }
        let mut all = std::mem::take(&mut self.colorings.all);
        all.retain(|coloring| self.contains(coloring.roots[0].0));
        all.iter_mut().for_each(|coloring| coloring.refresh(self));
        self.colorings = Colorings { all, revision: self.revision };
    }
}
