//! What a robot's links look like: shapes and mesh files, in their materials.

use std::{
    f64::consts::FRAC_PI_2,
    path::{Path, PathBuf},
    rc::Rc,
};

use glam::{DAffine3, DVec3};
use rustc_hash::FxHashMap;
use turnery_core::{
    color::Color,
    error::{Error, ErrorKind, printable_name},
    facade::Facade,
    material::Material,
    mesh::Mesh,
    texture::Encoding,
};

use super::origin_of;
use crate::{
    model::{ModelData, Node},
    read::{
        Source,
        hierarchy::Hierarchy,
        phong,
        text::{Parsed, quoted},
        xml::{self, Element},
    },
};

/// How many folders above the robot's file may hold its packages.
const MOST_FOLDERS_UP: usize = 8;

pub(super) struct Visuals<'a> {
    source: &'a Source<'a>,
    /// The first definition of each named material. It may stand in any link.
    materials: FxHashMap<&'a str, &'a Element<'a>>,
    /// What a link shows: its `visual`s, or in a robot that has none, its `collision`s.
    shown: &'static str,
    models: FxHashMap<String, Option<Rc<ModelData>>>,
    /// Why some meshes could not be read.
    pub missed: Vec<Error>,
}

impl<'a> Visuals<'a> {
    pub fn new(robot: &'a Element<'a>, source: &'a Source<'a>) -> Self {
        let mut materials = FxHashMap::default();
        for material in robot.family().filter(|it| it.name == "material" && is_definition(it)) {
            materials.entry(material.get("name").unwrap_or_default()).or_insert(material);
        }
        let shown = if robot.all("link").any(|link| link.child("visual").is_some()) { "visual" } else { "collision" };
        Self { source, materials, shown, models: FxHashMap::default(), missed: Vec::new() }
    }

    pub fn add(&mut self, link: &Element, node: usize, hierarchy: &mut Hierarchy) -> Parsed {
        for visual in link.all(self.shown) {
            let geometry = visual.need_child("geometry")?;
            let shape = geometry.children.first().ok_or_else(|| geometry.fault("it is empty"))?;
            let (origin, material) = (origin_of(visual)?, self.material(visual)?);
            let added = if shape.name == "mesh" {
                let Some(model) = self.model(shape.need("filename")?) else { continue };
                let scale = match shape.get("scale").map(|text| shape.numbers_in(text)).transpose()?.as_deref() {
                    Some(&[factor]) => DVec3::splat(factor),
                    _ => shape.vector("scale")?.unwrap_or(DVec3::ONE),
                };
                // As in RViz, a mesh keeps its own unit, and its own up axis is ignored.
                let scale = DAffine3::from_scale(scale * model.unit.unwrap_or(1.0));
                let holder = hierarchy.place("", Some(node), origin * scale * DAffine3::from_translation(model.origin));
                holder.and_then(|holder| graft(&model, holder, material.as_ref(), hierarchy))
            } else {
                let (mesh, turn) = primitive(shape)?;
                let holder = hierarchy.place("", Some(node), origin * turn);
                holder.and_then(|holder| hierarchy.show(Some(holder), (mesh, material.unwrap_or_default()))).map(drop)
            };
            added.map_err(|cause| visual.fault(cause))?;
        }
        Ok(())
    }

    fn material(&self, visual: &Element) -> Parsed<Option<Material>> {
        let Some(own) = visual.child("material") else { return Ok(None) };
        let named = || self.materials.get(own.get("name")?).copied();
        let Some(definition) = Some(own).filter(|own| is_definition(own)).or_else(named) else { return Ok(None) };
        let mut material = Material::default();
        if let Some(color) = definition.child("color") {
            let [red, green, blue, alpha] = color.array_in(color.need("rgba")?)?;
            material = Material::phong(phong::color(DVec3::new(red, green, blue).as_vec3())).opacity(alpha as f32);
        }
        let name = definition.child("texture").and_then(|texture| texture.get("filename"));
        let texture = name.and_then(|name| self.source.texture(&self.resolved(name), self.source.path, Encoding::Srgb));
        Ok(Some(texture.map_or(material, |texture| Material::phong(Color::WHITE).texture(texture))))
    }

    fn model(&mut self, name: &str) -> Option<Rc<ModelData>> {
        if !self.models.contains_key(name) {
            let missing =
                || Error::of(ErrorKind::NotFound, format_args!("cannot find the mesh `{}`", printable_name(name)));
            let path = self.source.find(&self.resolved(name), self.source.path).ok_or_else(missing);
            let model = path.and_then(|path| self.source.read_part(&path)).map_err(|error| self.missed.push(error));
            self.models.insert(name.to_owned(), model.ok().map(Rc::new));
        }
        self.models[name].clone()
    }

    /// The path, from the robot's folder, that a name such as `package://arm/meshes/base.stl` stands for.
    fn resolved(&self, name: &str) -> String {
        let in_package = ["package://", "model://"].into_iter().find_map(|scheme| name.strip_prefix(scheme));
        let Some((package, rest)) = in_package.and_then(|name| name.split_once('/')) else {
            return name.trim_start_matches("file://").to_owned();
        };
        let above = || (0..=MOST_FOLDERS_UP).map(|steps| "../".repeat(steps));
        let holds = |folder: &String| self.source.has_file(&self.beside(&format!("{folder}{rest}")));
        // A package is known by its manifest, else by its folder's name; a download's folder may have any name.
        let by_manifest = above().filter(|folder| self.package_name(folder).is_some_and(|name| name == package));
        let by_name = above().map(|folder| format!("{folder}{package}/"));
        by_manifest.chain(by_name).chain(above()).find(holds).unwrap_or_default() + rest
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.source.path.parent().unwrap_or(Path::new("")).join(name)
    }

    fn package_name(&self, folder: &str) -> Option<String> {
        let path = Some(self.beside(&format!("{folder}package.xml"))).filter(|path| self.source.has_file(path))?;
        let name = |text: &str| Ok(xml::parse(text, "package")?.need_child("name")?.words().into_owned());
        xml::with_text(&path, &self.source.consult(&path).ok()?, name).ok()
    }
}

fn is_definition(material: &Element) -> bool {
    material.child("color").or(material.child("texture")).is_some()
}

/// A shape, and the turn that takes its axis to Z.
fn primitive(shape: &Element) -> Parsed<(Mesh, DAffine3)> {
    let length = |number: f64| match number as f32 {
        length if length.abs() < 1e18 => Ok(length.abs()),
        _ => Err(shape.fault("it is too large")),
    };
    let size = |attribute| length(shape.need_number(attribute)?);
    let along_z = DAffine3::from_rotation_x(FRAC_PI_2);
    Ok(match shape.name {
        "box" => {
            let [x, y, z] = shape.array_in(shape.need("size")?)?.map(length);
            (Mesh::cuboid([x?, y?, z?]), DAffine3::IDENTITY)
        }
        "sphere" => (Mesh::sphere(size("radius")?), along_z),
        "cylinder" => (Mesh::cylinder(size("radius")?, size("length")?), along_z),
        "capsule" => {
            let (radius, across) = (size("radius")?, 2.0 * size("radius")?);
            (Mesh::rounded_cuboid([across, across, size("length")? + across], radius), DAffine3::IDENTITY)
        }
        other => return Err(shape.fault(format_args!("{} is no shape of URDF's", quoted(other.as_bytes())))),
    })
}

/// Puts a mesh file's nodes under a link. What has no look of its own takes the link's material.
fn graft(
    model: &ModelData,
    holder: usize,
    material: Option<&Material>,
    hierarchy: &mut Hierarchy,
) -> Result<(), String> {
    let (first, plain) = (hierarchy.nodes.len(), Material::default());
    for node in &model.nodes {
        let is_plain =
            node.material.color() == plain.color() && node.material.data().params_key() == plain.data().params_key();
        let material = material.filter(|_| is_plain).unwrap_or(&node.material).clone();
        let parent = Some(node.parent.map_or(holder, |parent| first + parent));
        hierarchy.push(Node { name: String::new(), parent, material, ..node.clone() })?;
    }
    Ok(())
}
