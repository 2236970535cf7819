//! Cuts. What they leave is worked out as meshes, so that drawing, shadows, rays and export all agree on it.

use std::sync::OnceLock;

use glam::{Affine3A, DMat4, DVec4, Vec3};
use rustc_hash::FxHashMap;

use super::{Graph, Object};
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    handle::ObjectId,
    material::{Material, MaterialData, MaterialParams},
    math::{Aabb, Glam, Vector, vec3},
    mesh::{Mesh, MeshData, SharedMesh},
    shape::cap,
};

/// A plane that takes away part of an object and of its descendants. Solids get a cap where they are cut, even
/// if they have cracks or small holes.
///
/// ```
/// # use turnery_core::{graph::Cut, mesh::Mesh, scene::Scene};
/// let mut scene = Scene::new();
/// let ball = scene.add(Mesh::sphere(1.0)).id();
/// scene.set_cut(ball, Cut::new([0.0, 0.0, 1.0], 0.3).color([0.8, 0.2, 0.2]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Cut {
    normal: Vec3,
    at: f32,
    color: Option<Color>,
}

impl Cut {
    /// Takes away each point of the object's own space for which `dot(normal, point) > at`.
    pub fn new(normal: impl Into<[f32; 3]>, at: f32) -> Self {
        Self { normal: vec3(normal), at, color: None }
    }

    /// The colour of the caps. The default is that of each solid.
    pub fn color(self, color: impl Into<Color>) -> Self {
        Self { color: Some(color.into()), ..self }
    }

    /// The direction of what is taken away.
    pub fn normal(&self) -> Vector {
        Vector::from_glam(self.normal)
    }

    /// Where along that the plane is.
    pub fn at(&self) -> f32 {
        self.at
    }

    /// The colour of the caps, if they have their own.
    pub fn get_color(&self) -> Option<Color> {
        self.color
    }
}

#[derive(Default)]
pub(super) struct Cuts {
    of: FxHashMap<ObjectId, Cut>,
    sections: FxHashMap<ObjectId, Section>,
    /// The graph's, when the sections were last brought up to date.
    revision: u64,
}

/// What cuts leave of one object's mesh.
pub(super) struct Section {
    source: Mesh,
    /// The other meshes of its solid, whose caps it has too.
    companions: Vec<Mesh>,
    /// In the mesh's space.
    planes: Vec<DVec4>,
    pub kept: Mesh,
    /// For each plane, the object as it would be if it showed only that cap.
    pub caps: Vec<Object>,
    /// What is kept and the caps together, for rays.
    solid: OnceLock<Mesh>,
}

fn rises_above(bounds: &Aabb, plane: DVec4) -> bool {
    plane.is_finite() && bounds.corners().iter().any(|corner| plane.dot(corner.as_dvec3().extend(1.0)) > 0.0)
}

impl Section {
    fn new(object: &Object, source: &Mesh, companions: Vec<Mesh>, planes: Vec<DVec4>) -> Self {
        let skin: Vec<_> = [source].into_iter().chain(&companions).map(|mesh| mesh.data()).collect();
        let (is_solid, mut parts) = (SharedMesh::make_a_solid(&skin), Vec::<MeshData>::new());
        for &plane in &planes {
            let clip = |arrays: &MeshData| arrays.clipped(plane);
            let clipped: Vec<_> = match parts.is_empty() {
                true => skin.iter().map(|mesh| clip(mesh.shaded())).collect(),
                false => parts.iter().map(clip).collect(),
            };
            let rim: Vec<_> = clipped.iter().flat_map(|part| part.rim.iter().copied()).collect();
            parts = clipped.into_iter().map(|part| part.kept).collect();
            parts.push(if is_solid { cap(&rim, plane.truncate().normalize()) } else { MeshData::default() });
        }
        let caps =
            parts.split_off(skin.len()).into_iter().map(|cap| object.clone().set_mesh(cap.into()).clone()).collect();
        let kept = Mesh::from(parts.remove(0)).with_text(source.data().text.clone());
        Self { source: source.clone(), companions, planes, kept, caps, solid: OnceLock::new() }
    }

    fn solid(&self) -> &Mesh {
        self.solid.get_or_init(|| {
            let mut solid = MeshData::default();
            for MeshData { positions, uvs, triangles, .. } in
                [&self.kept].into_iter().chain(self.caps.iter().filter_map(Object::mesh)).map(|it| &it.data().arrays)
            {
                let first = solid.positions.len() as u32;
                solid.triangles.extend(triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
                solid.uvs.extend(uvs.iter().filter(|_| !self.kept.uvs().is_empty()));
                solid.positions.extend(positions);
            }
            solid.into()
        })
    }
}

/// A cap is of its solid's stuff, but bare of its images and its paint.
fn cap_material(solid: &Material, color: Option<Color>) -> Material {
    let MaterialParams { shading, specular, shininess, metallic, roughness, .. } = **solid.data().params();
    // A flat face of bare metal would mirror one patch of the surroundings, and lose its colour.
    let (metallic, roughness) = if color.is_some() { (0.0, roughness.max(0.6)) } else { (metallic, roughness) };
    let params = MaterialParams {
        shading,
        specular: specular.min(0.15),
        shininess,
        metallic,
        roughness,
        ..MaterialParams::default()
    };
    Material::from_data(MaterialData::new(color.unwrap_or(solid.data().color), params)).opacity(solid.data().opacity)
}

impl Graph {
    pub(crate) fn cut(&self, object: ObjectId) -> Option<Cut> {
        self.cuts.of.get(&object).copied().filter(|_| self.contains(object))
    }

    /// It takes effect when the cuts are next applied.
    pub fn set_cut(&mut self, object: ObjectId, cut: Option<Cut>) {
        let cut = cut.filter(|cut| cut.normal.try_normalize().is_some() && cut.at.is_finite());
        let old = if let Some(cut) = cut { self.cuts.of.insert(object, cut) } else { self.cuts.of.remove(&object) };
        self.revision += u64::from(old != cut);
    }

    #[inline]
    pub(super) fn section_of(&self, object: &Object) -> Option<&Section> {
        if self.cuts.sections.is_empty() {
            return None;
        }
        self.cuts.sections.get(&object.id()).filter(|section| Some(&section.source) == object.mesh())
    }

    /// An object's mesh as rays meet it: less what is cut away, and with its caps.
    #[inline]
    pub fn solid_of<'a>(&'a self, object: &'a Object) -> Option<&'a Mesh> {
        self.section_of(object).map(Section::solid).or(object.mesh())
    }

    /// Whether a triangle of an object's solid is a cap's.
    pub(crate) fn is_cap(&self, id: ObjectId, triangle: usize) -> bool {
        self.cuts.sections.get(&id).is_some_and(|section| triangle >= section.kept.triangle_count())
    }

    /// Whether a point of an object's own space is taken away.
    pub(crate) fn is_cut_away(&self, id: ObjectId, point: Vec3) -> bool {
        let mut planes = self.cuts.sections.get(&id).into_iter().flat_map(|section| &section.planes);
        planes.any(|plane| plane.dot(point.as_dvec3().extend(1.0)) > 0.0)
    }

    /// The open children that close only together, as the materials of one solid do: the largest, and the others' meshes.
    fn split_solid(&self, parent: &Object, cuts: &FxHashMap<ObjectId, Cut>) -> Option<(ObjectId, Vec<Mesh>)> {
        let stays_with_parent = |child: &&Object| {
            child.is_visible() && child.data().local_matrix() == Affine3A::IDENTITY && !cuts.contains_key(&child.id())
        };
        let children = parent.children().iter().map(|&child| &self[child]).filter(stays_with_parent);
        let meshes = children.filter_map(|child| Some((child.id(), child.mesh()?)));
        let open: Vec<_> = meshes.filter(|(_, mesh)| !SharedMesh::make_a_solid(&[mesh.data()])).collect();
        let &(largest, _) = open.iter().max_by_key(|(_, mesh)| mesh.data().flux().area.to_bits())?;
        let others = open.iter().filter(|(id, _)| *id != largest).map(|&(_, mesh)| mesh.clone());
        let skin: Vec<_> = open.iter().map(|(_, mesh)| mesh.data()).collect();
        SharedMesh::make_a_solid(&skin).then(|| (largest, others.collect()))
    }

    /// Cuts each mesh that has changed, or has moved against a plane.
    pub fn apply_cuts(&mut self) {
        if self.cuts.revision == self.revision || (self.cuts.of.is_empty() && self.cuts.sections.is_empty()) {
            return;
        }
        let Cuts { of: mut cuts, sections: mut old, .. } = std::mem::take(&mut self.cuts);
        cuts.retain(|&object, _| self.contains(object));
        let is_outermost = |id: &&ObjectId| !self.lineage(**id).skip(1).any(|above| cuts.contains_key(&above.id()));
        let mut pending: Vec<_> =
            cuts.keys().filter(is_outermost).map(|&id| (&self[id], Vec::new(), Vec::<Mesh>::new())).collect();
        let (mut sections, mut has_changed) = (FxHashMap::default(), false);
        while let Some((object, above, companions)) = pending.pop() {
            if !object.is_visible() || object.data().is_control {
                continue;
            }
            let to_own_space = DMat4::from(object.data().local_matrix().as_daffine3()).transpose();
            let own = cuts.get(&object.id()).map(|cut| (cut.normal.extend(-cut.at).as_dvec4(), cut.color));
            let planes: Vec<(DVec4, Option<Color>)> =
                above.into_iter().map(|(plane, color): (DVec4, _)| (to_own_space * plane, color)).chain(own).collect();
            let mut split = self.split_solid(object, &cuts);
            for &child in object.children() {
                let companions = split.take_if(|split| split.0 == child).map(|split| split.1);
                pending.push((&self[child], planes.clone(), companions.unwrap_or_default()));
            }
            let Some(mesh) = object.mesh() else { continue };
            let reaches = |(plane, _): &(DVec4, _)| {
                [mesh].into_iter().chain(&companions).any(|mesh| rises_above(&mesh.data().bounds, *plane))
            };
            let (planes, colors): (Vec<_>, Vec<_>) = planes.into_iter().filter(reaches).unzip();
            if planes.is_empty() {
                continue;
            }
            let known = old
                .remove(&object.id())
                .filter(|known| known.source == *mesh && known.companions == companions && known.planes == planes);
            has_changed |= known.is_none();
            let mut section = known.unwrap_or_else(|| Section::new(object, mesh, companions, planes));
            for (cap, color) in section.caps.iter_mut().zip(colors) {
                let mesh = cap.data_mut().mesh.take();
                *cap = object.clone();
                (cap.data_mut().mesh, cap.data_mut().material) = (mesh, cap_material(object.material(), color));
            }
            sections.insert(object.id(), section);
        }
        self.revision += u64::from(has_changed || !old.is_empty());
        self.cuts = Cuts { of: cuts, sections, revision: self.revision };
    }
}
